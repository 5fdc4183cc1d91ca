package bounded

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/bind"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/scene"
)

// vertexLanes hold whole subgroups of any size.
const vertexLanes = scene.MaxSubgroupSize

// A vertex is an invocation of the vertex shader.
type vertex struct {
	id, instance uint32
	record       record
}

// A vertexStage is what a draw knows of its vertex shader.
type vertexStage struct {
	*machine
	pending []vertex
	results []interval.Word // all outputs of each pending vertex in turn

	// seen maps a vertex id to its invocation, within an instance. It is nil if each use shades the vertex anew (MEM-9).
	seen map[uint32]int

	position [4]int // among the outputs
	culls    []int

	doubtfulIndex *interval.Word
}

func (d *draw) prepareVertices(settings map[lower.Setting]int) {
	v := &d.vertices
	v.machine = d.machine(d.Program.Vertex, vertexLanes, settings)
	if !v.hasEffects || d.profile.Readings&scene.VertexShaderReruns == 0 {
		v.seen = map[uint32]int{}
	}
	for i, output := range v.Outputs {
		switch output.Variable.Name {
		case "gl_Position":
			v.position[output.Index] = i
		case "gl_CullDistance":
			v.culls = append(v.culls, i)
		}
	}
}

// column returns which output a word is, or -1. Built-in ones go by name.
func (v *vertexStage) column(word glsl.Word) int {
	return slices.IndexFunc(v.Outputs, func(o ir.Output) bool {
		return o.Word == word || word.Variable != nil && word.Variable.IsBuiltIn && o.Variable.Name == word.Variable.Name && o.Index == word.Index
	})
}

func (v *vertexStage) add(invocation vertex) int {
	if earlier, ok := v.seen[invocation.id]; ok {
		return earlier
	}
	if v.seen != nil {
		v.seen[invocation.id] = len(v.pending)
	}
	v.pending = append(v.pending, invocation)
	return len(v.pending) - 1
}

// word returns an output at a corner of a primitive.
func (v *vertexStage) word(p *primitive, corner, column int) *interval.Word {
	return &v.results[p.vertices[corner]*len(v.Outputs)+column]
}

func (d *draw) shadeVertices() error {
	v := &d.vertices
	v.results = v.results[:0]
	for batch := range slices.Chunk(v.pending, vertexLanes) {
		for _, input := range v.Inputs {
			d.setVertexInput(input, batch)
		}
		for lane := range batch {
			v.start(lane, ownerOf(batch[lane].id, batch[lane].instance), interval.True)
		}
		if err := v.run(); err != nil {
			return err
		}
		for lane := range batch {
			for _, output := range v.Outputs {
				v.results = append(v.results, v.output(output.Value, lane))
			}
		}
	}
	return nil
}

func (d *draw) setVertexInput(input ir.Input, batch []vertex) {
	if !input.Variable.IsBuiltIn {
		d.fetchAttribute(input, batch)
		return
	}
	for lane, v := range batch {
		value := uint32(lane)
		switch input.Variable.Name {
		case "gl_VertexID":
			value = v.id
		case "gl_InstanceID":
			value = v.instance
		case "gl_DrawID":
			value = v.record.index
		case "gl_BaseVertex":
			value = v.record.baseVertex
		case "gl_BaseInstance":
			value = v.record.baseInstance
		}
		*d.vertices.value(input.Value, lane) = interval.Exact(value)
	}
}

// fetchAttribute reads one component of an attribute (10.3). Those that it lacks are 0, 0, 0, 1.
func (d *draw) fetchAttribute(input ir.Input, batch []vertex) {
	location, component := bind.Location(input.Word)
	a, isFloat := d.Attributes[location], input.Variable.Type.Innermost().Base == glsl.Float
	s, size := d.stores[a.Buffer], int(a.Type.Bits/8)
	for lane, v := range batch {
		element := int(v.id)
		if a.Divisor > 0 {
			element = int(v.instance)/a.Divisor + int(v.record.baseInstance)
		}
		w, offset := d.vertices.value(input.Value, lane), a.Offset+element*a.Stride
		switch {
		case component >= a.Components && isFloat:
			*w = floatWord(float64(component / 3))
		case component >= a.Components && s != nil:
			*w = interval.Exact(uint32(component / 3))
		case s == nil || offset+a.Components*size > 4*s.cells:
			*w = d.anything(Cause{Kind: Undefined, Step: d.step})
		case isFloat && a.Type != scene.Float:
			*w = toFloat(s.bytes(offset+component*size, size), a)
		default:
			*w = s.bytes(offset+component*size, size)
		}
	}
}

// toFloat converts an integer attribute (2.3.5.1).
func toFloat(code interval.Word, a scene.Attribute) interval.Word {
	op, largest := arith.UToF, a.Type.Mask()
	if a.Type.Encoding == scene.Signed {
		op, largest = arith.SToF, largest>>1
	}
	w := interval.Do2(op, code, code)
	switch {
	case !a.Normalized:
		return w
	case code.Is(largest):
		return floatWord(1)
	}
	return interval.Do2(arith.FMax, interval.Do2(arith.FDiv, w, floatWord(float64(largest))), floatWord(-1))
}
