package bench

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/suite"
)

// A Timing is the GPU's time for one variant of a shader of the library.
type Timing struct {
	ID           string  `json:"id"`
	Milliseconds float64 `json:"ms,omitempty"`
	Speed        float64 `json:"speed,omitempty"` // against the first variant of its kind
	Skipped      string  `json:"skipped,omitempty"`
}

func timeLibrary(ctx context.Context, device Device, runs int) ([]Timing, error) {
	cases, err := suite.Timings()
	if err != nil {
		return nil, err
	}
	var timings []Timing
	firsts := map[string]float64{} // by an id without its last value
	for _, c := range cases {
		s, err := c.Load()
		if err != nil {
			return nil, err
		}
		if worker, ok := device.(interface{ Close() }); ok {
			worker.Close() // a new context for each: on NVIDIA, the later scenes of a shared one ran slower
		}
		t, kind := Timing{ID: c.ID}, c.ID[:strings.LastIndex(c.ID, "=")]
		t.Milliseconds, err = timeLastStep(ctx, device, s, runs)
		t.Skipped, err = reasonOf(err)
		if err != nil {
			return nil, err
		}
		if _, ok := firsts[kind]; !ok {
			firsts[kind] = t.Milliseconds
		}
		if t.Milliseconds > 0 {
			t.Speed = firsts[kind] / t.Milliseconds
		}
		timings = append(timings, t)
	}
	return timings, nil
}

// timeLastStep repeats a scene's steps within one run, which spares uploading
// its buffers again. The first round brings the GPU up to speed.
func timeLastStep(ctx context.Context, device Device, s *scene.Scene, runs int) (float64, error) {
	round := []scene.Step{{Barrier: scene.AllBarriers}}
	for _, name := range s.BufferNames() {
		if !s.Ignores(name) {
			round = append(round, scene.Step{Clear: &scene.Clear{Resource: name, Value: []float64{0}}})
		}
	}
	round = append(round, s.Steps...)
	s.Steps, s.Timed = slices.Repeat(round, 1+runs), true
	capture, err := runOn(ctx, device, s)
	if err != nil {
		return 0, err
	}
	if len(capture.StepTimes) != len(s.Steps) || len(compare.Checks(s, capture)) > 0 {
		return 0, &scene.Refusal{Reason: "the driver's result is wrong"}
	}
	var times []time.Duration
	for steps := range slices.Chunk(capture.StepTimes[len(round):], len(round)) {
		times = append(times, steps[len(round)-1])
	}
	return median(times), nil
}
