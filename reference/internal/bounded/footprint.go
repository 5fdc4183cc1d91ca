package bounded

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// A footprint is the texels of one mip level that a lookup may read.
type footprint struct {
	*lookup
	index int
	level scene.Level
	axes  int
	at    [3]raster.Range // in texels; for linear filtering, from the centre of the first
}

// maxFootprint is about the most texels that are looked at one by one. A lookup that may
// reach more may give any value of the tiles around them.
const maxFootprint = 72

func (l *lookup) footprint(index int, filter scene.Filter) footprint {
	f := footprint{lookup: l, index: index, level: l.texture.Levels[index], axes: l.texture.Axes(), at: [3]raster.Range{2: l.layer}}
	for axis := range f.axes {
		r, scale, shift := l.position[axis], l.texture.Scale(f.level, axis), float64(l.offset[axis])
		if filter == scene.Linear {
			shift -= 0.5
		}
		r = raster.Range{Value: r.Value*scale + shift, Low: r.Low*scale + shift, High: r.High*scale + shift}
		if r.Low != r.High || r.Value != math.Floor(r.Value) {
			err := texel.SubtexelStep + conversionError*max(-r.Low, r.High)
			r.Low, r.High = r.Low-err, r.High+err
		}
		if math.IsNaN(r.Low + r.High) {
			r.Low, r.High = math.Inf(-1), math.Inf(1)
		}
		if filter == scene.Linear && r.High-r.Low < 1 {
			r.Value = l.drifted(r, axis)
		}
		const far = 1 << 30
		f.at[axis] = clampRange(r, -far, far)
		if l.texture.Seamless && filter == scene.Nearest {
			f.at[axis] = clampRange(r, 0, scale-0.5)
		}
	}
	return f
}

