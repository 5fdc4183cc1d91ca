package raster

import (
	"image"
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

// An outline answers what any driver may make of a primitive whose vertices are
// known only within an error: which samples it surely covers, which it may, and
// where within it a sample may lie.
//
// It works in homogeneous window coordinates, where a vertex behind the eye is
// like any other. So it needs no clipping, and holds however a driver clips (RAS-3).

// A Vertex is a position in clip space, and how far a driver's may be from it.
type Vertex struct {
	Position [4]float32
	Error    [4]float64
	Key      uint64 // equal for vertices that any driver computes and places alike

	Distances []Range // the enabled clip distances
	Size      Range   // gl_PointSize
}

// An Outline is a primitive with a bound on where it lies.
type Outline struct {
	Bounds image.Rectangle // the pixels that it may touch
	Front  bool

	// IsThin is set if a driver may find that it faces the other way, or has no area.
	IsThin bool

	// IsAnywhere is set if it may lie anywhere within its bounds.
	IsAnywhere bool

	// IsClipped is set if it leaves the view volume.
	IsClipped bool

	// Exists says whether a point survives clipping.
	Exists Certainty

	// Edges are opposite to the vertex with their index. Cuts are the diagonals
	// along which the profile's clipping divides it, in order.
	Edges [3]Line
	Cuts  []Line

	corners [3]windowVertex
	area    float64 // of twice the triangle, for the vertices as they are scaled
	step    float64 // a sub-pixel step, in pixels
	snap    float64 // how far snapping may move a vertex from where it is here

	isInFront bool    // all vertices are divided by their w
	largest   float64 // of their errors, in pixels
	steepness float64 // how fast the weights change, together, for each pixel
	isExact   bool    // the vertices have no error

	// pieceSteepness is that of the steepest piece that clipping makes.
	pieceSteepness float64

	isZeroToOne bool // see [DepthState]

	// Of a point or a line. Its corners serve only to interpolate.
	shape     Shape
	isAliased bool // it is a line that is not multisampled
	size      Range
	margin    float64 // how far its vertices may move, in pixels
	segment   segment
	own       []Triangle // what the reference makes of it
}

// A windowVertex is a position with the viewport applied, divided by its w where that is safe.
// Its z goes from 0 to 1 between the near and the far plane, whatever the depth range.
type windowVertex struct {
	x, y, z, w              float64
	snapX, snapY            float64 // how far snapping has moved it
	scale                   float64 // what it was divided by
	errorXY, errorZ, errorW float64
	scaleError              float64 // as a share
}

// A Line has a·x + b·y + c ≥ 0 on the triangle's side.
type Line struct {
	a, b, c float64

	// Key is the same in two triangles that share the line. IsFlipped differs
	// between them if they lie on opposite sides of it.
	Key       uint64
	IsFlipped bool

	ownsTies bool
}

func (l *Line) at(x, y float64) float64 { return float64(l.a*x) + float64(l.b*y) + l.c }

// Side reports whether a point is inside, and whether that may change if it moves by a margin.
func (l *Line) Side(x, y, margin float64) (isInside, isBorderline bool) {
	distance := l.at(x, y)
	return distance > 0 || distance == 0 && l.ownsTies, math.Abs(distance) <= margin*(math.Abs(l.a)+math.Abs(l.b))
}

// IsNear reports whether a point is within a margin of the triangle, whichever way it faces.
func (o *Outline) IsNear(x, y, margin float64) bool {
	var outside, inside, onLine bool
	for i := range o.Edges {
		isInside, isBorderline := o.Edges[i].Side(x, y, margin)
		outside, inside = outside || !isInside && !isBorderline, inside || isInside && !isBorderline
		onLine = onLine || isBorderline
	}
	return (!outside || !inside) && (o.isInFront || onLine) // one whose plane holds the eye is a line
}

const (
	// clipError is what clipping in single precision costs, as a share of a vertex that is cut off.
	clipError = 0x1p-23

	// With an error above this share of its size, a vertex that is not divided by w leaves the triangle anywhere.
	largestRawError = 0x1p-10
)

// Outline fills in the outline of a primitive. It returns false for one that no driver draws.
func (r *Rasterizer) Outline(o *Outline, vertices *[3]Vertex) bool {
	*o = Outline{
		Bounds: r.Bounds, Cuts: o.Cuts[:0], own: o.own[:0], step: r.step.pixels(), isInFront: true, isExact: true,
		isZeroToOne: r.Depth.ZeroToOne, shape: r.Shape, isAliased: r.Shape == Lines && !r.isMultisampled(),
	}
	p := Primitive{Size: float32(vertices[0].Size.Value), Distances: make([][3]float32, len(vertices[0].Distances))}
	for corner := range vertices {
		v := &vertices[corner]
		p.Positions[corner], o.isExact = v.Position, o.isExact && v.Error == [4]float64{}
		for i, distance := range v.Distances {
			p.Distances[i][corner] = float32(distance.Value)
		}
	}
	if r.Shape == Triangles {
		return r.outlineTriangle(o, vertices, &p)
	}
	o.own, o.IsAnywhere = r.Add(o.own, 0, &p), r.HasNoPlace(&p.Positions)
	isDrawn := o.IsAnywhere || r.Shape == Points && r.outlinePoint(o, &vertices[0]) || r.Shape == Lines && r.outlineLine(o, &vertices[0], &vertices[1])
	o.Front, o.IsThin = true, false
	return isDrawn
}

// Covers says whether a point or a multisampled line covers a place.
func (o *Outline) Covers(x, y float64) Certainty {
	if o.shape == Points {
		return o.inSquare(x, y)
	}
	return o.inRectangle(x, y)
}

// VertexError returns how far a driver may move the vertices of a point or a line, in pixels.
func (o *Outline) VertexError() float64 { return o.margin }

// IsDrawn reports whether the reference itself draws any of a point or a line.
func (o *Outline) IsDrawn() bool { return len(o.own) > 0 }

// Draws reports whether the reference itself gives a sample to a point or a line.
func (r *Rasterizer) Draws(o *Outline, x, y, sample int) bool {
	return o.IsDrawn() && image.Pt(x, y).In(o.own[0].Bounds) && o.own[0].narrow(span{x, x + 1}, y, r.points[sample]) != span{}
}

// Culls reports whether every driver culls a triangle for the way that it faces.
func (r *Rasterizer) Culls(o *Outline) bool {
	return r.Shape == Triangles && (r.cullsFront || !o.Front && !o.IsThin) && (r.cullsBack || o.Front && !o.IsThin)
}

func (r *Rasterizer) outlineTriangle(o *Outline, vertices *[3]Vertex, p *Primitive) bool {
	if vertices[0].Key == vertices[1].Key || vertices[1].Key == vertices[2].Key || vertices[2].Key == vertices[0].Key || r.isOutside(vertices) {
		return false
	}
	for i := range vertices {
		r.place(o, &o.corners[i], &vertices[i])
		for _, distance := range vertices[i].Distances {
			if distance.Low < 0 {
				o.IsClipped, o.snap = true, o.step
			}
		}
	}
	o.IsAnywhere = o.IsAnywhere || r.HasNoPlace(&p.Positions)
	if o.IsAnywhere {
		o.IsThin = true
		return true
	}
	r.join(o, vertices)
	if o.isInFront {
		o.Bounds = r.around(o.corners[:], o.largest+edgeSteps*o.step)
	}
	if o.IsClipped && !o.Bounds.Empty() {
		r.followClipping(o, p)
	}
	return !o.Bounds.Empty()
}

// isOutside reports whether all vertices are surely beyond the near or the far plane, or behind the eye, or clipped by one distance.
func (r *Rasterizer) isOutside(vertices *[3]Vertex) bool {
	near, far, behind := !r.Depth.Clamps, !r.Depth.Clamps, true
	for i := range vertices {
		v := &vertices[i]
		z, w, err := float64(v.Position[2]), float64(v.Position[3]), v.Error[2]+v.Error[3]
		near, far, behind = near && w*r.Depth.nearPlane+z < -err, far && w-z < -err, behind && w < -v.Error[3]
	}
	for i := range vertices[0].Distances {
		if max(vertices[0].Distances[i].High, vertices[1].Distances[i].High, vertices[2].Distances[i].High) < 0 {
			return true
		}
	}
	return near || far || behind
}

// place applies the viewport to a vertex, and snaps it as [Rasterizer.Add] does.
func (r *Rasterizer) place(o *Outline, c *windowVertex, v *Vertex) {
	p := vertexOf(v.Position, 0)
	x, y, z, w := p.position[0], p.position[1], p.position[2], p.position[3]
	err, extent := v.Error, max(math.Abs(x), math.Abs(y))
	if size := max(extent, math.Abs(z)); size > w || z < -w*r.Depth.nearPlane {
		o.IsClipped = true
		for axis := range err {
			err[axis] += clipError * math.Abs(p.position[axis])
		}
	}
	halfWidth, halfHeight := float64(r.halfSize[0]), math.Abs(float64(r.halfSize[1]))
	half, centre, nearPlane := max(halfWidth, halfHeight), r.centre, r.Depth.nearPlane
	if w > 2*err[3] && extent*half < guardBand*w {
		snapped, least := r.project(&p), w-err[3]
		*c = windowVertex{
			x: snapped.x.pixels(), y: snapped.y.pixels(), z: (z/w + nearPlane) / (1 + nearPlane), w: 1, scale: w, scaleError: err[3] / least,
			errorXY: max((err[0]+math.Abs(x/w)*err[3])*halfWidth, (err[1]+math.Abs(y/w)*err[3])*halfHeight) / least,
			errorZ:  (err[2] + math.Abs(z/w)*err[3]) / least / (1 + nearPlane),
		}
		c.snapX, c.snapY = c.x-float64(x/w*float64(r.halfSize[0]))-float64(centre[0]), c.y-float64(y/w*float64(r.halfSize[1]))-float64(centre[1])
		if !snapped.onGrid || v.Error[0]+v.Error[1]+v.Error[3] > 0 {
			o.snap = o.step
		}
		o.largest, o.IsAnywhere = max(o.largest, c.errorXY), o.IsAnywhere || !(c.errorXY < guardBand)
		return
	}
	*c = windowVertex{
		x: x*float64(r.halfSize[0]) + w*float64(centre[0]), y: y*float64(r.halfSize[1]) + w*float64(centre[1]),
		z: (z + w*nearPlane) / (1 + nearPlane), w: w, scale: 1,
		errorXY: max(err[0], err[1]) * half, errorZ: (err[2] + err[3]*nearPlane) / (1 + nearPlane), errorW: err[3],
	}
	c.errorXY += err[3] * half // w moves a point away from the viewport's centre
	o.isInFront, o.IsClipped, o.snap = false, true, o.step
	o.IsAnywhere = o.IsAnywhere || !(max(err[0], err[1], err[3]) <= largestRawError*max(extent, math.Abs(w)))
}

// join finds the edges and the facing.
func (r *Rasterizer) join(o *Outline, vertices *[3]Vertex) {
	c, perimeter := &o.corners, 0.0
	for i := range o.Edges {
		from, to := (i+1)%3, (i+2)%3
		o.Edges[i] = through(&c[from], &c[to], vertices[from].Key, vertices[to].Key)
		perimeter += math.Abs(o.Edges[i].a) + math.Abs(o.Edges[i].b)
	}
	o.area = float64(o.Edges[0].a*c[0].x) + float64(o.Edges[0].b*c[0].y) + float64(o.Edges[0].c*c[0].w)
	o.Front = o.area > 0 != r.clockwise
	for i := range o.Edges {
		r.orient(&o.Edges[i], o.area < 0)
	}
	o.area = math.Abs(o.area)
	o.steepness = perimeter / o.area
	if margin := edgeSteps*o.step + o.largest; o.isInFront {
		o.IsThin = o.area <= margin*(perimeter+8*margin)
	} else {
		o.IsThin = o.area == 0
	}
}

// through returns the line that has a counter-clockwise triangle's third vertex on its inner side.
func through(p, q *windowVertex, pKey, qKey uint64) Line {
	low, high := min(pKey, qKey), max(pKey, qKey)
	return Line{
		a: float64(p.y*q.w) - float64(p.w*q.y), b: float64(p.w*q.x) - float64(p.x*q.w), c: float64(p.x*q.y) - float64(p.y*q.x),
		Key: arith.Hash(low, uint32(high), uint32(high>>32)), IsFlipped: pKey > qKey,
	}
}

func (r *Rasterizer) orient(l *Line, turn bool) {
	if turn {
		l.a, l.b, l.c, l.IsFlipped = -l.a, -l.b, -l.c, !l.IsFlipped
	}
	l.ownsTies = l.a > 0 != r.ties.Right
	if l.a == 0 {
		l.ownsTies = l.b > 0 != r.ties.Top
	}
}

// around returns the pixels with a sample within a margin of some vertices' box.
func (r *Rasterizer) around(corners []windowVertex, margin float64) image.Rectangle {
	left, bottom, right, top := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, c := range corners {
		left, bottom, right, top = min(left, c.x), min(bottom, c.y), max(right, c.x), max(top, c.y)
	}
	first := func(edge float64, sample fixed) int {
		return int(math.Ceil(edge - margin - float64(sample)/float64(pixel)))
	}
	end := func(edge float64, sample fixed) int {
		return int(math.Floor(edge+margin-float64(sample)/float64(pixel))) + 1
	}
	return r.Bounds.Intersect(image.Rectangle{
		image.Pt(first(left, r.highest.x), first(bottom, r.highest.y)), image.Pt(end(right, r.lowest.x), end(top, r.lowest.y)),
	})
}

// polygon returns the corners of what a rasterizer's clipping leaves of a primitive, and whether they needed no snapping.
func (r *Rasterizer) polygon(positions *[3][4]float32, planes outcode, distances [][3]float32) (corners []windowVertex, onGrid bool) {
	var triangle [3]vertex
	anyOutside, _ := r.classify(&triangle, positions)
	onGrid = true
	for _, v := range r.clip(triangle, anyOutside&planes, distances) {
		c := r.project(&v)
		corners, onGrid = append(corners, windowVertex{x: c.x.pixels(), y: c.y.pixels(), w: 1}), onGrid && c.onGrid
	}
	return corners, onGrid
}

// followClipping allows for the vertices that clipping adds, and finds the cuts.
func (r *Rasterizer) followClipping(o *Outline, p *Primitive) {
	const allPlanes, farPlane = ^outcode(0), outcode(2)
	atViewport := *r
	atViewport.band = viewVolume
	visible, visibleOnGrid := atViewport.polygon(&p.Positions, allPlanes, p.Distances)

	// A driver with a guard band keeps vertices that lie outside the viewport, and snaps those too.
	corners, cornersOnGrid := r.polygon(&p.Positions, allPlanes, p.Distances)
	if !visibleOnGrid || !cornersOnGrid {
		o.snap = o.step
	}
	if !o.isInFront {
		const spare = 2 // pixels, for the error of the vertices
		o.Bounds = image.Rectangle{}
		if reached, _ := atViewport.polygon(&p.Positions, allPlanes&^farPlane, nil); len(reached) > 0 {
			o.Bounds = r.around(reached, spare)
		}
	}
	if !r.isMultisampled() && !r.Depth.HasOffset() {
		return
	}
	o.pieceSteepness = max(steepestPiece(visible), steepestPiece(corners))
	for i := 2; i < len(corners)-1 && r.isMultisampled(); i++ { // only a fragment of several samples can be split
		cut := through(&corners[0], &corners[i], o.Edges[0].Key^o.Edges[1].Key, uint64(i))
		r.orient(&cut, o.Front == r.clockwise)
		o.Cuts = append(o.Cuts, cut)
	}
}

// steepestPiece returns the greatest steepness among the triangles of a polygon's fan.
func steepestPiece(corners []windowVertex) (steepest float64) {
	for i := 2; i < len(corners); i++ {
		piece := Outline{corners: [3]windowVertex{corners[0], corners[i-1], corners[i]}}
		new(Rasterizer).join(&piece, &[3]Vertex{})
		if piece.area > 0 {
			steepest = max(steepest, piece.steepness)
		}
	}
	return steepest
}

// moved returns how far the errors of the vertices can move the triangle at a point.
func (o *Outline) moved(x, y float64) float64 {
	if o.isInFront && (o.largest == 0 || o.IsThin || o.largest*o.steepness > 0.25) {
		return o.largest
	}
	if o.IsThin {
		return 0
	}
	var sum float64
	for i := range o.Edges {
		sum += math.Abs(o.Edges[i].at(x, y)) * o.corners[i].errorXY
	}
	return 2 * sum / o.area // doubled, since the weights move too
}

// Margin returns how far from an edge a sample at a point may fall on either side (RAS-1).
func (o *Outline) Margin(x, y float64) float64 { return edgeSteps*o.step + o.moved(x, y) }
