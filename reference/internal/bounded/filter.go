package bounded

import (
	"image"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// Without atomics, the workgroups of a dispatch cannot see each other's stores, unless they race. So only those need
// to run that may store to a cell in question. To find them, just the instructions that lead to the addresses of the
// stores are evaluated: first for a whole workgroup, on ranges of its ids, and then for each invocation.
// Whether a store is reached is not asked, which can only make more of them run.

// A target is the cells that are needed of a resource that a dispatch writes.
type target struct {
	pixels *region   // of an image, in any level and layer
	words  simd.Mask // of a buffer
}

// targets returns what is needed of each resource that a dispatch writes, or nil if all of it must run.
func (s slicer) targets(index int) map[string]target {
	targets := map[string]target{}
	for _, name := range s.commands[index].Writes {
		pixels, buffer := s.wanted(name, s.bound(s.Scene.Steps[index].Call(), name)...), s.Scene.Buffers[name]
		isList := slices.ContainsFunc(s.Scene.Checks, func(c scene.Check) bool { return c.Resource == name && c.Unordered != nil })
		switch {
		case isList:
			return nil
		case pixels == nil:
		case buffer != nil && !s.isRead[name]:
			targets[name] = target{words: wordsOf(buffer, s.cells[name])}
		case pixels != everything:
			targets[name] = target{pixels: pixels}
		default:
			return nil
		}
	}
	return targets
}

// wordsOf returns the words that hold some elements of a buffer.
func wordsOf(buffer *scene.Buffer, elements []int) simd.Mask {
	words := simd.NewMask((buffer.Size() + 3) / 4)
	for _, element := range elements {
		words.AddRange(buffer.Offset(element)/4, (buffer.Offset(element+1)+3)/4)
	}
	return words
}

// A storeFilter tells which invocations of a dispatch may store to a target.
type storeFilter struct {
	*machine
	stores    []filteredStore
	addresses []*ir.Instr     // what the stores' addresses are computed by, in order
	values    []interval.Word // by value
}

type filteredStore struct {
	*ir.Instr
	target
	binding *binding
}

// newStoreFilter returns nil if there is no telling without running the shader.
func (m *machine) newStoreFilter(targets map[string]target) *storeFilter {
	if targets == nil {
		return nil
	}
	f, isNeeded := &storeFilter{machine: m, values: slices.Clone(m.scalars)}, make([]bool, m.Values)
	for i := range slices.Backward(m.Body) {
		in := &m.Body[i]
		var operands []ir.Value
		switch isGlobal := in.Site != nil && in.Site.Space != ir.SharedSpace; {
		case isGlobal && (in.Op == ir.Atomic || in.Site.Signals || in.Site.IsFlag):
			return nil
		case isGlobal && in.Site.Changes():
			b := m.onlyBinding(in.Site)
			if b == nil || b.texture != nil && b.texture.IsBuffer() {
				return nil
			}
			if t, isTarget := targets[b.Resource]; isTarget {
				f.stores, operands = append(f.stores, filteredStore{in, t, b}), addressOf(in)
			}
		case in.Results > 0 && slices.Contains(isNeeded[in.Result:][:in.Results], true):
			if !m.canEvaluate(in) {
				return nil
			}
			f.addresses, operands = append(f.addresses, in), in.Args
		}
		for _, operand := range operands {
			isNeeded[operand] = true
		}
	}
	slices.Reverse(f.addresses)
	return f
}

// onlyBinding returns nil unless a site always uses the same binding.
func (m *machine) onlyBinding(site *ir.Site) *binding {
	if site.FirstHandle != site.LastHandle {
		return nil
	}
	return m.bindings[uint32(site.FirstHandle)]
}

// addressOf returns the word that a store goes to, or the column and the row of its texel.
func addressOf(store *ir.Instr) []ir.Value {
	if store.Op == ir.StoreTexel {
		return store.Args[2:4]
	}
	return store.Args[1:2]
}

// canEvaluate reports whether an instruction gives the same whenever it runs, and whatever has run before it.
func (m *machine) canEvaluate(in *ir.Instr) bool {
	if in.Op != ir.Load {
		return in.Op == ir.Compute || in.Op == ir.Taint
	}
	b := m.onlyBinding(in.Site)
	return in.Site.Space != ir.SharedSpace && b != nil && b.unknown == nil && !slices.Contains(m.commands[m.step].Writes, b.Resource)
}

// mayStore reports whether an invocation with some inputs may store to a target. The inputs may be ranges.
func (f *storeFilter) mayStore(inputs []interval.Word) bool {
	f.Work += 1 + len(f.addresses)/4 // these are mostly exact, and so quick
	for i, input := range f.Inputs {
		f.values[input.Value] = inputs[i]
	}
	for _, in := range f.addresses {
		f.evaluate(in)
	}
	for i := range f.stores {
		if f.mayHit(&f.stores[i]) {
			return true
		}
	}
	return false
}

func (f *storeFilter) evaluate(in *ir.Instr) {
	operand := func(i int) *interval.Word { return &f.values[in.Args[min(i, len(in.Args)-1)]] }
	switch result := &f.values[in.Result]; in.Op {
	case ir.Compute:
		*result = doForMany(in.Fn, operand(0), operand(1), operand(2))
	case ir.Taint:
		*result = *operand(0)
		if !operand(1).Is(0) {
			*result = interval.Anything(0)
		}
	default:
		b := f.onlyBinding(in.Site)
		for i, offset := range in.Site.Offsets {
			words := cells{operand(1), b.Start + offset, 1, b.End - b.Start - offset}
			f.values[in.Result+ir.Value(i)] = words.pick(func(cell int) interval.Word { return b.get(cell, 0) })
		}
	}
}

func (f *storeFilter) mayHit(s *filteredStore) bool {
	address := addressOf(s.Instr)
	if s.Op == ir.StoreTexel {
		left, right := span(&f.values[address[0]], f.regionSize.X)
		bottom, top := span(&f.values[address[1]], f.regionSize.Y)
		return s.pixels.hasAny(image.Rectangle{image.Pt(left, bottom), image.Pt(right+1, top+1)})
	}
	first, last := span(&f.values[address[0]], s.binding.End-s.binding.Start)
	first, end := s.binding.Start+first+slices.Min(s.Site.Offsets), min(s.binding.Start+last+slices.Max(s.Site.Offsets)+1, s.binding.End)
	return first < end && s.words.CountRange(first, end) > 0
}

// doForMany is [interval.Do] for ranges that stand for the values of many invocations. Two that are equal are then no copies.
func doForMany(op arith.Op, a, b, c *interval.Word) interval.Word {
	if op == arith.Equal && !a.IsExact() && a.Same(b) {
		return interval.Maybe(true)
	}
	return interval.Do(op, a, b, c)
}
