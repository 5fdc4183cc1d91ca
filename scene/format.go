package scene

import (
	"slices"
	"strings"
)

// A Format is an image format, named as in GLSL's layout qualifiers.
type Format string

// The formats that glcheck's own code names. [Formats] lists all.
const (
	RGBA8           Format = "rgba8"
	RGBA32F         Format = "rgba32f"
	R32UI           Format = "r32ui"
	Depth32F        Format = "depth32f"
	Depth24Stencil8 Format = "depth24_stencil8" // channel 0 is depth, channel 1 stencil

	SRGB8Alpha8      Format = "srgb8_alpha8"
	Depth16          Format = "depth16"
	Depth24          Format = "depth24"
	Depth32FStencil8 Format = "depth32f_stencil8" // channel 0 is depth, channel 1 stencil
	Stencil8         Format = "stencil8"
)

// The compressed formats. The channels of one are the words of a block of 4×4 texels.
const (
	BC1          Format = "bc1"
	BC1SRGB      Format = "bc1_srgb"
	BC1Alpha     Format = "bc1_alpha"
	BC1AlphaSRGB Format = "bc1_alpha_srgb"
	BC2          Format = "bc2"
	BC2SRGB      Format = "bc2_srgb"
	BC3          Format = "bc3"
	BC3SRGB      Format = "bc3_srgb"
	BC4          Format = "bc4"
	BC4Snorm     Format = "bc4_snorm"
	BC5          Format = "bc5"
	BC5Snorm     Format = "bc5_snorm"
	BC7          Format = "bc7"
	BC7SRGB      Format = "bc7_srgb"
)

// A Channel is a field within the words of a texel.
type Channel struct {
	Number
	Word, Shift uint8
}

// Get extracts the channel's code from a texel.
func (c Channel) Get(texel []uint32) uint32 { return texel[c.Word] >> c.Shift & c.Mask() }

// Set replaces the channel's code in a texel.
func (c Channel) Set(texel []uint32, code uint32) {
	texel[c.Word] = texel[c.Word]&^(c.Mask()<<c.Shift) | code<<c.Shift
}

var formatChannels = func() map[Format][]Channel {
	packed := func(encoding Encoding, widths ...uint8) (channels []Channel) {
		var offset uint8
		for _, bits := range widths {
			channels = append(channels, Channel{Number{encoding, bits}, offset / 32, offset % 32})
			offset += bits
		}
		return channels
	}
	formats := map[Format][]Channel{
		"rgb10_a2":       packed(Unorm, 10, 10, 10, 2),
		"rgb10_a2ui":     packed(Unsigned, 10, 10, 10, 2),
		"r11f_g11f_b10f": packed(Floating, 11, 11, 10),
		Depth32F:         packed(Floating, 32),
		Depth24Stencil8:  {{Number: Number{Unorm, 24}, Shift: 8}, {Number: Ubyte}},

		"srgb8":          packed(Unorm, 8, 8, 8),
		SRGB8Alpha8:      packed(Unorm, 8, 8, 8, 8),
		"rgb565":         packed(Unorm, 5, 6, 5),
		"rgba4":          packed(Unorm, 4, 4, 4, 4),
		"rgb5_a1":        packed(Unorm, 5, 5, 5, 1),
		Depth16:          packed(Unorm, 16),
		Depth24:          {{Number: Number{Unorm, 24}, Shift: 8}},
		Depth32FStencil8: {{Number: Float}, {Number: Ubyte, Word: 1}},
		Stencil8:         packed(Unsigned, 8),
	}
	for _, format := range []Format{BC1, BC1SRGB, BC1Alpha, BC1AlphaSRGB, BC4, BC4Snorm} {
		formats[format] = packed(Unsigned, 32, 32)
	}
	for _, format := range []Format{BC2, BC2SRGB, BC3, BC3SRGB, BC5, BC5Snorm, BC7, BC7SRGB} {
		formats[format] = packed(Unsigned, 32, 32, 32, 32)
	}
	for suffix, number := range map[Format]Number{
		"8": {Unorm, 8}, "16": {Unorm, 16}, "8_snorm": {Snorm, 8}, "16_snorm": {Snorm, 16},
		"16f": {Floating, 16}, "32f": Float,
		"8i": {Signed, 8}, "16i": {Signed, 16}, "32i": Int,
		"8ui": Ubyte, "16ui": Ushort, "32ui": Uint,
	} {
		for _, prefix := range []Format{"r", "rg", "rgb", "rgba"} {
			formats[prefix+suffix] = packed(number.Encoding, slices.Repeat([]uint8{number.Bits}, len(prefix))...)
		}
	}
	return formats
}()

// Formats returns every format, sorted.
func Formats() []Format { return sortedKeys(formatChannels) }

// Channels returns the format's channels, or nil for an unknown format.
func (f Format) Channels() []Channel { return formatChannels[f] }

// TexelWords returns the words in a texel. A texel is padded to a whole number.
func (f Format) TexelWords() int {
	channels := f.Channels()
	return int(channels[len(channels)-1].Word) + 1
}

// TexelBytes returns the bytes of a texel without its padding, as it lies in a buffer.
// Those are the first bytes of its words.
func (f Format) TexelBytes() int {
	if f.IsDepth() && f != Depth16 && f != Stencil8 {
		return 4 * f.TexelWords()
	}
	return f.texelBits() / 8
}

// IsDepth reports whether the format is for [Draw.Depth]: it has depth, stencil or both.
func (f Format) IsDepth() bool { return f.HasDepth() || f == Stencil8 }

// HasDepth reports whether the format's first channel is depth.
func (f Format) HasDepth() bool { return strings.HasPrefix(string(f), "depth") }

// HasStencil reports whether the format's last channel is stencil.
func (f Format) HasStencil() bool { return strings.HasSuffix(string(f), "stencil8") }

// IsSRGB reports whether red, green and blue are stored in the sRGB encoding. A [Channel]
// knows nothing of that, so the values in scene files and checks are the encoded ones.
func (f Format) IsSRGB() bool { return strings.Contains(string(f), "srgb") }

// IsCompressed reports whether the format holds blocks of texels.
func (f Format) IsCompressed() bool { return strings.HasPrefix(string(f), "bc") }

// BlockSide returns the width and height of a block in texels: 4 if the format is compressed, else 1.
func (f Format) BlockSide() int {
	if f.IsCompressed() {
		return 4
	}
	return 1
}

// IsInteger reports whether shaders see the format as integers.
func (f Format) IsInteger() bool { return f.Channels()[0].IsInteger() && !f.IsCompressed() }

// Texel packs the leading channels from values. The other channels are zero.
func (f Format) Texel(values []float64) []uint32 {
	texel := make([]uint32, f.TexelWords())
	for i, channel := range f.Channels() {
		if i < len(values) {
			channel.Set(texel, channel.Code(values[i]))
		}
	}
	return texel
}
