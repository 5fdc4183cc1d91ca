package bounded

import (
	"math"
	"math/bits"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// A footprint that is too large to go through gets the hull of the tiles that it touches: a
// texel that may be any of theirs. Hulls are kept for the step, each made of smaller ones.

// A levelOf is a tile of a level, 2^size texels along each axis. Unless the texture is a volume, it lies in one plane.
type levelOf struct {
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
	key := levelOf{f.texture, f.index, size, at, f.convertsLast}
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
			anything[i] = anyValue(0, f.precision(i))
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

// hasGradients reports whether the lookup has a footprint to filter along. One with a given level of detail has none.
func (l *lookup) hasGradients() bool {
	for arg := ir.GradientsArg; arg < ir.LookupArgs; arg++ {
		if !l.arg(arg).Is(0) {
			return true
		}
	}
	return false
}

// anisotropic bounds any mix of the texels within a pixel's distance, from the levels of the footprint's two axes (TEX-7).
func (l *lookup) anisotropic() color {
	own, lod := l.concrete(), rangeOf(l.arg(ir.LevelArg))
	value := own.Unswizzled(float32(lod.Value))
	for axis := range l.position {
		var reach float64
		for _, arg := range [...]int{ir.GradientsArg + axis, ir.GradientsArg + 3 + axis} {
			low, high := l.arg(arg).FloatRange()
			reach += max(-low, high)
			l.reason.Inherit(l.arg(arg))
		}
		l.position[axis].Low -= reach
		l.position[axis].High += reach
	}
	// A driver may round the number of its samples up to a power of two.
	lod.Low -= math.Ceil(math.Log2(min(2*own.Eccentricity(), l.texture.Sampler.Anisotropy)))
	lod = adjusted(l.texture, lod)
	first, last := 0, 0
	if l.texture.Sampler.Mip != "" {
		lod = clampRange(lod, 0, float64(len(l.texture.Levels)-1))
		first, last = int(lod.Low), int(math.Ceil(lod.High))
	}
	var hull *color
	direction := l.position
	for face := range texel.Faces {
		if l.texture.IsCube() && maySelect(&direction, face) {
			l.face, l.position = face, onFace(&direction, face)
		} else if l.texture.IsCube() || face > 0 {
			continue
		}
		for index := first; index <= last; index++ {
			f := l.footprint(index, scene.Linear)
			hull = joinHull(hull, new(f.hull()))
		}
	}
	for i := range l.texture.Channels {
		r := rangeOf(&hull[i])
		l.reason.Inherit(&hull[i])
		mixes := l.texture.Axes() + 2 // the two further ones are of levels, and of samples
		hull[i] = filtered(raster.Range{Value: new(interval.Exact(value[i])).Float(), Low: r.Low, High: r.High}, l.precision(i), mixes)
	}
	return *hull
}

// concrete returns the lookup as the concrete run would make it, on this run's own values.
func (l *lookup) concrete() *texel.Lookup {
	view, b := l.texture, l.binding
	if l.takesOtherScheme() {
		view = new(*view)
		view.Sampler.Anisotropy = 1
	}
	float := func(arg int) float32 { return float32(l.arg(arg).Float()) }
	own := &texel.Lookup{Texture: &texel.Texture{View: view}, Layer: float(ir.LayerArg), Reference: float(ir.ReferenceArg), Offset: l.offset}
	for axis := range own.Position {
		own.Position[axis] = float(ir.PositionArg + axis)
		own.Gradients[0][axis], own.Gradients[1][axis] = float(ir.GradientsArg+axis), float(ir.GradientsArg+3+axis)
	}
	own.Read = func(index int) [4]uint32 {
		c := b.texel(index, true)
		return [4]uint32{c[0].Value, c[1].Value, c[2].Value, c[3].Value}
	}
	return own
}
