package machine

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// This file computes taints, and carries them to and from memory.

// Tainted returns those of some lanes that have a taint, until the next call.
func (m *Machine) Tainted(taints simd.Register, lanes simd.Mask) simd.Mask {
	simd.Test(taints[:m.lanes], 31, m.spare)
	m.spare.And(lanes)
	return m.spare
}

// Demand reports an output that is undefined in some lanes where it counts.
// Taint is its register of taints, or nil if it cannot be undefined.
func (m *Machine) Demand(taint simd.Register, lanes simd.Mask) {
	if taint != nil {
		m.Watcher.Undefined(taint, m.Tainted(taint, lanes), ir.Result, token.Pos{})
	}
}

func (m *Machine) join(s *step) {
	result, a, b := m.at(s.result), m.at(s.a), m.at(s.b)
	copy(result, b)
	for lane := range m.Tainted(a, m.active).Lanes() {
		if b[lane] == 0 {
			result[lane] = a[lane]
		} else {
			result[lane] = m.Watcher.Join(a[lane], b[lane])
		}
	}
}

// notNumbers returns the active lanes whose word is not equal to itself as a float, until the next call.
func (m *Machine) notNumbers(words simd.Register) simd.Mask {
	simd.FindNaN(words, m.spare)
	m.spare.And(m.active)
	return m.spare
}

// isNaN reports whether a word is the NaN that arithmetic makes. Other such patterns may be integers.
func isNaN(word uint32) bool { return word&^arith.SignBit == arith.NaN }

func (m *Machine) noteNaN(s *step) {
	for lane := range m.notNumbers(m.at(s.a)).Lanes() {
		if !isNaN(m.at(s.b)[lane]) && !isNaN(m.at(s.c)[lane]) {
			m.quotients[lane], m.hasQuotients = m.Watcher.NaN(s.Pos, true), true
		}
	}
}

func (m *Machine) taintNaN(s *step) {
	result, words := m.at(s.result), m.at(s.a)
	copy(result, m.at(s.b))
	for lane := range m.notNumbers(words).Lanes() {
		switch {
		case result[lane] != 0 || !isNaN(words[lane]):
		case m.quotients[lane] != 0:
			result[lane] = m.quotients[lane]
		default:
			result[lane] = m.Watcher.NaN(s.Pos, false)
		}
	}
}

// A taintPlace is where an access finds a taint: at address*scale + offset.
type taintPlace struct {
	addresses     simd.Register
	scale, offset int
}

func (p taintPlace) of(lane int) int { return int(p.addresses[lane])*p.scale + p.offset }

// storeTaints keeps the taints of one word or channel that the real lanes store.
func (m *Machine) storeTaints(s *step, b Binding, taints simd.Register, place taintPlace) {
	lanes := m.realLanes()
	if b.Taints.Held() == nil && m.Tainted(taints, lanes).Empty() {
		return
	}
	held := b.Taints.Open()
	for lane := range lanes.Lanes() {
		if at := place.of(lane); at < len(held) {
			held[at] = m.Watcher.Carry(taints[lane], ir.Memory, s.Site.Pos, lane)
		}
	}
}

func (m *Machine) loadTaints(result simd.Register, b Binding, place taintPlace) {
	clear(result)
	if held := b.Taints.Held(); held != nil {
		for lane := range m.active.Lanes() {
			if at := place.of(lane); at < len(held) {
				result[lane] = held[at]
			}
		}
	}
}

// texelTaint returns the taints of all channels of a texel together.
func (m *Machine) texelTaint(held []uint32, texel int) (taint uint32) {
	channels := from(held, texel*hazard.TexelTaints)
	for _, channel := range channels[:min(hazard.TexelTaints, len(channels))] {
		taint = m.Watcher.Join(taint, channel)
	}
	return taint
}

// isReinterpreted reports whether any channel that a shader sees may hold the bits of any that the image has.
func (b Binding) isReinterpreted() bool { return b.bound.Format != "" || b.texture.IsCompressed() }

// componentTaint returns the taint of one component of the texel that starts at a cell.
func (m *Machine) componentTaint(b Binding, held []uint32, cell, component int) uint32 {
	t := b.texture
	channel := int(t.Swizzle[component])
	var at int
	switch {
	case channel >= len(t.Channels):
		return 0
	case t.IsBuffer():
		at = cell + int(t.Channels[channel].Word)
	case b.isReinterpreted():
		return m.texelTaint(held, cell)
	default:
		at = cell*hazard.TexelTaints + t.FirstChannel + channel
	}
	if at >= len(held) {
		return 0
	}
	return held[at]
}

func (m *Machine) loadTexelTaints(s *step, b Binding, cells simd.Register) {
	first, count := s.LoadedTaints()
	for component := range count {
		result := m.value(first + ir.Value(component))
		clear(result)
		if held := b.Taints.Held(); held != nil {
			for lane := range m.active.Lanes() {
				result[lane] = m.componentTaint(b, held, int(cells[lane]), component)
			}
		}
	}
}

func (m *Machine) storeTexelTaints(s *step, b Binding, cells simd.Register) {
	channels := b.texture.Channels
	taints := s.StoredTaints()[:len(channels)]
	switch {
	case b.texture.IsBuffer():
		perWord := len(channels) / b.texture.TexelWords()
		for word := range b.texture.TexelWords() {
			m.storeTaints(s, b, m.joinAll(taints[word*perWord:][:perWord]), taintPlace{cells, 1, word})
		}
	case b.isReinterpreted():
		all := m.joinAll(taints)
		for channel := range hazard.TexelTaints {
			m.storeTaints(s, b, all, taintPlace{cells, hazard.TexelTaints, channel})
		}
	default:
		for channel, taint := range taints {
			m.storeTaints(s, b, m.value(taint), taintPlace{cells, hazard.TexelTaints, channel})
		}
	}
}

// joinAll returns some taints together, until the next call.
func (m *Machine) joinAll(taints []ir.Value) simd.Register {
	all := m.spareWords[1][:m.lanes]
	clear(all)
	for _, taint := range taints {
		for lane := range m.Tainted(m.value(taint), m.active).Lanes() {
			all[lane] = m.Watcher.Join(all[lane], m.value(taint)[lane])
		}
	}
	return all
}

// updateTaints follows an atomic.
func (m *Machine) updateTaints(s *step, b Binding, addresses simd.Register, offset int) {
	place, lanes := taintPlace{addresses, 1, offset}, m.realLanes()
	if b.Image != nil {
		place.scale = hazard.TexelTaints
	}
	first, count := s.LoadedTaints()
	operands, comparands := m.value(s.StoredTaints()[0]), m.value(s.StoredTaints()[1])
	if count > 0 {
		clear(m.value(first))
	}
	if b.Taints.Held() == nil && m.Tainted(operands, lanes).Empty() && m.Tainted(comparands, lanes).Empty() {
		return
	}
	held := b.Taints.Open()
	for lane := range lanes.Lanes() {
		at := place.of(lane)
		if at >= len(held) {
			continue
		}
		old := held[at]
		if b.Image != nil {
			old = m.texelTaint(held, int(addresses[lane]))
			clear(held[at:][:hazard.TexelTaints])
		}
		if count > 0 {
			m.value(first)[lane] = old
		}
		held[at] = m.Watcher.Carry(m.Watcher.Join(operands[lane], comparands[lane]), ir.Memory, s.Site.Pos, lane)
		if s.Site.Atomic.Kind != ir.Exchange {
			held[at] = m.Watcher.Join(held[at], old)
		}
	}
}
