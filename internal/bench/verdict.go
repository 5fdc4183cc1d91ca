package bench

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// A Verdict is the time that it takes to judge one workload on the driver, from the compiler to the result.
type Verdict struct {
	Name     string  `json:"name"`
	Whole    float64 `json:"verdict_ms,omitempty"`
	Tolerant float64 `json:"nothing_to_explain_ms,omitempty"` // with a tolerance that accepts any picture
	Cost     float64 `json:"cost,omitempty"`                  // Whole over Tolerant
	Skipped  string  `json:"skipped,omitempty"`
}

// TimeVerdicts adds the verdicts on the named workloads to the report.
func (r *Report) TimeVerdicts(ctx context.Context, device judge.Device, names []string) error {
	options := judge.Options{Device: judge.Share(device)}
	for _, name := range names {
		v, err := timeVerdict(ctx, name, options, r.Runs)
		if err != nil {
			return err
		}
		r.Verdicts = append(r.Verdicts, v)
	}
	return nil
}

// timeVerdict times only a pass, since any other verdict does other work.
func timeVerdict(ctx context.Context, name string, options judge.Options, runs int) (Verdict, error) {
	v := Verdict{Name: name}
	strict, err := Workload(name)
	if err != nil {
		return v, err
	}
	tolerant := withHugeTolerance(strict)
	times := map[*scene.Scene][]time.Duration{}
	// The first run only lets the driver compile its shaders.
	for _, s := range append([]*scene.Scene{tolerant}, slices.Repeat([]*scene.Scene{tolerant, strict}, runs)...) {
		runtime.GC()
		start := time.Now()
		result := judge.Case(ctx, scene.Case{ID: name, Load: func() (*scene.Scene, error) { return s, nil }}, options)
		times[s] = append(times[s], time.Since(start))
		if result.Verdict != judge.Pass {
			v.Skipped = fmt.Sprintf("%s: %s", result.Verdict, result.Reason)
			return v, ctx.Err()
		}
	}
	v.Whole, v.Tolerant = median(times[strict]), median(times[tolerant][1:])
	v.Cost = v.Whole / v.Tolerant
	return v, nil
}

// withHugeTolerance returns a copy of a scene whose images are compared, but never differ.
func withHugeTolerance(s *scene.Scene) *scene.Scene {
	tolerant := *s
	tolerant.Checks = slices.Clone(s.Checks)
	for _, name := range s.ImageNames() {
		tolerant.Checks = append(tolerant.Checks, scene.Check{Resource: name, Plane: scene.EveryPlane, Tolerance: 1e9})
	}
	return &tolerant
}
