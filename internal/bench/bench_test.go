package bench

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/worker/workertest"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// BenchmarkReference is for profiling. `glcheck bench` gives the ratios.
func BenchmarkReference(b *testing.B) {
	for _, name := range Workloads {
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

// A steadyDevice claims that every run takes 100 ms but the first, which compiles.
type steadyDevice struct {
	driver scene.Driver
	runs   int
}

func (d *steadyDevice) Driver() *scene.Driver { return &d.driver }

func (d *steadyDevice) Run(context.Context, *scene.Scene) (*scene.Capture, error) {
	if d.runs++; d.runs == 1 {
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
