package interval

import "github.com/glcheck/glcheck/reference/internal/arith"

// OpenGL states no precision for the sRGB conversions (TEX-10). Direct3D does, in codes of the encoded side.
const (
	decodingError = 0.5 / 255
	encodingError = 0.1 / 255 // beyond the half code that rounding to the nearest would cost
)

// ToLinear converts a channel out of the sRGB encoding.
func ToLinear(encoded Word) Word { return convertColor(encoded, arith.ToLinear, decodingError, 0) }

// ToSRGB converts a channel to the sRGB encoding. [Stored] then rounds it.
func ToSRGB(linear Word) Word { return convertColor(linear, arith.ToSRGB, 0, encodingError) }

// convertColor applies a rising function with an error before and after it. Black and white stay exact.
func convertColor(w Word, convert func(float64) float64, before, after float64) Word {
	end := func(x, direction float64) float64 {
		if x <= 0 || x >= 1 {
			return min(max(x, 0), 1)
		}
		return min(max(convert(x+float64(direction*before))+float64(direction*after), 0), 1)
	}
	low, high := w.FloatRange()
	converted := Floats(bitsOf(end(w.Float(), 0)), end(low, -1), end(high, 1))
	converted.Inherit(&w)
	return converted
}
