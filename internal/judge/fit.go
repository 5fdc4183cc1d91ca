package judge

import (
	"context"
	"errors"
	"time"

	"github.com/glcheck/glcheck/internal/judge/device"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

type (
	// A Device is a driver, or something that stands in for one.
	Device = device.Device

	// A Shared is a device that cases take turns on.
	Shared = device.Shared

	// Measurements are a device's whole profile.
	Measurements = device.Measurements
)

// Share prepares a device for use by any number of cases at once.
func Share(d Device) *Shared { return device.Share(d) }

// Measure runs every probe on a device. It fails only if ctx ends.
func Measure(ctx context.Context, d Device) (*Measurements, error) { return device.Measure(ctx, d) }

// prepare compiles the scene and chooses the profile: the device's if it can
// run the scene, and otherwise the same as with no device at all.
func (t *trial) prepare(ctx context.Context) (err error) {
	if t.Device != nil {
		fitted, err := t.session().Fit(ctx, t.Scene, t.DespiteProbe)
		if err == nil {
			t.Scene, t.Plan, t.Profile = fitted.Scene, fitted.Plan, fitted.Profile
			t.Driver = t.Device.Driver()
		}
		withdrawn := t.withdrawDevice(err)
		if !withdrawn {
			return err
		}
	}
	t.Profile = t.Scene.DefaultProfile()
	t.Plan, err = reference.Compile(t.Scene, nil)
	return err
}

// withdrawDevice reports whether an error is a refusal, and if so goes on without the device.
func (t *trial) withdrawDevice(err error) bool {
	refusal, refused := errors.AsType[*scene.Refusal](err)
	if refused {
		t.Device, t.Absent = nil, refusal
	}
	return refused
}

// session gives the driver more time for more work. The reference's own run shows how
// large the scene is and how busy the machine, and moving the resources takes time too.
func (t *trial) session() device.Session {
	const slowdown, bytesPerSecond = 20, 16 << 20
	wait := t.Options.Timeout
	if wait > 0 && t.Base != nil {
		wait += slowdown * t.Base.Capture.Elapsed
		for _, content := range t.Base.Capture.Resources {
			wait += time.Duration(4*len(content)) * (time.Second / bytesPerSecond)
		}
	}
	return t.Device.Session(wait)
}

// Stale is why a recording refuses a scene that it has no entry for.
var Stale = &scene.Refusal{
	Reason: "the recording is stale: this scene is new, or has changed since it was made",
	Mend:   "record it again with `glcheck record --update`",
}

// warnIfStale keeps a run that has tested no driver from looking like one that has.
func (t *trial) warnIfStale() {
	if t.Absent == Stale {
		t.result.Warnings = append(t.result.Warnings, scene.Finding{Rule: "CHK-5", Message: "no driver is tested: " + Stale.Reason, Mend: Stale.Mend})
	}
}
