package fuzz

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/shrink"
	"github.com/glcheck/glcheck/internal/trait"
	"github.com/glcheck/glcheck/internal/worker/workertest"
	"github.com/glcheck/glcheck/scene"
)

func TestScenesAreValidRepeatableAndVaried(t *testing.T) {
	seen := map[string]bool{}
	for index := range 200 {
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
	hunt := Hunt{Features: Everything, Seed: 3, Scenes: 200, Judges: make([]judge.Options, 2), Found: func(c *Cause) error {
		t.Errorf("scene %d: %s", c.Scenes[0], c.Title)
		return nil
	}}
	if outcome, err := hunt.Run(t.Context()); err != nil || outcome.Verdicts[judge.ReferenceOnly] != hunt.Scenes {
		t.Errorf("verdicts %v, error %v", outcome.Verdicts, err)
	}
}

// twoBugs is a driver that ignores glSampleMaski, and the count of a counted draw.
type twoBugs struct{ judge.Device }

func (d twoBugs) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	changed := *s
	changed.Steps = slices.Clone(s.Steps)
	for i, step := range s.Steps {
		if step.Draw == nil {
			continue
		}
		draw := *step.Draw
		if draw.State.SampleMask = false; draw.Indirect != nil {
			draw.Indirect = new(*draw.Indirect)
			draw.Indirect.Count = ""
		}
		changed.Steps[i].Draw = &draw
	}
	return d.Device.Run(ctx, &changed)
}

func TestHuntGroupsFailuresByCause(t *testing.T) {
	device := twoBugs{workertest.Open(t)}
	features, err := FeaturesOf(t.Context(), device)
	if err != nil || !slices.Contains(features.SampleCounts, 4) || slices.Contains(features.SampleCounts, 2) {
		t.Fatalf("llvmpipe offers %+v, error %v", features, err)
	}
	hunt := Hunt{Features: features, Seed: 1, Scenes: 14, Budget: time.Minute, Judges: []judge.Options{{Device: judge.Share(device)}}, Found: func(*Cause) error { return nil }}
	outcome, err := hunt.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var titles []string
	for _, cause := range outcome.Causes {
		titles = append(titles, cause.Title)
	}
	all := strings.Join(titles, "\n")
	if len(titles) >= outcome.Verdicts[judge.Fail] || !strings.Contains(all, "glSampleMaski") || !strings.Contains(all, "a count from a buffer") {
		t.Errorf("%d failures have these causes:\n%s", outcome.Verdicts[judge.Fail], all)
	}
}
