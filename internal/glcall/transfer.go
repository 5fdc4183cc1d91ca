package glcall

import (
	"cmp"

	"github.com/glcheck/glcheck/scene"
)

// This file has the steps that move data without a shader or a framebuffer.

// A box is a region of some layers of one level of an image.
type box struct {
	name    string
	image   *scene.Image
	texture *Variable

	level, layer, layers int
	region               scene.Rect // in the units of [scene.Image.Level]
}

// boxOf returns a region of a part, or with nil the whole of it.
func (b *builder) boxOf(part scene.Part, region *scene.Rect) box {
	m := b.scene.Images[part.Resource]
	v := part.View.Of(m)
	l := m.Level(v.Level)
	return box{
		name: part.Resource, image: m, texture: b.objects[part.Resource],
		level: v.Level, layer: v.Layer, layers: min(v.Layers, l.Planes/m.Samples-v.Layer),
		region: *cmp.Or(region, &scene.Rect{Width: l.Width, Height: l.Height}),
	}
}

// transferBox is boxOf for a step that moves or invalidates texels. It also resets the texture's range of
// levels, because Mesa crashes when a level beyond GL_TEXTURE_MAX_LEVEL is invalidated.
func (b *builder) transferBox(part scene.Part, region *scene.Rect) box {
	b.resetParameters(b.objects[part.Resource])
	return b.boxOf(part, region)
}

// texels returns the region as OpenGL counts it. A block at an edge may stick out of the level.
func (x box) texels() scene.Rect {
	r, side := x.region, x.image.Format.BlockSide()
	width, height := x.image.Size(x.level)
	return scene.Rect{X: r.X * side, Y: r.Y * side, Width: min(r.Width*side, width-r.X*side), Height: min(r.Height*side, height-r.Y*side)}
}

// coordinates returns three offsets and three sizes. The layers of a 1D array lie along y.
func (x box) coordinates() (offset, size group) {
	r := x.texels()
	if x.image.Shape == scene.RowArray {
		return ints(r.X, x.layer, 0), ints(r.Width, x.layers, 1)
	}
	return ints(r.X, r.Y, x.layer), ints(r.Width, r.Height, x.layers)
}

func (x box) count() int { return x.region.Width * x.region.Height * x.layers }

func (x box) bytes() int { return x.count() * x.image.Format.TexelBytes() }

func (x box) isWholeLevel() bool { return x.count()*x.image.Samples == x.image.Level(x.level).Texels() }

// faces splits a box of a compressed cube map into its faces: given several, NVIDIA transfers only the first.
func (x box) faces() []box {
	if x.image.Shape != scene.Cube || !x.image.Format.IsCompressed() {
		return []box{x}
	}
	faces := make([]box, x.layers)
	for i := range faces {
		faces[i] = x
		faces[i].layer, faces[i].layers = x.layer+i, 1
	}
	return faces
}

// upload fills the box with its texels, or with one that repeats.
func (x box) upload(calls *sequence, texels scene.Words) {
	for _, face := range x.faces() {
		words := min(face.count()*x.image.Format.TexelWords(), len(texels))
		face.store(calls, texelData(x.name, x.image.Format, texels[:words], face.count(), x.region.Width))
		if words < len(texels) {
			texels = texels[words:]
		}
	}
}

// store fills the box from data, or from an offset in the pixel buffer.
func (x box) store(calls *sequence, from Arg) {
	offset, size := x.coordinates()
	n, format := dimensions(x.image.Shape), x.image.Format
	if format.IsCompressed() {
		calls.call("glCompressedTextureSubImage"+dimensionSuffix(n), x.texture, Int(x.level), offset[:n], size[:n], InternalFormat(format), Int(x.bytes()), from)
	} else {
		calls.call("glTextureSubImage"+dimensionSuffix(n), x.texture, Int(x.level), offset[:n], size[:n], transferLayout(format), from)
	}
}

// load reads the box into memory, or to an offset in the pixel buffer.
func (x box) load(calls *sequence, to Arg) {
	function, place, layout := "glGetCompressedTexture", group{}, group{}
	if !x.image.Format.IsCompressed() {
		function, layout = "glGetTexture", transferLayout(x.image.Format)
	}
	if !x.isWholeLevel() {
		offset, size := x.coordinates()
		function, place = function+"Sub", append(offset, size...)
	}
	calls.call(function+"Image", x.texture, Int(x.level), place, layout, Int(x.bytes()), to)
}

