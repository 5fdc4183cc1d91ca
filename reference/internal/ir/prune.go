package ir

import "slices"

// prune drops the instructions and inputs that nothing needs.
func (p *Program) prune(keepAccesses bool) {
	used, read := make([]bool, p.Values), make([]bool, p.Slots)
	for _, output := range p.Outputs {
		used[output.Value], used[output.Taint] = true, true
	}
	needed := func(in Instr) bool {
		if in.Op == Set || in.Op == SetAt {
			return slices.Contains(read[in.N:in.N+in.Span], true)
		}
		return in.Op.hasEffect() || keepAccesses && in.Site != nil || slices.Contains(used[in.Result:][:in.Results], true)
	}
	code := slices.Concat(p.Prologue, p.Body)
	for again := true; again; { // a loop reads slots that are set further down
		again = false
		for _, in := range slices.Backward(code) {
			if !needed(in) {
				continue
			}
			for _, arg := range in.Args {
				used[arg] = true
			}
			for slot := in.N; (in.Op == Get || in.Op == GetAt) && slot < in.N+in.Span; slot++ {
				again, read[slot] = again || !read[slot], true
			}
		}
	}
	unneeded := func(in Instr) bool { return !needed(in) }
	p.Prologue, p.Body = slices.DeleteFunc(p.Prologue, unneeded), slices.DeleteFunc(p.Body, unneeded)
	p.Inputs = slices.DeleteFunc(p.Inputs, func(input Input) bool { return !used[input.Value] })
}
