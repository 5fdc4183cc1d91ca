package texel

import (
	"sync"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// A Texture is a view with the content that it shows.
type Texture struct {
	*View
	content Image // never compressed; it has no extents
}

// NewTexture returns a view of the words of an image that is not compressed, or of the bound range of a buffer.
func NewTexture(v *View, words scene.Words) *Texture {
	format := Decompressed(v.Format)
	return &Texture{v, Image{Words: words, Channels: format.Channels(), TexelWords: format.TexelWords()}}
}

// Through returns a view of the image. If that is compressed, the texture shows its content as of now.
func (m *Image) Through(v *View) *Texture {
	if v.IsCompressed() {
		return NewTexture(v, m.decompressed(v.Format))
	}
	return NewTexture(v, m.Words)
}

// TexelWords returns the words that a texel has a part in.
func (t *Texture) TexelWords() int { return t.content.TexelWords }

// SharesWords reports whether a word holds several texels, as only that of a buffer can.
func (v *View) SharesWords() bool { return v.IsBuffer() && v.texelBytes < 4 }

// Fetch reads texels as a shader sees them. It skips the channels whose register is nil. Texels out of range are zero.
func (t *Texture) Fetch(color Color, s *Scratch, texels simd.Register, mask simd.Mask) {
	base := t.beforeSwizzle(color, s)
	t.read(base, s, texels, mask)
	t.swizzle(color, base, len(texels))
}

// linearWords holds the linear value of each sRGB code.
var linearWords = sync.OnceValue(func() []uint32 {
	words := make([]uint32, 256)
	for code := range words {
		words[code] = arith.Word(float32(arith.ToLinear(float64(code) / 255)))
	}
	return words
})

func (t *Texture) read(color Color, s *Scratch, texels simd.Register, mask simd.Mask) {
	if t.SharesWords() {
		for lane := range mask.Lanes() {
			s.Words[0][lane] = 0
			if word, shift, isInside := t.field(texels[lane]); isInside {
				s.Words[0][lane] = t.content.Words[word] >> shift
			}
		}
	} else {
		t.content.Load(s, 0, texels, mask)
	}
	for i, c := range t.Channels {
		if !t.IsSRGB(i) || color[i] == nil {
			continue
		}
		table := (*[256]uint32)(linearWords())
		for lane, word := range s.Words[0][:len(texels)] {
			color[i][lane] = table[uint8(word>>c.Shift)]
		}
		color[i] = nil
	}
	unpack(t.Channels, color, s, len(texels))
}

// field returns where a texel that shares its word lies.
func (t *Texture) field(texel uint32) (word, shift int, isInside bool) {
	offset := int(texel) * t.texelBytes
	return offset / 4, offset % 4 * 8, int(texel) < t.Levels[0].Width
}

// beforeSwizzle returns registers for the channels that the swizzle needs to fill some others.
func (v *View) beforeSwizzle(color Color, s *Scratch) (base Color) {
	if !v.IsSwizzled() {
		return color
	}
	for i, source := range v.Swizzle {
		if color[i] != nil && source < Zero {
			base[source] = s.base[source]
		}
	}
	return base
}

func (v *View) swizzle(color, base Color, lanes int) {
	for i, source := range v.Swizzle {
		switch {
		case color[i] == nil || !v.IsSwizzled():
		case source < Zero:
			copy(color[i][:lanes], base[source])
		default:
			simd.Fill(color[i][:lanes], v.Constant(source))
		}
	}
}

// Pack converts colours to packed texels.
func (t *Texture) Pack(s *Scratch, color Color, lanes int, pusher arith.Pusher) {
	t.content.Pack(s, color, lanes, pusher)
}

// Store writes packed texels, and drops those out of range.
func (t *Texture) Store(s *Scratch, texels simd.Register, mask simd.Mask) {
	if !t.SharesWords() {
		t.content.Store(s, 0, texels, mask)
		return
	}
	bits := uint32(1)<<(8*t.texelBytes) - 1
	for lane := range mask.Lanes() {
		if word, shift, isInside := t.field(texels[lane]); isInside {
			t.content.Words[word] = t.content.Words[word]&^(bits<<shift) | s.Words[0][lane]<<shift
		}
	}
}

// texel returns one texel of an image, with no swizzle.
func (t *Texture) texel(index int) (color [4]uint32) {
	words := t.content.Words[index*t.content.TexelWords:]
	color[3] = t.Absent(3)
	for i, c := range t.Channels {
		switch code := c.Get(words); {
		case t.IsSRGB(i):
			color[i] = linearWords()[code]
		case c.Encoding == scene.Unorm: // the common case, in short
			color[i] = arith.Word(float32(float64(code) / float64(c.Mask())))
		default:
			color[i] = Decode(c.Number, code)
		}
	}
	return color
}
