package tracker

import (
	"cmp"
	"slices"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/pixel"
)

// A trace has the pointer of a readback, and not the data. So each readback is a copy into a result of its
// own, read-N, which both sides compute. It keeps the format of its source.

// awaitReadback ends a call that has returned pixels, and so has waited for the commands before it.
func (t *Tracker) awaitReadback(result string) {
	t.observe(result)
	if t.hasRacingMapping {
		t.finish()
	}
}

// packTarget returns the bound pixel buffer and the range that a readback fills, or nil.
func (t *Tracker) packTarget(where *pixel.Arrangement, a *args) (*buffer, span) {
	b := t.boundBuffers[gl.PIXEL_PACK_BUFFER]
	if b != nil {
		where.Start += toInt(a.last())
		t.requirePixelBuffer(b, *where)
	}
	return b, span{where.Start, where.End() - where.Start}
}

// packUnmodelled ends a readback into a pixel buffer whose bytes a scene cannot arrange. The image
// itself becomes the result, since nearly always the program only maps the buffer to see it.
func (t *Tracker) packUnmodelled(b *buffer, r span, result string) {
	t.observe(result)
	t.writeTo(b, r, nil)
	b.store.unmodelled = &Gap{Origin: *t.origin(), Reason: "it converts or rearranges pixels into a buffer that a later command reads"}
}

func (t *Tracker) readPixels(a *args) {
	wanted := scene.Rect{X: a.int(), Y: a.int(), Width: a.int(), Height: a.int()}
	t.require(wanted.Width >= 0 && wanted.Height >= 0, gl.INVALID_VALUE, "a size is negative")
	layout := t.anyLayout(a)
	from := t.readSurface(layout.HasDepth(), layout.HasStencil())
	t.require(layout.Suits(from.Format), gl.INVALID_OPERATION, "the pixel format does not suit the read buffer")
	t.require(from.samples == 0 || t.readFramebuffer == nil, gl.INVALID_OPERATION, "the read framebuffer is multisampled")
	where := arrange(t.pack, layout, nil, extent{min(wanted.Width, maxSide), min(wanted.Height, maxSide), 1})
	b, target := t.packTarget(&where, a)
	r := intersect(wanted, scene.Rect{Width: from.width, Height: from.height})
	if r.Width == 0 {
		return
	}
	format, aspect := from.Format, aspectOf(from.Format, layout.HasDepth(), layout.HasStencil())
	isPacked := b != nil && r == wanted && where.IsTight() && !t.pack.SwapBytes && !format.IsDepth() &&
		layout.Format() != "" && len(layout.Format().Channels()) != 3 && where.Start%layout.Bytes == 0
	switch {
	case isPacked:
		format = layout.Format()
	case format == scene.RGBA8 && !layout.HasAlpha():
		format = "rgb8"
	}
	result := t.callImage("read", scene.NewImage(format, r.Width, r.Height))
	t.blitTo(result, from, r, aspect)
	switch {
	case b == nil:
		t.awaitReadback(result)
	case isPacked:
		t.emit(scene.Step{Copy: &scene.Transfer{From: result, To: t.writeTo(b, target, blockOf(format)), ToView: b.store.view(target)}})
	default:
		t.packUnmodelled(b, target, result)
	}
}

// readTexture serves glGetTexImage. The layout is nil for compressed blocks.
func (t *Tracker) readTexture(from box, layout *pixel.Layout, a *args) {
	m := from.image()
	t.require(m.samples == 0 && (layout != nil || m.Format.IsCompressed() || m.Foreign), gl.INVALID_OPERATION, "the image cannot be read like that")
	size := blocks(from.extent, m.Format)
	where := arrange(pixel.Store{Alignment: 1}, &pixel.Layout{Bytes: m.Format.TexelBytes()}, from.texture, size)
	if layout != nil {
		where = arrange(t.pack, layout, from.texture, from.extent)
	}
	b, target := t.packTarget(&where, a)
	if from.isEmpty() {
		return
	}
	source := t.place(from)
	transfer := &scene.Transfer{From: source.Resource, FromView: source.View, Region: from.region()}
	isNative := layout == nil || layout.Matches(m.Internal) && !t.pack.SwapBytes && !m.Format.IsDepth()
	if b != nil && isNative && where.IsTight() && where.Start%m.Format.TexelBytes() == 0 {
		transfer.To, transfer.ToView = t.writeTo(b, target, blockOf(m.Format)), b.store.view(target)
		t.emit(scene.Step{Copy: transfer})
		return
	}
	result := scene.NewImage(m.Format, from.width, from.height)
	if from.layers > 1 {
		result.Shape, result.Layers = scene.Array, from.layers
	}
	transfer.To = t.callImage("read", result)
	t.emit(scene.Step{Copy: transfer})
	if b == nil {
		t.awaitReadback(transfer.To)
	} else {
		t.packUnmodelled(b, target, transfer.To)
	}
}

