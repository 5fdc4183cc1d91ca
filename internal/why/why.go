// Package why explains how one pixel or buffer element came by its value.
//
// [Ask] has the reference run the scene and watch that element, which gives an [account.Account] in raw words.
// This package puts that into text, adds the driver's value after each step, and prints the [Answer].
package why

import (
	"context"
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/why/account"
	"github.com/glcheck/glcheck/scene"
)

// Version is that of the JSON form of an [Answer]. Fields may be added without raising it.
const Version = 1

// An Answer is an [account.Account] with its values formatted. It is what `glcheck why --json` prints.
type Answer struct {
	Version int    `json:"version"`
	Value   string `json:"value"` // on the reference, at the end

	// Histories ends with the history of the element itself. If that was copied from another element, the
	// history of the source comes before it, and so on.
	Histories []History `json:"histories"`

	Narrated int    `json:"narrated,omitempty"` // the number of the event that Lines are of
	Lines    []Line `json:"lines,omitempty"`
	IsCut    bool   `json:"cut,omitempty"`

	NoDriver string `json:"no_driver,omitempty"` // why no event has the driver's value
}

// A History is what has happened to one element.
type History struct {
	Resource string  `json:"resource"`
	Place    string  `json:"place"`
	Initial  string  `json:"initial"`
	Events   []Event `json:"events"`
	Passed   int     `json:"passed"` // draws and dispatches that write the resource, but not this element
}

// An Event is an [account.Event].
type Event struct {
	Number     int    `json:"number"`
	Step       int    `json:"step"` // from 1
	StepName   string `json:"step_name"`
	Invocation string `json:"invocation,omitempty"`
	At         string `json:"at,omitempty"` // the line of a store or an atomic
	Before     string `json:"before"`
	After      string `json:"after"`

	StoppedBy account.Obstacle `json:"stopped_by,omitempty"`
	Detail    string           `json:"detail,omitempty"`

	Invalidates bool `json:"invalidates,omitempty"` // the value is undefined from here on

	Interlock    string `json:"interlock,omitempty"`
	Turn         int    `json:"turn,omitempty"`
	RecordWriter string `json:"record_writer,omitempty"`

	Driver string `json:"driver,omitempty"` // the driver's value after the step; set on a step's last event
}

// A Line is an [account.Line].
type Line struct {
	File      string           `json:"file"`
	Line      int              `json:"line"`
	Source    string           `json:"source"`
	Depth     int              `json:"depth"`
	Kind      account.LineKind `json:"kind"`
	Name      string           `json:"name,omitempty"`
	Value     string           `json:"value,omitempty"`
	Undefined string           `json:"undefined,omitempty"`
	Uncertain string           `json:"uncertain,omitempty"`
}

// Ask explains an element. Event is the number of the event whose invocation is followed line by line; 0 means
// the last writer.
func Ask(ctx context.Context, in *judge.Inspection, place Place, event int) (*Answer, error) {
	cell, sample, err := place.find(in.Scene)
	if err != nil {
		return nil, err
	}
	recorded, err := in.Plan.Explain(ctx, &account.Question{
		Element: account.Element{Resource: place.Resource, Cell: cell}, Profile: in.Profile, Driver: in.Driver, Event: event, Sample: sample,
	})
	if err != nil {
		return nil, err
	}
	a := &Answer{Version: Version, IsCut: recorded.IsCut, NoDriver: in.NoDriver}
	for _, history := range recorded.Histories {
		h := historyOf(in.Scene, history)
		a.Value, a.Histories = h.Initial, append(a.Histories, h)
		if len(h.Events) > 0 {
			a.Value = h.Events[len(h.Events)-1].After
		}
	}
	if recorded.Narrated != nil {
		a.Narrated = recorded.Narrated.Number
	}
	for _, l := range recorded.Lines {
		a.Lines = append(a.Lines, Line{l.File, l.Line, l.Excerpt, l.Depth, l.Kind, l.Name, l.Value, l.Undefined, l.Uncertain})
	}
	if in.RunUpTo != nil {
		a.askDriver(ctx, in, recorded)
	}
	return a, ctx.Err()
}

