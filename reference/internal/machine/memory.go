package machine

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/bind"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

var integerAdd = simd.KernelFor(arith.IAdd, arith.Pusher{})

// shared is the shared memory of all workgroups in a batch, one after another.
type shared struct {
	Resource
	whole   bind.Binding
	bases   simd.Register // where each lane's workgroup starts
	written []bool        // only while hazards are sought
}

// SetWorkgroups divides the lanes of a compute machine. The watcher must be set by then.
func (m *Machine) SetWorkgroups(groups Workgroups) {
	m.workgroups = groups
	words := m.capacity / groups.Lanes * m.SharedWords
	m.shared = shared{Resource: Resource{Name: "shared memory", Words: make(scene.Words, words)}, bases: make(simd.Register, m.capacity)}
	m.shared.whole.End = words
	for lane := range m.shared.bases {
		m.shared.bases[lane] = uint32(lane / groups.Lanes * m.SharedWords)
	}
	if m.Watcher != nil {
		m.shared.written = make([]bool, words)
		m.shared.Shadow = hazard.NewShadow(m.shared.Name, words, func(cell int) string { return fmt.Sprint("word ", cell%m.SharedWords) })
		m.shared.Shadow.KeepsReads, m.shared.Taints = true, hazard.NewTaints(words)
	}
}

func (s *shared) reset() {
	clear(s.Words)
	clear(s.written)
	clear(s.Taints.Held())
}

// access runs an instruction that has a site, once for each binding that its lanes select.
func (m *Machine) access(s *step) {
	site := s.Site
	if m.Watcher != nil && (site.Retries || site.Elected) && m.Watcher.ShadesFragments() {
		m.checkHelpers(site)
	}
	if site.Space == ir.SharedSpace {
		addresses := m.spareWords[1][:m.lanes]
		integerAdd(addresses, m.at(s.b), m.shared.bases, addresses)
		m.accessThrough(s, Binding{Resource: &m.shared.Resource, bound: &m.shared.whole}, addresses)
		return
	}
	if site.FirstHandle == site.LastHandle {
		m.accessThrough(s, m.Bindings[uint32(site.FirstHandle)], m.at(s.b))
		return
	}
	all, handles := m.active, m.at(s.a)
	remaining, results := slices.Clone(all), make([]uint32, s.Results*m.lanes)
	for m.active = simd.NewMask(m.capacity); !remaining.Empty(); clear(m.active) {
		handle := handles[remaining.First()]
		for lane := range remaining.Lanes() {
			if handles[lane] == handle {
				m.active.Add(lane)
			}
		}
		remaining.AndNot(m.active)
		m.accessThrough(s, m.Bindings[handle], m.at(s.b))
		for i := range s.Results {
			simd.Blend(results[i*m.lanes:][:m.lanes], m.value(s.Result+ir.Value(i)), m.active)
		}
	}
	m.active = all
	for i := range s.Results {
		copy(m.value(s.Result+ir.Value(i)), results[i*m.lanes:])
	}
}

func (m *Machine) accessThrough(s *step, b Binding, addresses simd.Register) {
	if b.Resource == nil {
		if m.Watcher != nil && !m.realLanes().Empty() {
			m.Watcher.Misuse(s.Site, "MEM-7", fmt.Sprintf("an element of `%s` is used that has nothing bound to it", s.Site.Name),
				m.Watcher.Advice("add it to `bind`", "bind a buffer to it with glBindBufferRange"))
		}
		for i := range ir.Value(s.Results) {
			clear(m.value(s.Result + i))
		}
		return
	}
	m.checkUse(s, b)
	if b.Spots != nil && s.Site.Changes() {
		m.observeAccess(s, b, addresses)
		return
	}
	m.perform(s, b, addresses)
}

func (m *Machine) perform(s *step, b Binding, addresses simd.Register) {
	switch s.op {
	case ir.Load:
		m.load(s, b, m.rebased(b, addresses))
	case ir.Store:
		m.store(s, b, m.rebased(b, addresses))
	case ir.Atomic:
		if b.texture != nil {
			m.atomic(s, b, m.cellsOf(b, addresses))
		} else {
			m.atomic(s, b, m.rebased(b, addresses))
		}
	case ir.LoadTexel:
		m.loadTexels(s, b)
	case ir.StoreTexel:
		m.storeTexels(s, b)
	default:
		m.sample(s, b)
	}
}

