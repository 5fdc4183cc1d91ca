package scene

import (
	"math"
	"slices"

	"github.com/glcheck/glcheck/scene/internal/codec"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

func programKey(call *Call) codec.Key {
	return key("program", codec.Name(&call.Program).Required(), "One of the scene's programs.")
}

// inputKeys are the keys that a draw and a dispatch share. The table must call [Call.ensureMaps].
func (c *coder) inputKeys(call *Call) []codec.Key {
	return []codec.Key{
		key("bind", c.bindings(call), "GLSL block or uniform names, or units such as texture:0, and the resources that they get."),
		key("uniforms", codec.Map(&call.Uniforms, codec.AnyKey(codec.Numbers)), "Uniform names and their values. Matrices go column by column."),
		key("seamless_cubes", codec.Bool(&call.SeamlessCubes), "GL_TEXTURE_CUBE_MAP_SEAMLESS."),
		conditionKey(&call.Condition),
	}
}

func (c *Call) ensureMaps() {
	ensure(&c.Bind)
	ensure(&c.Uniforms)
}

func conditionKey(p **Condition) codec.Key {
	condition := func(c *Condition) codec.Value {
		return codec.Table{Short: true, Keys: []codec.Key{
			key("buffer", codec.Name(&c.Buffer).Required(), "That of an earlier query."),
			key("offset", codec.Int(&c.Offset), "That of the query."),
			key("inverted", codec.Bool(&c.Inverted), "The step runs if no sample passed."),
			key("wait", codec.Not(&c.NoWait), "If false, the driver may run the step whatever the result."),
		}}.Value()
	}
	return key("condition", codec.Pointer(p, condition).OrOff().Named("condition"), "The step runs only if a sample passed in a query.")
}

func (c *coder) dispatch(d *Dispatch) codec.Value {
	count := func(axis int) codec.Value { return codec.Default(&d.Groups[axis], new(1), codec.Int) }
	indirect := codec.Table{Short: true, Keys: []codec.Key{
		key("buffer", codec.Name(&d.Indirect), ""),
		key("commands", codec.Name(&d.Indirect).Alias(), "Another name for buffer."),
		key("offset", codec.Int(&d.IndirectOffset), "In bytes."),
	}, Finish: func(n *tree.Node) {
		d.Groups = [3]int{1, 1, 1}
		if n.IsMap() {
			n.ExactlyOne("buffer", "commands")
		}
	}}
	keys := []codec.Key{
		programKey(&d.Call),
		key("groups", codec.Tuple(1, count(0), count(1), count(2)).OmitIf(d.Indirect != ""), "[x, y, z] workgroups."),
		key("indirect", indirect.Value(), "The buffer that holds the group counts."),
	}
	return codec.Table{Keys: append(keys, c.inputKeys(&d.Call)...), Finish: func(n *tree.Node) {
		n.ExactlyOne("groups", "indirect")
		d.ensureMaps()
	}}.Value()
}

func (c *coder) draw(d *Draw) codec.Value {
	isAttached := len(d.Attachments()) > 0
	size := codec.Tuple(2, codec.Between(&d.Width, 1, maxImageSide), codec.Between(&d.Height, 1, maxImageSide))
	keys := slices.Concat([]codec.Key{programKey(&d.Call)}, c.attachmentKeys(&d.Color, &d.ColorViews, &d.Depth, &d.DepthView), []codec.Key{
		key("size", size.OmitIf(isAttached), "[width, height] of a draw with no attachments."),
		key("samples", codec.Between(&d.Samples, 1, MaxSampleCount).OmitIf(d.Samples <= 1), "Of a draw with no attachments."),
		key("attributes", codec.Map(&d.Attributes, codec.AnyKey(c.attribute)), "Vertex inputs by name."),
		key("constants", codec.Map(&d.Constants, codec.AnyKey(constant)), "Values of vertex inputs that no attribute feeds."),
		key("indices", indices(d), "The index buffer, or {buffer, type}."),
		key("restart", codec.Pointer(&d.Restart, restart).OrOff(), "The primitive restart index, or fixed for the highest."),
		key("topology", topology(&d.Topology), ""),
		key("vertices", vertices(&d.Vertices).OmitIf(d.Indirect != nil), "A direct draw."),
		key("indirect", codec.Pointer(&d.Indirect, indirect), "A multi-draw from a buffer."),
	}, c.inputKeys(&d.Call), []codec.Key{
		stateKey(&d.State),
		key("query", codec.Pointer(&d.Query, query).OrOff(), "The buffer that gets the count of samples that pass."),
		key("leftover", leftover(&d.Leftover), "Buffers that an earlier call left bound."),
		key("unbound", enums(&d.Unbound, targets), "Bindings that the draw needs and lacks."),
		key("expect_error", enums(&d.ExpectErrors, glErrors), "What glGetError must return; a list allows any of them."),
	})
	return codec.Table{Keys: keys, Finish: func(n *tree.Node) {
		n.ExactlyOne("vertices", "indirect")
		if len(d.Attachments()) > 0 {
			n.Forbid("is for a draw with no attachments", "size", "samples")
			d.Width, d.Height = c.scene.framebufferSize(d)
		} else {
			d.Samples = max(d.Samples, 1)
		}
		d.ensureMaps()
		ensure(&d.Attributes)
		ensure(&d.Leftover)
	}}.Value()
}

func enums[T ~string](p *[]T, known []T) codec.Value {
	return codec.List(p, func(p *T) codec.Value { return codec.Enum(p, known...) })
}

func topology(t *Topology) codec.Value {
	isUnsupported := func(n *tree.Node) bool {
		return slices.Contains([]string{"patches", "lines_adjacency", "line_strip_adjacency", "triangles_adjacency", "triangle_strip_adjacency"}, n.Word())
	}
	v := codec.EnumWithDefault(t, append(slices.Clip(topologies), "strip", "fan")...)
	read := v.Read
	v.Read = func(n *tree.Node) {
		if isUnsupported(n) {
			panic((&fault{message: "glcheck has no geometry or tessellation shaders, so it does not draw " + n.Text, unsupported: true}).in(n, nil))
		}
		read(n)
		if *t == "strip" || *t == "fan" {
			*t = "triangle_" + *t
		}
	}
	return v
}

// constant fills in the components that are left out, as glVertexAttrib does.
func constant(p *[]float64) codec.Value {
	return codec.Numbers(p).Then(func(*tree.Node) {
		defaults := []float64{0, 0, 0, 1}
		*p = append(*p, defaults[min(len(*p), len(defaults)):]...)
	})
}

func indices(d *Draw) codec.Value {
	indexType := codec.Words(&d.IndexType, map[string]Number{"uint": Uint, "ushort": Ushort, "ubyte": Ubyte})
	keys := []codec.Key{key("buffer", codec.Name(&d.Indices).Required(), ""), key("type", indexType, "By default that of the buffer.")}
	return codec.Table{Keys: keys, Short: true}.Value().OmitIf(d.Indices == "")
}

func restart(r *Restart) codec.Value {
	fixed := codec.Words(&r.Fixed, map[string]bool{"fixed": true, "true": true})
	v := codec.Between(&r.Index, 0, math.MaxUint32).Or(func(n *tree.Node) bool { return n.Word() == "fixed" || n.Word() == "true" }, fixed)
	if r.Fixed {
		return v.WrittenBy(fixed.Write)
	}
	return v
}

func query(q *Query) codec.Value {
	return codec.Table{Short: true, Keys: []codec.Key{
		key("buffer", codec.Name(&q.Buffer).Required(), "It gets the result, as one word."),
		key("offset", codec.Int(&q.Offset), "In bytes."),
		key("kind", codec.EnumWithDefault(&q.Kind, queryKinds...), ""),
		key("continues", codec.Bool(&q.Continues), "Goes on with the query of the previous draw."),
	}}.Value()
}

func vertices(v *Vertices) codec.Value {
	return codec.Object(
		key("count", codec.Int(&v.Count).Required(), ""),
		key("first", codec.Int(&v.First), ""),
		key("instances", codec.Default(&v.Instances, new(1), codec.Int), ""),
		key("base_instance", codec.Int(&v.BaseInstance), ""),
		key("base_vertex", codec.Int(&v.BaseVertex), ""),
	)
}

func indirect(in *Indirect) codec.Value {
	return codec.Object(
		key("commands", codec.Name(&in.Commands).Required(), "The buffer of records."),
		key("offset", codec.Int(&in.Offset), "In bytes."),
		key("stride", codec.Int(&in.Stride), "In bytes; 0 is tightly packed."),
		key("count", codec.Name(&in.Count), "The parameter buffer. Without one, max records are drawn."),
		key("count_offset", codec.Int(&in.CountOffset), "In bytes."),
		key("max", codec.Int(&in.Max).Required(), ""),
	)
}

func leftover(p *map[Target]string) codec.Value {
	buffers := make([]string, len(bufferTargets))
	var keys []codec.Key
	for i, target := range bufferTargets {
		buffers[i] = (*p)[target]
		keys = append(keys, key(string(target), codec.Name(&buffers[i]), ""))
	}
	v := codec.Object(keys...)
	v.Read = func(n *tree.Node) { // a target may also be spelt as in OpenGL
		ensure(p)
		for target, buffer := range n.Entries() {
			(*p)[tree.Choice(target, bufferTargets...)] = buffer.Name()
		}
	}
	return v
}

func (c *coder) attribute(a *Attribute) codec.Value {
	type kind struct {
		Number
		Packing
	}
	kinds := map[string]kind{}
	for name, number := range elementTypes {
		kinds[name] = kind{Number: number}
	}
	for _, packing := range packings {
		kinds[string(packing)] = kind{Uint, packing}
	}
	given := kind{a.Type, a.Packing}
	own, isWhole := c.scene.elementType(a)
	return codec.Table{Keys: []codec.Key{
		key("buffer", c.bufferName(&a.Buffer).Required(), ""),
		key("components", codec.Int(&a.Components).Required(), "1 to 4."),
		key("type", codec.Words(&given, kinds).OmitIf(isWhole && given == kind{Number: own}), "By default that of the buffer's elements."),
		key("offset", codec.Between(&a.Offset, 0, maxResourceBytes), "In bytes."),
		key("stride", codec.Int(&a.Stride).OmitIf(a.Stride == a.bytes()), "In bytes. By default vertices are tightly packed."),
		key("divisor", codec.Int(&a.Divisor), ""),
		key("normalized", codec.Bool(&a.Normalized), ""),
		key("bgra", codec.Bool(&a.BGRA), "The first and third component change places."),
	}, Finish: func(n *tree.Node) {
		a.Type, a.Packing = given.Number, given.Packing
		if !n.Has("type") {
			a.Type, isWhole = c.scene.elementType(a)
			if !isWhole {
				n.Fail("`offset` and `stride` are in bytes, and must keep to the elements of `%s`", a.Buffer)
			}
		}
		if a.Stride == 0 {
			a.Stride = a.bytes()
		}
	}}.Value()
}

// elementType returns the type of the buffer's element that an attribute starts in,
// and whether it starts with it.
func (s *Scene) elementType(a *Attribute) (number Number, isWhole bool) {
	b := s.Buffers[a.Buffer]
	if b == nil {
		return Number{}, false
	}
	index, isWhole := b.elementAt(a.Offset)
	return b.Type(index), isWhole
}
