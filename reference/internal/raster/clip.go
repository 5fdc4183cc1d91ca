package raster

import "math"

// A vertex is a corner of a polygon in clip space.
type vertex struct {
	position [4]float64
	weights  [3]float64 // of the primitive's vertices
}

// An outcode has a bit for each plane that a vertex lies outside of.
type outcode uint8

// The sides of the view volume are left to the scissor; the guard band stands in for them.
const (
	clipPlanes         = 7
	behindEye  outcode = 1 << (clipPlanes - 1)
	notFinite  outcode = 1 << clipPlanes

	// leastW keeps the division finite where all planes meet.
	leastW = 0x1p-100
)

// distances returns how far inside of each plane a vertex is.
func (r *Rasterizer) distances(v *vertex) [clipPlanes]float64 {
	x, y, z, w := v.position[0], v.position[1], v.position[2], v.position[3]
	across, up := float64(w*r.band[0]), float64(w*r.band[1])
	return [...]float64{w + z, w - z, across + x, across - x, up + y, up - y, w - leastW}
}

func (r *Rasterizer) outcode(v *vertex) (code outcode) {
	for plane, distance := range r.distances(v) {
		if distance < 0 {
			code |= 1 << plane
		}
	}
	if sum := v.position[0] + v.position[1] + v.position[2] + v.position[3]; !(math.Abs(sum) <= math.MaxFloat64) {
		code |= notFinite
	}
	return code
}

// isEdgeOn reports whether a triangle's plane holds the eye. Such a triangle has no
// area, but clipping it at the eye itself would make up a vertex.
func isEdgeOn(triangle *[3]vertex) bool {
	for i := range triangle { // each order is exact for another pair of opposite vertices
		a, b, c := triangle[i].position, triangle[(i+1)%3].position, triangle[(i+2)%3].position
		minor := func(j, k int) float64 { return float64(a[j]*b[k]) - float64(a[k]*b[j]) }
		if float64(minor(0, 1)*c[3])+float64(minor(1, 3)*c[0])+float64(minor(3, 0)*c[1]) == 0 {
			return true
		}
	}
	return false
}

// clip cuts a triangle by the planes in a set, one after another.
func (r *Rasterizer) clip(triangle [3]vertex, planes outcode) []vertex {
	polygon := triangle[:]
	for plane := range clipPlanes {
		if planes>>plane&1 == 0 {
			continue
		}
		var kept []vertex
		for i, from := range polygon {
			to := polygon[(i+1)%len(polygon)]
			before, after := r.distances(&from)[plane], r.distances(&to)[plane]
			switch {
			case before >= 0 && after >= 0:
				kept = append(kept, from)
			case before >= 0:
				kept = append(kept, from, between(from, to, before/(before-after)))
			case after >= 0: // from the inside again, so that a neighbour gets the same point
				kept = append(kept, between(to, from, after/(after-before)))
			}
		}
		polygon = kept
	}
	for i := range polygon { // rounding may have left a vertex just outside
		p := &polygon[i].position
		p[3] = max(p[3], leastW)
		for axis, band := range r.band {
			limit := p[3] * band
			p[axis] = min(max(p[axis], -limit), limit)
		}
	}
	if r.fan > 0 && len(polygon) > 0 {
		first := r.fan % len(polygon)
		polygon = append(polygon[first:], polygon[:first]...)
	}
	return polygon
}

func between(from, to vertex, t float64) vertex {
	for i := range from.position {
		from.position[i] += float64(t * (to.position[i] - from.position[i]))
	}
	for i := range from.weights {
		from.weights[i] += float64(t * (to.weights[i] - from.weights[i]))
	}
	return from
}
