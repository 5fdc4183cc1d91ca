package tracker

import (
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/pixel"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracefile"
)

// A box is a region of one mip level, in texels. The faces of a cube map and the rows of a 1D array are its layers.
type box struct {
	*texture
	level, x, y, layer int
	extent
}

// image returns the image that holds the box's first layer.
func (b box) image() *image { return b.images[b.key()] }

func (b box) key() imageKey {
	if b.faces() > 1 {
		return imageKey{b.level, b.layer}
	}
	return imageKey{b.level, 0}
}

// region returns the box's rectangle in the units of its format, or nil if that is the whole level.
func (b box) region() *scene.Rect {
	m := b.image()
	if b.width == m.width && b.height == m.height {
		return nil
	}
	side, size := m.Format.BlockSide(), blocks(b.extent, m.Format)
	return &scene.Rect{X: b.x / side, Y: b.y / side, Width: size.width, Height: size.height}
}

// place declares the image of a box, and returns its layers.
func (t *Tracker) place(b box) scene.Part {
	if b.faces() > 1 && b.layers > 1 {
		t.chain(b.texture, b.level, b.level)
	}
	name := t.part(b.texture, b.key()).Resource
	return scene.Part{Resource: name, View: b.image().view(b.layer-b.key().face, b.layers)}
}

// wholeBox returns all of an image, or all faces of a cube map that a call selects by name. It may be empty.
func (t *Tracker) wholeBox(x textureFace, level int) box {
	b := box{texture: x.texture, level: level, layer: x.face}
	if m := b.image(); m != nil {
		b.extent = m.extent
		if x.byName {
			b.layers *= x.faces()
			t.require(x.isCubeComplete(level), gl.INVALID_OPERATION, "the cube map is incomplete")
		}
	}
	return b
}

// subBox reads the offsets and the sizes of a region.
func (t *Tracker) subBox(x textureFace, level, dimensions int, a *args) box {
	offset, size := [3]int{}, [3]int{1, 1, 1}
	for i := range dimensions {
		offset[i] = a.int()
	}
	for i := range dimensions {
		size[i] = a.int()
	}
	return t.boxAt(x, level, offset, size)
}

func (t *Tracker) boxAt(x textureFace, level int, offset, size [3]int) box {
	if x.target == gl.TEXTURE_1D_ARRAY && offset[2] == 0 && size[2] == 1 {
		offset, size = [3]int{offset[0], 0, offset[1]}, [3]int{size[0], 1, size[1]}
	}
	whole := t.wholeBox(x, level)
	t.require(whole.image() != nil, gl.INVALID_OPERATION, "the texture has no image at that level")
	side := whole.image().Format.BlockSide()
	for i, limit := range [3]int{whole.width, whole.height, whole.layers} {
		t.require(offset[i] >= 0 && size[i] >= 0 && offset[i]+size[i] <= limit, gl.INVALID_VALUE, "the region is not within the image")
		t.require(i == 2 || offset[i]%side == 0 && (size[i]%side == 0 || offset[i]+size[i] == limit), gl.INVALID_OPERATION, "the region splits a block")
	}
	return box{x.texture, level, offset[0], offset[1], whole.layer + min(offset[2], whole.layers-1), extent{size[0], size[1], size[2]}}
}

// layout reads the format and the type of pixels that go to or come from an internal format.
func (t *Tracker) layout(a *args, internal pixel.Internal) *pixel.Layout {
	layout := t.anyLayout(a)
	t.require(internal.Foreign || layout.Suits(internal.Format), gl.INVALID_OPERATION, "the pixel format does not suit the internal format")
	return layout
}

func (t *Tracker) anyLayout(a *args) *pixel.Layout {
	layout, code := pixel.NewLayout(a.enum(), a.enum())
	t.require(code == gl.NO_ERROR, code, "the pixel format and type do not go together")
	return &layout
}

// arrange places the pixels of a box in memory. Settings for dimensions that it lacks do not count.
func arrange(store pixel.Store, layout *pixel.Layout, x *texture, e extent) pixel.Arrangement {
	switch {
	case x != nil && x.target == gl.TEXTURE_1D_ARRAY:
		e = extent{e.width, e.layers, 1}
		fallthrough
	case x == nil || textureTargets[x.target].dimensions < 3 && e.layers == 1:
		store.SkipImages, store.ImageHeight = 0, 0
	}
	return store.Arrange(layout, e.width, e.height, e.layers)
}

// Pixels are the source of an upload: the program's memory, or the bound pixel buffer.
type pixels struct {
	pixel.Arrangement
	layout *pixel.Layout // nil for compressed blocks
	memory []byte
	buffer *buffer
}

func (p *pixels) exist() bool { return p.memory != nil || p.buffer != nil }

