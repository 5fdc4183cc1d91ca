package machine

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// width returns the lanes that an instruction treats as a group: a power of two.
func (m *Machine) width(s *step) int {
	if s.N == 0 {
		return m.Profile.SubgroupSize
	}
	return min(int(s.N), scene.MaxSubgroupSize)
}

func (m *Machine) crossLanes(s *step) {
	switch s.op {
	case ir.Ballot:
		m.ballot(s)
	case ir.Shuffle:
		m.shuffle(s)
	default:
		m.scan(s)
	}
	if m.Watcher != nil && s.SpansSubgroup() {
		m.Watcher.Exchange(m.active, m.Profile.SubgroupSize)
	}
}

func (m *Machine) ballot(s *step) {
	simd.Test(m.at(s.a), 31, m.spare)
	m.spare.And(m.active)
	width := m.width(s)
	for word := range s.Results {
		if m.registers[s.Result+ir.Value(word)] == discarded {
			continue
		}
		result := m.value(s.Result + ir.Value(word))
		for first := 0; first < m.lanes; first += width {
			var votes uint32
			if lane := first + 32*word; 32*word < width && lane < m.lanes {
				votes = uint32(m.spare[lane>>6] >> (lane & 63) & (1<<min(width, 32) - 1))
			}
			fill(result[first:min(first+width, m.lanes)], votes)
		}
	}
}

func fill(lanes simd.Register, word uint32) {
	if len(lanes) >= simd.Group {
		simd.Fill(lanes, word)
		return
	}
	for i := range lanes {
		lanes[i] = word
	}
}

const quadLanes = 4

// hasWholeQuads reports whether the lanes of each quad are all active or all inactive, as derivatives need.
func (m *Machine) hasWholeQuads() bool {
	const firstOfEachQuad = 0x1111111111111111
	for _, lanes := range m.active {
		if lanes != lanes&firstOfEachQuad*0xF {
			return false
		}
	}
	return true
}

// sumQuads gives each lane the sum of its quad. The checked form of a derivative counts its lanes so.
func (m *Machine) sumQuads(result, values simd.Register) {
	sources, others := m.spareWords[0][:m.lanes], m.spareWords[1][:m.lanes]
	for _, distance := range [...]uint32{1, 2} {
		simd.Ramp(sources, distance, 1)
		simd.ShuffleQuads(others, values, sources)
		integerAdd(result, values, others, others)
		values = result
	}
}

func (m *Machine) shuffle(s *step) {
	result, inactive, values, sources := m.at(s.result), m.value(s.Result+1), m.at(s.a), m.at(s.b)
	width := m.width(s)
	if width == quadLanes && m.hasWholeQuads() {
		areInRange := simd.ShuffleQuads(result, values, sources)
		if m.registers[s.Result+1] != discarded {
			clear(inactive)
		}
		if areInRange {
			return
		}
	}
	for lane := range m.active.Lanes() {
		if source := lane&^(width-1) + int(sources[lane]); sources[lane] < uint32(width) && source < m.lanes && m.active.Has(source) {
			inactive[lane], result[lane] = 0, values[source]
		} else {
			inactive[lane], result[lane] = arith.True, 0
		}
	}
}

var identities = map[arith.Op]uint32{
	arith.IMul: 1, arith.And: arith.True, arith.UMin: arith.True, arith.SMin: math.MaxInt32, arith.SMax: arith.SignBit,
	arith.FMul: arith.Word(1), arith.FMin: arith.Word(float32(math.Inf(1))), arith.FMax: arith.Word(float32(math.Inf(-1))),
}

func (m *Machine) scan(s *step) {
	result, values, reach := m.at(s.result), m.at(s.a), ir.Reach(s.Span)
	combine, identity, width := m.pusher.Function(s.Fn), identities[s.Fn], m.width(s)
	if width == quadLanes && reach == ir.AllLanes && s.Fn == arith.IAdd && m.hasWholeQuads() {
		m.sumQuads(result, values)
		return
	}
	if reach != ir.AllLanes {
		m.Consulted |= scene.DescendingScans
	}
	descending := reach != ir.AllLanes && m.Profile.Readings&scene.DescendingScans != 0
	for first := 0; first < m.lanes; first += width {
		total, end := identity, min(first+width, m.lanes)
		for i := first; i < end; i++ {
			lane := i
			if descending {
				lane = first + end - 1 - i
			}
			if m.active.Has(lane) {
				before := total
				total = combine(total, values[lane], 0)
				result[lane] = total
				if reach == ir.Exclusive {
					result[lane] = before
				}
			}
		}
		if reach == ir.AllLanes {
			fill(result[first:end], total)
		}
	}
}
