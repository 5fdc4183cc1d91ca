package texel

import (
	"math"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// This file decodes BC1 to BC5 (EXT_texture_compression_s3tc, ARB_texture_compression_rgtc).

const (
	blockSide   = 4
	blockTexels = blockSide * blockSide
)

var decompressedFormats = map[scene.Format]scene.Format{
	scene.BC1: "rgb8", scene.BC1SRGB: "rgb8",
	scene.BC4: "r8", scene.BC4Snorm: "r8_snorm", scene.BC5: "rg8", scene.BC5Snorm: "rg8_snorm",
}

// Decompressed returns the format that holds the texels of a compressed one, and any other format as it is.
func Decompressed(format scene.Format) scene.Format {
	if plain, ok := decompressedFormats[format]; ok {
		return plain
	}
	if format.IsCompressed() {
		return scene.RGBA8
	}
	return format
}

// A Block is the texels of a compressed block, row by row. Its numbers are codes of the
// decompressed format, not yet rounded.
type Block struct {
	Texels [blockTexels][4]float64

	// Errors says how far a decoder may be off in each channel (TEX-11). It is infinite for a block that is not defined.
	Errors [4]float64
}

// errorBetween returns what Direct3D 11 allows a decoder (section 19.5.2 of its functional specification).
// Its absolute part is finer for BC4 and BC5, but issue 12 of the extension expects only 8 bits.
func errorBetween(first, second float64) float64 { return 1 + float64(0.03*math.Abs(first-second)) }

// Decode sets the block from its words.
func (b *Block) Decode(format scene.Format, words []uint32) {
	half := func(i int) uint64 { return uint64(words[2*i]) | uint64(words[2*i+1])<<32 }
	b.Errors = [4]float64{}
	switch format {
	case scene.BC1, scene.BC1SRGB, scene.BC1Alpha, scene.BC1AlphaSRGB:
		b.decodeColors(half(0), true)
	case scene.BC2, scene.BC2SRGB:
		b.decodeColors(half(1), false)
		for i := range b.Texels {
			b.Texels[i][3] = float64(half(0) >> (4 * i) & 15 * (255 / 15))
		}
		b.Errors[3] = errorBetween(0, 0)
	case scene.BC3, scene.BC3SRGB:
		b.decodeColors(half(1), false)
		b.decodeChannel(3, half(0), false)
	case scene.BC4, scene.BC4Snorm, scene.BC5, scene.BC5Snorm:
		for channel := range len(Decompressed(format).Channels()) {
			b.decodeChannel(channel, half(channel), format == scene.BC4Snorm || format == scene.BC5Snorm)
		}
	default:
		b.decodeBC7(half(0), half(1))
	}
}

// promote widens a code to 8 bits by repeating its top bits.
func promote(code uint64, bits int) uint64 { return code<<(8-bits) | code>>(2*bits-8) }

// decodeColors decodes two colours of 16 bits, and an index of 2 bits for each texel.
func (b *Block) decodeColors(bits uint64, mayBeClear bool) {
	hasClear := mayBeClear && uint16(bits) <= uint16(bits>>16)
	palette := [4][4]float64{{3: 255}, {3: 255}, {3: 255}, {3: 255}}
	for channel, field := range [...]struct{ shift, bits int }{{11, 5}, {5, 6}, {0, 5}} {
		endpoint := func(color uint64) float64 { return float64(promote(color>>field.shift&(1<<field.bits-1), field.bits)) }
		first, second := endpoint(bits), endpoint(bits>>16)
		palette[0][channel], palette[1][channel], b.Errors[channel] = first, second, errorBetween(first, second)
		palette[2][channel], palette[3][channel] = (first+first+second)/3, (first+second+second)/3
		if hasClear {
			palette[2][channel] = (first + second) / 2
		}
	}
	if hasClear {
		palette[3] = [4]float64{}
	}
	for i := range b.Texels {
		b.Texels[i] = palette[bits>>(32+2*i)&3]
	}
}

// decodeChannel decodes two endpoints of 8 bits, and an index of 3 bits for each texel.
func (b *Block) decodeChannel(channel int, bits uint64, isSigned bool) {
	first, second, least, greatest := int(uint8(bits)), int(uint8(bits>>8)), 0, 255
	if isSigned {
		first, second, least, greatest = int(int8(bits)), int(int8(bits>>8)), -127, 127
	}
	steps := 5
	if first > second {
		steps = 7
	}
	isAmbiguous := first == -127 && second == -128 // a decoder may compare them before or after it clamps them
	first, second = max(first, least), max(second, least)
	palette := [8]float64{float64(first), float64(second), 6: float64(least), 7: float64(greatest)}
	for step := 1; step < steps; step++ {
		palette[step+1] = float64((steps-step)*first+step*second) / float64(steps)
	}
	for i := range b.Texels {
		b.Texels[i][channel] = palette[bits>>(16+3*i)&7]
	}
	b.Errors[channel] = errorBetween(float64(first), float64(second))
	if isAmbiguous {
		b.Errors[channel] = math.Inf(1)
	}
}

// A decompression is the texels of a compressed image, and the blocks that they were decoded from.
type decompression struct{ texels, blocks scene.Words }

// decompressed returns the texels of a compressed image. It decodes only the blocks that have changed since the last call.
func (m *Image) decompressed(format scene.Format) scene.Words {
	plain := *m.Image
	plain.Format = Decompressed(format)
	if m.decompressions == nil {
		m.decompressions = map[scene.Format]*decompression{}
	}
	d := m.decompressions[format]
	if d == nil {
		d = &decompression{texels: make(scene.Words, plain.Texels())}
		m.decompressions[format] = d
	}
	if slices.Equal(d.blocks, m.Words) {
		return d.texels
	}
	var block Block
	for index, blocks := range m.Extents {
		level := plain.Level(index)
		for i := range blocks.Texels() {
			at := (blocks.First + i) * m.TexelWords
			words := m.Words[at:][:m.TexelWords]
			if d.blocks == nil || !slices.Equal(words, d.blocks[at:][:m.TexelWords]) {
				block.Decode(format, words)
				block.writeTo(d.texels, level, i%blocks.Width*blockSide, i/blocks.Width%blocks.Height*blockSide, i/blocks.Width/blocks.Height)
			}
		}
	}
	d.blocks = append(d.blocks[:0], m.Words...)
	return d.texels
}

// writeTo stores the texels that lie within a level, a byte for each channel.
func (b *Block) writeTo(texels scene.Words, level scene.Level, left, bottom, plane int) {
	for y := range min(blockSide, level.Height-bottom) {
		for x := range min(blockSide, level.Width-left) {
			var word uint32
			for channel, code := range &b.Texels[y*blockSide+x] {
				word |= uint32(uint8(int(math.RoundToEven(code)))) << (8 * channel)
			}
			texels[level.Index(left+x, bottom+y, plane)] = word
		}
	}
}
