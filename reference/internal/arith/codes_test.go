package arith

import (
	"math"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

func TestHalfFloatMayOverflowOrSaturate(t *testing.T) {
	half := scene.Number{Encoding: scene.Floating, Bits: 16}
	for value, want := range map[float64][2]float64{
		1e6: {65504, math.Inf(1)}, -1e6: {math.Inf(-1), -65504}, 65504: {65504, 65504}, math.Inf(1): {math.Inf(1), math.Inf(1)},
	} {
		if low, high := Codes(half, value); half.Value(low) != want[0] || half.Value(high) != want[1] {
			t.Errorf("%g lies between %g and %g, want %g", value, half.Value(low), half.Value(high), want)
		}
	}
}
