package bounded

import (
	"math"
	"slices"
	"sync"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// This file reads and writes the texels of a view. An index is as [texel.View] says.

// conversionError is what turning a code into a float costs, as a share: drivers multiply by a reciprocal.
const conversionError = 0x1p-22

// A color is the four channels of a texel.
type color [4]interval.Word

func (c *color) join(other *color) (joined color) {
	for i := range c {
		joined[i] = interval.Join(&c[i], &other[i])
	}
	return joined
}

// held returns the channels of a texel as its format holds them.
func (b *binding) held(index int) (held color) {
	t := b.texture
	switch {
	case t.IsBuffer():
		for i, c := range t.Channels {
			held[i] = interval.Decode(b.bytes(b.byteOf(index, c), int(c.Bits/8)), c.Number)
		}
	case t.IsCompressed():
		held = b.decompress(index)
	case b.isReinterpreted:
		for i := range b.channels {
			held[i] = b.get(index, i)
		}
		held = reinterpret(held, b.channels, t.Channels)
	default:
		for i := range t.Channels {
			held[i] = b.get(index, t.FirstChannel+i)
		}
	}
	if len(t.Channels) < len(held) {
		held[3] = interval.Exact(t.Absent(3))
	}
	return held
}

// byteOf returns where a channel of a buffer texture's texel lies.
func (b *binding) byteOf(index int, c scene.Channel) int {
	return 4*b.Start + index*b.texture.TexelBytes() + 4*int(c.Word) + int(c.Shift/8)
}

// linearWords holds the bound on the linear value of each sRGB code.
var linearWords = sync.OnceValue(func() (words *[256]interval.Word) {
	words = new([256]interval.Word)
	for code := range words {
		words[code] = interval.ToLinear(floatWord(float64(code) / 255))
	}
	return words
})

// texel returns a texel as a shader reads it, before any swizzle. Unless isLinear is set, sRGB stays encoded.
func (b *binding) texel(index int, isLinear bool) color {
	texel := b.held(index)
	for i, c := range b.texture.Channels {
		switch w := &texel[i]; {
		case isLinear && b.texture.IsSRGB(i) && w.IsExact():
			*w = linearWords()[c.Code(w.Float())]
		case isLinear && b.texture.IsSRGB(i):
			*w = interval.ToLinear(*w)
		case isNormalized(c.Number) && !w.Is(0) && !w.Is(arith.Word(1)):
			*w = converted(w, c.Number)
		}
	}
	return texel
}

// converted allows for how a driver turns a normalized code into a float. It may hold the
// channel in more bits (8.5.1), of which 8 and 16 are in use, and their codes may lie elsewhere.
func converted(w *interval.Word, number scene.Number) interval.Word {
	low, high := w.FloatRange()
	err := conversionError * max(-low, high)
	switch {
	case number.Bits == 5 || number.Bits == 6:
		err += 1.0 / math.MaxUint8
	case number.Bits == 10:
		err += 1.0 / math.MaxUint16
	case number.Bits == 8 && number.Encoding == scene.Snorm:
		err += 1.0 / math.MaxInt16
	}
	result := interval.Floats(w.Value, max(low-err, lowest(number)), min(high+err, 1))
	result.Inherit(w)
	return result
}

func isNormalized(number scene.Number) bool {
	return number.Encoding == scene.Unorm || number.Encoding == scene.Snorm
}

// lowest returns the least value of a normalized type.
func lowest(number scene.Number) float64 {
	if number.Encoding == scene.Snorm {
		return -1
	}
	return 0
}

// anyValue returns a word that may be anything which a type can hold.
func anyValue(value uint32, number scene.Number) interval.Word {
	if isNormalized(number) {
		return interval.Floats(value, lowest(number), 1)
	}
	return interval.Anything(value)
}

// swizzled returns one component of what a sampler gives.
func (b *binding) swizzled(base *color, component int) interval.Word {
	source := b.texture.Swizzle[component]
	if source < texel.Zero {
		return base[source]
	}
	return interval.Exact(b.texture.Constant(source))
}

// A decodedBlock is the latest compressed block that a binding has read.
type decodedBlock struct {
	texel.Block
	words   [4]uint32
	isValid bool
}

func (b *binding) decompress(index int) (decoded color) {
	cell, within := b.texture.Cell(index)
	var words [4]uint32
	reason, isExact := interval.Anything(0), true
	for i := range b.channels {
		w := b.get(cell, i)
		words[i], isExact = w.Value, isExact && w.IsExact()
		reason.Inherit(&w)
	}
	block := b.block
	if !block.isValid || block.words != words {
		block.Decode(b.texture.Format, words[:])
		block.words, block.isValid = words, true
	}
	for i, c := range b.texture.Channels {
		code, step, err := block.Texels[within][i], c.Step(0), block.Errors[i]
		value := math.RoundToEven(code) * step
		switch own := arith.Word(float32(value)); {
		case !isExact || math.IsInf(err, 0):
			decoded[i] = anyValue(own, c.Number)
			decoded[i].Inherit(&reason)
		case code == 0 || math.Abs(code) == math.Round(1/step): // Direct3D has these exact
			decoded[i] = interval.Exact(own)
		default:
			decoded[i] = interval.Floats(own, max((code-err)*step, lowest(c.Number)), min((code+err)*step, 1))
		}
	}
	return decoded
}

// setTexel stores channels that the format can hold, if a condition holds.
func (b *binding) setTexel(index int, texel color, condition *interval.Word) {
	if b.texture.IsBuffer() {
		for i, c := range b.texture.Channels {
			offset, size := b.byteOf(index, c), int(c.Bits/8)
			b.setBytes(offset, size, interval.Select(condition, new(interval.Code(texel[i], c.Number)), new(b.bytes(offset, size))))
		}
		return
	}
	if b.isReinterpreted {
		texel = reinterpret(texel, b.texture.Channels, b.channels)
	}
	for i := range b.channels {
		b.update(index, i, &texel[i], condition)
	}
}

// reinterpret takes the bits of a texel for another format of the same size.
func reinterpret(texel color, from, to []scene.Channel) (result color) {
	if slices.Equal(from, to) {
		return texel
	}
	var words [4]interval.Word
	for i, c := range from {
		field := interval.Do2(arith.ShiftLeft, interval.Code(texel[i], c.Number), interval.Exact(uint32(c.Shift)))
		words[c.Word] = interval.Do2(arith.Or, words[c.Word], field)
	}
	for i, c := range to {
		field := interval.Do2(arith.UShiftRight, words[c.Word], interval.Exact(uint32(c.Shift)))
		result[i] = interval.Decode(interval.Do2(arith.And, field, interval.Exact(c.Mask())), c.Number)
	}
	return result
}
