package scene

import (
	"cmp"
	"slices"
	"strings"
)

// State is the fixed-function state of a draw. Its zero value is OpenGL's
// default, except that dither is off.
type State struct {
	Viewport, Scissor *Rect
	Cull              Face // empty: no culling
	Clockwise         bool // clockwise triangles face front

	NoMultisample   bool
	ClearedSamples  uint64 // the complement of glSampleMaski's mask
	SampleMask      bool   // GL_SAMPLE_MASK is on
	SampleCoverage  *SampleCoverage
	SampleShading   float64 // 0: off
	AlphaToCoverage bool
	AlphaToOne      bool

	Stencil      *Stencil
	DepthTest    Comparison // empty: no test, and so no write
	NoDepthWrite bool

	Blend          *Blend
	MaskedChannels [4]bool // true: the channel is not written

	// Outputs, if set, gives each draw buffer a state of its own, in place of Blend and
	// MaskedChannels. All that blend must have the same Constant.
	Outputs *[MaxDrawBufferCount]Output
	SRGB    bool // GL_FRAMEBUFFER_SRGB is on

	RasterizerDiscard bool
	FirstProvokes     bool  // flat inputs come from the first vertex
	ClipDistances     uint8 // a bit for each gl_ClipDistance that is enabled

	UpperLeftOrigin bool // of glClipControl
	ZeroToOneDepth  bool // likewise
	DepthRange      *DepthRange
	DepthClamp      bool
	PolygonOffset   *PolygonOffset

	PointSize           float64 // 0 means 1
	ProgramPointSize    bool    // gl_PointSize takes the place of PointSize
	PointCoordLowerLeft bool
	LineWidth           float64 // 0 means 1
}

// An Output is the state of one draw buffer.
type Output struct {
	Blend          *Blend
	MaskedChannels [4]bool
}

// Output returns the state of a draw buffer.
func (s *State) Output(drawBuffer int) Output {
	if s.Outputs != nil {
		return s.Outputs[drawBuffer]
	}
	return Output{s.Blend, s.MaskedChannels}
}

// A DepthRange holds the arguments of glDepthRange.
type DepthRange struct{ Near, Far float64 }

// A PolygonOffset holds the arguments of glPolygonOffsetClamp. A Clamp of 0 is none.
type PolygonOffset struct{ Factor, Units, Clamp float64 }

// A Rect is a rectangle of pixels.
type Rect struct{ X, Y, Width, Height int }

// SampleCoverage holds the arguments of glSampleCoverage.
type SampleCoverage struct {
	Value  float64
	Invert bool
}

// A Face selects triangles by their winding.
type Face string

// The faces.
const (
	Front        Face = "front"
	Back         Face = "back"
	FrontAndBack Face = "front_and_back"
)

// A Comparison is a depth or stencil function.
type Comparison string

// The comparisons.
const (
	Never        Comparison = "never"
	Less         Comparison = "less"
	Equal        Comparison = "equal"
	LessEqual    Comparison = "lequal"
	Greater      Comparison = "greater"
	NotEqual     Comparison = "notequal"
	GreaterEqual Comparison = "gequal"
	Always       Comparison = "always"
)

// Stencil is the stencil state of both faces.
type Stencil struct{ Front, Back StencilFace }

// A StencilFace is the stencil state of one face.
type StencilFace struct {
	Test                 Comparison
	Ref, Mask, WriteMask uint8

	Fail, DepthFail, Pass StencilOp
}

// A StencilOp changes a stencil value.
type StencilOp string

// The stencil operations.
const (
	Keep          StencilOp = "keep"
	SetZero       StencilOp = "zero"
	Replace       StencilOp = "replace"
	Increment     StencilOp = "incr"
	IncrementWrap StencilOp = "incr_wrap"
	Decrement     StencilOp = "decr"
	DecrementWrap StencilOp = "decr_wrap"
	Invert        StencilOp = "invert"
)

// Blend is the blend state of a colour attachment.
type Blend struct {
	Color, Alpha BlendFunction
	Constant     [4]float64
}

// A BlendFunction combines source and destination.
type BlendFunction struct {
	Equation            Equation
	Source, Destination Factor
}

// An Equation is a blend equation.
type Equation string

// The blend equations.
const (
	Add             Equation = "add"
	Subtract        Equation = "subtract"
	ReverseSubtract Equation = "reverse_subtract"
	Min             Equation = "min"
	Max             Equation = "max"
)

// A Factor is a blend factor.
type Factor string

