// Package connection defines the driver that package glcheck hands to its users. Operations that only
// glcheck's own commands need are functions here, and not methods, which keeps them out of the public API.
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

// To returns a driver for a device. Recorded becomes [judge.Options.Recorded], and [Driver.Close] calls
// closeDevice. Either may be nil.
func To(device judge.Device, recorded func(*scene.Scene) *judge.Control, closeDevice func()) *Driver {
	return &Driver{shared: judge.Share(device), recorded: recorded, close: closeDevice}
}

// Absent returns a stand-in for a driver that could not be opened. Each case then reports why.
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
