package bounded

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/assemble"
	"github.com/glcheck/glcheck/reference/internal/bind"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

// vertexLanes hold whole subgroups of any size.
const vertexLanes = scene.MaxSubgroupSize

// A vertex is an invocation of the vertex shader.
type vertex struct {
	id, instance uint32
	record       assemble.Record
}

// A vertexStage is what a draw knows of its vertex shader.
type vertexStage struct {
	*machine
	cluster []vertex // the latest that [draw.isFar] has looked at
	pending []vertex
	results []interval.Word // all outputs of each pending vertex in turn

	// seen maps a vertex id to its invocation, within an instance. It is nil if each use shades the vertex anew (MEM-9).
	seen map[uint32]int

	pipeline.Placing

	uncertainIndex *interval.Word
}

func (d *draw) prepareVertices() {
	v := &d.vertices
	v.machine = d.machine(d.Program.Vertex, vertexLanes, d.Settings)
	if !v.hasEffects || d.profile.Readings&scene.VertexShaderReruns == 0 {
		v.seen = map[uint32]int{}
	}
	v.Placing = d.Placing(v.Outputs)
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
			value = v.record.Index
		case "gl_BaseVertex":
			value = v.record.BaseVertex
		case "gl_BaseInstance":
			value = v.record.BaseInstance
		}
		*d.vertices.value(input.Value, lane) = interval.Exact(value)
	}
}

// fetchAttribute reads one component of an attribute (10.3).
func (d *draw) fetchAttribute(input ir.Input, batch []vertex) {
	location, index := bind.Location(input.Word)
	a, constant, isFloat := d.Attributes[location], d.Constants[location], input.Variable.Type.Innermost().Base == glsl.Float
	s := d.stores[a.Buffer]
	c, isInArray := assemble.ComponentOf(&a, index)
	words, isPlain := d.vertices.lanesOf(input.Value), c.Number == scene.Float && isFloat && (a.Offset|a.Stride)%4 == 0
	for lane := range batch {
		v := &batch[lane]
		w, offset := &words[lane], a.Offset+assemble.Element(&a, v.id, v.instance, v.record.BaseInstance)*a.Stride
		switch {
		case !isInArray && (isFloat || s != nil || constant != nil):
			*w = interval.Exact(assemble.Default(constant, index, isFloat))
		case s == nil || offset+c.ElementSize > 4*s.cells:
			*w = d.anything(Cause{Kind: Undefined, Step: d.step})
		case isPlain:
			*w = s.get((offset+c.Offset)/4, 0)
		default:
			*w = convert(s.bytes(offset+c.Offset, c.Size), c, isFloat)
		}
	}
}

// convert returns a component as an input of the shader has it (2.3.5.1).
func convert(code interval.Word, c assemble.Component, isFloat bool) interval.Word {
	if int(c.Bits) < 8*c.Size {
		code = interval.Do2(arith.And, interval.Do2(arith.UShiftRight, code, interval.Exact(uint32(c.Shift))), interval.Exact(c.Mask()))
	}
	if c.Encoding == scene.Floating {
		return interval.Decode(code, c.Number)
	}
	op, largest := arith.UToF, c.Mask()
	if c.Encoding == scene.Signed || c.Encoding == scene.Snorm {
		op, largest, code = arith.SToF, largest>>1, interval.Decode(code, scene.Number{Encoding: scene.Signed, Bits: c.Bits})
	}
	w := interval.Do2(op, code, code)
	switch {
	case !isFloat:
		return code
	case c.IsInteger():
		return w
	case code.Is(largest):
		return floatWord(1)
	}
	return interval.Do2(arith.FMax, interval.Do2(arith.FDiv, w, floatWord(float64(largest))), floatWord(-1))
}
