package raster

import (
	"math"
)

// This file has the outline of a line: what any driver may make of it (RAS-9).

// A segment is a line in the window, after clipping.
type segment struct {
	ends [2]windowVertex // of the part that a driver may draw
	sure [2]windowVertex // of the part that none clips

	byColumn    bool // see [Rasterizer]
	hasSurePart bool
	isClipped   [2]bool // at each end
}

// boundaries returns how far inside of each plane that clips it a vertex is. The sides of the view
// volume are moved out by some pixels. Side is 1 for the most that a driver may find, and -1 for the least.
func (r *Rasterizer) boundaries(v *Vertex, pixels, side float64) []float64 {
	var band [2]float64
	for axis := range band {
		band[axis] = 1 + pixels/max(math.Abs(float64(r.halfSize[axis])), 0.5)
	}
	p, err := vertexOf(v.Position, 0), v.Error
	distances := r.distances(&p, band)
	across, up := err[0]+float64(band[0]*err[3]), err[1]+float64(band[1]*err[3])
	for plane, err := range [clipPlanes]float64{err[2] + float64(r.Depth.nearPlane*err[3]), err[2] + err[3], across, across, up, up, err[3]} {
		if plane > 1 || !r.Depth.Clamps {
			distances[plane] += side * err
		}
	}
	all := distances[:]
	for _, distance := range v.Distances {
		if side > 0 {
			all = append(all, distance.High)
		} else {
			all = append(all, distance.Low)
		}
	}
	return all
}

// stretch returns the part of a line that is within [Rasterizer.boundaries].
func (r *Rasterizer) stretch(from, to *Vertex, pixels, side float64) stretch {
	kept, atEnd := stretch{0, 1}, r.boundaries(to, pixels, side)
	for plane, atStart := range r.boundaries(from, pixels, side) {
		kept.clip(min(max(atStart, -math.MaxFloat32), math.MaxFloat32), min(max(atEnd[plane], -math.MaxFloat32), math.MaxFloat32))
	}
	return kept
}

// mix returns the vertex at a share of a line, as clipping makes it.
func mix(from, to *Vertex, share float64) *Vertex {
	if share == 0 || share == 1 {
		return [2]*Vertex{from, to}[int(share)]
	}
	var v Vertex
	for axis := range v.Position {
		a, b := float64(from.Position[axis]), float64(to.Position[axis])
		v.Position[axis] = float32(a + float64(share*(b-a)))
		v.Error[axis] = float64((1-share)*from.Error[axis]) + float64(share*to.Error[axis]) + float64(2*clipError*max(math.Abs(a), math.Abs(b)))
	}
	return &v
}

// outlineLine is [Rasterizer.Outline] for a line.
func (r *Rasterizer) outlineLine(o *Outline, from, to *Vertex) bool {
	// A driver may leave the sides of the view volume to the scissor, and so draw
	// a wide line on where its middle has left the viewport.
	o.size, o.Exists = r.lineWidth, Always
	possible, sure := r.stretch(from, to, o.size.High/2+1, 1), r.stretch(from, to, 0, -1)
	if possible.isEmpty() {
		return false
	}
	s, drawn := &o.segment, Outline{isInFront: true}
	s.byColumn, s.hasSurePart = r.byColumn, !sure.isEmpty()
	for end := range s.ends {
		r.place(&drawn, &s.ends[end], mix(from, to, possible[end]))
		if s.hasSurePart {
			r.place(&drawn, &s.sure[end], mix(from, to, sure[end]))
		}
		s.isClipped[end] = !s.hasSurePart || sure[end] != float64(end)
	}
	c := &o.corners
	r.place(o, &c[0], from)
	r.place(o, &c[1], to)
	o.IsAnywhere = o.IsAnywhere || drawn.IsAnywhere || !drawn.isInFront
	if o.IsAnywhere {
		return true
	}
	if s.isClipped != [2]bool{} {
		o.IsClipped, o.snap = true, o.step
	}

	// Inputs are constant across a line. So they are those of a triangle whose third
	// vertex has the values of the first, and lies square to the line from it.
	c[2] = c[0]
	normal := through(&c[0], &c[1], 0, 0)
	if size := math.Hypot(normal.a, normal.b); size > 0 {
		distance := max(s.length(), 1) * max(math.Abs(c[0].w), (math.Abs(c[0].x)+math.Abs(c[0].y))/guardBand) / size
		c[2].x, c[2].y = c[0].x+float64(normal.a*distance), c[0].y+float64(normal.b*distance)
	}
	r.join(o, &[3]Vertex{})
	o.margin = drawn.largest + edgeSteps*o.step
	o.Bounds = r.around(s.ends[:], o.farthestSample())
	return !o.Bounds.Empty()
}

