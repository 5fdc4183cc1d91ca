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
type plane struct{ value, perX, perY float64 }

func (p *plane) at(x, y float64) float64 { return p.value + float64(p.perX*x) + float64(p.perY*y) }

// cancellation is what rounding costs a driver that evaluates the plane from the window's
// origin, as llvmpipe does: on a small triangle far from there, large terms cancel.
func (p *plane) cancellation(x, y float64) float64 {
	return float64((math.Abs(float64(p.perX*x)) + math.Abs(float64(p.perY*y))) * roundingError)
}

// planes interpolate across a triangle.
type planes struct {
	originX, originY float64
	depth            plane

	// The weights of the primitive's second and third vertex, and 1, each over w.
	second, third, inverseW plane

	// DepthDoubt is how far a driver's depth may be from this one, where doubts are pushed.
	DepthDoubt float64

	// The cancellation in the weights and in 1/w, as shares, where arithmetic is pushed.
	weightSlip, inverseWSlip float32
}

func (r *Rasterizer) fit(p *planes, c *[3]corner) {
	var x, y [3]float64
	for i := range c {
		x[i], y[i] = float64(c[i].x)/float64(pixel), float64(c[i].y)/float64(pixel)
	}
	step, steps := float64(r.step)/float64(pixel), float64(doubtSteps)
	if r.arithmetic.Pushed() {
		x, y = r.jitter(c, x, y, step)
		steps-- // the jitter has taken one of them
	}
	x1, y1, x2, y2 := x[1]-x[0], y[1]-y[0], x[2]-x[0], y[2]-y[0]
	scale := 1 / (float64(x1*y2) - float64(x2*y1))
	through := func(v0, v1, v2 float64) plane {
		v1, v2 = v1-v0, v2-v0
		return plane{v0, (float64(v1*y2) - float64(v2*y1)) * scale, (float64(v2*x1) - float64(v1*x2)) * scale}
	}
	weight := func(vertex int) plane {
		return through(float64(c[0].weights[vertex]*c[0].inverseW), float64(c[1].weights[vertex]*c[1].inverseW), float64(c[2].weights[vertex]*c[2].inverseW))
	}
	*p = planes{
		originX: x[0], originY: y[0], depth: through(c[0].z, c[1].z, c[2].z),
		second: weight(1), third: weight(2), inverseW: through(c[0].inverseW, c[1].inverseW, c[2].inverseW),
	}
	slope := math.Abs(p.depth.perX) + math.Abs(p.depth.perY)
	if slope > 0 {
		p.DepthDoubt = float64(slope*steps*step) + interpolationError
	}
	if !r.arithmetic.Pushed() {
		return
	}
	farX, farY := min(max(x[0], x[1], x[2]), float64(r.Bounds.Max.X)), min(max(y[0], y[1], y[2]), float64(r.Bounds.Max.Y))
	if slope > 0 {
		slip := 4*depthError + p.depth.cancellation(farX, farY)
		p.depth.value += float64(r.arithmetic.Sign(arith.Word(float32(c[0].z+c[1].z+c[2].z))) * slip)
	}
	w := 1 / max(c[0].inverseW, c[1].inverseW, c[2].inverseW)
	p.weightSlip = float32((p.second.cancellation(farX, farY) + p.third.cancellation(farX, farY)) * w)
	p.inverseWSlip = float32(p.inverseW.cancellation(farX, farY) * w)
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
func (b *Batch) Depths(result []float64, at scene.Point) {
	for _, run := range b.Runs {
		t := run.Triangle
		offsetX, offsetY := float64(at.X)-t.originX, float64(at.Y)-t.originY
		for lane := run.First; lane < run.End; lane++ {
			result[lane] = t.depth.at(float64(b.X[lane])+offsetX, float64(b.Y[lane])+offsetY)
		}
	}
}

// Weights place a point of each lane's pixel within its primitive.
type Weights struct {
	second, third, inverseW [Lanes]float64
}

// Locate finds the weights at a point of each pixel. If there is just one point, all lanes have it.
func (w *Weights) Locate(b *Batch, points []scene.Point) {
	for _, run := range b.Runs {
		t := run.Triangle
		for lane := run.First; lane < run.End; lane++ {
			at := points[min(lane, len(points)-1)]
			x, y := float64(b.X[lane])+float64(at.X)-t.originX, float64(b.Y[lane])+float64(at.Y)-t.originY
			inverseW := t.inverseW.at(x, y)
			scale := 1 / inverseW
			w.second[lane], w.third[lane], w.inverseW[lane] = t.second.at(x, y)*scale, t.third.at(x, y)*scale, inverseW
		}
	}
}

// InverseW sets the lanes of a run to gl_FragCoord.w.
func (w *Weights) InverseW(result simd.Register, run Run, lean arith.Lean) {
	slip := interpolationError + float64(run.Triangle.inverseWSlip)
	for lane := run.First; lane < run.End; lane++ {
		result[lane] = arith.Word(float32(w.inverseW[lane]))
		if lean.Pushed() && w.inverseW[lane] != 1 {
			result[lane] = arith.Word(float32(w.inverseW[lane] * (1 + float64(lean.Sign(result[lane])*slip))))
		}
	}
}

// Smooth interpolates the values at a primitive's vertices with perspective, for the lanes of a run.
func (w *Weights) Smooth(result simd.Register, run Run, words [3]uint32, lean arith.Lean) {
	first, toSecond, toThird := run.Triangle.differences(words, lean)
	second, third := w.second[run.First:run.End], w.third[run.First:run.End]
	for i := range second {
		result[run.First+i] = arith.Word(float32(first + float64(second[i]*toSecond) + float64(third[i]*toThird)))
	}
}

// Linear interpolates in window space. It also needs the w of each vertex.
func (w *Weights) Linear(result simd.Register, run Run, words, clipW [3]uint32, lean arith.Lean) {
	first, toSecond, toThird := run.Triangle.differences(words, lean)
	toSecond, toThird = toSecond*float64(arith.Float(clipW[1])), toThird*float64(arith.Float(clipW[2]))
	for lane := run.First; lane < run.End; lane++ {
		change := float64(w.second[lane]*toSecond) + float64(w.third[lane]*toThird)
		result[lane] = arith.Word(float32(first + float64(change*w.inverseW[lane])))
	}
}

func (p *planes) differences(words [3]uint32, lean arith.Lean) (first, toSecond, toThird float64) {
	first = float64(arith.Float(words[0]))
	second, third := float64(arith.Float(words[1])), float64(arith.Float(words[2]))
	if words[1] != words[0] {
		toSecond = second - first
	}
	if words[2] != words[0] {
		toThird = third - first
	}
	if !lean.Pushed() {
		return first, toSecond, toThird
	}
	if largest := max(math.Abs(first), math.Abs(second), math.Abs(third)); !math.IsInf(largest, 0) {
		slip := float64(largest * (constantError + float64(p.inverseWSlip)))
		slip += float64(max(math.Abs(toSecond), math.Abs(toThird)) * (interpolationError + float64(p.weightSlip)))
		first += float64(lean.Sign(words[:]...) * slip)
	}
	return first, toSecond, toThird
}
