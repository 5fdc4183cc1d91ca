package bounded

import "github.com/glcheck/glcheck/reference/internal/interval"

// If a loop's condition is uncertain in every round, the path that stays in the loop never ends.
// The path that the reference itself takes does end. Any other is widened after some rounds, as in
// abstract interpretation: each variable that still changes, and all that the path stores, may then be
// anything. Once a further round changes nothing, the bounds hold for all rounds to come, and the path leaves.

const (
	// roundsBeforeWidening are counted from when the reference's own path has left.
	roundsBeforeWidening = 16

	// stableRounds make sure that what one round has stored has reached the next.
	stableRounds = 2

	// After these, an invocation is given up on. A helper may wait for a store of its own, which never happens.
	maxRounds       = 1 << 22
	maxHelperRounds = 1 << 9

	roundsBetweenLooks = 1 << 10
)

// A loop follows one entry into a loop.
type loop struct {
	rounds int
	lanes  []loopLane
}

type loopLane struct {
	otherRounds int // on a path that is not the reference's own
	stable      int
	slots       []interval.Word // as they were after the last round
}

func (m *machine) enterLoop(depth int) {
	l := &m.loops[depth]
	l.rounds = 0
	if l.lanes == nil {
		l.lanes = make([]loopLane, m.lanes)
	}
	for _, lane := range m.active {
		l.lanes[lane].otherRounds, l.lanes[lane].stable = 0, 0
	}
}

// repeat is called at the end of a loop's round, with lanes still in it. It may send them out of the loop.
func (m *machine) repeat(end *step) error {
	l := &m.loops[end.Depth]
	l.rounds++
	isEndless := l.rounds > maxRounds || l.rounds > maxHelperRounds && (len(m.real) == 0 || m.lost != nil)
	for _, lane := range m.active {
		if isEndless {
			m.giveUp(lane, m.causeAt(&m.steps[end.Start], Loop))
		}
		isDone := isEndless || m.widen(end, m.invocations[lane].path, &l.lanes[lane])
		if isDone {
			m.leave(end.Depth, lane)
		}
	}
	m.findActive()
	if l.rounds%roundsBetweenLooks == 0 {
		return m.ctx.Err()
	}
	return nil
}

// widen lifts the bounds of a path that has looped for too long. It reports whether they now hold for all rounds to come.
func (m *machine) widen(end *step, p *path, l *loopLane) (isDone bool) {
	if p.isTaken.Value != 0 {
		return false
	}
	l.otherRounds++
	if l.otherRounds > roundsBeforeWidening {
		l.stable++
		if p.widenedIn == 0 {
			p.widenedIn = end.Depth + 1
		}
		for i := range p.slots {
			now, before := &p.slots[i], &l.slots[i]
			if *now == *before {
				continue
			}
			wide := like(before, before.Value)
			wide.Inherit(now)
			wide.Inherit(&p.isTaken)
			mark(&wide, m.causeAt(&m.steps[end.Start], Loop))
			if !before.IsUnbounded() || wide.Owner != before.Owner {
				l.stable = 0
			}
			*now = wide
		}
	}
	if l.otherRounds >= roundsBeforeWidening {
		l.slots = append(l.slots[:0], p.slots...)
	}
	return l.stable >= stableRounds
}

// stored returns what a lane stores in place of a word: anything, on a widened path.
func (m *machine) stored(lane int, w interval.Word) interval.Word {
	if p := m.invocations[lane].path; p.widenedIn > 0 {
		wide := like(&p.isTaken, w.Value)
		wide.Inherit(&w)
		return wide
	}
	return w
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