// maxDriverRuns is the most steps after which the driver is asked for its value.
const maxDriverRuns = 32

// askDriver adds the driver's value after each step that has an event, latest first, by running the scene up
// to that step. If the driver fails, the values so far are kept.
func (a *Answer) askDriver(ctx context.Context, in *judge.Inspection, recorded *account.Account) {
	runs := 0
	for h, history := range slices.Backward(recorded.Histories) {
		for i, e := range slices.Backward(history.Events) {
			endsStep := i == len(history.Events)-1 || history.Events[i+1].Step != e.Step
			if !endsStep || runs == maxDriverRuns {
				continue
			}
			runs++
			capture, err := in.RunUpTo(ctx, e.Step)
			if err != nil {
				a.NoDriver = fmt.Sprintf("it did not run the steps up to %s: %v", in.Scene.StepName(e.Step), err)
				return
			}
			a.Histories[h].Events[i].Driver = compare.ResourceOf(in.Scene, history.Resource).Text(capture.Resources[history.Resource], history.Cell)
		}
	}
}

func historyOf(s *scene.Scene, recorded *account.History) History {
	text := formatter(s, recorded.Element)
	h := History{Resource: recorded.Resource, Place: compare.ResourceOf(s, recorded.Resource).Place(recorded.Cell), Initial: text(recorded.Initial), Passed: recorded.Passed, Events: []Event{}}
	for _, e := range recorded.Events {
		event := Event{
			Number: e.Number, Step: e.Step + 1, StepName: s.StepName(e.Step), Invocation: invocationText(s, e), At: lineOf(e),
			Before: text(e.Before), After: text(e.After), StoppedBy: e.Obstacle, Detail: e.Detail, Interlock: e.Interlock, Turn: e.Turn,
			Invalidates: s.Steps[e.Step].Invalidate != nil,
		}
		if w := e.RecordWriter; w != nil {
			event.RecordWriter = joined(", ", s.StepName(w.Step), invocationText(s, w), prefixed("at ", lineOf(w)))
		}
		h.Events = append(h.Events, event)
	}
	return h
}

// formatter returns what prints the words of an element, in the way that findings do.
func formatter(s *scene.Scene, e account.Element) func(words []uint32) string {
	r := compare.ResourceOf(s, e.Resource)
	return func(words []uint32) string {
		if s.Images[e.Resource] != nil {
			return r.Text(words, 0)
		}
		buffer := s.Buffers[e.Resource]
		// The element may start in the middle of the first word, so bytes are put before it.
		alone := scene.Buffer{Record: append(slices.Repeat([]scene.Number{scene.Ubyte}, buffer.Offset(e.Cell)%4), buffer.Type(e.Cell))}
		return r.Format(e.Cell, []float64{buffer.Type(e.Cell).Value(alone.Get(words, len(alone.Record)-1))})
	}
}

func lineOf(e *account.Event) string {
	return scene.Position{File: e.Position.File, Line: e.Position.Line}.String()
}

func invocationText(s *scene.Scene, e *account.Event) string {
	v := e.Invocation
	switch {
	case v == nil:
		return ""
	case v.Stage == scene.Compute:
		return fmt.Sprintf("invocation %d of workgroup (%d, %d, %d)", v.Index, v.Workgroup[0], v.Workgroup[1], v.Workgroup[2])
	}
	d, text := s.Steps[e.Step].Draw, fmt.Sprint("primitive ", v.Primitive)
	if v.Stage == scene.Vertex {
		text = fmt.Sprint("vertex ", v.Index)
	}
	if v.Instance > 0 || d.Vertices.Instances > 1 {
		text += fmt.Sprint(" of instance ", v.Instance)
	}
	if d.Indirect != nil {
		text += fmt.Sprint(" of record ", v.Record)
	}
	if v.Stage == scene.Fragment && e.Position.File != "" { // a store may come from any pixel
		text += fmt.Sprintf(" at pixel (%d, %d)", v.X, v.Y)
	}
	if v.Sample > 0 {
		text += fmt.Sprint(", shaded at sample ", v.Sample)
	}
	return text
}
