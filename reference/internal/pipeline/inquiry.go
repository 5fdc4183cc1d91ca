package pipeline

import (
	"context"
	"slices"

	"github.com/glcheck/glcheck/internal/why/account"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// An inquiry follows a few elements, or one invocation, through a run, for `glcheck why`.
// Other runs have none, and pay one test for each batch.
type inquiry struct {
	*run
	followed []*followed
	events   int // so far
	keep     int // the number of an event that must not be dropped

	narration *narration // nil unless an invocation is followed
}

// A followed is an element and its history so far.
type followed struct {
	machine.Spot
	*account.History
	last []uint32 // its words after the latest event
	met  bool     // in the running step

	turns  int
	locked *account.Event // the latest under a lock
}

// keptEvents is how many events are kept at each end of a long history.
const keptEvents = 100

// Follow runs some steps in the usual order, and returns what happens to some elements in
// them, and the resources after them. The event with the number keep stays in its history.
func (p *Plan) Follow(ctx context.Context, profile scene.Profile, steps []int, elements []account.Element, keep int) ([]*account.History, *scene.Capture, error) {
	profile.Schedule = scene.InOrder
	r := p.newRun(Options{Profile: profile}, p.IsConstant)
	q := &inquiry{run: r, keep: keep}
	r.inquiry = q
	var histories []*account.History
	for _, element := range elements {
		first, count := element.Words(p.scene)
		f := &followed{Spot: machine.Spot{First: first, Words: r.Capture.Resources[element.Resource][first:][:count]}}
		f.last = slices.Clone(f.Words)
		f.History = &account.History{Element: element, Initial: f.last}
		resource := r.resources[element.Resource]
		resource.Spots, q.followed, histories = append(resource.Spots, &f.Spot), append(q.followed, f), append(histories, f.History)
	}
	for _, step := range steps {
		r.step = step
		if err := r.execute(ctx); err != nil {
			return nil, nil, err
		}
		for _, f := range q.followed {
			q.endStep(f)
		}
	}
	return histories, r.Capture, nil
}

// endStep accounts for what no invocation has done, so that a history always ends with the element's true value.
func (q *inquiry) endStep(f *followed) {
	step := &q.scene.Steps[q.step]
	switch {
	case !slices.Contains(q.Written(q.step), f.Resource):
	case !slices.Equal(f.Words, f.last), step.Call() == nil && step.Flush == nil && q.mayReach(step, f):
		q.add(f, &account.Event{After: slices.Clone(f.Words)})
	case f.met || step.Call() == nil:
	case step.Draw != nil && q.isScissoredAway(step.Draw, f):
		q.add(f, &account.Event{After: f.last, Obstacle: account.Scissor})
	default:
		f.Passed++
	}
	f.met = false
}

// mayReach reports whether a step with no shader may have written an element with the value that it had.
// It knows the ranges of buffers. For an image, it goes by the name alone.
func (q *inquiry) mayReach(step *scene.Step, f *followed) bool {
	buffer := q.scene.Buffers[f.Resource]
	var view scene.View
	switch {
	case buffer == nil:
		return true
	case step.Write != nil:
		view = scene.View{Offset: step.Write.Offset, Size: step.Write.Size}
	case step.Upload != nil:
		view = step.Upload.View
	case step.Clear != nil:
		view = step.Clear.View
	case step.Copy != nil:
		view = step.Copy.ToView
	case step.Invalidate != nil:
		view = step.Invalidate.View
	}
	offset, size := view.Range(buffer)
	return offset < buffer.Offset(f.Cell+1) && buffer.Offset(f.Cell) < offset+size
}

func (q *inquiry) add(f *followed, e *account.Event) {
	q.events++
	e.Number, e.Step, e.Before = q.events, q.step, f.last
	f.last, f.met = e.After, true
	if len(f.Events) == 3*keptEvents {
		middle := slices.DeleteFunc(f.Events[keptEvents:2*keptEvents], func(e *account.Event) bool { return e.Number != q.keep })
		f.Events = slices.Concat(f.Events[:keptEvents], middle, f.Events[2*keptEvents:])
	}
	f.Events = append(f.Events, e)
}

// An observer passes on to an inquiry what one machine does in one batch.
type observer struct {
	*inquiry
	identify func(lane int) account.Invocation
	lane     int // that of the narrated invocation, or -1
}

// observe is called before a batch runs. Identify is valid until it has.
func (q *inquiry) observe(m *machine.Machine, lanes simd.Mask, identify func(lane int) account.Invocation) {
	o := &observer{q, identify, -1}
	m.Observer = o
	if q.narration != nil {
		o.lane = q.narration.find(lanes, identify)
	}
}

func (o *observer) Stored(spot *machine.Spot, lane int, pos token.Pos, after []uint32) {
	f := o.followed[slices.IndexFunc(o.followed, func(f *followed) bool { return &f.Spot == spot })]
	e := &account.Event{Invocation: new(o.identify(lane)), Position: pos.Position(), After: after}
	if mode := o.commands[o.step].interlock(); mode != "" && e.Invocation.Stage == scene.Fragment {
		if f.locked == nil || f.locked.Step != o.step || *f.locked.Invocation != *e.Invocation {
			f.turns++
		}
		e.Interlock, e.Turn, f.locked = string(mode), f.turns, e
	}
	o.add(f, e)
}

func (q *inquiry) observeWorkgroups(m *machine.Machine, lanes simd.Mask, shape workgroupShape, groups [3]int, first int) {
	q.observe(m, lanes, func(lane int) account.Invocation {
		group := first + lane/shape.lanes
		return account.Invocation{
			Stage: scene.Compute, Workgroup: [3]int{group % groups[0], group / groups[0] % groups[1], group / groups[0] / groups[1]},
			Index: slices.Index(shape.laneOf, uint32(lane%shape.lanes)),
		}
	})
}

func (q *inquiry) observeVertices(m *machine.Machine, lanes simd.Mask, batch []vertex) {
	q.observe(m, lanes, func(lane int) account.Invocation {
		v := &batch[lane]
		return account.Invocation{Stage: scene.Vertex, Index: int(v.id), Record: int(v.drawID), Instance: int(v.instance)}
	})
}
