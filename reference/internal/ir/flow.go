package ir

import "slices"

// The analyses in this file follow values through slots without regard to the
// order of the instructions, so they may mark too much but never too little.

func (in *Instr) getsSlots() bool { return in.Op == Get || in.Op == GetAt }

func (in *Instr) setsSlots() bool { return in.Op == Set || in.Op == SetAt }

func anyOf(marked []bool, values []Value) bool {
	return slices.ContainsFunc(values, func(v Value) bool { return marked[v] })
}

// markSlots marks an instruction's slots, and reports whether any was unmarked before.
func markSlots(slots []bool, in *Instr) (grew bool) {
	for slot := in.N; slot < in.N+in.Span; slot++ {
		grew = grew || !slots[slot]
		slots[slot] = true
	}
	return grew
}

// forward marks the values that follow from some inputs and instructions. Marks
// says whether an instruction's results are marked, given whether an argument is.
func (p *Program) forward(input func(Input) bool, marks func(in *Instr, fromArgs bool) bool) []bool {
	marked, slots := make([]bool, p.Values), make([]bool, p.Slots)
	for _, in := range p.Inputs {
		marked[in.Value] = input != nil && input(in)
	}
	for again := true; again; {
		again = false
		for _, code := range [][]Instr{p.Prologue, p.Body} {
			for i := range code {
				switch in := &code[i]; {
				case in.setsSlots():
					if marked[in.Args[0]] {
						again = markSlots(slots, in) || again
					}
				case in.getsSlots():
					marked[in.Result] = slices.Contains(slots[in.N:in.N+in.Span], true)
				case marks(in, anyOf(marked, in.Args)):
					for r := range Value(in.Results) {
						marked[in.Result+r] = true
					}
				}
			}
		}
	}
	return marked
}

// backward marks the values that some uses need. Needs returns the arguments to
// mark, given whether a result of the instruction is marked.
func (p *Program) backward(outputs []Output, needs func(in *Instr, wanted bool) []Value) []bool {
	marked, slots := make([]bool, p.Values), make([]bool, p.Slots)
	for _, output := range outputs {
		marked[output.Value] = true
	}
	for again := true; again; {
		again = false
		for i := range slices.Backward(p.Body) {
			in := &p.Body[i]
			wanted := slices.Contains(marked[in.Result:][:in.Results], true)
			if in.setsSlots() {
				wanted = slices.Contains(slots[in.N:in.N+in.Span], true)
			} else if in.getsSlots() && wanted {
				again = markSlots(slots, in) || again
			}
			for _, arg := range needs(in, wanted) {
				marked[arg] = true
			}
		}
	}
	return marked
}

// LiveReads returns the loads and atomics whose results reach an output, a
// branch, an address, or a store that is kept.
func (p *Program) LiveReads(kept func(*Site) bool) (sites []*Site) {
	live := p.backward(p.Outputs, func(in *Instr, wanted bool) []Value {
		switch {
		case wanted, in.Op == If, in.Site != nil && in.Site.Changes() && kept(in.Site):
			return in.Args
		case in.Site != nil:
			return in.Args[:2]
		}
		return nil
	})
	for _, in := range p.Body {
		if in.Site != nil && slices.Contains(live[in.Result:][:in.Results], true) {
			sites = append(sites, in.Site)
		}
	}
	return sites
}

// UndefinedByInputs returns the origins whose condition follows from some inputs.
func (p *Program) UndefinedByInputs(input func(Input) bool) (origins []uint32) {
	marked := p.forward(input, func(_ *Instr, fromArgs bool) bool { return fromArgs })
	for _, in := range p.Body {
		if in.Op == Taint && marked[in.Args[1]] || in.Op == Bounds && marked[in.Args[0]] {
			origins = append(origins, in.N)
		}
	}
	return origins
}

// fromSubgroups marks the values that follow from an operation across a subgroup.
func (p *Program) fromSubgroups() []bool {
	return p.forward(nil, func(in *Instr, fromArgs bool) bool { return fromArgs || in.SpansSubgroup() })
}

// SpansSubgroup reports whether the instruction reads the other lanes of a whole subgroup.
func (in *Instr) SpansSubgroup() bool {
	return in.Op == Ballot || (in.Op == Shuffle || in.Op == Scan) && in.N == 0
}
