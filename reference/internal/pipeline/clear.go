package pipeline

import (
	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/scene"
)

// clearFramebuffer clears attachments under the scissor and the write masks (17.4.3).
func (r *run) clearFramebuffer(step *scene.ClearFramebuffer) {
	c := merge.NewClear(step, r.image)
	for i := range c.Fills {
		fill := &c.Fills[i]
		r.spoilOutside(fill.Attachment, c.Width, c.Height)
		if fill.Bits == [4]uint32{} || c.Area.Empty() {
			continue
		}
		box := surfaceOf(fill.Attachment)
		box.Rect = c.Area
		r.replaceChannels(r.resources[fill.Name], hazard.Framebuffer, box, r.replacedChannels(fill))
		fill.Apply(c.Area)
	}
	r.Freedoms |= UsesArithmetic
}

// replacedChannels returns the channels of the image's own format that have all their bits written.
func (r *run) replacedChannels(fill *merge.Fill) (replaced [4]bool) {
	var written [4]uint32
	for i, channel := range fill.Channels {
		channel.Set(written[:], fill.Bits[i])
	}
	for i, channel := range r.image(fill.Name).Channels {
		replaced[i] = channel.Get(written[:]) == channel.Mask()
	}
	return replaced
}