func (t *Tracker) getTextureImage(b box, isCompressed bool, a *args) {
	switch m := b.image(); {
	case m == nil:
	case isCompressed:
		t.readTexture(b, nil, a)
	default:
		t.readTexture(b, t.layout(a, m.Internal), a)
	}
}

// readBuffer makes a result of a range that the program reads.
func (t *Tracker) readBuffer(b *buffer, r span) {
	if r.size == 0 || b.store.unmodelled != nil {
		return
	}
	result := newBuffer(r.size)
	if record := b.store.record(r); record != nil {
		result.Record = record
	}
	result.Label = b.label
	name := t.use(&resource{name: t.callResource("read"), buffer: result})
	t.emit(scene.Step{Copy: &scene.Transfer{From: t.declare(b), FromView: b.store.view(r), To: name}})
	t.observe(name)
}

// record returns the types of the words in a range, as the shader that last wrote it declares them, or nil.
// Floats may differ between correct drivers in ways that integers may not.
func (s *store) record(r span) []scene.Number {
	const longest, examined = 256, 4096 // words of a record, and words that must repeat it
	for _, w := range slices.Backward(s.written) {
		if w.block == nil || !w.overlaps(r) || r.offset%4 != 0 || r.size%4 != 0 {
			continue
		}
		words := make([]scene.Number, min(r.size/4, examined))
		for i := range words {
			words[i] = wordType(w.block.Members, r.offset-w.offset+4*i)
		}
		for period := 1; period <= min(longest, len(words)); period++ {
			if slices.Equal(words[period:], words[:len(words)-period]) {
				return slices.Clone(words[:period])
			}
		}
	}
	return nil
}

// wordType returns the type of the word at an offset within the members of a block or a struct.
func wordType(members []declared.Member, offset int) scene.Number {
	for _, member := range slices.Backward(members) {
		if member.Offset > offset {
			continue
		}
		typ, within := member.Type, offset-member.Offset
		for typ.Element != nil {
			typ, within = typ.Element, within%max(typ.Stride, 1)
		}
		if typ.Members != nil {
			return wordType(typ.Members, within)
		}
		return cmp.Or(map[declared.Base]scene.Number{declared.Float: scene.Float, declared.Int: scene.Int}[typ.Base], scene.Uint)
	}
	return scene.Uint
}

// blockOf describes a buffer of texels as a block, if their channels are floats of 32 bits. Otherwise it returns nil.
func blockOf(format scene.Format) *declared.Block {
	if format.Channels()[0].Number != scene.Float {
		return nil
	}
	return &declared.Block{Members: []declared.Member{{Type: &declared.Type{Base: declared.Float}}}}
}

func init() {
	on("glReadPixels glReadnPixels", (*Tracker).readPixels)
	for name, isCompressed := range map[string]bool{"TexImage": false, "CompressedTexImage": true} {
		for _, prefix := range []string{"Get", "Getn"} {
			onTexture(prefix+name, func(t *Tracker, x textureFace, a *args) {
				t.getTextureImage(t.wholeBox(x, t.level(x.texture, a)), isCompressed, a)
			})
		}
	}
	on("glGetTextureSubImage", func(t *Tracker, a *args) { t.getTextureImage(t.namedBox(a, true), false, a) })
	on("glGetCompressedTextureSubImage", func(t *Tracker, a *args) { t.getTextureImage(t.namedBox(a, true), true, a) })
	onBuffer("glGetBufferSubData", "glGetNamedBufferSubData", func(t *Tracker, b *buffer, a *args) {
		t.requireUnmapped(b)
		t.readBuffer(b, t.within(b, a.int(), a.int()))
	})
}