// farthestSample returns how far from a line, along either axis, its samples may lie.
func (o *Outline) farthestSample() float64 { return o.size.High/2 + 3*o.margin + 2*endMargin }

// Across returns the columns that a primitive may touch in some rows. A slanting line has few of those in its bounds.
func (o *Outline) Across(y, rows int) (left, right int) {
	left, right = o.Bounds.Min.X, o.Bounds.Max.X
	if o.shape != Lines || o.IsAnywhere {
		return left, right
	}
	a, b, reach, near := &o.segment.ends[0], &o.segment.ends[1], o.farthestSample(), stretch{0, 1}
	low, high := float64(y)-reach, float64(y+rows)+reach
	near.clip(a.y-low, b.y-low)
	near.clip(high-a.y, high-b.y)
	if near.isEmpty() {
		return left, left
	}
	from, to := a.x+float64(near[0]*(b.x-a.x)), a.x+float64(near[1]*(b.x-a.x))
	left = min(max(left, int(math.Floor(min(from, to)-reach))-1), right)
	return left, max(min(right, int(math.Ceil(max(from, to)+reach))), left)
}

func (s *segment) length() float64 {
	dx, dy := s.ends[1].x-s.ends[0].x, s.ends[1].y-s.ends[0].y
	return math.Sqrt(float64(dx*dx) + float64(dy*dy))
}

// inRectangle says whether a multisampled line covers a place.
func (o *Outline) inRectangle(x, y float64) Certainty {
	s, length := &o.segment, o.segment.length()
	start, half := &s.ends[0], o.size.High/2
	if length <= 4*o.margin { // it may point anywhere
		return within(math.Hypot(x-start.x, y-start.y), [2]float64{}, [2]float64{0, half + length + 2*o.margin})
	}
	ux, uy := (s.ends[1].x-start.x)/length, (s.ends[1].y-start.y)/length
	along := func(x, y float64) float64 { return float64((x-start.x)*ux) + float64((y-start.y)*uy) }

	// The ends may move along both axes, and that also turns the rectangle.
	margin := 2 * o.margin * (1 + 2*half/length)
	var sure [2]float64
	if s.hasSurePart {
		sure = [2]float64{along(s.sure[0].x, s.sure[0].y) + margin, along(s.sure[1].x, s.sure[1].y) - margin}
	}
	across := math.Abs(float64((y-start.y)*ux) - float64((x-start.x)*uy))
	return min(within(along(x, y), sure, [2]float64{-margin, length + margin}),
		within(across, [2]float64{-1, o.size.Low/2 - margin}, [2]float64{0, half + margin}))
}

// endMargin is how far from its end a line may gain or lose fragments, in pixels. The diamond-exit
// rule stops up to 1.5 short of the end, and a driver may stop one sooner still (14.5.1).
const endMargin = 2.5

// A Column is what a line that is not multisampled may have in one column of pixels, or
// in one row if it is y-major: either nothing, or as many fragments in a run as it is wide.
type Column struct {
	Exists Certainty

	// The lowest fragment may be at any place from Low to High.
	Low, High int

	// IsRagged is set where clipping may take some of the fragments and leave others.
	IsRagged bool
}

// Widths returns the least and the most fragments in a column.
func (o *Outline) Widths() (least, most int) { return int(o.size.Low), int(o.size.High) }

