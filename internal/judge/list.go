package judge

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// What is drawn from an unordered list may depend on its order (MEM-4). So a
// rerun pins each list, as soon as it is written, to the order that it has in
// some capture: the driver's, or the first run's.
//
// Only records that last to the end, in place or in a copy, can be pinned: the
// driver's order of any others is unknown. They stay free in every rerun, and a
// scene whose result depends on them is found out.

// A list follows one unordered check through the steps.
type list struct {
	scene *scene.Scene
	check *scene.Check

	// Where the records and their counter are before each step. They differ from
	// what the check names if that is a copy.
	holders, counters []string
	pins              []pin
	written           []byte // the holder after its last write
	count             int    // the counter after the last step
	restarted         bool   // the counter has fallen since the last write

	wouldBe map[lean]*compare.List // see [trial.wouldBe]
}

// A pin is a moment at which leading records are as they will be at the end.
type pin struct {
	next    int // the step that follows
	records int
}

func newList(s *scene.Scene, check *scene.Check) *list {
	return &list{
		scene: s, check: check, wouldBe: map[lean]*compare.List{},
		holders: origins(s, check.Resource), counters: origins(s, check.Unordered.Count),
	}
}

// origins traces a buffer's final content back through the copies.
func origins(s *scene.Scene, buffer string) []string {
	names := make([]string, len(s.Steps)+1)
	names[len(s.Steps)] = buffer
	for i, step := range slices.Backward(s.Steps) {
		if step.Copy != nil && step.Copy.To == buffer {
			buffer = step.Copy.From
		}
		names[i] = buffer
	}
	return names
}

func (l *list) in(content scene.Words, records int) compare.List {
	return compare.ListOf(l.scene, l.check, content, records)
}

// final returns the list in a capture, and whether it is filled to capacity.
func (l *list) final(capture *scene.Capture) (records compare.List, full bool) {
	count, full := l.scene.Records(l.check, capture)
	return l.in(capture.Resources[l.check.Resource], count), full
}

// counter returns the counter before a step, and a function that changes it.
func (l *list) counter(next int, resources map[string]scene.Words) (int, func(int)) {
	layout, at, content := l.scene.Buffers[l.check.Unordered.Count], l.check.Unordered.CountAt, resources[l.counters[next]]
	if layout.Offset(at+1) > 4*len(content) {
		return 0, func(int) {}
	}
	return int(layout.Get(content, at)), func(value int) { layout.Set(content, at, uint32(value)) }
}

// watch learns the pins from the first run.
func (l *list) watch(next int, written []string, resources map[string]scene.Words) {
	count, _ := l.counter(next, resources)
	l.restarted, l.count = l.restarted || count < l.count, count
	if next == 0 || l.scene.Steps[next-1].Call() == nil || !slices.Contains(written, l.holders[next]) {
		return
	}
	if l.restarted {
		l.pins = nil
	}
	now := l.in(resources[l.holders[next]], l.scene.Buffers[l.check.Resource].Length)
	kept := 0
	for len(l.pins) > 0 && kept < now.Len() && bytes.HasPrefix(l.written[kept*len(now.Record(0)):], now.Record(kept)) {
		kept++
	}
	for i := range l.pins {
		l.pins[i].records = min(l.pins[i].records, kept)
	}
	l.pins = slices.DeleteFunc(l.pins, func(p pin) bool { return p.records == 0 })
	l.pins, l.written, l.restarted = append(l.pins, pin{next, count}), append(l.written[:0], now.Bytes()...), false
}

// settle ends the watch. The last write leaves the whole list, though its count may come later.
func (l *list) settle(capture *scene.Capture) {
	final, _ := l.final(capture)
	for i := range l.pins {
		if l.pins[i].records = min(l.pins[i].records, final.Len()); i == len(l.pins)-1 {
			l.pins[i].records = final.Len()
		}
	}
	l.written = nil
}

// runBase makes the first run, and learns from it what the reruns need.
func (t *trial) runBase(ctx context.Context, hazards bool) (err error) {
	t.lastWrite, t.lists = map[string]int{}, nil
	for i := range t.scene.Checks {
		if check := &t.scene.Checks[i]; check.Unordered != nil {
			t.lists = append(t.lists, newList(t.scene, check))
		}
	}
	watch := func(next int, written []string, resources map[string]scene.Words) {
		for _, name := range written {
			t.lastWrite[name] = next - 1
			if d := t.scene.Steps[next-1].Draw; d != nil && t.scene.SampleCount(d) > 1 && !slices.Contains(d.Attachments(), name) {
				t.fragmentStores = true
			}
		}
		for _, l := range t.lists {
			l.watch(next, written, resources)
		}
	}
	if t.base, err = t.run(ctx, reference.Options{Profile: t.profile, Hazards: hazards, Between: watch}); err != nil {
		return err
	}
	for _, l := range t.lists {
		l.settle(t.base.Capture)
	}
	return nil
}

// follow reruns the scene with its lists, and its choice among legal errors, as in a capture.
func (t *trial) follow(ctx context.Context, leader *scene.Capture, profile scene.Profile, hazards bool) (*reference.Result, error) {
	pinners := make([]func(compare.List), len(t.lists))
	for i, l := range t.lists {
		order, _ := l.final(leader)
		pinners[i] = func(records compare.List) { records.Arrange(order) }
		if _, full := l.final(t.base.Capture); full && len(l.pins) > 0 {
			chosen, err := t.choose(ctx, l, order, profile)
			if err != nil {
				return nil, err
			}
			pinners[i] = func(records compare.List) { copy(records.Bytes(), chosen.Bytes()) }
		}
	}
	taken := map[int]scene.GLError{}
	maps.Copy(taken, leader.Errors)
	for step, legal := range t.base.LegalErrors {
		if !slices.Contains(legal.Errors, errorOf(leader, step)) {
			taken[step] = errorOf(t.base.Capture, step)
		}
	}
	pinAll := func(next int, _ []string, resources map[string]scene.Words) {
		for i, l := range t.lists {
			if at := slices.IndexFunc(l.pins, func(p pin) bool { return p.next == next }); at >= 0 {
				pinners[i](l.in(resources[l.holders[next]], l.pins[at].records))
			}
		}
	}
	return t.run(ctx, reference.Options{Profile: profile, Hazards: hazards, Errors: taken, Between: pinAll})
}

// needsReplay reports whether following a capture could change more than the order of the lists.
func (t *trial) needsReplay(leader *scene.Capture) bool {
	for step, legal := range t.base.LegalErrors {
		if code := errorOf(leader, step); code != errorOf(t.base.Capture, step) && slices.Contains(legal.Errors, code) {
			return true
		}
	}
	return slices.ContainsFunc(t.lists, func(l *list) bool {
		ours, full := l.final(t.base.Capture)
		theirs, _ := l.final(leader)
		if len(l.pins) == 0 || bytes.Equal(ours.Bytes(), theirs.Bytes()) {
			return false
		}
		return full || slices.ContainsFunc(t.scene.Steps[l.pins[0].next:], func(step scene.Step) bool { return step.Barrier == 0 })
	})
}
