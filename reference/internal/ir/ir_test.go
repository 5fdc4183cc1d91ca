package ir

import (
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
)

var anyWord = glsl.Word{Variable: &glsl.Variable{Name: "v"}}

func count(code []Instr, op Op) (n int) {
	for _, in := range code {
		if in.Op == op {
			n++
		}
	}
	return n
}

func TestOnlyExactResultsAreFolded(t *testing.T) {
	b := NewBuilder()
	float := func(x float32) Value { return b.Const(arith.Word(x)) }
	if word, isKnown := b.Known(b.Do(arith.FAdd, float(1), float(0.5))); !isKnown || word != arith.Word(1.5) {
		t.Errorf("1 + 0.5 gives %#x, known %t", word, isKnown)
	}
	if _, isKnown := b.Known(b.Do(arith.FDiv, float(1), float(3))); isKnown {
		t.Error("1 / 3 is folded, though a driver may round it otherwise")
	}
}

func TestTraitsOfAUniformHandleAreFoundOnceForACommand(t *testing.T) {
	b := NewBuilder()
	describe := func(handle Value, trait Trait) Value {
		return b.Emit(Instr{Op: Describe, N: uint32(trait), Args: []Value{handle}, Results: 1})
	}
	first := describe(b.Const(3), Samples)
	if describe(b.Const(3), Samples) != first || describe(b.Const(3), LevelBias) == first {
		t.Error("equal questions are not shared, or different ones are")
	}
	describe(b.Input(anyWord, false), Samples)
	if once, each := count(b.Prologue, Describe), count(b.Body, Describe); once != 2 || each != 1 {
		t.Errorf("%d are in the prologue and %d in the body, want 2 and 1", once, each)
	}
}

func TestAValueIsNotReusedOutsideItsRegion(t *testing.T) {
	b := NewBuilder()
	x := b.Input(anyWord, false)
	b.Emit(Instr{Op: If, Args: []Value{x}})
	inside := b.Do(arith.IMul, x, x)
	b.Emit(Instr{Op: End})
	if b.Do(arith.IMul, x, x) == inside {
		t.Error("it is, though the branch may be skipped")
	}
}

func TestFormsKeepOnlyTheChecksThatTheyNeed(t *testing.T) {
	b := NewBuilder()
	x := b.Input(anyWord, false)
	b.Do(arith.IMul, x, x) // nothing uses it
	b.Outputs = []Output{{Word: anyWord, Value: b.Emit(Instr{Op: Taint, N: 1, Args: []Value{x, x}, Results: 1})}}
	if fast := b.Optimize(Fast); len(fast.Body) != 0 || fast.Outputs[0].Value != fast.Inputs[0].Value {
		t.Errorf("the fast form is %+v", fast.Body)
	}
	if marked := b.Optimize(Marked); len(marked.Body) != 1 || marked.Body[0].Op != Taint {
		t.Errorf("the marked form is %+v", marked.Body)
	}
}

func TestALookupIsUndefinedByAnyOperandButItsGradients(t *testing.T) {
	for arg := PositionArg; arg < LookupArgs; arg++ {
		b := NewBuilder()
		args := slices.Repeat([]Value{b.Const(0)}, LookupArgs)
		args[arg] = b.Emit(Instr{Op: Taint, N: 1, Args: []Value{b.Const(0), b.Input(anyWord, false)}, Results: 1})
		b.Outputs = []Output{{Word: anyWord, Value: b.Emit(Instr{Op: Sample, Site: &Site{}, Args: args, Results: 4})}}
		never := func(Input) bool { return false }
		checked := b.TrackUndefined(Tracking{Tainted: never, Float: never, Final: func(Output) bool { return false }}).Optimize(Checked)
		if isTainted := checked.Outputs[0].Taint != 0; isTainted != (arg < GradientsArg) {
			t.Errorf("with argument %d undefined, the result has a taint: %t", arg, isTainted)
		}
	}
}
