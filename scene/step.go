package scene

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A Step is one OpenGL command with all the state that it needs. Exactly one of
// its actions is set.
type Step struct {
	Position Position

	Clear    *Clear
	Copy     *Transfer
	Resolve  *Transfer
	Barrier  Barrier
	Dispatch *Dispatch
	Draw     *Draw
}

// Call returns the program and bindings of a draw or a dispatch, or nil.
func (s *Step) Call() *Call {
	switch {
	case s.Draw != nil:
		return &s.Draw.Call
	case s.Dispatch != nil:
		return &s.Dispatch.Call
	}
	return nil
}

// A StepKind is the key of a step in a scene file.
type StepKind string

// The kinds of step.
const (
	ClearStep    StepKind = "clear"
	CopyStep     StepKind = "copy"
	ResolveStep  StepKind = "resolve"
	BarrierStep  StepKind = "barrier"
	DispatchStep StepKind = "dispatch"
	DrawStep     StepKind = "draw"
)

// Kind says which of the step's actions is set.
func (s *Step) Kind() StepKind {
	switch {
	case s.Clear != nil:
		return ClearStep
	case s.Copy != nil:
		return CopyStep
	case s.Resolve != nil:
		return ResolveStep
	case s.Dispatch != nil:
		return DispatchStep
	case s.Draw != nil:
		return DrawStep
	}
	return BarrierStep
}

// Binds reports whether the step gives a resource to its shaders.
func (s *Step) Binds(resource string) bool {
	if call := s.Call(); call != nil {
		for _, bound := range call.Bind {
			if bound == resource {
				return true
			}
		}
	}
	return false
}

// A Clear fills a buffer with a repeating value, or level 0 of an image with a texel.
type Clear struct {
	Resource string
	Value    []float64
}

// A Transfer copies or resolves one resource into another. A copy between
// buffers of different sizes moves as much as the smaller one holds.
type Transfer struct{ From, To string }

// A Call is what a draw and a dispatch have in common.
type Call struct {
	Program string

	// Bind maps a GLSL block or uniform name, or a [Unit], to a resource.
	Bind map[string]string

	// Uniforms maps a name to its components; matrices go column by column.
	// Members of a uniform block that Bind leaves out may be set here too.
	Uniforms map[string][]float64
}

// A Unit is a numbered binding point. As a key of [Call.Bind] it reads
// "texture:2", and serves the variables that are not bound by name.
type Unit struct {
	Kind  UnitKind
	Index int
}

// A UnitKind is a family of binding points.
type UnitKind string

// The families of binding points.
const (
	TextureUnit UnitKind = "texture"
	ImageUnit   UnitKind = "image"
	UniformUnit UnitKind = "uniform"
	StorageUnit UnitKind = "storage"
	CounterUnit UnitKind = "counter"
)

func (u Unit) String() string { return fmt.Sprintf("%s:%d", u.Kind, u.Index) }

// ParseUnit reads a key of [Call.Bind]. It reports false for a GLSL name.
func ParseUnit(key string) (Unit, bool) {
	kind, number, _ := strings.Cut(key, ":")
	index, err := strconv.ParseUint(number, 10, 16)
	switch kind := UnitKind(kind); kind {
	case TextureUnit, ImageUnit, UniformUnit, StorageUnit, CounterUnit:
		return Unit{kind, int(index)}, err == nil
	}
	return Unit{}, false
}

// A Dispatch runs a compute program.
type Dispatch struct {
	Call
	Groups [3]int

	Indirect       string // a buffer that holds the group counts, in place of Groups
	IndirectOffset int
}

// A Draw runs a vertex and a fragment program over triangles.
type Draw struct {
	Call
	Color         []string
	Depth         string
	Width, Height int // of the framebuffer
	Samples       int // of a framebuffer with no attachments; otherwise 0

	Attributes map[string]Attribute
	Indices    string
	Topology   Topology
	State      State

	Vertices Vertices // unless Indirect is set
	Indirect *Indirect

	// Leftover names buffers that an earlier call left bound and that this
	// one has no use for. Unbound lists bindings that it needs and lacks.
	Leftover map[Target]string
	Unbound  []Target

	ExpectErrors []GLError // empty means no error
}

// Attachments returns the images that the draw renders to.
func (d *Draw) Attachments() []string {
	if d.Depth == "" {
		return d.Color
	}
	return append([]string{d.Depth}, d.Color...)
}

// RecordSize returns the bytes in a record of the draw, if it is indirect.
func (d *Draw) RecordSize() int {
	if d.Indices != "" {
		return 20
	}
	return 16
}

// RecordStride returns the bytes from one record of an indirect draw to the next.
func (d *Draw) RecordStride() int { return cmp.Or(d.Indirect.Stride, d.RecordSize()) }

// SampleCount returns the number of samples in a pixel of a draw's framebuffer.
func (s *Scene) SampleCount(d *Draw) int {
	if attachments := d.Attachments(); len(attachments) > 0 {
		return s.Images[attachments[0]].Samples
	}
	return max(d.Samples, 1)
}

// An Attribute feeds a vertex input from a buffer. The type of the buffer's
// element at Offset is the type of the data.
type Attribute struct {
	Buffer         string
	Type           Number
	Components     int
	Offset, Stride int // in bytes; the stride is never 0
	Divisor        int
	Normalized     bool
}

// Vertices are the parameters of a direct draw.
type Vertices struct {
	Count, First            int
	Instances, BaseInstance int
	BaseVertex              int
}

// Indirect are the parameters of a draw whose records lie in a buffer. They
// reach the driver as they are, so that a scene can provoke an error.
type Indirect struct {
	Commands       string
	Offset, Stride int
	Count          string // the parameter buffer; without one, Max records are drawn
	CountOffset    int
	Max            int
}

// A Target is a binding that a draw call reads.
type Target string

// The bindings of a draw call.
const (
	ParameterTarget   Target = "parameter_buffer"
	IndirectTarget    Target = "indirect_buffer"
	ElementTarget     Target = "element_buffer"
	VertexArrayTarget Target = "vertex_array"
)

// A Topology joins vertices into triangles.
type Topology string

// The topologies.
const (
	Triangles     Topology = "triangles"
	TriangleStrip Topology = "triangle_strip"
	TriangleFan   Topology = "triangle_fan"
)

// A GLError is a result of glGetError.
type GLError string

// The errors that a scene may expect. A driver may raise others.
const (
	NoError          GLError = "none"
	InvalidEnum      GLError = "invalid_enum"
	InvalidValue     GLError = "invalid_value"
	InvalidOperation GLError = "invalid_operation"
)
