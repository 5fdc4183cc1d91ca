package bounded

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/scene"
)

type location uint8

const (
	atPlain location = iota
	atCentroid
	atSample
	locations
)

// spots hold where a fragment's inputs of each kind are evaluated, in the pass in progress.
type spots struct {
	at      [locations]raster.Interpolator
	located [locations]bool
}

const (
	// farEdge is where a pixel ends: a driver's points lie on a grid, short of the next pixel.
	farEdge = 255.0 / 256

	// overhang is how far beyond the pixel's square a centroid is sought. It follows the points
	// at which coverage is tested, and 14.3.1 lets those lie outside the square, by no stated
	// distance. This reaches the neighbours' centres.
	overhang = 0.5

	// offsetStep is how finely drivers keep an offset (15.1).
	offsetStep = 1.0 / 16
)

func (f *fragmentStage) prepareInputs() {
	varyings := f.Program.Linked.Varyings
	f.fragCoordCause = f.locationCause(glsl.Varying{})
	for _, input := range f.machine.Inputs {
		if i := slices.IndexFunc(varyings, func(v glsl.Varying) bool { return v.To == input.Word }); i >= 0 {
			f.inputs = append(f.inputs, f.varyingInput(varyings[i]))
		} else {
			f.inputs = append(f.inputs, f.builtInInput(input.Word))
		}
	}
}

func (f *fragmentStage) varyingInput(v glsl.Varying) func(int) interval.Word {
	column, where := f.vertices.column(v.From), atPlain
	switch {
	case column < 0:
		return func(int) interval.Word { return interval.False }
	case v.Interpolation == glsl.Flat:
		return func(int) interval.Word { return *f.vertices.word(f.triangle.primitive, f.Assembler.Provoking, column) }
	case v.Sample:
		where = atSample
	case v.Centroid:
		where = atCentroid
	}
	cause := f.locationCause(v)
	return func(lane int) interval.Word {
		isInside := where == atCentroid && f.isInside(lane)
		w := f.interpolate(f.locate(lane, where), v, column, isInside)
		mark(&w, cause)
		return w
	}
}

// isInside reports whether a lane's centroid lies within the vertices. A line's fragments reach beyond its ends.
func (f *fragmentStage) isInside(lane int) bool {
	return f.quad[lane].exists && f.Rasterizer.Shape == raster.Triangles
}

func (f *fragmentStage) locationCause(v glsl.Varying) interval.Cause {
	switch {
	case !f.Framebuffer.Multisampled() && f.Rasterizer.Shape == raster.Lines:
		return f.cause(Line)
	case !f.Framebuffer.Multisampled():
		return f.cause(Steepness)
	case v.To.Variable == nil:
		return f.cause(Location)
	}
	return f.Intern(Cause{Location, f.step, v.To.Variable.Pos})
}

func (f *fragmentStage) interpolate(at *raster.Interpolator, v glsl.Varying, column int, isInside bool) interval.Word {
	var words [3]*interval.Word
	var values [3]raster.Range
	for corner := range words {
		words[corner] = f.vertices.word(f.triangle.primitive, corner, column)
		values[corner] = rangeOf(words[corner])
	}
	w := wordOf(at.Input(&values, v.Interpolation == glsl.NoPerspective, isInside))
	for _, operand := range words {
		w.Inherit(operand)
	}
	w.Inherit(&f.triangle.reason)
	return w
}

func (f *fragmentStage) builtInInput(word glsl.Word) func(int) interval.Word {
	switch word.Variable.Name {
	case "gl_FragCoord":
		return func(lane int) interval.Word { return f.fragCoord(lane, word.Index) }
	case "gl_FrontFacing":
		return func(int) interval.Word { return f.triangle.isFront }
	case "gl_PointCoord":
		return func(lane int) interval.Word { return f.pointCoord(lane, word.Index) }
	case "gl_PrimitiveID":
		return func(int) interval.Word { return interval.Exact(f.triangle.id) }
	case "gl_SampleID":
		return func(int) interval.Word { return interval.Exact(uint32(f.pass.ID)) }
	case "gl_SamplePosition":
		return func(int) interval.Word {
			return floatWord(float64([2]float32{f.pass.Position.X, f.pass.Position.Y}[word.Index]))
		}
	case "gl_SampleMaskIn":
		return func(lane int) interval.Word { return f.sampleMask(lane, word.Index) }
	case "gl_HelperInvocation":
		return func(lane int) interval.Word {
			isReal := f.machine.invocations[lane].isReal
			if f.machine.stage.Subgroups == 0 { // what it does as a helper then has no effect
				return interval.Bool(isReal.Is(0))
			}
			return interval.Not(isReal)
		}
	case lower.Lane:
		return func(lane int) interval.Word { return interval.Exact(uint32(lane)) }
	}
	// The clip and cull distances come from the vertex shader.
	return f.varyingInput(glsl.Varying{From: word})
}

