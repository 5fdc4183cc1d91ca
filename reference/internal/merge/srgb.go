package merge

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/texel"
)

const largestSRGB = 255

// linearOf has the linear value of each sRGB code, and linearAbove that of the point halfway to the next code.
var linearOf, linearAbove = func() (of [largestSRGB + 1]uint32, above [largestSRGB]float32) {
	for code := range of {
		of[code] = arith.Word(float32(arith.ToLinear(float64(code) / largestSRGB)))
	}
	for code := range above {
		above[code] = float32(arith.ToLinear((float64(code) + 0.5) / largestSRGB))
	}
	return of, above
}()

// decodeSRGB makes the red, green and blue of stored colours linear.
func decodeSRGB(color texel.Color) {
	for _, words := range color[:3] {
		for lane, word := range words {
			words[lane] = linearOf[uint8(float32(arith.Float(word)*largestSRGB)+0.5)]
		}
	}
}

// encodeSRGB returns linear colours in the sRGB encoding (17.3.7).
func (m *Merger) encodeSRGB(color texel.Color, lanes int) texel.Color {
	encoded := colorOf(&m.blender.result, lanes)
	for i, words := range encoded[:3] {
		for lane, word := range color[i][:lanes] {
			if m.conversions.Pushed() {
				words[lane] = arith.Word(float32(arith.ToSRGB(float64(arith.Float(word)))))
				continue
			}
			code, _ := slices.BinarySearch(linearAbove[:], arith.Float(word))
			words[lane] = arith.Word(float32(code) / largestSRGB)
		}
	}
	encoded[3] = color[3]
	return encoded
}
