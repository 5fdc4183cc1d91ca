package ir

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// A taint is a word that says why a value is unreliable, or 0 if it is not. Its low
// bits are the index of an [Origin], or else of an entry in the detector's own table.
const (
	AnyTaint       uint32 = 1 << 31          // set in every taint
	UndefinedTaint        = AnyTaint | 1<<30 // the value is undefined, and not just made from a NaN
	SharedTaint    uint32 = 1 << 29          // the index is the detector's, and so holds in every program
)

// Tracking says where the undefined values of a stage can come from, besides its own code.
type Tracking struct {
	Tainted func(Input) bool // the input can be undefined
	Float   func(Input) bool // the input is a float that an earlier stage has computed
	Memory  bool             // what is loaded can be undefined

	// Final tells the outputs that no later shader reads, where a NaN counts.
	Final func(Output) bool
}

// TrackUndefined returns a program that also computes a taint beside each value
// and slot, checks it at branches and addresses, and hands it to stores and outputs.
//
// In most shaders most of these are plainly 0, and [Program.Optimize] removes them again.
func (p *Program) TrackUndefined(from Tracking) *Program {
	t := &tracker{
		rewriter: newRewriter(p), Tracking: from, taints: make([]Value, p.Values), slots: uint32(p.Slots),
		floats: p.mayBeNaN(from.Float), shared: p.fromSubgroups(), slotOf: map[Value]uint32{},
	}
	t.Slots *= 2
	t.clean = t.Const(0)
	for _, input := range p.Inputs {
		t.renamed[input.Value], t.taints[input.Value] = t.Input(input.Word, false), t.clean
		if from.Tainted(input) {
			t.taints[input.Value] = t.Input(input.Word, true)
		}
	}
	for _, code := range [][]Instr{p.Prologue, p.Body} {
		for _, in := range code {
			t.track(in)
		}
	}
	for _, output := range p.Outputs {
		taint := t.taints[output.Value]
		if from.Final(output) {
			taint = t.withNaN(output.Value, output.Written())
		}
		t.Outputs = append(t.Outputs, Output{output.Word, t.renamed[output.Value], taint})
	}
	return &t.Program
}

// Written returns where an output is first assigned, or else declared.
func (o Output) Written() token.Pos {
	if o.Variable.IsAssigned() {
		return o.Variable.Assigned
	}
	return o.Variable.Pos
}

// A tracker adds the taints to a program.
type tracker struct {
	rewriter
	Tracking
	slots uint32 // the distance from a slot to the one that holds its taint
	clean Value  // the constant 0
	// These go by the old program's values.
	taints []Value
	floats []bool           // it may be a NaN
	shared []bool           // it follows from a subgroup operation
	slotOf map[Value]uint32 // that it was read from
}

func (t *tracker) track(in Instr) {
	t.Pos = in.Pos
	switch {
	case in.Site != nil:
		t.access(in)
		return
	case in.Op == Note:
		t.note(in)
		return
	case in.Op == Agree && t.shared[in.Args[0]]: // as in a loop that handles a subgroup's indices one at a time
		return
	case in.Op == Get:
		t.slotOf[in.Result] = in.N
	case in.Op == If:
		t.requireDefined(Branch, in.Args...)
	case in.Op == Bounds:
		t.requireDefined(Address, in.Args...)
	}
	t.emit(in)
	t.noteDivision(in)
	taint := t.taintOf(in)
	for i := range Value(in.Results) {
		t.taints[in.Result+i] = taint
	}
}

// note gives a note the taints of its words, after them.
func (t *tracker) note(in Instr) {
	words := in.Args
	in.Args = make([]Value, 2*len(words))
	for i, word := range words {
		in.Args[i], in.Args[len(words)+i] = t.renamed[word], t.taints[word]
	}
	t.Emit(in)
}

func (t *tracker) join(a, b Value) Value {
	return t.Emit(Instr{Op: Join, Args: []Value{a, b}, Results: 1})
}

// joinAll returns the taint of some values together.
func (t *tracker) joinAll(values ...Value) Value {
	taint := t.clean
	for _, v := range values {
		taint = t.join(taint, t.taints[v])
	}
	return taint
}

// requireDefined emits a check that some values are defined, unless they plainly are.
func (t *tracker) requireDefined(sink Sink, values ...Value) {
	if taint := t.joinAll(values...); taint != t.clean {
		t.Emit(Instr{Op: Defined, N: uint32(sink), Args: []Value{taint}})
	}
}

