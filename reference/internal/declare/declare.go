// Package declare lists the interface of a linked program as OpenGL's introspection would: its inputs,
// outputs, uniforms, blocks and counters. The trace importer and `init --from` build scenes from that.
package declare

import (
	"fmt"
	"math"
	"slices"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/scene"
)

const wordBytes = 4

// Program returns the interface of a program.
func Program(p *glsl.Program) *declared.Program {
	d := &declared.Program{Inputs: ports(p.Vertex, glsl.In), Outputs: ports(p.Fragment, glsl.Out)}
	if p.Compute != nil {
		d.LocalSize = p.Compute.LocalSize
	}
	for _, v := range p.Uniforms {
		f := flattener{Program: d, variable: v, use: useOf(p, v)}
		switch {
		case v.IsBuiltIn:
		case v.IsBlock:
			f.blocks(v.APIName(), v.Type)
		case v.Type.Innermost().Kind == glsl.Counter:
			d.Counters = append(d.Counters, declared.Counter{Name: v.Name, Binding: v.Binding.Value, Offset: v.Offset.Value, Count: v.Type.Words(), Use: f.use})
		default:
			f.uniforms(v.Name, v.Type, 0)
		}
	}
	return d
}

func ports(s *glsl.Shader, storage glsl.Storage) (all []declared.Port) {
	if s == nil {
		return nil
	}
	for _, v := range s.Globals {
		if v.Storage == storage && !v.IsBuiltIn {
			all = append(all, declared.Port{
				Name: v.Name, Type: typeOf(v.Type, glsl.Layout{}),
				Location: numbered(v.Location, 0), Locations: glsl.Locations(v.Type), Component: v.Component.Value, Index: v.Index.Value,
				Use: declared.Use{Used: v.IsUsed(), Written: v.IsAssigned()},
			})
		}
	}
	return all
}

// useOf says whether a program uses and writes a uniform. A function can write a counter or an image through a
// parameter, so in doubt those count as written.
func useOf(p *glsl.Program, v *glsl.Variable) declared.Use {
	use := declared.Use{Used: v.IsUsed(), Written: v.IsAssigned()}
	switch kind := v.Type.Innermost().Kind; {
	case !use.Used || use.Written:
	case kind == glsl.Counter:
		use.Written = true
	case kind == glsl.Image && v.Memory&glsl.ReadOnly == 0:
		use.Written = slices.ContainsFunc(p.Stages(), writesImageParameter)
	}
	return use
}

func writesImageParameter(s *glsl.Shader) bool {
	return slices.ContainsFunc(s.Functions, func(f *glsl.Function) bool {
		return slices.ContainsFunc(f.Parameters, func(p *glsl.Variable) bool {
			return p.Type.Innermost().Kind == glsl.Image && p.IsAssigned()
		})
	})
}

// numbered returns the location or binding that lies some steps after a qualifier's.
func numbered(first glsl.Optional, steps int) int {
	if !first.Given {
		return declared.None
	}
	return first.Value + steps
}

// A flattener splits one variable into the parts that OpenGL names (OpenGL 4.6, section 7.3.1.1).
type flattener struct {
	*declared.Program
	variable *glsl.Variable
	use      declared.Use

	locations, bindings int // taken by the parts so far
}

func (f *flattener) blocks(name string, t *glsl.Type) {
	if t.Kind == glsl.Array {
		for i := range t.Length {
			f.blocks(fmt.Sprintf("%s[%d]", name, i), t.Element)
		}
		return
	}
	v := f.variable
	block := declared.Block{
		Name: name, Instance: v.Name, Kind: scene.UniformUnit, Binding: numbered(v.Binding, f.bindings),
		DriverLayout: v.Packing != glsl.Std140 && v.Packing != glsl.Std430,
		Members:      typeOf(t, lower.BlockLayout(v)).Members, Use: f.use,
	}
	if v.Storage == glsl.Buffer {
		block.Kind, block.ReadOnly, block.WriteOnly = scene.StorageUnit, everyField(t, glsl.ReadOnly), everyField(t, glsl.WriteOnly)
	}
	last := block.Members[len(block.Members)-1]
	block.Size = last.Offset + last.Type.Size
	if last.Type.Element != nil && last.Type.Length == 0 {
		block.Stride = last.Type.Stride
	}
	f.Blocks = append(f.Blocks, block)
	f.bindings++
}