// pixelSource finds the pixels of an upload, and checks that they can be read.
func (t *Tracker) pixelSource(layout *pixel.Layout, where pixel.Arrangement, pointer tracefile.Value) *pixels {
	p := &pixels{Arrangement: where, layout: layout, memory: pointer.Bytes}
	if b := t.boundBuffers[gl.PIXEL_UNPACK_BUFFER]; b != nil && pointer.Kind != tracefile.Blob {
		p.buffer, p.Start = b, p.Start+toInt(pointer)
		t.requirePixelBuffer(b, p.Arrangement)
	}
	return p
}

func (t *Tracker) requirePixelBuffer(b *buffer, where pixel.Arrangement) {
	t.requireUnmapped(b)
	t.require(where.RowBytes*where.Rows*where.Images == 0 || where.Start >= 0 && where.End() <= b.size(),
		gl.INVALID_OPERATION, "the pixels are not within the pixel buffer")
}

func (t *Tracker) compressedSource(format scene.Format, e extent, a *args) *pixels {
	size, e := a.int(), blocks(e, format)
	row := e.width * format.TexelBytes()
	t.require(format.IsCompressed(), gl.INVALID_ENUM, "the format is not compressed")
	t.require(size == row*e.height*e.layers, gl.INVALID_VALUE, "the size does not suit the format and the dimensions")
	return t.pixelSource(nil, pixel.Arrangement{RowBytes: row, RowStride: row, ImageStride: row * e.height, Rows: e.height, Images: e.layers}, a.value())
}

// upload stores pixels in a box.
func (t *Tracker) upload(b box, p *pixels) {
	if b.isEmpty() || !p.exist() || b.image().Foreign {
		return
	}
	t.guardWrites(func() []string { return []string{t.place(b).Resource} }, func() {
		m := b.image()
		isNative := p.layout == nil || p.layout.Matches(m.Internal) && !t.unpack.SwapBytes && !m.Format.IsDepth()
		switch {
		case p.layout != nil && m.Format.IsCompressed():
			t.gap("the driver compresses the pixels in its own way")
		case p.layout != nil && m.Format.HasStencil() && m.Format.HasDepth() && p.layout.HasDepth() != p.layout.HasStencil():
			t.gap("an upload of depth or stencil alone to a format that has both")
		case p.buffer != nil && isNative && p.IsTight() && p.Start%m.Format.TexelBytes() == 0:
			to := t.place(b)
			t.emit(scene.Step{Copy: &scene.Transfer{
				From: t.readFrom(p.buffer), FromView: p.buffer.store.view(span{p.Start, p.End() - p.Start}), To: to.Resource, ToView: to.View, Region: b.region(),
			}})
		default:
			t.storeTexels(b, t.convert(p, m.Internal))
		}
	})
	if b.generatesMipmaps && b.level == b.baseLevel && b.hasMipmaps() && b.isCubeComplete(b.level) {
		t.generateMipmap(b.texture)
	}
}

// convert returns the texels that the pixels give.
func (t *Tracker) convert(p *pixels, to pixel.Internal) scene.Words {
	memory, where := p.memory, p.Arrangement
	if p.buffer != nil {
		memory, where.Start = p.buffer.store.hostContent(span{p.Start, p.End() - p.Start}), 0
		if memory == nil {
			t.gap("the pixels need converting, and commands have written them into the pixel buffer")
		}
	}
	if len(memory) < where.End() {
		t.gap("the trace lacks some of the pixels")
	}
	rowWords := where.RowBytes / 4
	if p.layout != nil {
		rowWords = where.RowBytes / p.layout.Bytes * to.Format.TexelWords()
	}
	rows := where.Rows * where.Images
	if 4*rows*rowWords > maxResourceBytes || rows*where.RowBytes > 2*len(memory) {
		t.gap("the pixels take more than %d bytes, or their rows overlap", maxResourceBytes)
	}
	texels := make(scene.Words, rows*rowWords)
	for row := range rows {
		if into := texels[row*rowWords:][:rowWords]; p.layout == nil {
			copy(into.Bytes(), where.Row(memory, row))
		} else {
			p.layout.Convert(into, to, where.Row(memory, row), t.unpack.SwapBytes)
		}
	}
	return texels
}

// storeTexels fills a box. An image that no step has seen takes the texels as its initial content.
func (t *Tracker) storeTexels(b box, texels scene.Words) {
	if m := b.image(); m.store == nil && b.extent == m.extent {
		m.data = texels
		return
	}
	to := t.place(b)
	t.emit(scene.Step{Upload: &scene.Upload{Resource: to.Resource, View: to.View, Region: b.region(), Data: texels}})
}

// imageArguments reads what glTexImage and glCompressedTexImage start with.
func (t *Tracker) imageArguments(x textureFace, dimensions int, a *args) (imageKey, image) {
	key := imageKey{t.level(x.texture, a), x.face}
	m := image{Internal: pixel.LookUp(a.enum()), extent: t.extent(x.texture, dimensions, a)}
	t.requireDefinable(x.texture, m.Format, false)
	if border := a.int(); border != 0 {
		t.require(border == 1 && !t.isCore, gl.INVALID_VALUE, "the border is not 0")
		t.gap("the texture has a border")
	}
	return key, m
}

