package merge

import (
	"image"
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/scene"
)

// A Clear is what clearing a framebuffer amounts to (17.4.3).
type Clear struct {
	Fills         []Fill          // one for each attachment; none under rasterizer discard
	Width, Height int             // of the area that all attachments share
	Area          image.Rectangle // the part of that which passes the scissor test
}

// A Fill is what a clear does to one attachment.
type Fill struct {
	*Attachment
	Values [4]float64 // by channel, and linear if IsSRGB is set
	Bits   [4]uint32  // of each channel that are written
	IsSRGB bool
}

// NewClear applies the state of a clear to its values.
func NewClear(step *scene.ClearFramebuffer, images Images) (c Clear) {
	state := &step.State
	if state.RasterizerDiscard {
		return c
	}
	color, depth := step.Framebuffer()
	for _, target := range targets(color, state, images) {
		fill := Fill{Attachment: target.Attachment, IsSRGB: target.IsSRGB}
		if target.DrawBuffer < len(step.ColorValues) && step.ColorValues[target.DrawBuffer] != nil {
			copy(fill.Values[:], step.ColorValues[target.DrawBuffer])
			for i, channel := range target.Channels {
				fill.Bits[i] = channel.Mask() & arith.Bool(target.Writes(i))
			}
		}
		c.Fills = append(c.Fills, fill)
	}
	if a := attach(depth, images); a != nil {
		c.Fills = append(c.Fills, depthFill(step, a))
	}
	c.Width, c.Height = math.MaxInt32, math.MaxInt32
	for _, fill := range c.Fills {
		c.Width, c.Height = min(c.Width, fill.Width), min(c.Height, fill.Height)
	}
	c.Area = raster.Scissored(state, c.Width, c.Height)
	return c
}

func depthFill(step *scene.ClearFramebuffer, a *Attachment) Fill {
	fill := Fill{Attachment: a}
	if step.DepthValue != nil && a.Format.HasDepth() && !step.State.NoDepthWrite {
		fill.Values[0], fill.Bits[0] = min(max(*step.DepthValue, 0), 1), a.Channels[0].Mask()
	}
	if channel := a.StencilChannel(); step.StencilValue != nil && a.Format.HasStencil() {
		fill.Values[channel], fill.Bits[channel] = float64(*step.StencilValue), stencilMask
		if stencil := step.State.Stencil; stencil != nil {
			fill.Bits[channel] = uint32(stencil.Front.WriteMask)
		}
	}
	return fill
}

// Code returns what a channel is cleared to. An integer that it cannot hold is clamped.
func (f *Fill) Code(channel int) uint32 {
	value, number := f.Values[channel], f.Channels[channel].Number
	switch largest := float64(number.Mask()); {
	case number.Encoding == scene.Unsigned:
		value = min(value, largest)
	case number.Encoding == scene.Signed:
		value = min(max(value, -(largest+1)/2), (largest-1)/2)
	case f.IsSRGB && channel < 3:
		value = arith.ToSRGB(value)
	}
	return number.Code(value)
}

// Apply clears some pixels.
func (f *Fill) Apply(area image.Rectangle) {
	words := f.TexelWords
	texel, written := make([]uint32, words), make([]uint32, words)
	isWhole := true
	for i, channel := range f.Channels {
		channel.Set(texel, f.Code(i)&f.Bits[i])
		channel.Set(written, f.Bits[i])
		isWhole = isWhole && f.Bits[i] == channel.Mask()
	}
	for sample := range f.Samples {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			row := f.Words[f.Cell(area.Min.X, y, sample)*words:][:area.Dx()*words]
			if isWhole {
				row.Repeat(texel)
				continue
			}
			for i := range row {
				row[i] = row[i]&^written[i%words] | texel[i%words]
			}
		}
	}
}
