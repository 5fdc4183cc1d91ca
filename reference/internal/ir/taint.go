package ir

import "github.com/glcheck/glcheck/reference/internal/arith"

// TrackUndefined returns a program that also computes, beside each value and
// slot, the [Origin] that makes it undefined, and checks that at every [Sink].
//
// In most shaders most of these are plainly 0, and [Program.Optimize] removes
// them again. Tainted says which inputs can be undefined.
func (p *Program) TrackUndefined(tainted func(Input) bool) *Program {
	t := &tracker{replay: newReplay(p), taints: make([]Value, p.Values), slots: uint32(p.Slots)}
	t.Slots *= 2
	t.clean = t.Const(0)
	for _, input := range p.Inputs {
		t.renamed[input.Value], t.taints[input.Value] = t.Input(input.Word, false), t.clean
		if tainted(input) {
			t.taints[input.Value] = t.Input(input.Word, true)
		}
	}
	for _, code := range [][]Instr{p.Prologue, p.Body} {
		for _, in := range code {
			t.Pos = in.Pos
			t.checkSinks(in)
			t.emit(in)
			taint := t.taintOf(in)
			for i := range Value(in.Results) {
				t.taints[in.Result+i] = taint
			}
		}
	}
	for _, output := range p.Outputs {
		t.Outputs = append(t.Outputs, Output{output.Word, t.renamed[output.Value], t.taints[output.Value]})
	}
	return &t.Program
}

type tracker struct {
	replay
	taints []Value // by the old program's values
	slots  uint32  // from a slot to its taint
	clean  Value
}

// worst returns an origin of any of some values that is undefined.
func (t *tracker) worst(values ...Value) Value {
	taint := t.clean
	for _, v := range values {
		taint = t.Do(arith.UMax, taint, t.taints[v])
	}
	return taint
}

func (t *tracker) demand(sink Sink, values ...Value) {
	if taint := t.worst(values...); taint != t.clean {
		t.Emit(Instr{Op: Defined, N: uint32(sink), Args: []Value{taint}})
	}
}

func (t *tracker) checkSinks(in Instr) {
	switch in.Op {
	case If:
		t.demand(Branch, in.Args...)
	case Bounds:
		t.demand(Address, in.Args...)
	case Load, LoadTexel:
		t.demand(Address, in.Args[:2]...)
	case Store:
		t.demand(Address, in.Args[:2]...)
		t.demand(Memory, in.Args[2:]...)
	case StoreTexel, Atomic:
		t.demand(Address, in.Args[:2]...)
		t.demand(Memory, in.Args[4:]...)
	default:
	}
}

// taintOf emits what follows an instruction's undefined values, and returns the
// taint of its results.
func (t *tracker) taintOf(in Instr) Value {
	twin := Instr{Op: in.Op, N: in.N, Span: in.Span, Results: in.Results}
	switch in.Op {
	case Get, GetAt, Set, SetAt:
		twin.N += t.slots
		for i, arg := range in.Args {
			if i == 0 && in.Op != GetAt {
				twin.Args = append(twin.Args, t.taints[arg])
			} else {
				twin.Args = append(twin.Args, t.renamed[arg])
			}
		}
		return t.Emit(twin)
	case Compute:
		return t.taintOfCompute(in)
	case Taint:
		if own := t.taints[in.Args[0]]; own != t.clean { // the first cause is the one to report
			return t.Do(arith.Select, t.Do(arith.Equal, own, t.clean), t.origin(in), own)
		}
		return t.origin(in)
	case Shuffle:
		if taint := t.taints[in.Args[0]]; taint != t.clean {
			twin.Args = []Value{taint, t.renamed[in.Args[1]]}
			return t.Do(arith.UMax, t.Emit(twin), t.taints[in.Args[1]])
		}
	case Scan, Ballot:
		if taint := t.taints[in.Args[0]]; taint != t.clean {
			return t.Emit(Instr{Op: Scan, Fn: arith.UMax, N: in.N, Span: in.Span, Args: []Value{taint}, Results: 1})
		}
	case Load, LoadTexel, Atomic:
		return t.clean
	default:
	}
	return t.worst(in.Args...)
}

func (t *tracker) origin(in Instr) Value {
	return t.Do(arith.And, t.renamed[in.Args[1]], t.Const(in.N))
}

// An operand does not matter if it is not selected, or if the other one decides the result.
func (t *tracker) taintOfCompute(in Instr) Value {
	taint := t.worst(in.Args...)
	if taint == t.clean {
		return taint
	}
	var deciding uint32
	switch in.Fn {
	case arith.Select:
		chosen := t.Do(arith.Select, t.renamed[in.Args[0]], t.taints[in.Args[1]], t.taints[in.Args[2]])
		return t.Do(arith.UMax, t.taints[in.Args[0]], chosen)
	case arith.Or:
		deciding = arith.True
	case arith.And, arith.IMul:
	default:
		return taint
	}
	for _, arg := range in.Args {
		decides := t.Do(arith.And, t.Do(arith.Equal, t.renamed[arg], t.Const(deciding)), t.Do(arith.Equal, t.taints[arg], t.clean))
		taint = t.Do(arith.Select, decides, t.clean, taint)
	}
	return taint
}
