package golden

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"

	"github.com/glcheck/glcheck/scene"
)

// A rendering is level 0 of an image with its content.
type rendering struct {
	*scene.Image
	content scene.Words
}

func (r rendering) bounds() image.Rectangle {
	return image.Rect(0, 0, r.Width, r.Height*r.Level(0).Planes)
}

// normalized returns a channel of a texel on a scale where white is 1. For integers, white is 255.
func (r rendering) normalized(texel int, channel scene.Channel) float64 {
	value := channel.Value(channel.Get(r.content[texel*r.Format.TexelWords():]))
	if channel.IsInteger() {
		return value / math.MaxUint8
	}
	return value
}

func (r rendering) place(texel int) string {
	place := fmt.Sprintf("pixel (%d, %d)", texel%r.Width, texel/r.Width%r.Height)
	if r.Level(0).Planes > 1 {
		place += fmt.Sprintf(", sample or layer %d", texel/r.Width/r.Height)
	}
	return place
}

// picture converts the image for a PNG file, with 16 bits a channel where 8 would lose precision. A value out
// of range is an error: if it were clamped, a change to it would go unnoticed.
func (r rendering) picture() (image.Image, error) {
	channels, bounds := r.Format.Channels(), r.bounds()
	wide := channels[0].Bits > 8 && !r.Format.IsInteger()
	var picture draw.Image = image.NewNRGBA(bounds)
	if wide {
		picture = image.NewNRGBA64(bounds)
	}
	for texel := range r.Level(0).Texels() {
		values := [4]float64{3: 1}
		for i, channel := range channels {
			values[i] = r.normalized(texel, channel)
			if !(0 <= values[i] && values[i] <= 1) {
				return nil, fmt.Errorf("%s is not from 0 to 1, or for integers to 255", r.place(texel))
			}
		}
		if len(channels) == 1 {
			values[1], values[2] = values[0], values[0]
		}
		picture.Set(texel%r.Width, bounds.Dy()-1-texel/r.Width, colorOf(values, wide))
	}
	return picture, nil
}

func colorOf(values [4]float64, wide bool) color.Color {
	scaled := func(channel int, white float64) uint16 { return uint16(math.Round(values[channel] * white)) }
	if wide {
		return color.NRGBA64{R: scaled(0, 0xFFFF), G: scaled(1, 0xFFFF), B: scaled(2, 0xFFFF), A: scaled(3, 0xFFFF)}
	}
	return color.NRGBA{R: uint8(scaled(0, 0xFF)), G: uint8(scaled(1, 0xFF)), B: uint8(scaled(2, 0xFF)), A: uint8(scaled(3, 0xFF))}
}

// compare returns how a PNG file differs, beyond its own rounding and a tolerance, or nil.
func (r rendering) compare(file string, tolerance float64) error {
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() { // a pipe or a device could be read for ever
		return errors.New("it is not a regular file")
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	header, err := png.DecodeConfig(bytes.NewReader(content))
	if err != nil {
		return err
	}
	if size := r.bounds().Size(); size != image.Pt(header.Width, header.Height) {
		return fmt.Errorf("the file is %d by %d, and the image needs %d by %d", header.Width, header.Height, size.X, size.Y)
	}
	picture, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		return err
	}
	rounding := 0.5001 / 0xFF // half a step of the file, and a little for the error of this arithmetic
	if model := header.ColorModel; model == color.NRGBA64Model || model == color.RGBA64Model || model == color.Gray16Model {
		rounding = 0.5001 / 0xFFFF
	}
	const exact scene.Format = "rgba16"
	stored := rendering{scene.NewImage(exact, header.Width, header.Height), exact.FromPicture(picture)}
	return r.difference(stored, rounding, tolerance)
}

func (r rendering) difference(stored rendering, rounding, tolerance float64) error {
	differing, first := 0, ""
	for texel := range r.Level(0).Texels() {
		for i, channel := range r.Format.Channels() {
			got, want := r.normalized(texel, channel), stored.normalized(texel, stored.Format.Channels()[i])
			allowed, unit := rounding+tolerance, 1.0
			if channel.IsInteger() {
				allowed, unit = rounding, math.MaxUint8
			}
			if math.Abs(got-want) > allowed {
				differing++
				if differing == 1 {
					first = fmt.Sprintf("at %s, channel %d is %.5g and was %.5g", r.place(texel), i, got*unit, want*unit)
				}
				break
			}
		}
	}
	if differing == 0 {
		return nil
	}
	return fmt.Errorf("%d of %d texels differ; %s", differing, r.Level(0).Texels(), first)
}
