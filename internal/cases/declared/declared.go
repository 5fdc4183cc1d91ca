// Package declared describes the interface of a linked program, as OpenGL's
// introspection would. The reference fills it in for the code that builds scenes
// around other people's shaders, and it is kept out of the public API.
package declared

import (
	"fmt"

	"github.com/glcheck/glcheck/scene"
)

// A Program lists what its shaders declare, used or not, in the order of declaration.
// Built-in variables are left out.
type Program struct {
	Inputs  []Port // of the vertex shader
	Outputs []Port // of the fragment shader

	Uniforms []Uniform // the numbers of the default block
	Textures []Texture // samplers and images
	Blocks   []Block
	Counters []Counter

	LocalSize [3]int // zeros without a compute shader
}

// None stands for a location or a binding that no layout qualifier gives.
const None = -1

// A Use says what the text of the shaders does with a variable.
type Use struct {
	Used    bool // it is statically used
	Written bool // some statement may write it
}

// A Base is a scalar type, spelt as in GLSL.
type Base string

// The scalar types.
const (
	Bool   Base = "bool"
	Int    Base = "int"
	Uint   Base = "uint"
	Float  Base = "float"
	Double Base = "double"
	Int64  Base = "int64_t"
	Uint64 Base = "uint64_t"
)

// A Type is a scalar, a vector, a matrix, an array or a struct. Its distances are in
// bytes, and follow the layout of the block that holds it. Outside blocks there is no padding.
type Type struct {
	Name string // as in GLSL, such as mat4, Light or vec2[3]
	Size int

	Base          Base // empty for arrays, structs and the handles of bindless textures
	Columns, Rows int  // a vector has one column
	RowMajor      bool

	Element *Type // of an array
	Length  int   // 0 for an array that takes its size from its buffer
	Stride  int   // between the elements of an array, or the stored vectors of a matrix

	Members []Member // of a struct
}

// Innermost strips all array dimensions.
func (t *Type) Innermost() *Type {
	for t.Element != nil {
		t = t.Element
	}
	return t
}

// A Member is a part of a struct or a block.
type Member struct {
	Name   string
	Type   *Type
	Offset int // from the start of the struct or the block
}

// A Port is a vertex input or a fragment output.
type Port struct {
	Name      string
	Type      *Type
	Location  int // the first, or None
	Locations int // how many it takes
	Component int
	Index     int // 1 for the second source of blending
	Use
}

// A Uniform is a scalar, a vector or a matrix of the default block, or one array of them.
// Structs and outer arrays are flattened, as in lights[1].color.
type Uniform struct {
	Name     string // of an array, without [0]
	Type     *Type  // of an element, if it is an array
	Length   int    // 0 if it is no array
	Location int    // of its first element, or None

	Initializer []float64 // all components, column by column; nil if there is none
	Use                   // of the whole variable that it is part of
}

// A Texture is a sampler or an image, or one array of them. It is named like a [Uniform].
type Texture struct {
	Name     string
	TypeName string // such as usampler2D
	Length   int    // 0 if it is no array
	Location int    // of its first element, or None
	Binding  int    // of its first element, or None: the unit is then the uniform's value

	Kind  scene.UnitKind // TextureUnit for a sampler, or ImageUnit
	Shape scene.Shape    // empty for a buffer texture
	Base  Base           // Float, Int or Uint

	Multisample, Shadow bool

	Format              scene.Format // of an image that declares one
	ReadOnly, WriteOnly bool
	Use
}

// ElementNames returns the names that [scene.Call.Bind] knows the elements by.
func (t *Texture) ElementNames() []string {
	if t.Length == 0 {
		return []string{t.Name}
	}
	names := make([]string, t.Length)
	for i := range names {
		names[i] = fmt.Sprintf("%s[%d]", t.Name, i)
	}
	return names
}

// A Block is one uniform or storage block. Each element of an array of blocks is one.
type Block struct {
	Name     string         // as OpenGL and [scene.Call.Bind] name it, such as Lights or Lights[1]
	Instance string         // empty if the members are global names
	Kind     scene.UnitKind // UniformUnit or StorageUnit
	Binding  int            // or None

	// DriverLayout marks a shared or packed block. Its offsets are the driver's to
	// choose, and those given here are std140's.
	DriverLayout bool

	Members []Member
	Size    int // in bytes, up to the end of the last member or the start of one with no size
	Stride  int // of a last member with no size, or else 0

	ReadOnly, WriteOnly bool // every member is
	Use                      // of the whole array, if it is part of one
}

// A Counter is an atomic counter, or an array of them.
type Counter struct {
	Name    string
	Binding int
	Offset  int // in bytes
	Count   int // 1 if it is no array
	Use
}
