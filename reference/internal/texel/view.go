package texel

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/scene"
)

// A View is an image or a buffer as one sampler or image variable sees it. It holds no
// content and never changes, so the concrete run and the bounded run share it.
//
// A texel's index counts through the whole image, as if that were not compressed, or
// through the bound range of a buffer. [View.Cell] says where the texel is held.
type View struct {
	Shape   scene.Shape // empty for a buffer
	Format  scene.Format
	Samples int
	Levels  []scene.Level // from the base level on; the planes are those of the view

	// Channels are those that a shader sees, and FirstChannel is the number of the first among the format's.
	Channels     []scene.Channel
	FirstChannel int

	Sampler  scene.Sampler
	Swizzle  [4]Source
	Seamless bool // a cube is filtered across its faces
	Compares bool // a shadow sampler reads it

	IsPartial    bool // a fetch can reach only a part of the resource
	IsIncomplete bool // see [Incomplete]

	isSRGB      bool
	texelBytes  int
	border      [4]uint32
	firstTexels []uint32 // of the levels, for lanes to gather

	// All the levels of a compressed image, in texels and in blocks.
	whole, blocks []scene.Level
}

// A Source is where a component of a sampled value comes from: a channel from 0 to 3, or a constant.
type Source uint8

// The constants.
const (
	Zero Source = iota + 4
	One
)

var (
	// InPlace is the swizzle that moves nothing.
	InPlace = [4]Source{0, 1, 2, 3}

	sources = map[scene.Swizzle]Source{
		scene.SwizzleRed: 0, scene.SwizzleGreen: 1, scene.SwizzleBlue: 2, scene.SwizzleAlpha: 3, scene.SwizzleZero: Zero, scene.SwizzleOne: One,
	}
)

func newView(shape scene.Shape, format scene.Format, given scene.View) *View {
	v := &View{Shape: shape, Format: format, Samples: 1, Swizzle: InPlace, isSRGB: format.IsSRGB(), texelBytes: format.TexelBytes()}
	v.Channels = Decompressed(format).Channels()
	if format.IsDepth() {
		if given.Stencil && format.HasStencil() {
			v.FirstChannel = len(v.Channels) - 1
		}
		v.Channels = v.Channels[v.FirstChannel:][:1]
	}
	for i, swizzle := range given.Swizzle {
		if swizzle != "" {
			v.Swizzle[i] = sources[swizzle]
		}
	}
	return v
}

// ViewOf returns a view of an image.
func ViewOf(image *scene.Image, given scene.View) *View {
	given = given.Of(image)
	v := newView(given.Shape, given.Format, given)
	v.Samples = image.Samples
	plain := *image
	plain.Format = Decompressed(image.Format)
	for index := given.Level; index < min(given.Level+given.Levels, image.Levels); index++ {
		level := plain.Level(index)
		if given.Shape != scene.Volume {
			v.IsPartial = v.IsPartial || given.Layers*image.Samples < level.Planes
			level.First, level.Planes = level.Index(0, 0, given.Layer*image.Samples), given.Layers*image.Samples
		}
		v.Levels, v.firstTexels = append(v.Levels, level), append(v.firstTexels, uint32(level.First))
	}
	for index := 0; index < image.Levels && image.Format.IsCompressed(); index++ {
		v.whole, v.blocks = append(v.whole, plain.Level(index)), append(v.blocks, image.Level(index))
	}
	v.setSampler(*given.Sampler)
	v.IsPartial = v.IsPartial || v.FetchableLevels() < image.Levels
	return v
}

func (v *View) setSampler(sampler scene.Sampler) {
	for axis, wrap := range sampler.Wrap {
		// A rectangle cannot repeat, and starts out clamped.
		if axis >= v.Axes() || v.Shape == scene.Rectangle && wrap != scene.ClampToBorder {
			sampler.Wrap[axis] = scene.ClampToEdge
		}
	}
	v.Sampler, v.border[3] = sampler, v.Absent(3)
	for i, c := range v.Channels {
		v.border[i] = Decode(c.Number, c.Code(sampler.Border[i]))
	}
}

// ViewOfBuffer returns the view of a buffer texture (8.9).
func ViewOfBuffer(buffer *scene.Buffer, given scene.View) *View {
	v := newView("", given.Format, given)
	_, size := given.Range(buffer)
	v.Levels, v.IsPartial = []scene.Level{{Width: size / v.texelBytes, Height: 1, Planes: 1}}, size < buffer.Size()
	return v
}

// Incomplete returns what a shader sees of a texture that is incomplete or absent: one texel of
// (0, 0, 0, 1), which no fetch can reach (11.1.3.5). Its content is one word of 0.
func Incomplete(isInteger bool) *View {
	format := scene.Format("r32f")
	if isInteger {
		format = scene.R32UI
	}
	v := ViewOf(scene.NewImage(format, 1, 1), scene.View{})
	v.IsIncomplete = true
	return v
}

