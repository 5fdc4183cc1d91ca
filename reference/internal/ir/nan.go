package ir

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// The reference's arithmetic passes a NaN on by itself. So a NaN needs a taint only
// where it could vanish, as in a comparison, and where it leaves the shader.

// mayBeNaN marks the floats that arithmetic may have made a NaN.
func (p *Program) mayBeNaN(input func(Input) bool) []bool {
	constants := p.constants()
	return p.forward(input, func(in *Instr, fromArgs bool) bool {
		if in.Op != Compute {
			return fromArgs && (in.Op == Taint || in.Op == Shuffle || in.Op == Scan)
		}
		switch in.Fn {
		case arith.FAdd, arith.FSub, arith.FMul, arith.FDiv, arith.FMix, arith.Sin, arith.Cos, arith.Tan:
			return true
		case arith.And, arith.Xor: // abs() and negation
			return fromArgs && (constants[in.Args[1]] == arith.SignBit || constants[in.Args[1]] == ^arith.SignBit)
		default:
			return fromArgs && (in.Fn == arith.Select || arith.Floor <= in.Fn && in.Fn <= arith.Slack)
		}
	})
}

// hidesNaN reports whether an operation can turn a NaN into an ordinary word.
func hidesNaN(fn arith.Op) bool {
	switch fn {
	case arith.FEqual, arith.FLess, arith.FLessEqual, arith.FMin, arith.FMax, arith.FToS, arith.FToU, arith.ToHalf:
		return true
	default:
		return false
	}
}

// testsForNaN reports whether an instruction is isnan(), isinf() or x == x, which are meant to meet one.
func (t *tracker) testsForNaN(in Instr) bool {
	const infinity = 0x7F800000
	if in.Fn == arith.FEqual {
		a, isRead := t.slotOf[in.Args[0]]
		b, isAlsoRead := t.slotOf[in.Args[1]]
		return in.Args[0] == in.Args[1] || isRead && isAlsoRead && a == b
	}
	return (in.Fn == arith.ULess || in.Fn == arith.Equal) && t.is(t.renamed[in.Args[0]], infinity)
}

// withNaN returns a value's taint, with that of a NaN added if the value turns out to be one at a position.
func (t *tracker) withNaN(v Value, pos token.Pos) Value {
	if !t.floats[v] {
		return t.taints[v]
	}
	return t.Emit(Instr{Op: TaintNaN, Args: []Value{t.renamed[v], t.taints[v]}, Results: 1, Pos: pos})
}

// withoutNaN returns a taint if it stands for an undefined value, and 0 if it stands only for a NaN.
func (t *tracker) withoutNaN(taint Value) Value {
	return t.Do(arith.And, t.isUndefined(taint), taint)
}

func (t *tracker) isUndefined(taint Value) Value {
	return t.Do(arith.ULess, t.Const(UndefinedTaint-1), taint)
}

// noteDivision remembers the usual source of a NaN, so that a finding can point at it.
func (t *tracker) noteDivision(in Instr) {
	if in.Op != Compute || in.Fn != arith.FDiv {
		return
	}
	if divisor, isConst := t.Known(t.renamed[in.Args[1]]); !isConst || divisor<<1 == 0 {
		t.Emit(Instr{Op: NoteNaN, Args: []Value{t.renamed[in.Result], t.renamed[in.Args[0]], t.renamed[in.Args[1]]}})
	}
}
