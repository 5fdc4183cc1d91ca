package bounded

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/transfer"
	"github.com/glcheck/glcheck/scene"
)

// A blit is a blit or a resolve in progress.
type blit struct {
	*transfer.Blit
	run            *Run
	from           *store
	source, target []scene.Channel
	cause          interval.Cause
}

// blitSlack is how far from its exact place a blit may sample, in texels: as far as a sampler (TR-6).
const blitSlack = 1.0 / 256

func (r *Run) blit(step *scene.Blit, focus *region) {
	to := r.stores[step.To]
	if transfer.OverlapsItself(r.Scene, step) {
		to.forget(r.anything(Cause{Kind: Undefined, Step: r.step}))
		return
	}
	b := blit{Blit: transfer.NewBlit(r.Scene, step, r.profile), run: r, from: r.stores[step.From], cause: r.cause(Stretching)}
	b.source, b.target = b.Source.Channels(), b.Target.Channels()
	written := allWords
	if b.Target.IsDepth() { // what drew a depth goes with it
		written = b.Written
		written[depthSource], written[depthProgram] = written[0], written[0]
	}
	if b.Resolves {
		b.cause = r.cause(Resolving)
	}
	for x, y := range focus.within(b.Reach.Rect) {
		r.Work += len(b.target) * max(b.From.Planes, b.Reach.Planes)
		for sample := range b.Reach.Planes {
			cell, texel := b.Reach.Cell(x, y, sample), b.convert(b.fetch(x, y, sample))
			if b.mayBeLeft(0, x) || b.mayBeLeft(1, y) {
				texel = b.orUnchanged(x, y, texel, to.wordsAs(cell, b.Target))
			}
			for channel := range texel {
				mark(&texel[channel], b.cause)
			}
			to.setWords(cell, to.fromView(texel, b.Target), written)
		}
	}
}

// mayBeLeft reports whether a pixel's source lies outside the image, or so near that clipping to whole pixels may drop it.
func (b *blit) mayBeLeft(axis, pixel int) bool {
	a := b.Axes[axis]
	centre, margin := a.Centre(pixel), 0.0
	if a.Scale() != 1 {
		margin = a.Scale() / 2
	}
	return a.IsClipped() && (centre < margin || centre > float64(a.Limit)-margin)
}

// orUnchanged lets a pixel with no source keep its value, or take that of the source's edge.
func (b *blit) orUnchanged(x, y int, texel, old color) color {
	isWritten := b.To.Rect.Min.X <= x && x < b.To.Rect.Max.X && b.To.Rect.Min.Y <= y && y < b.To.Rect.Max.Y
	if isWritten == b.departs(2) {
		texel, old = old, texel
	}
	return b.either(texel, old)
}

// departs reports whether this way makes one of a blit's choices otherwise than the reference; each is a bit of the way.
// A driver mostly chooses alike for all pixels, and so does a way. It moves only the value: the bound holds both outcomes.
func (b *blit) departs(question int) bool { return max(b.run.Way, 0)>>question&1 != 0 }

// either returns a texel that has the first one's value, and may be either.
func (*blit) either(own, other color) color {
	for channel := range own {
		isSame := own[channel].Same(&other[channel])
		own[channel] = interval.Join(&own[channel], &other[channel])
		if !isSame {
			own[channel].Owner = interval.Many
		}
	}
	return own
}

// fetch returns what a pixel gets from the source, before it is converted to the target's format.
func (b *blit) fetch(x, y, sample int) color {
	if b.IsLinear {
		return b.filter(x, y)
	}
	left, right := b.nearest(0, x)
	below, above := b.nearest(1, y)
	row := func(y int) color {
		texel := b.pixel(left, y, sample)
		if right != left {
			texel = b.either(texel, b.pixel(right, y, sample))
		}
		return texel
	}
	if above != below {
		return b.either(row(below), row(above))
	}
	return row(below)
}

