package bounded

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/scene"
)

// A binding is what a handle stands for.
type binding struct {
	*store
	offset int // of an atomic counter, in words
	view   view

	// unknown is set if a waived race leaves open what a read gives.
	unknown *interval.Word
}

func (m *machine) bind() {
	m.bindings = map[uint32]binding{}
	m.hasList = slices.ContainsFunc(m.Scene.Checks, func(c scene.Check) bool {
		return c.Unordered != nil && slices.Contains(m.commands[m.step].Writes, c.Resource)
	})
	for handle, bound := range m.commands[m.step].Bindings {
		b := binding{store: m.stores[bound.Resource], offset: int(bound.Offset), view: bound.Format.Channels()}
		if b.store == nil {
			b.store = bufferStore(bound.Content, len(bound.Content))
		}
		if cause, isUnknown := m.UnknownResources[bound.Resource]; isUnknown {
			b.unknown = new(m.anything(cause))
		}
		m.bindings[handle] = b
	}
}

// access runs an instruction that has a site.
func (m *machine) access(s *step, lane int) {
	if s.Site.Space == ir.SharedSpace {
		m.accessShared(s, lane)
		return
	}
	handle := m.at(s.a, lane)
	b, isBound := m.bindings[handle.Value]
	if !isBound || !handle.IsExact() {
		m.giveUp(lane, m.causeAt(s, Undefined))
		m.setResults(s, lane, m.invocations[lane].lost)
		return
	}
	switch s.Op {
	case ir.Load:
		m.load(s, lane, b)
	case ir.Store:
		for i, offset := range s.Site.Offsets {
			w := m.stored(lane, *m.value(s.Args[2+i], lane))
			m.change(s, lane, b, offset, func(cell int, condition *interval.Word) { b.update(cell, 0, &w, condition) })
		}
	case ir.Atomic:
		m.atomic(s, lane, b)
	case ir.LoadTexel:
		m.loadTexel(s, lane, b)
	case ir.StoreTexel:
		m.storeTexel(s, lane, b)
	default:
		m.sample(s, lane, b)
	}
	if b.unknown != nil {
		m.setResults(s, lane, b.unknown)
	}
}

// setResults lets an access give anything.
func (m *machine) setResults(s *step, lane int, reason *interval.Word) {
	values := s.Results
	if s.Op == ir.Load || s.Op == ir.Atomic { // the last result is a flag
		values--
		*m.value(s.Result+ir.Value(values), lane) = interval.False
	}
	for i := range ir.Value(values) {
		w := m.value(s.Result+i, lane)
		*w = like(reason, w.Value)
	}
}

func (m *machine) load(s *step, lane int, b binding) {
	address := m.at(s.b, lane)
	for i, offset := range s.Site.Offsets {
		w := pick(address, b.cells-offset, func(cell int) interval.Word { return b.get(cell+offset, 0) })
		if w.IsUnbounded() {
			mark(&w, m.causeAt(s, Undefined))
		}
		*m.value(s.Result+ir.Value(i), lane) = w
	}
	*m.value(s.Result+ir.Value(s.Results-1), lane) = interval.False
}

// counts reports whether what a lane stores now takes effect.
func (m *machine) counts(lane int) interval.Word {
	v := &m.invocations[lane]
	return interval.And(v.isReal, v.path.isTaken)
}

// cells are those that an access may reach: first, and count-1 more at a stride. The index selects among them.
type cells struct {
	index                *interval.Word
	first, stride, count int
}

// cellsOf follows an uncertain sample or layer of a certain pixel through the planes, and not through all texels between.
func (m *machine) cellsOf(s *step, lane int, b binding, offset int) cells {
	c := cells{m.at(s.b, lane), offset, 1, b.cells - offset}
	if c.index.IsExact() || b.image == nil || b.image.Levels > 1 {
		return c
	}
	x, y, plane := m.value(s.Args[2], lane), m.value(s.Args[3], lane), b.image.Width*b.image.Height
	if !x.IsExact() || !y.IsExact() || int(x.Value) >= b.image.Width || int(y.Value) >= b.image.Height {
		return c
	}
	first, last := span(c.index, b.cells)
	index := interval.Signed(c.index.Value/uint32(plane), int64(first/plane)-1, int64(last/plane)) // it may also miss the image
	if int32(c.index.Value) < 0 {
		index.Value = c.index.Value
	}
	index.Inherit(c.index)
	return cells{&index, int(y.Value)*b.image.Width + int(x.Value), plane, b.cells / plane}
}

func (c cells) pick(get func(cell int) interval.Word) interval.Word {
	return pick(c.index, c.count, func(i int) interval.Word { return get(c.first + i*c.stride) })
}

// change visits the cells that a store or an atomic may reach, with the condition under which it does.
func (m *machine) change(s *step, lane int, b binding, offset int, visit func(cell int, condition *interval.Word)) {
	counts, c := m.counts(lane), m.cellsOf(s, lane, b, offset)
	first, last := span(c.index, c.count)
	switch {
	case counts.Is(0):
	case last-first > maxSpan, first > last && b.image == nil && counts.IsExact(): // past the end, it may land anywhere in the buffer
		reason := like(c.index, 0)
		reason.Owner = interval.Many // what it stores is not followed
		mark(&reason, m.causeAt(s, Undefined))
		b.forget(reason)
	default:
		eachTarget(c.index, c.count, func(i int, isTarget *interval.Word) {
			visit(c.first+i*c.stride, new(interval.And(counts, *isTarget)))
		})
	}
}

