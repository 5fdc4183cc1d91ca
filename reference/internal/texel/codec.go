// Package texel converts between the values that shaders see and the words that
// images hold, and samples textures.
//
// An [Image] is all of an image's content, with no sRGB conversion. A [View] is what one
// binding makes of an image or a buffer, and a [Texture] is a view with content.
package texel

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// Color is the four channels of many texels: floats, or integers for an integer format.
type Color = [4]simd.Register

// An Image is an image with its content.
type Image struct {
	*scene.Image
	Words scene.Words

	Channels   []scene.Channel
	TexelWords int
	Extents    []scene.Level

	decompressions map[scene.Format]*decompression

	// DepthErrors says how far a driver's depth may be from each that was drawn.
	// It is nil unless the run pushes borderline decisions.
	DepthErrors []float32
}

// NewImage wraps the content of an image.
func NewImage(image *scene.Image, words scene.Words) *Image {
	m := &Image{Image: image, Words: words, Channels: image.Format.Channels(), TexelWords: image.Format.TexelWords()}
	for level := range image.Levels {
		m.Extents = append(m.Extents, image.Level(level))
	}
	return m
}

// As returns the image seen in another format, whose texels are of the same size.
func (m *Image) As(format scene.Format) *Image {
	view := *m.Image
	view.Format = format
	return NewImage(&view, m.Words)
}

// visible returns the channels that shaders see: stencil is not among them.
func (m *Image) visible() []scene.Channel {
	if m.Format.IsDepth() {
		return m.Channels[:1]
	}
	return m.Channels
}

// Scratch is the working space of [Image.Load] and [Image.Store].
type Scratch struct {
	Words Color // the packed texels
	index simd.Register
	base  Color // channels before a swizzle
}

// NewScratch returns working space for some lanes.
func NewScratch(lanes int) *Scratch {
	s := &Scratch{index: make(simd.Register, lanes)}
	for i := range s.Words {
		s.Words[i], s.base[i] = make(simd.Register, lanes), make(simd.Register, lanes)
	}
	return s
}

// firstWords returns where each texel starts. An index of -1 stays out of range.
func (m *Image) firstWords(s *Scratch, texels simd.Register) simd.Register {
	if m.TexelWords == 1 {
		return texels
	}
	for lane, texel := range texels {
		s.index[lane] = texel * uint32(m.TexelWords)
	}
	return s.index[:len(texels)]
}

// Load reads packed texels, counted from the texel first. Those out of range are zero.
func (m *Image) Load(s *Scratch, first int, texels simd.Register, mask simd.Mask) {
	index := m.firstWords(s, texels)
	for word := range m.TexelWords {
		simd.Gather(s.Words[word][:len(texels)], index, m.Words[first*m.TexelWords+word:], mask)
	}
}

// Store writes packed texels, counted from the texel first.
func (m *Image) Store(s *Scratch, first int, texels simd.Register, mask simd.Mask) {
	index := m.firstWords(s, texels)
	for word := range m.TexelWords {
		simd.Scatter(s.Words[word][:len(texels)], index, m.Words[first*m.TexelWords+word:], mask)
	}
}

// Unpack converts packed texels. It skips the channels whose register is nil.
func (m *Image) Unpack(color Color, s *Scratch, lanes int) { unpack(m.visible(), color, s, lanes) }

func unpack(channels []scene.Channel, color Color, s *Scratch, lanes int) {
	for i, result := range color {
		switch {
		case result == nil:
		case i >= len(channels):
			simd.Fill(result[:lanes], absent(channels, i))
		case channels[i].Bits == 32:
			copy(result[:lanes], s.Words[channels[i].Word])
		case channels[i].Encoding == scene.Unorm:
			simd.UnpackUnorm(result[:lanes], s.Words[channels[i].Word], uint32(channels[i].Shift), channels[i].Mask())
		default:
			c := channels[i]
			for lane, word := range s.Words[c.Word][:lanes] {
				result[lane] = Decode(c.Number, word>>c.Shift&c.Mask())
			}
		}
	}
}

// Decode returns a channel's code as a shader sees it.
func Decode(number scene.Number, code uint32) uint32 {
	switch {
	case number.Bits == 32:
		return code
	case number.IsInteger():
		return uint32(int32(number.Value(code)))
	}
	return arith.Word(float32(number.Value(code)))
}

// almostHalf a step turns rounding to the nearest code into rounding down or up. It leaves room for the
// error of single precision at 16 bits, so a value that is a code stays that code.
const almostHalf = 0.48

// Pack converts colours to packed texels.
func (m *Image) Pack(s *Scratch, color Color, lanes int, pusher arith.Pusher) {
	for word := range m.TexelWords {
		clear(s.Words[word][:lanes])
	}
	for i, c := range m.Channels {
		result := s.Words[c.Word][:lanes]
		switch {
		case c.Bits == 32:
			copy(result, color[i])
		case c.Encoding == scene.Unorm && !pusher.Pushed():
			simd.PackUnorm(result, color[i], uint32(c.Shift), c.Mask())
		case c.Encoding == scene.Unorm && (pusher.Push == scene.PushDown || pusher.Push == scene.PushUp):
			moved := s.index[:lanes]
			simd.Fill(moved, arith.Word(float32(pusher.Sign()*almostHalf*c.Step(0))))
			floatAdd(moved, moved, color[i])
			simd.PackUnorm(result, moved, uint32(c.Shift), c.Mask())
		default:
			for lane, word := range color[i][:lanes] {
				result[lane] |= Encode(c.Number, word, pusher) << c.Shift
			}
		}
	}
}

// Encode returns the code of a channel of fewer than 32 bits. Integers clamp (8.26).
func Encode(number scene.Number, word uint32, pusher arith.Pusher) uint32 {
	switch {
	case number.Encoding == scene.Unsigned:
		return min(word, number.Mask())
	case number.Encoding == scene.Signed:
		largest := int32(number.Mask() >> 1)
		return uint32(min(max(int32(word), -largest-1), largest)) & number.Mask()
	case pusher.Pushed():
		low, high := arith.Codes(number, float64(arith.Float(word)))
		return pusher.Pick(low, high, word)
	}
	return number.Code(float64(arith.Float(word)))
}
