package bounded

import (
	"image"
	"iter"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/zone"
)

// A region is the pixels that matter in a level of an image. The nil region has none.
// Once it is made, it gains no more.
type region struct {
	pixels simd.Mask // nil for all of a resource
	stride int

	// covered is the last region that was found to lie within it. The draws of a pass all ask about the same one.
	covered *region
}

var everything = &region{}

func (r *region) has(x, y int) bool {
	return r != nil && (r.pixels == nil || r.pixels.Has(y*r.stride+x))
}

// anyInRow reports whether the region has a pixel from left up to right.
func (r *region) anyInRow(y, left, right int) bool {
	return r.pixels == nil || r.pixels.CountRange(y*r.stride+left, y*r.stride+right) > 0
}

// touches reports whether the region has a pixel in the quads that cover a rectangle.
func (r *region) touches(bounds image.Rectangle) bool {
	return r.hasAny(image.Rectangle{image.Pt(bounds.Min.X&^1, bounds.Min.Y&^1), image.Pt((bounds.Max.X+1)&^1, (bounds.Max.Y+1)&^1)})
}

// hasAny reports whether the region has a pixel in a rectangle.
func (r *region) hasAny(bounds image.Rectangle) bool {
	for y := bounds.Min.Y; y < bounds.Max.Y && !bounds.Empty(); y++ {
		if r.anyInRow(y, bounds.Min.X, bounds.Max.X) {
			return true
		}
	}
	return false
}

// with returns the union of two regions, which is one of them if it can be.
func (r *region) with(other *region) *region {
	switch {
	case r.covers(other):
		return r
	case other.covers(r):
		return other
	}
	union := slices.Clone(r.pixels)
	union.Or(other.pixels)
	return &region{pixels: union, stride: r.stride}
}

// covers reports whether a region has all the pixels of another.
func (r *region) covers(other *region) bool {
	switch {
	case other == nil || r == other || r == everything:
		return true
	case r == nil || other == everything:
		return false
	case r.covered == other:
		return true
	}
	for i, word := range other.pixels {
		if word&^r.pixels[i] != 0 {
			return false
		}
	}
	r.covered = other
	return true
}

// measureRegions finds the size of all regions, which have one stride.
func (p *Plan) measureRegions() {
	grow := func(width, height int) { // a quad may reach past an odd size
		p.regionSize = image.Pt(max(p.regionSize.X, width+1), max(p.regionSize.Y, height+1))
	}
	for name, m := range p.Scene.Images {
		if !p.steps.IsConstant(name) {
			grow(m.Width, m.Height)
		}
	}
	for i := range p.Scene.Steps {
		if d := p.Scene.Steps[i].Draw; d != nil {
			grow(d.Width, d.Height)
		}
	}
}

func (p *Plan) newRegion() *region {
	return &region{pixels: simd.NewMask(p.regionSize.X * p.regionSize.Y), stride: p.regionSize.X}
}

// within yields the region's pixels in a rectangle.
func (r *region) within(bounds image.Rectangle) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			if !r.anyInRow(y, bounds.Min.X, bounds.Max.X) {
				continue
			}
			for x := bounds.Min.X; x < bounds.Max.X; x++ {
				if r.has(x, y) && !yield(x, y) {
					return
				}
			}
		}
	}
}

// sourcesOf returns the pixels of a source that lead to those of a region within a destination.
func (p *Plan) sourcesOf(r *region, from, to zone.Box, sources func(x, y int) image.Rectangle) *region {
	if r == everything {
		return r
	}
	var result *region
	for x, y := range r.within(to.Rect) {
		if result == nil {
			result = p.newRegion()
		}
		for x, y := range everything.within(sources(x, y).Intersect(image.Rect(0, 0, from.Level.Width, from.Level.Height))) {
			result.pixels.Add(y*result.stride + x)
		}
	}
	return result
}
