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
}

// A loopCount follows one entry into a loop.
type loopCount struct {
	rounds, splitRounds int
	hasSplit            bool // in this round
}

// A loop that may end in each round, and need not, would go on for ever. After so many
// rounds its invocations are given up on. The reference's own run has shown that it
// ends, so the second limit is met only on a path that no driver need take.
const (
	maxSplitRounds = 512
	maxRounds      = 1 << 20

	roundsBetweenLooks = 1 << 10
)

// start puts an invocation into a lane, whose inputs the caller sets.
func (m *machine) start(lane int, owner interval.Owner, isReal interval.Word) {
	m.invocations[lane] = invocation{owner: owner, isReal: isReal, alive: interval.True, path: m.newPath(interval.True), paths: 1}
}

func (m *machine) newPath(isTaken interval.Word) *path {
	if len(m.spare) == 0 {
		return &path{make([]interval.Word, m.SlotCount()), isTaken}
	}
	p := m.spare[len(m.spare)-1]
	m.spare, p.isTaken = m.spare[:len(m.spare)-1], isTaken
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
	m.active = m.active[:0]
	for lane := range m.invocations {
		if m.invocations[lane].path != nil {
			m.active = append(m.active, lane)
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
		}
	case ir.Leave:
		m.leave(s.Depth)
	default:
		m.loops[s.Depth] = loopCount{}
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
	m.parked[s.Depth][lane], v.path.isTaken = other, interval.And(v.path.isTaken, maybe)
	v.paths++
	for depth := range s.Depth {
		m.loops[depth].hasSplit = true
	}
}

func (m *machine) leave(depth int) {
	for _, lane := range m.active {
		v := &m.invocations[lane]
		m.parked[depth][lane], v.path = m.meet(v, m.parked[depth][lane], v.path), nil
	}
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
		v.paths--
	}
	if p != nil && v.paths == 1 {
		p.isTaken = v.alive
	}
	return p
}

// repeat is called at the end of a loop's round, with lanes still in it. It may send them out of the loop.
func (m *machine) repeat(end *step) error {
	count := &m.loops[end.Depth]
	count.rounds++
	if count.hasSplit {
		count.splitRounds, count.hasSplit = count.splitRounds+1, false
	}
	hasReal := false
	for _, lane := range m.active {
		hasReal = hasReal || !m.invocations[lane].isReal.Is(0)
	}
	if count.splitRounds > maxSplitRounds || count.rounds > maxRounds || !hasReal && count.rounds > maxSplitRounds {
		for _, lane := range m.active {
			m.giveUp(lane, m.causeAt(&m.steps[end.Start], Loop))
		}
		m.leave(end.Depth)
		m.findActive()
	}
	if count.rounds%roundsBetweenLooks == 0 {
		return m.ctx.Err()
	}
	return nil
}

// giveUp lets all that an invocation gives be anything. It still runs to its end.
func (m *machine) giveUp(lane int, cause interval.Cause) {
	v, reason := &m.invocations[lane], interval.Anything(0)
	reason.Owner, reason.Cause = interval.Many, cause
	if taken := &v.path.isTaken; taken.Cause != 0 {
		reason.Cause = taken.Cause
	}
	v.lost, v.alive = &reason, interval.Maybe(v.alive.Value != 0)
	v.alive.Inherit(&reason)
	if m.hasEffects && !v.isReal.Is(0) {
		m.lost = &reason
	}
}
