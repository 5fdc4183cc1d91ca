package bounded

import (
	"image"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// clearFramebuffer clears attachments under the scissor and the write masks (17.4.3).
func (r *Run) clearFramebuffer(step *scene.ClearFramebuffer, focus *region) error {
	c := r.stepper.Clear(step)
	for i := range c.Fills {
		if fill := &c.Fills[i]; fill.Bits != [4]uint32{} {
			r.surface(fill.Attachment).clear(fill, c.Area, focus)
		}
	}
	return nil
}

func (s surface) clear(fill *merge.Fill, area image.Rectangle, focus *region) {
	var values color
	var written [4]bool
	for channel := range fill.Channels {
		values[channel], written[channel] = clearValue(fill, channel), fill.Bits[channel] != 0
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if !focus.anyInRow(y, area.Min.X, area.Max.X) {
			continue
		}
		for x := area.Min.X; x < area.Max.X; x++ {
			for sample := 0; sample < fill.Samples && focus.has(x, y); sample++ {
				s.clearCell(fill, fill.Cell(x, y, sample), values, written)
			}
		}
	}
}

func (s surface) clearCell(fill *merge.Fill, cell int, values color, written [4]bool) {
	if channel := fill.StencilChannel(); fill.Format.HasStencil() && written[channel] {
		values[channel] = maskStencil(s.store.get(cell, channel), values[channel], uint8(fill.Bits[channel]))
	}
	s.write(cell, &values, written, &interval.True)
	if fill.Format.HasDepth() && written[0] {
		s.store.set(cell, depthSource, interval.False)
		s.store.set(cell, depthProgram, interval.False)
	}
}

// clearValue returns what a channel holds after a clear: either neighbouring code, unless one is the value itself (NUM-5).
func clearValue(fill *merge.Fill, channel int) interval.Word {
	number, value := fill.Channels[channel].Number, interval.Exact(arith.Word(float32(fill.Values[channel])))
	nearest := interval.Exact(texel.Decode(number, fill.Code(channel)))
	switch {
	case fill.IsSRGB && channel < 3:
		return interval.Stored(interval.ToSRGB(value), number)
	case number.IsInteger() || number.Bits > 16 || nearest == value:
		return nearest
	}
	return interval.Stored(value, number)
}
