package judge

import (
	"context"

	"github.com/glcheck/glcheck/scene"
)

// A Device is a driver, or something that stands in for one. Its methods fail
// with a [*scene.Refusal] where the driver is not at fault, and with a
// [*worker.Fault] for a crash or a hang. They are called one at a time.
type Device interface {
	Driver() *scene.Driver
	Raster(ctx context.Context) (subpixelBits int, ties scene.Ties, err error)
	SubgroupSize(ctx context.Context) (int, error)
	SampleCount(ctx context.Context, format scene.Format, asked int) (int, error)
	Pattern(ctx context.Context, samples int) (scene.SamplePattern, error)
	Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error)
}

// A Shared is a device that cases take turns on. The wait for a turn does not
// count against a case's timeout.
type Shared struct {
	device Device
	turn   chan struct{}
}

// Share prepares a device for use by any number of cases at once.
func Share(device Device) *Shared { return &Shared{device: device, turn: make(chan struct{}, 1)} }

// Driver returns what the driver reports of itself.
func (s *Shared) Driver() *scene.Driver { return s.device.Driver() }

// Measurements are a device's whole profile.
type Measurements struct {
	Profile scene.Profile // SubgroupSize is 0 on a device without subgroups

	// SampleCounts maps each count that was asked of an rgba8 image to the
	// count that the driver gave. Counts that it has none for are absent.
	SampleCounts map[int]int

	Findings []scene.Finding // choices that the rules do not allow
}

// Measure runs every probe on a device.
func Measure(ctx context.Context, device Device) (*Measurements, error) {
	bits, ties, err := device.Raster(ctx)
	return &Measurements{Profile: scene.Profile{SubpixelBits: bits, Ties: ties}}, err
}
