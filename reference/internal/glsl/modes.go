package glsl

import (
	"cmp"

	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// Modes are the layout qualifiers that apply to a whole stage. Each is zero until it is declared.
type Modes struct {
	LocalSize    [3]int
	VariableSize bool // the dispatch gives the size of a workgroup

	EarlyTests        bool
	PostDepthCoverage bool
	Interlock         Interlock

	OriginUpperLeft, PixelCenterInteger bool

	// These belong to geometry and tessellation shaders. The strings are the qualifiers' names.
	InputPrimitive, OutputPrimitive    string
	Spacing, Winding                   string
	MaxVertices, Invocations, Vertices Optional
	Passthrough                        bool // NV_geometry_shader_passthrough
}

// An Interlock is an interlock mode, named by its layout qualifier.
type Interlock string

// The interlock modes.
const (
	PixelOrdered    Interlock = "pixel_interlock_ordered"
	PixelUnordered  Interlock = "pixel_interlock_unordered"
	SampleOrdered   Interlock = "sample_interlock_ordered"
	SampleUnordered Interlock = "sample_interlock_unordered"
)

// IsOrdered reports whether sections run in primitive order.
func (i Interlock) IsOrdered() bool { return i == PixelOrdered || i == SampleOrdered }

// IsPerSample reports whether only fragments with a common sample exclude each other.
func (i Interlock) IsPerSample() bool { return i == SampleOrdered || i == SampleUnordered }

// Merge adds the modes of a later declaration, and fails at it if they conflict.
func (m *Modes) Merge(pos token.Pos, later Modes) {
	agree(pos, "the workgroup size", &m.LocalSize, later.LocalSize)
	agree(pos, "the input primitive", &m.InputPrimitive, later.InputPrimitive)
	agree(pos, "the output primitive", &m.OutputPrimitive, later.OutputPrimitive)
	agree(pos, "the spacing", &m.Spacing, later.Spacing)
	agree(pos, "the winding", &m.Winding, later.Winding)
	agree(pos, "max_vertices =", &m.MaxVertices, later.MaxVertices)
	agree(pos, "invocations =", &m.Invocations, later.Invocations)
	agree(pos, "vertices =", &m.Vertices, later.Vertices)
	if m.Interlock != "" && later.Interlock != "" && m.Interlock != later.Interlock {
		pos.FailRule("IL-8", "a program has one interlock mode, not both %s and %s", m.Interlock, later.Interlock)
	}
	m.Interlock = cmp.Or(m.Interlock, later.Interlock)
	m.VariableSize = m.VariableSize || later.VariableSize
	m.Passthrough = m.Passthrough || later.Passthrough
	m.EarlyTests = m.EarlyTests || later.EarlyTests
	m.PostDepthCoverage = m.PostDepthCoverage || later.PostDepthCoverage
	m.OriginUpperLeft = m.OriginUpperLeft || later.OriginUpperLeft
	m.PixelCenterInteger = m.PixelCenterInteger || later.PixelCenterInteger
	if m.VariableSize && m.LocalSize[0] != 0 {
		pos.Fail("a workgroup's size is either fixed or variable")
	}
}

// agree sets a mode that may be declared again, but only with the same value.
func agree[T comparable](pos token.Pos, what string, mode *T, later T) {
	var undeclared T
	if *mode != undeclared && later != undeclared && *mode != later {
		pos.Fail("%s %v differs from the earlier %v", what, later, *mode)
	}
	*mode = cmp.Or(*mode, later)
}

// MissingMode says what a stage must declare in one of its shaders and has not, if anything.
func (s *Shader) MissingMode() string {
	switch {
	case s.Stage == scene.Compute && s.LocalSize[0] == 0 && !s.VariableSize:
		return "a compute shader must declare its size, as in `layout(local_size_x = 64) in;`"
	case s.Stage == scene.TessControl && !s.Vertices.Given:
		return "a tessellation control shader must declare its patch, as in `layout(vertices = 3) out;`"
	case (s.Stage == scene.TessEvaluation || s.Stage == scene.Geometry) && s.InputPrimitive == "":
		return "this stage must declare its input primitive, as in `layout(triangles) in;`"
	case s.Stage == scene.Geometry && !s.Passthrough && (s.OutputPrimitive == "" || !s.MaxVertices.Given):
		return "a geometry shader must declare its output, as in `layout(triangle_strip, max_vertices = 3) out;`"
	}
	return ""
}
