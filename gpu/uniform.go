package gpu

import (
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

type component uint8

const (
	floatComponent component = iota
	intComponent
	uintComponent
	boolComponent
)

type uniformShape struct {
	component     component
	columns, rows int
}

var uniformShapes = map[uint32]uniformShape{
	gl.FLOAT: {floatComponent, 1, 1}, gl.FLOAT_VEC2: {floatComponent, 1, 2}, gl.FLOAT_VEC3: {floatComponent, 1, 3}, gl.FLOAT_VEC4: {floatComponent, 1, 4},
	gl.INT: {intComponent, 1, 1}, gl.INT_VEC2: {intComponent, 1, 2}, gl.INT_VEC3: {intComponent, 1, 3}, gl.INT_VEC4: {intComponent, 1, 4},
	gl.BOOL: {boolComponent, 1, 1}, gl.BOOL_VEC2: {boolComponent, 1, 2}, gl.BOOL_VEC3: {boolComponent, 1, 3}, gl.BOOL_VEC4: {boolComponent, 1, 4},
	gl.UNSIGNED_INT: {uintComponent, 1, 1}, gl.UNSIGNED_INT_VEC2: {uintComponent, 1, 2},
	gl.UNSIGNED_INT_VEC3: {uintComponent, 1, 3}, gl.UNSIGNED_INT_VEC4: {uintComponent, 1, 4},
	gl.FLOAT_MAT2: {floatComponent, 2, 2}, gl.FLOAT_MAT2x3: {floatComponent, 2, 3}, gl.FLOAT_MAT2x4: {floatComponent, 2, 4},
	gl.FLOAT_MAT3x2: {floatComponent, 3, 2}, gl.FLOAT_MAT3: {floatComponent, 3, 3}, gl.FLOAT_MAT3x4: {floatComponent, 3, 4},
	gl.FLOAT_MAT4x2: {floatComponent, 4, 2}, gl.FLOAT_MAT4x3: {floatComponent, 4, 3}, gl.FLOAT_MAT4: {floatComponent, 4, 4},
}

// A uniform is a value, or the elements of an array from one of them on.
type uniform struct {
	shape     uniformShape
	locations []int32

	block                             int // -1 for the default block
	offset, arrayStride, matrixStride int
	rowMajor                          bool
}

// elements converts values, one slice for each element that the driver kept.
func (u uniform) elements(values []float64) (elements []scene.Words) {
	size := u.shape.columns * u.shape.rows
	for ; len(values) >= size && len(elements) < len(u.locations); values = values[size:] {
		elements = append(elements, convert(values[:size], func(value float64) uint32 {
			switch {
			case u.shape.component == floatComponent:
				return math.Float32bits(float32(value))
			case u.shape.component == boolComponent && value != 0:
				return 1
			}
			return uint32(int64(value))
		}))
	}
	return elements
}

// store writes values into the content of a uniform block.
func (u uniform) store(content scene.Words, values []float64) {
	for i, element := range u.elements(values) {
		for j, word := range element {
			major, minor := j/u.shape.rows, j%u.shape.rows
			if u.rowMajor && u.shape.columns > 1 {
				major, minor = minor, major
			}
			content[(u.offset+i*u.arrayStride+major*u.matrixStride)/4+minor] = word
		}
	}
}

func (s uniformShape) get(program uint32, location int32) scene.Words {
	words := make(scene.Words, s.columns*s.rows)
	switch s.component {
	case floatComponent:
		gl.GetUniformfv(program, location, (*float32)(unsafe.Pointer(&words[0])))
	case intComponent:
		gl.GetUniformiv(program, location, (*int32)(unsafe.Pointer(&words[0])))
	default:
		gl.GetUniformuiv(program, location, &words[0])
	}
	return words
}

// set assigns a uniform of the program in use.
func (s uniformShape) set(location int32, words scene.Words) {
	floats, ints := (*float32)(unsafe.Pointer(&words[0])), (*int32)(unsafe.Pointer(&words[0]))
	switch {
	case s.columns > 1:
		[3][3]func(int32, int32, bool, *float32){
			{gl.UniformMatrix2fv, gl.UniformMatrix2x3fv, gl.UniformMatrix2x4fv},
			{gl.UniformMatrix3x2fv, gl.UniformMatrix3fv, gl.UniformMatrix3x4fv},
			{gl.UniformMatrix4x2fv, gl.UniformMatrix4x3fv, gl.UniformMatrix4fv},
		}[s.columns-2][s.rows-2](location, 1, false, floats)
	case s.component == floatComponent:
		[...]func(int32, int32, *float32){gl.Uniform1fv, gl.Uniform2fv, gl.Uniform3fv, gl.Uniform4fv}[s.rows-1](location, 1, floats)
	case s.component == intComponent:
		[...]func(int32, int32, *int32){gl.Uniform1iv, gl.Uniform2iv, gl.Uniform3iv, gl.Uniform4iv}[s.rows-1](location, 1, ints)
	default:
		[...]func(int32, int32, *uint32){gl.Uniform1uiv, gl.Uniform2uiv, gl.Uniform3uiv, gl.Uniform4uiv}[s.rows-1](location, 1, &words[0])
	}
}
