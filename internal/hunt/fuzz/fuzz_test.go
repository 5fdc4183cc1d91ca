package fuzz

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck/internal/device/worker"
	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/hunt/shrink"
	"github.com/glcheck/glcheck/internal/hunt/trait"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

func TestScenesAreValidRepeatableAndVaried(t *testing.T) {
	seen := map[string]bool{}
	for family := range 200 {
		index := family * (familySize + 1)
		text, s, err := shrink.Standalone(Generate(Everything, 1, index))
		if err != nil {
			t.Fatalf("scene %d: %v", index, err)
		}
		again, _ := Generate(Everything, 1, index).Encode()
		other, _ := Generate(Everything, 2, index).Encode()
		if _, body, _ := bytes.Cut(text, []byte("buffers:")); !bytes.Equal(text, again) || bytes.HasSuffix(other, body) {
			t.Fatalf("scene %d does not follow from its seed", index)
		}
		names := trait.Names(s)
		for _, name := range names {
			seen[name] = true
		}
		if all := strings.Join(names, ";") + ";"; strings.Contains(all, "an interlock;gl_SampleMask;") && strings.Contains(all, "a count from a buffer") {
			seen["all three"] = true
		}
	}
	for _, name := range []string{"all three", "subgroups", "shared memory", "post-depth coverage", "a buffer left bound", "the stencil test", "a resolve"} {
		if !seen[name] {
			t.Errorf("no scene has %s", name)
		}
	}
}

func TestScenesAreWellDefined(t *testing.T) {
	checkWellDefined(t, 3)
}

func TestFramesAreWellDefinedAndVaried(t *testing.T) {
	checkWellDefined(t, FirstFrameSeed)
	seen := map[string]bool{}
	for index := range 400 {
		s := Generate(Everything, FirstFrameSeed, index)
		if err := s.Validate(); err != nil {
			t.Fatalf("scene %d: %v", index, err)
		}
		for _, name := range trait.Names(s) {
			seen[name] = true
		}
	}
	for _, name := range []string{
		"primitive restart", "glClipControl", "state for each draw buffer", "an occlusion query", "a level or a layer as a target",
		"an upload", "a framebuffer clear", "a blit", "a write to mapped memory",
	} {
		if !seen[name] {
			t.Errorf("no scene has %s", name)
		}
	}
}

func checkWellDefined(t *testing.T, seed uint64) {
	hunt := Hunt{Features: Everything, Seed: seed, Scenes: 200, Judges: make([]judge.Options, 2), Found: func(c *Cause) error {
		t.Errorf("scene %d: %s", c.Scenes[0], c.Title)
		return nil
	}}
	if outcome, err := hunt.Run(t.Context()); err != nil || outcome.Verdicts[judge.ReferenceOnly] != hunt.Scenes {
		t.Errorf("verdicts %v, error %v", outcome.Verdicts, err)
	}
}

// twoBugs is the reference in llvmpipe's place, except that it ignores glSampleMaski and the scissor.
type twoBugs struct {
	judge.Device
	profile scene.Profile
}

func (d twoBugs) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	s = trait.Remove(trait.Remove(s, []string{"glSampleMaski"}), []string{"the scissor test"})
	plan, err := reference.Compile(s, d.Driver())
	if err != nil {
		return nil, err
	}
	result, err := plan.Run(ctx, reference.Options{Profile: d.profile})
	if err != nil {
		return nil, err
	}
	return result.Capture, nil
}

type crashing struct {
	judge.Device
	runs *int
}

func (d crashing) Run(context.Context, *scene.Scene) (*scene.Capture, error) {
	*d.runs++
	return nil, &worker.Fault{Cause: "the worker died"}
}

func TestHunt(t *testing.T) {
	llvmpipe := workertest.Open(t)
	features, err := FeaturesOf(t.Context(), llvmpipe)
	if err != nil || !slices.Contains(features.SampleCounts, 4) || slices.Contains(features.SampleCounts, 2) {
		t.Fatalf("llvmpipe offers %+v, error %v", features, err)
	}
	measured, err := judge.Measure(t.Context(), llvmpipe)
	if err != nil {
		t.Fatal(err)
	}
	hunt := func(device judge.Device) (titles string, _ *Outcome) {
		outcome, err := Hunt{
			Features: features, Seed: 1, Scenes: 96, Budget: time.Minute, StopOnCrash: true,
			Judges: []judge.Options{{Device: judge.Share(device)}}, Found: func(*Cause) error { return nil },
		}.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, cause := range outcome.Causes {
			titles += cause.Title + "\n"
		}
		return titles, outcome
	}

	titles, outcome := hunt(twoBugs{llvmpipe, measured.Profile})
	if len(outcome.Causes) >= outcome.Verdicts[judge.Fail] || !strings.Contains(titles, "glSampleMaski") || !strings.Contains(titles, "scissor") {
		t.Errorf("%d failures have these causes:\n%s", outcome.Verdicts[judge.Fail], titles)
	}
	runs := 0
	if titles, _ := hunt(crashing{llvmpipe, &runs}); runs != 1 || titles != "crash: the worker died\n" {
		t.Errorf("the driver crashed %d times, want once; the causes are %q", runs, titles)
	}
}
