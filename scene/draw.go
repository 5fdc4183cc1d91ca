package scene

import (
	"cmp"
	"slices"
)

// A Draw runs a vertex and a fragment program over triangles, lines or points.
type Draw struct {
	Call
	Color         []string // by draw buffer; an empty name is GL_NONE
	Depth         string   // an image with depth, stencil or both
	Width, Height int      // of the framebuffer
	Samples       int      // of a framebuffer with no attachments; otherwise 0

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

	// ColorViews and DepthView pick a level, a layer or a format of each attachment.
	// ColorViews may be shorter than Color.
	ColorViews []View
	DepthView  View

	// Constants gives four components to vertex inputs that no attribute feeds, as glVertexAttrib does.
	Constants map[string][]float64

	IndexType Number   // zero: the type of the first element of Indices
	Restart   *Restart // nil: no primitive restart
	Query     *Query
}

// A Restart names the index that ends a strip, a fan or a loop and starts the next.
type Restart struct {
	Index uint32
	Fixed bool // the highest value of the index type, in place of Index
}

// A Query counts the samples of a draw that pass the depth and stencil tests. The
// result is stored in a buffer as one word, after the last draw that the query spans.
type Query struct {
	Kind   QueryKind
	Buffer string
	Offset int // in bytes

	// Continues keeps the query of the previous draw open, so that it counts both.
	// That draw must have a query of the same Kind, Buffer and Offset.
	Continues bool
}

// A QueryKind is a target of glBeginQuery.
type QueryKind string

// The kinds of occlusion query.
const (
	SamplesPassed                QueryKind = "samples_passed"
	AnySamplesPassed             QueryKind = "any_samples_passed"
	AnySamplesPassedConservative QueryKind = "any_samples_passed_conservative"
)

// Attachments returns the images that the draw renders to.
func (d *Draw) Attachments() []string {
	if d.Depth == "" && !slices.Contains(d.Color, "") {
		return d.Color
	}
	return slices.DeleteFunc(append([]string{d.Depth}, d.Color...), func(name string) bool { return name == "" })
}

// Framebuffer returns the attachments with their views. One that is absent has no name.
func (d *Draw) Framebuffer() (color []Part, depth Part) {
	return colorParts(d.Color, d.ColorViews), Part{d.Depth, d.DepthView}
}

func colorParts(names []string, views []View) []Part {
	parts := make([]Part, len(names))
	for i, name := range names {
		parts[i].Resource = name
		if i < len(views) {
			parts[i].View = views[i]
		}
	}
	return parts
}

// sources returns the buffers that the draw itself reads. Some names may be empty.
func (d *Draw) sources() []string {
	names := []string{d.Indices}
	for _, attribute := range d.Attributes {
		names = append(names, attribute.Buffer)
	}
	if d.Indirect != nil {
		names = append(names, d.Indirect.Commands, d.Indirect.Count)
	}
	return names
}

// IndexType returns the type of an indexed draw's indices.
func (s *Scene) IndexType(d *Draw) Number { return cmp.Or(d.IndexType, s.Buffers[d.Indices].Record[0]) }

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

// An Attribute feeds a vertex input from a buffer.
type Attribute struct {
	Buffer         string
	Type           Number
	Components     int
	Offset, Stride int // in bytes; the stride is never 0
	Divisor        int
	Normalized     bool

	Packing Packing // if set, all components share one word, and Type is [Uint]
	BGRA    bool    // the first and third component change places
}

// A Packing is a way to hold the components of an attribute in one word, lowest bits first.
type Packing string

// The packings.
const (
	Int2101010     Packing = "int_2_10_10_10_rev"
	Uint2101010    Packing = "uint_2_10_10_10_rev"
	Float10F11F11F Packing = "uint_10f_11f_11f_rev"
)

// Vertices are the parameters of a direct draw.
type Vertices struct {
	Count, First            int
	Instances, BaseInstance int
	BaseVertex              int
}

// Indirect are the parameters of a draw whose records lie in a buffer. They
// magnitude the driver as they are, so that a scene can provoke an error.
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

// A Topology joins vertices into primitives.
type Topology string

// The topologies.
const (
	Triangles     Topology = "triangles"
	TriangleStrip Topology = "triangle_strip"
	TriangleFan   Topology = "triangle_fan"
	Points        Topology = "points"
	Lines         Topology = "lines"
	LineStrip     Topology = "line_strip"
	LineLoop      Topology = "line_loop"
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