// IsSteep says whether a line is y-major.
func (o *Outline) IsSteep() Certainty {
	e, margin := &o.segment.ends, 4*o.margin
	lead := math.Abs(e[1].y-e[0].y) - math.Abs(e[1].x-e[0].x)
	switch {
	case lead > margin || lead > 0 && o.snap == 0:
		return Always
	case lead < -margin || o.snap == 0:
		return Never
	}
	return Perhaps
}

// axes returns a vertex's coordinates along a line's major axis and along the other.
func (v *windowVertex) axes(isSteep bool) (major, minor float64) {
	if isSteep {
		return v.y, v.x
	}
	return v.x, v.y
}

// middle returns where the line crosses a place on its major axis.
func (s *segment) middle(at float64, isSteep bool) float64 {
	start, height := s.ends[0].axes(isSteep)
	end, endHeight := s.ends[1].axes(isSteep)
	if start == end {
		return height
	}
	return height + float64((at-start)*min(max((endHeight-height)/(end-start), -1), 1))
}

// Column returns a column of a line that has some width. Each fragment may be a pixel away, along
// both axes, from one of the diamond-exit rule, and there may be one more or fewer (14.5.1).
func (o *Outline) Column(column, width int, isSteep bool) (c Column) {
	s, centre := &o.segment, float64(column)+0.5
	start, _ := s.ends[0].axes(isSteep)
	end, _ := s.ends[1].axes(isSteep)
	forward := math.Copysign(1, end-start)
	along := func(v *windowVertex) float64 {
		major, _ := v.axes(isSteep)
		return (major - start) * forward
	}
	at, length := (centre-start)*forward, along(&s.ends[1])

	// Where a clip distance cuts a wide line, a driver may cut it square or along the column.
	var ragged, sure [2]float64
	for i, isClipped := range s.isClipped {
		if isClipped && width > 1 {
			ragged[i] = float64(width) / 2
		}
	}
	if s.hasSurePart {
		sure = [2]float64{along(&s.sure[0]) + ragged[0] + endMargin - 0.5 + o.margin, along(&s.sure[1]) - ragged[1] - endMargin - o.margin}
	}
	c.Exists = within(at, sure, [2]float64{-ragged[0] - 1.5 - o.margin, length + ragged[1] + 1.5 + o.margin})
	c.IsRagged = c.Exists == Perhaps && (ragged[0] > 0 && at <= sure[0] || ragged[1] > 0 && at >= sure[1] || !s.hasSurePart && width > 1)

	before, after := s.middle(centre-1, isSteep), s.middle(centre+1, isSteep)
	margin, lowered := 2*o.margin+min(8*o.margin/length, endMargin), float64(width-1)/2
	c.Low, c.High = int(math.Floor(min(before, after)-lowered-margin))-1, int(math.Floor(max(before, after)-lowered+margin))+1
	return c
}

// ownPlace returns where the reference evaluates the inputs of a fragment, on a line that is not multisampled.
func (o *Outline) ownPlace(x, y float64) (_, _ float64) {
	switch e := &o.segment.ends; {
	case !o.segment.byColumn:
		return x, y
	case math.Abs(e[1].y-e[0].y) > math.Abs(e[1].x-e[0].x):
		return o.segment.middle(y, true), y
	}
	return x, o.segment.middle(x, false)
}

// spread widens the box in which a fragment's inputs are evaluated, for a line that is not multisampled.
// A driver may give all fragments of a column the values of the line's middle there (14.5.2.2).
func (o *Outline) spread(box Box, x, y float64) Box {
	var beside float64 // the lowest fragment of a wide line, which sets those values, is not centred on its path
	if o.size.High > 1 {
		beside = 1.5
	}
	steep := o.IsSteep()
	if steep != Always {
		middle := o.segment.middle(x, false)
		box.Bottom, box.Top = min(box.Bottom, middle-beside), max(box.Top, middle+beside)
	}
	if steep != Never {
		middle := o.segment.middle(y, true)
		box.Left, box.Right = min(box.Left, middle-beside), max(box.Right, middle+beside)
	}
	return box
}
