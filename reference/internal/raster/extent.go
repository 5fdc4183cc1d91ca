package raster

import (
	"image"
	"math"
)

// Extent returns the pixels that any triangle may touch whose vertices all lie in a box of clip space.
func (r *Rasterizer) Extent(position *[4]Range) image.Rectangle {
	w := position[3]
	if w.High < 0 {
		return image.Rectangle{}
	}
	if !(w.Low > 0) {
		return r.Bounds
	}
	var low, high [2]float64
	for axis := range low {
		p, half, centre := position[axis], float64(r.halfSize[axis]), float64(r.centre[axis])
		from, to := float64(min(p.Low/w.Low, p.Low/w.High)*half), float64(max(p.High/w.Low, p.High/w.High)*half)
		low[axis], high[axis] = min(from, to)+centre, max(from, to)+centre
		if !(-farthestVertex < low[axis] && high[axis] < farthestVertex) {
			return r.Bounds
		}
	}
	// Snapping moves a vertex by a small part of a pixel, and a sample may lie half a pixel outside its own.
	const margin = 2
	return r.Bounds.Intersect(image.Rect(
		int(math.Floor(low[0]))-margin, int(math.Floor(low[1]))-margin, int(math.Ceil(high[0]))+margin, int(math.Ceil(high[1]))+margin))
}

// farthestVertex is the distance in pixels up to which clipping in single precision moves an edge by less than a pixel.
const farthestVertex = 1 << 20
