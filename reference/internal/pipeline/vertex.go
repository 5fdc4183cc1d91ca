package pipeline

import (
	"context"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/assemble"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

const maxVertices = 1 << 24

// A vertex is an invocation of the vertex shader.
type vertex struct {
	id, instance, drawID, baseVertex, baseInstance uint32
	serial                                         uint32 // of its instance, through all records
}

// element returns the element of an attribute that the vertex reads.
func (v *vertex) element(a *scene.Attribute) int {
	return assemble.Element(a, v.id, v.instance, v.baseInstance)
}

// A vertexStage is what a draw knows of its vertex shader.
type vertexStage struct {
	code     *machine.Code
	machines []*machine.Machine // one for each goroutine so far
	geometry *geometry
	indices  elementSource

	// plainIndices are the indices if they are whole words that need no watching.
	plainIndices []uint32

	// seen maps a vertex id to its invocation, within an instance. It is nil
	// unless a rerun of the shader would show (MEM-9).
	seen map[uint32]int32

	// reuses is set if vertices may come again, and nothing can tell whether they are shaded again.
	reuses bool

	columns []ir.Value   // what is kept of each vertex
	names   []outputWord // of the columns
	placing Placing      // as columns

	// placingTaints are the columns with the taints of the clip distances and the point size.
	placingTaints []int

	// isProjected is set if primitives are triangles that only the view volume clips.
	isProjected bool
}

// An outputWord names a vertex output, or its taint. Built-in ones go by name.
type outputWord struct {
	index    int
	variable *glsl.Variable
	taint    bool
	name     string
}

func outputOf(word glsl.Word, taint bool) outputWord {
	if word.Variable.IsBuiltIn {
		return outputWord{name: word.Variable.Name, index: word.Index, taint: taint}
	}
	return outputWord{variable: word.Variable, index: word.Index, taint: taint}
}

func (d *draw) prepareVertices() {
	v := &d.vertices
	v.code, v.geometry = d.code(d.vertex), d.geometry
	v.columns, v.names = make([]ir.Value, 0, len(v.code.Outputs)), make([]outputWord, 0, len(v.code.Outputs))
	if name := d.call.Indices; name != "" {
		v.indices = d.elements(name, d.Assembler.IndexSize)
		if v.indices.size == 4 && v.indices.Shadow == nil && v.indices.Taints.IsEmpty() {
			v.plainIndices = v.indices.Words
		}
	}
	if d.vertex.hasEffects {
		d.Readings |= scene.VertexShaderReruns
		if d.Profile.Readings&scene.VertexShaderReruns == 0 {
			v.seen = map[uint32]int32{}
		}
	}
	v.reuses = !d.vertex.hasEffects && d.vertex.Subgroups == 0 && d.Assembler.SharesVertices()
	v.keepPlacing(d.Placing(v.code.Outputs))
	v.isProjected = d.Rasterizer.Shape == raster.Triangles && len(v.placing.Clips)+len(v.placing.Culls) == 0
}

// keepPlacing has the outputs kept that the rasterizer takes.
func (v *vertexStage) keepPlacing(p Placing) {
	keep := func(outputs []int, followsTaints bool) {
		for i, index := range outputs {
			output := v.code.Outputs[index]
			outputs[i] = v.column(outputOf(output.Word, false))
			if followsTaints && output.Taint != 0 {
				v.placingTaints = append(v.placingTaints, v.column(outputOf(output.Word, true)))
			}
		}
	}
	keep(p.Position[:], false)
	keep(p.Culls, false)
	keep(p.Clips, true)
	if size := []int{p.PointSize}; p.PointSize >= 0 {
		keep(size, true)
		p.PointSize = size[0]
	}
	v.placing = p
}

// column has an output kept for each vertex, and returns where, or -1 if there is no such output.
func (v *vertexStage) column(word outputWord) int {
	if column := slices.Index(v.names, word); column >= 0 {
		return column
	}
	i := slices.IndexFunc(v.code.Outputs, func(o ir.Output) bool { return outputOf(o.Word, word.taint) == word })
	if i < 0 {
		return -1
	}
	value := v.code.Outputs[i].Value
	if word.taint {
		value = v.code.Outputs[i].Taint
	}
	v.names, v.columns = append(v.names, word), append(v.columns, value)
	return len(v.columns) - 1
}

func (v *vertexStage) startInstance() {
	v.geometry.epoch++
	if len(v.seen) > 0 {
		v.seen = map[uint32]int32{}
	}
}

func (v *vertexStage) isFull(betweenInstances bool) bool {
	return len(v.geometry.primitives) >= chunkTriangles && (v.seen == nil || betweenInstances)
}

// add is the end of [draw.addVertex], for a vertex that is not among the recent ones.
func (v *vertexStage) add(id uint32, instance *vertex) int32 {
	g := v.geometry
	index := int32(len(g.vertices))
	if v.reuses {
		recent := &g.recent[id%recentVertices]
		recent.id, recent.index, recent.epoch = id, index, g.epoch
	}
	if v.seen != nil {
		if earlier, ok := v.seen[id]; ok {
			return earlier
		}
		v.seen[id] = index
	}
	g.vertices = append(g.vertices, *instance)
	g.vertices[index].id = id
	return index
}

// words returns one column at the vertices of a primitive.
func (v *vertexStage) words(p *primitive, column int) (words [3]uint32) {
	for i, vertex := range p.vertices {
		words[i] = v.geometry.outputs[int(vertex)*len(v.columns)+column]
	}
	return words
}

// vertexWorkers returns a machine for each goroutine that may shade the chunk's
// vertices. There is just one if the order of the invocations can show.
func (d *draw) vertexWorkers() []*machine.Machine {
	v, wanted := &d.vertices, 1
	if !d.vertex.hasEffects && d.detector == nil {
		wanted = d.geometry.workers()
	}
	for len(v.machines) < wanted {
		m, _ := d.machine(d.vertex, len(v.machines), machine.Lanes)
		m.Prepare(d.env)
		v.machines = append(v.machines, m)
	}
	return v.machines[:wanted]
}

func (d *draw) shadeVertices(ctx context.Context) error {
	g, stride := d.geometry, len(d.vertices.columns)
	g.outputs = slices.Grow(g.outputs[:0], stride*len(g.vertices))[:stride*len(g.vertices)]
	g.projected = slices.Grow(g.projected[:0], len(g.vertices))[:len(g.vertices)]
	return share(d.vertexWorkers(), (len(g.vertices)+machine.Lanes-1)/machine.Lanes, func(m *machine.Machine, batch int) error {
		first := batch * machine.Lanes
		end := min(first+machine.Lanes, len(g.vertices))
		if err := d.shadeBatch(ctx, m, g.vertices[first:end], g.outputs[first*stride:]); err != nil {
			return err
		}
		if d.fragments.isVisible && d.vertices.isProjected {
			d.project(first, end)
		}
		return nil
	})
}

func (d *draw) project(first, end int) {
	g, v := d.geometry, &d.vertices
	for i := first; i < end; i++ {
		var position [4]float32
		words := g.outputs[i*len(v.columns):]
		for axis := range position {
			position[axis] = arith.Float(words[v.placing.Position[axis]])
		}
		d.Rasterizer.Project(&g.projected[i], &position)
	}
}

func (d *draw) shadeBatch(ctx context.Context, m *machine.Machine, batch []vertex, outputs []uint32) error {
	for _, input := range m.Inputs {
		if words := m.Register(input.Value)[:len(batch)]; input.Taint {
			d.attributeTaints(words, input.Word, batch)
		} else {
			d.setVertexInput(words, input.Word, batch)
		}
	}
	for lane := 0; m.Watcher != nil && lane < len(batch); lane++ {
		m.Watcher.Groups[lane], m.Watcher.Members[lane], m.Watcher.Draws[lane] = batch[lane].id, batch[lane].serial, batch[lane].drawID
	}
	active := simd.NewMask(machine.Lanes)
	active.AddRange(0, len(batch))
	if d.inquiry != nil {
		d.inquiry.observeVertices(m, active, batch)
	}
	if _, err := m.Run(ctx, len(batch), active); err != nil {
		return err
	}
	for _, output := range m.Outputs {
		if name := output.Variable.Name; output.Taint != 0 && d.fragments.isVisible && (name == "gl_Position" || name == "gl_CullDistance") {
			m.Demand(m.Register(output.Taint), active)
		}
	}
	columns := d.vertices.columns
	for column, value := range columns {
		for lane, word := range m.Register(value)[:len(batch)] {
			outputs[lane*len(columns)+column] = word
		}
	}
	return nil
}

var vertexBuiltIns = map[string]func(*vertex) uint32{
	"gl_VertexID":     func(v *vertex) uint32 { return v.id },
	"gl_InstanceID":   func(v *vertex) uint32 { return v.instance },
	"gl_DrawID":       func(v *vertex) uint32 { return v.drawID },
	"gl_BaseVertex":   func(v *vertex) uint32 { return v.baseVertex },
	"gl_BaseInstance": func(v *vertex) uint32 { return v.baseInstance },
}

func (d *draw) setVertexInput(words simd.Register, input glsl.Word, batch []vertex) {
	if !input.Variable.IsBuiltIn {
		d.fetchAttribute(words, input, batch)
		return
	}
	if input.Variable.Name == lower.Lane {
		simd.Ramp(words, 0, 1)
		return
	}
	get := vertexBuiltIns[input.Variable.Name]
	for lane := range batch {
		words[lane] = get(&batch[lane])
	}
}