func (m *Machine) checkRange(site *ir.Site, b Binding, addresses simd.Register) {
	bound := b.bound
	limit := max(bound.End-int(bound.Offset)-slices.Max(site.Offsets), 0)
	switch lane := m.atLeast(addresses, uint32(limit), m.realLanes()).First(); {
	case lane < 0:
	case bound.IsRange:
		m.Watcher.PastRange(site, b.Name, addresses[lane]+bound.Offset-uint32(bound.Start), uint32(bound.End-bound.Start), lane)
	default:
		m.Watcher.PastEnd(site, b.Name, addresses[lane]+bound.Offset, uint32(bound.End), lane)
	}
}

func from(words []uint32, offset int) []uint32 { return words[min(offset, len(words)):] }

func (m *Machine) load(s *step, b Binding, addresses simd.Register) {
	isUniform := m.isUniform(s.b) && s.Site.Space != ir.SharedSpace
	for i, offset := range s.Site.Offsets {
		v, memory := s.Result+ir.Value(i), from(b.memory(), offset)
		switch {
		case m.registers[v] == discarded:
		case isUniform && int(addresses[0]) < len(memory):
			simd.Fill(m.value(v), memory[addresses[0]])
		default:
			simd.Gather(m.value(v), addresses, memory, m.active)
		}
	}
	if m.Watcher == nil {
		return
	}
	m.checkRange(s.Site, b, addresses)
	if b.Shadow != nil {
		m.Watcher.Access(s.Site, b.Shadow, addresses, 0, m.realLanes(), hazard.Change{})
		m.signal(s.Site, b, addresses)
	}
	first, count := s.LoadedTaints()
	for i, offset := range s.Site.Offsets[:count] {
		m.loadTaints(m.value(first+ir.Value(i)), b, taintPlace{addresses, 1, offset})
	}
	if s.Site.Space == ir.SharedSpace {
		unwritten := m.value(s.Result + 1)
		for lane := range m.active.Lanes() {
			unwritten[lane] = arith.Bool(!m.shared.written[int(addresses[lane])+s.Site.Offsets[0]])
		}
	}
}

// signal notes a coherent load or store of a word that atomics also use. GLSL has no other way to spell an atomic load or store.
func (m *Machine) signal(site *ir.Site, b Binding, addresses simd.Register) {
	if site.Signals {
		for lane := range m.realLanes().Lanes() {
			m.Watcher.Signal(site, b.Shadow, addresses[lane]+uint32(site.Offsets[0]), lane, site.Access == ir.Write)
		}
	}
}

func (m *Machine) store(s *step, b Binding, addresses simd.Register) {
	lanes := m.realLanes()
	m.stored = m.stored[:0]
	for _, arg := range s.Args[2:][:len(s.Site.Offsets)] {
		m.stored = append(m.stored, m.value(arg))
	}
	if m.changesMemory(s.Site, b.Words, addresses, lanes) {
		m.progress.changes++
	}
	if m.Watcher != nil {
		m.checkRange(s.Site, b, addresses)
		for i, offset := range s.Site.Offsets {
			m.storeTaints(s, b, m.value(s.StoredTaints()[i]), taintPlace{addresses, 1, offset})
			m.noteStore(s, b, addresses, offset, lanes)
		}
	}
	if b.Shadow != nil {
		m.Watcher.Access(s.Site, b.Shadow, addresses, 0, lanes, hazard.Change{Values: m.stored, Memory: b.Words})
		m.signal(s.Site, b, addresses)
	}
	for i, offset := range s.Site.Offsets {
		simd.Scatter(m.stored[i], addresses, from(b.memory(), offset), lanes)
		if b.Shadow != nil && s.Site.Space == ir.SharedSpace {
			for lane := range lanes.Lanes() {
				m.shared.written[int(addresses[lane])+offset] = true
			}
		}
	}
}

