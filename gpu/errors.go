package gpu

import (
	"errors"
	"fmt"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

// ErrContextLost means that the device must be opened again.
var ErrContextLost = errors.New("the driver lost its context")

var errorNames = map[uint32]scene.GLError{
	gl.NO_ERROR: scene.NoError, gl.INVALID_ENUM: scene.InvalidEnum, gl.INVALID_VALUE: scene.InvalidValue,
	gl.INVALID_OPERATION: scene.InvalidOperation, gl.INVALID_FRAMEBUFFER_OPERATION: "invalid_framebuffer_operation",
	gl.OUT_OF_MEMORY: outOfMemory, gl.CONTEXT_LOST: contextLost,
}

const (
	outOfMemory scene.GLError = "out_of_memory"
	contextLost scene.GLError = "context_lost"
)

// takeError clears the pending errors. It returns the first, except that GL_OUT_OF_MEMORY and
// GL_CONTEXT_LOST take precedence, and mark the device as [Device.Spoilt].
func (d *Device) takeError() scene.GLError {
	const mostErrors = 8 // a lost context may report itself for ever
	taken := scene.NoError
	for range mostErrors {
		code := gl.GetError()
		name, known := errorNames[code]
		if !known {
			name = scene.GLError(fmt.Sprintf("0x%04X", code))
		}
		switch {
		case name == scene.NoError:
			return taken
		case name == outOfMemory || name == contextLost:
			taken, d.spoilt = name, true
		case taken == scene.NoError:
			taken = name
		}
	}
	return taken
}

// Spoilt reports whether the context is in an unknown state, as after the driver has run out
// of memory or lost it. The device then runs no more scenes, and must be opened again.
func (d *Device) Spoilt() bool { return d.spoilt }

// check reports an error in the calls that glcheck makes around the steps.
func (d *Device) check(when string) error {
	code := d.takeError()
	if code == scene.NoError && gl.GetGraphicsResetStatus() != gl.NO_ERROR {
		code, d.spoilt = contextLost, true
	}
	if code == scene.NoError {
		return nil
	}
	if len(d.messages) > 0 {
		when += " (" + d.messages[len(d.messages)-1].Text + ")"
	}
	return failure(code, when)
}

func failure(code scene.GLError, when string) error {
	switch code {
	case outOfMemory:
		return &scene.Refusal{Reason: "the driver ran out of memory " + when, Mend: "make the resources smaller"}
	case contextLost:
		return fmt.Errorf("%w %s", ErrContextLost, when)
	default:
		return fmt.Errorf("the driver raised %s %s", code, when)
	}
}
