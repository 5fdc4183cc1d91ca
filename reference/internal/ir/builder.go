package ir

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// A Builder writes a program. It folds constants, reuses equal computations, and
// moves those that are the same for all invocations to the prologue.
type Builder struct {
	Program
	Pos token.Pos // given to new instructions

	// FoldInexact also folds operations whose result a driver may round
	// otherwise. Those are normally left for the machine, which can vary them.
	FoldInexact bool

	facts    []fact // by value
	computed map[computation]Value
	regions  [][]computation // what each open region has added to computed
}

// A fact is what the builder knows of a value.
type fact struct {
	word             uint32
	isConst, uniform bool
	depth            int // regions that were open when it was set
	magnitude        magnitude
}

// A computation is the key by which equal pure instructions are found.
type computation struct {
	op   Op
	fn   arith.Op
	n    uint32
	args [3]Value
}

// NewBuilder returns a builder of an empty program.
func NewBuilder() *Builder {
	return &Builder{Program: Program{Values: 1}, facts: make([]fact, 1), computed: map[computation]Value{}}
}

// Const returns a constant.
func (b *Builder) Const(word uint32) Value { return b.Emit(Instr{Op: Const, N: word, Results: 1}) }

// Known returns the word of a value, if it is a constant.
func (b *Builder) Known(v Value) (word uint32, ok bool) { return b.facts[v].word, b.facts[v].isConst }

func (b *Builder) is(v Value, word uint32) bool { return b.facts[v].isConst && b.facts[v].word == word }

// Do returns an operation's result.
func (b *Builder) Do(fn arith.Op, args ...Value) Value {
	return b.Emit(Instr{Op: Compute, Fn: fn, Args: args, Results: 1})
}

// Input adds an input.
func (b *Builder) Input(word glsl.Word, taint bool) Value {
	v := b.newValues(1, fact{magnitude: inputMagnitude(word)})
	b.Inputs = append(b.Inputs, Input{word, v, taint})
	return v
}

// NewSlots returns the first of some new slots.
func (b *Builder) NewSlots(count int) uint32 {
	b.Slots += count
	return uint32(b.Slots - count)
}

// Size returns the number of instructions so far.
func (b *Builder) Size() int { return len(b.Prologue) + len(b.Body) }

func (b *Builder) newValues(count int, f fact) Value {
	for range count {
		b.facts = append(b.facts, f)
	}
	b.Values += count
	return Value(b.Values - count)
}

// Emit adds an instruction, and returns its first result.
func (b *Builder) Emit(in Instr) Value {
	if in.Pos.Line == nil {
		in.Pos = b.Pos
	}
	if in.Op.isPure() {
		return b.pure(in)
	}
	if in.Op == Else || in.Op == End {
		for _, c := range b.regions[len(b.regions)-1] {
			delete(b.computed, c)
		}
		b.regions = b.regions[:len(b.regions)-1]
	}
	if in.Op == Else || in.Op.Opens() {
		b.regions = append(b.regions, nil)
	}
	in.Result = b.newValues(in.Results, fact{depth: len(b.regions), magnitude: b.magnitudeOf(in)})
	b.Body = append(b.Body, in)
	return in.Result
}

// pure emits an instruction with no effects, unless it can be folded or has been computed already.
func (b *Builder) pure(in Instr) Value {
	key := computation{op: in.Op, fn: in.Fn, n: in.N}
	copy(key.args[:], in.Args)
	if v, ok := b.computed[key]; ok {
		return v
	}
	if in.Op == Compute {
		if v := b.fold(in.Fn, key.args, len(in.Args)); v != 0 {
			return v
		}
	}
	if in.Op == Join {
		if v := b.joined(key.args[0], key.args[1]); v != 0 {
			return v
		}
	}
	uniform := true
	for _, arg := range in.Args {
		uniform = uniform && b.facts[arg].uniform
	}
	if uniform {
		in.Result = b.newValues(in.Results, fact{word: in.N, isConst: in.Op == Const, uniform: true, magnitude: b.magnitudeOf(in)})
		b.Prologue = append(b.Prologue, in)
	} else {
		in.Result = b.newValues(in.Results, fact{depth: len(b.regions), magnitude: b.magnitudeOf(in)})
		b.Body = append(b.Body, in)
		if last := len(b.regions) - 1; last >= 0 {
			b.regions[last] = append(b.regions[last], key)
		}
	}
	b.computed[key] = in.Result
	return in.Result
}
