package scene

import "slices"

// A Format is an image format, named as in GLSL's layout qualifiers.
type Format string

// The formats that glcheck's own code names. [Formats] lists all.
const (
	RGBA8           Format = "rgba8"
	RGBA32F         Format = "rgba32f"
	R32UI           Format = "r32ui"
	Depth32F        Format = "depth32f"
	Depth24Stencil8 Format = "depth24_stencil8" // channel 0 is depth, channel 1 stencil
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
	}
	for suffix, number := range map[Format]Number{
		"8": {Unorm, 8}, "16": {Unorm, 16}, "8_snorm": {Snorm, 8}, "16_snorm": {Snorm, 16},
		"16f": {Floating, 16}, "32f": Float,
		"8i": {Signed, 8}, "16i": {Signed, 16}, "32i": Int,
		"8ui": Ubyte, "16ui": Ushort, "32ui": Uint,
	} {
		for _, prefix := range []Format{"r", "rg", "rgba"} {
			formats[prefix+suffix] = packed(number.Encoding, slices.Repeat([]uint8{number.Bits}, len(prefix))...)
		}
	}
	return formats
}()

// Formats returns every format, sorted.
func Formats() []Format { return sortedKeys(formatChannels) }

// Channels returns the format's channels, or nil for an unknown format.
func (f Format) Channels() []Channel { return formatChannels[f] }

// TexelWords returns the words in a texel. A texel of 8 or 16 bits is padded to one.
func (f Format) TexelWords() int {
	channels := f.Channels()
	return int(channels[len(channels)-1].Word) + 1
}

// IsDepth reports whether the format is for a depth attachment.
func (f Format) IsDepth() bool { return f == Depth32F || f == Depth24Stencil8 }

// IsInteger reports whether shaders see the format as integers.
func (f Format) IsInteger() bool { return f.Channels()[0].IsInteger() }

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
