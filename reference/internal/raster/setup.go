// Package raster clips points, lines and triangles, and finds the samples that
// they cover (OpenGL 4.6, sections 13.7, 13.8 and 14.4 to 14.6).
//
// Coverage is decided by integer edge functions on snapped vertices, so it is
// exact, and a shared edge gives each sample to one triangle (RAS-2). Products
// of floats are wrapped in conversions, which keeps Go from fusing them.
package raster

import (
	"image"
	"math"
	"slices"
)

// A fixed is a window coordinate in units of 2^-fractionBits of a pixel.
type fixed int64

const (
	// fractionBits is finer than any sample pattern, and as fine as vertices are snapped.
	fractionBits = 12
	pixel        = fixed(1) << fractionBits

	// guardBand is how far from the origin, in pixels, a triangle may reach
	// without being clipped. Edge functions then need 2·(17+fractionBits)+2 bits.
	guardBand = 1 << 16

	// edgeSteps is how far an edge is moved, in sub-pixel steps: one for a
	// driver's arithmetic before snapping, and one for how it snaps (RAS-1).
	edgeSteps = 2
)

type point struct{ x, y fixed }

func toFixed(pixels float64) fixed { return fixed(math.Round(pixels * float64(pixel))) }

func (f fixed) pixels() float64 { return float64(f) / float64(pixel) }

// A Primitive is what the vertex shader has made of a point, a line or a triangle.
type Primitive struct {
	Positions [3][4]float32
	Distances [][3]float32 // the enabled clip distances, at each vertex
	Size      float32      // gl_PointSize
}

// A Triangle is a primitive, or a piece of a clipped one, ready to be walked.
// Points and lines take this form too: they differ only in their edges and planes.
type Triangle struct {
	Primitive int32 // as given to [Rasterizer.Add]
	Piece     uint8
	Clipped   bool
	Front     bool

	hasFourthEdge bool
	Bounds        image.Rectangle

	edges      [3]edge
	fourthEdge fixed // the c of an edge that faces the third
	planes
}

// Touch reads a word of each cache line of the triangle.
func (t *Triangle) Touch() uint32 {
	return uint32(t.edges[1].a) + uint32(t.surface.OriginY) + uint32(t.surface.Weights[1].Value) + uint32(t.DepthError)
}

// An edge has a·x + b·y + c ≥ 0 on the triangle's side.
type edge struct{ a, b, c fixed }

// A corner is a vertex in window space.
type corner struct {
	Projected
	weights [3]float64 // of the primitive's vertices
}

// Add appends what is left of a primitive after clipping and culling.
func (r *Rasterizer) Add(triangles []Triangle, primitive int32, p *Primitive) []Triangle {
	switch r.Shape {
	case Points:
		return r.addPoint(triangles, primitive, p)
	case Lines:
		return r.addLine(triangles, primitive, p)
	case Triangles:
	}
	var vertices [3]vertex
	anyOutside, allOutside := r.classify(&vertices, &p.Positions)
	switch {
	case allOutside != 0 || anyOutside&notFinite != 0 || anyOutside&behindEye != 0 && isEdgeOn(&vertices):
		return triangles
	case anyOutside == 0 && !isCut(p.Distances):
		return r.setUp(triangles, piece{primitive: primitive}, &[3]corner{r.project(&vertices[0]), r.project(&vertices[1]), r.project(&vertices[2])})
	}
	polygon := r.clip(vertices, anyOutside, p.Distances)
	for i := 2; i < len(polygon); i++ {
		corners := [3]corner{r.project(&polygon[0]), r.project(&polygon[i-1]), r.project(&polygon[i])}
		triangles = r.setUp(triangles, piece{primitive, uint8(i - 2), true}, &corners)
	}
	return triangles
}

// A Projected is a vertex in window space, which the primitives that share it need not work out again.
type Projected struct {
	point
	z, inverseW float64
	onGrid      bool // snapping has not moved it

	// IsInside is set if no plane clips the vertex. If not, the rest means nothing.
	IsInside bool
}

