package scene

import (
	"math"
	"slices"
)

func (d *decoder) draw(n *node) *Draw {
	f := n.fields("program", "color", "depth", "size", "samples", "bind", "uniforms", "attributes", "indices",
		"topology", "state", "expect_error", "vertices", "indirect", "leftover", "unbound", "condition", "seamless_cubes", "constants", "restart", "query")
	draw := &Draw{Call: d.call(f, Vertex), Attributes: map[string]Attribute{}}
	d.framebuffer(draw, f)
	for name, attribute := range f.optional("attributes").entries() {
		draw.Attributes[name.text] = d.attribute(attribute)
	}
	if indices := f.optional("indices"); indices != nil {
		if indices.kind == mapNode {
			f := indices.fields("buffer", "type")
			indices, draw.IndexType = f.required("buffer"), elementTypes[enum(f.required("type"), "uint", "ushort", "ubyte")]
		}
		draw.Indices = d.bufferName(indices)
		if d.scene.IndexType(draw).Encoding != Unsigned {
			indices.fail("an index buffer has the type uint, ushort or ubyte")
		}
	}
	for name, value := range f.optional("constants").entries() {
		if draw.Constants == nil {
			draw.Constants = map[string][]float64{}
		}
		draw.Constants[name.text] = []float64{0, 0, 0, 1}
		copy(draw.Constants[name.text], floats(value))
	}
	if restart := f.optional("restart"); switchedOn(restart) && enumName(restart.text) == "fixed" {
		draw.Restart = &Restart{Fixed: true}
	} else if switchedOn(restart) {
		draw.Restart = &Restart{Index: uint32(restart.integer(0, math.MaxUint32))}
	}
	draw.Query = d.query(f.optional("query"))
	draw.Topology = topology(f.optional("topology"))
	if state := f.optional("state"); state != nil {
		draw.State = decodeState(state)
	}
	if f.exactlyOne("vertices", "indirect") == "vertices" {
		draw.Vertices = vertices(f.required("vertices"), draw.Indices != "")
	} else {
		draw.Indirect = d.indirect(f.required("indirect"))
	}
	d.oddBindings(draw, f)
	for _, name := range f.optional("expect_error").oneOrMore() {
		draw.ExpectErrors = append(draw.ExpectErrors, enum(name, NoError, InvalidEnum, InvalidValue, InvalidOperation))
	}
	return draw
}

func topology(n *node) Topology {
	if n != nil && slices.Contains([]string{"patches"}, enumName(n.text)) {
		panic(&Error{Position: n.position(), Excerpt: n.excerpt(), Message: "glcheck does not draw " + n.text, Unsupported: true})
	}
	switch name := enum(n, Triangles, TriangleStrip, TriangleFan, Points, Lines, LineStrip, LineLoop, "strip", "fan"); name {
	case "strip", "fan":
		return "triangle_" + name
	default:
		return name
	}
}

func (d *decoder) framebuffer(draw *Draw, f fields) {
	var depth Part
	draw.Color, draw.ColorViews, depth = d.attachments(f)
	draw.Depth, draw.DepthView = depth.Resource, depth.View
	if len(draw.Attachments()) > 0 {
		f.forbid("is for a draw with no attachments", "size", "samples")
		draw.Width, draw.Height = maxImageSide, maxImageSide
		for _, p := range append(colorParts(draw.Color, draw.ColorViews), depth) {
			if m := d.scene.Images[p.Resource]; m != nil {
				width, height := m.Size(p.View.Level)
				draw.Width, draw.Height = min(draw.Width, width), min(draw.Height, height)
			}
		}
		return
	}
	if f.optional("size") == nil {
		f.fail("a draw needs `color` or `depth`, or a `size` if it has no attachments")
	}
	size := f.required("size").integers(2, 2, 1, maxImageSide)
	draw.Width, draw.Height, draw.Samples = size[0], size[1], f.optional("samples").integerOr(1, 1, MaxSampleCount)
}