// combine returns what an atomic stores.
func (m *machine) combine(s *step, lane int, old *interval.Word) interval.Word {
	operand, comparand := m.value(s.Args[4], lane), m.value(s.Args[5], lane)
	switch op := s.Site.Atomic; op.Kind {
	case ir.Combine:
		return interval.Do(op.Fn, old, operand, old)
	case ir.Exchange:
		return *operand
	case ir.CompareAndSwap:
		return interval.Select(new(interval.Equal(old, comparand)), operand, old)
	default:
		return *old
	}
}

func (m *machine) atomic(s *step, lane int, b binding) {
	offset := s.Site.Offsets[0] + b.offset
	old := m.cellsOf(s, lane, b, offset).pick(func(cell int) interval.Word { return b.texel(cell)[0] })
	if b.image != nil { // outside an image it is zero (MEM-8)
		old = interval.Select(new(interval.Do2(arith.SLess, *m.at(s.b, lane), interval.False)), &interval.False, &old)
	}
	if _, most := old.UnsignedRange(); s.takesNode && !old.IsUnbounded() && !m.hasList {
		// A node is reached through its links, so any free one will do. As if every fragment that
		// is in doubt had taken one, this one's is certain, and so are those of other pixels.
		old = interval.Exact(most)
	}
	m.change(s, lane, b, offset, func(cell int, condition *interval.Word) {
		b.setTexel(cell, [4]interval.Word{m.stored(lane, m.combine(s, lane, new(b.texel(cell)[0])))}, condition)
	})
	isHelper := m.invocations[lane].isReal.Is(0)
	if isHelper { // so that its loop of compare-and-swap ends
		old = *m.value(s.Args[5], lane)
	}
	*m.at(s.result, lane), *m.value(s.Result+1, lane) = old, interval.Bool(isHelper)
}

func (m *machine) accessShared(s *step, lane int) {
	address := m.at(s.b, lane)
	for i, offset := range s.Site.Offsets {
		words := m.shared[offset:]
		if s.Op != ir.Store {
			*m.value(s.Result+ir.Value(i), lane) = pick(address, len(words), func(i int) interval.Word { return words[i] })
		}
		if s.Op == ir.Load {
			continue
		}
		eachTarget(address, len(words), func(cell int, isTarget *interval.Word) {
			w := *m.value(s.Args[2+i], lane)
			if s.Op == ir.Atomic {
				w = m.combine(s, lane, &words[cell])
			}
			w = m.stored(lane, w)
			words[cell] = interval.Select(new(interval.And(m.counts(lane), *isTarget)), &w, &words[cell])
		})
	}
	if s.Op != ir.Store {
		*m.value(s.Result+ir.Value(s.Results-1), lane) = interval.False
	}
}

// extent sets the results of [ir.Extent].
func (m *machine) extent(results []interval.Word, handle, level *interval.Word) {
	clear(results)
	b, isBound := m.bindings[handle.Value]
	switch {
	case !isBound:
	case b.image == nil:
		results[0] = interval.Exact(uint32(b.cells))
	default:
		results[4] = interval.Exact(uint32(b.image.Levels))
		for i := range 4 {
			if first, last := span(level, b.image.Levels); first <= last {
				results[i] = pick(level, b.image.Levels, func(index int) interval.Word {
					l := b.image.Level(index)
					return interval.Exact(uint32([...]int{l.Width, l.Height, l.Planes, l.First}[i]))
				})
			}
		}
	}
}

func (m *machine) loadTexel(s *step, lane int, b binding) {
	index := m.at(s.b, lane)
	var color [4]interval.Word
	if index.IsExact() && int(index.Value) < b.cells {
		color = b.texel(int(index.Value))
	}
	for channel := range color {
		if !index.IsExact() {
			color[channel] = m.cellsOf(s, lane, b, 0).pick(func(cell int) interval.Word { return b.texel(cell)[channel] })
		}
		if isOutside := interval.Do2(arith.SLess, *index, interval.False); !isOutside.Is(0) {
			color[channel] = interval.Select(&isOutside, new(m.missing(s, lane, b, channel)), &color[channel])
		}
		*m.value(s.Result+ir.Value(channel), lane) = color[channel]
	}
}

// missing returns a channel of a texel that does not exist. Its alpha may be 1 if the format has none (MEM-8).
func (m *machine) missing(s *step, lane int, b binding, channel int) interval.Word {
	if channel < 3 || len(b.shown()) == 4 {
		return interval.False
	}
	isOpaque := m.chooser.choose(choice{m.invocations[lane].owner, uint64(s.index)}, false, 0.5, m.causeAt(s, Undefined))
	return interval.Select(&isOpaque, new(b.absent(channel)), &interval.False)
}

func (m *machine) storeTexel(s *step, lane int, b binding) {
	var color [4]interval.Word
	for i, c := range b.shown() {
		color[i] = interval.Stored(m.stored(lane, *m.value(s.Args[4+i], lane)), c.Number)
		if color[i].Cause == 0 && color[i].IsWide() {
			color[i].Cause = m.causeAt(s, Rounding)
		}
	}
	m.change(s, lane, b, 0, func(cell int, condition *interval.Word) { b.setTexel(cell, color, condition) })
}
