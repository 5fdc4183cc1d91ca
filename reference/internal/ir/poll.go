package ir

import "github.com/glcheck/glcheck/reference/internal/arith"

// findPolls marks the atomics with which a loop waits. Such a loop changes no
// memory and counts nothing, so only another invocation can end it.
func (p *Program) findPolls() {
	zeros := map[Value]bool{}
	for _, in := range p.Prologue {
		zeros[in.Result] = in.Op == Const && in.N == 0
	}
	var open []int
	for i, in := range p.Body {
		if in.Op.Opens() {
			open = append(open, i)
		} else if in.Op == End {
			start := open[len(open)-1]
			if open = open[:len(open)-1]; p.Body[start].Op == Loop {
				for _, site := range polls(p.Body[start+1:i], zeros) {
					site.Polls = true
				}
			}
		}
	}
}

// polls returns the atomics of a loop's body, if that is all that it does.
func polls(body []Instr, zeros map[Value]bool) (sites []*Site) {
	carried := map[Value]bool{} // what may differ from one round to the next by the loop's own doing
	for _, in := range body {
		depends := in.Op == Get || in.Op == GetAt
		for _, arg := range in.Args {
			depends = depends || carried[arg]
		}
		for i := range Value(in.Results) {
			carried[in.Result+i] = depends && in.Op != Atomic
		}
		switch {
		case in.Op == Atomic && onlyLooks(in, zeros):
			sites = append(sites, in.Site)
		case in.Op == Loop, in.Site != nil && in.Site.Changes(), (in.Op == Set || in.Op == SetAt) && depends:
			return nil
		}
	}
	return sites
}

func onlyLooks(in Instr, zeros map[Value]bool) bool {
	operand, comparand := in.Args[4], in.Args[5]
	switch op := in.Site.Atomic; op.Kind {
	case Combine:
		return zeros[operand] && (op.Fn == arith.IAdd || op.Fn == arith.Or || op.Fn == arith.Xor || op.Fn == arith.UMax)
	case CompareAndSwap:
		return operand == comparand
	default:
		return op.Kind == Peek
	}
}
