package texel

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// AlwaysFilters reports whether every lookup mixes texels, whatever its level of detail.
func (v *View) AlwaysFilters() bool {
	return v.Sampler.Min == scene.Linear && v.Sampler.Mag == scene.Linear && !v.Channels[0].IsInteger()
}

// Tilt moves the results of some lookups by a step of the format, if the view always filters.
// Filtering need be no finer than that (RAS-4). It skips the channels whose register is nil.
func (v *View) Tilt(color Color, side arith.Pusher) {
	if !v.AlwaysFilters() {
		return
	}
	sign := side.Sign()
	for i, source := range v.Swizzle {
		if source >= Zero || int(source) >= len(v.Channels) {
			continue
		}
		number := v.Precision(int(source))
		if number.Encoding == scene.Unorm {
			moveUnorms(color[i], float32(sign*number.Step(0)))
			continue
		}
		for lane, word := range color[i] {
			color[i][lane] = moveFiltered(word, number, sign)
		}
	}
}

// moveUnorms is [moveFiltered] for the common case, in short.
func moveUnorms(words simd.Register, by float32) {
	const one = 0x3F800000
	for lane, word := range words {
		if word-1 < one-1 { // the words of positive floats count up with them
			moved := int32(math.Float32bits(arith.Float(word) + by))
			words[lane] = uint32(min(max(moved, 0), one))
		}
	}
}

// moveFiltered moves a filtered value by some steps of its type. Every sampler gets 0 and 1 right.
func moveFiltered(word uint32, number scene.Number, steps float64) uint32 {
	x := float64(arith.Float(word))
	if x == 0 || x == 1 {
		return word
	}
	moved := x + float64(steps*number.Step(x))
	switch {
	case x > 0 && moved < 0:
		moved = 0
	case number.Encoding != scene.Floating && (moved > 1 || moved < -1):
		moved = min(max(moved, -1), 1)
	}
	return arith.Word(float32(moved))
}
