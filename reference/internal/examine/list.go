package examine

import (
	"slices"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference/internal/bounded"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/scene"
)

// arrangeLists puts the unordered lists in the driver's order, bounds and all.
func (e *examination) arrangeLists(next int, run *bounded.Run) {
	for i := range e.Lists {
		for j, pin := range e.Lists[i].Pins {
			if pin.Next != next {
				continue
			}
			l := list{List: &e.Lists[i], run: run, holder: pin.Holder, buffer: e.Scene.Buffers[e.Lists[i].Check.Resource]}
			if j == len(l.Pins)-1 { // a borderline test may have let more records in
				pin.Records = max(pin.Records, l.Order.Len())
			}
			l.own = compare.ListOf(e.Scene, l.Check, run.Content(pin.Holder), pin.Records)
			switch {
			case l.Chosen != nil:
				l.replace(e.plan.Intern(bounded.Cause{Kind: bounded.Overflow, Step: next - 1}))
			case run.IsExact(pin.Holder):
				l.own.Arrange(l.Order)
			default:
				l.move(l.match())
			}
		}
	}
}

// A list is an unordered list at one of its pins.
type list struct {
	*ruling.List
	run    *bounded.Run
	holder string
	buffer *scene.Buffer
	own    compare.List // the reference's own values

	uncertain []bool // by field, once it is known
}

// fields returns the elements of a record that move with it.
func (l *list) fields() (fields []int) {
	for i := range l.Check.Unordered.Record {
		if l.Check.SlotFields>>i&1 == 0 {
			fields = append(fields, i)
		}
	}
	return fields
}

func (l *list) place(record, field int) (offset, size int) {
	element := l.Check.At + record*l.Check.Unordered.Record + field
	return l.buffer.Offset(element), int(l.buffer.Type(element).Bits / 8)
}

func (l *list) get(record, field int) interval.Word {
	offset, size := l.place(record, field)
	return l.run.Bytes(l.holder, offset, size)
}

func (l *list) set(record, field int, w interval.Word) {
	offset, size := l.place(record, field)
	l.run.SetBytes(l.holder, offset, size, w)
}

// code returns a field of a record of another list with the same layout.
func (l *list) code(records compare.List, record, field int) (code uint32) {
	start, _ := l.place(0, 0)
	offset, size := l.place(0, field)
	for i, b := range records.Record(record)[offset-start:][:size] {
		code |= uint32(b) << (8 * i)
	}
	return code
}

// maxComparisons bounds the search for partners. Past it, the records that are left may be anything.
const maxComparisons = 1 << 24

// A matcher pairs each of the driver's records with one of ours whose bound holds it.
type matcher struct {
	*list
	moving    []int
	partnerOf []int // by our record: the driver's, or -1
	visited   []bool
	work      int
}

// match returns, for each place in the list, the record that is to go there.
func (l *list) match() []int {
	m := matcher{list: l, moving: l.fields(), partnerOf: slices.Repeat([]int{-1}, l.own.Len()), visited: make([]bool, l.own.Len())}
	var single []int
	nearest := l.own.Match(l.Order.First(min(l.Order.Len(), l.own.Len())))
	for theirs, ours := range nearest {
		if ours >= 0 && m.holds(ours, theirs) {
			m.partnerOf[ours] = theirs
		} else {
			single = append(single, theirs)
		}
	}
	single = slices.DeleteFunc(single, func(theirs int) bool {
		clear(m.visited)
		return m.augment(theirs)
	})
	for _, theirs := range single { // a wrong record is best shown beside the one that it resembles
		if ours := nearest[theirs]; ours >= 0 && m.partnerOf[ours] < 0 {
			m.partnerOf[ours] = theirs
		}
	}
	sources := slices.Repeat([]int{-1}, l.own.Len())
	for ours, theirs := range m.partnerOf {
		if theirs >= 0 {
			sources[theirs] = ours
		}
	}
	spare := 0
	for place := range sources {
		for ; sources[place] < 0; spare++ {
			if m.partnerOf[spare] < 0 {
				sources[place] = spare
				m.excuseIfCutShort(spare)
			}
		}
	}
	return sources
}

func (m *matcher) holds(ours, theirs int) bool {
	return !slices.ContainsFunc(m.moving, func(field int) bool {
		w := m.get(ours, field)
		return !w.Holds(m.code(m.Order, theirs, field))
	})
}

// augment finds one of the driver's records a partner, along an augmenting path: it may take
// the partner of another record, if that one can have a new one.
func (m *matcher) augment(theirs int) bool {
	for _, wantsFree := range [...]bool{true, false} {
		for ours, other := range m.partnerOf {
			m.work++
			if m.work > maxComparisons {
				return false
			}
			if m.visited[ours] || other < 0 != wantsFree || !m.holds(ours, theirs) {
				continue
			}
			m.visited[ours] = true
			isFreed := wantsFree || m.augment(other)
			if isFreed {
				m.partnerOf[ours] = theirs
				return true
			}
		}
	}
	return false
}

// excuseIfCutShort lifts the bounds of a record that has no partner only because the search was cut short.
func (m *matcher) excuseIfCutShort(ours int) {
	for _, field := range m.moving {
		if w := m.get(ours, field); m.work > maxComparisons && m.isUncertain(field) {
			anything := interval.Anything(w.Value)
			anything.Inherit(&w)
			m.set(ours, field, anything)
		}
	}
}

// isUncertain reports whether a field has a bound in some record.
func (l *list) isUncertain(field int) bool {
	if l.uncertain == nil {
		l.uncertain = make([]bool, l.Check.Unordered.Record)
		for record := range l.own.Len() {
			for i := range l.uncertain {
				w := l.get(record, i)
				l.uncertain[i] = l.uncertain[i] || !w.IsExact()
			}
		}
	}
	return l.uncertain[field]
}

func (l *list) move(sources []int) {
	moved := make([]interval.Word, len(sources))
	for _, field := range l.fields() {
		for place, source := range sources {
			moved[place] = l.get(source, field)
		}
		for place, w := range moved {
			l.set(place, field, w)
		}
	}
}

// replace gives a full list the records that correspond to the driver's. Those that this
// run has not written have no bound: a field that is uncertain in any record may be anything.
func (l *list) replace(overflow interval.Cause) {
	count := min(l.own.Len(), l.Chosen.Len())
	sources, moved := l.own.Match(l.Chosen.First(count)), make([]interval.Word, count)
	for place, source := range sources {
		if source >= 0 && slices.ContainsFunc(l.fields(), func(field int) bool { return l.get(source, field).Value != l.code(*l.Chosen, place, field) }) {
			sources[place] = -1
		}
	}
	for _, field := range l.fields() {
		for place, source := range sources {
			switch code := l.code(*l.Chosen, place, field); {
			case source >= 0:
				moved[place] = l.get(source, field)
			case l.IsTrusted || l.isUncertain(field):
				moved[place] = interval.Anything(code)
				moved[place].Cause = overflow
			default:
				moved[place] = interval.Exact(code)
			}
		}
		for place, w := range moved {
			l.set(place, field, w)
		}
	}
}