// drifts has, by way, the direction in which the reference's own point is moved within its bound. The first ways leave it.
var drifts = [...][3]float64{3: {1, 1, 1}, {-1, -1, -1}, {1, -1}, {-1, 1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}

// drifted moves a point halfway to an end of its range, so that some way comes near to where a driver has put it.
func (l *lookup) drifted(r raster.Range, axis int) float64 {
	switch way := l.machine.Way; {
	case way < 0 || way >= len(drifts) || drifts[way][axis] == 0:
		return r.Value
	case drifts[way][axis] < 0:
		return (r.Value + r.Low) / 2
	}
	return (r.Value + r.High) / 2
}

func (f *footprint) isSmall() bool {
	texels := 1.0
	for _, r := range f.at {
		texels *= r.High - r.Low + 2
	}
	return texels <= maxFootprint
}

// level returns the texel that one level gives.
func (l *lookup) level(index int, filter scene.Filter) color {
	f := l.footprint(index, filter)
	if filter == scene.Linear {
		return f.linear()
	}
	for axis := range f.axes {
		f.at[axis] = l.whole(f.at[axis], uint32(4*index+axis)<<2, true)
	}
	return f.anyOf()
}

// gather returns one component of the four texels that linear filtering would mix.
func (l *lookup) gather() (result color) {
	first := l.footprint(0, scene.Linear)
	for axis := range first.axes {
		first.at[axis] = l.whole(first.at[axis], uint32(axis), true)
	}
	for i, corner := range texel.GatherOrder {
		f := first
		for axis, by := range corner {
			r := &f.at[axis]
			r.Value, r.Low, r.High = r.Value+float64(by), r.Low+float64(by), r.High+float64(by)
		}
		result[i] = l.swizzled(new(f.anyOf()), int(l.arg(ir.LevelArg).Value&3))
	}
	return result
}

// anyOf returns a texel that may be any of a footprint of whole numbers.
func (f *footprint) anyOf() color {
	result := f.read([3]int{int(f.at[0].Value), int(f.at[1].Value), int(f.at[2].Value)})
	if !f.isSmall() {
		return result.join(new(f.hull()))
	}
	for z := f.at[2].Low; z <= f.at[2].High; z++ {
		for y := f.at[1].Low; y <= f.at[1].High; y++ {
			for x := f.at[0].Low; x <= f.at[0].High; x++ {
				if x != f.at[0].Value || y != f.at[1].Value || z != f.at[2].Value {
					result = result.join(new(f.read([3]int{int(x), int(y), int(z)})))
				}
			}
		}
	}
	return result
}

// plane returns the plane of a slice or a layer. In a cube, that is the lookup's face.
func (f *footprint) plane(layer int) int {
	if f.texture.IsCube() {
		return layer*texel.Faces + f.face
	}
	return layer
}

// read returns the texel at a place, which may lie outside the level.
func (f *footprint) read(at [3]int) color {
	at[2] = f.plane(at[2])
	switch texels, count := f.texture.Locate(f.level, at); count {
	case 0:
		return f.border()
	case 1:
		return f.readTexel(texels[0])
	default:
		return f.corner(texels)
	}
}

func (f *footprint) readTexel(index int) color {
	return f.compared(f.texel(index, !f.convertsLast), index)
}

// The border colour is clamped, and may or may not be rounded to the format (8.14.2), or converted like an sRGB texel.
func (f *footprint) border() color {
	result := color{3: interval.Exact(f.texture.Absent(3))}
	for i, c := range f.texture.Channels {
		value := f.texture.Sampler.Border[i]
		if c.IsInteger() {
			result[i] = interval.Join(new(interval.Exact(texel.Decode(c.Number, c.Code(value)))), new(interval.Stored(interval.Exact(uint32(int64(value))), c.Number)))
			result[i] = interval.Join(&result[i], new(interval.Exact(uint32(int64(value)))))
			continue
		}
		result[i] = interval.Stored(floatWord(value), c.Number)
		if !isNormalized(c.Number) {
			result[i] = interval.Join(&result[i], new(floatWord(value)))
		} else if value != 0 && value != 1 {
			result[i] = converted(&result[i], c.Number)
		}
		if isNormalized(c.Number) && f.takesOtherScheme() {
			result[i] = interval.Join(new(floatWord(min(max(value, lowest(c.Number)), 1))), &result[i])
		}
		if f.texture.IsSRGB(i) && !f.convertsLast {
			result[i] = interval.Join(&result[i], new(interval.ToLinear(result[i])))
		}
	}
	return f.compared(result, -1)
}

// A block holds the texels around a footprint, each channel as a range.
type block struct {
	first, size [3]int
	texels      [][4]raster.Range
}

// linear filters. The result is linear along each axis between two texels, so it
// is extreme at an end of the footprint or at a texel within it.
func (f *footprint) linear() color {
	var hull *color
	if !f.isSmall() {
		hull = new(f.hull())
		for axis := range f.at {
			f.at[axis].Low, f.at[axis].High = f.at[axis].Value, f.at[axis].Value
		}
	}
	b := f.load()
	sum := b.mix([3]float64{f.at[0].Value, f.at[1].Value, f.at[2].Value})
	var room [3][4]float64
	xs, ys, zs := stops(room[0][:0], f.at[0]), stops(room[1][:0], f.at[1]), stops(room[2][:0], f.at[2])
	for _, z := range zs {
		for _, y := range ys {
			for _, x := range xs {
				for i, r := range b.mix([3]float64{x, y, z}) {
					sum[i].Low, sum[i].High = min(sum[i].Low, r.Low), max(sum[i].High, r.High)
				}
			}
		}
	}
	result, steps := color{3: interval.Exact(f.texture.Absent(3))}, f.axes
	if len(b.texels) == 1 {
		steps = 1
	}
	for i := range f.texture.Channels {
		if hull != nil {
			sum[i].Low, sum[i].High = hull[i].FloatRange()
			f.reason.Inherit(&hull[i])
		} else if f.axes > 1 { // a single weight is as good as the position
			extremes := b.extremes(i)
			sum[i] = misweighed(sum[i], extremes, 1<<f.axes)
			f.seen[i].Low, f.seen[i].High = min(f.seen[i].Low, extremes.Low), max(f.seen[i].High, extremes.High)
		}
		result[i] = filtered(sum[i], f.texture.Precision(i), steps)
	}
	return result
}

// extremes returns the least and the greatest value of a channel.
func (b *block) extremes(channel int) raster.Range {
	r := b.texels[0][channel]
	for i := range b.texels {
		r.Low, r.High = min(r.Low, b.texels[i][channel].Low), max(r.High, b.texels[i][channel].High)
	}
	return r
}

// misweighed allows for a sampler that rounds the weight of each of some texels to 8 bits, as it does a position.
// The weights still add up to one, so at worst half of them gain a step from the other half.
func misweighed(mix, texels raster.Range, count int) raster.Range {
	err := float64(count) / 2 * texel.SubtexelStep * (texels.High - texels.Low)
	if math.IsNaN(err) {
		return mix
	}
	mix.Low, mix.High = max(mix.Low-err, min(mix.Low, texels.Low)), min(mix.High+err, max(mix.High, texels.High))
	return mix
}

// stops appends the ends of a range, and the whole numbers between them.
func stops(list []float64, r raster.Range) []float64 {
	for at := r.Low; at < r.High; at = math.Floor(at) + 1 {
		list = append(list, at)
	}
	return append(list, r.High)
}

func (f *footprint) load() block {
	b := block{texels: f.machine.texels[:0]}
	for axis, r := range f.at {
		b.first[axis] = int(math.Floor(r.Low))
		b.size[axis] = int(math.Ceil(r.High)) - b.first[axis] + 1
	}
	for i := range b.size[0] * b.size[1] * b.size[2] {
		at := coordinates(i, b.size)
		var ranges [4]raster.Range
		texel := f.read([3]int{b.first[0] + at[0], b.first[1] + at[1], b.first[2] + at[2]})
		for channel := range texel {
			ranges[channel] = rangeOf(&texel[channel])
			f.reason.Inherit(&texel[channel])
		}
		b.texels = append(b.texels, ranges)
	}
	f.machine.texels = b.texels
	return b
}

func (b *block) mix(at [3]float64) (sum [4]raster.Range) {
	var first [3]int
	var shares [3]float64
	for axis := range at {
		whole := math.Floor(at[axis])
		first[axis], shares[axis] = int(whole)-b.first[axis], at[axis]-whole
	}
	for corner := range 8 {
		weight := 1.0
		for axis, share := range shares {
			weight *= [2]float64{1 - share, share}[corner>>axis&1]
		}
		if weight == 0 {
			continue
		}
		texel := &b.texels[((first[2]+corner>>2)*b.size[1]+first[1]+corner>>1&1)*b.size[0]+first[0]+corner&1]
		for i := range sum {
			sum[i].Value += float64(weight * texel[i].Value)
			sum[i].Low += float64(weight * texel[i].Low)
			sum[i].High += float64(weight * texel[i].High)
		}
	}
	for i := range sum { // the weights need not add up to exactly one
		if r := &sum[i]; r.Low == r.High {
			r.Low = float64(arith.Float(arith.Word(float32(r.Low))))
			r.High = r.Low
		}
	}
	return sum
}
