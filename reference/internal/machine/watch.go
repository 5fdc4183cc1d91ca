package machine

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/token"
)

var unsignedLess = simd.KernelFor(arith.ULess, arith.Lean{})

// watch runs the instructions that matter only to the search for undefined
// behaviour. Lanes run in step, so barriers and locks have nothing else to do.
func (m *Machine) watch(s *step) {
	w := m.Watcher
	switch s.op {
	case ir.Defined:
		m.demand(m.at(s.a), m.realLanes(), ir.Sink(s.N), s.Pos)
	case ir.Bounds:
		for lane := range m.notBelow(m.at(s.a), m.at(s.b), m.realLanes()).Lanes() {
			w.BadIndex(s.N, m.at(s.a)[lane], m.at(s.b)[lane], lane)
			break
		}
	case ir.Lock:
		w.Lock(m.active)
	case ir.Unlock:
		w.Unlock(m.active)
	case ir.Fence:
		w.Fence(m.active, ir.Spaces(s.N), ir.Scope(s.Span))
	case ir.Rendezvous:
		w.Rendezvous(m.active)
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

// Demand reports an output that is undefined in some lanes where it counts.
// Taint is its register of origins, or nil if it cannot be undefined.
func (m *Machine) Demand(taint simd.Register, lanes simd.Mask) {
	if taint != nil {
		m.demand(taint, lanes, ir.Result, token.Pos{})
	}
}

func (m *Machine) demand(taint simd.Register, lanes simd.Mask, sink ir.Sink, pos token.Pos) {
	var reported uint32
	for lane := range m.atLeast(taint, 1, lanes).Lanes() {
		if taint[lane] != reported {
			reported = taint[lane]
			m.Watcher.Undefined(reported, sink, pos, lane)
		}
	}
}

func (m *Machine) checkArrivals(s *step) {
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
		m.Watcher.Diverged(s.Pos, present, absent)
		return
	}
}