// Project places a vertex for [Rasterizer.AddInside].
func (r *Rasterizer) Project(p *Projected, position *[4]float32) {
	x, y, z, w := float64(position[0]), float64(position[1]), float64(position[2]), float64(position[3])
	p.IsInside = leastW <= w && w <= math.MaxFloat32 && -w*r.Depth.nearPlane <= z && z <= w &&
		math.Abs(x) <= w*r.band[0] && math.Abs(y) <= w*r.band[1]
	if p.IsInside {
		r.toWindow(p, x, y, z, w)
	}
}

// AddInside is [Rasterizer.Add] for a triangle whose vertices are all inside, and that has no clip distances.
func (r *Rasterizer) AddInside(triangles []Triangle, primitive int32, a, b, c *Projected) []Triangle {
	if area := (b.x-a.x)*(c.y-a.y) - (c.x-a.x)*(b.y-a.y); area != 0 && r.culls(area) {
		return triangles
	}
	var corners [3]corner
	corners[0].Projected, corners[1].Projected, corners[2].Projected = *a, *b, *c
	corners[0].weights[0], corners[1].weights[1], corners[2].weights[2] = 1, 1, 1
	return r.setUp(triangles, piece{primitive: primitive}, &corners)
}

func (r *Rasterizer) project(v *vertex) corner {
	c := corner{weights: v.weights}
	r.toWindow(&c.Projected, v.position[0], v.position[1], v.position[2], v.position[3])
	return c
}

// toWindow divides by w and applies the viewport, in single precision as drivers do.
func (r *Rasterizer) toWindow(p *Projected, x, y, z, w float64) {
	p.inverseW, p.z = 1/w, float64(z/w*r.Depth.scale)+r.Depth.bias
	stepsX := float64(float32(float32(x/w)*r.halfSize[0])+r.centre[0]) * r.stepsPerPixel
	stepsY := float64(float32(float32(y/w)*r.halfSize[1])+r.centre[1]) * r.stepsPerPixel
	snappedX, snappedY := math.RoundToEven(stepsX), math.RoundToEven(stepsY)
	p.x, p.y, p.onGrid = fixed(snappedX)*r.step, fixed(snappedY)*r.step, snappedX == stepsX && snappedY == stepsY
}

func (r *Rasterizer) isFront(area fixed) bool { return area > 0 != r.clockwise }

func (r *Rasterizer) culls(area fixed) bool {
	if r.isFront(area) {
		return r.cullsFront
	}
	return r.cullsBack
}

// A piece says what part of which primitive a triangle is.
type piece struct {
	primitive int32
	number    uint8
	isClipped bool
}

func (r *Rasterizer) setUp(triangles []Triangle, of piece, c *[3]corner) []Triangle {
	area := doubleArea(c)
	if area == 0 && r.borderlines.Pushed() {
		area = r.widen(c)
	}
	if area == 0 || r.culls(area) {
		return triangles
	}
	if area < 0 {
		c[1], c[2] = c[2], c[1]
	}
	var margin fixed
	if r.borderlines.Pushed() {
		margin = 4 * edgeSteps * r.step
	}
	low := point{min(c[0].x, c[1].x, c[2].x) - margin, min(c[0].y, c[1].y, c[2].y) - margin}
	high := point{max(c[0].x, c[1].x, c[2].x) + margin, max(c[0].y, c[1].y, c[2].y) + margin}
	bounds := r.pixelsWith(low, high)
	if bounds.Empty() {
		return triangles
	}
	triangles = slices.Grow(triangles, 1)[:len(triangles)+1] // a triangle is large, so it is built in place
	t := &triangles[len(triangles)-1]
	t.Primitive, t.Piece, t.Clipped, t.Front, t.Bounds = of.primitive, of.number, of.isClipped, r.isFront(area), bounds
	t.hasFourthEdge = false
	t.edges[0], t.edges[1], t.edges[2] = r.edge(c[0].point, c[1].point), r.edge(c[1].point, c[2].point), r.edge(c[2].point, c[0].point)
	r.fit(&t.planes, c)
	if r.Depth.HasOffset() {
		r.addOffset(&t.planes, c)
	}
	if r.Tilt != 0 {
		t.surface.Depth.Value += float64(r.Tilt * r.depthSlack(t, c))
	}
	return triangles
}

