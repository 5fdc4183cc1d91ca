package pixel

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// A component is what one number of a pixel means.
type component int

const (
	red component = iota
	green
	blue
	alpha
	depth
	stencil
	luminance // red, green and blue alike
)

const halfFloatOES = 0x8D61

var (
	components = map[gl.Enum][]component{
		gl.RED: {red}, gl.GREEN: {green}, gl.BLUE: {blue}, gl.ALPHA: {alpha}, gl.RG: {red, green},
		gl.RGB: {red, green, blue}, gl.BGR: {blue, green, red},
		gl.RGBA: {red, green, blue, alpha}, gl.BGRA: {blue, green, red, alpha}, gl.ABGR_EXT: {alpha, blue, green, red},
		gl.LUMINANCE: {luminance}, gl.LUMINANCE_ALPHA: {luminance, alpha},
		gl.DEPTH_COMPONENT: {depth}, gl.STENCIL_INDEX: {stencil}, gl.DEPTH_STENCIL: {depth, stencil},
	}
	integerFormats = map[gl.Enum]gl.Enum{
		gl.RED_INTEGER: gl.RED, gl.GREEN_INTEGER: gl.GREEN, gl.BLUE_INTEGER: gl.BLUE, gl.ALPHA_INTEGER: gl.ALPHA,
		gl.RG_INTEGER: gl.RG, gl.RGB_INTEGER: gl.RGB, gl.BGR_INTEGER: gl.BGR, gl.RGBA_INTEGER: gl.RGBA, gl.BGRA_INTEGER: gl.BGRA,
		gl.LUMINANCE_INTEGER_EXT: gl.LUMINANCE, gl.LUMINANCE_ALPHA_INTEGER_EXT: gl.LUMINANCE_ALPHA,
	}

	// Numbers maps OpenGL's plain types to those of scenes.
	Numbers = map[gl.Enum]scene.Number{
		gl.UNSIGNED_BYTE: scene.Ubyte, gl.BYTE: scene.Byte, gl.UNSIGNED_SHORT: scene.Ushort, gl.SHORT: scene.Short,
		gl.UNSIGNED_INT: scene.Uint, gl.INT: scene.Int, gl.HALF_FLOAT: scene.Half, halfFloatOES: scene.Half, gl.FLOAT: scene.Float,
	}
)

// A packing is a type that holds a whole pixel. The first component is in the highest bits unless it is reversed.
type packing struct {
	widths   []uint8
	reversed bool
}

var packings = map[gl.Enum]packing{
	gl.UNSIGNED_BYTE_3_3_2: {[]uint8{3, 3, 2}, false}, gl.UNSIGNED_BYTE_2_3_3_REV: {[]uint8{3, 3, 2}, true},
	gl.UNSIGNED_SHORT_5_6_5: {[]uint8{5, 6, 5}, false}, gl.UNSIGNED_SHORT_5_6_5_REV: {[]uint8{5, 6, 5}, true},
	gl.UNSIGNED_SHORT_4_4_4_4: {[]uint8{4, 4, 4, 4}, false}, gl.UNSIGNED_SHORT_4_4_4_4_REV: {[]uint8{4, 4, 4, 4}, true},
	gl.UNSIGNED_SHORT_5_5_5_1: {[]uint8{5, 5, 5, 1}, false}, gl.UNSIGNED_SHORT_1_5_5_5_REV: {[]uint8{5, 5, 5, 1}, true},
	gl.UNSIGNED_INT_8_8_8_8: {[]uint8{8, 8, 8, 8}, false}, gl.UNSIGNED_INT_8_8_8_8_REV: {[]uint8{8, 8, 8, 8}, true},
	gl.UNSIGNED_INT_10_10_10_2: {[]uint8{10, 10, 10, 2}, false}, gl.UNSIGNED_INT_2_10_10_10_REV: {[]uint8{10, 10, 10, 2}, true},
	gl.UNSIGNED_INT_10F_11F_11F_REV: {[]uint8{11, 11, 10}, true}, gl.UNSIGNED_INT_5_9_9_9_REV: {[]uint8{9, 9, 9}, true},
	gl.UNSIGNED_INT_24_8: {[]uint8{24, 8}, false},
}

