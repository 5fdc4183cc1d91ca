package ir

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
)

// findWaits marks the reads with which a loop waits. Such a loop can go round
// without changing memory or counting anything, so only another invocation can end it.
func (p *Program) findWaits() {
	changed := map[*glsl.Variable]bool{}
	for _, site := range p.sites() {
		changed[site.Variable] = changed[site.Variable] || site.Access != Read
	}
	watches := func(in Instr) bool { return in.Site != nil && in.Site.Tested && changed[in.Site.Variable] }
	constants := p.constants()
	var open []int
	for i, in := range p.Body {
		if in.Op.Opens() {
			open = append(open, i)
		} else if in.Op == End {
			start := open[len(open)-1]
			open = open[:len(open)-1]
			if body := p.Body[start+1 : i]; p.Body[start].Op == Loop && slices.ContainsFunc(body, watches) {
				markWaits(loopBody{code: body, constants: constants, watches: watches})
			}
		}
	}
}

// A loopBody is a loop whose rounds are searched for progress.
type loopBody struct {
	code      []Instr
	constants map[Value]uint32
	watches   func(Instr) bool // the instruction tests memory that the program changes

	// asHelper takes the view of a helper invocation, whose atomics do nothing and return anything.
	asHelper bool
}

func markWaits(l loopBody) {
	for _, site := range l.idleReads() {
		unlocks := slices.ContainsFunc(l.code, func(in Instr) bool {
			return in.Site != nil && in.Site != site && in.Site.Name == site.Name && in.Site.Changes()
		})
		site.Waits, site.Polls = true, site.Looks
		site.Spins = !site.Changes() || !unlocks
	}
	l.asHelper = true
	for _, site := range l.idleReads() {
		site.Retries = site.Access == Update
	}
}

// idleReads returns the reads that a round makes before any progress, if it can end with none.
func (l loopBody) idleReads() (sites []*Site) {
	type region struct {
		*Instr
		otherWay bool // an idle path reaches the End without going through the code at hand
	}
	var open []region
	progress, idle := l.progress(), true
	for i := range l.code {
		switch in, last := &l.code[i], len(open)-1; in.Op {
		case If, Block, Loop:
			open = append(open, region{in, idle && in.Op == If})
			idle = idle && in.Op != Loop // an inner loop is judged by itself
		case Else:
			idle, open[last].otherWay = open[last].otherWay, idle
		case End:
			idle, open = idle || open[last].otherWay, open[:last]
		case Leave, Kill:
			target := slices.IndexFunc(open, func(r region) bool { return in.Op == Leave && r.Op == Block && r.N == in.N })
			if target >= 0 && idle {
				open[target].otherWay = true
			}
			idle = false
		default:
			idle = idle && !progress[i]
			if idle && l.watches(*in) {
				sites = append(sites, in.Site)
			}
		}
	}
	if !idle {
		return nil
	}
	return sites
}

// progress tells for each instruction whether running it brings the loop nearer to its end.
func (l loopBody) progress() []bool {
	progress, varies, seen := make([]bool, len(l.code)), map[Value]bool{}, map[uint32]bool{}
	for i, in := range l.code {
		for r := range Value(in.Results) {
			varies[in.Result+r] = true
		}
		switch {
		case in.getsSlots() && !seen[in.N]:
			seen[in.N] = true
			l.markAdvances(i, progress)
		case in.setsSlots():
			seen[in.N] = true
		case in.Op == Atomic:
			progress[i] = !l.asHelper && !in.Site.Looks && !isRepeatable(in, varies)
		case in.Op == Store || in.Op == StoreTexel:
			progress[i] = !l.asHelper && in.Site.Space != SharedSpace // a workgroup passes on what it waits for there
		}
	}
	return progress
}

// isRepeatable reports whether an atomic that has failed once does nothing new in the next round.
func isRepeatable(in Instr, varies map[Value]bool) bool {
	op := in.Site.Atomic
	return !varies[in.Args[5]] && (op.Kind != Combine || op.Fn != arith.IAdd && op.Fn != arith.Xor && op.Fn != arith.FAdd)
}

// markAdvances takes the instruction that reads a slot from the round before, and
// marks those that move the slot on: to a constant, as a flag, or from its old
// value, as a counter.
func (l loopBody) markAdvances(first int, progress []bool) {
	carried := l.code[first]
	derived, mayStay, slots := map[Value]bool{}, map[Value]bool{}, map[uint32]bool{carried.N: true}
	for i := first; i < len(l.code); i++ {
		in := l.code[i]
		fromArgs := slices.ContainsFunc(in.Args, func(v Value) bool { return derived[v] })
		switch {
		case in.getsSlots():
			derived[in.Result], mayStay[in.Result] = slots[in.N] || fromArgs, in.N == carried.N
		case in.setsSlots():
			_, isConst := l.constants[in.Args[0]]
			slots[in.N] = slots[in.N] || fromArgs
			progress[i] = progress[i] || in.N == carried.N && (isConst || fromArgs && !mayStay[in.Args[0]])
		case in.Op == Compute && in.Fn == arith.Select:
			derived[in.Result], mayStay[in.Result] = fromArgs, mayStay[in.Args[1]] || mayStay[in.Args[2]]
		case in.Op != Atomic || !l.asHelper:
			for r := range Value(in.Results) {
				derived[in.Result+r] = fromArgs
			}
		}
	}
}