func (t *Tracker) textureImage(x textureFace, dimensions int, a *args) {
	key, m := t.imageArguments(x, dimensions, a)
	layout := t.layout(a, m.Internal)
	if t.isES && m.Format.Channels()[0].Encoding == scene.Unorm && !m.Format.IsDepth() && layout.Format() != "" && layout.Format().Channels()[0].Encoding == scene.Floating {
		m.Format = layout.Format() // in OpenGL ES, the type completes an unsized format
	}
	p := t.pixelSource(layout, arrange(t.unpack, layout, x.texture, m.extent), a.value())
	t.define(x.texture, key, m, p.exist())
	t.upload(t.wholeBox(x, key.level), p)
}

func (t *Tracker) textureSubImage(x textureFace, dimensions int, a *args) {
	b := t.subBox(x, t.level(x.texture, a), dimensions, a)
	t.require(b.image().samples == 0, gl.INVALID_ENUM, "the texture is multisampled")
	layout := t.layout(a, b.image().Internal)
	t.upload(b, t.pixelSource(layout, arrange(t.unpack, layout, x.texture, b.extent), a.value()))
}

func (t *Tracker) compressedImage(x textureFace, dimensions int, a *args) {
	key, m := t.imageArguments(x, dimensions, a)
	p := &pixels{}
	if !m.Foreign {
		p = t.compressedSource(m.Format, m.extent, a)
	}
	t.define(x.texture, key, m, p.exist() || m.Foreign)
	t.upload(t.wholeBox(x, key.level), p)
}

func (t *Tracker) compressedSubImage(x textureFace, dimensions int, a *args) {
	if b := t.subBox(x, t.level(x.texture, a), dimensions, a); !b.image().Foreign {
		t.upload(b, t.compressedSource(b.image().Format, b.extent, a.skip(1)))
	}
}

func (t *Tracker) pixelStore(a *args) {
	const largest = 1 << 16 // keeps the offsets of pixels from overflowing
	name, value := a.enum(), a.int()
	field := map[gl.Enum]*int{
		gl.PACK_ALIGNMENT: &t.pack.Alignment, gl.PACK_ROW_LENGTH: &t.pack.RowLength, gl.PACK_IMAGE_HEIGHT: &t.pack.ImageHeight,
		gl.PACK_SKIP_PIXELS: &t.pack.SkipPixels, gl.PACK_SKIP_ROWS: &t.pack.SkipRows, gl.PACK_SKIP_IMAGES: &t.pack.SkipImages,
		gl.UNPACK_ALIGNMENT: &t.unpack.Alignment, gl.UNPACK_ROW_LENGTH: &t.unpack.RowLength, gl.UNPACK_IMAGE_HEIGHT: &t.unpack.ImageHeight,
		gl.UNPACK_SKIP_PIXELS: &t.unpack.SkipPixels, gl.UNPACK_SKIP_ROWS: &t.unpack.SkipRows, gl.UNPACK_SKIP_IMAGES: &t.unpack.SkipImages,
	}[name]
	t.require(value >= 0, gl.INVALID_VALUE, "the value is negative")
	t.require(!oneOf(name, gl.PACK_ALIGNMENT, gl.UNPACK_ALIGNMENT) || oneOf(gl.Enum(value), 1, 2, 4, 8) && value <= 8, gl.INVALID_VALUE, "the alignment is not 1, 2, 4 or 8")
	switch {
	case name == gl.PACK_SWAP_BYTES:
		t.pack.SwapBytes = value != 0
	case name == gl.UNPACK_SWAP_BYTES:
		t.unpack.SwapBytes = value != 0
	case field != nil && value <= largest:
		*field = value
	case value != 0 && !oneOf(name, gl.PACK_LSB_FIRST, gl.UNPACK_LSB_FIRST):
		t.gap("%s cannot be %d", name, value)
	}
}

func init() {
	for i, suffix := range []string{"1D", "2D", "3D"} {
		for name, h := range map[string]func(*Tracker, textureFace, int, *args){
			"TexImage": (*Tracker).textureImage, "TexSubImage": (*Tracker).textureSubImage,
			"CompressedTexImage": (*Tracker).compressedImage, "CompressedTexSubImage": (*Tracker).compressedSubImage,
			"CopyTexImage": (*Tracker).copyImage, "CopyTexSubImage": (*Tracker).copySubImage,
		} {
			onTexture(name+suffix, func(t *Tracker, x textureFace, a *args) { h(t, x, i+1, a) })
		}
	}
	on("glPixelStorei glPixelStoref", (*Tracker).pixelStore)
}
