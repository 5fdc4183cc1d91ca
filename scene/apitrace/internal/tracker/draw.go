package tracker

import (
	"cmp"
	"math"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracefile"
)

// A drawCall is a draw that is being put together.
type drawCall struct {
	scene.Draw
	mode    gl.Enum
	linked  *linked
	isEmpty bool
}

// A run is the arguments of one direct draw.
type run struct {
	count, first, instances, baseVertex, baseInstance int
	indices                                           tracefile.Value // an offset into the element buffer, or client memory
}

var (
	topologies = map[gl.Enum]scene.Topology{
		gl.POINTS: scene.Points, gl.LINES: scene.Lines, gl.LINE_STRIP: scene.LineStrip, gl.LINE_LOOP: scene.LineLoop,
		gl.TRIANGLES: scene.Triangles, gl.TRIANGLE_STRIP: scene.TriangleStrip, gl.TRIANGLE_FAN: scene.TriangleFan,
		gl.QUADS: scene.Triangles, gl.QUAD_STRIP: scene.Triangles, gl.POLYGON: scene.Triangles,
		gl.LINES_ADJACENCY: "", gl.LINE_STRIP_ADJACENCY: "", gl.TRIANGLES_ADJACENCY: "", gl.TRIANGLE_STRIP_ADJACENCY: "", gl.PATCHES: "",
	}
	indexTypes = map[gl.Enum]scene.Number{gl.UNSIGNED_BYTE: scene.Ubyte, gl.UNSIGNED_SHORT: scene.Ushort, gl.UNSIGNED_INT: scene.Uint}
)

// drawWrites names all that a draw could change, for a gap.
func (t *Tracker) drawWrites() []string {
	names := append(t.boundWrites(), t.feedbackWrites()...)
	if !t.enabled[gl.RASTERIZER_DISCARD] {
		names = append(names, t.attachmentWrites(t.drawFramebuffer)...)
	}
	if q := t.occlusionQuery(); q != nil {
		q.isUnknown, names = true, append(names, t.use(q.result))
	}
	return names
}

// draw emits a draw. The function vertices fills in the part that differs between glDrawArrays, glDrawElements
// and the rest.
func (t *Tracker) draw(mode gl.Enum, vertices func(*drawCall)) {
	d := &drawCall{mode: mode}
	t.staged = nil
	d.Topology = translate(t, topologies, mode)
	t.require(!d.hasPolygons() || !t.isCore, gl.INVALID_ENUM, "the core profile has no quads or polygons")
	t.boundVertexArray(nil)
	t.guardWrites(t.drawWrites, func() {
		f := t.drawTarget()
		vertices(d)
		condition, runs := t.currentCondition()
		if d.isEmpty || !runs {
			return
		}
		d.linked = t.drawProgram(f)
		t.requireSupportedState(d.Topology, f)
		d.State = t.rasterState()
		t.requireSupportedProgram(d)
		t.attachTo(&d.Draw, f)
		t.feed(&d.Draw, d.linked)
		bindings := t.bind(d.linked)
		d.Call, d.Query = bindings.finish(condition), t.countSamples()
		t.emit(scene.Step{Draw: &d.Draw})
		if len(d.Color) > 0 && !d.State.RasterizerDiscard {
			t.touch(t.viewport)
		}
		if captured := t.feedbackWrites(); captured != nil {
			t.addGap("it captures vertices with transform feedback", captured...)
		}
	})
}

func (t *Tracker) drawProgram(f target) *linked {
	vertex, fragment := t.stage(scene.Vertex), t.stage(scene.Fragment)
	for _, stage := range []scene.Stage{scene.Geometry, scene.TessControl, scene.TessEvaluation} {
		if t.stage(stage) != nil {
			t.gap("it draws with a geometry or a tessellation shader")
		}
	}
	hasColor := len(t.drawSurfaces(f)) > 0 && !t.enabled[gl.RASTERIZER_DISCARD] && t.outputs[0].masked != [4]bool{true, true, true, true}
	switch {
	case vertex == nil && t.isCore:
		t.gap("it draws with no vertex shader")
	case vertex == nil, fragment == nil && hasColor && !t.isCore:
		t.gap("it draws with fixed-function vertex or fragment processing")
	}
	return t.combine(vertex, fragment)
}

// requireSupportedProgram makes a gap of a draw whose shaders would see something that scenes lack.
func (t *Tracker) requireSupportedProgram(d *drawCall) {
	mentions := d.linked.mentions
	switch {
	case d.Topology == "":
		t.gap("it draws patches or primitives with adjacency")
	case mentions["gl_Layer"] || mentions["gl_ViewportIndex"]:
		t.gap("its shaders choose or read a layer or a viewport")
	case mentions["gl_PrimitiveID"] && d.hasPolygons():
		t.gap("its shaders number quads or polygons")
	case mentions["gl_FrontColor"] && t.flatShading:
		t.gap("it draws with glShadeModel(GL_FLAT)")
	case !mentions["gl_ClipDistance"] && !t.isCore && d.State.ClipDistances != 0:
		t.gap("it draws with user clip planes")
	}
}

