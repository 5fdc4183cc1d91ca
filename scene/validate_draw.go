package scene

import (
	"math"
	"slices"
)

var (
	topologies = []Topology{Triangles, TriangleStrip, TriangleFan, Points, Lines, LineStrip, LineLoop}
	packings   = []Packing{Int2101010, Uint2101010, Float10F11F11F}
	glErrors   = []GLError{NoError, InvalidEnum, InvalidValue, InvalidOperation}

	bufferTargets = []Target{ParameterTarget, IndirectTarget, ElementTarget}
	targets       = []Target{ParameterTarget, IndirectTarget, ElementTarget, VertexArrayTarget}
)

func (v *validator) draw(d *Draw) {
	v.call(&d.Call, Vertex)
	v.framebuffer(d.Color, d.ColorViews, Part{d.Depth, d.DepthView})
	v.drawSize(d)
	for name, attribute := range sorted(d.Attributes) {
		v.at("attributes").at(name).attribute(attribute)
	}
	for name, value := range sorted(d.Constants) {
		if len(value) != 4 {
			v.at("constants").at(name).fail("a constant input has 4 components, not %d", len(value))
		}
	}
	v.at("indices").indices(d)
	oneOf(v.at("topology"), d.Topology, topologies)
	v.at("state").state(&d.State)
	if d.Indirect != nil {
		v.at("indirect").indirect(d.Indirect)
	} else {
		v.at("vertices").vertices(d.Vertices, d.Indices != "")
	}
	v.leftoverAndUnbound(d)
	for i, expected := range d.ExpectErrors {
		oneOf(v.at("expect_error").item(i), expected, glErrors)
	}
	// OpenGL 4.6 requires only one draw buffer for dual-source blending (section 17.3.6.3), and no driver
	// offers more.
	for i := 1; i < len(d.Color); i++ {
		dualSource := d.State.Output(0).Blend.usesSecondSource() || d.State.Output(i).Blend.usesSecondSource()
		if dualSource && d.Color[i] != "" {
			v.at("color").item(i).fail("blending with a second source allows one draw buffer")
		}
	}
}

// framebufferSize returns the size that a draw's attachments have in common (section 9.2).
func (s *Scene) framebufferSize(d *Draw) (width, height int) {
	width, height = maxImageSide, maxImageSide
	color, depth := d.Framebuffer()
	for _, p := range append(color, depth) {
		if m := s.Images[p.Resource]; m != nil {
			w, h := m.Size(max(p.View.Level, 0))
			width, height = min(width, w), min(height, h)
		}
	}
	return width, height
}

func (v *validator) drawSize(d *Draw) {
	if len(d.Attachments()) == 0 {
		if d.Width == 0 && d.Height == 0 {
			v.fail("a draw needs `color` or `depth`, or a `size` if it has no attachments")
		}
		v.at("size").item(0).between(d.Width, 1, maxImageSide)
		v.at("size").item(1).between(d.Height, 1, maxImageSide)
		v.at("samples").between(d.Samples, 0, MaxSampleCount)
		return
	}
	if width, height := v.framebufferSize(d); d.Width != width || d.Height != height {
		v.fail("Width and Height must be those of the attachments, %d and %d, and are %d and %d", width, height, d.Width, d.Height)
	}
	if d.Samples != 0 {
		v.at("samples").fail("`samples` is for a draw with no attachments")
	}
}

