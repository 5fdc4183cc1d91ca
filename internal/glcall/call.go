// Package glcall turns a scene into a list of OpenGL calls. Package gpu executes
// the list and package repro prints it as C, so both give a driver the same work.
//
// A [Call] is a function's name with typed arguments, and an [Enum] is a name too.
// Neither consumer knows one function from another, so a new call is one line here.
//
// What only a driver can say, such as an object's name, a uniform's location or the
// offset of a block's member, is a [Variable] that one call sets and later calls use.
// A list therefore serves any driver.
package glcall

import (
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// A Call is one call of an OpenGL function, or of [Memcpy].
type Call struct {
	Function string
	Args     []Arg
	Result   *Variable // receives the return value; may be nil

	// If, unless it is nil, is a location or an index. The call is left out where
	// that is -1, because the driver has optimised the shader's variable away.
	If *Variable
}

// Memcpy is the only function that is not OpenGL's. It writes to mapped buffers.
const Memcpy = "memcpy"

// NameBefore46 returns the name that a function has on an OpenGL 4.5 driver.
func NameBefore46(function string) string {
	if strings.HasSuffix(function, "IndirectCount") {
		return function + "ARB"
	}
	return function
}

// An Arg is an argument of a call.
type Arg interface{ isArg() }

type (
	// An Int is an integer of any width.
	Int int64
	// A Mask is an integer that reads best in hexadecimal.
	Mask uint32
	// A Float is a GLfloat.
	Float float32
	// A Double is a GLdouble.
	Double float64
	// An Enum is the name of an enumerant, or those of several bits joined by " | ".
	Enum string
	// Enums is a pointer to an array of enumerants.
	Enums []Enum
	// An Offset is a place in a bound buffer, passed as a pointer. Zero is NULL.
	Offset int
	// Text is a pointer to a string.
	Text string
)

// A Source is a pointer to an array that holds one string, the text of a shader.
type Source struct{ Name, Text string }

// Data is a pointer to bytes that the call reads.
type Data struct {
	Name    string         // of the resource that they are for, if any
	Record  []scene.Number // the types of their elements, as in a [scene.Buffer]
	Columns int            // how many elements make a row; 0 if unknown

	// Pattern repeats to fill Size bytes, so that a large resource of one value stays small.
	Pattern []byte
	Size    int
}

// A Memory is a pointer to bytes that a call writes. They start as zeros.
type Memory struct {
	Name  string
	Size  int
	Bytes []byte // for the executor, which allocates them unless they are given
}

// A Variable is a value that a driver gives.
type Variable struct {
	Name, Role string // for people: "color", "texture"
	Type       Type
	Bits       uint64 // for the executor
}

// A Type is the C type of a variable.
type Type string

// The types of variables.
const (
	Unsigned Type = "GLuint"
	Signed   Type = "GLint"
	Sync     Type = "GLsync"
	Pointer  Type = "char *"
)

// Value returns what the executor has stored in the variable.
func (v *Variable) Value() int64 {
	switch v.Type {
	case Unsigned:
		return int64(uint32(v.Bits))
	case Signed:
		return int64(int32(v.Bits))
	default:
		return int64(v.Bits)
	}
}

// An Address is a pointer to a variable.
type Address struct{ Of *Variable }

// A Sum is an integer that depends on variables.
type Sum struct {
	Terms    []Term
	Constant int
}

// A Term is a multiple of a variable.
type Term struct {
	Factor int
	Of     *Variable
}

// A group stands for several arguments. [newCall] spreads it, so no list holds one.
type group []Arg

func (Int) isArg()       {}
func (Mask) isArg()      {}
func (Float) isArg()     {}
func (Double) isArg()    {}
func (Enum) isArg()      {}
func (Enums) isArg()     {}
func (Offset) isArg()    {}
func (Text) isArg()      {}
func (*Source) isArg()   {}
func (*Data) isArg()     {}
func (*Memory) isArg()   {}
func (*Variable) isArg() {}
func (Address) isArg()   {}
func (*Sum) isArg()      {}
func (group) isArg()     {}

const null = Offset(0)

func newCall(function string, args ...Arg) Call {
	return Call{Function: function, Args: spread(make([]Arg, 0, len(args)), args)}
}

func spread(to, args []Arg) []Arg {
	for _, arg := range args {
		if several, isGroup := arg.(group); isGroup {
			to = spread(to, several)
		} else {
			to = append(to, arg)
		}
	}
	return to
}

// A sequence collects calls.
type sequence []Call

func (s *sequence) call(function string, args ...Arg) { *s = append(*s, newCall(function, args...)) }

// callIf adds a call that is left out where a location or an index is -1.
func (s *sequence) callIf(active *Variable, function string, args ...Arg) {
	s.call(function, args...)
	(*s)[len(*s)-1].If = active
}

// get adds a call whose return value goes to a variable.
func (s *sequence) get(result *Variable, function string, args ...Arg) *Variable {
	s.call(function, args...)
	(*s)[len(*s)-1].Result = result
	return result
}

func ints(values ...int) group {
	args := make(group, len(values))
	for i, value := range values {
		args[i] = Int(value)
	}
	return args
}

func floats(values ...float64) group {
	args := make(group, len(values))
	for i, value := range values {
		args[i] = Float(value)
	}
	return args
}

// array returns a pointer to numbers of a 32-bit type.
func array(number scene.Number, values ...float64) *Data {
	codes := make(scene.Words, len(values))
	for i, value := range values {
		codes[i] = number.Code(value)
	}
	return &Data{Record: []scene.Number{number}, Pattern: codes.Bytes(), Size: 4 * len(codes)}
}

// plus returns a variable with a constant added.
func plus(v *Variable, constant int) Arg {
	if constant == 0 {
		return v
	}
	return &Sum{[]Term{{1, v}}, constant}
}

// enum returns the enumerant that a scene's word stands for: "lequal" is GL_LEQUAL.
func enum[T ~string](word T) Enum { return Enum("GL_" + strings.ToUpper(string(word))) }

func either(condition bool, yes, no Enum) Enum {
	if condition {
		return yes
	}
	return no
}

func boolean(value bool) Enum { return either(value, "GL_TRUE", "GL_FALSE") }

// anyOf joins bits. Empty ones are left out.
func anyOf(bits ...Enum) Enum {
	var joined Enum
	for _, bit := range slices.DeleteFunc(bits, func(bit Enum) bool { return bit == "" }) {
		joined += either(joined == "", "", " | ") + bit
	}
	return joined
}