func (f *fragmentStage) sampleMask(lane, word int) (mask interval.Word) {
	if !f.Framebuffer.Multisampled() {
		return interval.Exact(arith.Bool(word == 0) & 1)
	}
	for _, sample := range f.pass.Samples {
		if sample/32 == word {
			bit := interval.Do2(arith.And, f.quad[lane].shown[sample], interval.Exact(1))
			mask = interval.Do2(arith.Or, mask, interval.Do2(arith.ShiftLeft, bit, interval.Exact(uint32(sample%32))))
		}
	}
	return mask
}

// place returns the reference's own point for a kind of input, and the part of the pixel where a driver's may be (SM-14).
func (f *fragmentStage) place(g *fragment, where location) (own scene.Point, low, high scene.Point) {
	own = f.pass.Location
	switch {
	case !f.Framebuffer.Multisampled():
		return centre, centre, centre
	case where == atSample:
		return f.pass.Position, f.pass.Position, f.pass.Position
	case where == atCentroid:
		own = f.centroid(g)
	case f.Way > 2 && f.Way%2 == 0: // some ways take the inputs at a sample
		own = f.pattern.Shading[f.Way/2%len(f.pattern.Shading)]
	}
	switch {
	case f.survey != nil:
		return own, own, own
	case where == atCentroid:
		return own, scene.Point{X: -overhang, Y: -overhang}, scene.Point{X: 1 + overhang, Y: 1 + overhang}
	}
	return own, scene.Point{}, scene.Point{X: max(farEdge, own.X), Y: max(farEdge, own.Y)}
}

// centroid returns the pass's own location if the pixel is wholly covered, and else a covered sample.
func (f *fragmentStage) centroid(g *fragment) scene.Point {
	var covered []scene.Point
	for sample, point := range f.points {
		if g.shown[sample].Value != 0 {
			covered = append(covered, point)
		}
	}
	distance := func(p scene.Point) float32 { return float32((p.X-0.5)*(p.X-0.5)) + float32((p.Y-0.5)*(p.Y-0.5)) }
	switch {
	case len(covered) == 0 || len(covered) == len(f.points) && f.Way <= 2:
		return f.pass.Location
	case f.Way > 0:
		return covered[(f.Way-1)%len(covered)]
	}
	return slices.MinFunc(covered, func(p, q scene.Point) int { return int(1024 * (distance(p) - distance(q))) })
}

func (f *fragmentStage) locate(lane int, where location) *raster.Interpolator {
	g := &f.quad[lane]
	if !f.Framebuffer.Multisampled() {
		where = atPlain
	}
	if !g.spots.located[where] {
		g.spots.located[where] = true
		own, low, high := f.place(g, where)
		f.aim(&g.spots.at[where], g, own, low, high)
	}
	return &g.spots.at[where]
}

func (f *fragmentStage) aim(at *raster.Interpolator, g *fragment, own, low, high scene.Point) {
	x, y := float64(g.x), float64(g.y)
	box := raster.Box{Left: x + float64(low.X), Bottom: y + float64(low.Y), Right: x + float64(high.X), Top: y + float64(high.Y)}
	f.triangle.Locate(&at.Spot, x+float64(own.X), y+float64(own.Y), box, 1)
	at.Prepare()
	if f.Way > 2 && (f.Way%2 == 1 || !f.Framebuffer.Multisampled()) { // the other ways after the first two take the inputs at a sample
		at.Unsnap()
	}
}

