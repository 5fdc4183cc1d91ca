package pipeline

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/transfer"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// The steps that set or move bits without a shader.

func (r *run) clear(c *scene.Clear) {
	resource := r.resources[c.Resource]
	if m := resource.Image; m != nil {
		box := zone.Layers(m.Image, c.View, c.Region)
		r.replace(resource, hazard.TextureUpdate, box)
		transfer.Clear(m.Words, box, transfer.FormatOf(m.Image, c.View).Texel(c.Value))
		return
	}
	offset, bytes := transfer.Filling(r.scene.Buffers[c.Resource], c)
	r.replaceBytes(resource, hazard.BufferUpdate, offset, len(bytes))
	copy(r.buffers[c.Resource].bytes[offset:], bytes)
}

func (r *run) upload(u *scene.Upload) {
	resource := r.resources[u.Resource]
	if m := resource.Image; m != nil {
		box := zone.Layers(m.Image, u.View, u.Region)
		r.replace(resource, hazard.TextureUpdate, box)
		transfer.Upload(m.Image, m.Words, box, u.Data)
		return
	}
	offset, size := u.View.Range(r.scene.Buffers[u.Resource])
	r.replaceBytes(resource, hazard.BufferUpdate, offset, size)
	copy(r.buffers[u.Resource].bytes[offset:][:size], u.Data.Bytes())
}

func (r *run) copy(t *scene.Transfer) {
	c, from, to := transfer.NewCopy(r.scene, t), r.resources[t.From], r.resources[t.To]
	if from == to && c.Overlaps() {
		r.reportOverlap(t.To)
	}
	bufferUse := hazard.BufferUpdate
	if from.Image != nil || to.Image != nil {
		bufferUse = hazard.PixelBuffer
	}
	if from.Image != nil {
		r.consume(from, r.imageUse(), c.From.Box)
	} else {
		r.consumeBytes(from, bufferUse, c.From.Offset, c.From.Size)
	}
	if to.Image != nil {
		r.replace(to, hazard.TextureUpdate, c.To.Box)
	} else {
		r.replaceBytes(to, bufferUse, c.To.Offset, c.To.Size)
	}
	r.copyTaints(c, from, to)
	c.Apply(r.Capture.Resources[t.From], r.Capture.Resources[t.To])
}

// imageUse tells how a copy reads its source. A trace's glReadPixels, glCopyTexSubImage and buffer swaps read a framebuffer.
func (r *run) imageUse() hazard.Consumer {
	origin := r.scene.Steps[r.step].Origin
	if origin != nil && readsFramebuffer.MatchString(origin.Name) {
		return hazard.Framebuffer
	}
	return hazard.TextureUpdate
}

var readsFramebuffer = regexp.MustCompile(`^glReadn?Pixels|^glCopy(Multi)?Tex|SwapBuffers`)

func (r *run) reportOverlap(name string) {
	if r.watcher != nil {
		r.watcher.Fault("TR-4", fmt.Sprintf("the source and the destination overlap in %s", r.scene.ResourceName(name)),
			"copy through a second resource, or keep the two apart", "in "+r.scene.StepName(r.step))
	}
}

// copyTaints follows a copy whose destination has none left.
func (r *run) copyTaints(c transfer.Copy, from, to *machine.Resource) {
	source := c.From.Box
	if from.Image == nil {
		source = zone.Bytes(c.From.Offset, c.From.Size)
	}
	if !from.Taints.Any(source) {
		return
	}
	switch {
	case from.Image != nil && to.Image != nil:
		isAlike := haveOneLayout(from.Image.Format, to.Image.Format)
		for row, first := range source.Rows() {
			for i := range source.Rect.Dx() {
				r.setTexelTaints(to, c.To.Box.Row(row)+i, r.texelTaints(from, first+i, isAlike), hazard.AllChannels)
			}
		}
	case from.Image != nil:
		r.packTaints(c, from, to)
	case to.Image != nil:
		size := to.Image.Format.TexelBytes()
		for i, cell := range c.To.Box.Each() {
			var taints [hazard.TexelTaints]uint32
			for channel, field := range to.Image.Channels {
				offset, bytes := transfer.ChannelBytes(field)
				taints[channel] = from.Taints.OfBytes(c.From.Offset+i*size+offset, bytes)
			}
			r.setTexelTaints(to, cell, taints, hazard.AllChannels)
		}
	default:
		to.Taints.CopyBytes(c.To.Offset, from.Taints, c.From.Offset, c.From.Size)
	}
}

