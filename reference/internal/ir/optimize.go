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
	o := &optimizer{replay: newReplay(p), form: form, known: make([]Value, p.Slots)}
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

// A replay copies a program into a new builder.
type replay struct {
	*Builder
	renamed []Value
}

func newReplay(p *Program) replay {
	b := NewBuilder()
	b.Slots, b.SharedWords = p.Slots, p.SharedWords
	return replay{b, make([]Value, p.Values)}
}

func (r replay) emit(in Instr) {
	in.Args = slices.Clone(in.Args)
	for i, arg := range in.Args {
		in.Args[i] = r.renamed[arg]
	}
	first := r.Emit(in)
	for i := range Value(in.Results) {
		r.renamed[in.Result+i] = first + i
	}
}

type optimizer struct {
	replay
	form   Form
	known  []Value // the content of each slot, or none
	frames []frame
	left   bool // no invocation gets here
}

// A frame is an open region.
type frame struct {
	op     Op
	before map[uint32]Value // what was known of the slots that it has changed

	then     map[uint32]Value // those slots at the Else
	thenLeft bool
	mixed    map[uint32]bool // slots that have had other content than before
	wasLeft  bool
}

func (o *optimizer) instr(in Instr, rest []Instr) {
	if in.Op == GetAt || in.Op == SetAt {
		in = o.direct(in)
	}
	if o.elide(in) {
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
		top.thenLeft, top.then = o.left, o.rewind(top)
	case End:
		o.close()
	case Leave, Kill:
		o.left = true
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

// elide reports whether an instruction can be left out, and names its result if so.
func (o *optimizer) elide(in Instr) bool {
	var first Value
	if len(in.Args) > 0 {
		first = o.renamed[in.Args[0]]
	}
	switch in.Op {
	case Get:
		o.renamed[in.Result] = o.known[in.N]
		return o.known[in.N] != 0
	case GetAt:
		same := o.known[in.N]
		o.renamed[in.Result] = same
		return same != 0 && !slices.ContainsFunc(o.known[in.N:in.N+in.Span], func(v Value) bool { return v != same })
	case Taint:
		o.renamed[in.Result] = first
		return o.form != Marked || o.is(o.renamed[in.Args[1]], 0)
	case Note:
		return o.form != Checked
	case Defined:
		return o.is(first, 0)
	case TaintNaN:
		o.renamed[in.Result] = o.renamed[in.Args[1]]
		return o.facts[first].magnitude != 0
	case Agree:
		return o.form != Checked || o.facts[first].uniform
	case Bounds:
		index, known := o.Known(first)
		limit, limited := o.Known(o.renamed[in.Args[1]])
		return o.form == Fast || known && limited && index < limit
	default:
		return false
	}
}

func (o *optimizer) learn(slot uint32, content Value) {
	if len(o.frames) > 0 && o.known[slot] != content {
		top := &o.frames[len(o.frames)-1]
		if !top.mixed[slot] {
			top.before[slot], top.mixed[slot] = o.known[slot], true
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
	o.frames = append(o.frames, frame{op: op, before: map[uint32]Value{}, mixed: map[uint32]bool{}, wasLeft: o.left})
}

// rewind restores what was known when a region began, and returns what it had changed.
func (o *optimizer) rewind(f *frame) map[uint32]Value {
	after := map[uint32]Value{}
	for slot, content := range f.before {
		after[slot], o.known[slot] = o.known[slot], content
	}
	o.left = f.wasLeft
	return after
}

// close keeps what is true of a slot on every way out of a region.
func (o *optimizer) close() {
	f := o.frames[len(o.frames)-1]
	lastLeft, last := o.left, o.rewind(&f)
	o.frames = o.frames[:len(o.frames)-1]
	for slot, content := range last {
		other, changed := f.then[slot]
		if !changed {
			other = f.before[slot]
		}
		switch {
		case f.op != If:
			content = 0
		case lastLeft:
			content = other
		case !f.thenLeft && content != other:
			content = 0
		}
		if o.facts[content].depth > len(o.frames) {
			content = 0
		}
		o.learn(slot, 0) // the enclosing regions may have been left with yet other content
		o.learn(slot, content)
	}
}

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