// A Layout is how a pixel lies in a program's memory: a format and a type (OpenGL 4.6, section 8.4.4).
type Layout struct {
	Bytes   int // of a pixel
	Unit    int // the bytes of one number, or of a packed pixel
	Integer bool

	fields         []field
	sharedExponent bool
}

type field struct {
	component
	scene.Number
	bit int // from the start of the pixel
}

// NewLayout returns the layout of a format and a type, or the error that OpenGL raises for them.
func NewLayout(format, typ gl.Enum) (Layout, gl.Enum) {
	var l Layout
	if plain, ok := integerFormats[format]; ok {
		format, l.Integer = plain, true
	}
	parts := components[format]
	number, isPlain := Numbers[typ]
	packed, isPacked := packings[typ]
	switch {
	case parts == nil, !isPlain && !isPacked && typ != gl.FLOAT_32_UNSIGNED_INT_24_8_REV:
		return l, gl.INVALID_ENUM
	case (format == gl.DEPTH_STENCIL) != (typ == gl.UNSIGNED_INT_24_8 || typ == gl.FLOAT_32_UNSIGNED_INT_24_8_REV),
		isPacked && len(packed.widths) != len(parts):
		return l, gl.INVALID_OPERATION
	case isPlain:
		l.Unit = int(number.Bits / 8)
		l.Bytes = l.Unit * len(parts)
		for i, part := range parts {
			l.add(part, number, 8*l.Unit*i)
		}
	case isPacked:
		l.pack(parts, packed, typ)
	default:
		l.Unit, l.Bytes = 4, 8
		l.add(depth, scene.Float, 0)
		l.add(stencil, scene.Ubyte, 32)
	}
	if l.Integer && (l.fields[0].Encoding == scene.Floating || l.sharedExponent) {
		return l, gl.INVALID_OPERATION
	}
	return l, gl.NO_ERROR
}

func (l *Layout) pack(parts []component, packed packing, typ gl.Enum) {
	total := 0
	for _, width := range packed.widths {
		total += int(width)
	}
	l.Unit = (total + 7) / 8
	l.Bytes, l.sharedExponent = l.Unit, typ == gl.UNSIGNED_INT_5_9_9_9_REV
	encoding, used := scene.Unsigned, 0
	if typ == gl.UNSIGNED_INT_10F_11F_11F_REV {
		encoding = scene.Floating
	}
	for i, width := range packed.widths {
		bit := used
		used += int(width)
		if !packed.reversed {
			bit = total - used
		}
		l.add(parts[i], scene.Number{Encoding: encoding, Bits: width}, bit)
	}
}

func (l *Layout) add(part component, number scene.Number, bit int) {
	if !l.Integer && part != stencil {
		switch number.Encoding {
		case scene.Unsigned:
			number.Encoding = scene.Unorm
		case scene.Signed:
			number.Encoding = scene.Snorm
		}
	}
	l.fields = append(l.fields, field{part, number, bit})
}

// source returns the field that gives a component, or nil.
func (l *Layout) source(wanted component) *field {
	i := slices.IndexFunc(l.fields, func(f field) bool { return f.component == wanted || f.component == luminance && wanted <= blue })
	if i < 0 {
		return nil
	}
	return &l.fields[i]
}

// HasDepth reports whether a pixel has depth.
func (l *Layout) HasDepth() bool { return l.source(depth) != nil }

// HasStencil reports whether a pixel has stencil.
func (l *Layout) HasStencil() bool { return l.source(stencil) != nil }

// HasAlpha reports whether a pixel has alpha.
func (l *Layout) HasAlpha() bool { return l.source(alpha) != nil }

// Suits reports whether OpenGL transfers such pixels to and from a format.
func (l *Layout) Suits(format scene.Format) bool {
	switch {
	case l.HasDepth():
		return format.HasDepth()
	case l.HasStencil():
		return format.HasStencil()
	}
	return !format.IsDepth() && l.Integer == format.IsInteger()
}

// Matches reports whether a pixel has the very bits of a texel.
func (l *Layout) Matches(f Internal) bool {
	if l.sharedExponent || f.Format.IsCompressed() || l.Bytes != f.Format.TexelBytes() {
		return false
	}
	for i, channel := range f.Format.Channels() {
		from := l.source(f.component(i))
		if from == nil || from.Number != channel.Number || from.bit != 32*int(channel.Word)+int(channel.Shift) {
			return false
		}
	}
	return true
}

