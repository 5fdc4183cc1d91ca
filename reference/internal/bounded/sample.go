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

// subtexelStep is how finely a sampler places a point between texels, or a level
// between two. OpenGL does not say; Vulkan and Direct3D drivers keep 8 bits.
const subtexelStep = 1.0 / 256

// gatherReach is the offset that every driver must support. Beyond its own limit, the result is undefined (8.14.2).
const gatherReach = 8

// A lookup is one use of a sampler (OpenGL 4.6, section 8.14).
type lookup struct {
	binding
	machine *machine
	step    *step
	lane    int

	position [3]*interval.Word // the third is the layer of an array
	offset   [3]int
	layer    raster.Range

	// reason collects the owners and the causes of all that the result depends on.
	reason interval.Word
}

// A color is the four channels of a filtered texel.
type color [4]interval.Word

func (m *machine) sample(s *step, lane int, b binding) {
	l := lookup{binding: b, machine: m, step: s, lane: lane, reason: interval.Anything(0)}
	for axis := range l.position {
		l.position[axis] = m.value(s.Args[1+axis], lane)
		l.reason.Inherit(l.position[axis])
		if 5+axis < len(s.Args) {
			l.offset[axis] = int(int32(m.value(s.Args[5+axis], lane).Value))
		}
	}
	if b.image.Shape == scene.Array {
		layer := rangeOf(l.position[2])
		l.layer = l.whole(raster.Range{Value: layer.Value + 0.5, Low: layer.Low + 0.5 - 0x1p-20, High: layer.High + 0.5}, 2, true)
		l.layer = clampRange(l.layer, 0, float64(b.image.Layers-1))
	}
	var result color
	if s.Op == ir.GatherTexel {
		result = l.gather(int(m.value(s.Args[4], lane).Value & 3))
	} else {
		result = l.filter(m.value(s.Args[4], lane))
	}
	if s.Op == ir.GatherTexel && (min(l.offset[0], l.offset[1]) < -gatherReach || max(l.offset[0], l.offset[1]) >= gatherReach) {
		m.setResults(s, lane, new(m.anything(Cause{Undefined, m.step, s.Pos})))
		return
	}
	for i, w := range result {
		w.Inherit(&l.reason)
		if w.Cause == 0 && w.IsWide() {
			w.Cause = m.causeAt(s, Filtering)
		}
		*m.value(s.Result+ir.Value(i), lane) = w
	}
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

// whole rounds a range down. If that leaves two neighbours, and it is narrow or
// need not be, which of them the driver takes is an either-or choice.
func (l *lookup) whole(r raster.Range, key uint32, mustBeNarrow bool) raster.Range {
	floors := raster.Range{Value: math.Floor(r.Value), Low: math.Floor(r.Low), High: math.Floor(r.High)}
	if floors.Low == floors.High {
		return floors
	}
	m := l.machine
	owner := m.invocations[l.lane].owner
	l.reason.Owner = l.reason.Owner.With(owner)
	if floors.High-floors.Low != 1 || mustBeNarrow && r.High-r.Low > ruling.Visible {
		return floors
	}
	if m.Way <= 0 {
		if mustBeNarrow {
			l.reason.Cause = m.causeIn(l.step.Pos, TexelEdge)
			m.noteBorderline(l.step, l.lane, l.reason.Cause)
		}
		return floors
	}
	taken := floors.Low
	if answer := m.chooser.choose(choice{owner, arith.Hash(uint64(l.step.index), key, arith.Word(float32(r.Value)))}, false, 0.5, 0); answer.Value != 0 {
		taken = floors.High
	}
	return raster.Range{Value: taken, Low: taken, High: taken}
}

func (m *machine) needsLevel(handle *interval.Word) interval.Word {
	b, isBound := m.bindings[handle.Value]
	return interval.Bool(isBound && (&texel.Image{Image: b.image}).NeedsLevel())
}

func (m *machine) chooseLevel(handle, lod *interval.Word) interval.Word {
	b, isBound := m.bindings[handle.Value]
	if !isBound {
		return interval.False
	}
	image, r := texel.Image{Image: b.image}, rangeOf(lod)
	level := wordOf(raster.Range{Value: image.MipLevel(float32(r.Value)), Low: image.MipLevel(float32(r.Low)), High: image.MipLevel(float32(r.High))})
	level.Inherit(lod)
	return level
}

// filter returns the texel at a level of detail.
func (l *lookup) filter(lodWord *interval.Word) (result color) {
	l.reason.Inherit(lodWord)
	lod, sampler := rangeOf(lodWord), l.image.Sampler
	if !lodWord.IsExact() || lod.Value != math.Floor(lod.Value) {
		lod.Low, lod.High = lod.Low-subtexelStep, lod.High+subtexelStep
	}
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

func (c *color) join(other *color) (joined color) {
	for i := range c {
		joined[i] = interval.Join(&c[i], &other[i])
	}
	return joined
}

func (l *lookup) minify(lod raster.Range) color {
	sampler := l.image.Sampler
	lod = clampRange(lod, 0, float64(l.image.Levels-1))
	switch sampler.Mip {
	case "":
		return l.level(0, sampler.Min)
	case scene.Nearest:
		const justUnder = 0.5 - 0x1p-30 // a tie goes down
		lod = l.whole(raster.Range{Value: lod.Value + justUnder, Low: lod.Low + justUnder, High: lod.High + justUnder}, 3, false)
	case scene.Linear:
	}
	first := int(lod.Low)
	var room [4]color
	levels := room[:0]
	for index := first; index <= int(math.Ceil(lod.High)); index++ {
		levels = append(levels, l.level(index, sampler.Min))
	}
	result := l.between(levels, lod.Value-float64(first))
	for at := lod.Low; lod.Low < lod.High; at = min(math.Floor(at)+1, lod.High) { // the mix is linear between whole levels
		result = result.join(new(l.between(levels, at-float64(first))))
		if at == lod.High {
			break
		}
	}
	return result
}

// between mixes two neighbouring levels.
func (l *lookup) between(levels []color, at float64) color {
	index, share := math.Modf(at)
	mixed := levels[int(index)]
	if share == 0 {
		return mixed
	}
	for i, c := range l.shown() {
		a, b := rangeOf(&mixed[i]), rangeOf(&levels[int(index)+1][i])
		mix := func(x, y float64) float64 { return float64(x*(1-share)) + float64(y*share) }
		mixed[i] = filtered(raster.Range{Value: mix(a.Value, b.Value), Low: mix(a.Low, b.Low), High: mix(a.High, b.High)}, c.Number, 1)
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
