package judge_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/rules"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

func TestAcceptanceScenesGetTheirVerdictsWithAnySeed(t *testing.T) {
	table, err := os.ReadFile(scenes + "expected.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Fields(row)
		c := load(t, scenes+fields[0])[0]
		for _, seed := range []uint64{0, 1, 1 << 63} {
			device := newMimic()
			options := on(device)
			options.Seed = seed
			alone, withDriver := judge.Case(t.Context(), c, judge.Options{Seed: seed}), judge.Case(t.Context(), c, options)
			if fields[1] == "pass" {
				expect(t, alone, "reference-only")
				expect(t, withDriver, "pass")
				continue
			}
			expect(t, alone, "undefined/scene/"+fields[2])
			expect(t, withDriver, "undefined/scene/"+fields[2])
			if len(alone.Findings) != 1 || device.runs > 0 {
				t.Errorf("%s: %d runs on the driver, and these findings for one cause:\n%s", c.ID, device.runs, text(alone))
			}
		}
	}
}

// A twin's name starts with "sound", with the rule that it breaks, or with
// "unsound" if it breaks the rule that its scene cites.
func TestEveryUndefinedRuleIsFoundAndItsSoundTwinIsNot(t *testing.T) {
	files, _ := filepath.Glob("testdata/twins/*.yaml")
	broken := map[scene.RuleID]bool{}
	for _, file := range files {
		for _, c := range load(t, file) {
			r := judge.Case(t.Context(), c, judge.Options{Timeout: 5 * time.Second})
			_, name, _ := strings.Cut(c.ID, "twin=")
			rule := scene.RuleID(strings.Fields(name)[0])
			if rule == "sound" {
				expect(t, r, "reference-only")
				continue
			}
			if rule == "unsound" && r.Scene != nil {
				rule = r.Scene.Rules[0]
			}
			expect(t, r, "undefined/scene/"+string(rule))
			for _, f := range r.Findings {
				if f.Line == 0 || f.Mend == "" {
					t.Errorf("%s: a finding lacks its line or its mend:\n%s", c.ID, text(r))
				}
			}
			broken[rule] = true
		}
	}
	// TestFeatures runs the other twins.
	for _, pattern := range []string{"*/*.yaml", "*/*/*.yaml"} {
		files, _ = filepath.Glob(features + pattern)
		for _, file := range files {
			source, _ := os.ReadFile(file)
			if comment := undefinedComment.FindSubmatch(source); comment != nil {
				broken[scene.RuleID(comment[1])] = true
			}
		}
	}
	// Only a file by itself can be less than a stage: in a scene, that is a link error.
	findings, _ := reference.Lint(scene.Shader{Stage: scene.Fragment, Lines: []scene.Line{{Text: "#version 450"}}})
	for _, f := range findings {
		broken[f.Rule] = true
	}
	// The reference refuses to compile a misplaced interlock call, so its error names the rule.
	_, err := reference.Lint(scene.Shader{Stage: scene.Fragment, Lines: []scene.Line{
		{Text: "#version 450"},
		{Text: "#extension GL_ARB_fragment_shader_interlock : require"},
		{Text: "void main() { if (gl_FrontFacing) { beginInvocationInterlockARB(); endInvocationInterlockARB(); } }"},
	}})
	if refusal, ok := errors.AsType[*scene.Error](err); ok {
		broken[refusal.Rule] = true
	}
	for _, rule := range rules.All() {
		if rule.Is(rules.Undefined) && !broken[scene.RuleID(rule.ID)] {
			t.Errorf("no twin breaks %s", rule.ID)
		}
	}
}

func TestAMissingBarrierNamesItsBitAndStep(t *testing.T) {
	r := judge.Case(t.Context(), find(t, "testdata/twins/barrier-bits.yaml", "use=indices,twin=unsound wrong bit"), judge.Options{})
	if got := text(r); !strings.Contains(got, "element_array") || !strings.Contains(got, "step 3") {
		t.Error(got)
	}
}

func TestAFreeChoiceShowsTwoOutcomes(t *testing.T) {
	for _, test := range [][3]string{
		{"interlock", "IL-3 last one wins", "pixel (0, 0) is 1 in the order of submission, and 0 in the reverse order"},
		{"subgroups", "SG-1 stores the size", "element 0 is 32 with subgroups of 32, and 128 with subgroups of 128"},
	} {
		r := judge.Case(t.Context(), find(t, "testdata/twins/"+test[0]+".yaml", test[1]), judge.Options{})
		if got := text(r); !strings.Contains(got, test[2]) {
			t.Errorf("want %q in\n%s", test[2], got)
		}
	}
}

func TestOnlyForceGivesAnUndefinedSceneToTheDriver(t *testing.T) {
	device := newMimic()
	options := on(device)
	options.Force = true
	r := judge.Case(t.Context(), load(t, scenes+"mistakes/no-coherent.yaml")[0], options)
	expect(t, r, "undefined/scene/IL-6")
	if device.runs != 1 || !strings.Contains(text(r), "forced onto the driver") {
		t.Errorf("%d runs:\n%s", device.runs, text(r))
	}
}

func TestWithoutHazardsADifferenceStillIsNotBlamedOnTheDriver(t *testing.T) {
	device := newMimic()
	options := on(device)
	options.NoHazards = true
	racy, orderDependent := load(t, scenes+"mistakes/no-coherent.yaml")[0], find(t, "testdata/twins/interlock.yaml", "IL-3 hash")
	expect(t, judge.Case(t.Context(), racy, options), "pass")

	device.profile.Schedule = scene.Shuffled
	expect(t, judge.Case(t.Context(), orderDependent, options), "undefined/scene/IL-3")

	device.after = func(c *scene.Capture) error {
		for _, content := range c.Resources {
			content[0]++
		}
		return nil
	}
	expect(t, judge.Case(t.Context(), racy, options), "undefined/scene/IL-6")
}

func TestAnEndlessShaderTimesOutAndIsKeptOffTheDriver(t *testing.T) {
	const endless = `{version: 1, buffers: {b: {length: 1}}, steps: [barrier: all, dispatch: {program: p, groups: [1], bind: {B: b}}],
programs: {p: {compute: "#version 450\nlayout(local_size_x = 1) in; buffer B { uint n; };\nvoid main() { while (n % 2u == 0u) n += 2u; }"}}}`
	device := newMimic()
	options := on(device)
	options.Timeout = 200 * time.Millisecond
	r := judge.Case(t.Context(), parse(t, endless), options)
	expect(t, r, "timeout/scene")
	if device.runs > 0 || !strings.Contains(r.Reason, "step 2") {
		t.Errorf("%d runs: %s", device.runs, r.Reason)
	}
}

func TestATimeoutNamesTheHazardsThatCameBeforeIt(t *testing.T) {
	const cyclicList = `{version: 1, buffers: {b: {length: 2}}, steps: [dispatch: {program: p, groups: [1], bind: {B: b}}],
programs: {p: {compute: "#version 450\nlayout(local_size_x = 1) in; layout(std430) buffer B { uint next[]; };\n
  void main() { uint list[4], count = 0u; for (uint n = 0u; n != ~0u; n = next[n]) list[count++] = n; next[1] = list[3]; }"}}}`
	r := judge.Case(t.Context(), parse(t, cyclicList), judge.Options{Timeout: 300 * time.Millisecond})
	expect(t, r, "timeout/scene")
	if !strings.Contains(text(r), "an index into `list` is out of range (MEM-7)") {
		t.Error(text(r))
	}
}
