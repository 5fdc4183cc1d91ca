package reference_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// The rules are tested row by row where verdicts are given. These tests are
// for the shortcuts that the detector takes.

// An access is made by the invocations with id%modulus == remainder, at a word
// or a record of three that follows from the id.
type access struct {
	modulus, remainder, divisor, first int
	kind                               string
	phase                              int // barriers before it
}

func (a access) words(id int) (first, end int) {
	if id%a.modulus != a.remainder {
		return 0, 0
	}
	if index := id/a.divisor + a.first; !strings.HasSuffix(a.kind, "record") {
		return index, index + 1
	}
	return 3 * (id/a.divisor + a.first), 3 * (id/a.divisor + a.first + 1)
}

func (a access) conflictsWith(b access) bool {
	reads := strings.HasPrefix(a.kind, "read") && strings.HasPrefix(b.kind, "read")
	return !reads && (a.kind != "atomic" || b.kind != "atomic")
}

func TestRacesAgreeWithComparingEveryPairOfAccesses(t *testing.T) {
	const invocations = 128
	code := map[string]string{
		"read": "sum += words[AT];", "write": "words[AT] = id * 8u + SERIAL;", "atomic": "atomicAdd(words[AT], 1u);",
		"modify": "words[AT] += id * 8u + SERIAL;", "read record": "{ Record r = records[AT]; sum += r.x; }",
		"write record": "records[AT] = Record(id * 8u + SERIAL, id * 8u + SERIAL, id * 8u + SERIAL);",
	}
	kinds, racy := []string{"read", "write", "atomic", "modify", "read record", "write record"}, 0
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 0))
		var accesses []access
		var body strings.Builder
		for serial, phase := 1, 0; serial <= 3; serial++ {
			if random.IntN(2) == 0 {
				phase++
				body.WriteString("memoryBarrierBuffer(); barrier();\n")
			}
			modulus := []int{1, 8, 128, 128}[random.IntN(4)]
			a := access{modulus, random.IntN(modulus), []int{1, 8, 64, 128}[random.IntN(4)], random.IntN(2), kinds[random.IntN(len(kinds))], phase}
			accesses = append(accesses, a)
			fmt.Fprintf(&body, "if (id %% %du == %du) %s\n", a.modulus, a.remainder, strings.NewReplacer(
				"AT", fmt.Sprintf("id / %du + %du", a.divisor, a.first), "SERIAL", fmt.Sprint(serial, "u")).Replace(code[a.kind]))
		}
		s := computeScene(t, invocations/64, 400, `struct Record { uint x, y, z; };
layout(std430) coherent buffer Words { uint words[]; };
layout(std430) coherent buffer Records { Record records[]; };
void main() { uint id = gl_GlobalInvocationID.x, sum = 0u;
`+body.String()+"}")
		s.Steps[0].Dispatch.Bind["Records"] = "words"

		want := anyPairRaces(accesses, invocations)
		// Nothing uses the sum, so the races of the reads are warnings.
		if got := run(t, compile(t, s), true); len(got.Hazards)+len(got.Warnings) > 0 != want {
			t.Fatalf("seed %d: there is a race: %v, but the findings are %v\n%s", seed, want, got.Hazards, &body)
		} else if want {
			racy++
		}
	}
	if racy < 200 || racy > 800 {
		t.Errorf("%d of 1000 programs race; the generator should give both kinds", racy)
	}
}

func anyPairRaces(accesses []access, invocations int) bool {
	for _, a := range accesses {
		for _, b := range accesses {
			for pair := 0; pair < invocations*invocations && a.conflictsWith(b); pair++ {
				one, other := pair/invocations, pair%invocations
				if one == other || one/64 == other/64 && a.phase != b.phase {
					continue
				}
				first, end := a.words(one)
				if otherFirst, otherEnd := b.words(other); max(first, otherFirst) < min(end, otherEnd) {
					return true
				}
			}
		}
	}
	return false
}

func TestLoopsThatCannotEnd(t *testing.T) {
	for _, c := range []struct {
		name, body string
		want       []scene.RuleID
		endless    bool
	}{
		{name: "a long loop", body: "uint sum = 0u; for (uint i = 0u; i < 5000u; i++) sum += i; words[id] = sum;"},
		{name: "a long loop that counts in memory", body: "while (words[id] < 5000u) words[id]++;"},
		{name: "a spin lock", body: "while (atomicCompSwap(words[0], 0u, 1u) != 0u) {} atomicExchange(words[0], 0u);", want: []scene.RuleID{"MEM-6"}},
		{name: "a counter that is never stepped", body: "for (uint i = 0u; i < id;) {} words[id] = 1u;", endless: true},
	} {
		plan := compile(t, computeScene(t, 1, 64, "layout(std430) coherent buffer Words { uint words[]; };\nvoid main() { uint id = gl_LocalInvocationIndex; "+c.body+" }"))
		result, err := plan.Run(t.Context(), reference.Options{Profile: scene.DefaultProfile(), Hazards: true})
		if errors.Is(err, context.DeadlineExceeded) != c.endless || err == nil && !slices.Equal(rules(result), c.want) {
			t.Errorf("%s gives %+v and the error %v", c.name, result, err)
		}
	}
}
