package glsl

import (
	"strconv"

	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A Variable is a declared or built-in variable, or a parameter. An interface
// block is a variable whose innermost type is a struct with the block's name.
type Variable struct {
	token.Pos
	Name string // empty for a block with no instance name
	Type *Type
	Qualifiers

	IsBlock, IsBuiltIn bool

	Initializer Expr     // of a global, and of any constant
	Value       []uint32 // of a constant, and the default of a uniform

	Used, Assigned token.Pos // the first static use and assignment, if any

	// Obstacle names what keeps the reference from running a use of the variable, if anything does.
	Obstacle string

	// Linked is the variable of another shader that this one declares again.
	Linked *Variable
}

// Canonical returns the one variable that stands for all its declarations.
func (v *Variable) Canonical() *Variable {
	for v.Linked != nil {
		v = v.Linked
	}
	return v
}

// IsUsed reports whether the shader mentions the variable outside its declaration.
func (v *Variable) IsUsed() bool { return v.Used.Line != nil }

// IsAssigned reports whether the shader has a statement that writes the variable.
func (v *Variable) IsAssigned() bool { return v.Assigned.Line != nil }

// APIName returns the name by which OpenGL knows the variable.
func (v *Variable) APIName() string {
	if v.IsBlock {
		return v.Type.Innermost().Name
	}
	return v.Name
}

// PortType returns the type of an input or output, without the array of vertices that geometry and
// tessellation stages put around it.
func (v *Variable) PortType(stage scene.Stage) *Type {
	if v.IsPerVertex(stage) {
		return v.Type.Element
	}
	return v.Type
}

// A Storage says where a variable lives.
type Storage string

// The storage classes. Parameters use In, Out and InOut.
const (
	Private Storage = ""
	In      Storage = "in"
	Out     Storage = "out"
	InOut   Storage = "inout"
	Uniform Storage = "uniform"
	Buffer  Storage = "buffer"
	Shared  Storage = "shared"
)

// Qualifiers are everything that is said of a variable besides its type.
type Qualifiers struct {
	Storage       Storage
	Const         bool
	Interpolation Interpolation
	Centroid      bool
	Sample        bool
	Patch         bool
	Invariant     bool
	Memory        Memory

	Location, Component, Index Optional
	Binding, Offset, Align     Optional

	Stream, XfbBuffer, XfbOffset, XfbStride Optional

	Packing Packing
	Order   Order
	Format  scene.Format
}

// IsPerVertex reports whether an input or output of a stage is an array with an element for each vertex.
func (q *Qualifiers) IsPerVertex(stage scene.Stage) bool {
	switch stage {
	case scene.TessControl:
		return !q.Patch && (q.Storage == In || q.Storage == Out)
	case scene.TessEvaluation, scene.Geometry:
		return !q.Patch && q.Storage == In
	}
	return false
}

// An Optional is a layout qualifier with a number.
type Optional struct {
	Value int
	Given bool
}

func (o Optional) String() string { return strconv.Itoa(o.Value) }

// An Interpolation says how a fragment input varies over a triangle.
type Interpolation string

// The interpolation qualifiers. Without one, an input is smooth.
const (
	Smooth        Interpolation = "smooth"
	Flat          Interpolation = "flat"
	NoPerspective Interpolation = "noperspective"
)

// Memory is a set of memory qualifiers.
type Memory uint8

// The memory qualifiers.
const (
	Coherent Memory = 1 << iota
	Volatile
	Restrict
	ReadOnly
	WriteOnly
)

// IsCoherent reports whether other invocations may see the accesses. Volatile implies it.
func (m Memory) IsCoherent() bool { return m&(Coherent|Volatile) != 0 }

// An Order says how a matrix lies in memory.
type Order string

// The matrix orders. Without one, a member has that of what encloses it.
const (
	ColumnMajor Order = "column_major"
	RowMajor    Order = "row_major"
)
