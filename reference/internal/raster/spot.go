package raster

import (
	"math"
)

// RAS-4 sets no bound on a whole interpolation. Package pipeline pushes an input by
// the errors in plane.go, and a bound allows twice those.
const allowance = 2

// A Box is the points of the window at which an input may be evaluated.
type Box struct{ Left, Bottom, Right, Top float64 }

// A Spot is a place within a triangle, with all the places that a driver may take for it.
type Spot struct {
	*Outline
	own     weights
	corners [4]weights // an input is extreme at a corner of a box
	count   int

	isBounded bool
	x, y      float64
}

// weights are those of the vertices as they are scaled, and then with perspective.
type weights struct {
	scaled, smooth [3]float64
	inverseW       float64
}

func (o *Outline) weigh(w *weights, x, y float64) {
	for i := range o.Edges {
		w.scaled[i] = o.Edges[i].at(x, y) / o.area
	}
	o.addPerspective(w)
}

func (o *Outline) addPerspective(w *weights) {
	w.inverseW = 0
	for i := range w.scaled {
		w.smooth[i] = w.scaled[i] / o.corners[i].scale
		w.inverseW += w.smooth[i]
	}
	scale := 1 / w.inverseW
	for i := range w.smooth {
		w.smooth[i] *= scale
	}
}

// Locate finds the spot for a point that a driver may replace by any in a box.
// A driver may interpolate between vertices that are some snapping steps from these.
func (o *Outline) Locate(s *Spot, x, y float64, box Box, steps float64) {
	s.Outline, s.x, s.y, s.count, s.isBounded = o, x, y, 0, false
	if o.IsAnywhere || o.area == 0 {
		s.own = weights{scaled: [3]float64{2: 1}, smooth: [3]float64{2: 1}, inverseW: 1}
		return
	}
	if o.isAliased {
		box = o.spread(box, x, y)
		x, y = o.ownPlace(x, y)
	}
	o.weigh(&s.own, x, y)

	// Moving the vertices is the same as moving the point by their weighted sum.
	shift := steps*o.snap + o.moved(x, y)
	if o.isInFront && shift > 0 {
		if shift*o.steepness >= 1 {
			return
		}
		reach := max(x-box.Left, box.Right-x, y-box.Bottom, box.Top-y) * o.steepness
		shift *= (math.Abs(s.own.scaled[0]) + math.Abs(s.own.scaled[1]) + math.Abs(s.own.scaled[2]) + reach) / (1 - shift*o.steepness)
	}
	s.isBounded = true
	if shift == 0 && box.Left == box.Right && box.Bottom == box.Top {
		s.corners[0], s.count = s.own, 1
		return
	}
	s.count = len(s.corners)
	for i := range s.corners {
		o.weigh(&s.corners[i], [2]float64{box.Left - shift, box.Right + shift}[i&1], [2]float64{box.Bottom - shift, box.Top + shift}[i>>1])
		s.isBounded = s.isBounded && s.corners[i].inverseW*s.own.inverseW > 0 // or the horizon lies between them
	}
}

// Unsnap moves the reference's own point of a triangle to where it is among the vertices as they were before snapping.
// Drivers such as llvmpipe interpolate between those, and on a sliver that can be seen.
func (s *Spot) Unsnap() {
	if s.shape != Triangles || !s.isInFront || s.IsAnywhere || s.snap == 0 {
		return
	}
	var x, y [3]float64 // from the point
	for i, c := range s.Outline.corners {
		x[i], y[i] = c.x-c.snapX-s.x, c.y-c.snapY-s.y
	}
	var w weights
	var area float64
	for i := range w.scaled {
		from, to := (i+1)%3, (i+2)%3
		w.scaled[i] = float64(x[from]*y[to]) - float64(x[to]*y[from])
		area += w.scaled[i]
	}
	if area == 0 {
		return
	}
	for i := range w.scaled {
		w.scaled[i] /= area
	}
	s.addPerspective(&w)
	s.own = w
}

func dot(weights, values *[3]float64) float64 {
	return values[0] + float64(weights[1]*(values[1]-values[0])) + float64(weights[2]*(values[2]-values[0]))
}

// cancellation is what rounding costs a driver that evaluates a plane from the window's
// origin. The plane has some values at the vertices as they are scaled.
func (s *Spot) cancellation(values [3]float64) float64 {
	var p plane
	for i := range s.Edges {
		p.PerX, p.PerY = p.PerX+s.Edges[i].a*values[i]/s.area, p.PerY+s.Edges[i].b*values[i]/s.area
	}
	return cancellation(&p, max(s.x, float64(s.Bounds.Max.X)), max(s.y, float64(s.Bounds.Max.Y)))
}

// relativeErrors returns the errors of the weights and of 1/w, as shares.
func (s *Spot) relativeErrors() (weight, inverseW float64) {
	if s.area == 0 || s.IsAnywhere {
		return interpolationError, 0
	}
	c := &s.Outline.corners
	w := math.Abs(1 / s.own.inverseW)
	weight = (s.cancellation([3]float64{1: 1 / c[1].scale}) + s.cancellation([3]float64{2: 1 / c[2].scale})) * w
	inverseW = s.cancellation([3]float64{1 / c[0].scale, 1 / c[1].scale, 1 / c[2].scale}) * w
	return interpolationError + weight + 2*max(c[0].scaleError, c[1].scaleError, c[2].scaleError), inverseW
}