// attribute follows OpenGL 4.6, section 10.3.1.
func (v *validator) attribute(a Attribute) {
	v.at("buffer").bufferNamed(a.Buffer)
	v.at("type").elementType(a.Type)
	emptyOrOneOf(v.at("type"), a.Packing, packings)
	v.at("components").between(a.Components, 1, 4)
	v.at("offset").between(a.Offset, 0, maxResourceBytes)
	if a.Stride == 0 {
		v.at("stride").fail("the stride is never 0; tightly packed vertices are %d bytes apart", a.bytes())
	}
	v.at("stride").between(a.Stride, 1, math.MaxInt32)
	v.at("divisor").between(a.Divisor, 0, math.MaxInt32)
	switch size := int(a.Type.Bits / 8); {
	case a.Offset%size != 0 || a.Stride%size != 0:
		v.fail("`offset` and `stride` are in bytes, and must be multiples of %d, the size of the type", size)
	case a.Packing != "" && a.Type != Uint:
		v.at("type").fail("a packed attribute has the type uint")
	case a.Packing != "" && a.Components != a.Packing.components():
		v.at("components").fail("%s has %d components", a.Packing, a.Packing.components())
	case a.BGRA && (a.Components != 4 || !a.Normalized || a.Type != Ubyte && a.Packing == ""):
		v.at("bgra").fail("`bgra` needs 4 normalized components, of the type ubyte or packed as 2_10_10_10")
	}
}

func (p Packing) components() int {
	if p == Float10F11F11F {
		return 3
	}
	return 4
}

// bytes returns the size of the attribute of one vertex.
func (a Attribute) bytes() int {
	if a.Packing != "" {
		return 4
	}
	return a.Components * int(a.Type.Bits/8)
}

func (v *validator) indices(d *Draw) {
	if d.Indices == "" && d.IndexType == (Number{}) {
		return
	}
	v.at("buffer").bufferNamed(d.Indices)
	if !slices.Contains([]Number{Uint, Ushort, Ubyte}, v.IndexType(d)) {
		v.fail("an index buffer has the type uint, ushort or ubyte, unless the draw gives one of those as its `type`")
	}
}

func (v *validator) vertices(vertices Vertices, indexed bool) {
	v.at("count").between(vertices.Count, 0, math.MaxInt32)
	v.at("first").between(vertices.First, 0, math.MaxInt32)
	v.at("instances").between(vertices.Instances, 0, math.MaxInt32)
	v.at("base_instance").between(vertices.BaseInstance, 0, math.MaxUint32)
	v.at("base_vertex").between(vertices.BaseVertex, math.MinInt32, math.MaxInt32)
	if !indexed && vertices.BaseVertex != 0 {
		v.at("base_vertex").fail("`base_vertex` needs `indices`")
	}
}

// indirect accepts values that OpenGL answers with an error, since a scene may test for that error.
func (v *validator) indirect(in *Indirect) {
	v.at("commands").bufferNamed(in.Commands)
	v.at("offset").between(in.Offset, 0, math.MaxInt32)
	v.at("stride").between(in.Stride, math.MinInt32, math.MaxInt32)
	v.at("count_offset").between(in.CountOffset, 0, math.MaxInt32)
	v.at("max").between(in.Max, math.MinInt32, math.MaxInt32)
	if in.Count != "" {
		v.at("count").bufferNamed(in.Count)
	} else if in.CountOffset != 0 {
		v.at("count_offset").fail("`count_offset` needs `count`")
	}
}

func (d *Draw) uses(target Target) bool {
	switch target {
	case ParameterTarget:
		return d.Indirect != nil && d.Indirect.Count != ""
	case IndirectTarget:
		return d.Indirect != nil
	case ElementTarget:
		return d.Indices != ""
	}
	return true
}

func (v *validator) leftoverAndUnbound(d *Draw) {
	for target, buffer := range sorted(d.Leftover) {
		at := v.at("leftover").at(string(target))
		oneOf(at, target, bufferTargets)
		if d.uses(target) {
			at.fail("this draw binds its own %s", target)
		}
		at.bufferNamed(buffer)
	}
	for i, target := range d.Unbound {
		at := v.at("unbound").item(i)
		oneOf(at, target, targets)
		if !d.uses(target) || d.Indirect == nil {
			at.fail("`unbound` is for a binding that an indirect draw needs, and this draw needs no %s", target)
		}
	}
}