// In a checked program, an access that writes has a taint for each word or channel
// after its usual arguments. One that reads may have them after its usual results.

// stored returns where the arguments that go to memory lie among the usual ones.
func (in *Instr) stored() (first, end int) {
	switch in.Op {
	case Store:
		return 2, 2 + len(in.Site.Offsets)
	case StoreTexel:
		return 4, 8
	case Atomic:
		return 4, 6
	default:
		return len(in.Args), len(in.Args)
	}
}

// StoredTaints returns the taints of what an access writes. An atomic has those of its two operands.
func (in *Instr) StoredTaints() []Value {
	_, end := in.stored()
	return in.Args[end:]
}

// LoadedTaints returns the first of the taints of what an access reads, and their
// number. There are none unless [Tracking.Memory] is set.
func (in *Instr) LoadedTaints() (first Value, count int) {
	usual := 4
	switch in.Op {
	case Load:
		usual = len(in.Site.Offsets) + 1
	case Atomic:
		usual = 2
	default:
	}
	return in.Result + Value(usual), max(in.Results-usual, 0)
}

func (t *tracker) access(in Instr) {
	taint, loaded := t.clean, 0
	switch in.Op {
	case Sample, GatherTexel: // a lookup cannot fault, so undefined coordinates only taint its result
		for _, arg := range in.Args[:ReferenceArg+1] {
			taint = t.join(taint, t.withNaN(arg, in.Pos))
		}
		taint = t.join(taint, t.joinAll(in.Args[LevelArg:GradientsArg]...))
	case LoadTexel: // likewise for the address of a texel
		taint = t.joinAll(in.Args[:2]...)
	default:
		t.requireDefined(Address, in.Args[:2]...)
	}
	if t.Memory {
		loaded = map[Op]int{Load: len(in.Site.Offsets), LoadTexel: 4, Sample: 4, GatherTexel: 4, Atomic: 1}[in.Op]
	}
	checked := in
	checked.Args, checked.Results = nil, in.Results+loaded
	for _, arg := range in.Args {
		checked.Args = append(checked.Args, t.renamed[arg])
	}
	first, end := in.stored()
	for _, arg := range in.Args[first:end] {
		checked.Args = append(checked.Args, t.withNaN(arg, in.Site.Pos))
	}
	result := t.Emit(checked)
	for i := range in.Results {
		old := in.Result + Value(i)
		t.renamed[old], t.taints[old] = result+Value(i), taint
		isFlag := (in.Op == Load || in.Op == Atomic) && i == in.Results-1
		if loaded > 0 && !isFlag {
			t.taints[old] = t.join(taint, result+Value(in.Results+i))
		}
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
			return t.Do(arith.Select, t.isUndefined(own), own, t.Do(arith.UMax, own, t.origin(in)))
		}
		return t.origin(in)
	case Shuffle:
		if taint := t.taints[in.Args[0]]; taint != t.clean {
			twin.Args = []Value{taint, t.renamed[in.Args[1]]}
			return t.join(t.Emit(twin), t.taints[in.Args[1]])
		}
	case Scan, Ballot:
		if taint := t.taints[in.Args[0]]; taint != t.clean {
			return t.Emit(Instr{Op: Scan, Fn: arith.UMax, N: in.N, Span: in.Span, Args: []Value{taint}, Results: 1})
		}
	default:
	}
	return t.joinAll(in.Args...)
}

func (t *tracker) origin(in Instr) Value {
	return t.Do(arith.And, t.renamed[in.Args[1]], t.Const(UndefinedTaint|in.N))
}

// taintOfCompute returns the taint of an operation's result. An operand does not matter if it is not selected,
// or if the other one decides the result, as 0 does in a product.
func (t *tracker) taintOfCompute(in Instr) Value {
	taint := t.joinAll(in.Args...)
	switch {
	case t.testsForNaN(in):
		return t.withoutNaN(taint)
	case hidesNaN(in.Fn):
		taint = t.clean
		for _, arg := range in.Args {
			taint = t.join(taint, t.withNaN(arg, in.Pos))
		}
		return taint
	case taint == t.clean:
		return taint
	}
	var deciding uint32
	switch in.Fn {
	case arith.Select:
		chosen := t.Do(arith.Select, t.renamed[in.Args[0]], t.taints[in.Args[1]], t.taints[in.Args[2]])
		return t.join(t.taints[in.Args[0]], chosen)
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
