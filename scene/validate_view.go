package scene

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

var swizzles = []Swizzle{SwizzleRed, SwizzleGreen, SwizzleBlue, SwizzleAlpha, SwizzleZero, SwizzleOne}

// part checks that a view lies within its resource, whatever it is used for.
func (v *validator) part(p Part) {
	v.resourceNamed(p.Resource)
	view := p.View
	emptyOrOneOf(v.at("format"), view.Format, formats)
	if b := v.Buffers[p.Resource]; b != nil {
		if view != (View{Offset: view.Offset, Size: view.Size, Format: view.Format}) {
			v.fail("`%s` is a buffer, and a view of one has only an offset, a size and a format", p.Resource)
		}
		v.byteRange(p.Resource, view.Offset, view.Size)
		return
	}
	m := v.Images[p.Resource]
	if view.Offset != 0 || view.Size != 0 {
		v.fail("`%s` is an image, and `offset` and `size` are for a buffer", p.Resource)
	}
	v.at("level").between(view.Level, 0, m.Levels-1)
	v.at("levels").between(view.Levels, 0, m.Levels-view.Level)
	v.at("layer").between(view.Layer, 0, m.layersAt(view.Level)-1)
	v.at("layers").between(view.Layers, 0, m.layersAt(view.Level)-view.Layer)
	emptyOrOneOf(v.at("shape"), view.Shape, shapes)
	if view.Shape != "" && !slices.Contains(viewShapes(m), view.Shape) {
		v.at("shape").fail("`%s` has the shape %s, which cannot be seen as %s", p.Resource, m.Shape, view.Shape)
	}
	if view.Format != "" && viewClass(view.Format) != viewClass(m.Format) {
		v.at("format").fail("`%s` has the format %s, which cannot be seen as %s", p.Resource, m.Format, view.Format)
	}
}

// byteRange checks a range of a buffer. A size of 0 reaches to the end.
func (v *validator) byteRange(name string, offset, size int) {
	total := v.Buffers[name].Size()
	if offset < 0 || offset >= total {
		v.at("offset").fail("byte %d is not within the %d of `%s`", offset, total, name)
	}
	if size < 0 || size > total-offset {
		v.at("size").fail("%d bytes from byte %d are not within the %d of `%s`", size, offset, total, name)
	}
}

// viewShapes follows table 8.21 of OpenGL 4.6. An image unit can also take one slice of a volume.
func viewShapes(m *Image) []Shape {
	switch {
	case m.Shape == Row || m.Shape == RowArray:
		return []Shape{Row, RowArray}
	case m.Shape == Volume:
		return []Shape{Volume, Flat}
	case m.Shape == Rectangle:
		return []Shape{Rectangle}
	case m.Shape == Flat || m.Samples > 1:
		return []Shape{Flat, Array}
	}
	return []Shape{Flat, Array, Cube, CubeArray}
}

// viewClass returns one format that stands for all that a format can be viewed as (table 8.22).
func viewClass(f Format) Format {
	switch {
	case f.IsCompressed():
		return Format(strings.TrimSuffix(strings.TrimSuffix(string(f), "_srgb"), "_snorm"))
	case f.IsDepth(), f == "rgb565", f == "rgba4", f == "rgb5_a1":
		return f
	}
	return unsignedFormats[f.TexelBytes()]
}

var unsignedFormats = [...]Format{1: "r8ui", 2: "r16ui", 3: "rgb8ui", 4: R32UI, 6: "rgb16ui", 8: "rg32ui", 12: "rgb32ui", 16: "rgba32ui"}

// suitsBufferTextures follows table 8.18.
func (f Format) suitsBufferTextures() bool {
	channels := f.Channels()
	first, last := channels[0].Number, channels[len(channels)-1].Number
	return !f.IsDepth() && !f.IsCompressed() && !f.IsSRGB() && first == last && first.Bits%8 == 0 &&
		first.Encoding != Snorm && (len(channels) != 3 || first.Bits == 32)
}

// binding checks what a call gives to its shaders under a key of [Call.Bind].
func (v *validator) binding(key string, p Part) {
	v.part(p)
	unit, _ := ParseUnit(key)
	switch unit.Kind {
	case UniformUnit, StorageUnit, CounterUnit:
		v.bufferNamed(p.Resource)
		if p.View.Format != "" {
			v.at("format").fail("a format makes a buffer texture, which a %s unit cannot take", unit.Kind)
		}
	case TextureUnit, ImageUnit:
		if p.View.Format == "" {
			v.imageNamed(p.Resource)
		}
	}
	if m := v.Images[p.Resource]; m != nil {
		v.imageBinding(m, p.View, unit.Kind)
		return
	}
	if p.View.Offset%4 != 0 {
		v.at("offset").fail("the offset of a binding is a multiple of 4, and %d is not", p.View.Offset)
	}
	if format := p.View.Format; format != "" && !format.suitsBufferTextures() {
		v.at("format").fail("a buffer texture cannot have the format %s", format)
	}
}

