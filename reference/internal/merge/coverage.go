package merge

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
)

// ApplyMasks applies glSampleCoverage and glSampleMaski.
func (m *Merger) ApplyMasks(b *raster.Batch, covered []simd.Mask) {
	if !m.Multisampled() {
		return
	}
	for sample, lanes := range covered {
		if m.SampleMask && m.ClearedSamples>>sample&1 != 0 {
			clear(lanes)
		}
	}
	if c := m.SampleCoverage; c != nil {
		for lane := range b.Lanes {
			kept := m.pattern(float32(c.Value), b.Pixel[lane])
			if c.Invert {
				kept = ^kept
			}
			keep(covered, lane, kept)
		}
	}
}

// ApplyAlpha applies alpha-to-coverage.
func (m *Merger) ApplyAlpha(b *raster.Batch, covered []simd.Mask, alpha simd.Register) {
	for lane := range b.Lanes {
		keep(covered, lane, m.pattern(arith.Float(alpha[lane]), b.Pixel[lane]))
	}
}

// pattern returns the samples that a coverage value keeps. Only none at 0 and
// all at 1 are certain (SM-11).
func (m *Merger) pattern(value float32, pixel uint32) uint64 {
	switch {
	case !(value > 0):
		return 0
	case value >= 1:
		return math.MaxUint64
	case m.borderlines.Pushed():
		return m.borderlines.Bits(pixel, arith.Word(value))
	}
	return 1<<int(math.Round(float64(value)*float64(m.Samples))) - 1
}

func keep(covered []simd.Mask, lane int, samples uint64) {
	for sample, lanes := range covered {
		if samples>>sample&1 == 0 {
			lanes.Remove(lane)
		}
	}
}