func (d *decoder) attribute(n *node) Attribute {
	f := n.fields("buffer", "components", "offset", "stride", "divisor", "normalized", "type", "bgra")
	a := Attribute{
		Buffer:     d.bufferName(f.required("buffer")),
		Components: f.required("components").integer(1, 4),
		Offset:     f.optional("offset").integerOr(0, 0, maxResourceBytes),
		Stride:     f.optional("stride").integerOr(0, 0, math.MaxInt32),
		Divisor:    f.optional("divisor").integerOr(0, 0, math.MaxInt32),
		Normalized: f.optional("normalized").boolean(false),
	}
	buffer := d.scene.Buffers[a.Buffer]
	within, element := a.Offset%buffer.Offset(len(buffer.Record)), 0
	for buffer.Offset(element) < within {
		element++
	}
	a.Type, a.BGRA = buffer.Type(element), f.optional("bgra").boolean(false)
	if named := f.optional("type"); named != nil {
		name := enum(named, append(sortedKeys(elementTypes), string(Int2101010), string(Uint2101010), string(Float10F11F11F))...)
		a.Type = elementTypes[name]
		size := int(a.Type.Bits/8) * a.Components
		if size == 0 {
			a.Type, a.Packing, size = Uint, Packing(name), 4
		}
		if a.Stride == 0 {
			a.Stride = size
		}
		return a
	}
	size := int(a.Type.Bits / 8)
	if buffer.Offset(element) != within || a.Offset%size != 0 || a.Stride%size != 0 {
		n.fail("`offset` and `stride` are in bytes, and must keep to the elements of `%s`", a.Buffer)
	}
	if a.Stride == 0 {
		a.Stride = size * a.Components
	}
	return a
}

func vertices(n *node, indexed bool) Vertices {
	f := n.fields("count", "first", "instances", "base_instance", "base_vertex")
	v := Vertices{
		Count:        f.required("count").integer(0, math.MaxInt32),
		First:        f.optional("first").integerOr(0, 0, math.MaxInt32),
		Instances:    f.optional("instances").integerOr(1, 0, math.MaxInt32),
		BaseInstance: f.optional("base_instance").integerOr(0, 0, math.MaxUint32),
		BaseVertex:   f.optional("base_vertex").integerOr(0, math.MinInt32, math.MaxInt32),
	}
	if !indexed && v.BaseVertex != 0 {
		f.forbid("needs `indices`", "base_vertex")
	}
	return v
}

func (d *decoder) indirect(n *node) *Indirect {
	f := n.fields("commands", "offset", "stride", "count", "count_offset", "max")
	indirect := &Indirect{
		Commands:    d.bufferName(f.required("commands")),
		Offset:      f.optional("offset").integerOr(0, 0, math.MaxInt32),
		Stride:      f.optional("stride").integerOr(0, math.MinInt32, math.MaxInt32),
		CountOffset: f.optional("count_offset").integerOr(0, 0, math.MaxInt32),
		Max:         f.required("max").integer(math.MinInt32, math.MaxInt32),
	}
	if count := f.optional("count"); count != nil {
		indirect.Count = d.bufferName(count)
	} else if indirect.CountOffset != 0 {
		f.forbid("needs `count`", "count_offset")
	}
	return indirect
}

func (d *decoder) oddBindings(draw *Draw, f fields) {
	used := map[Target]bool{
		ParameterTarget:   draw.Indirect != nil && draw.Indirect.Count != "",
		IndirectTarget:    draw.Indirect != nil,
		ElementTarget:     draw.Indices != "",
		VertexArrayTarget: true,
	}
	draw.Leftover = map[Target]string{}
	for key, buffer := range f.optional("leftover").entries() {
		target := enum(key, ParameterTarget, IndirectTarget, ElementTarget)
		if used[target] {
			key.fail("this draw binds its own %s", target)
		}
		draw.Leftover[target] = d.bufferName(buffer)
	}
	for _, name := range f.optional("unbound").oneOrMore() {
		target := enum(name, ParameterTarget, IndirectTarget, ElementTarget, VertexArrayTarget)
		if !used[target] || draw.Indirect == nil {
			name.fail("`unbound` is for a binding that an indirect draw needs, and this draw needs no %s", target)
		}
		draw.Unbound = append(draw.Unbound, target)
	}
}
