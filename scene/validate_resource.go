package scene

import (
	"math"
	"slices"
)

var (
	elementTypes = map[string]Number{
		"uint": Uint, "int": Int, "float": Float, "ushort": Ushort, "short": Short, "half": Half, "ubyte": Ubyte, "byte": Byte,
	}
	mappings = []Mapping{CoherentMapping, FlushedMapping}
	shapes   = []Shape{Flat, Array, Volume, Row, RowArray, Rectangle, Cube, CubeArray}
	filters  = []Filter{Nearest, Linear}
	wraps    = []Wrap{Repeat, MirroredRepeat, ClampToEdge, ClampToBorder, MirrorClampToEdge}
	formats  = Formats()
)

func (v *validator) resources() {
	bytes := 0
	for name, b := range sorted(v.Buffers) {
		at := v.at("buffers").at(name)
		if name == "" || b == nil {
			at.fail("a buffer needs a name, and cannot be nil")
		}
		at.buffer(b)
		bytes += b.Size()
	}
	for name, m := range sorted(v.Images) {
		at := v.at("images").at(name)
		if name == "" || m == nil {
			at.fail("an image needs a name, and cannot be nil")
		}
		if v.Buffers[name] != nil {
			at.fail("`%s` names both a buffer and an image", name)
		}
		at.image(m)
		bytes += m.bytes()
	}
	if bytes > maxResourceBytes {
		v.unsupported("the scene's resources are over the limit of %d GiB", maxResourceBytes>>30)
	}
}

func (v *validator) bufferNamed(name string) *Buffer {
	if v.Images[name] != nil {
		v.fail("`%s` is an image, and a buffer is needed here", name)
	}
	return declared(v, "buffer", name, v.Buffers)
}

func (v *validator) imageNamed(name string) *Image {
	if v.Buffers[name] != nil {
		v.fail("`%s` is a buffer, and an image is needed here", name)
	}
	return declared(v, "image", name, v.Images)
}

func (v *validator) resourceNamed(name string) {
	if v.Buffers[name] == nil && v.Images[name] == nil {
		v.fail("no buffer or image is named `%s`; %s", name, Suggest(name, append(v.BufferNames(), v.ImageNames()...)))
	}
}

func declared[T any](v *validator, kind, name string, among map[string]*T) *T {
	if among[name] == nil {
		v.fail("no %s is named `%s`; %s", kind, name, Suggest(name, sortedKeys(among)))
	}
	return among[name]
}

func (v *validator) elementType(number Number) {
	if !slices.Contains([]Number{Uint, Int, Float, Ushort, Short, Half, Ubyte, Byte}, number) {
		v.fail("the type is not set, or is none of uint, int, float, ushort, short, half, ubyte and byte")
	}
}

func (v *validator) record(types []Number) {
	if len(types) == 0 || len(types) > maxRecordTypes {
		v.fail("a record has from 1 to %d elements, not %d", maxRecordTypes, len(types))
	}
	for _, number := range types {
		v.elementType(number)
	}
}

func (v *validator) buffer(b *Buffer) {
	v.at("type").record(b.Record)
	v.at("length").between(b.Length, 1, maxResourceBytes)
	emptyOrOneOf(v.at("mapping"), b.Mapping, mappings)
	if words := (b.Size() + 3) / 4; len(b.Data) > words {
		v.at("data").fail("%d elements take %d words, and there are %d", b.Length, words, len(b.Data))
	}
}

// repeating checks values that are repeated through a buffer's elements.
func (v *validator) repeating(values []float64, b *Buffer) {
	if len(values) == 0 {
		v.fail("expected at least one number")
	}
	v.fits(values, b.Type)
	// The values and the record repeat at different rates, so every pairing shows within their least common
	// multiple.
	for i := len(values); i%len(values) != 0 || i%len(b.Record) != 0; i++ {
		if value := values[i%len(values)]; !b.Type(i).holds(value) {
			v.fail("%v does not fit element %d, an integer of %d bits", value, i, b.Type(i).Bits)
		}
	}
}

// texel checks the leading channels of a texel. Those that the format lacks are passed over.
func (v *validator) texel(values []float64, format Format) {
	if len(values) == 0 || len(values) > 4 {
		v.fail("a texel has from 1 to 4 channels, not %d", len(values))
	}
	channels := format.Channels()
	v.fits(values, func(i int) Number { return channels[min(i, len(channels)-1)].Number })
	if format.HasDepth() {
		v.leaf(0).within(values[0], 0, 1)
	}
}