// pixelsWith returns the pixels that may be drawn and have a sample within a box.
func (r *Rasterizer) pixelsWith(low, high point) image.Rectangle {
	return r.Bounds.Intersect(image.Rectangle{
		image.Pt(int((low.x-r.highest.x+pixel-1)>>fractionBits), int((low.y-r.highest.y+pixel-1)>>fractionBits)),
		image.Pt(int((high.x-r.lowest.x)>>fractionBits)+1, int((high.y-r.lowest.y)>>fractionBits)+1),
	})
}

func doubleArea(c *[3]corner) fixed {
	return (c[1].x-c[0].x)*(c[2].y-c[0].y) - (c[2].x-c[0].x)*(c[1].y-c[0].y)
}

// widen turns three points on a line into a sliver, as a driver's own clipping and
// snapping may (RAS-1), and returns its new area. Points that coincide stay together.
func (r *Rasterizer) widen(c *[3]corner) fixed {
	if c[0].point == c[1].point || c[1].point == c[2].point || c[2].point == c[0].point {
		return 0
	}
	shift := r.step * fixed(r.borderlines.Sign(uint32(c[1].x), uint32(c[1].y)))
	if across, up := c[2].x-c[0].x, c[2].y-c[0].y; max(across, -across) > max(up, -up) {
		c[1].y += shift
	} else {
		c[1].x += shift
	}
	return doubleArea(c)
}

// edge returns the edge from p to q of a counter-clockwise triangle.
func (r *Rasterizer) edge(p, q point) edge {
	e := edge{a: p.y - q.y, b: q.x - p.x}
	e.c = -e.a*p.x - e.b*p.y
	e = r.breakTie(e)
	if r.borderlines.Pushed() { // both triangles of an edge must move it the same way
		shift := edgeSteps * r.step * (max(e.a, -e.a) + max(e.b, -e.b))
		if !e.isLeftOrLower() {
			p, q, shift = q, p, -shift
		}
		e.c += shift * fixed(r.borderlines.Sign(uint32(p.x), uint32(p.y), uint32(q.x), uint32(q.y)))
	}
	return e
}

func (e *edge) isLeftOrLower() bool { return e.a > 0 || e.a == 0 && e.b > 0 }

// breakTie takes the samples that lie on an edge away from it, unless it owns them.
func (r *Rasterizer) breakTie(e edge) edge {
	flipped := r.ties.Right
	if e.a == 0 {
		flipped = r.ties.Top
	}
	if e.isLeftOrLower() == flipped {
		e.c--
	}
	return e
}

// A span is the pixels of a row from left up to right.
type span struct{ left, right int }

// narrow returns the part of a span of row y whose samples at a point are covered.
func (t *Triangle) narrow(s span, y int, p point) span {
	if !t.hasFourthEdge {
		return narrow(s, y, p, t.edges[:])
	}
	return narrow(s, y, p, []edge{t.edges[0], t.edges[1], t.edges[2], {-t.edges[2].a, -t.edges[2].b, t.fourthEdge}})
}

func narrow(s span, y int, p point, edges []edge) span {
	for i := range edges {
		e := &edges[i]
		rest := (e.a*p.x + e.b*(fixed(y)<<fractionBits+p.y) + e.c) >> fractionBits
		first, last := e.a*fixed(s.left)+rest, e.a*fixed(s.right-1)+rest
		switch {
		case first >= 0 && last >= 0:
		case first < 0 && last < 0:
			return span{}
		case first < 0:
			s.left += int((e.a - 1 - first) / e.a)
		default:
			s.right = s.left + int(first/-e.a) + 1
		}
	}
	return s
}
