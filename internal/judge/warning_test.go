package judge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

func TestEachFragileSceneGetsItsWarningAndItsSoundTwinNone(t *testing.T) {
	for _, c := range load(t, "testdata/fragile.yaml") {
		r := judge.Case(t.Context(), c, judge.Options{})
		expect(t, r, "reference-only")
		if strings.Contains(c.ID, "twin=sound") {
			expectWarnings(t, r)
		} else {
			expectWarnings(t, r, r.Scene.Rules...)
		}
	}
}

// The mimic does not say that it is a software driver.
func TestAShaderThatMayHangStaysOffHardwareUnlessForced(t *testing.T) {
	c, device := load(t, field+"spin-lock.yaml")[0], newMimic()
	if r := judge.Case(t.Context(), c, on(device)); r.Verdict != judge.ReferenceOnly || device.runs > 0 || !strings.Contains(r.Mend, "--force") {
		t.Errorf("got %s after %d runs: %s; %s", r.Verdict, device.runs, r.Reason, r.Mend)
	}
	options := on(device)
	options.Force = true
	expect(t, judge.Case(t.Context(), c, options), "pass")
}

// Only the first element is undefined: there the edges are equal.
const waivable = `version: 1
buffers: {x: {type: float, data: [0, 1, 2, 3]}, y: {type: float, length: 4}, z: {length: 1}}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 4) in;
      layout(std430) buffer;
      buffer X { float x[]; }; buffer Y { float y[]; }; buffer Z { uint z; };
      void main() {
          uint i = gl_LocalInvocationIndex;
          %s
          y[i] = smoothstep(0.0, x[i], 0.5);
          %s
      }
steps: [dispatch: {program: p, groups: 1, bind: {X: x, Y: y, Z: z}}]
allow: [%s]`

const edgesWaiver = "// glcheck:allow VAL-3 the edges are equal only on flat areas"

func TestAWaiverLeavesUnjudgedOnlyWhatItsFindingAffects(t *testing.T) {
	expect(t, judge.Case(t.Context(), parse(t, fmt.Sprintf(waivable, "", "", "")), on(newMimic())), "undefined/scene/VAL-3")
	waived := parse(t, fmt.Sprintf(waivable, edgesWaiver, "", ""))
	r := judge.Case(t.Context(), waived, on(becoming("y", 0, 0x42000000)))
	expect(t, r, "pass")
	expectWarnings(t, r)
	if len(r.Waived) != 1 || len(r.Excused) != 1 || r.Excused[0].Outright != 1 {
		t.Errorf("waived %+v, excused %+v", r.Waived, r.Excused)
	}
	expect(t, judge.Case(t.Context(), waived, on(becoming("y", 1, 0x42000000))), "fail/driver")
}

func TestAWaivedUndefinedValueGetsNoWarningOfItsOwn(t *testing.T) {
	for code, rule := range map[string]string{
		"float t;\n if (i > 0u) t = x[i];\n y[i] = t;":             "VAL-1",
		"uint t = 6u / i;\n y[i] = float(t);":                      "VAL-2",
		"float t = sqrt(x[i] - 1.0);\n y[i] = 100.0 * t;":          "VAL-3",
		"float t[3] = float[](1.0, 2.0, 3.0);\n y[i] = t[3u - i];": "MEM-7",
		"float t = x[4u - i];\n y[i] = 2.0 * t;":                   "MEM-7",
	} {
		code = strings.ReplaceAll(code, "\n", "\n         ")
		text := strings.Replace(waivable, "y[i] = smoothstep(0.0, x[i], 0.5);", code, 1)
		r := judge.Case(t.Context(), parse(t, fmt.Sprintf(text, "", "", "{rule: "+rule+", why: nobody reads it}")), on(becoming("y", 0, 0x42000000)))
		expect(t, r, "pass")
		expectWarnings(t, r)
	}
}

func TestAWaivedFindingHidesNoOther(t *testing.T) {
	const race = "z = i;"
	expect(t, judge.Case(t.Context(), parse(t, fmt.Sprintf(waivable, edgesWaiver, race, "")), on(newMimic())), "undefined/scene/MEM-6")
	both := parse(t, fmt.Sprintf(waivable, edgesWaiver, race, "{rule: MEM-6, why: any index will do}"))
	r := judge.Case(t.Context(), both, on(becoming("z", 0, 1)))
	expect(t, r, "pass")
	if len(r.Waived) != 2 {
		t.Errorf("waived %+v", r.Waived)
	}
	expect(t, judge.Case(t.Context(), both, on(becoming("y", 1, 0))), "fail/driver")
}

func TestAWaiverThatMatchesNothingIsAWarning(t *testing.T) {
	for rule, want := range map[string][]scene.RuleID{"MEM-7": {"CHK-3"}, "NUM-3": nil} { // it takes a driver to need the second
		c := parse(t, fmt.Sprintf(waivable, edgesWaiver, "", "{rule: "+rule+", why: it was there once}"))
		expectWarnings(t, judge.Case(t.Context(), c, judge.Options{}), want...)
	}
}

func TestAWaivedDependenceOnOrderGoesOnToTheDriver(t *testing.T) {
	const tickets = `{version: 1, buffers: {n: {length: 1}, order: {length: 4}},
  programs: {p: {compute: "#version 450\nlayout(local_size_x = 4) in; layout(std430) buffer; buffer N { uint n; }; buffer O { uint order[]; };
    void main() { order[gl_LocalInvocationIndex] = atomicAdd(n, 1u); }"}},
  steps: [dispatch: {program: p, groups: 1, bind: {N: n, O: order}}], allow: [{rule: MEM-4, why: any order will do}]}`
	device := newMimic()
	device.profile.Schedule = scene.Reversed
	expect(t, judge.Case(t.Context(), parse(t, tickets), on(device)), "pass")
	device.after = setWord("n", 0, plus(1))
	expect(t, judge.Case(t.Context(), parse(t, tickets), on(device)), "fail/driver")
}
