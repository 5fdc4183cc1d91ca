package raster

import (
	"math"
	"slices"
)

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

// viewVolume is the band that clips at the viewport.
var viewVolume = [2]float64{1, 1}

// vertexOf returns the vertex at a corner of a primitive.
func vertexOf(p [4]float32, corner int) (v vertex) {
	v.position, v.weights[corner] = [4]float64{float64(p[0]), float64(p[1]), float64(p[2]), float64(p[3])}, 1
	return v
}

// distances returns how far inside of each plane a vertex is. The sides are at some multiples of w.
func (r *Rasterizer) distances(v *vertex, band [2]float64) [clipPlanes]float64 {
	x, y, z, w := v.position[0], v.position[1], v.position[2], v.position[3]
	across, up, near, far := float64(w*band[0]), float64(w*band[1]), float64(w*r.Depth.nearPlane)+z, w-z
	if r.Depth.Clamps {
		near, far = 1, 1
	}
	return [...]float64{near, far, across + x, across - x, up + y, up - y, w - leastW}
}

func (r *Rasterizer) outcode(v *vertex) (code outcode) {
	for plane, distance := range r.distances(v, r.band) {
		if distance < 0 {
			code |= 1 << plane
		}
	}
	if sum := v.position[0] + v.position[1] + v.position[2] + v.position[3]; !(math.Abs(sum) <= math.MaxFloat64) {
		code |= notFinite
	}
	return code
}

// classify fills in a triangle, and returns the planes that any and all of its vertices lie outside of.
func (r *Rasterizer) classify(triangle *[3]vertex, positions *[3][4]float32) (anyOutside, allOutside outcode) {
	allOutside = ^outcode(0)
	for i, p := range positions {
		triangle[i] = vertexOf(p, i)
		code := r.outcode(&triangle[i])
		anyOutside, allOutside = anyOutside|code, allOutside&code
	}
	return anyOutside, allOutside
}

// HasNoPlace reports whether OpenGL leaves open where a primitive lies (2.3.4.1). It has a
// vertex that is not finite, or it reaches (0, 0, 0, 0), which survives clipping and is then
// divided by zero. [Rasterizer.Add] drops it, as most drivers do.
func (r *Rasterizer) HasNoPlace(positions *[3][4]float32) bool {
	var triangle [3]vertex
	anyOutside, _ := r.classify(&triangle, positions)
	if anyOutside&(notFinite|behindEye) == 0 {
		return false
	}
	return anyOutside&notFinite != 0 ||
		slices.ContainsFunc(r.clip(triangle, anyOutside&^behindEye, nil), func(v vertex) bool { return v.position[3] <= leastW })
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

// isCut reports whether a clip distance is negative at any vertex.
func isCut(distances [][3]float32) bool {
	return slices.ContainsFunc(distances, func(d [3]float32) bool { return d[0] < 0 || d[1] < 0 || d[2] < 0 })
}

// clip cuts a triangle by the planes in a set and by its clip distances, one after another.
func (r *Rasterizer) clip(triangle [3]vertex, planes outcode, distances [][3]float32) []vertex {
	polygon := triangle[:]
	for plane := range clipPlanes {
		if planes>>plane&1 != 0 {
			polygon = cut(polygon, func(v *vertex) float64 { return r.distances(v, r.band)[plane] })
		}
	}
	for i, d := range distances {
		if !isCut(distances[i : i+1]) {
			continue
		}
		polygon = cut(polygon, func(v *vertex) float64 {
			return float64(v.weights[0]*float64(d[0])) + float64(v.weights[1]*float64(d[1])) + float64(v.weights[2]*float64(d[2]))
		})
	}
	for i := range polygon {
		polygon[i].confine(r.band)
	}
	if r.fan > 0 && len(polygon) > 0 {
		first := r.fan % len(polygon)
		polygon = append(polygon[first:], polygon[:first]...)
	}
	return polygon
}

// cut returns the part of a polygon in which a distance is not negative.
func cut(polygon []vertex, distance func(*vertex) float64) (kept []vertex) {
	for i := range polygon {
		from, to := &polygon[i], &polygon[(i+1)%len(polygon)]
		switch before, after := distance(from), distance(to); {
		case before >= 0 && after >= 0:
			kept = append(kept, *from)
		case before >= 0 && after < 0:
			kept = append(kept, *from, between(*from, *to, before/(before-after)))
		case after >= 0 && before < 0: // from the inside again, so that a neighbour gets the same point
			kept = append(kept, between(*to, *from, after/(after-before)))
		}
	}
	return kept
}

// confine moves a clipped vertex that rounding has left just outside.
func (v *vertex) confine(band [2]float64) {
	p := &v.position
	p[3] = max(p[3], leastW)
	for axis := range band {
		limit := p[3] * band[axis]
		p[axis] = min(max(p[axis], -limit), limit)
	}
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
