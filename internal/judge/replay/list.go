package replay

import (
	"bytes"
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/scene"
)

// What is drawn from an unordered list may depend on its order (MEM-4). So a
// rerun pins each list, as soon as it is written, to the order that it has in
// some capture: the driver's, or the first run's.
//
// Only records that last to the end, in place or in a copy, can be pinned: the
// driver's order of any others is unknown. They stay free in every rerun, and a
// scene whose result depends on them is reported as undefined.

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

	wouldBe  *compare.List // see [Runner.wouldBe]
	isSought bool
}

// A pin is a moment at which leading records are as they will be at the end.
type pin struct {
	next    int // the step that follows
	records int
}

func newList(s *scene.Scene, check *scene.Check) *list {
	return &list{
		scene: s, check: check,
		holders: origins(s, check.Resource), counters: origins(s, check.Unordered.Count),
	}
}

// origins traces a buffer's final content back through the copies that leave each byte at its offset.
func origins(s *scene.Scene, buffer string) []string {
	names := make([]string, len(s.Steps)+1)
	names[len(s.Steps)] = buffer
	for i, step := range slices.Backward(s.Steps) {
		if t := step.Copy; t != nil && t.To == buffer && s.Buffers[t.From] != nil && t.FromView.Offset == 0 && t.ToView.Offset == 0 {
			buffer = t.From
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

// settle is called after the first run. The last write leaves the whole list, though its count may come later.
func (l *list) settle(capture *scene.Capture) {
	final, _ := l.final(capture)
	for i := range l.pins {
		l.pins[i].records = min(l.pins[i].records, final.Len())
		if i == len(l.pins)-1 {
			l.pins[i].records = final.Len()
		}
	}
	l.written = nil
}

// slotFields returns the elements of a record that are a linear function of its slot,
// and the same in two captures, as the slot's own number is.
func (l *list) slotFields(a, b *scene.Capture) (fields uint64) {
	records, _ := l.scene.Records(l.check, a)
	buffer, size := l.scene.Buffers[l.check.Resource], l.check.Unordered.Record
	value := func(c *scene.Capture, record, field int) float64 {
		element := l.check.At + record*size + field
		return buffer.Type(element).Value(buffer.Get(c.Resources[l.check.Resource], element))
	}
	for field := 0; field < min(size, 64) && records >= 2; field++ {
		first, step := value(a, 0, field), value(a, 1, field)-value(a, 0, field)
		follows := step != 0
		for record := 0; record < records && follows; record++ {
			follows = value(a, record, field) == first+float64(record)*step && value(b, record, field) == value(a, record, field)
		}
		if follows {
			fields |= 1 << field
		}
	}
	return fields
}