// direct gives a draw its ranges of vertices: one, or several for a multi-draw. The index type is 0 if it has
// no indices.
func (t *Tracker) direct(d *drawCall, indexType gl.Enum, runs ...run) {
	d.isEmpty = true
	for _, r := range runs {
		t.require(r.count >= 0 && r.instances >= 0 && r.first >= 0, gl.INVALID_VALUE, "a count or the first vertex is negative")
		t.require(max(r.count, r.first, r.instances) <= math.MaxInt32, gl.INVALID_VALUE, "a count is out of range")
		d.isEmpty = d.isEmpty && r.count*r.instances == 0
	}
	if indexType != 0 {
		t.useIndices(d, indexType)
	}
	switch {
	case d.isEmpty:
		return
	case d.hasPolygons():
		t.triangulate(d, runs)
	case indexType != 0:
		t.placeIndices(d, runs)
	}
	if r := runs[0]; len(runs) == 1 {
		d.Vertices = scene.Vertices{Count: r.count, First: r.first, Instances: r.instances, BaseVertex: r.baseVertex, BaseInstance: r.baseInstance}
		return
	}
	// A multi-draw becomes an indirect draw, so that gl_DrawID still counts.
	var records []uint32
	for _, r := range runs {
		records = append(records, uint32(r.count), uint32(r.instances), uint32(r.first))
		if d.Indices != "" {
			records = append(records, uint32(r.baseVertex))
		}
		records = append(records, uint32(r.baseInstance))
	}
	d.Indirect = &scene.Indirect{Commands: t.callBuffer("commands", scene.Words(records).Bytes()), Max: len(runs)}
}

func (t *Tracker) useIndices(d *drawCall, indexType gl.Enum) {
	d.IndexType = translate(t, indexTypes, indexType)
	switch {
	case t.enabled[gl.PRIMITIVE_RESTART_FIXED_INDEX]:
		d.Restart = &scene.Restart{Fixed: true}
	case t.enabled[gl.PRIMITIVE_RESTART]:
		d.Restart = &scene.Restart{Index: t.restartIndex}
	}
}

// placeIndices gives a draw its element buffer, and each run its first index.
func (t *Tracker) placeIndices(d *drawCall, runs []run) {
	size, elements := int(d.IndexType.Bits/8), t.vertexArray.elements
	if elements == nil {
		var content []byte
		for i, r := range runs {
			runs[i].first, content = len(content)/size, append(content, t.indexBytes(r, size)...)
		}
		d.Indices = t.callBuffer("indices", content)
		return
	}
	for i, r := range runs {
		offset := toInt(r.indices)
		if offset < 0 || offset%size != 0 || offset > math.MaxInt32 || elements.size() == 0 {
			t.gap("the element buffer is empty, or the offset into it is not a multiple of the size of an index")
		}
		runs[i].first = offset / size
	}
	d.Indices = t.readFrom(elements)
}

// indexBytes returns the indices of a run as the host knows them.
func (t *Tracker) indexBytes(r run, size int) []byte {
	content := r.indices.Bytes
	if elements := t.vertexArray.elements; elements != nil && toInt(r.indices) >= 0 {
		content = elements.store.hostContent(span{toInt(r.indices), r.count * size})
	}
	if len(content) < r.count*size {
		t.gap("the trace lacks the indices")
	}
	return content[:r.count*size]
}

// commandBuffer returns the buffer of an indirect command, and checks that a range lies within it.
func (t *Tracker) commandBuffer(target gl.Enum, offset, size int) string {
	b := t.boundBuffers[target]
	t.require(offset >= 0 && offset%4 == 0, gl.INVALID_VALUE, "an offset is negative or not a multiple of 4")
	if b == nil || b.size() == 0 || offset+size > b.size() {
		t.fail(gl.INVALID_OPERATION, "it would read past the end of the buffer that is bound to %s, or there is none", target)
	}
	return t.readFrom(b)
}

