package picture

import (
	"image/color"
	"math"

	"github.com/glcheck/glcheck/scene"
)

// A Palette turns the texels of one image into colours. The script in report.html has a copy of this logic,
// and a test checks that the two agree.
type Palette struct {
	Kind Kind `json:"kind"`

	// Low and High are the values at the ends of the scale.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// A Kind is a way to colour values.
type Kind string

// The kinds of palette.
const (
	Color  Kind = "color"  // channels as they are
	Depth  Kind = "depth"  // a ramp from the nearest value to the farthest
	Labels Kind = "labels" // for integers, which are ids and masks: close values get very different colours
)

// PaletteOf returns one palette for several contents of an image, so that equal
// values look equal in all of them.
func PaletteOf(m *scene.Image, contents ...scene.Words) Palette {
	channels, words := m.Format.Channels(), m.Format.TexelWords()
	p := Palette{Color, 0, 1}
	switch {
	case channels[0].IsInteger(): // the words of a compressed block too
		return Palette{Kind: Labels}
	case m.Format.IsDepth():
		p, channels = Palette{Depth, 1, 0}, channels[:1]
	case channels[0].Encoding == scene.Unorm:
		return p
	}
	for _, content := range contents {
		for i := 0; i < len(content); i += words {
			for _, channel := range channels[:min(len(channels), 3)] {
				if value := channel.Value(channel.Get(content[i:])); !math.IsNaN(value) && !math.IsInf(value, 0) {
					p.Low, p.High = min(p.Low, value), max(p.High, value)
				}
			}
		}
	}
	if p.Low >= p.High {
		p.Low, p.High = 0, 1
	}
	return p
}

type rgb [3]float64 // 0 to 255

// ramp rises steadily in lightness, so that it also reads without colour vision.
var ramp = [...]rgb{{250, 232, 80}, {90, 200, 100}, {35, 145, 140}, {60, 82, 140}, {60, 10, 85}}

func (p Palette) color(channels []scene.Channel, texel []uint32) (c rgb) {
	unit := func(channel scene.Channel) float64 {
		value := (channel.Value(channel.Get(texel)) - p.Low) / (p.High - p.Low)
		if math.IsNaN(value) {
			return 0
		}
		return min(max(value, 0), 1)
	}
	switch {
	case p.Kind == Labels:
		return label(channels, texel)
	case p.Kind == Depth:
		position := unit(channels[0]) * float64(len(ramp)-1)
		stop := min(int(position), len(ramp)-2)
		for i := range c {
			c[i] = ramp[stop][i] + (ramp[stop+1][i]-ramp[stop][i])*(position-float64(stop))
		}
	case len(channels) == 1:
		grey := 255 * unit(channels[0])
		return rgb{grey, grey, grey}
	default:
		for i, channel := range channels[:min(len(channels), 3)] {
			c[i] = 255 * unit(channel)
		}
	}
	return c
}

// label keeps black for zero, and gives any other texel a light colour of its own.
func label(channels []scene.Channel, texel []uint32) rgb {
	var hash, bits uint32
	for _, channel := range channels {
		code := channel.Get(texel)
		hash, bits = (hash^code)*0x9E3779B1, bits|code
		hash ^= hash >> 15
	}
	if bits == 0 {
		return rgb{}
	}
	light := func(b uint32) float64 { return float64(64 + b&0xFF*3/4) }
	return rgb{light(hash >> 24), light(hash >> 16), light(hash >> 8)}
}

func (c rgb) opaque() color.RGBA {
	return color.RGBA{R: uint8(c[0] + 0.5), G: uint8(c[1] + 0.5), B: uint8(c[2] + 0.5), A: 0xFF}
}
