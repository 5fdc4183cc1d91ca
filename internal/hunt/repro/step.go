package repro

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// steps creates the objects first, so that nothing comes between the commands that could hide a race.
func (w *writer) steps() {
	commands := make([]func(), len(w.Scene.Steps))
	for i := range commands {
		commands[i] = w.prepare(&w.Scene.Steps[i], w.linked[i])
	}
	w.line("glFinish();")
	for i, command := range commands {
		if command == nil {
			continue
		}
		step := fmt.Sprintf("step %d", i+1)
		w.paragraph(step + ": " + string(w.Scene.Steps[i].Kind()))
		command()
		if legal := w.Errors[i]; len(legal) > 0 {
			w.line("expect_error(%s, %d, %s);", quoted(step), len(legal), array("GLenum", legal, errorEnum))
		}
	}
}

func errorEnum(e scene.GLError) string {
	if e == scene.NoError {
		return "GL_NO_ERROR"
	}
	return enum(e)
}

// prepare writes the objects that a step needs, and returns what writes its
// commands. It returns nil for a step whose program does not link.
func (w *writer) prepare(step *scene.Step, program string) func() {
	switch {
	case step.Clear != nil:
		return func() { w.clear(step.Clear) }
	case step.Copy != nil:
		return func() { w.copy(step.Copy) }
	case step.Resolve != nil:
		return w.prepareResolve(step.Resolve)
	case step.Call() == nil:
		return func() { w.line("glMemoryBarrier(%s);", barrierBits(step.Barrier)) }
	case program == "":
		return nil
	case step.Dispatch != nil:
		return func() { w.dispatch(step.Dispatch, program) }
	}
	return w.prepareDraw(step.Draw, program)
}

func barrierBits(b scene.Barrier) string {
	if b == scene.AllBarriers {
		return "GL_ALL_BARRIER_BITS"
	}
	return strings.Join(each(strings.Split(b.String(), ", "), func(bit string) string { return enum(bit) + "_BARRIER_BIT" }), " | ")
}

func (w *writer) clear(c *scene.Clear) {
	switch b, id := w.Scene.Buffers[c.Resource], w.objects[c.Resource]; {
	case b == nil:
		w.clearTexture(c.Resource, c.Value)
	case len(b.Record) > 1 || len(c.Value) > 1:
		w.line("glNamedBufferSubData(%s, 0, %d, %s);", id, b.Size(), w.content(c.Resource+" clear", b, b.Filled(c.Value), 1))
	default:
		element := b.Record[0]
		w.line("glClearNamedBufferData(%s, GL_R%dUI, GL_RED_INTEGER, %s, &(%s){%s});", id, element.Bits,
			dataType(scene.Number{Bits: element.Bits}), cType(element), literal(element, element.Code(c.Value[0])))
	}
}

func (w *writer) copy(t *scene.Transfer) {
	from, to := w.objects[t.From], w.objects[t.To]
	if m := w.Scene.Images[t.From]; m != nil {
		w.line("glCopyImageSubData(%s, %s, 0, 0, 0, 0, %s, %[2]s, 0, 0, 0, 0, %[4]d, %d, %d);", from, textureTarget(m), to, m.Width, m.Height, m.Layers)
		return
	}
	w.line("glCopyNamedBufferSubData(%s, %s, 0, 0, %d);", from, to, min(w.Scene.Buffers[t.From].Size(), w.Scene.Buffers[t.To].Size()))
}

func (w *writer) prepareResolve(t *scene.Transfer) func() {
	m, planes := w.Scene.Images[t.From], "GL_COLOR_BUFFER_BIT"
	from, to := &scene.Draw{Color: []string{t.From}}, &scene.Draw{Color: []string{t.To}}
	if m.Format.IsDepth() {
		from, to, planes = &scene.Draw{Depth: t.From}, &scene.Draw{Depth: t.To}, "GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT"
	}
	source, target := w.framebuffer(from), w.framebuffer(to)
	return func() {
		w.setState(&scene.State{}, m.Width, m.Height)
		w.line("glBlitNamedFramebuffer(%s, %s, 0, 0, %d, %d, 0, 0, %[3]d, %d, %s, GL_NEAREST);", source, target, m.Width, m.Height, planes)
	}
}

func (w *writer) dispatch(d *scene.Dispatch, program string) {
	w.use(program, &d.Call)
	if d.Indirect == "" {
		w.line("glDispatchCompute(%d, %d, %d);", d.Groups[0], d.Groups[1], d.Groups[2])
		return
	}
	w.line("glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, %s);", w.objects[d.Indirect])
	w.line("glDispatchComputeIndirect(%d);", d.IndirectOffset)
}

func (w *writer) prepareDraw(d *scene.Draw, program string) func() {
	framebuffer, vertices := w.framebuffer(d), w.vertexArray(d, program)
	return func() {
		w.set("framebuffer", "", "glBindFramebuffer(GL_DRAW_FRAMEBUFFER, %s);", framebuffer)
		w.setState(&d.State, d.Width, d.Height)
		w.use(program, &d.Call)
		w.line("glBindVertexArray(%s);", vertices)
		w.drawBindings(d)
		w.submit(d)
	}
}