// indirect gives a draw its indirect commands, of which it runs at most the given number. The count offset is
// negative unless the number comes from GL_PARAMETER_BUFFER.
func (t *Tracker) indirect(d *drawCall, indexType gl.Enum, records tracefile.Value, countOffset, most, stride int) {
	t.require(most >= 0 && most <= math.MaxInt32 && stride >= 0 && stride <= math.MaxInt32 && stride%4 == 0, gl.INVALID_VALUE, "the count or the stride is not valid")
	if indexType != 0 {
		t.useIndices(d, indexType)
		t.require(t.vertexArray.elements != nil, gl.INVALID_OPERATION, "no element buffer is bound")
		t.placeIndices(d, []run{{}})
	}
	if d.hasPolygons() || t.boundBuffers[gl.DRAW_INDIRECT_BUFFER] == nil && !t.isCore {
		t.gap("it draws quads or polygons indirectly, or has its records in client memory")
	}
	d.Indirect, d.isEmpty = &scene.Indirect{Offset: toInt(records), Stride: stride, Max: most}, most == 0
	needed := (most-1)*cmp.Or(stride, d.RecordSize()) + d.RecordSize()
	if most == 0 {
		needed = 0
	}
	d.Indirect.Commands = t.commandBuffer(gl.DRAW_INDIRECT_BUFFER, d.Indirect.Offset, needed)
	if countOffset >= 0 {
		d.Indirect.Count, d.Indirect.CountOffset = t.commandBuffer(gl.PARAMETER_BUFFER, countOffset, 4), countOffset
	}
}

// onDraw is for functions whose first argument is a mode.
func onDraw(names string, vertices func(t *Tracker, d *drawCall, a *args)) {
	on(names, func(t *Tracker, a *args) { t.draw(a.enum(), func(d *drawCall) { vertices(t, d, a) }) })
}

// onElements is for a function such as glDrawElements. Rest reads the arguments after the indices.
func onElements(names string, hasRange bool, rest func(*run, *args)) {
	onDraw(names, func(t *Tracker, d *drawCall, a *args) {
		if hasRange {
			start, end := a.int(), a.int()
			t.require(start <= end, gl.INVALID_VALUE, "the range ends before it starts")
		}
		count, typ := a.int(), a.enum()
		r := run{count: count, indices: a.value(), instances: 1}
		rest(&r, a)
		translate(t, indexTypes, typ)
		t.direct(d, typ, r)
	})
}

func init() {
	const none = -1
	onDraw("glDrawArrays", func(t *Tracker, d *drawCall, a *args) {
		t.direct(d, 0, run{first: a.int(), count: a.int(), instances: 1})
	})
	onDraw("glDrawArraysInstanced glDrawArraysInstancedBaseInstance", func(t *Tracker, d *drawCall, a *args) {
		t.direct(d, 0, run{first: a.int(), count: a.int(), instances: a.int(), baseInstance: a.int()})
	})
	onElements("glDrawElements glDrawElementsBaseVertex", false, func(r *run, a *args) { r.baseVertex = a.int() })
	onElements("glDrawRangeElements glDrawRangeElementsBaseVertex", true, func(r *run, a *args) { r.baseVertex = a.int() })
	onElements("glDrawElementsInstancedBaseInstance", false, func(r *run, a *args) { r.instances, r.baseInstance = a.int(), a.int() })
	onElements("glDrawElementsInstanced glDrawElementsInstancedBaseVertex glDrawElementsInstancedBaseVertexBaseInstance", false, func(r *run, a *args) {
		r.instances, r.baseVertex, r.baseInstance = a.int(), a.int(), a.int()
	})
	onDraw("glMultiDrawArrays", func(t *Tracker, d *drawCall, a *args) {
		var runs []run
		firsts := a.value()
		for i, count := range a.ints() {
			runs = append(runs, run{first: toInt(firsts.Item(i)), count: count, instances: 1})
		}
		t.direct(d, 0, runs...)
	})
	onDraw("glMultiDrawElements glMultiDrawElementsBaseVertex", func(t *Tracker, d *drawCall, a *args) {
		var runs []run
		counts, typ, indices, bases := a.ints(), a.enum(), a.value(), a.skip(1).value()
		for i, count := range counts {
			runs = append(runs, run{count: count, indices: indices.Item(i), baseVertex: toInt(bases.Item(i)), instances: 1})
		}
		t.direct(d, typ, runs...)
	})
	onDraw("glDrawArraysIndirect", func(t *Tracker, d *drawCall, a *args) { t.indirect(d, 0, a.value(), none, 1, 0) })
	onDraw("glDrawElementsIndirect", func(t *Tracker, d *drawCall, a *args) { t.indirect(d, a.enum(), a.value(), none, 1, 0) })
	onDraw("glMultiDrawArraysIndirect glMultiDrawArraysIndirectAMD", func(t *Tracker, d *drawCall, a *args) { t.indirect(d, 0, a.value(), none, a.int(), a.int()) })
	onDraw("glMultiDrawElementsIndirect glMultiDrawElementsIndirectAMD", func(t *Tracker, d *drawCall, a *args) {
		t.indirect(d, a.enum(), a.value(), none, a.int(), a.int())
	})
	onDraw("glMultiDrawArraysIndirectCount", func(t *Tracker, d *drawCall, a *args) { t.indirect(d, 0, a.value(), a.int(), a.int(), a.int()) })
	onDraw("glMultiDrawElementsIndirectCount", func(t *Tracker, d *drawCall, a *args) { t.indirect(d, a.enum(), a.value(), a.int(), a.int(), a.int()) })
}
