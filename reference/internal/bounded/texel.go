package bounded

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/scene"
)

// A view is the channels of the format that an image unit takes an image for, or nil for the image's own (8.26).
type view []scene.Channel

// conversionError is what turning a code into a float costs, as a share: drivers multiply by a reciprocal.
const conversionError = 0x1p-22

// shown returns the channels that a shader sees. Stencil is not among them.
func (b binding) shown() []scene.Channel {
	switch {
	case b.view != nil:
		return b.view
	case b.image == nil:
		return []scene.Channel{{Number: scene.Uint}}
	case b.image.Format.IsDepth():
		return b.channels[:1]
	}
	return b.channels
}

// absent returns what a shader reads for a channel that the format lacks.
func (b binding) absent(channel int) interval.Word {
	switch {
	case channel < 3:
		return interval.False
	case b.shown()[0].IsInteger():
		return interval.Exact(1)
	}
	return floatWord(1)
}

// texel returns a cell as a shader reads it.
func (b binding) texel(cell int) color {
	texel, shown := color{3: b.absent(3)}, b.shown()
	for i := range max(len(b.channels), 1) {
		if b.view != nil || i < len(shown) {
			texel[i] = b.get(cell, i)
		}
	}
	if b.view != nil {
		texel = reinterpret(texel, b.channels, b.view)
		for i := len(shown); i < len(texel); i++ {
			texel[i] = b.absent(i)
		}
	}
	for i, c := range shown {
		if isNormalized(c.Number) && !texel[i].Is(0) && !texel[i].Is(arith.Word(1)) {
			low, high := texel[i].FloatRange()
			converted := interval.Floats(texel[i].Value, max(low-conversionError*max(low, -low), -1), min(high+conversionError*max(high, -high), 1))
			converted.Inherit(&texel[i])
			texel[i] = converted
		}
	}
	return texel
}

func isNormalized(number scene.Number) bool {
	return number.Encoding == scene.Unorm || number.Encoding == scene.Snorm
}

// setTexel stores channels that the format can hold, if a condition holds.
func (b binding) setTexel(cell int, texel color, condition *interval.Word) {
	if b.view != nil {
		texel = reinterpret(texel, b.view, b.channels)
	}
	for i := range max(len(b.channels), 1) {
		b.update(cell, i, &texel[i], condition)
	}
}

// reinterpret takes the bits of a texel for another format of the same size.
func reinterpret(texel color, from, to []scene.Channel) (result color) {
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
