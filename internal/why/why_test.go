package why

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/suite"
)

func inspect(t *testing.T, c scene.Case) *judge.Inspection {
	t.Helper()
	s, err := c.Load()
	if err != nil {
		t.Fatal(err)
	}
	in, err := judge.Inspect(t.Context(), s, judge.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return in
}

// expect holds the answer about a scene file to some lines, in their order.
func expect(t *testing.T, file string, place Place, event int, lines ...string) {
	t.Helper()
	cases, err := scene.Loader{}.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	answer, err := Ask(t.Context(), inspect(t, cases[0]), place, event)
	if err != nil {
		t.Fatal(err)
	}
	text := answer.Text(1000)
	rest := text
	for _, line := range lines {
		_, after, found := strings.Cut(rest, line)
		if !found {
			t.Fatalf("want %q next in\n%s", line, text)
		}
		rest = after
	}
}

func TestEachObstacleIsNamed(t *testing.T) {
	expect(t, "testdata/obstacles.yaml", Place{Resource: "color", At: "1,2,3"}, 0,
		"step 1 (draw), primitive 0: 0 -> 1",
		"step 2 (draw), primitive 0: stopped by depth test; 0.75 is not `less` against 0.5",
		"step 3 (draw), primitive 0: stopped by stencil test; 5 is not `equal` against 0",
		"step 4 (draw), primitive 0: stopped by glSampleMaski",
		"step 5 (draw), primitive 0: stopped by glSampleCoverage",
		"step 6 (draw), primitive 0: stopped by gl_SampleMask",
		"step 7 (draw), primitive 0: stopped by discard",
		"step 8 (draw): stopped by scissor",
		"step 9 (draw), primitive 0: stopped by coverage",
		"event 1, line by line", "id = 1")
	expect(t, "testdata/obstacles.yaml", Place{Resource: "color", At: "1,2,3"}, 7, "the condition is true", "discard")
	expect(t, "testdata/obstacles.yaml", Place{Resource: "faded", At: "1,2,3"}, 0, "stopped by alpha-to-coverage")
}

func TestAResolvedPixelIsFollowedToItsSample(t *testing.T) {
	expect(t, "testdata/obstacles.yaml", Place{Resource: "resolved", At: "1,2,3"}, 0,
		"`faded`, pixel (1, 2), sample 3, starts", "alpha-to-coverage", "`resolved`, pixel (1, 2), starts", "step 11 (resolve)")
}

const starters = "../cases/starter/scenes/"

// Red and then green, each with an alpha of 0.6, over black.
func TestAnInterlockedBlend(t *testing.T) {
	expect(t, starters+"blend/blend.yaml", Place{Resource: "canvas", At: "8,8"}, 0,
		"primitive 0 at pixel (8, 8)", "[0, 0, 0, 1] -> [0.6, 0, 0, 1]", "turn 1 under the lock (pixel_interlock_ordered)",
		"primitive 1 at pixel (8, 8)", "-> [0.239, 0.6, 0, 1]", "turn 2", "blend() returns vec4(0.24, 0.6, 0, 1)")
}

// The last of eight sprites is the fifth that is visible.
func TestACompactedRecord(t *testing.T) {
	expect(t, starters+"cull/cull.yaml", Place{Resource: "ids", At: "32,32"}, 0,
		"of record 4: 0 -> 8", "its record was written by step 2 (dispatch), invocation 7 of workgroup (0, 0, 0), at "+starters+"cull/cull.comp:18")
	expect(t, starters+"cull/cull.yaml", Place{Resource: "count", At: "0"}, 0,
		"step 1 (clear): leaves 0", "invocation 0 ", "0 -> 1", "invocation 1 ", "1 -> 2", "invocation 3 ", "2 -> 3", "invocation 7 ", "4 -> 5", "commands[4] = Command(4, 1, 0, 7)")
}

func TestALoopWithCalls(t *testing.T) {
	expect(t, "testdata/loop.yaml", Place{Resource: "sums", At: "3"}, 0,
		"invocation 3 of workgroup (0, 0, 0), at testdata/loop.yaml:", "0 -> 5", // 0 + 1 + 4
		"round 1", "square() is called", "in x = 0", "square() returns 0", "round 3", "square() returns 4", "sum = 5", "the condition is false",
		"copy = vec2(1, ?)    undefined: `partial` is used on a path that has not written it",
		"steps = 3    uncertain: other rounding gives 2", "sums[3] = 5")
}

func TestAPlaceThatDoesNotExistIsRefused(t *testing.T) {
	cases, err := scene.Loader{}.Load(starters + "cull/cull.yaml")
	if err != nil {
		t.Fatal(err)
	}
	in := inspect(t, cases[0])
	for place, want := range map[Place]string{
		{"idz", "0,0", 0}: "ids", {"ids", "64,0", 0}: "to 63,63", {"ids", "7", 0}: "is an image", {"ids", "1,1,1", 0}: "samples or layers 0 to 0",
		{"ids", "1,1", 1}: "levels 0 to 0", {"count", "1", 0}: "from 0 to 0", {"ids", "-1,x", 0}: "is no place",
	} {
		if _, err := Ask(t.Context(), in, place, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", place, err, want)
		}
	}
}

// Each change is put down to an invocation, the events follow on from each other, and the last value is the capture's.
func TestTheLastValueIsTheCaptures(t *testing.T) {
	cases, err := suite.Cases()
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		c := cases[random.IntN(len(cases))]
		in := inspect(t, c)
		run, err := in.Plan.Run(t.Context(), reference.Options{Profile: in.Profile})
		if err != nil {
			t.Fatal(err)
		}
		names := slices.Concat(in.Scene.BufferNames(), in.Scene.ImageNames())
		if len(names) == 0 {
			continue
		}
		name := names[random.IntN(len(names))]
		resource := compare.ResourceOf(in.Scene, name)
		cell := random.IntN(resource.Cells())
		answer, err := Ask(t.Context(), in, placeOf(in.Scene, name, cell), 0)
		if err != nil {
			t.Fatalf("%s, %s: %v", c.ID, name, err)
		}
		if want := resource.Text(run.Capture.Resources[name], cell); answer.Value != want || (answer.Narrated > 0) != (len(answer.Lines) > 0) && name != "depth" {
			t.Errorf("%s: want %s, and the invocation's lines, in\n%s", c.ID, want, answer.Text(20))
		}
		for _, e := range answer.Histories[len(answer.Histories)-1].Events {
			step := in.Scene.Steps[e.Step-1]
			if step.Call() != nil && e.Invocation == "" && e.Before != e.After && (step.Draw == nil || step.Draw.Query == nil) {
				t.Errorf("%s: no invocation accounts for event %d of\n%s", c.ID, e.Number, answer.Text(20))
			}
		}
	}
}
