package gpu

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/internal/glcall"
	"github.com/glcheck/glcheck/scene"
)

// valueTypes describes the types that hold numbers.
var valueTypes = func() map[int]glcall.Uniform {
	types := map[int]glcall.Uniform{}
	add := func(u glcall.Uniform, byRows ...int) {
		for i, name := range byRows {
			u.Rows = 4 - len(byRows) + 1 + i
			types[name] = u
		}
	}
	add(glcall.Uniform{Number: scene.Float, Columns: 1}, gl.FLOAT, gl.FLOAT_VEC2, gl.FLOAT_VEC3, gl.FLOAT_VEC4)
	add(glcall.Uniform{Number: scene.Int, Columns: 1}, gl.INT, gl.INT_VEC2, gl.INT_VEC3, gl.INT_VEC4)
	add(glcall.Uniform{Number: scene.Uint, Columns: 1}, gl.UNSIGNED_INT, gl.UNSIGNED_INT_VEC2, gl.UNSIGNED_INT_VEC3, gl.UNSIGNED_INT_VEC4)
	add(glcall.Uniform{Number: scene.Uint, Boolean: true, Columns: 1}, gl.BOOL, gl.BOOL_VEC2, gl.BOOL_VEC3, gl.BOOL_VEC4)
	add(glcall.Uniform{Number: scene.Float, Columns: 2}, gl.FLOAT_MAT2, gl.FLOAT_MAT2x3, gl.FLOAT_MAT2x4)
	add(glcall.Uniform{Number: scene.Float, Columns: 3}, gl.FLOAT_MAT3x2, gl.FLOAT_MAT3, gl.FLOAT_MAT3x4)
	add(glcall.Uniform{Number: scene.Float, Columns: 4}, gl.FLOAT_MAT4x2, gl.FLOAT_MAT4x3, gl.FLOAT_MAT4)
	return types
}()

// An inspector asks the driver for the active resources of a program.
type inspector struct {
	*glcall.Program
	id            uint32
	uniformBlocks []string // by index
}

func inspect(object *glcall.Variable) *glcall.Program {
	p := &inspector{id: objectName(object), Program: &glcall.Program{
		Object: object, Inputs: map[string]scene.Number{}, Uniforms: map[string]glcall.Uniform{}, Kept: true,
	}}
	p.eachResource(gl.UNIFORM_BLOCK, func(name string, get func(uint32) int) {
		p.uniformBlocks = append(p.uniformBlocks, name)
		p.addBinding(name, scene.UniformUnit, get(gl.BUFFER_BINDING))
	})
	p.eachResource(gl.SHADER_STORAGE_BLOCK, func(name string, get func(uint32) int) {
		p.addBinding(name, scene.StorageUnit, get(gl.BUFFER_BINDING))
	})
	p.eachResource(gl.PROGRAM_INPUT, func(name string, get func(uint32) int) {
		name, _, _ = strings.Cut(name, "[")
		p.Inputs[name] = valueTypes[get(gl.TYPE)].Number
	})
	p.eachResource(gl.UNIFORM, p.addUniform)
	return p.Program
}

func (p *inspector) eachResource(kind uint32, visit func(name string, get func(property uint32) int)) {
	var count, longest int32
	gl.GetProgramInterfaceiv(p.id, kind, gl.ACTIVE_RESOURCES, &count)
	gl.GetProgramInterfaceiv(p.id, kind, gl.MAX_NAME_LENGTH, &longest)
	name := make([]byte, longest+1)
	for index := range uint32(count) {
		var length int32
		gl.GetProgramResourceName(p.id, kind, index, int32(len(name)), &length, &name[0])
		visit(string(name[:length]), func(property uint32) int { return p.property(kind, index, property) })
	}
}

func (p *inspector) property(kind, index, property uint32) int {
	var value int32
	gl.GetProgramResourceiv(p.id, kind, index, 1, &property, 1, nil, &value)
	return int(value)
}

func (p *inspector) addBinding(name string, kind scene.UnitKind, index int) {
	p.Bindings = append(p.Bindings, glcall.Binding{Name: name, Unit: scene.Unit{Kind: kind, Index: index}})
}

func (p *inspector) addUniform(name string, get func(uint32) int) {
	base, isArray := strings.CutSuffix(name, "[0]")
	kind, length := get(gl.TYPE), get(gl.ARRAY_SIZE)
	if u, isValue := valueTypes[kind]; isValue {
		u.Length, u.RowMajor = length, get(gl.IS_ROW_MAJOR) != 0
		if block := get(gl.BLOCK_INDEX); block >= 0 {
			u.Block, _, _ = strings.Cut(p.uniformBlocks[block], "[")
		}
		p.Uniforms[base] = u
		return
	}
	if kind == gl.UNSIGNED_INT_ATOMIC_COUNTER {
		base, _, _ = strings.Cut(base, "[")
		p.addBinding(base, scene.CounterUnit, p.property(gl.ATOMIC_COUNTER_BUFFER, uint32(get(gl.ATOMIC_COUNTER_BUFFER_INDEX)), gl.BUFFER_BINDING))
		return
	}
	unitKind := scene.TextureUnit
	if gl.IMAGE_1D <= kind && kind <= gl.UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY {
		unitKind = scene.ImageUnit
	}
	for i := range length {
		if isArray {
			name = fmt.Sprintf("%s[%d]", base, i)
		}
		if location := gl.GetUniformLocation(p.id, gl.Str(name+"\x00")); location >= 0 {
			var unit [16]int32 // room for a type that glcheck does not know
			gl.GetUniformiv(p.id, location, &unit[0])
			p.addBinding(name, unitKind, int(unit[0]))
		}
	}
}
