package raster

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// RAS-4 allows about 1e-5 of error in interpolation, and sets no total bound.
const (
	interpolationError = 0x1p-17
	depthError         = 0x1p-22
	constantError      = 0x1p-22 // the weights need not add up to exactly one
	roundingError      = 0x1p-23
)

// A plane is a linear function of the window position, from the first corner.
type plane = simd.Plane

// cancellation is what rounding costs a driver that evaluates the plane from the window's
// origin, as llvmpipe does: on a small triangle far from there, large terms cancel.
func cancellation(p *plane, x, y float64) float64 {
	return float64((math.Abs(float64(p.PerX*x)) + math.Abs(float64(p.PerY*y))) * roundingError)
}

// planes interpolate across a triangle.
type planes struct {
	// Its origin is the first corner. Its weights are those of the primitive's second and third vertex, and 1, each over w.
	surface simd.Surface

	// DepthError is how far a driver's depth may be from this one, in a run that pushes borderline decisions.
	DepthError float64

	// The cancellation in the weights and in 1/w, as shares, where arithmetic is pushed.
	weightError, inverseWError float32
}

func (r *Rasterizer) fit(p *planes, c *[3]corner) {
	var x, y [3]float64
	for i := range c {
		x[i], y[i] = float64(c[i].x)/float64(pixel), float64(c[i].y)/float64(pixel)
	}
	step, steps := float64(r.step)/float64(pixel), float64(edgeSteps)
	if r.arithmetic.Pushed() {
		x, y = r.jitter(c, x, y, step)
		steps-- // the jitter has taken one of them
	}
	x1, y1, x2, y2 := x[1]-x[0], y[1]-y[0], x[2]-x[0], y[2]-y[0]
	scale := 1 / (float64(x1*y2) - float64(x2*y1))
	through := func(to *plane, v0, v1, v2 float64) {
		v1, v2 = v1-v0, v2-v0
		to.Value, to.PerX, to.PerY = v0, (float64(v1*y2)-float64(v2*y1))*scale, (float64(v2*x1)-float64(v1*x2))*scale
	}
	p.surface.OriginX, p.surface.OriginY, p.DepthError, p.weightError, p.inverseWError = x[0], y[0], 0, 0, 0
	through(&p.surface.Depth, c[0].z, c[1].z, c[2].z)
	for vertex := 1; vertex < len(c); vertex++ {
		through(&p.surface.Weights[vertex-1],
			float64(c[0].weights[vertex]*c[0].inverseW), float64(c[1].weights[vertex]*c[1].inverseW), float64(c[2].weights[vertex]*c[2].inverseW))
	}
	through(&p.surface.Weights[2], c[0].inverseW, c[1].inverseW, c[2].inverseW)
	slope := math.Abs(p.surface.Depth.PerX) + math.Abs(p.surface.Depth.PerY)
	if slope > 0 {
		p.DepthError = float64(slope*steps*step) + interpolationError
	}
	if !r.arithmetic.Pushed() {
		return
	}
	farX, farY := min(max(x[0], x[1], x[2]), float64(r.Bounds.Max.X)), min(max(y[0], y[1], y[2]), float64(r.Bounds.Max.Y))
	if slope > 0 {
		rounding := 4*depthError + cancellation(&p.surface.Depth, farX, farY)
		p.surface.Depth.Value += float64(r.arithmetic.Sign(arith.Word(float32(c[0].z+c[1].z+c[2].z))) * rounding)
	}
	w := 1 / max(c[0].inverseW, c[1].inverseW, c[2].inverseW)
	p.weightError = float32((cancellation(&p.surface.Weights[0], farX, farY) + cancellation(&p.surface.Weights[1], farX, farY)) * w)
	p.inverseWError = float32(cancellation(&p.surface.Weights[2], farX, farY) * w)
}

// depthSlack returns an error that is allowed in all depths of a triangle. It is half of
// what [Spot.Depth] allows, which leaves room for the reference's own rounding.
func (r *Rasterizer) depthSlack(t *Triangle, c *[3]corner) float64 {
	if min(c[0].z, c[1].z, c[2].z) == max(c[0].z, c[1].z, c[2].z) { // a level triangle has no such error
		return 0
	}
	size := math.Abs(r.Depth.Far - r.Depth.Near)
	if r.Depth.ZeroToOne {
		size = max(math.Abs(c[0].z-r.Depth.Near), math.Abs(c[1].z-r.Depth.Near), math.Abs(c[2].z-r.Depth.Near))
	}
	slack, depth := float64(size*interpolationError), &t.surface.Depth
	if t.Clipped { // snapping can make a piece steeper than its primitive
		return slack
	}
	if !c[0].onGrid || !c[1].onGrid || !c[2].onGrid {
		slack += float64((math.Abs(depth.PerX) + math.Abs(depth.PerY)) * r.step.pixels())
	}
	return slack + cancellation(depth, float64(t.Bounds.Max.X), float64(t.Bounds.Max.Y))
}

