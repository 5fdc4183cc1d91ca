package glcall

import (
	"bytes"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// The formats whose enumerant is not their own name.
var internalFormats = map[scene.Format]Enum{
	scene.Depth16:      "GL_DEPTH_COMPONENT16",
	scene.Depth24:      "GL_DEPTH_COMPONENT24",
	scene.Depth32F:     "GL_DEPTH_COMPONENT32F",
	scene.Stencil8:     "GL_STENCIL_INDEX8",
	scene.BC1:          "GL_COMPRESSED_RGB_S3TC_DXT1_EXT",
	scene.BC1SRGB:      "GL_COMPRESSED_SRGB_S3TC_DXT1_EXT",
	scene.BC1Alpha:     "GL_COMPRESSED_RGBA_S3TC_DXT1_EXT",
	scene.BC1AlphaSRGB: "GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT",
	scene.BC2:          "GL_COMPRESSED_RGBA_S3TC_DXT3_EXT",
	scene.BC2SRGB:      "GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT",
	scene.BC3:          "GL_COMPRESSED_RGBA_S3TC_DXT5_EXT",
	scene.BC3SRGB:      "GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT",
	scene.BC4:          "GL_COMPRESSED_RED_RGTC1",
	scene.BC4Snorm:     "GL_COMPRESSED_SIGNED_RED_RGTC1",
	scene.BC5:          "GL_COMPRESSED_RG_RGTC2",
	scene.BC5Snorm:     "GL_COMPRESSED_SIGNED_RG_RGTC2",
	scene.BC7:          "GL_COMPRESSED_RGBA_BPTC_UNORM",
	scene.BC7SRGB:      "GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM",
}

// InternalFormat returns OpenGL's name for a format.
func InternalFormat(f scene.Format) Enum {
	if name, listed := internalFormats[f]; listed {
		return name
	}
	return enum(f)
}

// The formats that pack their channels in one element, with its data type.
var packedTypes = map[scene.Format]Enum{
	"rgb565":               "GL_UNSIGNED_SHORT_5_6_5_REV",
	"rgba4":                "GL_UNSIGNED_SHORT_4_4_4_4_REV",
	"rgb5_a1":              "GL_UNSIGNED_SHORT_1_5_5_5_REV",
	"rgb10_a2":             "GL_UNSIGNED_INT_2_10_10_10_REV",
	"rgb10_a2ui":           "GL_UNSIGNED_INT_2_10_10_10_REV",
	"r11f_g11f_b10f":       "GL_UNSIGNED_INT_10F_11F_11F_REV",
	scene.Depth24:          "GL_UNSIGNED_INT",
	scene.Depth24Stencil8:  "GL_UNSIGNED_INT_24_8",
	scene.Depth32FStencil8: "GL_FLOAT_32_UNSIGNED_INT_24_8_REV",
}

// transferLayout returns the format and type arguments of a pixel transfer that converts nothing.
func transferLayout(f scene.Format) group {
	channels := f.Channels()
	dataType, isPacked := packedTypes[f]
	if !isPacked {
		dataType = typeOf(channels[0].Number)
	}
	switch {
	case f.HasDepth():
		return group{either(f.HasStencil(), "GL_DEPTH_STENCIL", "GL_DEPTH_COMPONENT"), dataType}
	case f.HasStencil():
		return group{Enum("GL_STENCIL_INDEX"), dataType}
	default:
		return group{Enums{"GL_RED", "GL_RG", "GL_RGB", "GL_RGBA"}[len(channels)-1] + either(f.IsInteger(), "_INTEGER", ""), dataType}
	}
}

// typeOf returns the data type of a number of 8, 16 or 32 bits.
func typeOf(n scene.Number) Enum {
	name := either(n.Bits == 8, "BYTE", either(n.Bits == 16, "SHORT", "INT"))
	switch n.Encoding {
	case scene.Floating:
		return either(n.Bits == 16, "GL_HALF_FLOAT", "GL_FLOAT")
	case scene.Signed, scene.Snorm:
		return "GL_" + name
	default:
		return "GL_UNSIGNED_" + name
	}
}

// withoutSRGB returns the format that has the same bits and decodes nothing. It is not for compressed formats.
func withoutSRGB(f scene.Format) scene.Format {
	if f == scene.SRGB8Alpha8 {
		return scene.RGBA8
	}
	return scene.Format(strings.Replace(string(f), "srgb8", "rgb8", 1))
}

// texelData returns texels as OpenGL takes them, without the padding that a scene gives
// to some formats. They are repeated until there are count of them, in rows of width.
func texelData(name string, f scene.Format, texels scene.Words, count, width int) *Data {
	size, words := f.TexelBytes(), f.TexelWords()
	element := f.Channels()[0].Number
	if packedTypes[f] != "" {
		element = scene.Number{Bits: uint8(8 * min(size, 4))}
	}
	if f == scene.Depth24 {
		// OpenGL takes the word as a normalized 32-bit value, and converts that to 24 bits. Repeating the top
		// byte in the lowest gives the same fraction. Adding 1 allows for a driver that rounds down.
		texels = slices.Clone(texels)
		for i, word := range texels {
			texels[i] = word&^0xFF | min(word>>24+1, 0xFF)
		}
	}
	data := &Data{Name: name, Record: []scene.Number{element}, Columns: width * size * 8 / int(element.Bits), Pattern: texels.Bytes(), Size: count * size}
	if size < 4*words {
		data.Pattern = make([]byte, 0, len(texels)/words*size)
		for texel := range slices.Chunk(texels.Bytes(), 4*words) {
			data.Pattern = append(data.Pattern, texel[:size]...)
		}
	}
	return data
}

// Bytes returns all the bytes of the data.
func (d *Data) Bytes() []byte {
	switch {
	case len(d.Pattern) >= d.Size:
		return d.Pattern[:d.Size]
	case bytes.Count(d.Pattern, []byte{0}) == len(d.Pattern):
		return make([]byte, d.Size) // the system need not touch these pages
	default:
		return bytes.Repeat(d.Pattern, d.Size/len(d.Pattern)+1)[:d.Size]
	}
}
