package arith

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

func TestSpreadsFollowThePrecisionTable(t *testing.T) {
	const ulp = 0x1p-23 // of numbers from 1 to 2
	for _, c := range []struct {
		name      string
		op        Op
		a, b      float32
		low, high float64
	}{
		{"an exact sum has one result", FAdd, 1, 0.5, 1.5, 1.5},
		{"an inexact sum has both neighbours", FAdd, 1, 0x1p-30, 1, 1 + ulp},
		{"a denormal product may be flushed", FMul, 0x1p-100, 0x1p-40, 0, 0x1p-140},
		{"a quotient by a power of two is exact", FDiv, 3, 2, 1.5, 1.5},
		{"another quotient has 2.5 units", FDiv, 4.5, 3, 1.5 - 3*ulp, 1.5 + 3*ulp},
		{"a tie rounds either way", Round, 2.5, 0, 2, 3},
		{"a logarithm near 1 has an absolute error", Log2, 1, 0, -0x1p-21, 0x1p-21},
	} {
		low, high := c.op.Spread(Word(c.a), Word(c.b), 0)
		if wide(low) != c.low || wide(high) != c.high {
			t.Errorf("%s: the spread is %x to %x, want %x to %x", c.name, wide(low), wide(high), c.low, c.high)
		}
	}
}

func TestLdexpMayFlushBelowTheLowestExponent(t *testing.T) {
	for _, c := range []struct {
		x         float32
		exponent  int32
		low, high float64
	}{{0x1p100, -126, 0x1p-26, 0x1p-26}, {0x1p100, -127, 0, 0x1p-27}, {-0x1p100, -127, -0x1p-27, 0}} {
		if low, high := Ldexp.Spread(Word(c.x), uint32(c.exponent), 0); wide(low) != c.low || wide(high) != c.high {
			t.Errorf("ldexp(%x, %d) spreads from %x to %x, want %x to %x", c.x, c.exponent, wide(low), wide(high), c.low, c.high)
		}
	}
}

func TestSpreadsHoldTheReferenceResult(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	operand := func() uint32 { return Word(float32(random.NormFloat64() * math.Exp2(float64(random.IntN(12)-6)))) }
	for op := range OpCount {
		for i := 0; i < 2000 && op.Inexact() && op != ToHalf && op != Slack; i++ {
			a, b, c := operand(), operand(), operand()
			result := op.Function()(a, b, c)
			if low, high := op.Spread(a, b, c); Float(result) < Float(low) || Float(high) < Float(result) {
				t.Fatalf("operation %d of %g and %g gives %g, outside %g to %g", op, Float(a), Float(b), Float(result), Float(low), Float(high))
			}
		}
	}
}

func TestCodesAreTheTwoNeighbours(t *testing.T) {
	unorm8 := scene.Number{Encoding: scene.Unorm, Bits: 8}
	for value, want := range map[float64][2]uint32{0: {0, 0}, 1: {255, 255}, 7: {255, 255}, 0.5: {127, 128}, 0.001: {0, 1}, 0.999: {254, 255}} {
		if low, high := Codes(unorm8, value); [2]uint32{low, high} != want {
			t.Errorf("%v lies between the codes %d and %d, want %v", value, low, high, want)
		}
	}
}