// An Interpolator evaluates inputs at a spot.
type Interpolator struct {
	Spot
	weightError, inverseWError float64
}

// Prepare must follow [Outline.Locate].
func (p *Interpolator) Prepare() { p.weightError, p.inverseWError = p.relativeErrors() }

// Input interpolates the values at the vertices. With isInside, the driver's point lies within the triangle.
func (p *Interpolator) Input(at *[3]Range, isLinear, isInside bool) Range {
	values := [3]float64{at[0].Value, at[1].Value, at[2].Value}
	all := Range{Low: min(at[0].Low, at[1].Low, at[2].Low), High: max(at[0].High, at[1].High, at[2].High)}
	c := &p.Outline.corners
	isLinear = isLinear && (c[0].scale*c[0].w != c[1].scale*c[1].w || c[0].scale*c[0].w != c[2].scale*c[2].w)
	pick := func(w *weights) *[3]float64 {
		if isLinear {
			return &[3]float64{w.scaled[0] * c[0].w, w.scaled[1] * c[1].w, w.scaled[2] * c[2].w}
		}
		return &w.smooth
	}
	r := Range{Value: dot(pick(&p.own), &values), Low: math.Inf(1), High: math.Inf(-1)}
	for i := range p.count {
		weights := pick(&p.corners[i])
		var low, high float64
		for j, weight := range weights {
			a, b := float64(weight*(at[j].Low-values[j])), float64(weight*(at[j].High-values[j]))
			low, high = low+min(a, b), high+max(a, b)
		}
		value := dot(weights, &values)
		r.Low, r.High = min(r.Low, value+low), max(r.High, value+high)
	}
	switch {
	case all.Low == all.High:
		r.Low, r.High = all.Low, all.High
	case !p.isBounded:
		r.Low, r.High = math.Inf(-1), math.Inf(1)
	case isLinear && p.IsClipped: // any mix of the vertices is allowed (RAS-3)
		r.Low, r.High = min(r.Low, all.Low), max(r.High, all.High)
	}
	rounding := float64(max(-all.Low, all.High)*(constantError+p.inverseWError)) + float64((all.High-all.Low)*p.weightError)
	if isInside && p.isBounded {
		beyond := (all.High - all.Low) * (edgeSteps*p.step + p.snap + p.largest) * p.steepness // a covered sample may be just outside
		r.Low, r.High = max(r.Low, all.Low-beyond), min(r.High, all.High+beyond)
	}
	r.Low, r.High = min(r.Low, r.Value)-allowance*rounding, max(r.High, r.Value)+allowance*rounding
	return r
}

// InverseW returns gl_FragCoord.w.
func (p *Interpolator) InverseW() Range {
	r := Range{p.own.inverseW, p.own.inverseW, p.own.inverseW}
	if !p.isBounded {
		return Range{r.Value, math.Inf(-1), math.Inf(1)}
	}
	c := &p.Outline.corners
	if p.isInFront && c[0].scale == 1 && c[1].scale == 1 && c[2].scale == 1 && c[0].scaleError+c[1].scaleError+c[2].scaleError < 8*clipError {
		return Range{1, 1, 1}
	}
	for _, w := range p.corners[:p.count] {
		r.Low, r.High = min(r.Low, w.inverseW), max(r.High, w.inverseW)
	}
	rounding := allowance * (p.weightError + p.inverseWError) * max(-r.Low, r.High)
	return Range{r.Value, r.Low - rounding, r.High + rounding}
}

// IsLevel reports whether all vertices have one depth.
func (o *Outline) IsLevel() bool {
	c := &o.corners
	return o.isInFront && !o.IsAnywhere && c[0].z == c[1].z && c[0].z == c[2].z
}

// Depth returns the depth from 0 at the near plane to 1 at the far one, before it is clamped.
func (s *Spot) Depth() Range {
	c := &s.Outline.corners
	depths := [3]float64{c[0].z, c[1].z, c[2].z}
	at := func(w *weights) (depth, err float64) {
		for i, weight := range w.scaled {
			depth, err = depth+float64(weight*depths[i]), err+math.Abs(weight)*(c[i].errorZ+math.Abs(depths[i])*depthError)
		}
		return depth, err
	}
	value, _ := at(&s.own)
	if !s.isBounded {
		return Range{value, math.Inf(-1), math.Inf(1)}
	}
	r := Range{value, value, value}
	for i := range s.count {
		depth, err := at(&s.corners[i])
		r.Low, r.High = min(r.Low, depth-err), max(r.High, depth+err)
	}
	size := 1.0
	if s.isZeroToOne && s.isInFront { // nothing is added to such depths, so small ones keep their precision
		size = max(math.Abs(c[0].z), math.Abs(c[1].z), math.Abs(c[2].z))
	}
	rounding := allowance * (float64(size*interpolationError) + s.cancellation(depths))
	return Range{value, r.Low - rounding, r.High + rounding}
}
