// Package explain gives an account of how one element came by its value, for `glcheck why`.
//
// One run of the scene records every event that touches the element. Two further questions take reruns of only
// the steps that they depend on: which invocation wrote an indirect draw's record, and what one invocation did
// line by line.
package explain

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"github.com/glcheck/glcheck/internal/why/account"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

type explainer struct {
	*account.Question
	plan  *pipeline.Plan
	scene *scene.Scene
}

// Explain answers a question about a plan's scene.
func Explain(ctx context.Context, plan *pipeline.Plan, q *account.Question) (*account.Account, error) {
	x := explainer{q, plan, plan.Scene()}
	elements, ends := x.sources()
	steps := make([]int, len(x.scene.Steps))
	for i := range steps {
		steps[i] = i
	}
	histories, _, err := plan.Follow(ctx, q.Profile, steps, elements, q.Event)
	if err != nil {
		return nil, err
	}
	var events []*account.Event
	for i, history := range histories {
		history.Events = slices.DeleteFunc(history.Events, func(e *account.Event) bool { return e.Step >= ends[i] })
		events = append(events, history.Events...)
	}
	a := &account.Account{Histories: histories}
	a.Narrated, err = x.choose(events)
	if err != nil {
		return nil, err
	}
	if err := x.findRecordWriters(ctx, events); err != nil || a.Narrated == nil {
		return a, err
	}
	return a, x.narrate(ctx, a)
}

// sources follows the element back through copies. It returns the chain from the earliest source to the
// element itself, and for each link the step at which it was copied to the next.
func (x explainer) sources() (elements []account.Element, ends []int) {
	const longest = 4
	elements, ends = []account.Element{x.Element}, []int{len(x.scene.Steps)}
	for len(elements) < longest {
		step := ends[0] - 1
		for step >= 0 && !slices.Contains(x.plan.Written(step), elements[0].Resource) {
			step--
		}
		if step < 0 {
			break
		}
		source, found := x.sourceOf(elements[0], &x.scene.Steps[step])
		if !found || slices.Contains(elements, source) {
			break
		}
		elements, ends = slices.Insert(elements, 0, source), slices.Insert(ends, 0, step)
	}
	return elements, ends
}

// sourceOf returns the texel that a copy, a resolve or a blit of equal sizes takes for an element.
func (x explainer) sourceOf(e account.Element, step *scene.Step) (source account.Element, found bool) {
	var t scene.Transfer
	switch {
	case step.Copy != nil:
		t = *step.Copy
	case step.Resolve != nil:
		t = *step.Resolve
		if t.Region != nil {
			t.At = [2]int{t.Region.X, t.Region.Y}
		}
	case step.Blit != nil && step.Blit.Source.Width == step.Blit.Destination.Width && step.Blit.Source.Height == step.Blit.Destination.Height:
		b := step.Blit
		t = scene.Transfer{From: b.From, To: b.To, FromView: b.FromView, ToView: b.ToView, Region: &b.Source, At: [2]int{b.Destination.X, b.Destination.Y}}
	}
	from, to := x.scene.Images[t.From], x.scene.Images[t.To]
	if from == nil || to == nil {
		return source, false
	}
	at, level := zone.Locate(to, e.Cell), from.Level(t.FromView.Level)
	region := scene.Rect{Width: level.Width, Height: level.Height}
	if t.Region != nil {
		region = *t.Region
	}
	if from.Samples != to.Samples {
		at.Sample = min(x.Sample, from.Samples-1)
	}
	within := func(n, size int) bool { return 0 <= n && n < size }
	dx, dy, layer := at.X-t.At[0], at.Y-t.At[1], at.Layer-t.ToView.Layer
	found = at.Level == t.ToView.Level && within(dx, region.Width) && within(dy, region.Height) && within(layer, t.FromView.Of(from).Layers) &&
		within(region.X+dx, level.Width) && within(region.Y+dy, level.Height) && (step.Copy != nil || layer == 0)
	return account.Element{Resource: t.From, Cell: level.Index(region.X+dx, region.Y+dy, (t.FromView.Layer+layer)*from.Samples+at.Sample)}, found
}

// choose returns the event to narrate: the one asked for, or the last writer, or else the last fragment that was shaded.
func (x explainer) choose(events []*account.Event) (*account.Event, error) {
	var chosen *account.Event
	for _, e := range events {
		switch {
		case x.Event > 0 && e.Number != x.Event, !x.wasShaded(e):
		case chosen == nil || e.Obstacle == "" || chosen.Obstacle != "":
			chosen = e
		}
	}
	if chosen == nil && x.Event > 0 {
		return nil, fmt.Errorf("there is no event %d in which a shader ran", x.Event)
	}
	return chosen, nil
}

func (x explainer) wasShaded(e *account.Event) bool {
	if e.Invocation == nil || e.Invocation.Stage != scene.Fragment {
		return e.Invocation != nil
	}
	fragment := x.plan.Command(e.Step).Program.Fragment
	switch e.Obstacle {
	case account.Coverage, account.SampleCoverage, account.SampleMask:
		return false
	case account.StencilTest, account.DepthTest:
		return fragment != nil && !fragment.EarlyTests
	default:
		return fragment != nil
	}
}

// stepsBefore returns those of the steps before one on which some resources depend.
func (x explainer) stepsBefore(end int, resources []string) (steps []int) {
	needed := map[string]bool{}
	for step := end; step >= 0; step-- {
		if step < end && !slices.ContainsFunc(x.plan.Written(step), func(name string) bool { return needed[name] }) {
			continue
		}
		if step < end {
			steps, resources = append(steps, step), x.scene.Steps[step].Reads()
		}
		for _, name := range resources {
			needed[name] = true
		}
	}
	slices.Reverse(steps)
	return steps
}

// findRecordWriters follows the records of the last few indirect draws among some events.
func (x explainer) findRecordWriters(ctx context.Context, events []*account.Event) error {
	const mostRecords = 16
	var draws []*account.Event
	var records []account.Element
	var buffers []string
	end := 0
	for _, e := range slices.Backward(events) {
		d := x.scene.Steps[e.Step].Draw
		if d == nil || d.Indirect == nil || e.Invocation == nil || len(draws) == mostRecords {
			continue
		}
		// Follow the instance count, the one field that even a shader which only culls must write.
		buffer, offset := x.scene.Buffers[d.Indirect.Commands], d.Indirect.Offset+e.Invocation.Record*d.RecordStride()+4
		cell := sort.Search(buffer.Length, func(cell int) bool { return buffer.Offset(cell) >= offset })
		draws, records = append(draws, e), append(records, account.Element{Resource: d.Indirect.Commands, Cell: cell})
		buffers, end = append(buffers, d.Indirect.Commands), max(end, e.Step)
	}
	if len(draws) == 0 {
		return nil
	}
	histories, _, err := x.plan.Follow(ctx, x.Profile, x.stepsBefore(end, buffers), records, 0)
	for i, history := range histories {
		for _, write := range history.Events {
			if write.Step < draws[i].Step {
				draws[i].RecordWriter = write
			}
		}
	}
	return err
}
