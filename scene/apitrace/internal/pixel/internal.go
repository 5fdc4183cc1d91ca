// Package pixel maps OpenGL's texture formats to those of scenes, and converts the pixels that a program uploads.
package pixel

import (
	"cmp"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// An Internal is an internal format of OpenGL. Where scenes lack it, a format with
// at least as many bits stands in, as it may on a driver (OpenGL 4.6, section 8.5.1).
type Internal struct {
	Format scene.Format

	// Legacy is the base format of the compatibility profile that Format stands for, such as
	// GL_ALPHA or GL_LUMINANCE, or else 0.
	Legacy gl.Enum

	// Foreign marks a format that scenes lack, such as ETC2 or BC6H. Format is then only a placeholder.
	Foreign bool
}

// Swizzle returns where a sampler's red, green, blue and alpha come from.
func (f Internal) Swizzle() [4]scene.Swizzle {
	switch f.Legacy {
	case gl.ALPHA:
		return [4]scene.Swizzle{"0", "0", "0", "r"}
	case gl.LUMINANCE:
		return [4]scene.Swizzle{"r", "r", "r", "1"}
	case gl.LUMINANCE_ALPHA:
		return [4]scene.Swizzle{"r", "r", "r", "g"}
	case gl.SLUMINANCE_ALPHA:
		return [4]scene.Swizzle{"r", "r", "r", "a"}
	case gl.INTENSITY:
		return [4]scene.Swizzle{"r", "r", "r", "r"}
	}
	return [4]scene.Swizzle{"r", "g", "b", "a"}
}

// component returns the component of a pixel that a channel stores.
func (f Internal) component(channel int) component {
	switch {
	case f.Legacy == gl.ALPHA, f.Legacy == gl.LUMINANCE_ALPHA && channel == 1:
		return alpha
	case f.Format == scene.Stencil8, f.Format.HasStencil() && channel == 1:
		return stencil
	case f.Format.HasDepth():
		return depth
	}
	return component(channel)
}

// StoresAlphaElsewhere reports whether alpha is in another channel than the fourth.
func (f Internal) StoresAlphaElsewhere() bool {
	return f.Legacy == gl.ALPHA || f.Legacy == gl.LUMINANCE_ALPHA
}

// LookUp returns an internal format.
func LookUp(format gl.Enum) Internal {
	return cmp.Or(internals[format], Internal{Format: scene.RGBA8, Foreign: true})
}

var internals = func() map[gl.Enum]Internal {
	all := map[gl.Enum]Internal{}
	for format, enums := range plainFormats {
		for _, enum := range enums {
			all[enum] = Internal{Format: format}
		}
	}
	for format, row := range legacyFormats {
		all[row[0]] = Internal{Format: "r" + format, Legacy: gl.ALPHA}
		all[row[1]] = Internal{Format: "r" + format, Legacy: gl.LUMINANCE}
		all[row[2]] = Internal{Format: "rg" + format, Legacy: gl.LUMINANCE_ALPHA}
		all[row[3]] = Internal{Format: "r" + format, Legacy: gl.INTENSITY}
	}
	all[gl.SLUMINANCE8] = Internal{Format: "srgb8", Legacy: gl.LUMINANCE}
	all[gl.SLUMINANCE8_ALPHA8] = Internal{Format: scene.SRGB8Alpha8, Legacy: gl.SLUMINANCE_ALPHA}
	for enum, same := range map[gl.Enum]gl.Enum{
		gl.SLUMINANCE: gl.SLUMINANCE8, gl.COMPRESSED_SLUMINANCE: gl.SLUMINANCE8,
		gl.SLUMINANCE_ALPHA: gl.SLUMINANCE8_ALPHA8, gl.COMPRESSED_SLUMINANCE_ALPHA: gl.SLUMINANCE8_ALPHA8,
		1: gl.LUMINANCE8, 2: gl.LUMINANCE8_ALPHA8,
		gl.ALPHA: gl.ALPHA8, gl.ALPHA4: gl.ALPHA8, gl.ALPHA12: gl.ALPHA16, gl.COMPRESSED_ALPHA: gl.ALPHA8,
		gl.LUMINANCE: gl.LUMINANCE8, gl.LUMINANCE4: gl.LUMINANCE8, gl.LUMINANCE12: gl.LUMINANCE16, gl.COMPRESSED_LUMINANCE: gl.LUMINANCE8,
		gl.INTENSITY: gl.INTENSITY8, gl.INTENSITY4: gl.INTENSITY8, gl.INTENSITY12: gl.INTENSITY16, gl.COMPRESSED_INTENSITY: gl.INTENSITY8,
		gl.LUMINANCE_ALPHA: gl.LUMINANCE8_ALPHA8, gl.LUMINANCE4_ALPHA4: gl.LUMINANCE8_ALPHA8, gl.LUMINANCE6_ALPHA2: gl.LUMINANCE8_ALPHA8,
		gl.LUMINANCE12_ALPHA4: gl.LUMINANCE16_ALPHA16, gl.LUMINANCE12_ALPHA12: gl.LUMINANCE16_ALPHA16, gl.COMPRESSED_LUMINANCE_ALPHA: gl.LUMINANCE8_ALPHA8,
	} {
		all[enum] = all[same]
	}
	return all
}()

// legacyFormats lists alpha, luminance, luminance with alpha, and intensity, by the type of a channel.
var legacyFormats = map[scene.Format][4]gl.Enum{
	"8":        {gl.ALPHA8, gl.LUMINANCE8, gl.LUMINANCE8_ALPHA8, gl.INTENSITY8},
	"16":       {gl.ALPHA16, gl.LUMINANCE16, gl.LUMINANCE16_ALPHA16, gl.INTENSITY16},
	"8_snorm":  {gl.ALPHA8_SNORM, gl.LUMINANCE8_SNORM, gl.LUMINANCE8_ALPHA8_SNORM, gl.INTENSITY8_SNORM},
	"16_snorm": {gl.ALPHA16_SNORM, gl.LUMINANCE16_SNORM, gl.LUMINANCE16_ALPHA16_SNORM, gl.INTENSITY16_SNORM},
	"16f":      {gl.ALPHA16F_ARB, gl.LUMINANCE16F_ARB, gl.LUMINANCE_ALPHA16F_ARB, gl.INTENSITY16F_ARB},
	"32f":      {gl.ALPHA32F_ARB, gl.LUMINANCE32F_ARB, gl.LUMINANCE_ALPHA32F_ARB, gl.INTENSITY32F_ARB},
	"8i":       {gl.ALPHA8I_EXT, gl.LUMINANCE8I_EXT, gl.LUMINANCE_ALPHA8I_EXT, gl.INTENSITY8I_EXT},
	"16i":      {gl.ALPHA16I_EXT, gl.LUMINANCE16I_EXT, gl.LUMINANCE_ALPHA16I_EXT, gl.INTENSITY16I_EXT},
	"32i":      {gl.ALPHA32I_EXT, gl.LUMINANCE32I_EXT, gl.LUMINANCE_ALPHA32I_EXT, gl.INTENSITY32I_EXT},
	"8ui":      {gl.ALPHA8UI_EXT, gl.LUMINANCE8UI_EXT, gl.LUMINANCE_ALPHA8UI_EXT, gl.INTENSITY8UI_EXT},
	"16ui":     {gl.ALPHA16UI_EXT, gl.LUMINANCE16UI_EXT, gl.LUMINANCE_ALPHA16UI_EXT, gl.INTENSITY16UI_EXT},
	"32ui":     {gl.ALPHA32UI_EXT, gl.LUMINANCE32UI_EXT, gl.LUMINANCE_ALPHA32UI_EXT, gl.INTENSITY32UI_EXT},
}

var plainFormats = map[scene.Format][]gl.Enum{
	"r8":    {gl.R8, gl.RED, gl.COMPRESSED_RED},
	"rg8":   {gl.RG8, gl.RG, gl.COMPRESSED_RG},
	"rgb8":  {gl.RGB8, gl.RGB, 3, gl.R3_G3_B2, gl.RGB4, gl.RGB5, gl.COMPRESSED_RGB},
	"rgba8": {gl.RGBA8, gl.RGBA, 4, gl.RGBA2, gl.BGRA, gl.COMPRESSED_RGBA},

	"r16": {gl.R16}, "rg16": {gl.RG16}, "rgb16": {gl.RGB16, gl.RGB10, gl.RGB12}, "rgba16": {gl.RGBA16, gl.RGBA12},

	"r8_snorm": {gl.R8_SNORM, gl.RED_SNORM}, "rg8_snorm": {gl.RG8_SNORM, gl.RG_SNORM},
	"rgb8_snorm": {gl.RGB8_SNORM, gl.RGB_SNORM}, "rgba8_snorm": {gl.RGBA8_SNORM, gl.RGBA_SNORM},
	"r16_snorm": {gl.R16_SNORM}, "rg16_snorm": {gl.RG16_SNORM}, "rgb16_snorm": {gl.RGB16_SNORM}, "rgba16_snorm": {gl.RGBA16_SNORM},

	"r16f": {gl.R16F}, "rg16f": {gl.RG16F}, "rgb16f": {gl.RGB16F, gl.RGB9_E5}, "rgba16f": {gl.RGBA16F},
	"r32f": {gl.R32F}, "rg32f": {gl.RG32F}, "rgb32f": {gl.RGB32F}, "rgba32f": {gl.RGBA32F},
	"r8i": {gl.R8I}, "rg8i": {gl.RG8I}, "rgb8i": {gl.RGB8I}, "rgba8i": {gl.RGBA8I},
	"r16i": {gl.R16I}, "rg16i": {gl.RG16I}, "rgb16i": {gl.RGB16I}, "rgba16i": {gl.RGBA16I},
	"r32i": {gl.R32I}, "rg32i": {gl.RG32I}, "rgb32i": {gl.RGB32I}, "rgba32i": {gl.RGBA32I},
	"r8ui": {gl.R8UI}, "rg8ui": {gl.RG8UI}, "rgb8ui": {gl.RGB8UI}, "rgba8ui": {gl.RGBA8UI},
	"r16ui": {gl.R16UI}, "rg16ui": {gl.RG16UI}, "rgb16ui": {gl.RGB16UI}, "rgba16ui": {gl.RGBA16UI},
	"r32ui": {gl.R32UI}, "rg32ui": {gl.RG32UI}, "rgb32ui": {gl.RGB32UI}, "rgba32ui": {gl.RGBA32UI},

	"rgb565": {gl.RGB565}, "rgba4": {gl.RGBA4}, "rgb5_a1": {gl.RGB5_A1},
	"rgb10_a2": {gl.RGB10_A2}, "rgb10_a2ui": {gl.RGB10_A2UI}, "r11f_g11f_b10f": {gl.R11F_G11F_B10F},

	"srgb8":           {gl.SRGB8, gl.SRGB, gl.COMPRESSED_SRGB},
	scene.SRGB8Alpha8: {gl.SRGB8_ALPHA8, gl.SRGB_ALPHA, gl.COMPRESSED_SRGB_ALPHA},

	scene.Depth16:          {gl.DEPTH_COMPONENT16},
	scene.Depth24:          {gl.DEPTH_COMPONENT24, gl.DEPTH_COMPONENT},
	scene.Depth32F:         {gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT32},
	scene.Depth24Stencil8:  {gl.DEPTH24_STENCIL8, gl.DEPTH_STENCIL},
	scene.Depth32FStencil8: {gl.DEPTH32F_STENCIL8},
	scene.Stencil8:         {gl.STENCIL_INDEX8, gl.STENCIL_INDEX, gl.STENCIL_INDEX1, gl.STENCIL_INDEX4, gl.STENCIL_INDEX16},

	scene.BC1: {gl.COMPRESSED_RGB_S3TC_DXT1_EXT}, scene.BC1SRGB: {gl.COMPRESSED_SRGB_S3TC_DXT1_EXT},
	scene.BC1Alpha: {gl.COMPRESSED_RGBA_S3TC_DXT1_EXT}, scene.BC1AlphaSRGB: {gl.COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT},
	scene.BC2: {gl.COMPRESSED_RGBA_S3TC_DXT3_EXT}, scene.BC2SRGB: {gl.COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT},
	scene.BC3: {gl.COMPRESSED_RGBA_S3TC_DXT5_EXT}, scene.BC3SRGB: {gl.COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT},
	scene.BC4: {gl.COMPRESSED_RED_RGTC1}, scene.BC4Snorm: {gl.COMPRESSED_SIGNED_RED_RGTC1},
	scene.BC5: {gl.COMPRESSED_RG_RGTC2}, scene.BC5Snorm: {gl.COMPRESSED_SIGNED_RG_RGTC2},
	scene.BC7: {gl.COMPRESSED_RGBA_BPTC_UNORM}, scene.BC7SRGB: {gl.COMPRESSED_SRGB_ALPHA_BPTC_UNORM},
}
