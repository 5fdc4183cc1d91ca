package merge

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// Resolve reduces the samples of each pixel to one (SM-17).
func Resolve(from, to *texel.Image, profile *scene.Profile) {
	pixels := from.Width * from.Height
	plane := pixels * from.TexelWords
	if profile.Resolve > 0 || from.Samples == 1 || from.Format.IsInteger() || from.Format.IsDepth() {
		copy(to.Words, from.Words[max(profile.Resolve-1, 0)%from.Samples*plane:][:plane])
		return
	}
	lean := arith.Lean{Push: profile.Arithmetic, Seed: profile.Seed}
	for first := 0; first < plane; first += from.TexelWords {
		for _, c := range from.Channels {
			code, sum, agree := c.Get(from.Words[first:]), 0.0, true
			for sample := range from.Samples {
				other := c.Get(from.Words[sample*plane+first:])
				sum, agree = sum+c.Value(other), agree && other == code
			}
			if !agree {
				if code = arith.Word(float32(sum / float64(from.Samples))); c.Bits < 32 {
					code = texel.Encode(c.Number, code, lean)
				}
			}
			c.Set(to.Words[first:], code)
		}
	}
}
