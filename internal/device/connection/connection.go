// Package connection holds the driver that package glcheck hands to its users. What only
// the commands need are functions and not methods, which keeps them out of the public API.
package connection

import (
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// A Driver is an open OpenGL driver, a recording of one, or the reason why there is neither.
type Driver struct {
	shared   *judge.Shared
	absent   *scene.Refusal
	recorded func(*scene.Scene) *judge.Control
	close    func()
}

// To connects to a device. Either function may be nil. Recorded is that of [judge.Options].
func To(device judge.Device, recorded func(*scene.Scene) *judge.Control, closeDevice func()) *Driver {
	return &Driver{shared: judge.Share(device), recorded: recorded, close: closeDevice}
}

// Absent stands for no driver, and gives each case the reason.
func Absent(why *scene.Refusal) *Driver { return &Driver{absent: why} }

// Attach returns options that judge on a driver, which may be nil.
func Attach(d *Driver, options judge.Options) judge.Options {
	if d != nil {
		options.Device, options.Absent, options.Recorded = d.shared, d.absent, d.recorded
	}
	return options
}

// Info returns what the driver reports of itself, or nil if there is none.
func (d *Driver) Info() *scene.Driver {
	if d == nil || d.shared == nil {
		return nil
	}
	return d.shared.Driver()
}

// Close ends the driver's process.
func (d *Driver) Close() {
	if d != nil && d.close != nil {
		d.close()
	}
}
