// Package account holds what `glcheck why` asks the reference about one element, and what
// it is told. It is internal so that this is no public API.
package account

import "github.com/glcheck/glcheck/scene"

// An Element is an element of a buffer, or a texel of an image as [scene.Level.Index] counts them.
type Element struct {
	Resource string
	Cell     int
}

// Words returns where the element lies in its resource's content.
func (e Element) Words(s *scene.Scene) (first, count int) {
	if m := s.Images[e.Resource]; m != nil {
		return e.Cell * m.Format.TexelWords(), m.Format.TexelWords()
	}
	b := s.Buffers[e.Resource]
	first = b.Offset(e.Cell) / 4
	return first, (b.Offset(e.Cell+1)+3)/4 - first
}

// A Question asks how an element came by its value.
type Question struct {
	Element
	Profile scene.Profile
	Driver  *scene.Driver // that the plan was compiled for; may be nil

	// Event is the number of the event whose invocation is to be narrated. 0 means the last writer.
	Event int

	// Sample is the one to follow, if the element is resolved from a multisample image.
	Sample int
}

// An Account is the answer.
type Account struct {
	// Histories ends with the history of the element itself. If that was copied from another element, the
	// history of the source comes before it, and so on.
	Histories []*History

	Narrated *Event // nil if no shader has touched the element
	Lines    []Line
	IsCut    bool // the invocation ran more lines than are kept
}

// A History is what has happened to one element.
type History struct {
	Element
	Initial []uint32 // its words
	Events  []*Event // in a very long history, only the first and the last are kept
	Passed  int      // draws and dispatches that write the resource, but not this element
}

// An Event is a step, a fragment or a store that reached an element.
type Event struct {
	Number        int // from 1, through all histories
	Step          int
	Invocation    *Invocation    // nil for a step that runs no shader
	Position      scene.Position // of a store or an atomic
	Before, After []uint32

	Obstacle Obstacle // what stopped a fragment; empty if it landed
	Detail   string   // the values that decided that

	Interlock string // the mode, if the invocation holds a lock
	Turn      int    // from 1, among the locked invocations that wrote the element

	RecordWriter *Event // the last write to the record of an indirect draw
}

// An Invocation is one run of a shader, or a fragment of a draw that has no fragment shader.
type Invocation struct {
	Stage scene.Stage

	Workgroup [3]int // compute
	Index     int    // gl_LocalInvocationIndex, or gl_VertexID

	Record, Instance int // of a draw
	Primitive        int // gl_PrimitiveID
	Serial           int // of the primitive, through the whole step
	X, Y             int
	Sample           int // the first of those that it stands for
}

// An Obstacle is a stage that can stop a fragment, in the order of SM-1.
type Obstacle string

// The obstacles.
const (
	Scissor         Obstacle = "scissor"
	Coverage        Obstacle = "coverage"
	SampleCoverage  Obstacle = "glSampleCoverage"
	SampleMask      Obstacle = "glSampleMaski"
	Discard         Obstacle = "discard"
	ShaderMask      Obstacle = "gl_SampleMask"
	AlphaToCoverage Obstacle = "alpha-to-coverage"
	StencilTest     Obstacle = "stencil test"
	DepthTest       Obstacle = "depth test"
)

// A Line is one thing that an invocation did.
type Line struct {
	scene.Position
	Excerpt string
	Depth   int // the calls and loops around it
	Kind    LineKind
	Name    string // of a variable or a function
	Value   string

	Undefined string // why the value is undefined, if it is
	Uncertain string // the value under other legal rounding, if that is visibly different
}

// A LineKind says what a line tells.
type LineKind string

// The kinds of line.
const (
	Input      LineKind = "input"
	Assignment LineKind = "assignment"
	Test       LineKind = "test" // of an if, a loop or a switch
	Loop       LineKind = "loop"
	Round      LineKind = "round" // of a loop; the value counts from 1
	Call       LineKind = "call"
	Return     LineKind = "return"
	Discarding LineKind = "discard"
)
