package bounded

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
)

// applyMasks applies glSampleMaski and glSampleCoverage.
func (f *fragmentStage) applyMasks(g *fragment, sample int, covered interval.Word) interval.Word {
	fb := f.Framebuffer
	switch {
	case !fb.Multisampled() || covered.Is(0):
	case fb.SampleMask && fb.ClearedSamples>>sample&1 != 0:
		return interval.False
	case fb.SampleCoverage != nil:
		kept := f.isKept(g, sample, floatWord(fb.SampleCoverage.Value), nil)
		if fb.SampleCoverage.Invert {
			kept = interval.Not(kept)
		}
		return interval.And(covered, kept)
	}
	return covered
}

// isKept turns a fraction into a mask. Only none at 0 and all at 1 are certain, and
// that one fraction gives one pixel the same mask each time (SM-11). Sources are the
// fragment's colours, or nil before the shader.
func (f *fragmentStage) isKept(g *fragment, sample int, fraction interval.Word, sources [][2]color) interval.Word {
	r := rangeOf(&fraction)
	if r.High <= 0 || r.Low >= 1 {
		return interval.Bool(r.Low >= 1)
	}
	var key uint64
	if sources != nil {
		key = 1
	}
	if !fraction.IsExact() {
		key = arith.Hash(key, uint32(f.step), f.triangle.serial)
	}
	own := float64(sample)+0.5 <= r.Value*float64(f.Framebuffer.Samples)
	if f.Way == AimedWay && len(sources) > 0 {
		own = f.hasGivenColor(g, sample, &sources[0][0])
	}
	kept := f.chooser.choose(choice{f.ownerAt(g.x, g.y, sample), arith.Hash(key, fraction.Value, uint32(sample), uint32(f.Framebuffer.Samples))}, own, r.Value, f.cause(Coverage))
	if !kept.IsExact() {
		kept.Owner = kept.Owner.With(fraction.Owner)
	}
	return kept
}

// hasGivenColor reports whether a colour is close to what is given for a sample of the first attachment.
func (f *fragmentStage) hasGivenColor(g *fragment, sample int, source *color) bool {
	target := &f.Framebuffer.Color[0]
	given := f.Given[target.Name]
	if given == nil {
		return true
	}
	texel := given[target.Cell(g.x, g.y, sample)*target.TexelWords:]
	for i, c := range target.Channels {
		if stored := interval.Stored(source[i], c.Number); !interval.NearFloat(stored.Float(), c.Value(c.Get(texel)), 1) {
			return false
		}
	}
	return true
}