func (r *run) packTaints(c transfer.Copy, from, to *machine.Resource) {
	size := from.Image.Format.TexelBytes()
	to.Taints.Open() // runs would not pay
	for i, cell := range c.From.Box.Each() {
		taints := r.texelTaints(from, cell, true)
		for channel, field := range from.Image.Channels {
			if offset, bytes := transfer.ChannelBytes(field); taints[channel] != 0 {
				to.Taints.FillBytes(c.To.Offset+i*size+offset, bytes, taints[channel])
			}
		}
	}
}

// haveOneLayout reports whether each channel of one format holds the bits of the same channel of another.
func haveOneLayout(a, b scene.Format) bool {
	return a.IsCompressed() == b.IsCompressed() && slices.EqualFunc(a.Channels(), b.Channels(), func(x, y scene.Channel) bool { return x.Bits == y.Bits })
}

// texelTaints returns the taints of a texel. Unless the channels stay apart, each gets those of all.
func (r *run) texelTaints(image *machine.Resource, cell int, staysApart bool) [hazard.TexelTaints]uint32 {
	taints := [hazard.TexelTaints]uint32(image.Taints.Open()[cell*hazard.TexelTaints:])
	if staysApart {
		return taints
	}
	var all uint32
	for _, taint := range taints {
		all = r.watcher.Join(all, taint)
	}
	return [...]uint32{all, all, all, all}
}

func (*run) setTexelTaints(image *machine.Resource, cell int, taints [hazard.TexelTaints]uint32, written [4]bool) {
	held := image.Taints.Open()[cell*hazard.TexelTaints:]
	for channel, isHeld := range heldChannels(image) {
		if isHeld && written[channel] {
			held[channel] = taints[channel]
		}
	}
}

// heldChannels returns the channels of an image that can be undefined. A block decides all four.
func heldChannels(image *machine.Resource) (held [4]bool) {
	for channel := range held {
		held[channel] = channel < len(image.Image.Channels) || image.Image.Format.IsCompressed()
	}
	return held
}

// invalidate leaves the content as it is, which is as good an undefined value as any.
func (r *run) invalidate(part *scene.Part) {
	if r.detector == nil {
		return
	}
	resource := r.resources[part.Resource]
	taint := r.watcher.Source(r.unwrittenOrigin(part.Resource), hazard.Extent{Local: true})
	var taints [hazard.TexelTaints]uint32
	for _, box := range zone.Of(r.scene, *part) {
		if !resource.Shadow.IsMapped() { // a mapping keeps its storage, which earlier commands may still use
			r.overwrite(resource, box)
		}
		if resource.Image == nil {
			offset, size := part.View.Range(r.scene.Buffers[part.Resource])
			resource.Taints.FillBytes(offset, size, taint)
			continue
		}
		for channel, isHeld := range heldChannels(resource) {
			if isHeld {
				taints[channel] = taint
			}
		}
		resource.Taints.Fill(box, taints, hazard.AllChannels)
	}
}

func (r *run) unwrittenOrigin(name string) ir.Origin {
	origin := ir.Origin{
		Pos: r.stepPos(), Rule: "TR-2", What: r.scene.ResourceName(name) + " is invalidated, and a part of it is used before it is written again",
		Mend: "write or clear all that is read later, or invalidate less",
	}
	call := r.scene.Steps[r.step].Origin
	if call == nil {
		return origin
	}
	origin.What = fmt.Sprintf("%s is left undefined by %s, and a part of it is used before it is written", r.scene.ResourceName(name), call.Name)
	switch buffer := r.scene.Buffers[name]; {
	case buffer == nil:
		origin.Mend = "clear it with `glClear` or `glClearTexImage`, or upload or draw every texel that is read later"
	case buffer.Mapping == scene.FlushedMapping: // a trace holds only the bytes that were flushed
		origin.Mend = "write every byte that is read later, and cover it with `glFlushMappedBufferRange`"
	default:
		origin.Mend = "clear it with `glClearBufferData`, or write every byte that is read later"
	}
	return origin
}
