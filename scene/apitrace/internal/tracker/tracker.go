// Package tracker follows OpenGL's state through the calls of a trace, and emits a step for each call that does work.
package tracker

import (
	"strings"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracefile"
)

type Frame struct {
	Scene              *scene.Scene
	Results, Deleted   []string
	Gaps               []Gap
	Findings, Warnings []scene.Finding
}

type Gap struct {
	Origin scene.Origin
	Before int
	Reason string
	Writes []string
}

func (f *Frame) IsEmpty() bool { return len(f.Scene.Steps)+len(f.Gaps)+len(f.Warnings) == 0 }

type Tracker struct {
	file  string
	frame *Frame
}

func New(file string) *Tracker { return &Tracker{file, &Frame{Scene: &scene.Scene{}}} }

func (t *Tracker) Apply(call, _ *tracefile.Call) (swapped bool) {
	swapped = strings.HasSuffix(call.Name, "SwapBuffers")
	if !swapped {
		t.frame.Gaps = append(t.frame.Gaps, Gap{Origin: scene.Origin{Number: call.Number, Name: call.Name}, Reason: "the call is not understood"})
	}
	return swapped
}

func (t *Tracker) CutShort(calls int, _ *tracefile.Call) {
	t.frame.Warnings = append(t.frame.Warnings, scene.Finding{Position: scene.Position{File: t.file, Line: calls}, Message: "the trace is cut short"})
}

func (t *Tracker) EndFrame() *Frame {
	frame := t.frame
	t.frame = &Frame{Scene: &scene.Scene{}}
	return frame
}
