package interval

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/scene"
)

// A pair is a bound, and a value that some legal driver has in its place.
type pair struct {
	bound  Word
	driver uint32
}

func float(x float32) Word { return Exact(arith.Word(x)) }

func leaf(random *rand.Rand) pair {
	var word uint32
	switch random.IntN(5) {
	case 0:
		word = uint32(random.IntN(40) - 8)
	case 1:
		word = []uint32{0xFF, 0xFFFF, 0xFF00, arith.SignBit, ^arith.SignBit, arith.True, random.Uint32() >> 2}[random.IntN(7)]
	case 2:
		word = arith.Word(float32(random.IntN(17)-8) / 2)
	default:
		word = arith.Word(float32(random.NormFloat64() * math.Pow(10, float64(random.IntN(5)-2))))
	}
	return pair{Exact(word), word}
}

// Chains of random operations, on a driver that takes either end of every spread.
func TestEveryLegalResultIsWithinTheBound(t *testing.T) {
	bounded := 0
	for seed := range uint64(20000) {
		random, pusher := rand.New(rand.NewPCG(seed, 0)), arith.Pusher{Push: scene.PushSeeded, Seed: seed}
		pool := []pair{leaf(random), leaf(random), leaf(random)}
		for range 24 {
			op := arith.Op(random.IntN(int(arith.OpCount)))
			var x [3]pair
			for i := range x {
				if x[i] = pool[len(pool)-1-random.IntN(min(len(pool), 6))]; random.IntN(3) == 0 {
					x[i] = leaf(random)
				}
			}
			if op == arith.Equal && x[0].bound.Same(&x[1].bound) || op == arith.Slack && (x[1].bound.Value|x[2].bound.Value|x[1].driver|x[2].driver)&arith.SignBit != 0 {
				continue // one is assumed to be a copy; the other is never negative
			}
			next := pair{Do(op, &x[0].bound, &x[1].bound, &x[2].bound), pusher.Function(op)(x[0].driver, x[1].driver, x[2].driver)}
			if op >= arith.FAdd && next.driver&infinity == 0 && next.bound.form == floats || next.driver&^arith.SignBit == 0 || next.bound.Value&^arith.SignBit == 0 && next.bound.IsExact() || next.driver&infinity == infinity && op >= arith.FAdd {
				continue // the sign of a zero and what follows from an overflow are not followed
			}
			if !next.bound.Holds(next.driver) || !next.bound.Holds(next.bound.Value) {
				t.Fatalf("seed %d: operation %d of %+v gives %#x (%g), outside %+v", seed, op, x, next.driver, arith.Float(next.driver), next.bound)
			}
			if pool = append(pool, next); !next.bound.IsExact() && !next.bound.IsWide() {
				bounded++
			}
		}
	}
	if bounded < 10000 {
		t.Errorf("only %d results had a narrow bound", bounded)
	}
}

func TestASumHoldsEveryOrderOfItsTerms(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 1))
		terms, bound := make([]float32, 2+random.IntN(30)), Exact(0)
		for i := range terms {
			terms[i] = float32(random.IntN(9)-4) * float32(math.Pow(10, float64(random.IntN(10)-1)))
			bound = Do2(arith.FAdd, bound, float(terms[i]))
		}
		random.Shuffle(len(terms), func(i, j int) { terms[i], terms[j] = terms[j], terms[i] })
		var sum float32
		for _, term := range terms {
			sum += term
		}
		if !bound.HoldsFloat(float64(sum), 0) {
			t.Fatalf("%v adds up to %g, outside %+v", terms, sum, bound)
		}
	}
}

func TestWhatNoDriverCanRoundStaysExact(t *testing.T) {
	sum := Exact(0)
	for i := range 1000 {
		sum = Do2(arith.FAdd, sum, Do2(arith.FMul, float(float32(i)+0.5), float(3)))
	}
	if quarter := Do2(arith.FDiv, sum, float(4)); !quarter.Is(arith.Word(375000)) { // 3 · 1000²/2 / 4
		t.Errorf("got %+v", quarter)
	}
}

func TestPackedFieldsKeepTheirOwnBounds(t *testing.T) {
	low, high := Signed(127, 127, 128), Signed(3, 2, 3)
	packed := Do2(arith.Or, Do2(arith.And, low, Exact(0xFF)), Do2(arith.ShiftLeft, Do2(arith.And, high, Exact(0xFF)), Exact(8)))
	for bits, want := range map[uint32]bool{0x37F: true, 0x280: true, 0x281: false, 0x300: false, 0x47F: false, 0x1037F: false} {
		if packed.Holds(bits) != want {
			t.Errorf("%#x: want %t", bits, want)
		}
	}
	if again := Do2(arith.UShiftRight, packed, Exact(8)); !again.Holds(2) || again.Holds(4) || packed.IsWide() {
		t.Errorf("unpacked %+v from %+v", again, packed)
	}
}

func TestTwoWordsWithNoBoundNeedNotBeEqual(t *testing.T) {
	a, b := Anything(7), Anything(7)
	if equal := Equal(&a, &b); equal.IsExact() || !a.IsWide() {
		t.Errorf("got %+v", equal)
	}
}
