package bounded

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/scene"
)

// This file makes the comparisons of shadow samplers (8.23.1).

// reference returns the value that depths are compared with. For a fixed-point format it is clamped, and may be rounded (TEX-9).
func (l *lookup) reference() raster.Range {
	w, number := l.arg(ir.ReferenceArg), l.texture.Channels[0].Number
	if number.Encoding != scene.Unorm {
		return rangeOf(w)
	}
	r, rounded := clampRange(rangeOf(w), 0, 1), rangeOf(new(interval.Stored(*w, number)))
	return raster.Range{Value: r.Value, Low: min(r.Low, rounded.Low), High: max(r.High, rounded.High)}
}

// outcomes returns the reference's own outcome of comparing a depth, and whether a driver may have the other.
func (l *lookup) outcomes(depthWord *interval.Word) (own, isOpen bool) {
	t, reference, depth := l.texture, l.reference(), rangeOf(depthWord)
	own = t.Passes(reference.Value, depth.Value)
	others := []bool{t.Passes(reference.Low, depth.High), t.Passes(reference.High, depth.Low), own}
	if reference.Low <= depth.High && depth.Low <= reference.High {
		others[2] = t.Passes(0, 0)
	}
	return own, slices.Contains(others, !own)
}

// compared replaces a depth by the outcome of its comparison, for a shadow sampler. Key tells the texels apart.
func (l *lookup) compared(texel color, key int) color {
	if !l.texture.Compares {
		return texel
	}
	own, isOpen := l.outcomes(&texel[0])
	passes := interval.Bool(own)
	if isOpen {
		l.reason.Inherit(&texel[0])
		if l.reason.Cause == 0 {
			l.reason.Cause = l.machine.causeIn(l.step.Pos, Threshold)
		}
		passes = l.choose(own, uint32(key), l.arg(ir.ReferenceArg).Value)
	}
	texel[0] = interval.Select(&passes, new(floatWord(1)), &interval.False)
	return texel
}

// comparedAll is [lookup.compared] for a hull of many texels, whose outcomes are no single choice.
func (l *lookup) comparedAll(hull color) color {
	own, isOpen := l.outcomes(&hull[0])
	l.reason.Inherit(&hull[0])
	hull[0] = interval.Exact(arith.Bool(own) & arith.Word(1))
	if isOpen {
		hull[0] = interval.Floats(hull[0].Value, 0, 1)
	}
	return hull
}
