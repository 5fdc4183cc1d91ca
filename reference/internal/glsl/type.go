// Package glsl is the checked form of a shader: types, variables and a tree in
// which every name is resolved and every conversion is explicit.
package glsl

import (
	"fmt"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A Kind is a family of types.
type Kind uint8

// The families of types.
const (
	VoidKind Kind = iota
	Numeric       // scalars, vectors and matrices, booleans included
	Array
	Struct
	Sampler
	Image
	Counter
	Subroutine
)

// A Type is a GLSL type. Those with a keyword exist once, and compare by pointer.
type Type struct {
	Kind Kind
	Name string

	Base          Base // Numeric, and the texels of Sampler and Image
	Columns, Rows int  // Numeric; a vector has one column

	Element        *Type
	Length         int // 0 while an array has no size
	ImplicitLength int // for such an array, one more than the highest constant index so far

	Fields []Field

	Prototype *Function // Subroutine

	Shape       scene.Shape // Sampler and Image
	Multisample bool
	Shadow      bool
}

// A Field is a member of a struct or a block.
type Field struct {
	token.Pos
	Name string
	Type *Type
	Qualifiers
}

// Types that the compiler names.
var (
	Void       = &Type{Kind: VoidKind, Name: "void"}
	BoolType   = Vector(Bool, 1)
	IntType    = Vector(Int, 1)
	UintType   = Vector(Uint, 1)
	FloatType  = Vector(Float, 1)
	AtomicUint = &Type{Kind: Counter, Name: "atomic_uint"}
)

// Keywords holds the built-in types by name.
var Keywords = func() map[string]*Type {
	types := map[string]*Type{"void": Void, AtomicUint.Name: AtomicUint}
	maps.Copy(types, numericKeywords())
	for _, t := range textureTypes() {
		types[t.Name] = t
	}
	return types
}()

// Vector returns a vector type, or for one component the scalar.
func Vector(base Base, components int) *Type { return numerics[base][1][components] }

// Matrix returns a matrix of floats, or for one column a vector.
func Matrix(columns, rows int) *Type { return numerics[Float][columns][rows] }

// ArrayOf returns an array type.
func ArrayOf(element *Type, length int) *Type {
	return &Type{Kind: Array, Element: element, Length: length}
}

// WithBase returns the numeric type of the same shape with other components, or nil.
func (t *Type) WithBase(base Base) *Type { return numerics[base][t.Columns][t.Rows] }

// IsScalar reports whether the type is a single number or boolean.
func (t *Type) IsScalar() bool { return t.Kind == Numeric && t.Rows == 1 }

// IsVector reports whether the type is a vector of 2 to 4 components.
func (t *Type) IsVector() bool { return t.Kind == Numeric && t.Rows > 1 && t.Columns == 1 }

// IsMatrix reports whether the type is a matrix.
func (t *Type) IsMatrix() bool { return t.Columns > 1 }

// IsOpaque reports whether the type is a sampler, an image, an atomic counter or a subroutine.
func (t *Type) IsOpaque() bool { return t.Kind >= Sampler }

// IsUnsized reports whether the type is an array with no size.
func (t *Type) IsUnsized() bool { return t.Kind == Array && t.Length == 0 }

// Innermost strips all array dimensions.
func (t *Type) Innermost() *Type {
	for t.Kind == Array {
		t = t.Element
	}
	return t
}

// Contains reports whether the type or any of its parts passes a test.
func (t *Type) Contains(test func(*Type) bool) bool {
	return test(t) || t.Kind == Array && t.Element.Contains(test) ||
		slices.ContainsFunc(t.Fields, func(f Field) bool { return f.Type.Contains(test) })
}

// Words returns the size of a value with its components packed tightly. An
// opaque value is one word: the index of its binding.
func (t *Type) Words() int {
	switch t.Kind {
	case VoidKind:
		return 0
	case Numeric:
		return t.Columns * t.Rows * t.Base.Words()
	case Array:
		return t.Length * t.Element.Words()
	case Struct:
		return t.FieldWord(len(t.Fields))
	default:
		return 1
	}
}

// FieldWord returns where a field starts in a tightly packed value.
func (t *Type) FieldWord(field int) (word int) {
	for _, f := range t.Fields[:field] {
		word += f.Type.Words()
	}
	return word
}

// Bases returns the base type of each word of a value.
func (t *Type) Bases() []Base {
	switch t.Kind {
	case Array:
		return slices.Repeat(t.Element.Bases(), t.Length)
	case Struct:
		var bases []Base
		for _, f := range t.Fields {
			bases = append(bases, f.Type.Bases()...)
		}
		return bases
	default:
		return slices.Repeat([]Base{t.Base}, t.Words())
	}
}

// Is reports whether two types of one shader are the same.
func (t *Type) Is(other *Type) bool {
	return t == other || t.Kind == Array && other.Kind == Array && t.Length == other.Length && t.Element.Is(other.Element)
}

// Matches reports whether two types of different shaders are the same.
func (t *Type) Matches(other *Type) bool {
	switch {
	case t.Kind != other.Kind || t.Name != other.Name:
		return false
	case t.Kind == Array:
		return t.Length == other.Length && t.Element.Matches(other.Element)
	}
	return slices.EqualFunc(t.Fields, other.Fields, func(a, b Field) bool { return a.Name == b.Name && a.Type.Matches(b.Type) })
}

func (t *Type) String() string {
	var sizes []byte
	for ; t.Kind == Array; t = t.Element {
		if t.Length == 0 {
			sizes = append(sizes, "[]"...)
		} else {
			sizes = fmt.Appendf(sizes, "[%d]", t.Length)
		}
	}
	return t.Name + string(sizes)
}

// Resize gives an array with no size a length. It changes the type in place, so that every expression of the
// type has it. It fails if a constant index so far would be out of range.
func (t *Type) Resize(pos token.Pos, length int) {
	if length != 0 && length < t.ImplicitLength {
		pos.Fail("the array has %d elements here, but is used with the index %d", length, t.ImplicitLength-1)
	}
	t.Length = length
}

// BaseOf returns the type of the values that shaders exchange with an image.
func BaseOf(format scene.Format) Base {
	switch format.Channels()[0].Encoding {
	case scene.Signed:
		return Int
	case scene.Unsigned:
		return Uint
	default:
		return Float
	}
}
