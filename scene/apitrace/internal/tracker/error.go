package tracker

import (
	"fmt"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracefile"
)

// This file has the two ways in which a call ends early: an error of OpenGL's, and a gap.

// An errorLog is what has happened since the last glGetError.
type errorLog struct {
	calls, commands int           // all calls, and those that are no queries
	first           *scene.Origin // the first call that the tracker has refused
}

// logCall counts the current call towards the next glGetError. If that comes next and reports an
// error which no other call can have raised, the call fails.
func (t *Tracker) logCall(next *tracefile.Call) {
	name, log := t.call.Name, &t.errors
	if name == "glGetError" || name == "glGetString" {
		return
	}
	log.calls++
	if !isQuery(name) {
		log.commands++
	}
	if log.commands == 1 && log.calls == 1 && next != nil && next.Name == "glGetError" && next.Thread == t.call.Thread {
		if code := gl.Enum(next.Result.Int()); code != gl.NO_ERROR {
			t.fail(code, "glGetError says so")
		}
	}
}

// A glError is the panic of a call that OpenGL refuses.
type glError struct {
	code           gl.Enum
	format, reason string
}

// A gapError is the panic of a call that a scene cannot hold.
type gapError struct{ reason string }

// fail ends a call that raises an error.
func (t *Tracker) fail(code gl.Enum, format string, args ...any) {
	panic(glError{code, format, fmt.Sprintf(format, args...)})
}

// require fails unless a condition holds. The reason says what is wrong if it does not.
func (t *Tracker) require(condition bool, code gl.Enum, reason string) {
	if !condition {
		panic(glError{code, reason, reason})
	}
}

// gap ends a call that a scene cannot hold. If it may change resources, see [Tracker.guardWrites].
func (t *Tracker) gap(format string, args ...any) { panic(gapError{fmt.Sprintf(format, args...)}) }

// guardWrites runs a part of a call. If that ends in a gap, the gap is recorded with the resources that writes
// names, and the call goes on.
func (t *Tracker) guardWrites(writes func() []string, part func()) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case gapError:
			t.addGap(r.reason, writes()...)
		default:
			panic(r)
		}
	}()
	part()
}

// catch records the error or the gap that has ended a call. It must be deferred.
func (t *Tracker) catch() {
	switch r := recover().(type) {
	case nil:
	case gapError:
		t.addGap(r.reason)
	case glError:
		if t.errors.first == nil {
			t.errors.first = t.origin()
		}
		t.warn(t.call.Name+r.format, scene.Finding{Message: fmt.Sprintf("%s raises %s and has no effect: %s", t.callName(), r.code, r.reason)})
	default:
		panic(r)
	}
}

// getError compares the errors that the tracker has raised with what the traced driver reported.
func (t *Tracker) getError(*args) {
	code, since := gl.Enum(t.call.Result.Int()), t.errors
	t.errors = errorLog{}
	switch {
	case code == gl.NO_ERROR && since.first != nil && !t.reportsNoErrors:
		t.frame.Gaps = append(t.frame.Gaps, Gap{
			Origin: *since.first, Before: len(t.frame.Scene.Steps),
			Reason: "the call is left out because OpenGL makes it an error, but the traced driver raised none",
		})
	case code != gl.NO_ERROR && since.first == nil && since.commands > 0:
		t.warn("unexplained "+code.String(), scene.Finding{
			Message: fmt.Sprintf("%s returns %s, and it is not known which of the %d calls before it failed", t.callName(), code, since.calls),
			Notes:   []string{"all of them are taken to succeed"},
			Mend:    "call glGetError after each of them, and trace the program again",
		})
	}
}

func init() {
	on("glGetError", (*Tracker).getError)
}
