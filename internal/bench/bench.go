// Package bench times the reference against a driver, whole verdicts, and the shader library on a GPU.
package bench

import (
	"context"
	"embed"
	"errors"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

//go:embed workloads
var files embed.FS

// Workloads names the scenes that each stress one part of both sides.
var Workloads = []string{"blend", "mask", "compact", "triangles"}

// Workload returns one of the [Workloads], [Frames] or [LargeFrames].
func Workload(name string) (*scene.Scene, error) {
	scale := 1
	if slices.Contains(LargeFrames, name) {
		name, scale = strings.TrimSuffix(name, tenfold), 10
	}
	cases, err := scene.Loader{FS: files}.Load("workloads/" + name + ".yaml")
	if err != nil {
		return nil, err
	}
	s, err := cases[0].Load()
	if err != nil {
		return nil, err
	}
	complete(s, name, scale)
	return s, nil
}

// A Device is a driver that runs scenes.
type Device interface {
	Driver() *scene.Driver
	Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error)
}

// FormatVersion is the version of a [Report] as JSON.
const FormatVersion = 1

// A Report holds medians, in milliseconds.
type Report struct {
	Version   int             `json:"version"`
	Driver    *results.Driver `json:"driver"` // nil without one
	Threads   int             `json:"threads"`
	Runs      int             `json:"runs"`
	Workloads []Comparison    `json:"workloads"`
	Verdicts  []Verdict       `json:"verdicts,omitempty"`
	Timings   []Timing        `json:"timings,omitempty"`
}

// A Comparison is one workload on both sides.
type Comparison struct {
	Name       string  `json:"name"`
	Reference  float64 `json:"reference_ms"`
	Hazards    float64 `json:"hazards_ms"`
	HazardCost float64 `json:"hazard_cost"` // Hazards over Reference

	Driver  float64 `json:"driver_ms,omitempty"`
	Speed   float64 `json:"speed,omitempty"` // Driver over Reference
	Skipped string  `json:"skipped,omitempty"`
}

// Run times the named workloads. The device may be nil. On real hardware it
// also times the shader library, if asked.
func Run(ctx context.Context, device Device, names []string, library bool, runs int) (*Report, error) {
	report := &Report{Version: FormatVersion, Threads: runtime.GOMAXPROCS(0), Runs: runs, Workloads: []Comparison{}}
	if device != nil {
		report.Driver = results.DriverOf(device.Driver())
	}
	for _, name := range names {
		c, err := timeBoth(ctx, device, name, runs)
		if err != nil {
			return nil, err
		}
		report.Workloads = append(report.Workloads, c)
	}
	var err error
	if library && device != nil && !device.Driver().Software {
		report.Timings, err = timeLibrary(ctx, device, runs)
	}
	return report, err
}

// timeBoth lets the sides take turns, so that a busy moment slows all alike. The
// first round only warms caches, among them the driver's compiled shaders.
func timeBoth(ctx context.Context, device Device, name string, runs int) (Comparison, error) {
	c := Comparison{Name: name}
	s, err := Workload(name)
	if err != nil {
		return c, err
	}
	plan, err := reference.Compile(s, nil)
	if err != nil {
		return c, err
	}
	var plain, checked, driver []time.Duration
	for range 1 + runs {
		for _, side := range []*[]time.Duration{&plain, &checked} {
			runtime.GC()
			result, err := plan.Run(ctx, reference.Options{Profile: scene.DefaultProfile(), Hazards: side == &checked})
			if err != nil {
				return c, err
			}
			*side = append(*side, result.Capture.Elapsed)
		}
		if device == nil || c.Skipped != "" {
			continue
		}
		runtime.GC()
		capture, err := runOn(ctx, device, s)
		c.Skipped, err = reasonOf(err)
		if err != nil {
			return c, err
		}
		if capture != nil {
			driver = append(driver, capture.Elapsed)
		}
	}
	c.Reference, c.Hazards = median(plain[1:]), median(checked[1:])
	c.HazardCost = c.Hazards / c.Reference
	if len(driver) > 1 {
		c.Driver = median(driver[1:])
		c.Speed = c.Driver / c.Reference
	}
	return c, nil
}

// runOn runs a scene on a device. A run that leaves out work is refused, since its time would mislead.
func runOn(ctx context.Context, device Device, s *scene.Scene) (*scene.Capture, error) {
	plan, err := reference.Compile(s, device.Driver())
	if err != nil {
		return nil, err
	}
	if plan.Refusal != nil {
		return nil, plan.Refusal
	}
	capture, err := device.Run(ctx, s)
	if err == nil && len(capture.Rejected)+len(capture.Errors) > 0 {
		return nil, &scene.Refusal{Reason: "the driver rejected a program or a step"}
	}
	return capture, err
}

// reasonOf turns a refusal into a reason to skip, and hands on any other error.
func reasonOf(err error) (string, error) {
	if refusal, ok := errors.AsType[*scene.Refusal](err); ok {
		return refusal.Reason, nil
	}
	return "", err
}

func median(times []time.Duration) float64 {
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]).Seconds() * 1000 / 2
}
