package bounded

import (
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
)

// A branch on an uncertain value takes both ways. Each gets a copy of the invocation's
// variables, and the copies are joined where the ways meet. That keeps a loop's counter
// exact while the round in which the loop ends is uncertain.

// A path is one way through the code.
type path struct {
	slots   []interval.Word
	isTaken interval.Word

	// widenedIn is one more than the depth of the loop in which the path has been widened, or 0.
	widenedIn int
}

// start puts an invocation into a lane, whose inputs the caller sets.
func (m *machine) start(lane int, owner interval.Owner, isReal interval.Word) {
	m.invocations[lane] = invocation{owner: owner, isReal: isReal, alive: interval.True, path: m.newPath(interval.True), paths: 1}
}

func (m *machine) newPath(isTaken interval.Word) *path {
	if len(m.spare) == 0 {
		return &path{make([]interval.Word, m.SlotCount()), isTaken, 0}
	}
	p := m.spare[len(m.spare)-1]
	m.spare, p.isTaken, p.widenedIn = m.spare[:len(m.spare)-1], isTaken, 0
	return p
}

// run runs the invocations that have been started.
func (m *machine) run() error {
	m.findActive()
	for next := 0; next < len(m.steps); {
		s := &m.steps[next]
		next++
		if err := m.spend(len(m.active)); err != nil {
			return err
		}
		switch {
		case s.Op < ir.If:
			m.execute(s)
		case s.IsLoop && len(m.active) > 0:
			if err := m.repeat(s); err != nil {
				return err
			}
			next = s.Start + 1
			if len(m.active) == 0 {
				next = s.index
			}
		default:
			m.steer(s)
			if len(m.active) == 0 {
				next = s.Skip
			}
		}
	}
	for _, lane := range m.active {
		m.drop(&m.invocations[lane])
	}
	return m.ctx.Err()
}

func (m *machine) findActive() {
	m.active, m.real = m.active[:0], m.real[:0]
	for lane := range m.invocations {
		if v := &m.invocations[lane]; v.path != nil {
			m.active = append(m.active, lane)
			if !v.isReal.Is(0) {
				m.real = append(m.real, lane)
			}
		}
	}
}

// drop ends an invocation's current path.
func (m *machine) drop(v *invocation) {
	m.spare, v.path = append(m.spare, v.path), nil
	v.paths--
}

func (m *machine) steer(s *step) {
	switch s.Op {
	case ir.Kill:
		for _, lane := range m.active {
			m.discard(&m.invocations[lane])
		}
	case ir.If:
		for _, lane := range m.active {
			m.branch(s, lane)
		}
	case ir.Else:
		for lane, other := range m.parked[s.Depth] {
			m.parked[s.Depth][lane], m.invocations[lane].path = m.invocations[lane].path, other
		}
	case ir.End:
		for lane, other := range m.parked[s.Depth] {
			v := &m.invocations[lane]
			m.parked[s.Depth][lane], v.path = nil, m.meet(v, v.path, other)
			if v.path != nil && v.path.widenedIn > s.Depth {
				v.path.widenedIn = 0
			}
		}
	case ir.Leave:
		for _, lane := range m.active {
			m.leave(s.Depth, lane)
		}
	case ir.Loop:
		m.enterLoop(s.Depth)
	default:
	}
	m.findActive()
}

func (m *machine) discard(v *invocation) {
	v.alive = interval.And(v.alive, interval.Not(v.path.isTaken))
	m.drop(v)
	if v.paths == 0 && v.lost == nil {
		v.alive = interval.False
	}
}

func (m *machine) branch(s *step, lane int) {
	v, condition := &m.invocations[lane], *m.at(s.a, lane)
	if condition.IsExact() {
		if condition.Value == 0 {
			m.parked[s.Depth][lane], v.path = v.path, nil
		}
		return
	}
	maybe := interval.Maybe(condition.Value != 0)
	maybe.Inherit(&condition)
	other := m.newPath(interval.And(v.path.isTaken, interval.Not(maybe)))
	copy(other.slots, v.path.slots)
	other.widenedIn = v.path.widenedIn
	m.parked[s.Depth][lane], v.path.isTaken = other, interval.And(v.path.isTaken, maybe)
	v.paths++
}

func (m *machine) leave(depth, lane int) {
	v := &m.invocations[lane]
	m.parked[depth][lane], v.path = m.meet(v, m.parked[depth][lane], v.path), nil
}

// meet joins two paths of an invocation. Either may be nil.
func (m *machine) meet(v *invocation, p, q *path) *path {
	if p == nil || q != nil && q.isTaken.Value != 0 {
		p, q = q, p // the reference's own values come from the path that it takes
	}
	if q != nil {
		either := interval.Maybe(true)
		either.Inherit(&p.isTaken)
		either.Inherit(&q.isTaken)
		for i := range p.slots {
			if p.slots[i] != q.slots[i] {
				p.slots[i] = interval.Select(&either, &p.slots[i], &q.slots[i])
			}
		}
		p.isTaken, m.spare = interval.Or(p.isTaken, q.isTaken), append(m.spare, q)
		p.widenedIn = max(p.widenedIn, q.widenedIn)
		v.paths--
	}
	if p != nil && v.paths == 1 {
		p.isTaken = v.alive
	}
	return p
}
