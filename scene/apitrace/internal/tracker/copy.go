package tracker

import (
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/pixel"
)

// This file has the calls that change a texture without pixels from the program.

// copySource returns the surface that glCopyTexImage reads for a format.
func (t *Tracker) copySource(to pixel.Internal) surface {
	from := t.readSurface(to.Format.HasDepth(), to.Format.HasStencil())
	t.require(from.samples == 0 || t.readFramebuffer == nil, gl.INVALID_OPERATION, "the read framebuffer is multisampled")
	t.require(to.Format.IsDepth() || from.Format.IsInteger() == to.Format.IsInteger(), gl.INVALID_OPERATION, "only one of the formats holds integers")
	return from
}

func (t *Tracker) copyImage(x textureFace, dimensions int, a *args) {
	key, internal := imageKey{t.level(x.texture, a), x.face}, pixel.LookUp(a.enum())
	corner := [2]int{a.int(), a.int()}
	m := image{Internal: internal, extent: t.extent(x.texture, dimensions, a)}
	t.requireDefinable(x.texture, m.Format, false)
	from := t.copySource(internal)
	t.define(x.texture, key, m, false)
	t.copyFromFramebuffer(t.wholeBox(x, key.level), from, corner)
}

func (t *Tracker) copySubImage(x textureFace, dimensions int, a *args) {
	level, offset, size := t.level(x.texture, a), [3]int{}, [3]int{1, 1, 1}
	for i := range dimensions {
		offset[i] = a.int()
	}
	corner := [2]int{a.int(), a.int()}
	for i := range min(dimensions, 2) {
		size[i] = a.int()
	}
	b := t.boxAt(x, level, offset, size)
	t.require(b.image().samples == 0, gl.INVALID_ENUM, "the texture is multisampled")
	t.copyFromFramebuffer(b, t.copySource(b.image().Internal), corner)
}

// copyFromFramebuffer takes two steps, since its source is read as a framebuffer and its
// destination is written as a texture, and those need different barriers.
func (t *Tracker) copyFromFramebuffer(b box, from surface, corner [2]int) {
	r := intersect(scene.Rect{X: corner[0], Y: corner[1], Width: b.width, Height: b.height * b.layers}, scene.Rect{Width: from.width, Height: from.height})
	if r.Width == 0 {
		return
	}
	m, to := b.image(), t.place(b)
	if m.StoresAlphaElsewhere() || m.Format.IsCompressed() || m.Foreign || m.Format.IsDepth() && m.Format != from.Format {
		t.addGap("a copy from the framebuffer cannot convert to the texture's format", to.Resource)
		return
	}
	copied := t.callImage("copied", scene.NewImage(m.Format, r.Width, r.Height))
	t.blitTo(copied, from, r, "")
	x, y := b.x+r.X-corner[0], b.y+r.Y-corner[1]
	if b.target != gl.TEXTURE_1D_ARRAY {
		t.emit(scene.Step{Copy: &scene.Transfer{From: copied, To: to.Resource, ToView: to.View, At: [2]int{x, y}}})
		return
	}
	for row := range r.Height {
		t.emit(scene.Step{Copy: &scene.Transfer{
			From: copied, Region: &scene.Rect{Y: row, Width: r.Width, Height: 1}, To: to.Resource, ToView: m.view(b.layer+y+row, 1), At: [2]int{x, 0},
		}})
	}
}

func (t *Tracker) copyImageSubData(a *args) {
	end := func() (x textureFace, level int, offset [3]int) {
		id, target := a.int(), a.enum()
		x = textureFace{t.textures[id], 0, true}
		if target == gl.RENDERBUFFER {
			x.texture = t.renderbuffers[id]
		}
		t.require(x.texture != nil && x.target == target, gl.INVALID_VALUE, "there is no such object with that target")
		return x, a.int(), [3]int{a.int(), a.int(), a.int()}
	}
	source, sourceLevel, sourceOffset := end()
	target, targetLevel, targetOffset := end()
	size := [3]int{a.int(), a.int(), a.int()}
	from, written := t.boxAt(source, sourceLevel, sourceOffset, size), target.images[imageKey{targetLevel, 0}]
	t.require(written != nil, gl.INVALID_VALUE, "the destination has no image at that level")
	read, side := from.image(), written.Format.BlockSide()
	t.require(read.Format == written.Format || read.Format.TexelBytes() == written.Format.TexelBytes() && !read.Format.IsDepth() && !written.Format.IsDepth(),
		gl.INVALID_OPERATION, "the formats are not compatible")
	t.require((read.samples == 0) == (written.samples == 0), gl.INVALID_OPERATION, "the numbers of samples differ")
	if moved := blocks(from.extent, read.Format); side != read.Format.BlockSide() {
		size[0], size[1] = min(moved.width*side, max(written.width-targetOffset[0], side-1)), min(moved.height*side, max(written.height-targetOffset[1], side-1))
	}
	to := t.boxAt(target, targetLevel, targetOffset, size)
	if from.isEmpty() {
		return
	}
	destination := t.place(to)
	if from.layers != to.layers {
		t.addGap("a copy between images whose rows and layers do not correspond", destination.Resource)
		return
	}
	origin := t.place(from)
	t.emit(scene.Step{Copy: &scene.Transfer{
		From: origin.Resource, FromView: origin.View, Region: from.region(), To: destination.Resource, ToView: destination.View, At: [2]int{to.x / side, to.y / side},
	}})
}

// namedBox reads a texture's name and a level, and then a region if the function has one.
func (t *Tracker) namedBox(a *args, hasRegion bool) box {
	x := textureFace{t.existingTexture(a.int()), 0, true}
	level := t.level(x.texture, a)
	if hasRegion {
		return t.subBox(x, level, 3, a)
	}
	return t.wholeBox(x, level)
}

func (t *Tracker) clearTexture(b box, a *args) {
	m := b.image()
	t.require(m != nil && !m.Format.IsCompressed(), gl.INVALID_OPERATION, "the image is missing or compressed")
	texel := t.clearValue(m.Internal, a)
	if b.isEmpty() || m.Foreign {
		return
	}
	to := t.place(b)
	to.View.Format = m.viewFormat()
	var values []float64
	for _, channel := range m.Format.Channels() {
		values = append(values, channel.Value(channel.Get(texel)))
	}
	t.emit(scene.Step{Clear: &scene.Clear{Resource: to.Resource, View: to.View, Region: b.region(), Value: values}})
}

// invalidate discards whole layers. A smaller region keeps its content, as it may on a driver.
func (t *Tracker) invalidate(b box) {
	if b.isEmpty() || b.region() != nil {
		return
	}
	part := t.place(b)
	part.View.Levels = b.image().whole().View.Levels
	t.emit(scene.Step{Invalidate: &part})
}

func init() {
	on("glCopyImageSubData glCopyImageSubDataNV", (*Tracker).copyImageSubData)
	on("glClearTexImage", func(t *Tracker, a *args) { t.clearTexture(t.namedBox(a, false), a) })
	on("glClearTexSubImage", func(t *Tracker, a *args) { t.clearTexture(t.namedBox(a, true), a) })
	on("glInvalidateTexImage", func(t *Tracker, a *args) { t.invalidate(t.namedBox(a, false)) })
	on("glInvalidateTexSubImage", func(t *Tracker, a *args) { t.invalidate(t.namedBox(a, true)) })
}