// nearest returns the texel that this way takes along an axis, and the other that a driver may take near a border.
func (b *blit) nearest(axis, pixel int) (own, other int) {
	a := b.Axes[axis]
	texelAt := func(at float64) int { return min(max(int(math.Floor(at)), 0), a.Limit-1) }
	centre := a.Centre(pixel)
	own = texelAt(centre)
	other = texelAt(centre-blitSlack) + texelAt(centre+blitSlack) - own
	if b.departs(axis) {
		return other, own
	}
	return own, other
}

func (b *blit) pixel(x, y, sample int) color {
	if b.Resolves {
		return b.resolve(x, y)
	}
	return b.texel(x, y, sample%b.From.Planes, b.Decodes && !b.Encodes)
}

func (b *blit) texel(x, y, sample int, decodes bool) color {
	texel := b.from.wordsAs(b.From.Cell(x, y, sample), b.Source)
	for channel := 0; channel < 3 && decodes; channel++ {
		texel[channel] = interval.ToLinear(texel[channel])
	}
	return texel
}

// resolve lets a float lie anywhere among the samples. An integer comes from the sample that the profile names (SM-17).
func (b *blit) resolve(x, y int) color {
	samples, decodes := b.From.Planes, b.Decodes && !b.Encodes
	texel := b.texel(x, y, max(b.run.profile.Resolve-1, 0)%samples, decodes)
	var sums [4]float64
	for sample := range samples {
		other := b.texel(x, y, sample, decodes)
		for channel := range texel {
			if channel >= len(b.source) || !b.source[channel].IsInteger() {
				texel[channel] = interval.Join(&texel[channel], &other[channel])
				sums[channel] += b.mixable(channel, other[channel].Float())
			}
		}
	}
	for channel, c := range b.source {
		if w := &texel[channel]; !c.IsInteger() && !w.IsExact() {
			if b.run.profile.Resolve == 0 && !b.Source.IsDepth() {
				w.Value = arith.Word(float32(b.mixed(channel, sums[channel]/float64(samples))))
			}
			low, high := w.FloatRange()
			*w = interval.Widen(*w, float64(samples)*conversionError*max(-low, high))
		}
	}
	return texel
}

// mixesDecoded reports whether this way mixes a channel that stays in the sRGB encoding as linear values.
// The bound is the same for both: it lies between the values that are mixed.
func (b *blit) mixesDecoded(channel int) bool {
	return channel < 3 && b.Source.IsSRGB() && (b.Encodes || !b.Decodes) && b.Decodes != b.departs(0)
}

func (b *blit) mixable(channel int, value float64) float64 {
	if b.mixesDecoded(channel) {
		return arith.ToLinear(value)
	}
	return value
}

func (b *blit) mixed(channel int, value float64) float64 {
	if b.mixesDecoded(channel) {
		return arith.ToSRGB(value)
	}
	return value
}

// filter bounds a linear lookup. It may be clamped to the source's rectangle, or only to its image (18.3.1).
func (b *blit) filter(x, y int) color {
	var whole, within [2][2]int
	for axis, a := range b.Axes {
		whole[axis][1] = a.Limit - 1
		within[axis][0], within[axis][1] = a.Within()
	}
	texel := b.filterWithin(x, y, whole)
	if within == whole || within[0][0] > within[0][1] || within[1][0] > within[1][1] {
		return texel
	}
	if b.departs(1) {
		return b.either(b.filterWithin(x, y, within), texel)
	}
	return b.either(texel, b.filterWithin(x, y, within))
}