func (b *builder) clear(c *scene.Clear) {
	m := b.scene.Images[c.Resource]
	if m == nil {
		b.clearBuffer(c)
		return
	}
	x, texel := b.transferBox(scene.Part{Resource: c.Resource, View: c.View}, c.Region), c.View.Of(m).Format.Texel(c.Value)
	offset, size := x.coordinates()
	switch one := texelData(c.Resource, m.Format, texel, 1, 1); {
	case m.Format.IsCompressed(): // OpenGL cannot clear those
		x.upload(&b.current, texel)
	case x.isWholeLevel():
		b.call("glClearTexImage", x.texture, Int(x.level), transferLayout(m.Format), one)
	default:
		b.call("glClearTexSubImage", x.texture, Int(x.level), offset, size, transferLayout(m.Format), one)
	}
}

func (b *builder) upload(u *scene.Upload) {
	part := scene.Part{Resource: u.Resource, View: u.View}
	if b.scene.Images[u.Resource] != nil {
		b.transferBox(part, u.Region).upload(&b.current, u.Data)
		return
	}
	offset, size := b.bytesOf(part)
	b.call("glNamedBufferSubData", b.objects[u.Resource], ints(offset, size), b.rangeData(u.Resource, offset, size, u.Data))
}

func (b *builder) copy(t *scene.Transfer) {
	from, to := scene.Part{Resource: t.From, View: t.FromView}, scene.Part{Resource: t.To, View: t.ToView}
	switch source, destination := b.scene.Images[t.From], b.scene.Images[t.To]; {
	case source == nil && destination == nil:
		_, fromSize := b.bytesOf(from)
		_, toSize := b.bytesOf(to)
		b.call("glCopyNamedBufferSubData", b.objects[t.From], b.objects[t.To], ints(from.View.Offset, to.View.Offset, min(fromSize, toSize)))
	case source == nil:
		b.bindBuffer("GL_PIXEL_UNPACK_BUFFER", t.From)
		for i, face := range b.transferBox(to, t.Region).faces() {
			face.store(&b.current, Offset(from.View.Offset+i*face.bytes()))
		}
		b.bindBuffer("GL_PIXEL_UNPACK_BUFFER", "")
	case destination == nil:
		b.bindBuffer("GL_PIXEL_PACK_BUFFER", t.To)
		for i, face := range b.transferBox(from, t.Region).faces() {
			face.load(&b.current, Offset(to.View.Offset+i*face.bytes()))
		}
		b.bindBuffer("GL_PIXEL_PACK_BUFFER", "")
	default:
		// This call counts the layers of every shape along z, those of a 1D array too (18.3.2).
		x := b.transferBox(from, t.Region)
		r, side := x.texels(), destination.Format.BlockSide()
		b.call("glCopyImageSubData",
			x.texture, target(source.Shape, source.Samples), ints(x.level, r.X, r.Y, x.layer),
			b.resetParameters(b.objects[t.To]), target(destination.Shape, destination.Samples), ints(to.View.Level, t.At[0]*side, t.At[1]*side, to.View.Layer),
			ints(r.Width, r.Height, x.layers))
	}
}

func (b *builder) invalidate(part *scene.Part) {
	m := b.scene.Images[part.Resource]
	if m == nil {
		b.call("glInvalidateBufferSubData", b.objects[part.Resource], ints(b.bytesOf(*part)))
		return
	}
	for level := range part.View.Of(m).Levels {
		one := *part
		one.View.Level += level
		x := b.transferBox(one, nil)
		offset, size := x.coordinates()
		switch {
		case x.isWholeLevel():
			b.call("glInvalidateTexImage", x.texture, Int(x.level))
		case m.Shape == scene.Cube: // Mesa raises an error for a subset of the faces; invalidation is only a hint
		case x.layers > 0: // a small level of a volume may lack the slices
			b.call("glInvalidateTexSubImage", x.texture, Int(x.level), offset, size)
		}
	}
}
