// Package apitrace turns a trace of an OpenGL program, as the apitrace tool records it, into scenes.
//
// An [Importer] reads the trace one [Frame] at a time, and keeps only the objects that the
// program has not deleted. [Join] makes one scene of the frames.
//
// A name of a resource or a program stands for one declaration throughout a trace, and every
// frame that uses it holds the same pointer. When the program gives an object new storage, or
// OpenGL hands out a number again, the scene gets a new name: buffer-3, then buffer-3.2.
package apitrace

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracefile"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracker"
)

// A Frame is what a program did up to a swap of its window's buffers.
type Frame struct {
	// Number counts from 1. The calls after the last swap make a last frame, if they do any work.
	Number int

	// Scene has the frame's steps, and every resource and program that they name. It has no
	// checks. A resource has its initial content only in the first frame that names it, and a
	// step may wait for a fence of an earlier frame.
	Scene *scene.Scene

	// Results names what the program can observe: one resource for each readback, and the
	// image "frame-N" unless the swap shows a window that nothing was drawn to.
	Results []string

	// Deleted names the resources that no later frame will name.
	Deleted []string

	Gaps []Gap

	// Findings and Warnings are what the steps cannot show, such as an incomplete texture or
	// a trace that is cut short. Each cause is reported in the first frame that has it.
	Findings, Warnings []scene.Finding
}

// A Gap is a call that is not understood, or that a scene cannot hold.
type Gap struct {
	Origin scene.Origin
	Before int // the index of the next step
	Reason string
	Writes []string // the resources that it may change; the frame's scene declares them
}

// An Importer reads the frames of a trace.
type Importer struct {
	name    string
	reader  *tracefile.Reader
	tracker *tracker.Tracker

	ahead  *tracefile.Call // read, and not yet applied
	err    error           // what the reader gave in place of a call
	frames int
	done   bool
}

// NewImporter reads the header of a trace. The name is for messages. Errors are [*scene.Error].
func NewImporter(r io.Reader, name string) (*Importer, error) {
	reader, err := tracefile.NewReader(r)
	if err != nil {
		failure := &scene.Error{Position: scene.Position{File: name}, Message: "this is not a trace from apitrace, or its start is damaged: " + err.Error()}
		if _, isVersion := errors.AsType[*tracefile.VersionError](err); isVersion {
			failure.Message = err.Error()
		}
		return nil, failure
	}
	i := &Importer{name: name, reader: reader, tracker: tracker.New(name)}
	i.ahead, i.err = reader.Next()
	return i, nil
}

// Next returns the next frame, or [io.EOF] after the last. A trace that is cut short ends with
// its last whole call and a warning. Damage is a [*scene.Error].
func (i *Importer) Next() (*Frame, error) {
	for i.ahead != nil {
		call := i.ahead
		i.ahead, i.err = i.reader.Next()
		swapped := i.tracker.Apply(call, i.ahead)
		if swapped {
			return i.frame(i.tracker.EndFrame()), nil
		}
	}
	switch {
	case i.done:
		return nil, io.EOF
	case errors.Is(i.err, tracefile.ErrCutShort):
		i.tracker.CutShort(i.reader.Entered(), i.reader.Unfinished())
	case !errors.Is(i.err, io.EOF):
		return nil, &scene.Error{
			Position: scene.Position{File: i.name},
			Message:  fmt.Sprintf("the trace is damaged after %d calls: %v", i.reader.Entered(), i.err),
		}
	}
	i.done = true
	last := i.tracker.EndFrame()
	if last.IsEmpty() {
		return nil, io.EOF
	}
	return i.frame(last), nil
}

func (i *Importer) frame(f *tracker.Frame) *Frame {
	i.frames++
	frame := &Frame{Number: i.frames, Scene: f.Scene, Results: f.Results, Deleted: f.Deleted, Findings: f.Findings, Warnings: f.Warnings}
	for _, gap := range f.Gaps {
		frame.Gaps = append(frame.Gaps, Gap(gap))
	}
	return frame
}

// Join returns one scene with the steps of all the frames. Only their Results are compared:
// every other resource has a check that ignores it. The scene shares memory with the frames.
func Join(frames ...*Frame) *scene.Scene {
	joined := &scene.Scene{Buffers: map[string]*scene.Buffer{}, Images: map[string]*scene.Image{}, Programs: map[string]*scene.Program{}}
	isResult := map[string]bool{}
	for _, frame := range frames {
		maps.Copy(joined.Buffers, frame.Scene.Buffers)
		maps.Copy(joined.Images, frame.Scene.Images)
		maps.Copy(joined.Programs, frame.Scene.Programs)
		joined.Steps = append(joined.Steps, frame.Scene.Steps...)
		for _, name := range frame.Results {
			isResult[name] = true
		}
	}
	for _, name := range slices.Concat(joined.BufferNames(), joined.ImageNames()) {
		if !isResult[name] {
			joined.Checks = append(joined.Checks, scene.Check{Resource: name, Plane: scene.EveryPlane, Ignore: true})
		}
	}
	return joined
}
