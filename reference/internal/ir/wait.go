package ir

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
)

// findWaits marks the reads with which a loop waits. A loop waits if an iteration can pass without progress,
// that is, without changing memory or advancing a variable that decides its end. Only another invocation can
// then end it.
func (p *Program) findWaits() {
	changed := map[*glsl.Variable]bool{}
	for _, site := range p.sites() {
		changed[site.Variable] = changed[site.Variable] || site.Access != Read
	}
	mayChange := func(in Instr) bool { return in.Site != nil && in.Results > 0 && changed[in.Site.Variable] }
	constants := p.constants()
	var open []int
	for i, in := range p.Body {
		if in.Op.Opens() {
			open = append(open, i)
		} else if in.Op == End {
			start := open[len(open)-1]
			open = open[:len(open)-1]
			if body := p.Body[start+1 : i]; p.Body[start].Op == Loop && slices.ContainsFunc(body, mayChange) {
				loop := loopBody{code: body, constants: constants}
				loop.watched, loop.deciding = decidingReads(body, mayChange)
				markWaits(loop)
			}
		}
	}
}

// decidingReads returns the reads and the slots on which the jumps of a loop's body depend. Only reads that
// pass a filter count. Shared memory is left out if the loop has a barrier(), which orders it.
func decidingReads(body []Instr, passes func(Instr) bool) (sites []*Site, _ map[uint32]bool) {
	values, slots, shared := map[Value]bool{}, map[uint32]bool{}, map[*glsl.Variable]bool{}
	decides := func(in Instr) bool {
		switch {
		case in.setsSlots():
			return slots[in.N]
		case in.Op == Store:
			return shared[in.Site.Variable]
		}
		for r := range Value(in.Results) {
			if values[in.Result+r] {
				return true
			}
		}
		return in.Op == Leave
	}
	conditions := enclosingConditions(body)
	for known := -1; known != len(values)+len(slots)+len(shared); {
		known = len(values) + len(slots) + len(shared)
		for i, in := range slices.Backward(body) {
			if !decides(in) {
				continue
			}
			for _, v := range slices.Concat(in.Args, conditions[i]) {
				values[v] = true
			}
			if in.getsSlots() {
				slots[in.N] = true
			} else if in.Op == Load && in.Site.Space == SharedSpace {
				shared[in.Site.Variable] = true
			}
		}
	}
	meets := slices.ContainsFunc(body, func(in Instr) bool { return in.Op == Barrier })
	for _, in := range body {
		if passes(in) && decides(in) && (!meets || in.Site.Space != SharedSpace) {
			sites = append(sites, in.Site)
		}
	}
	return sites, slots
}

// enclosingConditions returns, for each instruction, the conditions of the branches around it.
func enclosingConditions(body []Instr) [][]Value {
	conditions, open := make([][]Value, len(body)), [][]Value{nil}
	for i, in := range body {
		conditions[i] = open[len(open)-1]
		if in.Op.Opens() {
			open = append(open, slices.Concat(conditions[i], in.Args))
		} else if in.Op == End {
			open = open[:len(open)-1]
		}
	}
	return conditions
}

// A loopBody is a loop whose rounds are searched for progress.
type loopBody struct {
	code      []Instr
	constants map[Value]uint32
	watched   []*Site         // the reads that decide when it ends, of memory that the program changes
	deciding  map[uint32]bool // the slots that decide when it ends

	// asHelper takes the view of a helper invocation, whose atomics do nothing and return anything.
	asHelper bool
}

func markWaits(l loopBody) {
	for _, site := range l.idleReads() {
		unlocks := slices.ContainsFunc(l.code, func(in Instr) bool {
			return in.Site != nil && in.Site != site && in.Site.Name == site.Name && in.Site.Changes()
		})
		site.Waits, site.Tested, site.Polls = true, true, site.Looks
		site.Spins = !site.Changes() || !unlocks
	}
	l.asHelper = true
	for _, site := range l.idleReads() {
		site.Retries = site.Access == Update
	}
}

// idleReads returns the reads that an iteration makes before any progress. It returns nil if every iteration
// makes progress.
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
			if idle && slices.Contains(l.watched, in.Site) {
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
	// A store to shared memory is no progress in a loop that watches other memory: it only hands what one
	// invocation has read to the rest of its workgroup.
	looksOutside := slices.ContainsFunc(l.watched, func(s *Site) bool { return s.Space != SharedSpace })
	for i, in := range l.code {
		for r := range Value(in.Results) {
			varies[in.Result+r] = true
		}
		switch {
		case in.getsSlots() && !seen[in.N] && l.deciding[in.N]:
			seen[in.N] = true
			l.markAdvances(i, progress)
		case in.setsSlots():
			seen[in.N] = true
		case in.Op == Atomic:
			progress[i] = !l.asHelper && !in.Site.Looks && !isRepeatable(in, varies)
		case in.Op == Store || in.Op == StoreTexel:
			progress[i] = !l.asHelper && (in.Site.Space != SharedSpace || !looksOutside)
		}
	}
	return progress
}

// isRepeatable reports whether an atomic that has failed once does nothing new in the next round.
func isRepeatable(in Instr, varies map[Value]bool) bool {
	op := in.Site.Atomic
	return !varies[in.Args[comparandArg]] && (op.Kind != Combine || op.Fn != arith.IAdd && op.Fn != arith.Xor && op.Fn != arith.FAdd)
}

// markAdvances is given the instruction that reads a slot's value from the iteration before. It marks as
// progress the instructions that advance the slot: to a constant, as a flag, or from its old value, as a
// counter.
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
