package bounded

import (
	"math"
	"math/bits"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// A footprint that is too large to go through gets the hull of the tiles that it touches: a
// texel that may be any of theirs. Hulls are kept for the step, each made of smaller ones.

// A textureTile is a tile of a level, 2^size texels along each axis. Unless the texture is a volume, it lies in one plane.
type textureTile struct {
	view         *texel.View
	level, size  int
	at           [3]int // in tiles
	convertsLast bool
}

const (
	leastTileSize = 1
	tilesAcross   = 3 // a box is cut into about this many along its longest side
)

func (f *footprint) tileHull(size int, at [3]int) *color {
	key := textureTile{f.texture, f.index, size, at, f.convertsLast}
	if hull := f.machine.hulls[key]; hull != nil {
		return hull
	}
	var hull *color
	for corner := range 1 << f.axes {
		part, isInside := at, true
		for axis := range f.axes {
			part[axis] = 2*at[axis] + corner>>axis&1
			isInside = isInside && part[axis]<<(size-1) < texel.Sizes(f.level)[axis]
		}
		switch {
		case !isInside:
		case size == leastTileSize:
			hull = joinHull(hull, new(f.texel(f.level.Index(part[0], part[1], part[2]), !f.convertsLast)))
		default:
			hull = joinHull(hull, f.tileHull(size-1, part))
		}
	}
	f.machine.hulls[key] = hull
	return hull
}

// joinHull returns a colour that may be either of two. The first may be nil, and neither is changed.
func joinHull(hull, other *color) *color {
	if hull == nil {
		return other
	}
	return new(hull.join(other))
}

// hull returns a texel that may be any that the footprint reaches, or their comparison.
func (f *footprint) hull() color {
	var longest float64
	for axis, r := range f.at[:f.axes] {
		longest = max(longest, min(r.High-r.Low+1, float64(texel.Sizes(f.level)[axis])))
	}
	size := max(bits.Len(uint(longest)/tilesAcross), leastTileSize)
	var tiles [3][]int
	var hull *color
	isOutside := false
	for axis := range f.axes {
		var leaves bool
		tiles[axis], leaves = f.tilesAlong(axis, size)
		isOutside = isOutside || leaves
	}
	if f.axes == 1 {
		tiles[1] = []int{0}
	}
	if f.axes < 3 {
		for layer := int(f.at[2].Low); layer <= int(f.at[2].High); layer++ {
			tiles[2] = append(tiles[2], f.plane(layer))
		}
	}
	for _, z := range tiles[2] {
		for _, y := range tiles[1] {
			for _, x := range tiles[0] {
				hull = joinHull(hull, f.tileHull(size, [3]int{x, y, z}))
			}
		}
	}
	if hull != nil && f.texture.Compares {
		hull = new(f.comparedAll(*hull))
	}
	switch {
	case !isOutside:
	case f.texture.Seamless:
		hull = joinHull(hull, f.beyondFace())
	default:
		hull = joinHull(hull, new(f.border()))
	}
	return *hull
}

// tilesAlong returns the tiles that the footprint reaches along an axis, and whether it also leaves the level.
func (f *footprint) tilesAlong(axis, size int) (tiles []int, leaves bool) {
	mode, texels := f.texture.Sampler.Wrap[axis], texel.Sizes(f.level)[axis]
	first, last := int(math.Floor(f.at[axis].Low)), int(math.Ceil(f.at[axis].High))
	if f.texture.Seamless {
		mode = scene.ClampToBorder
	}
	if last-first > 2*texels { // no mode has a longer period
		first, last = -1, texels
	}
	for at := first; at <= last; at++ {
		switch wrapped := texel.Wrap(mode, at, texels); {
		case wrapped < 0 || wrapped >= texels:
			leaves = true
		case !slices.Contains(tiles, wrapped>>size):
			tiles = append(tiles, wrapped>>size)
		}
	}
	return tiles, leaves
}

// beyondFace returns a texel that may be any which the footprint reaches on the neighbouring faces.
func (f *footprint) beyondFace() (hull *color) {
	var first, last [2]int
	size := f.level.Width
	for axis := range first {
		first[axis], last[axis] = max(int(math.Floor(f.at[axis].Low)), -1), min(int(math.Ceil(f.at[axis].High)), size)
	}
	if (first[0] < 0 || last[0] == size) && (first[1] < 0 || last[1] == size) && !f.isSmall() {
		anything := color{3: interval.Exact(f.texture.Absent(3))} // so may a corner be
		for i := range f.texture.Channels {
			anything[i] = anyValue(0, f.texture.Precision(i))
		}
		return &anything
	}
	for layer := int(f.at[2].Low); layer <= int(f.at[2].High); layer++ {
		for axis := range first {
			for _, edge := range [...]int{-1, size} {
				for i := first[1-axis]; i <= last[1-axis] && first[axis] <= edge && edge <= last[axis]; i++ {
					at := [3]int{i, i, layer}
					at[axis] = edge
					hull = joinHull(hull, new(f.read(at)))
				}
			}
		}
	}
	return hull
}