// IsBuffer reports whether the view is a buffer texture.
func (v *View) IsBuffer() bool { return v.Shape == "" }

// IsCube reports whether a lookup takes a direction.
func (v *View) IsCube() bool { return v.Shape == scene.Cube || v.Shape == scene.CubeArray }

// IsSRGB reports whether a channel is converted to linear values when it is read.
func (v *View) IsSRGB(channel int) bool { return v.isSRGB && channel < 3 }

// IsCompressed reports whether each cell is a block of texels.
func (v *View) IsCompressed() bool { return v.blocks != nil }

// Axes returns the dimensions of a layer or a face.
func (v *View) Axes() int {
	switch v.Shape {
	case scene.Volume:
		return 3
	case scene.Row, scene.RowArray:
		return 1
	}
	return 2
}

// Scale returns the texels of a level that a coordinate of 1 spans along an axis.
func (v *View) Scale(level scene.Level, axis int) float64 {
	if v.Shape == scene.Rectangle {
		return 1
	}
	return float64(Sizes(level)[axis])
}

// Sizes returns the texels of a level along each axis.
func Sizes(level scene.Level) [3]int { return [3]int{level.Width, level.Height, level.Planes} }

// Layers returns how many layers, or how many cubes, a lookup chooses from.
func (v *View) Layers() int {
	switch v.Shape {
	case scene.Array, scene.RowArray:
		return v.Levels[0].Planes
	case scene.CubeArray:
		return v.Levels[0].Planes / Faces
	}
	return 1
}

// FetchableLevels returns the levels that texelFetch can reach (11.1.3.2).
func (v *View) FetchableLevels() int {
	if v.Sampler.Mip == "" {
		return 1
	}
	return len(v.Levels)
}

// Precision returns the type that a channel is filtered in, at the least.
func (v *View) Precision(channel int) scene.Number {
	if v.Compares {
		return scene.Number{Encoding: scene.Unorm, Bits: 8}
	}
	return v.Channels[channel].Number
}

// Absent returns what a shader reads for a channel that the format lacks.
func (v *View) Absent(channel int) uint32 { return absent(v.Channels, channel) }

func absent(channels []scene.Channel, channel int) uint32 {
	switch {
	case channel < 3:
		return 0
	case channels[0].IsInteger():
		return 1
	}
	return arith.Word(1)
}

// Constant returns the word of [Zero] or [One].
func (v *View) Constant(source Source) uint32 {
	if source == Zero {
		return 0
	}
	return v.Absent(3)
}

// IsSwizzled reports whether any component is out of its place.
func (v *View) IsSwizzled() bool { return v.Swizzle != InPlace }

// Cell returns the cell of an image that holds a texel, and the texel's number within it if that is a block.
func (v *View) Cell(texel int) (cell, within int) {
	if v.blocks == nil {
		return texel, 0
	}
	index := slices.IndexFunc(v.whole, func(l scene.Level) bool { return texel < l.First+l.Texels() })
	level := v.whole[index]
	texel -= level.First
	x, y, plane := texel%level.Width, texel/level.Width%level.Height, texel/level.Width/level.Height
	return v.blocks[index].Index(x/blockSide, y/blockSide, plane), y%blockSide*blockSide + x%blockSide
}

// TexelBytes returns the distance between the texels of a buffer texture.
func (v *View) TexelBytes() int { return v.texelBytes }

// Wrap returns the texel that a coordinate stands for (table 8.20). One that is still out of range stands for the border.
func Wrap(mode scene.Wrap, at, size int) int {
	switch mode {
	case scene.ClampToEdge:
		return min(max(at, 0), size-1)
	case scene.MirrorClampToEdge:
		return min(max(at, -1-at), size-1)
	case scene.MirroredRepeat:
		at = Wrap(scene.Repeat, at, 2*size)
		return min(at, 2*size-1-at)
	case scene.ClampToBorder:
		return at
	default:
		return (at%size + size) % size
	}
}

// Locate returns the indices of the texels that a place in a level stands for. The third coordinate is the
// plane. There is one texel, or none in the border, or three at the corner of a seamless cube.
func (v *View) Locate(level scene.Level, at [3]int) (texels [3]int, count int) {
	if v.Seamless {
		return acrossFaces(level, at)
	}
	sizes := Sizes(level)
	for axis := range v.Axes() {
		if uint(at[axis]) < uint(sizes[axis]) {
			continue
		}
		at[axis] = Wrap(v.Sampler.Wrap[axis], at[axis], sizes[axis])
		if uint(at[axis]) >= uint(sizes[axis]) {
			return texels, 0
		}
	}
	return [3]int{level.Index(at[0], at[1], at[2])}, 1
}
