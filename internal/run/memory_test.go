package run

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

// largeCases returns four cases with a filled buffer, of which a shader changes 256 words a workgroup.
func largeCases(t *testing.T, mebibytes, groups int) []scene.Case {
	cases, err := scene.Loader{}.Parse("s", fmt.Appendf(nil, `version: 1
matrix: {n: [1, 2, 3, 4]}
buffers: {b: {length: %d, fill: 1}}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 256) in;
      layout(std430) buffer B { uint words[]; };
      void main() { words[gl_GlobalInvocationID.x] += atomicAdd(words[gl_GlobalInvocationID.x], ${n}u); }
steps: [dispatch: {program: p, groups: %d, bind: {B: b}}]`, mebibytes<<18, groups))
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func TestLargeCasesAreLoadedOneAtATime(t *testing.T) {
	var loaded atomic.Int32
	cases := largeCases(t, 16, 1)
	for i, c := range cases {
		cases[i].LoadIf = func(admit func(*scene.Scene, int) error) (*scene.Scene, error) {
			s, err := c.LoadIf(admit)
			if count := loaded.Add(1); count > 1 {
				t.Errorf("%d cases have their content", count)
			}
			return s, err
		}
	}
	execute(t, cases, Options{Jobs: 4, Memory: Memory{Limit: 400 << 20}, Progress: func(c *results.Case) {
		loaded.Add(-1)
		if c.Verdict != judge.ReferenceOnly {
			t.Errorf("%s: %s", c.ID, c.Reason)
		}
	}})
}

func TestWhatCannotFitIsRefused(t *testing.T) {
	for want, cases := range map[string][]scene.Case{
		"the case needs at least 2.0 GiB of memory, and cases may use 96 MiB of the limit of 128 MiB": largeCases(t, 1024, 1),
		"the case ran out of memory": largeCases(t, 32, 32<<10)[:1], // its shadow grows
	} {
		run := execute(t, append(cases, casesOf(t, 1, "n < 0")...), Options{Memory: Memory{Limit: 128 << 20}})
		for _, c := range run.Cases[:len(cases)] {
			if c.Verdict != judge.Unsupported || !strings.Contains(c.Reason, want) {
				t.Errorf("%s is %s: %s; want %q", c.ID, c.Verdict, c.Reason, want)
			}
		}
		if small := run.Cases[len(cases)]; small.Verdict != judge.ReferenceOnly {
			t.Errorf("the small case is %s: %s", small.Verdict, small.Reason)
		}
	}
}

func TestShadowsAndTheDriversCopiesCount(t *testing.T) {
	s, err := largeCases(t, 1, 1)[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	alone, remote, local := needOf(s, 1<<20, false, true), needOf(s, 1<<20, true, false), needOf(s, 1<<20, true, true)
	s.Steps = nil
	if unbound := needOf(s, 1<<20, false, true); unbound.likely >= alone.likely || alone.least >= remote.least || remote.least >= local.least {
		t.Errorf("the needs are %v with no shadow, %v alone, %v with a remote driver and %v with a local one", unbound, alone, remote, local)
	}
}

func TestACaseReportsItsPhases(t *testing.T) {
	var got []Activity
	execute(t, casesOf(t, 1, "n < 0"), Options{Activity: func(a Activity) { got = append(got, a) }})
	const id = "s/n=0"
	if want := []Activity{{Case: id, Phase: Loading}, {Case: id, Phase: Reference, Steps: 1}}; len(got) < 3 || !slices.Equal(got[:2], want) || got[len(got)-1].Phase != Reporting {
		t.Errorf("the activities are %v", got)
	}
}
