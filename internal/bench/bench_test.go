package bench

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// BenchmarkReference is for profiling. `glcheck bench` gives the ratios.
func BenchmarkReference(b *testing.B) {
	for _, name := range slices.Concat(Workloads, Frames, LargeFrames) {
		for mode, hazards := range map[string]bool{"plain": false, "hazards": true} {
			b.Run(name+"/"+mode, func(b *testing.B) {
				s, err := Workload(name)
				if err != nil {
					b.Fatal(err)
				}
				plan, err := reference.Compile(s, nil)
				if err != nil {
					b.Fatal(err)
				}
				for b.Loop() {
					if _, err := plan.Run(b.Context(), reference.Options{Profile: scene.DefaultProfile(), Hazards: hazards}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkVerdict is for profiling too. The driver's share is in the worker, and so not in the profile.
func BenchmarkVerdict(b *testing.B) {
	device := judge.Share(workertest.Open(b))
	for _, name := range slices.Concat(Frames, LargeFrames) {
		for _, mode := range []string{"tolerant", "strict"} {
			b.Run(name+"/"+mode, func(b *testing.B) {
				s, err := Workload(name)
				if err != nil {
					b.Fatal(err)
				}
				if mode == "tolerant" {
					s = withHugeTolerance(s)
				}
				c := scene.Case{ID: name, Load: func() (*scene.Scene, error) { return s, nil }}
				for b.Loop() {
					if result := judge.Case(b.Context(), c, judge.Options{Device: device}); result.Verdict != judge.Pass {
						b.Fatalf("%s: %s", result.Verdict, result.Reason)
					}
				}
			})
		}
	}
}

// A steadyDevice claims that every run takes 100 ms but the first, which compiles.
type steadyDevice struct {
	judge.Device // for the methods that no test reaches

	driver scene.Driver
	runs   int
}

func (d *steadyDevice) Driver() *scene.Driver { return &d.driver }

func (d *steadyDevice) Run(context.Context, *scene.Scene) (*scene.Capture, error) {
	d.runs++
	if d.runs == 1 {
		return &scene.Capture{Elapsed: time.Hour}, nil
	}
	return &scene.Capture{Elapsed: 100 * time.Millisecond}, nil
}

func TestRatiosLeaveOutTheWarmUp(t *testing.T) {
	report, err := Run(t.Context(), &steadyDevice{driver: scene.Driver{GLSL: 450, Software: true}}, []string{"compact"}, true, 1)
	if err != nil {
		t.Fatal(err)
	}
	c := report.Workloads[0]
	if c.Driver != 100 || c.Speed != 100/c.Reference || c.HazardCost != c.Hazards/c.Reference || report.Timings != nil {
		t.Errorf("the report is %+v", report)
	}
}

func TestADriverThatCannotRunAWorkloadGetsNoTime(t *testing.T) {
	device := &steadyDevice{driver: scene.Driver{GLSL: 330}}
	report, err := Run(t.Context(), device, []string{"compact"}, false, 1)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := report.Print(&text); err != nil || device.runs > 0 || !strings.Contains(text.String(), "lacks GLSL 4.50") {
		t.Errorf("after %d runs and the error %v, the report reads\n%s", device.runs, err, &text)
	}
}

func TestFramesHaveTheirSizesAndFillThePicture(t *testing.T) {
	for name, want := range map[string]struct{ steps, triangles int }{
		"lit": {1, 99_856}, "full": {1, 1}, "mesh": {2, 99_856}, "draws": {1000, 196},
	} {
		s, err := Workload(name)
		if err != nil {
			t.Fatal(err)
		}
		if triangles := s.Steps[0].Draw.Vertices.Count / 3; len(s.Steps) != want.steps || triangles != want.triangles {
			t.Errorf("%s has %d steps, the first of %d triangles; want %+v", name, len(s.Steps), triangles, want)
		}
		plan, err := reference.Compile(s, nil)
		if err != nil {
			t.Fatal(err)
		}
		result, err := plan.Run(t.Context(), reference.Options{Profile: scene.DefaultProfile(), Hazards: true})
		if err != nil || len(result.Hazards) > 0 {
			t.Fatalf("%s gives the error %v and %+v", name, err, result)
		}
		const opaqueBlack = 0xFF000000
		color := result.Capture.Resources["color"]
		all := len(color)
		if drawn := len(slices.DeleteFunc(color, func(texel uint32) bool { return texel == opaqueBlack })); drawn < all/5 {
			t.Errorf("%s draws %d of %d samples", name, drawn, all)
		}
	}
}

func TestOnlyAPassIsTimed(t *testing.T) {
	report := &Report{Runs: 1}
	if err := report.TimeVerdicts(t.Context(), &steadyDevice{driver: scene.Driver{GLSL: 330}}, []string{"full"}); err != nil {
		t.Fatal(err)
	}
	if v := report.Verdicts[0]; v.Whole != 0 || !strings.Contains(v.Skipped, "lacks GLSL 4.50") {
		t.Errorf("the verdict is %+v", v)
	}
}

// A ratio means something only if both sides do the same work.
func TestWorkloadsPassOnTheDriver(t *testing.T) {
	device := judge.Share(workertest.Open(t))
	for _, name := range Workloads {
		c := scene.Case{ID: name, Load: func() (*scene.Scene, error) { return Workload(name) }}
		if result := judge.Case(t.Context(), c, judge.Options{Device: device}); result.Verdict != judge.Pass {
			t.Errorf("%s: %s: %s", name, result.Verdict, result.Reason)
		}
	}
}
