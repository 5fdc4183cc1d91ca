package raster

import (
	"math"

	"github.com/glcheck/glcheck/scene"
)

// This file has polygon offset (14.6.5), with all that a driver may make of it (RAS-11).

// coarsestUnit is the most steps of a fixed-point depth buffer that are taken for the minimum
// resolvable difference. OpenGL sets no limit. Four steps of 24 bits are what single precision
// can keep apart near 1, after a rounding in the viewport and one in interpolation.
const coarsestUnit = 4

// unit returns the minimum resolvable difference, for a polygon whose greatest depth lies in a range.
func (d *DepthState) unit(greatest Range) Range {
	const fractionBits, fewestBits = 23, 16
	switch {
	case d.number.Bits == 0: // it is undefined, and shows only in gl_FragCoord
		return Range{0, 0, coarsestUnit * math.Ldexp(1, -fewestBits)}
	case d.number.Encoding == scene.Unorm:
		step := d.number.Step(1)
		return Range{2 * step, math.Ldexp(1, -int(d.number.Bits)), coarsestUnit * step} // with one step, rounding to even could undo it
	}
	at := func(depth float64) float64 {
		return math.Ldexp(1, math.Ilogb(min(max(depth, 0x1p-126), math.MaxFloat32))-fractionBits)
	}
	return Range{at(greatest.Value), at(greatest.Low), 2 * at(greatest.High)} // the exponent of 1 is 0 in IEEE 754, but 1 for frexp
}

// slope returns the maximum depth slope of a polygon, which a driver may approximate (14.11, 14.12).
func slope(perX, perY, err float64) Range {
	perX, perY = math.Abs(perX), math.Abs(perY)
	return Range{max(perX, perY), max(max(perX, perY)-err, 0), math.Sqrt(float64(perX*perX)+float64(perY*perY)) + 2*err}
}

// offset returns what is added to a polygon's depths (14.13).
func (d *DepthState) offset(slope, unit Range) Range {
	o := slope.times(d.Offset.Factor).plus(unit.times(d.Offset.Units))
	switch clamp := d.Offset.Clamp; {
	case clamp > 0:
		return o.Clamp(math.Inf(-1), clamp)
	case clamp < 0:
		return o.Clamp(clamp, math.Inf(1))
	}
	return o
}

// addOffset moves the depths of a triangle.
func (r *Rasterizer) addOffset(p *planes, c *[3]corner) {
	depth, greatest := &p.surface.Depth, max(math.Abs(c[0].z), math.Abs(c[1].z), math.Abs(c[2].z))
	o := r.Depth.offset(slope(depth.PerX, depth.PerY, 0), r.Depth.unit(Range{greatest, greatest, greatest}))
	depth.Value += o.Value
	p.DepthError += o.High - o.Low
}

// Offset returns what polygon offset adds to the depths of an outline.
func (r *Rasterizer) Offset(o *Outline) Range { return r.Depth.offset(r.offsetTerms(o)) }

func (r *Rasterizer) offsetTerms(o *Outline) (maxSlope, unit Range) {
	d, span := &r.Depth, r.Depth.Far-r.Depth.Near
	var perX, perY, errorZ float64
	var greatest Range
	for i, c := range o.corners {
		perX, perY = perX+o.Edges[i].a*c.z*span/o.area, perY+o.Edges[i].b*c.z*span/o.area
		err := (c.errorZ + depthError*max(math.Abs(c.z), d.nearPlane)) * math.Abs(span)
		z := math.Abs(d.Near + float64(c.z*span))
		errorZ, greatest = max(errorZ, err), Range{max(greatest.Value, z), max(greatest.Low, z-err), max(greatest.High, z+err)}
	}
	if o.IsClipped { // a driver may offset each piece by itself
		greatest.Low, greatest.High = 0, max(greatest.High, 1)
	}
	steepness := max(o.steepness, o.pieceSteepness)
	moved := (o.snap + o.largest) * steepness
	switch {
	case o.IsLevel() && o.isExact:
		return Range{}, d.unit(greatest)
	case o.IsThin || !(moved < 1):
		return Range{0, 0, math.MaxFloat32}, d.unit(greatest)
	}
	err := (float64((math.Abs(perX)+math.Abs(perY))*(moved+interpolationError)) + float64(errorZ*steepness)) / (1 - moved)
	return slope(perX, perY, err), d.unit(greatest)
}

// OrderByOffset compares an outline's depths with those that it had in a draw with another offset.
// It returns -1 or 1 if they are sure to be below or above: one unit is enough for that.
func (r *Rasterizer) OrderByOffset(o *Outline, earlier scene.PolygonOffset) int {
	now := r.Depth.Offset
	if now.Clamp != 0 || earlier.Clamp != 0 {
		return 0
	}
	maxSlope, unit := r.offsetTerms(o)
	bySlope, units := maxSlope.times(now.Factor-earlier.Factor), now.Units-earlier.Units
	change := bySlope.plus(unit.times(units))
	switch {
	case units >= 1 && bySlope.Low >= 0 || change.Low >= unit.High:
		return 1
	case units <= -1 && bySlope.High <= 0 || change.High <= -unit.High:
		return -1
	}
	return 0
}
