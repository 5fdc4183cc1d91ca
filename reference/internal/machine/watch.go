package machine

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
)

var unsignedLess = simd.KernelFor(arith.ULess, arith.Pusher{})

// watch runs the instructions that matter only to the search for undefined
// behaviour. Lanes run in step, so barriers and locks have nothing else to do.
func (m *Machine) watch(s *step) {
	w := m.Watcher
	switch s.op {
	case ir.Defined:
		w.Undefined(m.at(s.a), m.Tainted(m.at(s.a), m.realLanes()), ir.Sink(s.N), s.Pos)
	case ir.TaintNaN:
		m.taintNaN(s)
	case ir.NoteNaN:
		m.noteNaN(s)
	case ir.Agree:
		w.Agree(s.N, m.instance(s), m.at(s.a), m.realLanes())
	case ir.Bounds:
		for lane := range m.notBelow(m.at(s.a), m.at(s.b), m.realLanes()).Lanes() {
			w.BadIndex(s.N, m.at(s.a)[lane], m.at(s.b)[lane], lane)
			break
		}
	case ir.Note:
		m.note(s)
	case ir.Lock:
		w.Lock(m.active)
	case ir.Unlock:
		w.Unlock(m.active)
	case ir.Fence:
		w.Fence(m.active, ir.Spaces(s.N), ir.Scope(s.Span))
	case ir.Rendezvous:
		w.Rendezvous(m.active, m.Profile.SubgroupSize)
	case ir.Barrier:
		m.checkArrivals(s)
		w.Meet(m.active)
	default:
	}
}

// notBelow returns those of some lanes where x is not below limit, until the next call.
func (m *Machine) notBelow(x, limit simd.Register, lanes simd.Mask) simd.Mask {
	below := m.spareWords[0][:m.lanes]
	unsignedLess(below, x, limit, x)
	simd.Test(below, 31, m.spare)
	for i := range m.spare {
		m.spare[i] = lanes[i] &^ m.spare[i]
	}
	return m.spare
}

// atLeast returns those of some lanes where x is at least a word, until the next call.
func (m *Machine) atLeast(x simd.Register, word uint32, lanes simd.Mask) simd.Mask {
	limit := m.spareWords[0][:m.lanes]
	simd.Fill(limit, word)
	return m.notBelow(x, limit, lanes)
}

// instance tells apart the times that a loop brings the lanes to a step.
func (m *Machine) instance(s *step) hazard.Instance {
	return hazard.Instance{Instruction: s.Instr, Rounds: arith.Hash(0, m.rounds...)}
}

// checkArrivals reports only a batch's first broken barrier: the later ones follow from it.
func (m *Machine) checkArrivals(s *step) {
	if m.progress.hasDiverged {
		return
	}
	for first, size := 0, m.workgroups.Lanes; first+size <= m.lanes; first += size {
		if arrived := m.active.CountRange(first, first+size); arrived == 0 || arrived == m.workgroups.Invocations {
			continue
		}
		present, absent := first, first
		for !m.active.Has(present) {
			present++
		}
		for m.active.Has(absent) || !m.alive.Has(absent) {
			absent++
		}
		m.progress.hasDiverged = true
		m.Watcher.Diverged(s.Pos, present, absent)
		return
	}
}
