package bounded

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	concrete "github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/scene"
)

// eachGroup visits the lanes that an instruction treats as a group.
func (m *machine) eachGroup(s *step, visit func(first, end int)) {
	width := m.profile.SubgroupSize
	if s.N != 0 {
		width = min(int(s.N), scene.MaxSubgroupSize)
	}
	for first := 0; first < m.lanes; first += width {
		visit(first, min(first+width, m.lanes))
	}
}

// isActive reports whether a lane takes part in the running instruction.
func (m *machine) isActive(lane int) interval.Word {
	if p := m.invocations[lane].path; p != nil {
		return p.isTaken
	}
	return interval.False
}

func (m *machine) ballot(s *step) {
	m.eachGroup(s, func(first, end int) {
		var votes [4]interval.Word
		for lane := first; lane < end; lane++ {
			if active := m.isActive(lane); !active.Is(0) {
				bit := interval.Do2(arith.And, interval.And(active, *m.at(s.a, lane)), interval.Exact(1))
				word := &votes[(lane-first)/32]
				*word = interval.Do2(arith.Or, *word, interval.Do2(arith.ShiftLeft, bit, interval.Exact(uint32(lane-first)%32)))
			}
		}
		for lane := first; lane < end; lane++ {
			for i := range s.Results {
				*m.value(s.Result+ir.Value(i), lane) = votes[i]
			}
		}
	})
}

func (m *machine) shuffle(s *step) {
	m.eachGroup(s, func(first, end int) {
		for lane := first; lane < end; lane++ {
			if m.invocations[lane].path == nil {
				continue
			}
			source := m.at(s.b, lane)
			if from := first + int(source.Value); source.IsExact() && from < end { // as for every derivative
				*m.at(s.result, lane), *m.value(s.Result+1, lane) = m.output(s.Args[0], from), interval.Not(m.isActive(from))
				continue
			}
			inactive := interval.True
			if int(source.Value) < end-first {
				inactive = pick(source, end-first, func(i int) interval.Word { return interval.Not(m.isActive(first + i)) })
			}
			*m.at(s.result, lane) = pick(source, end-first, func(i int) interval.Word { return m.output(s.Args[0], first+i) })
			*m.value(s.Result+1, lane) = inactive
		}
	})
}

func (m *machine) scan(s *step) {
	reach := ir.Reach(s.Span)
	descending := reach != ir.AllLanes && m.profile.Readings&scene.DescendingScans != 0
	m.eachGroup(s, func(first, end int) {
		total := interval.Exact(concrete.Identity(s.Fn))
		for i := first; i < end; i++ {
			lane := i
			if descending {
				lane = first + end - 1 - i
			}
			active := m.isActive(lane)
			if active.Is(0) {
				continue
			}
			before, with := total, interval.Do(s.Fn, &total, m.at(s.a, lane), &total)
			total = interval.Select(&active, &with, &before)
			*m.at(s.result, lane) = with
			if reach == ir.Exclusive {
				*m.at(s.result, lane) = before
			}
		}
		for lane := first; lane < end && reach == ir.AllLanes; lane++ {
			*m.at(s.result, lane) = total
		}
	})
}
