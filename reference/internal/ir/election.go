package ir

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

// findElections marks the stores and atomics that a subgroup leaves to one of its
// lanes: those under a test for equality with the result of a subgroup operation,
// and those after a jump that the lanes which fail such a test take.
func (p *Program) findElections() {
	if !slices.ContainsFunc(p.Body, func(in Instr) bool { return in.SpansSubgroup() }) {
		return
	}
	shared := p.fromSubgroups()
	elects := p.forward(nil, func(in *Instr, fromArgs bool) bool {
		if in.Op != Compute {
			return false
		}
		return in.Fn == arith.Equal && anyOf(shared, in.Args) || fromArgs && in.Fn == arith.And
	})
	constants := p.constants()
	excludesElected := p.forward(nil, func(in *Instr, fromArgs bool) bool {
		if in.Op != Compute {
			return false
		}
		isNot := in.Fn == arith.Xor && slices.ContainsFunc(in.Args, func(v Value) bool { return constants[v] == arith.True })
		return isNot && anyOf(elects, in.Args) || fromArgs && in.Fn == arith.Or
	})
	type region struct {
		isElected bool // only the elected lane is in it
		hasOthers bool // all lanes but that one are in it
		isLeft    bool // they jump out of it
	}
	open := []region{{}}
	for _, in := range p.Body {
		switch last := &open[len(open)-1]; {
		case in.Op.Opens():
			open = append(open, region{isElected: in.Op == If && elects[in.Args[0]], hasOthers: in.Op == If && excludesElected[in.Args[0]]})
		case in.Op == Leave, in.Op == Kill:
			last.isLeft = true
		case in.Op == Else, in.Op == End:
			outer := &open[len(open)-2]
			outer.isElected = outer.isElected || last.hasOthers && last.isLeft
			*last = region{isElected: last.hasOthers, hasOthers: last.isElected}
			if in.Op == End {
				open = open[:len(open)-1]
			}
		case in.Site != nil && in.Site.Changes():
			in.Site.Elected = slices.ContainsFunc(open, func(r region) bool { return r.isElected })
		}
	}
}
