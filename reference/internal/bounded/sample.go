package bounded

import (
	"math"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// largestGatherOffset is the offset that every driver must support. Beyond its own limit, the result is undefined (8.14.2).
const largestGatherOffset = 8

// A lookup is one use of a sampler (OpenGL 4.6, section 8.14).
type lookup struct {
	*binding
	machine *machine
	step    *step
	lane    int

	position [3]raster.Range // on the face, for a cube
	face     int
	layer    raster.Range
	offset   [3]int

	// convertsLast is set while sRGB texels are filtered as they are encoded.
	convertsLast bool

	// seen has the extremes of each channel, over the texels that have been filtered linearly.
	seen [4]raster.Range

	// reason collects the owners and the causes of all that the result depends on.
	reason interval.Word
}

func (l *lookup) arg(index int) *interval.Word { return l.machine.value(l.step.Args[index], l.lane) }

func (m *machine) sample(s *step, lane int, b *binding) {
	l := &m.lookup
	*l = lookup{binding: b, machine: m, step: s, lane: lane, reason: interval.Anything(0)}
	for axis := range l.position {
		l.position[axis], l.offset[axis] = rangeOf(l.arg(ir.PositionArg+axis)), int(int32(l.arg(ir.OffsetArg+axis).Value))
	}
	for arg := ir.PositionArg; arg <= ir.LevelArg; arg++ {
		l.reason.Inherit(l.arg(arg))
	}
	if layers := b.texture.Layers(); layers > 1 {
		layer := rangeOf(l.arg(ir.LayerArg))
		rounded := raster.Range{Value: layer.Value + 0.5, Low: layer.Low + 0.5 - 0x1p-20, High: layer.High + 0.5}
		l.layer = l.whole(clampRange(rounded, 0, float64(layers-1)), 2, true)
	}
	var result color
	switch {
	case s.Op == ir.Sample:
		base := l.filterOrCompare()
		for i := range result {
			result[i] = b.swizzled(&base, i)
		}
	case l.hasSureOffset():
		result = l.onFaces((*lookup).gather)
	default:
		m.setResults(s, lane, new(m.anything(Cause{Undefined, m.step, s.Pos})))
		return
	}
	for i, w := range result {
		w.Inherit(&l.reason)
		if w.IsWide() && (w.Cause == 0 || m.Cause(w.Cause).Kind == Filtering) {
			w.Cause = m.causeIn(s.Pos, l.greatestFreedom())
		}
		*m.value(s.Result+ir.Value(i), lane) = w
	}
}

// greatestFreedom returns what most likely makes the bound of the lookup wide.
func (l *lookup) greatestFreedom() Kind {
	switch t := l.texture; {
	case t.IsAnisotropic() && l.step.Op == ir.Sample:
		return Anisotropy
	case t.Compares && l.mixesTexels():
		return Comparing
	case t.IsCompressed() && l.arg(ir.LevelArg).IsExact():
		return Decoding
	}
	return Filtering
}

// hasSureOffset reports whether a gather's offset is certain, and within every driver's limit.
func (l *lookup) hasSureOffset() bool {
	return l.arg(ir.OffsetArg).IsExact() && l.arg(ir.OffsetArg+1).IsExact() &&
		min(l.offset[0], l.offset[1]) >= -largestGatherOffset && max(l.offset[0], l.offset[1]) < largestGatherOffset
}

func rangeOf(w *interval.Word) raster.Range {
	low, high := w.FloatRange()
	if math.IsNaN(w.Float()) {
		return raster.Range{Low: low, High: high}
	}
	return raster.Range{Value: w.Float(), Low: low, High: high}
}

func wordOf(r raster.Range) interval.Word {
	return interval.Floats(arith.Word(float32(r.Value)), r.Low, r.High)
}

func clampRange(r raster.Range, low, high float64) raster.Range {
	return raster.Range{Value: min(max(r.Value, low), high), Low: min(max(r.Low, low), high), High: min(max(r.High, low), high)}
}

// choose answers an either-or question of this lookup. In way 0 the answer is "maybe", with the reference's own as its value.
func (l *lookup) choose(own bool, key ...uint32) interval.Word {
	owner := l.machine.invocations[l.lane].owner
	l.reason.Owner = l.reason.Owner.With(owner)
	return l.machine.chooser.choose(choice{owner, arith.Hash(l.machine.site(l.step), key...)}, own, 0.5, 0)
}

// whole rounds a range down. If that leaves two neighbours, which of them the driver takes is an either-or choice.
func (l *lookup) whole(r raster.Range, key uint32, isTexel bool) raster.Range {
	floors := raster.Range{Value: math.Floor(r.Value), Low: math.Floor(r.Low), High: math.Floor(r.High)}
	if floors.Low == floors.High {
		return floors
	}
	m := l.machine
	l.reason.Owner = l.reason.Owner.With(m.invocations[l.lane].owner)
	if floors.High-floors.Low != 1 {
		return floors
	}
	if m.Way <= 0 {
		if isTexel {
			l.reason.Cause = m.causeIn(l.step.Pos, TexelEdge)
		}
		if isTexel && r.High-r.Low <= ruling.Visible { // a wider range is near an edge only because it has grown
			m.noteBorderline(l.step, l.lane, l.reason.Cause)
		}
		return floors
	}
	taken := floors.Low
	takesHigh := l.choose(false, key, arith.Word(float32(r.Value)))
	if takesHigh.Value != 0 {
		taken = floors.High
	}
	return raster.Range{Value: taken, Low: taken, High: taken}
}

func (m *machine) chooseLevel(handle, lod *interval.Word) interval.Word {
	b := m.bindings[handle.Value]
	if b == nil {
		return interval.False
	}
	t, r := b.texture, adjusted(b.texture, rangeOf(lod))
	level := wordOf(raster.Range{Value: t.MipLevel(float32(r.Value)), Low: t.MipLevel(float32(r.Low)), High: t.MipLevel(float32(r.High))})
	level.Inherit(lod)
	return level
}

// adjusted returns a level of detail with the sampler's bias, within the sampler's range. A driver
// may round each of those numbers that is not whole.
func adjusted(t *texel.View, lod raster.Range) raster.Range {
	rounded := func(r raster.Range) raster.Range {
		if r.Low != r.High || r.Value != math.Floor(r.Value) {
			r.Low, r.High = r.Low-texel.SubtexelStep, r.High+texel.SubtexelStep
		}
		return r
	}
	setting := func(x float64) raster.Range { return rounded(raster.Range{Value: x, Low: x, High: x}) }
	lod, bias := rounded(lod), setting(t.Sampler.Bias)
	lod = raster.Range{Value: lod.Value + bias.Value, Low: lod.Low + bias.Low, High: lod.High + bias.High}
	if t.Sampler.LODRange == nil {
		return lod
	}
	least, most := setting(t.Sampler.LODRange.Min), setting(t.Sampler.LODRange.Max)
	return raster.Range{
		Value: min(max(lod.Value, least.Value), most.Value), Low: min(max(lod.Low, least.Low), most.Low), High: min(max(lod.High, least.High), most.High),
	}
}

// mixesTexels reports whether any of the sampler's filters is linear.
func (l *lookup) mixesTexels() bool {
	s := &l.texture.Sampler
	return s.Min == scene.Linear || s.Mag == scene.Linear || s.Mip == scene.Linear
}

// filterOrCompare returns the result of a lookup, before any swizzle.
func (l *lookup) filterOrCompare() (result color) {
	if l.texture.IsAnisotropic() && l.hasGradients() {
		result = l.anisotropic()
	} else {
		result = l.onFaces((*lookup).inEitherOrder)
	}
	if l.texture.IsAnisotropic() && l.hasUnknownFootprint() {
		for i := range l.texture.Channels {
			result[i] = anyValue(result[i].Value, l.texture.Precision(i))
		}
	}
	if r := &result[0]; l.texture.Compares && l.mixesTexels() && !r.Is(0) && !r.Is(arith.Word(1)) { // TEX-9
		*r = interval.Floats(r.Value, 0, 1)
	}
	if l.texture.IsAnisotropic() {
		l.averaged(&result)
	}
	return result
}

// averaged allows for weights such as thirds, which do not add up to exactly one.
func (l *lookup) averaged(c *color) {
	for i, channel := range l.texture.Channels {
		if low, high := c[i].FloatRange(); !channel.IsInteger() && !c[i].Is(0) {
			c[i] = interval.Widen(c[i], 2*conversionError*max(-low, high))
		}
	}
}

// inEitherOrder filters sRGB texels both after and before their conversion (TEX-10).
func (l *lookup) inEitherOrder() color {
	own := l.filter()
	if !l.texture.IsSRGB(0) || !l.mixesTexels() {
		return own
	}
	l.convertsLast = true
	other := l.filter()
	l.convertsLast = false
	for i := range other[:3] {
		other[i] = interval.ToLinear(other[i])
	}
	if l.takesOtherScheme() {
		own, other = other, own
	}
	return own.join(&other)
}

// takesOtherScheme reports whether this way's own value comes from the rarer of two legal schemes. The bound holds both.
func (l *lookup) takesOtherScheme() bool { return l.machine.Way == 2 }

// filter returns the texel at the lookup's level of detail.
func (l *lookup) filter() color {
	lod, sampler := adjusted(l.texture, rangeOf(l.arg(ir.LevelArg))), &l.texture.Sampler
	var switchOver float64
	if sampler.Mag == scene.Linear && sampler.Min == scene.Nearest && sampler.Mip != "" {
		switchOver = 0.5 // or 0, as the driver likes (8.15)
	}
	switch {
	case lod.High <= 0:
		return l.level(0, sampler.Mag)
	case lod.Low > switchOver || sampler.Min == sampler.Mag:
		return l.minify(lod)
	}
	own, other := l.minify(lod), l.level(0, sampler.Mag)
	if lod.Value <= 0 {
		own, other = other, own
	}
	return own.join(&other)
}

func (l *lookup) minify(lod raster.Range) color {
	sampler := &l.texture.Sampler
	lod = clampRange(lod, 0, float64(len(l.texture.Levels)-1))
	switch sampler.Mip {
	case "":
		return l.level(0, sampler.Min)
	case scene.Nearest:
		const justUnder = 0.5 - 0x1p-30 // a tie goes down
		lod = l.whole(raster.Range{Value: lod.Value + justUnder, Low: lod.Low + justUnder, High: lod.High + justUnder}, 3, false)
	case scene.Linear:
	}
	first := int(lod.Low)
	for i := range l.seen {
		l.seen[i] = raster.Range{Low: math.Inf(1), High: math.Inf(-1)}
	}
	var room [4]color
	levels := room[:0]
	for index := first; index <= int(math.Ceil(lod.High)); index++ {
		levels = append(levels, l.level(index, sampler.Min))
	}
	if len(levels) == 1 {
		return levels[0]
	}
	if sampler.Mip == scene.Nearest {
		result := levels[int(lod.Value)-first]
		for i := range levels {
			result = result.join(&levels[i])
		}
		return result
	}
	return l.between(levels, raster.Range{Value: lod.Value - float64(first), Low: lod.Low - float64(first), High: lod.High - float64(first)})
}

// between mixes neighbouring levels. The mix is linear between whole levels, so it is extreme at one of them or at an end.
func (l *lookup) between(levels []color, lod raster.Range) color {
	var room [4]float64
	mixed, places := levels[0], stops(room[:0], lod)
	for i := range l.texture.Channels {
		mix := func(at float64) raster.Range {
			index, share := math.Modf(at)
			a := rangeOf(&levels[int(index)][i])
			if share == 0 {
				return a
			}
			b := rangeOf(&levels[int(index)+1][i])
			of := func(x, y float64) float64 { return float64(x*(1-share)) + float64(y*share) }
			return raster.Range{Value: of(a.Value, b.Value), Low: of(a.Low, b.Low), High: of(a.High, b.High)}
		}
		r := mix(lod.Value)
		for _, at := range places {
			other := mix(at)
			r.Low, r.High = min(r.Low, other.Low), max(r.High, other.High)
		}
		for index := range levels {
			l.reason.Inherit(&levels[index][i])
		}
		if seen := l.seen[i]; seen.Low < seen.High { // the texels of both levels may be weighed at once
			r = misweighed(r, seen, 1<<l.texture.Axes())
		}
		mixed[i] = filtered(r, l.texture.Precision(i), 1)
	}
	return mixed
}

// filtered allows for some mixing steps, each of which need be no finer than the format.
func filtered(r raster.Range, number scene.Number, steps int) interval.Word {
	if r.Low == r.High && (r.Low == 0 || r.Low == 1 && isNormalized(number)) {
		return wordOf(r)
	}
	size := max(-r.Low, r.High)
	err := float64(steps) * max(number.Step(size), 2*conversionError*size)
	widened := raster.Range{Value: r.Value, Low: r.Low - err, High: r.High + err}
	if r.Low >= 0 {
		widened.Low = max(widened.Low, 0)
	}
	if isNormalized(number) {
		widened = clampRange(widened, -1, 1)
	}
	return wordOf(widened)
}
