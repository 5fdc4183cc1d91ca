package ir

import (
	"math/bits"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

// fold returns a cheaper value that equals an operation's result, or none.
func (b *Builder) fold(fn arith.Op, args [3]Value, count int) Value {
	var words [3]uint32
	for i, arg := range args[:count] {
		word, ok := b.Known(arg)
		if !ok {
			return b.simplify(fn, args[0], args[1], args[2])
		}
		words[i] = word
	}
	if low, high := fn.Spread(words[0], words[1], words[2]); low != high && !b.FoldInexact {
		return 0
	}
	return b.Const(fn.Function()(words[0], words[1], words[2]))
}

// simplify applies algebraic identities that are exact, and returns no value if none fits.
func (b *Builder) simplify(fn arith.Op, x, y, z Value) Value {
	switch fn {
	case arith.Select:
		switch {
		case b.is(x, arith.True) || y == z:
			return y
		case b.is(x, 0):
			return z
		}
	case arith.IAdd, arith.Xor:
		return b.withIdentity(x, y, 0)
	case arith.Or, arith.UMax:
		return b.inLattice(x, y, 0, arith.True)
	case arith.And, arith.UMin:
		return b.inLattice(x, y, arith.True, 0)
	case arith.IMul:
		if b.is(x, 0) || b.is(y, 0) {
			return b.Const(0)
		}
		return b.withIdentity(x, y, 1)
	case arith.ISub, arith.ShiftLeft, arith.SShiftRight, arith.UShiftRight:
		if b.is(y, 0) {
			return x
		}
	case arith.FDiv: // a power of two has an exact reciprocal
		if divisor, ok := b.Known(y); ok && divisor<<9 == 0 && 0x1p-126 <= arith.Float(divisor) && arith.Float(divisor) <= 0x1p126 {
			return b.Do(arith.FMul, x, b.Const(arith.Word(1/arith.Float(divisor))))
		}
	case arith.ULess:
		if b.is(y, 0) {
			return y
		}
	case arith.UDiv, arith.UMod:
		if divisor, ok := b.Known(y); ok && bits.OnesCount32(divisor) == 1 {
			if fn == arith.UMod {
				return b.Do(arith.And, x, b.Const(divisor-1))
			}
			return b.Do(arith.UShiftRight, x, b.Const(uint32(bits.TrailingZeros32(divisor))))
		}
	default:
	}
	return 0
}

func (b *Builder) withIdentity(x, y Value, identity uint32) Value {
	switch {
	case b.is(x, identity):
		return y
	case b.is(y, identity):
		return x
	}
	return 0
}

// inLattice simplifies an operation such as and, or, min or max, which has an identity and an absorbing
// element.
func (b *Builder) inLattice(x, y Value, identity, absorbing uint32) Value {
	switch {
	case x == y || b.is(x, absorbing):
		return x
	case b.is(y, absorbing):
		return y
	}
	return b.withIdentity(x, y, identity)
}

// joined returns one of two taints if it stands for both, or none.
func (b *Builder) joined(x, y Value) Value {
	if x == y {
		return x
	}
	return b.withIdentity(x, y, 0)
}