func (v *validator) image(m *Image) {
	if m.Shape == "" {
		v.fail("the image has no shape; scene.NewImage fills in that and the other defaults")
	}
	oneOf(v.at("format"), m.Format, formats)
	oneOf(v.at("shape"), m.Shape, shapes)
	v.at("size").item(0).between(m.Width, 1, maxImageSide)
	v.at("size").item(1).between(m.Height, 1, maxImageSide)
	v.at("layers").between(m.Layers, 1, maxImageSide)
	v.at("samples").between(m.Samples, 1, MaxSampleCount)
	v.extent(m.Shape, m.Width, m.Height, m.Layers)
	v.at("levels").between(m.Levels, 1, m.maxLevels())
	v.formatSuitsShape(m)
	if m.Samples > 1 {
		v.multisample(m)
	}
	if m.Fill != nil {
		v.at("fill").texel(m.Fill, m.Format)
	}
	first, all := m.Level(0).Texels()*m.Format.TexelWords(), m.bytes()/4
	if m.Data != nil && len(m.Data) != first && len(m.Data) != all {
		v.at("data").fail("the first level takes %d words and all take %d, but there are %d", first, all, len(m.Data))
	}
	v.sampler(&m.Sampler)
	if m.Format.IsInteger() {
		v.at("border").fits(m.Sampler.Border[:], func(int) Number { return Uint })
	}
	if m.Shape == Rectangle && !m.Sampler.suitsRectangles() {
		v.at("wrap").fail("a rectangle texture wraps by clamp_to_edge or clamp_to_border")
	}
}

func (v *validator) extent(shape Shape, width, height, layers int) {
	cubes := shape == Cube || shape == CubeArray
	switch {
	case (shape == Row || shape == RowArray) && height != 1:
		v.fail("the shape %s has a height of 1, not %d", shape, height)
	case (shape == Flat || shape == Row || shape == Rectangle) && layers != 1:
		v.fail("the shape %s has one layer, not %d", shape, layers)
	case cubes && width != height:
		v.fail("the faces of a cube are square, not %d by %d", width, height)
	case shape == Cube && layers != cubeFaces, cubes && layers%cubeFaces != 0:
		v.fail("the shape %s has 6 layers for each cube, and there are %d", shape, layers)
	}
}

// formatSuitsShape follows OpenGL 4.6, sections 8.5.1 and 8.7.
func (v *validator) formatSuitsShape(m *Image) {
	suits := true
	switch m.Shape {
	case Volume:
		suits = !m.Format.IsDepth() && (!m.Format.IsCompressed() || m.Format == BC7 || m.Format == BC7SRGB)
	case Row, RowArray, Rectangle:
		suits = !m.Format.IsCompressed()
	}
	if !suits {
		v.fail("OpenGL has no image of the shape %s and the format %s", m.Shape, m.Format)
	}
}

func (v *validator) multisample(m *Image) {
	switch {
	case m.Shape != Flat && m.Shape != Array:
		v.at("samples").fail("an image of the shape %s cannot be multisampled", m.Shape)
	case m.Format.IsCompressed():
		v.at("samples").fail("a compressed image cannot be multisampled")
	case m.Data != nil:
		v.at("data").fail("OpenGL cannot upload to a multisample image; use `fill`")
	}
}

func (v *validator) sampler(s *Sampler) {
	oneOf(v.at("filter").item(0), s.Min, filters)
	oneOf(v.at("filter").item(1), s.Mag, filters)
	emptyOrOneOf(v.at("mip_filter"), s.Mip, filters)
	for axis, wrap := range s.Wrap {
		oneOf(v.at("wrap").item(axis), wrap, wraps)
	}
	emptyOrOneOf(v.at("compare"), s.Compare, comparisons)
	v.at("bias").finite(s.Bias)
	if s.LODRange != nil {
		v.at("lod").finite(s.LODRange.Min, s.LODRange.Max)
	}
	if s.Anisotropy != 0 {
		v.at("anisotropy").within(s.Anisotropy, 1, math.MaxInt16)
	}
}

func (s *Sampler) suitsRectangles() bool {
	clamps := func(wrap Wrap) bool { return wrap == ClampToEdge || wrap == ClampToBorder }
	return clamps(s.Wrap[0]) && clamps(s.Wrap[1])
}
