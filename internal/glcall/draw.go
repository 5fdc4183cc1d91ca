package glcall

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

func (b *builder) draw(index int) {
	d := b.scene.Steps[index].Draw
	p := b.programs[d.Program]
	if p == nil {
		b.withinQuery(index, func() {}) // later steps may need the query
		return
	}
	b.use(p, &d.Call) // before the attachments, so that a texture that is both sampled and attached has the sampler's parameters
	layout := b.layoutOf(d.Framebuffer())
	if len(d.Attachments()) == 0 {
		layout.width, layout.height, layout.samples = d.Width, d.Height, d.Samples
	}
	b.bindFramebuffer(layout)
	b.set("glViewport", rectangle(*cmp.Or(d.State.Viewport, &scene.Rect{Width: d.Width, Height: d.Height})))
	b.setState(&d.State)
	b.setRestart(d.Restart)

	buffers := boundBuffers(d)
	var vertexArray *Variable
	if !slices.Contains(d.Unbound, scene.VertexArrayTarget) {
		vertexArray = b.vertexArray(p, d.Attributes, buffers[scene.ElementTarget])
	}
	b.bind(piece{function: "glBindVertexArray"}, vertexArray, "glBindVertexArray", orNone(vertexArray))
	b.bindBuffer("GL_DRAW_INDIRECT_BUFFER", buffers[scene.IndirectTarget])
	b.bindBuffer("GL_PARAMETER_BUFFER", buffers[scene.ParameterTarget])

	undo := b.setConstants(p, d.Constants)
	b.withinQuery(index, func() { b.conditionally(d.Condition, func() { b.submit(d) }) })
	b.current = append(b.current, undo...)
}

// boundBuffers returns the buffer at each target of a draw.
func boundBuffers(d *scene.Draw) map[scene.Target]string {
	names := map[scene.Target]string{scene.ElementTarget: d.Indices}
	if d.Indirect != nil {
		names[scene.IndirectTarget], names[scene.ParameterTarget] = d.Indirect.Commands, d.Indirect.Count
	}
	maps.Copy(names, d.Leftover)
	for _, target := range d.Unbound {
		delete(names, target)
	}
	return names
}

func (b *builder) submit(d *scene.Draw) {
	mode, v, in := enum(d.Topology), d.Vertices, d.Indirect
	form, indexType, indexBytes := "Arrays", group{}, 0
	if d.Indices != "" {
		index := b.scene.IndexType(d)
		form, indexType, indexBytes = "Elements", group{typeOf(index)}, int(index.Bits/8)
	}
	switch {
	case in != nil && in.Count != "":
		b.call("glMultiDraw"+form+"IndirectCount", mode, indexType, Offset(in.Offset), ints(in.CountOffset, in.Max, in.Stride))
	case in != nil:
		b.call("glMultiDraw"+form+"Indirect", mode, indexType, Offset(in.Offset), ints(in.Max, in.Stride))
	case d.Indices != "":
		b.call("glDrawElementsInstancedBaseVertexBaseInstance", mode, Int(v.Count), indexType, Offset(v.First*indexBytes), ints(v.Instances, v.BaseVertex, v.BaseInstance))
	default:
		b.call("glDrawArraysInstancedBaseInstance", mode, ints(v.First, v.Count, v.Instances, v.BaseInstance))
	}
}

// An input is one location of a vertex input: the whole variable, a column of a matrix or an element of an array.
type input struct {
	number scene.Number
	first  *Variable // the location of the whole variable
	slot   int
}

// input finds the input that a key such as "position" or "model[2]" names, if it is active.
func (b *builder) input(p *program, key string) (in input, active bool) {
	name, slot := splitElement(key)
	in.number, active = p.Inputs[name]
	if active {
		in.first, in.slot = b.ask(p, name, "location", "glGetAttribLocation", Text(name)), slot
	}
	return in, active
}

var packings = map[scene.Packing]Enum{
	scene.Int2101010: "GL_INT_2_10_10_10_REV", scene.Uint2101010: "GL_UNSIGNED_INT_2_10_10_10_REV", scene.Float10F11F11F: "GL_UNSIGNED_INT_10F_11F_11F_REV",
}

func (b *builder) vertexArray(p *program, attributes map[string]scene.Attribute, indices string) *Variable {
	type description struct {
		program             *program
		attributes, indices string
	}
	return shared(b, description{p, fmt.Sprintf("%#v", attributes), indices}, func() *Variable {
		object := b.create("VertexArrays", "vertex", "array")
		for _, key := range slices.Sorted(maps.Keys(attributes)) {
			in, active := b.input(p, key)
			if active {
				b.setAttribute(object, in, attributes[key])
			}
		}
		if indices != "" {
			b.prepare.call("glVertexArrayElementBuffer", object, b.objects[indices])
		}
		return object
	})
}

// setAttribute feeds an input through the binding point of the same number, as a new vertex array does.
func (b *builder) setAttribute(vertexArray *Variable, in input, a scene.Attribute) {
	set := func(function string, args ...Arg) {
		b.prepare.callIf(in.first, function, vertexArray, plus(in.first, in.slot), group(args))
	}
	dataType, components := cmp.Or(packings[a.Packing], typeOf(a.Type)), Arg(Int(a.Components))
	if a.BGRA {
		components = Enum("GL_BGRA")
	}
	if in.number == scene.Float {
		set("glVertexArrayAttribFormat", components, dataType, boolean(a.Normalized), Int(0))
	} else {
		set("glVertexArrayAttribIFormat", components, dataType, Int(0))
	}
	set("glVertexArrayVertexBuffer", b.objects[a.Buffer], ints(a.Offset, a.Stride))
	if a.Divisor != 0 {
		set("glVertexArrayBindingDivisor", Int(a.Divisor))
	}
	set("glEnableVertexArrayAttrib")
}

// setConstants sets the inputs that no attribute feeds. Programs share locations, so it
// returns the calls that give those their initial value again.
func (b *builder) setConstants(p *program, constants map[string][]float64) (undo sequence) {
	for _, key := range slices.Sorted(maps.Keys(constants)) {
		in, active := b.input(p, key)
		if !active {
			continue
		}
		for values := range slices.Chunk(constants[key], 4) {
			components, location := []float64{0, 0, 0, 1}, plus(in.first, in.slot)
			undo.callIf(in.first, "glVertexAttrib4f", location, floats(components...))
			copy(components, values)
			function := "glVertexAttrib" + string(either(in.number == scene.Float, "4", "I4")) + vectorSuffix(in.number)
			b.current.callIf(in.first, function, location, array(in.number, components...))
			in.slot++
		}
	}
	return undo
}