func (w *writer) drawBindings(d *scene.Draw) {
	names := map[scene.Target]string{scene.ElementTarget: d.Indices}
	if d.Indirect != nil {
		names[scene.IndirectTarget], names[scene.ParameterTarget] = d.Indirect.Commands, d.Indirect.Count
	}
	maps.Copy(names, d.Leftover)
	for _, target := range d.Unbound {
		delete(names, target)
	}
	if elements := names[scene.ElementTarget]; elements != "" { // it belongs to the vertex array, which is new
		w.line("glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, %s);", w.objects[elements])
	}
	bind := func(target scene.Target, call string) {
		w.set(call, fmt.Sprintf(call, "0"), call, cmp.Or(w.objects[names[target]], "0"))
	}
	bind(scene.IndirectTarget, "glBindBuffer(GL_DRAW_INDIRECT_BUFFER, %s);")
	bind(scene.ParameterTarget, "glBindBuffer(GL_PARAMETER_BUFFER, %s);")
	if slices.Contains(d.Unbound, scene.VertexArrayTarget) {
		w.line("glBindVertexArray(0);")
	}
}

func (w *writer) submit(d *scene.Draw) {
	mode, v, in, indices := enum(d.Topology), d.Vertices, d.Indirect, w.Scene.Buffers[d.Indices]
	form := "Arrays"
	if indices != nil && in != nil {
		form, mode = "Elements", mode+", "+dataType(indices.Record[0])
	}
	switch {
	case in != nil && in.Count != "":
		w.line("glMultiDraw%sIndirectCount(%s, (void *)%d, %d, %d, %d);", form, mode, in.Offset, in.CountOffset, in.Max, in.Stride)
	case in != nil:
		w.line("glMultiDraw%sIndirect(%s, (void *)%d, %d, %d);", form, mode, in.Offset, in.Max, in.Stride)
	case indices != nil:
		w.line("glDrawElementsInstancedBaseVertexBaseInstance(%s, %d, %s, (void *)%d, %d, %d, %d);",
			mode, v.Count, dataType(indices.Record[0]), indices.Offset(v.First), v.Instances, v.BaseVertex, v.BaseInstance)
	default:
		w.line("glDrawArraysInstancedBaseInstance(%s, %d, %d, %d, %d);", mode, v.First, v.Count, v.Instances, v.BaseInstance)
	}
}

func (w *writer) vertexArray(d *scene.Draw, program string) string {
	id := w.variable("vertex", "array")
	w.line("GLuint %s;", id)
	w.line("glCreateVertexArrays(1, &%s);", id)
	for _, key := range slices.Sorted(maps.Keys(d.Attributes)) {
		a, slot := d.Attributes[key], 0
		name, subscript, _ := strings.Cut(key, "[")
		_, _ = fmt.Sscanf(subscript, "%d]", &slot) // without a subscript it stays 0
		conversion := fmt.Sprintf("conversion_for(%s, %s)", program, quoted(name))
		switch {
		case a.Type == scene.Float:
			conversion = "GL_FLOAT"
		case a.Normalized:
			conversion += " == GL_INT ? GL_INT : GL_UNSIGNED_NORMALIZED"
		}
		w.line("set_attribute(%s, glGetAttribLocation(%s, %s), %d, %s, %d, %s, %s, %d, %d, %d);", id, program, quoted(name), slot,
			w.objects[a.Buffer], a.Components, dataType(a.Type), conversion, a.Offset, a.Stride, a.Divisor)
	}
	return id
}

func (w *writer) framebuffer(d *scene.Draw) string {
	key := fmt.Sprintf("%q %q %d %d %d", d.Color, d.Depth, d.Width, d.Height, d.Samples)
	if id, ok := w.framebuffers[key]; ok {
		return id
	}
	id := w.variable("frame", "buffer")
	w.framebuffers[key] = id
	w.body.WriteByte('\n')
	w.line("GLuint %s;", id)
	w.line("glCreateFramebuffers(1, &%s);", id)
	buffers := []string{"GL_NONE"}
	for i, name := range d.Color {
		buffers = append(buffers[:i], fmt.Sprint("GL_COLOR_ATTACHMENT", i))
		w.line("glNamedFramebufferTexture(%s, %s, %s, 0);", id, buffers[i], w.objects[name])
	}
	if len(d.Color) != 1 {
		w.line("glNamedFramebufferDrawBuffers(%s, %d, (GLenum[]){%s});", id, len(buffers), strings.Join(buffers, ", "))
		w.line("glNamedFramebufferReadBuffer(%s, %s);", id, buffers[0])
	}
	switch depth := w.Scene.Images[d.Depth]; {
	case depth != nil && depth.Format == scene.Depth24Stencil8:
		w.line("glNamedFramebufferTexture(%s, GL_DEPTH_STENCIL_ATTACHMENT, %s, 0);", id, w.objects[d.Depth])
	case depth != nil:
		w.line("glNamedFramebufferTexture(%s, GL_DEPTH_ATTACHMENT, %s, 0);", id, w.objects[d.Depth])
	case len(d.Color) == 0:
		w.line("glNamedFramebufferParameteri(%s, GL_FRAMEBUFFER_DEFAULT_WIDTH, %d);", id, d.Width)
		w.line("glNamedFramebufferParameteri(%s, GL_FRAMEBUFFER_DEFAULT_HEIGHT, %d);", id, d.Height)
		if d.Samples > 1 {
			w.line("glNamedFramebufferParameteri(%s, GL_FRAMEBUFFER_DEFAULT_SAMPLES, %d);", id, d.Samples)
			w.line("glNamedFramebufferParameteri(%s, GL_FRAMEBUFFER_DEFAULT_FIXED_SAMPLE_LOCATIONS, GL_TRUE);", id)
		}
	}
	w.line(`if (glCheckNamedFramebufferStatus(%s, GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) cannot_run("a framebuffer is incomplete");`, id)
	return id
}

func sortedValues(m map[string]string) []string { return slices.Sorted(maps.Values(m)) }
