package interval

import (
	"math"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

func TestTheSRGBBoundsHoldTheFormulaAndNoOtherCode(t *testing.T) {
	linear := func(code int) float64 { // equation 8.17
		if x := float64(code) / 255; x > 0.04045 {
			return math.Pow((x+0.055)/1.055, 2.4)
		}
		return float64(code) / 255 / 12.92
	}
	for code := range 256 {
		w := ToLinear(Exact(bitsOf(float64(code) / 255)))
		if math.Abs(w.Float()-linear(code)) > 1e-6 || w.HoldsFloat(linear(code+1), 0) || w.HoldsFloat(linear(code-1), 0) || w.IsExact() != (code%255 == 0) {
			t.Errorf("code %d gives %+v, want %v", code, w, linear(code))
		}
		if back := ToSRGB(Exact(w.Value)); !back.HoldsFloat(float64(code)/255, 0) || math.Round(255*arith.ToSRGB(w.Float())) != float64(code) {
			t.Errorf("code %d comes back as %v", code, 255*back.Float())
		}
	}
}
