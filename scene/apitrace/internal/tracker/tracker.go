// Package tracker follows OpenGL's state through the calls of a trace, and emits a scene step for each call
// that does work.
//
// One table maps each function to a small handler, and each file registers the handlers of its subject. A
// handler takes the call's arguments from an [args] in the order of the C prototype. It often does so within
// one expression, as in f(a.int(), a.enum()), since Go evaluates calls from left to right.
//
// A handler that cannot go on leaves by a panic, which [Tracker.Apply] recovers:
//
//   - [Tracker.fail] and [Tracker.require], where OpenGL raises an error. Such a call has no effect, so a
//     handler checks for errors before it changes anything.
//   - [Tracker.gap], where the call is valid but a scene cannot express it. What it may write becomes unknown.
//
// A buffer or a texture is declared as a scene resource only when a step first needs it. Until then it may
// still change, so a texture that is defined level by level, or labelled afterwards, becomes one image with
// its content and its label.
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
	handlers map[string]handler // a cache of lookUp

	contexts map[handle]*context
	current  map[uint64]*context // by thread
	windows  map[handle]*window
	configs  map[configKey]*config
	mapped   []*buffer
	staged   []stagedCopy

	// hasRacingMapping is set once the host has mapped a buffer that commands may still be using. Until then,
	// implicit waits cannot matter and are not emitted.
	hasRacingMapping bool

	givenSamples [scene.MaxSampleCount + 1]int // by the number that was asked for; 0 until first needed

	frame    *Frame
	swaps    int
	swapped  bool
	uses     map[string]int  // how often a name, such as buffer-3, has been given out
	live     map[string]bool // the resources that are declared, and not yet deleted
	observed map[string]bool // the frame's results
	reported map[string]bool // the causes that have had a warning

	stepCount     int // since the start of the trace
	finishedSteps int // how many of those the host has waited for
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
	if isOpenGL(name) {
		if !t.takesEffect() {
			return
		}
		t.logCall(next)
	}
	if handler == nil {
		t.gap("the call is not understood")
	}
	handler(t, &args{t.call.Args})
}

func isOpenGL(name string) bool {
	return strings.HasPrefix(name, "gl") && !strings.HasPrefix(name, "glX")
}

// takesEffect reports whether the current call, which is OpenGL's own, is to be followed. One that
// only goes into a display list is not.
func (t *Tracker) takesEffect() bool {
	name := t.call.Name
	if t.context == nil && !isQuery(name) {
		t.gap("no context is current, or it comes from a window system that is not understood")
	}
	return t.context != nil && (t.listMode != gl.COMPILE || !isListed(name))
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