// filterWithin keeps to the first and the last texel along each axis. The filter is linear
// between the centres of texels, so its extremes lie at those or at the ends of the slack.
func (b *blit) filterWithin(x, y int, limits [2][2]int) color {
	places := func(centre float64) []float64 {
		if middle := math.Floor(centre) + 0.5; math.Abs(middle-centre) < blitSlack {
			return []float64{centre, centre - blitSlack, centre + blitSlack, middle}
		}
		return []float64{centre, centre - blitSlack, centre + blitSlack}
	}
	var ranges [4]raster.Range
	var reasons color
	for i, u := range places(b.Axes[0].Centre(x)) {
		for j, v := range places(b.Axes[1].Centre(y)) {
			mix := b.mix(transfer.LinearTaps(u, limits[0][0], limits[0][1]), transfer.LinearTaps(v, limits[1][0], limits[1][1]), &reasons)
			for channel, r := range mix {
				if i+j == 0 {
					ranges[channel] = r
				}
				ranges[channel].Low, ranges[channel].High = min(ranges[channel].Low, r.Low), max(ranges[channel].High, r.High)
			}
		}
	}
	var texel color
	for channel, c := range b.source {
		const mixes = 2
		r := ranges[channel]
		if r.Low != r.High || r.Low != 0 {
			slack := mixes * max(c.Step(max(-r.Low, r.High)), 2*conversionError*max(-r.Low, r.High))
			r.Low, r.High = r.Low-slack, r.High+slack
		}
		texel[channel] = interval.Floats(arith.Word(float32(r.Value)), r.Low, r.High)
		texel[channel].Inherit(&reasons[channel])
	}
	return texel
}

// mix returns the weighted sums of some texels. An sRGB channel may be mixed before or after it is decoded (8.24).
func (b *blit) mix(columns, rows []transfer.Tap, reasons *color) (sums [4]raster.Range) {
	var decoded [4]raster.Range
	add := func(sum *raster.Range, weight float64, w interval.Word) {
		low, high := w.FloatRange()
		*sum = raster.Range{Value: sum.Value + float64(weight*w.Float()), Low: sum.Low + float64(weight*low), High: sum.High + float64(weight*high)}
	}
	for _, row := range rows {
		for _, column := range columns {
			for channel, w := range b.texel(column.Index, row.Index, 0, false) {
				add(&sums[channel], row.Weight*column.Weight, w)
				if b.Decodes && channel < 3 {
					add(&decoded[channel], row.Weight*column.Weight, interval.ToLinear(w))
				}
				reason := like(&reasons[channel], 0)
				reason.Inherit(&w)
				reasons[channel] = reason
			}
		}
	}
	for channel := 0; channel < 3 && b.Decodes; channel++ {
		own, other := wordOf(decoded[channel]), wordOf(sums[channel])
		if b.Encodes {
			own = interval.ToSRGB(own)
		} else {
			other = interval.ToLinear(other)
		}
		if b.departs(0) {
			own, other = other, own
		}
		sums[channel] = rangeOf(new(interval.Join(&own, &other)))
	}
	return sums
}

// convert returns a texel as the target holds it. Between two sRGB images it is still encoded.
func (b *blit) convert(texel color) color {
	for channel, c := range b.target {
		w := texel[channel]
		switch {
		case channel >= len(b.source) && c.IsInteger():
			w = interval.Exact(uint32(transfer.Absent(channel)))
		case channel >= len(b.source):
			w = interval.Exact(arith.Word(float32(transfer.Absent(channel))))
		case b.Encodes && channel < 3:
			if b.Decodes {
				w = interval.ToLinear(w)
			}
			w = interval.ToSRGB(w)
		case c.IsInteger():
			w = b.fit(w, c.Number)
		case c.Number == b.source[channel].Number && w.IsExact() && !b.Decodes:
			continue
		case b.source[channel].Encoding != scene.Floating && !w.Is(0) && !w.Is(arith.Word(1)):
			low, high := w.FloatRange()
			err := conversionError * max(-low, high)
			if b.source[channel].Bits < 8 { // a driver may hold such a format in 8 bits (8.5)
				err = 1.0 / 255
			}
			w = interval.Widen(w, err)
		}
		texel[channel] = interval.Stored(w, c.Number)
	}
	return texel
}

// fit lets an integer that the target cannot hold become any: OpenGL does not say that it is clamped.
func (b *blit) fit(w interval.Word, number scene.Number) interval.Word {
	if stored := interval.Stored(w, number); stored.Same(&w) {
		return w
	}
	if b.departs(0) {
		w = interval.Decode(interval.Code(w, number), number)
	}
	return like(&w, w.Value)
}