func (v *validator) imageBinding(m *Image, view View, unit UnitKind) {
	seen := view.Of(m)
	v.extent(seen.Shape, m.Width, m.Height, seen.Layers)
	if seen.Layer+seen.Layers > m.layersAt(seen.Level) {
		v.at("layer").fail("the shape %s needs %d layers from this one on", seen.Shape, seen.Layers)
	}
	if seen.Shape == Volume && seen.Layers != m.layersAt(seen.Level) {
		v.fail("a shader sees all the slices of a volume, or one as the shape 2d")
	}
	if m.Shape == Volume && seen.Shape == Flat && unit == TextureUnit {
		v.at("shape").fail("only an image variable can take one slice of a volume")
	}
	for _, swizzle := range view.Swizzle {
		emptyOrOneOf(v.at("swizzle"), swizzle, swizzles)
	}
	if view.Stencil && !m.Format.HasStencil() {
		v.at("stencil").fail("the format %s has no stencil", m.Format)
	}
	if view.Sampler != nil {
		v.at("sampler").sampler(view.Sampler)
	}
}

// plainView checks a view that no shader sees, and that therefore has no sampler state.
func (v *validator) plainView(p Part) {
	v.part(p)
	view := p.View
	if view.Sampler != nil || view.Swizzle != [4]Swizzle{} || view.Stencil {
		v.fail("`sampler`, `swizzle` and `stencil` are for what a step binds")
	}
	if v.Buffers[p.Resource] != nil && view.Format != "" {
		v.at("format").fail("a buffer texture is for a step to bind")
	}
}

// An area is the texels that a transfer touches, within one level.
type area struct {
	Rect
	layers int
	format Format
}

func (a area) texels() int { return a.Width * a.Height * a.layers }

// area returns what a view and a region, which may be nil, pick of an image.
func (m *Image) area(view View, region *Rect) area {
	level, seen := m.Level(view.Level), view.Of(m)
	return area{*cmp.Or(region, &Rect{0, 0, level.Width, level.Height}), seen.Layers, seen.Format}
}

// oneLevel checks a view of an image for a step that uses one level of it.
func (v *validator) oneLevel(p Part) *Image {
	m := v.imageNamed(p.Resource)
	v.plainView(p)
	if p.View.Levels > 1 {
		v.at("levels").fail("this step uses one level")
	}
	return m
}

// region checks a rectangle, which may be nil, against a level.
func (v *validator) region(r *Rect, name string, level int) {
	l := v.Images[name].Level(level)
	if r != nil && (min(r.X, r.Y, r.Width, r.Height) < 0 || r.Width > l.Width-r.X || r.Height > l.Height-r.Y) {
		v.fail("this is not within `%s`, which is %d by %d", name, l.Width, l.Height)
	}
}

// attachment checks a view that is attached to a framebuffer, and returns its format.
func (v *validator) attachment(p Part) Format {
	m := v.oneLevel(p)
	if p.View.Layers > 1 {
		v.at("layers").unsupported("glcheck attaches one layer at a time")
	}
	format := cmp.Or(p.View.Format, m.Format)
	if format.IsCompressed() {
		v.fail("`%s` has the format %s, which cannot be rendered to", p.Resource, format)
	}
	return format
}

// framebuffer checks that attachments make a complete framebuffer (OpenGL 4.6, section 9.4.2).
func (v *validator) framebuffer(names []string, views []View, depth Part) {
	if len(names) > MaxDrawBufferCount {
		v.at("color").item(MaxDrawBufferCount).fail("a framebuffer has at most %d colour attachments", MaxDrawBufferCount)
	}
	if len(views) > len(names) {
		v.at("color").fail("there are %d views for %d attachments", len(views), len(names))
	}
	var attached []Part
	attach := func(at *validator, p Part, isDepth bool) {
		if p == (Part{}) {
			return
		}
		format := at.attachment(p)
		same := func(q Part) bool {
			return q.Resource == p.Resource && q.View.Level == p.View.Level && q.View.Layer == p.View.Layer
		}
		switch {
		case format.IsDepth() != isDepth:
			at.fail("`%s` has the format %s, which does not suit this attachment", p.Resource, format)
		case len(attached) > 0 && v.Images[attached[0].Resource].Samples != v.Images[p.Resource].Samples:
			at.fail("the attachments of a framebuffer have one sample count")
		case slices.ContainsFunc(attached, same):
			at.unsupported("`%s` is attached twice", p.Resource)
		}
		attached = append(attached, p)
	}
	for i, p := range colorParts(names, views) {
		attach(v.at("color").item(i), p, false)
	}
	attach(v.at("depth"), depth, true)
}

// rectangle checks a viewport or a scissor, which may be nil.
func (v *validator) rectangle(r *Rect) {
	if r == nil {
		return
	}
	if r.Width < 0 || r.Height < 0 {
		v.fail("a rectangle is [x, y, width, height], and no size is negative")
	}
	for i, value := range [...]int{r.X, r.Y, r.Width, r.Height} {
		v.item(i).between(value, math.MinInt32, math.MaxInt32)
	}
}

// magnitude returns the largest absolute value of the rectangle's numbers.
func (r *Rect) magnitude() int {
	return max(r.X, -r.X, r.Y, -r.Y, r.Width, -r.Width, r.Height, -r.Height)
}