var sceneFormats = scene.Formats()

// Format returns the format whose texels have the very bits of a pixel, or "" if there is none.
func (l *Layout) Format() scene.Format {
	for _, format := range sceneFormats {
		if !format.IsSRGB() && len(format.Channels()) == len(l.fields) && l.Matches(Internal{Format: format}) {
			return format
		}
	}
	return ""
}

// Convert turns a row of pixels into texels, which must start as zeros.
func (l *Layout) Convert(texels scene.Words, to Internal, pixels []byte, swapBytes bool) {
	words := to.Format.TexelWords()
	if swapBytes {
		pixels = slices.Clone(pixels)
		for unit := range slices.Chunk(pixels, l.Unit) {
			slices.Reverse(unit)
		}
	}
	if l.Bytes == 4*words && l.Matches(to) && to.Format != scene.Depth32FStencil8 { // whose spare bits may hold anything
		copy(texels.Bytes(), pixels)
		return
	}
	for i, channel := range to.Format.Channels() {
		from, missing := l.source(to.component(i)), uint32(0)
		if to.component(i) == alpha {
			missing = channel.Code(1)
		}
		for x := range len(pixels) / l.Bytes {
			code := missing
			if from != nil {
				code = l.code(channel.Number, from, pixels[x*l.Bytes:][:l.Bytes])
			}
			channel.Set(texels[x*words:], code)
		}
	}
}

// code converts one field of a pixel.
func (l *Layout) code(to scene.Number, from *field, pixel []byte) uint32 {
	var raw [8]byte
	copy(raw[:], pixel[from.bit/8:])
	code := uint32(binary.LittleEndian.Uint64(raw[:])>>(from.bit%8)) & from.Mask()
	if to == from.Number && from.component != depth {
		return code
	}
	value := from.Value(code)
	switch {
	case l.sharedExponent:
		const mantissaBits, bias = 9, 15
		value = math.Ldexp(float64(code), int(pixel[3]>>3)-bias-mantissaBits)
	case from.component == depth:
		value = min(max(value, 0), 1)
	case from.component == stencil: // it is masked, not clamped
	case to.Encoding == scene.Unsigned:
		value = min(max(value, 0), float64(to.Mask()))
	case to.Encoding == scene.Signed:
		value = min(max(value, -float64(to.Mask()>>1)-1), float64(to.Mask()>>1))
	}
	return to.Code(value)
}

// A Store is the state that glPixelStore sets, for packing or for unpacking.
type Store struct {
	Alignment, RowLength, ImageHeight int
	SkipPixels, SkipRows, SkipImages  int
	SwapBytes                         bool
}

// An Arrangement says where the rows of a box of pixels lie, in bytes.
type Arrangement struct {
	Start, RowBytes, RowStride, ImageStride int
	Rows, Images                            int
}

// Arrange places a box of pixels in memory (OpenGL 4.6, section 8.4.4.1).
func (s Store) Arrange(l *Layout, width, height, images int) Arrangement {
	a := Arrangement{RowBytes: width * l.Bytes, RowStride: width * l.Bytes, Rows: height, Images: images}
	if s.RowLength > 0 {
		a.RowStride = s.RowLength * l.Bytes
	}
	a.RowStride = (a.RowStride + s.Alignment - 1) / s.Alignment * s.Alignment
	a.ImageStride = a.RowStride * height
	if s.ImageHeight > 0 {
		a.ImageStride = a.RowStride * s.ImageHeight
	}
	a.Start = s.SkipImages*a.ImageStride + s.SkipRows*a.RowStride + s.SkipPixels*l.Bytes
	return a
}

// End returns the offset just past the last row, which has no padding.
func (a Arrangement) End() int {
	return a.Start + (a.Images-1)*a.ImageStride + (a.Rows-1)*a.RowStride + a.RowBytes
}

// IsTight reports whether the rows follow each other with no gap.
func (a Arrangement) IsTight() bool {
	return (a.Rows == 1 || a.RowStride == a.RowBytes) && (a.Images == 1 || a.ImageStride == a.Rows*a.RowBytes)
}

// Row returns a row of the box, counted through all its images.
func (a Arrangement) Row(memory []byte, row int) []byte {
	return memory[a.Start+row/a.Rows*a.ImageStride+row%a.Rows*a.RowStride:][:a.RowBytes]
}
