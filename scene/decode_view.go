package scene

import "math"

var viewKeys = []string{"buffer", "image", "offset", "size", "level", "levels", "layer", "layers", "shape", "format", "sampler", "swizzle", "stencil"}

var shapes = []Shape{Flat, Array, Volume, Row, RowArray, Rectangle, Cube, CubeArray}

// part reads the name of a resource, or a map that stands for a view of one.
func (d *decoder) part(n *node) Part {
	if n.kind != mapNode {
		return Part{Resource: d.resourceName(n)}
	}
	return d.partOf(n.fields(viewKeys...))
}

func (d *decoder) partOf(f fields) (p Part) {
	v := &p.View
	if format := f.optional("format"); format != nil {
		v.Format = enum(format, Formats()...)
	}
	if f.exactlyOne("buffer", "image") == "buffer" {
		p.Resource = d.bufferName(f.required("buffer"))
		v.Offset, v.Size = f.optional("offset").integerOr(0, 0, maxResourceBytes), f.optional("size").integerOr(0, 1, maxResourceBytes)
		return p
	}
	p.Resource = d.imageName(f.required("image"))
	m := d.scene.Images[p.Resource]
	v.Level, v.Levels = f.optional("level").integerOr(0, 0, m.Levels-1), countOrAll(f.optional("levels"))
	v.Layer, v.Layers = f.optional("layer").integerOr(0, 0, m.Layers-1), countOrAll(f.optional("layers"))
	if shape := f.optional("shape"); shape != nil {
		v.Shape = enum(shape, shapes...)
	} else if f.optional("layer") != nil && f.optional("layers") == nil {
		v.Layers = 1
	}
	if keys := f.optional("sampler"); keys != nil {
		own := NewImage(m.Format, 1, 1)
		own.Levels, own.Format = m.Levels, RGBA32F
		sampler(own, keys.fields(samplerKeys...))
		v.Sampler = &own.Sampler
	}
	if swizzle := f.optional("swizzle"); swizzle != nil {
		if len(swizzle.name()) != len(v.Swizzle) {
			swizzle.fail("a swizzle is four of r, g, b, a, 0 and 1")
		}
		for i := range v.Swizzle {
			v.Swizzle[i] = Swizzle(swizzle.text[i : i+1])
		}
	}
	v.Stencil = f.optional("stencil").boolean(false)
	return p
}

func countOrAll(n *node) int {
	if n == nil || enumName(n.text) == "all" {
		return 0
	}
	return n.integer(1, maxImageSide)
}

func (d *decoder) imagePart(n *node) Part {
	if n.kind != mapNode {
		return Part{Resource: d.imageName(n)}
	}
	p := d.part(n)
	p.View.Layers = 0
	return p
}

func (d *decoder) attachments(f fields) (color []string, views []View, depth Part) {
	for i, n := range f.optional("color").oneOrMore() {
		var p Part
		if !n.absent() && (switchedOn(n) || d.scene.Images[n.text] != nil) {
			p = d.imagePart(n)
		}
		if color = append(color, p.Resource); p.View != (View{}) {
			views = append(append(views, make([]View, i-len(views))...), p.View)
		}
	}
	if n := f.optional("depth"); n != nil {
		depth = d.imagePart(n)
	}
	return color, views, depth
}

func (d *decoder) condition(n *node) *Condition {
	if n == nil {
		return nil
	}
	if n.kind != mapNode {
		return &Condition{Buffer: d.bufferName(n)}
	}
	f := n.fields("buffer", "offset", "inverted", "wait")
	return &Condition{d.bufferName(f.required("buffer")), f.optional("offset").integerOr(0, 0, maxResourceBytes), f.optional("inverted").boolean(false), !f.optional("wait").boolean(true)}
}

func (d *decoder) query(n *node) *Query {
	if n == nil {
		return nil
	}
	if n.kind != mapNode {
		return &Query{Kind: SamplesPassed, Buffer: d.bufferName(n)}
	}
	f := n.fields("buffer", "offset", "kind", "continues")
	return &Query{enum(f.optional("kind"), SamplesPassed, AnySamplesPassed, AnySamplesPassedConservative), d.bufferName(f.required("buffer")), f.optional("offset").integerOr(0, 0, maxResourceBytes), f.optional("continues").boolean(false)}
}

func floats(n *node) []float64 { return values(n, func(int) Number { return Float }) }

// elementAt returns the index of the element that holds a byte.
func (b *Buffer) elementAt(offset int) int {
	index := offset / b.Offset(len(b.Record)) * len(b.Record)
	for b.Offset(index+1) <= offset {
		index++
	}
	return index
}

// from returns a buffer with the types of the elements from a byte on.
func (b *Buffer) from(offset int) *Buffer {
	rest, first := &Buffer{}, b.elementAt(offset)
	for i := range b.Record {
		rest.Record = append(rest.Record, b.Type(first+i))
	}
	return rest
}

