package arith

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

var specialOperands = []float32{
	0, float32(math.Copysign(0, -1)), 1, -1, 2, -2, 3, -3, 0.5, 127, 128, -126, -149, -150, 88.7, 88.8, 1e30, -1e30,
	math.Pi, math.Pi / 2, LargestAngle, LargestAngle + 1, math.MaxFloat32, math.SmallestNonzeroFloat32,
	float32(math.Inf(1)), float32(math.Inf(-1)), float32(math.NaN()),
}

// checkAccuracy also checks that the spread holds both the result and the true value.
func checkAccuracy(t *testing.T, op Op, a, b uint32, want float64) {
	t.Helper()
	got := op.Function()(a, b, 0)
	if got != Word(float32(want)) && (want == 0 || !(math.Abs(wide(got)-want) <= 0.51*scene.Float.Step(want))) {
		t.Fatalf("operation %d of %g and %g gives %g, want %g", op, Float(a), Float(b), Float(got), want)
	}
	low, high := op.Spread(a, b, 0)
	if Float(low) > min(Float(got), float32(want)) || Float(high) < max(Float(got), float32(want)) {
		t.Fatalf("operation %d of %g and %g is %g, outside %g to %g", op, Float(a), Float(b), want, Float(low), Float(high))
	}
}

func TestSeriesAreWithinHalfAUnit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	// Near 1, math.Log2 loses digits that math.Log keeps.
	exactLog2 := func(x float64) float64 { return math.Log(x) / math.Ln2 }
	for op, exact := range map[Op]func(float64) float64{Exp: math.Exp, Exp2: math.Exp2, Log: math.Log, Log2: exactLog2, Sin: math.Sin, Cos: math.Cos} {
		check := func(a uint32) { checkAccuracy(t, op, a, 0, exact(wide(a))) }
		for _, x := range specialOperands {
			check(Word(x))
		}
		for range 50_000 {
			check(random.Uint32())
			check(Word(random.Float32()*300 - 150))
			check(Word(1) + random.Uint32N(2000) - 1000)
		}
	}
}

func TestSineIsAccurateAtItsZeros(t *testing.T) {
	for quarter := 0.0; quarter*math.Pi/2 < LargestAngle; quarter++ {
		angle := Word(float32(quarter * math.Pi / 2))
		checkAccuracy(t, Sin, angle, 0, math.Sin(wide(angle)))
		checkAccuracy(t, Cos, angle, 0, math.Cos(wide(angle)))
	}
}

func TestPowIsWithinHalfAUnit(t *testing.T) {
	check := func(a, b uint32) { checkAccuracy(t, Pow, a, b, math.Pow(wide(a), wide(b))) }
	for _, x := range specialOperands {
		for _, y := range specialOperands {
			check(Word(x), Word(y))
		}
	}
	random := rand.New(rand.NewPCG(2, 2))
	for range 50_000 {
		check(random.Uint32(), random.Uint32())
		check(random.Uint32()>>1, Word(random.Float32()*2-1))
		check(Word(random.Float32()*2), Word(random.Float32()*500-250))
	}
}

func TestExactPowersStayExact(t *testing.T) {
	for n := -149; n < 128; n++ {
		exponent, power := Word(float32(n)), Word(float32(math.Ldexp(1, n)))
		if Exp2.Function()(exponent, 0, 0) != power || Log2.Function()(power, 0, 0) != exponent || Pow.Function()(Word(2), exponent, 0) != power {
			t.Errorf("2 to the power of %d is not exact", n)
		}
	}
	for n := float32(0); n < 4096; n++ {
		if Pow.Function()(Word(n), Word(2), 0) != Word(n*n) || Pow.Function()(Word(n*n), Word(0.5), 0) != Word(n) {
			t.Errorf("the square of %g is not exact", n)
		}
	}
}
