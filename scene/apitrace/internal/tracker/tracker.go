// Package tracker follows OpenGL's state through the calls of a trace, and emits a step for each call that does work.
//
// Each function has a small handler, which one table finds. A handler that cannot go on leaves by
// a panic: [Tracker.fail] where OpenGL raises an error, and [Tracker.gap] where a scene cannot
// hold the call. It checks for errors before it changes anything, since a call that fails has no effect.
//
// Storage is declared when a step first needs it. Until then it may still change, so a texture that
// is defined level by level, or labelled afterwards, becomes one image with its content and its label.
package tracker

import (
	"fmt"
	"strings"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracefile"
)

// A Tracker holds what OpenGL and the window system would hold.
type Tracker struct {
	*context // current in the thread of the call, or nil

	file     string
	call     *tracefile.Call
	handlers map[string]handler // what lookUp has found

	contexts map[handle]*context
	current  map[uint64]*context // by thread
	windows  map[handle]*window
	configs  map[configKey]*config
	mapped   []*buffer
	staged   []stagedCopy

	// writesRace says that waiting matters: the host has mapped a buffer that commands may be using.
	writesRace bool

	givenSamples [scene.MaxSampleCount + 1]int // by the number that was asked for; 0 while it is open

	frame    *Frame
	swaps    int
	swapped  bool
	uses     map[string]int  // how often a name, such as buffer-3, has been given out
	live     map[string]bool // the resources that are declared, and not yet deleted
	observed map[string]bool // the frame's results
	reported map[string]bool // the causes that have had a warning

	// emitted counts the steps so far, and finished those that the host has waited for.
	emitted, finished int
}

// New returns a tracker for a trace with a given file name.
func New(file string) *Tracker {
	return &Tracker{
		file: file, frame: newFrame(), handlers: map[string]handler{},
		contexts: map[handle]*context{}, current: map[uint64]*context{}, windows: map[handle]*window{}, configs: map[configKey]*config{},
		uses: map[string]int{}, live: map[string]bool{}, observed: map[string]bool{}, reported: map[string]bool{},
	}
}

// Apply follows one call, and reports whether it ends a frame. Next is the call after it, or nil.
func (t *Tracker) Apply(call, next *tracefile.Call) (swapped bool) {
	t.call, t.context, t.swapped = call, t.current[call.Thread], false
	t.run(next)
	return t.swapped
}

func (t *Tracker) run(next *tracefile.Call) {
	defer t.catch()
	name := t.call.Name
	handler, isKnown := t.handlers[name]
	if !isKnown {
		handler = lookUp(name)
		t.handlers[name] = handler
	}
	if isOpenGL(name) && !t.admit(next) {
		return
	}
	if handler == nil {
		t.gap("the call is not understood")
	}
	handler(t, &args{t.call.Args})
}

func isOpenGL(name string) bool {
	return strings.HasPrefix(name, "gl") && !strings.HasPrefix(name, "glX")
}

// admit reports whether a call of OpenGL itself takes effect.
func (t *Tracker) admit(next *tracefile.Call) bool {
	name := t.call.Name
	switch {
	case t.context == nil && isQuery(name):
		return false
	case t.context == nil:
		t.gap("no context is current, or it comes from a window system that is not understood")
	case name == "glGetError", name == "glGetString":
		return true
	case t.listMode == gl.COMPILE && isListed(name):
		return false
	}
	e := &t.errors
	e.calls++
	if !isQuery(name) {
		e.commands++
	}
	if e.commands == 1 && e.calls == 1 && next != nil && next.Name == "glGetError" && next.Thread == t.call.Thread {
		if code := gl.Enum(next.Result.Int()); code != gl.NO_ERROR {
			t.fail(code, "glGetError says so")
		}
	}
	return true
}

// An errorLog is what has happened since the last glGetError.
type errorLog struct {
	calls, commands int // all calls, and those that are no queries
	first           *scene.Origin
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

// gap ends a call that a scene cannot hold. If it may change resources, see [Tracker.affecting].
func (t *Tracker) gap(format string, args ...any) { panic(gapError{fmt.Sprintf(format, args...)}) }

// affecting runs a part of a call. Should that end in a gap, writes says what the call may change.
func (t *Tracker) affecting(writes func() []string, part func()) {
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

// getError holds the errors that the tracker has raised against those that the driver did.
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

// CutShort notes that the trace stops early, after so many calls. Unfinished may be nil.
func (t *Tracker) CutShort(calls int, unfinished *tracefile.Call) {
	warning := scene.Finding{
		Position: scene.Position{File: t.file, Line: max(calls-1, 0)},
		Message:  "the trace is cut short, and is judged up to its last whole call",
	}
	if unfinished != nil {
		warning.Line = unfinished.Number
		warning.Notes = []string{fmt.Sprintf("call %d (%s) did not return", unfinished.Number, unfinished.Name)}
	}
	t.frame.Warnings = append(t.frame.Warnings, warning)
}