// The blend factors.
const (
	Zero                  Factor = "zero"
	One                   Factor = "one"
	SrcColor              Factor = "src_color"
	OneMinusSrcColor      Factor = "one_minus_src_color"
	DstColor              Factor = "dst_color"
	OneMinusDstColor      Factor = "one_minus_dst_color"
	SrcAlpha              Factor = "src_alpha"
	OneMinusSrcAlpha      Factor = "one_minus_src_alpha"
	DstAlpha              Factor = "dst_alpha"
	OneMinusDstAlpha      Factor = "one_minus_dst_alpha"
	ConstantColor         Factor = "constant_color"
	OneMinusConstantColor Factor = "one_minus_constant_color"
	ConstantAlpha         Factor = "constant_alpha"
	OneMinusConstantAlpha Factor = "one_minus_constant_alpha"
	SrcAlphaSaturate      Factor = "src_alpha_saturate"
	Src1Color             Factor = "src1_color"
	OneMinusSrc1Color     Factor = "one_minus_src1_color"
	Src1Alpha             Factor = "src1_alpha"
	OneMinusSrc1Alpha     Factor = "one_minus_src1_alpha"
)

func (b *Blend) usesSecondSource() bool {
	return b != nil && slices.ContainsFunc([]Factor{b.Color.Source, b.Color.Destination, b.Alpha.Source, b.Alpha.Destination}, func(f Factor) bool {
		return strings.Contains(string(f), "src1")
	})
}

// The values that each kind of state can have.
var (
	faces       = []Face{Back, Front, FrontAndBack}
	comparisons = []Comparison{Always, Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual}
	stencilOps  = []StencilOp{Keep, SetZero, Replace, Increment, IncrementWrap, Decrement, DecrementWrap, Invert}
	equations   = []Equation{Add, Subtract, ReverseSubtract, Min, Max}
	factors     = []Factor{
		Zero, One, SrcColor, OneMinusSrcColor, DstColor, OneMinusDstColor, SrcAlpha, OneMinusSrcAlpha, DstAlpha, OneMinusDstAlpha,
		ConstantColor, OneMinusConstantColor, ConstantAlpha, OneMinusConstantAlpha, SrcAlphaSaturate,
		Src1Color, OneMinusSrc1Color, Src1Alpha, OneMinusSrc1Alpha,
	}
)

// state holds the rules of [Scene.Validate] for a State.
func (v *validator) state(s *State) {
	v.at("viewport").rectangle(s.Viewport)
	if s.Viewport != nil && s.Viewport.magnitude() > maxImageSide {
		v.at("viewport").unsupported("the viewport is over the limit of %d pixels", maxImageSide)
	}
	v.at("scissor").rectangle(s.Scissor)
	emptyOrOneOf(v.at("cull"), s.Cull, faces)
	if s.SampleCoverage != nil {
		v.at("sample_coverage").at("value").within(s.SampleCoverage.Value, 0, 1)
	}
	v.at("sample_shading").within(s.SampleShading, 0, 1)
	if s.Stencil != nil {
		v.at("stencil").stencilFace(s.Stencil.Front)
		v.at("stencil").at("back").stencilFace(s.Stencil.Back)
	}
	emptyOrOneOf(v.at("depth_test"), s.DepthTest, comparisons)
	v.at("blend").blend(s.Blend)
	if s.Outputs != nil {
		v.at("outputs").outputs(s)
	}
	if s.DepthRange != nil {
		v.at("depth_range").item(0).within(s.DepthRange.Near, 0, 1)
		v.at("depth_range").item(1).within(s.DepthRange.Far, 0, 1)
	}
	if offset := s.PolygonOffset; offset != nil {
		v.at("polygon_offset").finite(offset.Factor, offset.Units, offset.Clamp)
	}
	v.at("point_size").within(s.PointSize, 0, maxImageSide)
	v.at("line_width").within(s.LineWidth, 0, maxImageSide)
}

func (v *validator) stencilFace(f StencilFace) {
	oneOf(v.at("test"), f.Test, comparisons)
	oneOf(v.at("fail"), f.Fail, stencilOps)
	oneOf(v.at("depth_fail"), f.DepthFail, stencilOps)
	oneOf(v.at("pass"), f.Pass, stencilOps)
}

func (v *validator) blend(b *Blend) {
	if b == nil {
		return
	}
	oneOf(v.at("equation"), b.Color.Equation, equations)
	oneOf(v.at("src"), b.Color.Source, factors)
	oneOf(v.at("dst"), b.Color.Destination, factors)
	oneOf(v.at("equation_alpha"), b.Alpha.Equation, equations)
	oneOf(v.at("src_alpha"), b.Alpha.Source, factors)
	oneOf(v.at("dst_alpha"), b.Alpha.Destination, factors)
	v.at("constant").finite(b.Constant[:]...)
}

func (v *validator) outputs(s *State) {
	if s.Blend != nil || s.MaskedChannels != [4]bool{} {
		v.fail("`outputs` takes the place of `blend` and `color_mask`")
	}
	var first *Blend
	for i, output := range s.Outputs {
		v.item(i).at("blend").blend(output.Blend)
		first = cmp.Or(first, output.Blend)
		if output.Blend != nil && output.Blend.Constant != first.Constant {
			v.item(i).at("blend").at("constant").fail("OpenGL has one blend constant for all draw buffers")
		}
	}
}