func everyField(t *glsl.Type, memory glsl.Memory) bool {
	return !slices.ContainsFunc(t.Fields, func(f glsl.Field) bool { return f.Memory&memory == 0 })
}

// uniforms adds the part of the variable that starts at a word.
func (f *flattener) uniforms(name string, t *glsl.Type, word int) {
	switch {
	case t.Kind == glsl.Struct:
		for i, field := range t.Fields {
			f.uniforms(name+"."+field.Name, field.Type, word+t.FieldWord(i))
		}
	case t.Kind == glsl.Array && (t.Element.Kind == glsl.Array || t.Element.Kind == glsl.Struct):
		for i := range t.Length {
			f.uniforms(fmt.Sprintf("%s[%d]", name, i), t.Element, word+i*t.Element.Words())
		}
	default:
		f.leaf(name, t, word)
	}
}

func (f *flattener) leaf(name string, t *glsl.Type, word int) {
	v, element := f.variable, t.Innermost()
	location := numbered(v.Location, f.locations)
	f.locations += max(t.Length, 1)
	switch element.Kind {
	case glsl.Numeric:
		u := declared.Uniform{Name: name, Type: typeOf(element, glsl.Layout{}), Length: t.Length, Location: location, Use: f.use}
		if v.Value != nil {
			u.Initializer = numbers(u.Type.Base, v.Value[word:word+t.Words()])
		}
		f.Uniforms = append(f.Uniforms, u)
	case glsl.Sampler, glsl.Image:
		texture := declared.Texture{
			Name: name, TypeName: element.Name, Length: t.Length, Location: location, Binding: numbered(v.Binding, f.bindings),
			Kind: scene.TextureUnit, Shape: element.Shape, Base: baseOf(element),
			Multisample: element.Multisample, Shadow: element.Shadow,
			Format: v.Format, ReadOnly: v.Memory&glsl.ReadOnly != 0, WriteOnly: v.Memory&glsl.WriteOnly != 0, Use: f.use,
		}
		if element.Kind == glsl.Image {
			texture.Kind = scene.ImageUnit
		}
		if element.Shape == glsl.BufferShape {
			texture.Shape = ""
		}
		f.Textures = append(f.Textures, texture)
		f.bindings += max(t.Length, 1)
	}
}

func baseOf(t *glsl.Type) declared.Base { return declared.Base(glsl.Vector(t.Base, 1).Name) }

func typeOf(t *glsl.Type, layout glsl.Layout) *declared.Type {
	d := &declared.Type{Name: t.String(), Size: wordBytes * layout.Size(t)}
	switch t.Kind {
	case glsl.Numeric:
		d.Base, d.Columns, d.Rows = baseOf(t), t.Columns, t.Rows
		if t.IsMatrix() {
			d.RowMajor, d.Stride = layout.RowMajor, wordBytes*layout.Stride(t)
		}
	case glsl.Array:
		d.Element, d.Length, d.Stride = typeOf(t.Element, layout), t.Length, wordBytes*layout.Stride(t)
	case glsl.Struct:
		offsets := layout.FieldOffsets(t)
		for i, field := range t.Fields {
			d.Members = append(d.Members, declared.Member{Name: field.Name, Type: typeOf(field.Type, layout.Of(field)), Offset: wordBytes * offsets[i]})
		}
	}
	return d
}

// numbers decodes tightly packed values. Those of 64 bits have their low word first.
func numbers(base declared.Base, words []uint32) (values []float64) {
	size := 1
	if base == declared.Double || base == declared.Int64 || base == declared.Uint64 {
		size = 2
	}
	for value := range slices.Chunk(words, size) {
		bits := uint64(value[0]) | uint64(value[size-1])<<32
		switch base {
		case declared.Bool:
			values = append(values, float64(min(value[0], 1)))
		case declared.Int:
			values = append(values, float64(int32(value[0])))
		case declared.Uint:
			values = append(values, float64(value[0]))
		case declared.Float:
			values = append(values, float64(math.Float32frombits(value[0])))
		case declared.Double:
			values = append(values, math.Float64frombits(bits))
		case declared.Int64:
			values = append(values, float64(int64(bits)))
		case declared.Uint64:
			values = append(values, float64(bits))
		}
	}
	return values
}