func (f *fragmentStage) fragCoord(lane, component int) (w interval.Word) {
	g, t, modes := &f.quad[lane], &f.triangle, f.machine.stage.Modes
	own, low, high := f.place(g, atPlain)
	r := raster.Range{Value: float64(own.X), Low: float64(low.X), High: float64(high.X)}
	start := float64(g.x)
	switch {
	case component == 1 && modes.OriginUpperLeft:
		start, r = float64(f.call.Height-1-g.y), raster.Range{Value: 1 - float64(own.Y), Low: 1 - float64(high.Y), High: min(1-float64(low.Y), farEdge)}
	case component == 1:
		start, r = float64(g.y), raster.Range{Value: float64(own.Y), Low: float64(low.Y), High: float64(high.Y)}
	case component == 2:
		return f.fragDepth(lane)
	case component == 3:
		start, r = 0, f.locate(lane, atPlain).InverseW()
	}
	if component < 2 && modes.PixelCenterInteger {
		start -= 0.5
	}
	w = wordOf(raster.Range{Value: start + r.Value, Low: start + r.Low, High: start + r.High})
	if component == 3 {
		w.Inherit(&t.reason)
	}
	mark(&w, f.fragCoordCause)
	return w
}

// fragDepth returns gl_FragCoord.z. A driver may or may not have clamped it yet.
func (f *fragmentStage) fragDepth(lane int) interval.Word {
	t, state := &f.triangle, &f.Rasterizer.Depth
	var w interval.Word
	if t.level != nil {
		w = *t.level
	} else {
		w = wordOf(f.locate(lane, atPlain).Depth())
		w.Inherit(&t.reason)
	}
	w = f.toWindow(t, w)
	if state.Clamps || state.HasOffset() {
		w = interval.Join(&w, new(f.limitDepth(w)))
	}
	mark(&w, f.fragCoordCause)
	return w
}

func (f *fragmentStage) pointCoord(lane, component int) interval.Word {
	if f.Rasterizer.Shape != raster.Points {
		return f.anything(Cause{Kind: Undefined, Step: f.step})
	}
	g := &f.quad[lane]
	own, low, high := f.place(g, atPlain)
	along := func(p scene.Point) float64 {
		return [2]float64{float64(g.x) + float64(p.X), float64(g.y) + float64(p.Y)}[component]
	}
	w := wordOf(f.Rasterizer.PointCoord(&f.triangle.Outline, component, raster.Range{Value: along(own), Low: along(low), High: along(high)}))
	w.Inherit(&f.triangle.reason)
	mark(&w, f.fragCoordCause)
	return w
}

// interpolateAt runs [ir.Interpolate].
func (f *fragmentStage) interpolateAt(s *step, lane int, x, y *interval.Word) interval.Word {
	v, g := f.Program.Linked.Varyings[s.N], &f.quad[lane]
	column := f.vertices.column(v.From)
	var at raster.Interpolator
	switch place := ir.Place(s.Span); {
	case place == ir.AtCentroid:
		return f.interpolate(f.locate(lane, atCentroid), v, column, f.isInside(lane))
	case place == ir.AtSample && !f.Framebuffer.Multisampled():
		return f.interpolate(f.locate(lane, atPlain), v, column, false)
	case place == ir.AtSample:
		return pick(x, len(f.pattern.Shading), func(sample int) interval.Word {
			point := f.pattern.Shading[sample]
			f.aim(&at, g, point, point, point)
			return f.interpolate(&at, v, column, false)
		})
	}
	across, up := offsetRange(x), offsetRange(y)
	if min(across.Value, up.Value) < -0.5 || max(across.Value, up.Value) > 0.5 { // a driver need reach no further (15.1)
		return f.anything(Cause{Undefined, f.step, s.Pos})
	}
	point := func(x, y float64) scene.Point { return scene.Point{X: float32(0.5 + x), Y: float32(0.5 + y)} }
	f.aim(&at, g, point(across.Value, up.Value), point(across.Low, up.Low), point(across.High, up.High))
	w := f.interpolate(&at, v, column, false)
	w.Inherit(x)
	w.Inherit(y)
	return w
}

func offsetRange(w *interval.Word) raster.Range {
	r := rangeOf(w)
	if steps := r.Value / offsetStep; !w.IsExact() || steps != float64(int32(steps)) {
		r.Low, r.High = r.Low-offsetStep, r.High+offsetStep
	}
	return r
}
