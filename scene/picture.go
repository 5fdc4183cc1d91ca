package scene

import (
	"fmt"
	"image"
	"image/color"
	"math"
)

// FromPicture returns a picture as image content, with its top row at the top.
// Integer formats get 0 to 255, the others 0 to 1.
func (f Format) FromPicture(picture image.Image) Words {
	content, _ := f.fromPicture(picture, false) // only exact values can fail to fit
	return content
}

// fromPicture is like [Format.FromPicture]. With exact, integer formats get the numbers that the picture
// stores, up to 65535 if it has 16 bits, and a number that does not fit is an error.
func (f Format) fromPicture(picture image.Image, exact bool) (Words, error) {
	bounds, channels, words := picture.Bounds(), f.Channels(), f.TexelWords()
	white := float64(math.MaxUint8)
	if model := picture.ColorModel(); exact && (model == color.Gray16Model || model == color.RGBA64Model || model == color.NRGBA64Model) {
		white = math.MaxUint16
	}
	content := make(Words, bounds.Dx()*bounds.Dy()*words)
	texel := content
	for y := bounds.Max.Y - 1; y >= bounds.Min.Y; y-- {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			samples := straightAlpha(picture.At(x, y))
			for i, channel := range channels {
				value := float64(samples[i]) / math.MaxUint16
				if channel.IsInteger() {
					value = math.Round(value * white)
				}
				if exact && !channel.holds(value) {
					return nil, fmt.Errorf("it has %v at pixel (%d, %d), which does not fit %s", value, x-bounds.Min.X, bounds.Max.Y-1-y, f)
				}
				channel.Set(texel, channel.Code(value))
			}
			texel = texel[words:]
		}
	}
	return content, nil
}

// straightAlpha returns a colour's channels in 16 bits. It avoids a round trip through premultiplied alpha,
// which loses bits.
func straightAlpha(c color.Color) [4]uint16 {
	if c, ok := c.(color.NRGBA); ok {
		return [4]uint16{uint16(c.R) * 0x101, uint16(c.G) * 0x101, uint16(c.B) * 0x101, uint16(c.A) * 0x101}
	}
	wide := color.NRGBA64Model.Convert(c).(color.NRGBA64)
	return [4]uint16{wide.R, wide.G, wide.B, wide.A}
}
