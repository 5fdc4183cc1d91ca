package ir

import "slices"

// A Form says what an optimised program keeps of the instructions that look for undefined behaviour.
type Form uint8

// The forms.
const (
	Fast    Form = iota // none of them
	Checked             // all that [Program.TrackUndefined] has left, and every access to memory
	Marked              // Taint and Bounds, for a run that lets an undefined value be anything
)

// Optimize returns a program that does the same with less: slots whose content
// is known are not read, and what nothing needs is left out.
func (p *Program) Optimize(form Form) *Program {
	o := &optimizer{rewriter: newRewriter(p), form: form, known: make([]Value, p.Slots)}
	for _, input := range p.Inputs {
		o.renamed[input.Value] = o.Input(input.Word, input.Taint)
	}
	for _, in := range p.Prologue {
		o.emit(in)
	}
	for i, in := range p.Body {
		o.instr(in, p.Body[i+1:])
	}
	for _, output := range p.Outputs {
		output.Value, output.Taint = o.renamed[output.Value], o.renamed[output.Taint]
		if o.is(output.Taint, 0) {
			output.Taint = 0
		}
		o.Outputs = append(o.Outputs, output)
	}
	o.prune(form == Checked)
	return &o.Program
}

// A rewriter copies a program into a new builder, which folds and merges the instructions again.
type rewriter struct {
	*Builder
	renamed []Value // the new program's value for each of the old one's
}

func newRewriter(p *Program) rewriter {
	b := NewBuilder()
	b.Slots, b.SharedWords = p.Slots, p.SharedWords
	return rewriter{b, make([]Value, p.Values)}
}

func (r rewriter) emit(in Instr) {
	in.Args = slices.Clone(in.Args)
	for i, arg := range in.Args {
		in.Args[i] = r.renamed[arg]
	}
	first := r.Emit(in)
	for i := range Value(in.Results) {
		r.renamed[in.Result+i] = first + i
	}
}

// An optimizer forwards stores to slots to the reads that follow them, and drops the checks that its form does
// not need.
type optimizer struct {
	rewriter
	form          Form
	known         []Value // the content of each slot, or none
	frames        []frame
	isUnreachable bool // every invocation has jumped away
}

// A frame is an open region.
type frame struct {
	op             Op
	before         map[uint32]Value // for each slot that it has changed, what was known at its start
	wasUnreachable bool

	// These hold the state at the Else.
	then              map[uint32]Value
	thenIsUnreachable bool
}

func (o *optimizer) instr(in Instr, rest []Instr) {
	if in.Op == GetAt || in.Op == SetAt {
		in = o.direct(in)
	}
	if result, isElided := o.elide(in); isElided {
		if in.Results > 0 {
			o.renamed[in.Result] = result
		}
		return
	}
	switch in.Op {
	case Set:
		for slot := in.N; slot < in.N+in.Span; slot++ {
			o.learn(slot, o.renamed[in.Args[0]])
		}
	case SetAt:
		o.forget(in, o.renamed[in.Args[0]])
	case If, Block, Loop:
		o.open(in.Op, rest)
	case Else:
		top := &o.frames[len(o.frames)-1]
		top.thenIsUnreachable = o.isUnreachable
		top.then = o.rewind(top)
	case End:
		o.close()
	case Leave, Kill:
		o.isUnreachable = true
	default:
	}
	o.emit(in)
	if in.Op == Get {
		o.learn(in.N, o.renamed[in.Result])
	}
}

// direct turns an indexed access to slots into a plain one, if its index is now known.
func (o *optimizer) direct(in Instr) Instr {
	last := len(in.Args) - 1
	if index, ok := o.Known(o.renamed[in.Args[last]]); ok {
		in.N, in.Span, in.Args = in.N+index, 1, in.Args[:last]
		in.Op = map[Op]Op{GetAt: Get, SetAt: Set}[in.Op]
	}
	return in
}

// elide reports whether an instruction can be left out, and returns the value that then stands for its result.
func (o *optimizer) elide(in Instr) (result Value, isElided bool) {
	var first Value
	if len(in.Args) > 0 {
		first = o.renamed[in.Args[0]]
	}
	switch in.Op {
	case Get:
		return o.known[in.N], o.known[in.N] != 0
	case GetAt:
		same := o.known[in.N]
		return same, same != 0 && !slices.ContainsFunc(o.known[in.N:in.N+in.Span], func(v Value) bool { return v != same })
	case Taint:
		return first, o.form != Marked || o.is(o.renamed[in.Args[1]], 0)
	case TaintNaN:
		return o.renamed[in.Args[1]], o.facts[first].magnitude != 0
	case Note:
		return 0, o.form != Checked
	case Defined:
		return 0, o.is(first, 0)
	case Agree:
		return 0, o.form != Checked || o.facts[first].uniform
	case Bounds:
		index, known := o.Known(first)
		limit, limited := o.Known(o.renamed[in.Args[1]])
		return 0, o.form == Fast || known && limited && index < limit
	default:
		return 0, false
	}
}

// learn records the content of a slot, or with no value that it is unknown.
func (o *optimizer) learn(slot uint32, content Value) {
	if len(o.frames) > 0 && o.known[slot] != content {
		top := &o.frames[len(o.frames)-1]
		if _, hasChanged := top.before[slot]; !hasChanged {
			top.before[slot] = o.known[slot]
		}
	}
	o.known[slot] = content
}

// forget drops what is known of the slots that an instruction may set, unless
// they already hold the value.
func (o *optimizer) forget(in Instr, value Value) {
	for slot := in.N; slot < in.N+in.Span; slot++ {
		if o.known[slot] != value {
			o.learn(slot, 0)
		}
	}
}

// open begins a region. In a loop, a slot that the body sets may hold a value from the iteration before.
func (o *optimizer) open(op Op, body []Instr) {
	for depth := 0; op == Loop && depth >= 0; body = body[1:] {
		switch in := body[0]; {
		case in.Op == Set || in.Op == SetAt:
			o.forget(in, o.renamed[in.Args[0]])
		case in.Op == End:
			depth--
		case in.Op.Opens():
			depth++
		}
	}
	o.frames = append(o.frames, frame{op: op, before: map[uint32]Value{}, wasUnreachable: o.isUnreachable})
}

// rewind restores what was known when a region began, and returns what it had changed.
func (o *optimizer) rewind(f *frame) map[uint32]Value {
	after := map[uint32]Value{}
	for slot, content := range f.before {
		after[slot], o.known[slot] = o.known[slot], content
	}
	o.isUnreachable = f.wasUnreachable
	return after
}

// close keeps what is true of a slot on every way out of a region.
func (o *optimizer) close() {
	f := o.frames[len(o.frames)-1]
	lastIsUnreachable := o.isUnreachable
	last := o.rewind(&f)
	o.frames = o.frames[:len(o.frames)-1]
	for slot, content := range last {
		other, changed := f.then[slot]
		if !changed {
			other = f.before[slot]
		}
		switch {
		case f.op != If:
			content = 0
		case lastIsUnreachable:
			content = other
		case !f.thenIsUnreachable && content != other:
			content = 0
		}
		if o.facts[content].depth > len(o.frames) {
			content = 0
		}
		o.learn(slot, 0) // marks it as changed in the enclosing region, which a jump may have left with other content
		o.learn(slot, content)
	}
}