// jitter moves the corners that snapping moved, since a driver may interpolate
// between the unsnapped ones. It leaves a sliver alone if that would turn it over.
func (r *Rasterizer) jitter(c *[3]corner, x, y [3]float64, step float64) (_, _ [3]float64) {
	movedX, movedY := x, y
	for i := range c {
		if !c[i].onGrid {
			movedX[i] += r.arithmetic.Sign(0, uint32(c[i].x), uint32(c[i].y)) * step
			movedY[i] += r.arithmetic.Sign(1, uint32(c[i].x), uint32(c[i].y)) * step
		}
	}
	if float64((movedX[1]-movedX[0])*(movedY[2]-movedY[0])) <= float64((movedX[2]-movedX[0])*(movedY[1]-movedY[0])) {
		return x, y
	}
	return movedX, movedY
}

// Depths sets each lane to the window depth at a point of its pixel, from 0 to 1.
// The result needs [simd.Spare] more lanes.
func (b *Batch) Depths(result []float64, at scene.Point) {
	simd.Evaluate(result, b.X, b.Y, b.patches, float64(at.X), float64(at.Y))
}

// Weights place a point of each lane's pixel within its primitive.
type Weights struct {
	second, third, inverseW [Lanes + simd.Spare]float64
}

// Locate finds the weights at a point of each pixel. If there is just one point, all lanes have it.
func (w *Weights) Locate(b *Batch, points []scene.Point) {
	locate := func(patches []simd.Patch, at scene.Point) {
		simd.Perspective(w.second[:], w.third[:], w.inverseW[:], b.X, b.Y, patches, float64(at.X), float64(at.Y))
	}
	if len(points) == 1 {
		locate(b.patches, points[0])
		return
	}
	single := make([]simd.Patch, 1)
	for _, patch := range b.patches {
		for lane := patch.First; lane < patch.End; lane++ {
			single[0] = simd.Patch{First: lane, End: lane + 1, Surface: patch.Surface}
			locate(single, points[lane])
		}
	}
}

// InverseW sets the lanes of a run to gl_FragCoord.w.
func (w *Weights) InverseW(result simd.Register, run Run, pusher arith.Pusher) {
	rounding := interpolationError + float64(run.Triangle.inverseWError)
	for lane := run.First; lane < run.End; lane++ {
		result[lane] = arith.Word(float32(w.inverseW[lane]))
		if pusher.Pushed() && w.inverseW[lane] != 1 {
			result[lane] = arith.Word(float32(w.inverseW[lane] * (1 + float64(pusher.Sign(result[lane])*rounding))))
		}
	}
}

// Smooth interpolates the values at a primitive's vertices with perspective, for the lanes of a run.
// It may overwrite [simd.Spare] lanes after them, so the runs of a batch must come in order.
func (w *Weights) Smooth(result simd.Register, run Run, words [3]uint32, pusher arith.Pusher) {
	first, toSecond, toThird := run.Triangle.differences(words, pusher)
	simd.Interpolate(result[run.First:run.End], w.second[run.First:], w.third[run.First:], first, toSecond, toThird)
}

// SmoothSpans is [Weights.Smooth] without a push, for all runs of a batch. The spans' corners are indices into words.
func (w *Weights) SmoothSpans(result simd.Register, spans []simd.Span, words []uint32) {
	simd.InterpolateSpans(result, w.second[:], w.third[:], spans, words)
}

// Linear interpolates in window space. It also needs the w of each vertex.
func (w *Weights) Linear(result simd.Register, run Run, words, clipW [3]uint32, pusher arith.Pusher) {
	first, toSecond, toThird := run.Triangle.differences(words, pusher)
	toSecond, toThird = toSecond*float64(arith.Float(clipW[1])), toThird*float64(arith.Float(clipW[2]))
	for lane := run.First; lane < run.End; lane++ {
		change := float64(w.second[lane]*toSecond) + float64(w.third[lane]*toThird)
		result[lane] = arith.Word(float32(first + float64(change*w.inverseW[lane])))
	}
}

func (p *planes) differences(words [3]uint32, pusher arith.Pusher) (first, toSecond, toThird float64) {
	first = float64(arith.Float(words[0]))
	second, third := float64(arith.Float(words[1])), float64(arith.Float(words[2]))
	toSecond, toThird = simd.Slope(words[0], words[1]), simd.Slope(words[0], words[2])
	if !pusher.Pushed() {
		return first, toSecond, toThird
	}
	if largest := max(math.Abs(first), math.Abs(second), math.Abs(third)); !math.IsInf(largest, 0) {
		rounding := float64(largest * (constantError + float64(p.inverseWError)))
		rounding += float64(max(math.Abs(toSecond), math.Abs(toThird)) * (interpolationError + float64(p.weightError)))
		first += float64(pusher.Sign(words[:]...) * rounding)
	}
	return first, toSecond, toThird
}
