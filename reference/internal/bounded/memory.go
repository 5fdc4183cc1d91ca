package bounded

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/bind"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// A binding is what a handle stands for.
type binding struct {
	*store
	*bind.Binding
	texture *texel.View // nil for a block or a counter
	offset  int         // of an atomic counter, in words from the start of the range

	isReinterpreted bool          // the view has another format than the image
	block           *decodedBlock // for a compressed image

	// unknown is set if a waived race leaves open what a read gives.
	unknown *interval.Word
}

func (m *machine) bind() {
	m.bindings = map[uint32]*binding{}
	m.hasList = slices.ContainsFunc(m.Scene.Checks, func(c scene.Check) bool {
		return c.Unordered != nil && slices.Contains(m.commands[m.step].Writes, c.Resource)
	})
	for handle, bound := range m.commands[m.step].Bindings {
		b := &binding{store: m.stores[bound.Resource], Binding: &bound, texture: bound.Texture, offset: int(bound.Offset), isReinterpreted: bound.Format != ""}
		if b.store == nil {
			b.store = bufferStore(bound.Content, len(bound.Content))
		}
		if b.texture != nil && b.texture.IsCompressed() {
			b.block = &decodedBlock{}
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
	switch {
	case b.unknown != nil:
		m.setResults(s, lane, b.unknown)
	case b.texture != nil && b.Misuse.Affects(s.Op) && !b.Misuse.IsWarning:
		m.setResults(s, lane, new(m.anything(Cause{Undefined, m.step, s.Pos})))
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

func (m *machine) load(s *step, lane int, b *binding) {
	for i, offset := range s.Site.Offsets {
		w := m.cellsOf(s, lane, b, offset).pick(func(cell int) interval.Word { return b.get(cell, 0) })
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

// cells are the words or the texels that an access may reach: first, and count-1 more at a stride. The index selects among them.
type cells struct {
	index                *interval.Word
	first, stride, count int
}

// cellsOf follows an uncertain sample or layer of a certain pixel through the planes, and not through all texels between.
func (m *machine) cellsOf(s *step, lane int, b *binding, offset int) cells {
	index := m.at(s.b, lane)
	if b.texture == nil {
		return cells{index, b.Start + offset, 1, b.End - b.Start - offset}
	}
	level := b.texture.Levels[len(b.texture.Levels)-1]
	c := cells{index, 0, 1, level.First + level.Texels()}
	if index.IsExact() || len(b.texture.Levels) > 1 || b.texture.IsBuffer() {
		return c
	}
	x, y, plane := m.value(s.Args[2], lane), m.value(s.Args[3], lane), level.Width*level.Height
	if !x.IsExact() || !y.IsExact() || int(x.Value) >= level.Width || int(y.Value) >= level.Height {
		return c
	}
	first, last := span(index, c.count)
	planeOf := func(texel int) int64 { return int64(max(texel-level.First, 0) / plane) }
	chosen := interval.Signed(uint32(planeOf(int(index.Value))), planeOf(first)-1, planeOf(last)) // it may also miss the image
	if int32(index.Value) < 0 {
		chosen.Value = index.Value
	}
	chosen.Inherit(index)
	return cells{&chosen, level.Index(int(x.Value), int(y.Value), 0), plane, level.Planes}
}

func (c cells) pick(get func(cell int) interval.Word) interval.Word {
	return pick(c.index, c.count, func(i int) interval.Word { return get(c.first + i*c.stride) })
}

// change visits the cells that a store or an atomic may reach, with the condition under which it does.
func (m *machine) change(s *step, lane int, b *binding, offset int, visit func(cell int, condition *interval.Word)) {
	counts, c := m.counts(lane), m.cellsOf(s, lane, b, offset)
	first, last := span(c.index, c.count)
	switch {
	case counts.Is(0):
	case last-first > maxSpan, first > last && b.texture == nil && counts.IsExact(): // past the end, it may land anywhere in the buffer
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

func (m *machine) atomic(s *step, lane int, b *binding) {
	offset := s.Site.Offsets[0] + b.offset
	get := func(cell int) interval.Word {
		if b.texture == nil {
			return b.get(cell, 0)
		}
		return b.held(cell)[0]
	}
	old := m.cellsOf(s, lane, b, offset).pick(get)
	if b.texture != nil { // outside an image it is zero (MEM-8)
		old = interval.Select(new(interval.Do2(arith.SLess, *m.at(s.b, lane), interval.False)), &interval.False, &old)
	}
	if _, most := old.UnsignedRange(); s.takesNode && !old.IsUnbounded() && !m.hasList {
		// The nodes of a linked list are found through their links, so it does not matter which one a fragment gets.
		// Counting as if every fragment that may exist had taken one keeps the index exact, here and in all other pixels.
		old = interval.Exact(most)
	}
	m.change(s, lane, b, offset, func(cell int, condition *interval.Word) {
		w := m.stored(lane, m.combine(s, lane, new(get(cell))))
		if b.texture == nil {
			b.update(cell, 0, &w, condition)
		} else {
			b.setTexel(cell, color{w}, condition)
		}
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
	b := m.bindings[handle.Value]
	if b == nil {
		return
	}
	// A level that is not there stands for all such, and has no texels.
	levels := int(b.Extent(0)[4])
	index := interval.Do2(arith.UMin, *level, interval.Exact(uint32(levels)))
	for i := range results {
		results[i] = pick(&index, levels+1, func(level int) interval.Word { return interval.Exact(b.Extent(uint32(level))[i]) })
	}
}

func (m *machine) describe(in *ir.Instr, handle *interval.Word) interval.Word {
	if b := m.bindings[handle.Value]; b != nil {
		return interval.Exact(b.Describe(ir.Trait(in.N)))
	}
	return interval.False
}

func (m *machine) loadTexel(s *step, lane int, b *binding) {
	c := m.cellsOf(s, lane, b, 0)
	index := m.at(s.b, lane)
	var base color
	if index.IsExact() && int(index.Value) < c.count {
		base = b.texel(int(index.Value), true)
	}
	for channel := range base {
		w := b.swizzled(&base, channel)
		if !index.IsExact() {
			w = c.pick(func(cell int) interval.Word { return b.swizzled(new(b.texel(cell, true)), channel) })
		}
		if isOutside := interval.Do2(arith.SLess, *index, interval.False); !isOutside.Is(0) {
			w = interval.Select(&isOutside, new(m.missing(s, lane, b, channel)), &w)
		}
		if b.texture.IsCompressed() && w.Cause == 0 && w.IsWide() {
			w.Cause = m.causeIn(s.Pos, Decoding)
		}
		*m.value(s.Result+ir.Value(channel), lane) = w
	}
}

// missing returns a channel of a texel that does not exist. Its alpha may be 1 if the format has none (MEM-8).
func (m *machine) missing(s *step, lane int, b *binding, channel int) interval.Word {
	if channel < 3 || len(b.texture.Channels) == 4 {
		return interval.False
	}
	isOpaque := m.chooser.choose(choice{m.invocations[lane].owner, m.site(s)}, false, 0.5, m.causeAt(s, Undefined))
	return interval.Select(&isOpaque, new(interval.Exact(b.texture.Absent(channel))), &interval.False)
}

func (m *machine) storeTexel(s *step, lane int, b *binding) {
	var color [4]interval.Word
	for i, c := range b.texture.Channels {
		color[i] = interval.Stored(m.stored(lane, *m.value(s.Args[4+i], lane)), c.Number)
		if color[i].Cause == 0 && color[i].IsWide() {
			color[i].Cause = m.causeAt(s, Rounding)
		}
	}
	m.change(s, lane, b, 0, func(cell int, condition *interval.Word) { b.setTexel(cell, color, condition) })
}