func (d *decoder) bytesFor(p Part, f fields) (data Words, size int) {
	b := d.scene.Buffers[p.Resource].from(p.View.Offset)
	if f.optional("type") != nil {
		b.Record = record(f.optional("type"))
	}
	_, size = p.View.Range(d.scene.Buffers[p.Resource])
	switch f.exactlyOne("data", "fill", "packed") {
	case "packed":
		return unpack(f.required("packed"), size), size
	case "fill":
		b.Length = b.elementAt(size)
		return b.Filled(fillValues(f.required("fill"), b)), size
	}
	numbers := values(f.required("data"), b.Type)
	b.Length = len(numbers)
	return b.Filled(numbers), b.Size()
}

func (d *decoder) upload(n *node) *Upload {
	f := n.fields(append([]string{"region", "type", "data", "fill", "packed"}, viewKeys...)...)
	p := d.partOf(f)
	u := &Upload{Resource: p.Resource, View: p.View, Region: rect(f.optional("region"), 0)}
	m := d.scene.Images[p.Resource]
	if m == nil {
		u.Data, u.View.Size = d.bytesFor(p, f)
		return u
	}
	level := m.Level(p.View.Level)
	if u.Region != nil {
		level.Width, level.Height = u.Region.Width, u.Region.Height
	}
	piece := NewImage(m.Format, level.Width*m.Format.BlockSide(), level.Height*m.Format.BlockSide())
	if piece.Layers = p.View.Layers; piece.Layers == 0 {
		piece.Layers = level.Planes - p.View.Layer
	}
	switch f.exactlyOne("data", "fill", "packed") {
	case "packed":
		piece.Data = unpack(f.required("packed"), 4*piece.Texels()*m.Format.TexelWords())
	case "fill":
		piece.Fill = channelValues(f.required("fill"), m.Format)
	default:
		imageData(piece, f.required("data"))
	}
	u.Data = piece.Initial()
	return u
}

func (d *decoder) write(n *node) *Write {
	f := n.fields("buffer", "offset", "size", "type", "data", "fill", "packed")
	p := d.partOf(f)
	w := &Write{Buffer: p.Resource, Offset: p.View.Offset}
	w.Data, w.Size = d.bytesFor(p, f)
	return w
}

func (d *decoder) clearFramebuffer(n *node) *ClearFramebuffer {
	f := n.fields("color", "depth", "color_value", "color_values", "depth_value", "stencil_value", "state", "condition")
	c := &ClearFramebuffer{Condition: d.condition(f.optional("condition"))}
	var depth Part
	c.Color, c.ColorViews, depth = d.attachments(f)
	c.Depth, c.DepthView = depth.Resource, depth.View
	channels := func(n *node) []float64 {
		if n.absent() || !switchedOn(n) {
			return nil
		}
		return append(floats(n), 0, 0, 0)[:4]
	}
	c.ColorValues = make([][]float64, len(c.Color))
	for i, name := range c.Color {
		if each := f.optional("color_values").list(); i < len(each) {
			c.ColorValues[i] = channels(each[i])
		} else if name != "" {
			c.ColorValues[i] = channels(f.optional("color_value"))
		}
	}
	if n := f.optional("depth_value"); switchedOn(n) {
		c.DepthValue = new(n.number())
	}
	if n := f.optional("stencil_value"); switchedOn(n) {
		c.StencilValue = new(uint8(n.integer(0, math.MaxUint8)))
	}
	if state := f.optional("state"); state != nil {
		c.State = decodeState(state)
	}
	return c
}

func (d *decoder) blit(n *node) *Blit {
	f := n.fields("from", "to", "source", "destination", "filter", "aspect", "scissor", "srgb", "condition")
	from, to := d.imagePart(f.required("from")), d.imagePart(f.required("to"))
	area := func(n *node, p Part) Rect {
		if n == nil {
			width, height := d.scene.Images[p.Resource].Size(p.View.Level)
			return Rect{0, 0, width, height}
		}
		r := n.integers(4, 4, -2*maxImageSide, 2*maxImageSide)
		return Rect{r[0], r[1], r[2], r[3]}
	}
	return &Blit{
		From: from.Resource, To: to.Resource, FromView: from.View, ToView: to.View,
		Source: area(f.optional("source"), from), Destination: area(f.optional("destination"), to),
		Filter: enum(f.optional("filter"), "", Nearest, Linear), Aspect: enum(f.optional("aspect"), "", DepthAspect, StencilAspect),
		Scissor: rect(f.optional("scissor"), -maxImageSide), SRGB: f.optional("srgb").boolean(false), Condition: d.condition(f.optional("condition")),
	}
}
