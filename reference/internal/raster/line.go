package raster

import (
	"image"
	"math"

	"github.com/glcheck/glcheck/reference/internal/simd"
)

// This file rasterizes lines (14.5): by the diamond-exit rule, or as rectangles if they are multisampled.

// A stretch is the part of a line from one share of its length to another. It is empty if they are out of order.
type stretch [2]float64

func (s *stretch) isEmpty() bool { return !(s[0] <= s[1]) }

// clip keeps the part in which a distance is not negative, given that distance at the ends of the line.
func (s *stretch) clip(start, end float64) {
	switch {
	case start >= 0 && end >= 0:
	case start >= 0:
		s[1] = min(s[1], start/(start-end))
	case end >= 0:
		s[0] = max(s[0], start/(start-end))
	default:
		*s = stretch{1, 0}
	}
}

func (r *Rasterizer) addLine(triangles []Triangle, primitive int32, p *Primitive) []Triangle {
	from, to, kept := vertexOf(p.Positions[0], 0), vertexOf(p.Positions[1], 1), stretch{0, 1}
	if r.HasNoPlace(&p.Positions) {
		return triangles
	}
	atStart, atEnd := r.distances(&from, viewVolume), r.distances(&to, viewVolume)
	for plane := range atStart {
		kept.clip(atStart[plane], atEnd[plane])
	}
	for _, distances := range p.Distances {
		kept.clip(float64(distances[0]), float64(distances[1]))
	}
	if kept.isEmpty() {
		return triangles
	}
	var ends [2]corner
	for i, share := range kept {
		end := to
		if share < 1 {
			end = between(from, to, share)
		}
		end.confine(viewVolume)
		ends[i] = r.project(&end)
	}
	a, b := ends[0].point, ends[1].point
	if a == b {
		return triangles
	}
	t := Triangle{Primitive: primitive, Front: true, Clipped: kept != stretch{0, 1}}
	if r.isMultisampled() {
		r.rectangle(&t, a, b)
	} else {
		r.exitDiamonds(&t, a, b)
	}
	if t.Bounds.Empty() {
		return triangles
	}
	r.fitLine(&t.planes, &ends)
	return append(triangles, t)
}

// rectangle gives a multisampled line its edges (14.5.4).
func (r *Rasterizer) rectangle(t *Triangle, a, b point) {
	dx, dy, half := b.x-a.x, b.y-a.y, toFixed(r.lineWidth.Value/2)
	side := fixed(math.Round(math.Sqrt(float64(dx*dx+dy*dy)) * float64(half)))
	start := edge{dx, dy, -dx*a.x - dy*a.y}
	left := edge{dy, -dx, dx*a.y - dy*a.x + side}
	t.edges = [3]edge{r.breakTie(start), r.breakTie(edge{-dx, -dy, dx*b.x + dy*b.y}), r.breakTie(left)}
	t.fourthEdge, t.hasFourthEdge = r.breakTie(edge{-dy, dx, 2*side - left.c}).c, true
	t.Bounds = r.pixelsWith(point{min(a.x, b.x) - half, min(a.y, b.y) - half}, point{max(a.x, b.x) + half, max(a.y, b.y) + half})
}

// exitDiamonds gives a line that is not multisampled its edges (14.5.1, 14.5.2.2).
//
// An x-major line meets one diamond in each column: that of the pixel in which it crosses the
// column's centre. So its fragments are those between two edges, in a range of columns. A
// y-major line is worked out with its axes swapped.
func (r *Rasterizer) exitDiamonds(t *Triangle, a, b point) {
	// The ends are moved by (-ε, -ε²), so that they lie on no border.
	nudge, isSteep := point{2, 1}, abs(b.y-a.y) > abs(b.x-a.x)
	if isSteep {
		a, b, nudge = a.swapped(), b.swapped(), nudge.swapped()
	}
	width := fixed(r.lineWidth.Value) * pixel
	lowered := func(p point) point { return point{4*p.x - nudge.x, 4*(p.y-(width-pixel)/2) - nudge.y} }
	first, end := nextColumn(lowered(a), a.x < b.x), nextColumn(lowered(b), a.x < b.x)
	if b.x < a.x {
		a, b, first, end = b, a, end+1, first+1
	}
	dx, dy := b.x-a.x, b.y-a.y
	upper := edge{dy, -dx, a.y*dx - a.x*dy + width/2*dx}
	lower := edge{-dy, dx, width*dx - upper.c}
	if dy > 0 && !isSteep { // the nudge lifts it over a centre that it would meet
		lower.c--
	} else {
		upper.c--
	}
	low, high := int((min(a.y, b.y)-width)>>fractionBits), int((max(a.y, b.y)+width)>>fractionBits)+1
	t.edges, t.Bounds = [3]edge{upper, lower}, image.Rectangle{image.Pt(first, low), image.Pt(end, high)}
	if isSteep {
		t.edges = [3]edge{{upper.b, upper.a, upper.c}, {lower.b, lower.a, lower.c}}
		t.Bounds = image.Rectangle{image.Pt(low, first), image.Pt(high, end)}
	}
	t.Bounds = t.Bounds.Intersect(r.Bounds)
}

// nextColumn returns the first column whose diamond an x-major line has not yet left at
// a point. The point's coordinates have two more bits of fraction.
func nextColumn(p point, goesRight bool) int {
	const whole = 4 * pixel
	column := int(p.x >> (fractionBits + 2))
	x, y := p.x&(whole-1)-whole/2, p.y&(whole-1)-whole/2
	switch {
	case abs(x)+abs(y) < whole/2 || x > 0 != goesRight:
		return column
	case goesRight:
		return column + 1
	}
	return column - 1
}

func (p point) swapped() point { return point{p.y, p.x} }

func abs(x fixed) fixed { return max(x, -x) }

// fitLine finds the planes of a line, which are constant across it (14.5 to 14.7). Those of
// a wide line are constant within each column instead, as OpenGL prefers (14.5.2.2).
func (r *Rasterizer) fitLine(p *planes, ends *[2]corner) {
	a, b := &ends[0], &ends[1]
	dx, dy := (b.x - a.x).pixels(), (b.y - a.y).pixels()
	switch {
	case !r.byColumn:
	case math.Abs(dy) > math.Abs(dx):
		dx = 0
	default:
		dy = 0
	}
	scale := 1 / (float64(dx*dx) + float64(dy*dy))
	along := func(from, to float64) plane {
		return plane{Value: from, PerX: (to - from) * dx * scale, PerY: (to - from) * dy * scale}
	}
	p.surface = simd.Surface{OriginX: a.x.pixels(), OriginY: a.y.pixels(), Depth: along(a.z, b.z), Weights: [3]plane{
		along(float64(a.weights[1]*a.inverseW), float64(b.weights[1]*b.inverseW)), {}, along(a.inverseW, b.inverseW),
	}}
	if slope := math.Abs(p.surface.Depth.PerX) + math.Abs(p.surface.Depth.PerY); slope > 0 {
		p.DepthError = float64(slope*edgeSteps*r.step.pixels()) + interpolationError
	}
}