func (m *Machine) atomic(s *step, b Binding, addresses simd.Register) {
	site := s.Site
	old, isHelper, operands, comparands := m.at(s.result), m.value(s.Result+1), m.value(s.Args[4]), m.value(s.Args[5])
	offset := uint32(site.Offsets[0]) + b.bound.Offset
	if m.Watcher != nil {
		m.watchAtomic(site, b, addresses, operands, offset)
		m.updateTaints(s, b, addresses, int(offset))
	}
	if m.registers[s.Result+1] != discarded {
		clear(isHelper)
		for lane := range m.Helpers.Lanes() {
			isHelper[lane] = arith.True
		}
	}
	copy(old, comparands) // so that a helper's loop of compare-and-swap ends
	memory, combine := from(b.memory(), int(offset)), m.pusher.Function(site.Atomic.Fn)
	follows := b.Shadow != nil && (site.Signals || b.LastWrite != nil)
	for _, lane := range m.schedule(m.realLanes()) {
		if int(addresses[lane]) >= len(memory) {
			old[lane] = 0
			continue
		}
		word := &memory[addresses[lane]]
		old[lane] = *word
		switch kind := site.Atomic.Kind; {
		case kind == ir.Combine:
			*word = combine(*word, operands[lane], 0)
		case kind == ir.Exchange, kind == ir.CompareAndSwap && *word == comparands[lane]:
			*word = operands[lane]
		}
		if *word != old[lane] {
			m.progress.changes++
		}
		if follows {
			m.tookEffect(site, b, addresses[lane]+offset, int(lane), *word != old[lane])
		}
	}
}

// tookEffect notes one lane's atomic on a cell.
func (m *Machine) tookEffect(site *ir.Site, b Binding, cell uint32, lane int, changed bool) {
	if site.Signals {
		m.Watcher.Signal(site, b.Shadow, cell, lane, changed)
	}
	if changed {
		b.LastWrite.Note(cell, m.Watcher.Step(), site.Pos)
	}
}

func (m *Machine) watchAtomic(site *ir.Site, b Binding, addresses, operands simd.Register, offset uint32) {
	if b.texture == nil {
		m.checkRange(site, b, addresses)
	}
	if b.Shadow != nil {
		change := hazard.Change{None: m.changesNothing(site, from(b.memory(), int(offset)), addresses, operands)}
		m.Watcher.Access(site, b.Shadow, addresses, b.bound.Offset, m.realLanes(), change)
	}
	if site.Space != ir.SharedSpace {
		return
	}
	for lane := range m.active.Lanes() {
		written := &m.shared.written[addresses[lane]+offset]
		if !*written && (site.Atomic.Kind != ir.Exchange || site.ResultUsed) {
			m.Watcher.Unwritten(site, lane)
		}
		*written = true
	}
}

// changesNothing reports whether an atomic leaves memory as it is in every lane, and so in any order.
func (m *Machine) changesNothing(site *ir.Site, memory []uint32, addresses, operands simd.Register) bool {
	if site.Atomic.Kind != ir.Combine || site.Atomic.Fn == arith.IAdd {
		return false
	}
	combine := m.pusher.Function(site.Atomic.Fn)
	for lane := range m.realLanes().Lanes() {
		if at := int(addresses[lane]); at < len(memory) && combine(memory[at], operands[lane], 0) != memory[at] {
			return false
		}
	}
	return true
}

// schedule returns lanes in the order in which their atomics take effect.
func (m *Machine) schedule(lanes simd.Mask) []int32 {
	m.order = m.order[:0]
	for lane := range lanes.Lanes() {
		m.order = append(m.order, int32(lane))
	}
	m.shuffles++
	Reorder(m.order, m.Profile, m.shuffles)
	return m.order
}

// Reorder puts work that OpenGL leaves unordered in the order of a profile's
// schedule. Each key gives another shuffle.
func Reorder[T any](work []T, profile *scene.Profile, key uint32) {
	switch profile.Schedule {
	case scene.Reversed:
		slices.Reverse(work)
	case scene.Shuffled:
		Shuffle(work, profile.Seed, key)
	case scene.InOrder:
	}
}

// Shuffle permutes items by a seed and a key.
func Shuffle[T any](items []T, seed uint64, key uint32) {
	seed = arith.Hash(seed, key)
	for i := len(items) - 1; i > 0; i-- {
		j := arith.Hash(seed, uint32(i)) >> 32 * uint64(i+1) >> 32
		items[i], items[j] = items[j], items[i]
	}
}
