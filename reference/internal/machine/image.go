package machine

import (
	"fmt"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// This file runs the instructions that name one texel, or ask about a texture.

func (m *Machine) extents(s *step) {
	handles, levels := m.at(s.a), m.at(s.b)
	var results [5]simd.Register
	for i := range results {
		results[i] = m.value(s.Result + ir.Value(i))
	}
	var extent [5]uint32
	previous := -1
	for lane := range m.active.Lanes() {
		if previous < 0 || handles[lane] != handles[previous] || levels[lane] != levels[previous] {
			extent, previous = m.resolved(handles[lane]).Extent(levels[lane]), lane
		}
		for i, word := range extent {
			results[i][lane] = word
		}
	}
}

func (m *Machine) describe(s *step) {
	handles, results := m.at(s.a), m.at(s.result)
	for lane := range m.active.Lanes() {
		results[lane] = m.resolved(handles[lane]).Describe(ir.Trait(s.N))
	}
}

// color returns the registers of an instruction's four results, or nil for those not in use.
func (m *Machine) color(s *step) (color texel.Color) {
	for i := range color {
		if r := m.registers[s.Result+ir.Value(i)]; r != discarded {
			color[i] = m.at(r)
		}
	}
	return color
}

func (m *Machine) loadTexels(s *step, b Binding) {
	texels, color := m.at(s.b), m.color(s)
	b.texture.Fetch(color, m.texels, texels, m.active)
	if color[3] != nil && len(b.texture.Channels) < 4 { // MEM-8
		for lane := range m.atLeast(texels, arith.SignBit, m.active).Lanes() {
			m.Consulted |= scene.MissingTexelOpaque
			if m.Profile.Readings&scene.MissingTexelOpaque == 0 {
				color[3][lane] = 0
			}
		}
	}
	if m.Watcher == nil {
		return
	}
	cells := m.cellsOf(b, texels)
	m.watchTexels(s, b, cells, nil)
	m.loadTexelTaints(s, b, cells)
	if b.Feedback != nil {
		for lane := range m.realLanes().Lanes() {
			m.Watcher.Sampled(s.Site, b.Feedback, cells[lane], lane)
		}
	}
}

func (m *Machine) storeTexels(s *step, b Binding) {
	m.progress.changes++
	var color texel.Color
	for i := range color {
		color[i] = m.value(s.Args[4+i])
	}
	b.texture.Pack(m.texels, color, m.lanes, m.Conversions)
	if b.Shadow != nil {
		cells := m.cellsOf(b, m.at(s.b))
		m.watchTexels(s, b, cells, m.texels.Words[:b.texture.TexelWords()])
		m.storeTexelTaints(s, b, cells)
		for offset := range b.cellsPerTexel() {
			m.noteStore(s, b, cells, offset, m.realLanes())
		}
	}
	b.texture.Store(m.texels, m.at(s.b), m.realLanes())
}

func (b Binding) cellsPerTexel() int {
	if b.texture.IsBuffer() {
		return b.texture.TexelWords()
	}
	return 1
}

// watchTexels looks for races on the texels that start at some cells. Stored has their new words, or is nil for a load.
func (m *Machine) watchTexels(s *step, b Binding, cells simd.Register, stored []simd.Register) {
	switch {
	case b.Shadow == nil:
		return
	case b.parts != nil:
		m.watchParts(s, b, cells, stored)
		return
	}
	for offset := range b.cellsPerTexel() {
		var change hazard.Change
		switch {
		case stored == nil:
		case b.texture.IsBuffer():
			change = hazard.Change{Values: stored[offset:][:1], Memory: b.Words}
		default:
			change = hazard.Change{Values: stored, Memory: b.Words}
		}
		m.Watcher.Access(s.Site, b.Shadow, cells, uint32(offset), m.realLanes(), change)
	}
	m.signal(s.Site, b, cells)
}

// parts follows the texels of a buffer image that share their words, for one command. The buffer's own shadow has whole words.
type parts struct {
	shadow *hazard.Shadow
	stored []uint32 // by texel
}

func newParts(buffer *Resource, texels int) *parts {
	p := &parts{hazard.NewShadow(buffer.Name, texels, func(cell int) string { return fmt.Sprint("texel ", cell) }), make([]uint32, texels)}
	p.shadow.KeepsReads = buffer.Shadow.KeepsReads
	return p
}

func (m *Machine) watchParts(s *step, b Binding, cells simd.Register, stored []simd.Register) {
	m.Watcher.AccessParts(s.Site, b.Shadow, cells, m.realLanes())
	m.Watcher.Access(s.Site, b.parts.shadow, m.at(s.b), 0, m.realLanes(), hazard.Change{Values: stored, Memory: b.parts.stored})
	if stored != nil {
		simd.Scatter(stored[0][:m.lanes], m.at(s.b), b.parts.stored, m.realLanes())
	}
}
