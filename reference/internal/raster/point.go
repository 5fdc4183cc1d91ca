package raster

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/simd"
)

// This file rasterizes points (14.4). A point's inputs do not vary, so the weights
// of its second and third vertex are free to carry gl_PointCoord.

// sizeOf returns the size of a point. Shaded is its gl_PointSize.
func (r *Rasterizer) sizeOf(shaded Range) Range {
	if !r.TakesPointSize {
		shaded = Range{r.pointSize, r.pointSize, r.pointSize}
	}
	if math.IsNaN(shaded.Value) {
		shaded = Range{0, 0, largestSize}
	}
	size := supported(r.pointSizes, shaded)
	if r.isMultisampled() { // a driver may keep the size at the fade threshold (14.1)
		size.High = max(size.High, 1)
	}
	return size
}

func (r *Rasterizer) addPoint(triangles []Triangle, primitive int32, p *Primitive) []Triangle {
	v := vertexOf(p.Positions[0], 0)
	if r.outcode(&v) != 0 {
		return triangles
	}
	for _, distances := range p.Distances {
		if distances[0] < 0 {
			return triangles
		}
	}
	shaded := float64(p.Size)
	c, size := r.project(&v), r.sizeOf(Range{shaded, shaded, shaded}).Value
	half := toFixed(size / 2)
	low, high := point{c.x - half, c.y - half}, point{c.x + half, c.y + half}
	t := Triangle{Primitive: primitive, Front: true, Bounds: r.pixelsWith(low, high), hasFourthEdge: true}
	if t.Bounds.Empty() {
		return triangles
	}
	// A sample on the border belongs to the point as it would to a triangle.
	right, top := fixed(arith.Bool(r.ties.Right)&1), fixed(arith.Bool(r.ties.Top)&1)
	t.edges = [3]edge{{1, 0, -low.x - right}, {-1, 0, high.x - 1 + right}, {0, 1, -low.y - top}}
	t.fourthEdge = high.y - 1 + top
	t.surface = simd.Surface{OriginX: c.x.pixels(), OriginY: c.y.pixels(), Depth: plane{Value: c.z}, Weights: [3]plane{
		{Value: c.inverseW / 2, PerX: c.inverseW / size}, {Value: c.inverseW / 2, PerY: r.pointCoordUp * c.inverseW / size}, {Value: c.inverseW},
	}}
	return append(triangles, t)
}

// PointCoord sets the lanes of a run to a component of gl_PointCoord.
func (w *Weights) PointCoord(result simd.Register, run Run, component int, pusher arith.Pusher) {
	var words [3]uint32
	words[1+component] = arith.Word(1)
	w.Smooth(result, run, words, pusher)
}

// outlinePoint is [Rasterizer.Outline] for a point.
func (r *Rasterizer) outlinePoint(o *Outline, v *Vertex) bool {
	// A point whose centre is beyond the sides of the view volume may be discarded (13.7).
	o.size, o.Exists = r.sizeOf(v.Size), Always
	reach := o.size.High/2 + 1
	sure, possible := r.boundaries(v, 0, -1), r.boundaries(v, reach, 1)
	for i := range sure {
		if possible[i] < 0 {
			return false
		}
		if !(sure[i] >= 0) {
			o.Exists = Perhaps
		}
	}
	c := &o.corners
	r.place(o, &c[0], v)
	o.IsAnywhere = o.IsAnywhere || !o.isInFront
	if o.IsAnywhere {
		return true
	}
	c[1], c[2] = c[0], c[0]
	c[1].x, c[2].y = c[0].x+reach, c[0].y+reach
	r.join(o, &[3]Vertex{})
	o.margin = o.largest + edgeSteps*o.step
	o.Bounds = r.around(c[:1], o.size.High/2+o.margin)
	return !o.Bounds.Empty()
}

// inSquare says whether a point covers a place.
func (o *Outline) inSquare(x, y float64) Certainty {
	distance := max(math.Abs(x-o.corners[0].x), math.Abs(y-o.corners[0].y))
	return within(distance, [2]float64{-1, o.size.Low/2 - o.margin}, [2]float64{0, o.size.High/2 + o.margin})
}

// PointCoord returns a component of gl_PointCoord, given the range of that window coordinate (14.3, 14.4).
func (r *Rasterizer) PointCoord(o *Outline, component int, at Range) Range {
	if o.IsAnywhere {
		return Range{0.5, math.Inf(-1), math.Inf(1)}
	}
	centre := [2]float64{o.corners[0].x, o.corners[0].y}[component]
	offset := at.plus(Range{-centre, -centre - o.margin, -centre + o.margin}).times([2]float64{1, r.pointCoordUp}[component])
	small, large := offset.times(1/o.size.High), offset.times(1/o.size.Low)
	rounding := allowance * (interpolationError + float64(math.Abs(at.Value)/o.size.Low*roundingError))
	return Range{0.5 + offset.Value/o.size.Value, 0.5 + min(small.Low, large.Low) - rounding, 0.5 + max(small.High, large.High) + rounding}
}
