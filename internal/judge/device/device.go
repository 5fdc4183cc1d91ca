// Package device prepares a driver for the judge. It lets cases share one, measures
// the choices that it has made, and says whether it can be given a scene.
package device

import (
	"context"
	"sync"
	"time"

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
	Pattern(ctx context.Context, layout scene.Layout) (scene.SamplePattern, error)
	Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error)

	// Reset drops whatever earlier scenes have left in the driver.
	Reset()
}

// A Shared is a device that cases take turns on. The wait for a turn does not
// count against a case's timeout.
type Shared struct {
	device   Device
	turn     chan struct{}
	measured sync.Map // by probe
}

// Share prepares a device for use by any number of cases at once.
func Share(device Device) *Shared { return &Shared{device: device, turn: make(chan struct{}, 1)} }

// Driver returns what the driver reports of itself.
func (s *Shared) Driver() *scene.Driver { return s.device.Driver() }

// Reset waits for a turn, and resets the device.
func (s *Shared) Reset(ctx context.Context) error {
	_, err := inTurn(ctx, s.Session(0), func(context.Context) (struct{}, error) {
		s.device.Reset()
		return struct{}{}, nil
	})
	return err
}

// A Session is one case's use of a shared device.
type Session struct {
	*Shared
	timeout time.Duration
}

// Session gives each use of the device a time limit; 0 is none.
func (s *Shared) Session(timeout time.Duration) Session { return Session{s, timeout} }

func inTurn[T any](ctx context.Context, s Session, use func(context.Context) (T, error)) (result T, err error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return result, ctx.Err()
	}
	ctx, cancel := WithTimeout(ctx, s.timeout)
	defer cancel()
	return use(ctx)
}

// WithTimeout is [context.WithTimeout], except that 0 sets no limit.
func WithTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, timeout)
}

// Run waits for a turn and runs a scene on the device.
func (s Session) Run(ctx context.Context, work *scene.Scene) (*scene.Capture, error) {
	return inTurn(ctx, s, func(ctx context.Context) (*scene.Capture, error) { return s.device.Run(ctx, work) })
}

// A probe names one measurement of a device.
type probe struct {
	of     string
	format scene.Format
	layout scene.Layout
}

// measure returns the result of a probe. It keeps an answer for all later cases, but not an error.
func measure[T any](ctx context.Context, s Session, p probe, ask func(context.Context) (T, error)) (T, error) {
	if known, ok := s.measured.Load(p); ok {
		return known.(T), nil
	}
	answer, err := inTurn(ctx, s, ask)
	if err == nil {
		s.measured.Store(p, answer)
	}
	return answer, err
}
