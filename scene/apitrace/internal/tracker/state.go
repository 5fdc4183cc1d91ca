package tracker

import (
	"math"
	"slices"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// state is the fixed-function state of a context.
type state struct {
	enabled map[gl.Enum]bool

	// ungated holds the fields of a draw's state that apply whatever glEnable has set.
	ungated scene.State

	viewport, scissor scene.Rect
	hasViewport       bool
	isViewportExact   bool
	sizingCall        int // the number of the call after the context was made current; see viewportCall

	cullFace         scene.Face
	polygonMode      [2]gl.Enum // of front and back
	polygonOffset    scene.PolygonOffset
	depthRange       scene.DepthRange
	depthFunction    scene.Comparison
	noDepthWrite     bool
	stencil          scene.Stencil
	sampleCoverage   scene.SampleCoverage
	clearedSamples   uint64
	minSampleShading float64
	restartIndex     uint32
	logicOp          gl.Enum

	outputs    [scene.MaxDrawBufferCount]output
	blendColor [4]float64

	clearColor   [4]float64
	clearDepth   float64
	clearStencil uint8
}

// An output is the state of one draw buffer.
type output struct {
	blends       bool
	color, alpha scene.BlendFunction
	masked       [4]bool
}

func newState() state {
	face := scene.StencilFace{Test: scene.Always, Mask: 0xFF, WriteMask: 0xFF, Fail: scene.Keep, DepthFail: scene.Keep, Pass: scene.Keep}
	s := state{
		enabled: map[gl.Enum]bool{gl.MULTISAMPLE: true}, isViewportExact: true,
		cullFace: scene.Back, polygonMode: [2]gl.Enum{gl.FILL, gl.FILL}, depthRange: scene.DepthRange{Far: 1}, depthFunction: scene.Less,
		stencil: scene.Stencil{Front: face, Back: face}, sampleCoverage: scene.SampleCoverage{Value: 1}, logicOp: gl.COPY, clearDepth: 1,
	}
	replace := scene.BlendFunction{Equation: scene.Add, Source: scene.One, Destination: scene.Zero}
	for i := range s.outputs {
		s.outputs[i] = output{color: replace, alpha: replace}
	}
	return s
}

var (
	comparisons = map[gl.Enum]scene.Comparison{
		gl.NEVER: scene.Never, gl.LESS: scene.Less, gl.EQUAL: scene.Equal, gl.LEQUAL: scene.LessEqual,
		gl.GREATER: scene.Greater, gl.NOTEQUAL: scene.NotEqual, gl.GEQUAL: scene.GreaterEqual, gl.ALWAYS: scene.Always,
	}
	faces      = map[gl.Enum]scene.Face{gl.FRONT: scene.Front, gl.BACK: scene.Back, gl.FRONT_AND_BACK: scene.FrontAndBack}
	stencilOps = map[gl.Enum]scene.StencilOp{
		gl.KEEP: scene.Keep, gl.ZERO: scene.SetZero, gl.REPLACE: scene.Replace, gl.INCR: scene.Increment, gl.INCR_WRAP: scene.IncrementWrap,
		gl.DECR: scene.Decrement, gl.DECR_WRAP: scene.DecrementWrap, gl.INVERT: scene.Invert,
	}
	equations = map[gl.Enum]scene.Equation{
		gl.FUNC_ADD: scene.Add, gl.FUNC_SUBTRACT: scene.Subtract, gl.FUNC_REVERSE_SUBTRACT: scene.ReverseSubtract, gl.MIN: scene.Min, gl.MAX: scene.Max,
	}
	factors = map[gl.Enum]scene.Factor{
		gl.ZERO: scene.Zero, gl.ONE: scene.One, gl.SRC_ALPHA_SATURATE: scene.SrcAlphaSaturate,
		gl.SRC_COLOR: scene.SrcColor, gl.ONE_MINUS_SRC_COLOR: scene.OneMinusSrcColor, gl.SRC_ALPHA: scene.SrcAlpha, gl.ONE_MINUS_SRC_ALPHA: scene.OneMinusSrcAlpha,
		gl.DST_COLOR: scene.DstColor, gl.ONE_MINUS_DST_COLOR: scene.OneMinusDstColor, gl.DST_ALPHA: scene.DstAlpha, gl.ONE_MINUS_DST_ALPHA: scene.OneMinusDstAlpha,
		gl.CONSTANT_COLOR: scene.ConstantColor, gl.ONE_MINUS_CONSTANT_COLOR: scene.OneMinusConstantColor,
		gl.CONSTANT_ALPHA: scene.ConstantAlpha, gl.ONE_MINUS_CONSTANT_ALPHA: scene.OneMinusConstantAlpha,
		gl.SRC1_COLOR: scene.Src1Color, gl.ONE_MINUS_SRC1_COLOR: scene.OneMinusSrc1Color, gl.SRC1_ALPHA: scene.Src1Alpha, gl.ONE_MINUS_SRC1_ALPHA: scene.OneMinusSrc1Alpha,
	}

	capabilities = []gl.Enum{
		gl.COLOR_LOGIC_OP, gl.CULL_FACE, gl.DEBUG_OUTPUT, gl.DEBUG_OUTPUT_SYNCHRONOUS, gl.DEPTH_CLAMP, gl.DEPTH_TEST, gl.DITHER, gl.FRAMEBUFFER_SRGB,
		gl.LINE_SMOOTH, gl.MULTISAMPLE, gl.POLYGON_OFFSET_FILL, gl.POLYGON_OFFSET_LINE, gl.POLYGON_OFFSET_POINT, gl.POLYGON_SMOOTH,
		gl.PRIMITIVE_RESTART, gl.PRIMITIVE_RESTART_FIXED_INDEX, gl.PROGRAM_POINT_SIZE, gl.RASTERIZER_DISCARD, gl.SAMPLE_ALPHA_TO_COVERAGE,
		gl.SAMPLE_ALPHA_TO_ONE, gl.SAMPLE_COVERAGE, gl.SAMPLE_MASK, gl.SAMPLE_SHADING, gl.SCISSOR_TEST, gl.STENCIL_TEST, gl.TEXTURE_CUBE_MAP_SEAMLESS,
	}
)

const clipDistances = 8

// advancedEquation stands for any equation of KHR_blend_equation_advanced.
const advancedEquation scene.Equation = "advanced"

func (t *Tracker) enable(capability gl.Enum, on bool) {
	switch {
	case capability == gl.BLEND:
		t.eachOutput(nil, func(o *output) { o.blends = on })
	case slices.Contains(capabilities, capability), gl.CLIP_DISTANCE0 <= capability && capability < gl.CLIP_DISTANCE0+clipDistances:
		t.enabled[capability] = on
	case isOldCapability(capability):
		t.require(!t.isCore, gl.INVALID_ENUM, "the core profile has no such capability")
		t.enabled[capability] = on
	case on:
		t.gap("the capability %s is not understood", capability)
	}
}

func (t *Tracker) enableIndexed(a *args, on bool) {
	switch capability := a.enum(); {
	case capability == gl.BLEND:
		t.eachOutput(a, func(o *output) { o.blends = on })
	case capability != gl.SCISSOR_TEST && !isOldCapability(capability):
		t.fail(gl.INVALID_ENUM, "%s has no index", capability)
	case a.int() == 0:
		t.enable(capability, on)
	}
}

// eachOutput changes the draw buffer that the next argument names, or all of them if there are no arguments.
func (t *Tracker) eachOutput(a *args, change func(*output)) {
	outputs := t.outputs[:]
	if a != nil {
		outputs = outputs[t.index(a.int(), len(outputs)):][:1]
	}
	for i := range outputs {
		change(&outputs[i])
	}
}

// onOutputs is for a function that sets all draw buffers, and its indexed forms. Parse reads the other arguments.
func onOutputs(all, indexed string, parse func(*Tracker, *args) func(*output)) {
	on(all, func(t *Tracker, a *args) { t.eachOutput(nil, parse(t, a)) })
	on(indexed, func(t *Tracker, a *args) {
		index := *a
		t.eachOutput(&index, parse(t, a.skip(1)))
	})
}

func (t *Tracker) blendFunction(a *args) func(*output) {
	factor := func() scene.Factor { return translate(t, factors, a.enum()) }
	color := [2]scene.Factor{factor(), factor()}
	alpha := color
	if len(a.rest) > 0 {
		alpha = [2]scene.Factor{factor(), factor()}
	}
	return func(o *output) {
		o.color.Source, o.color.Destination, o.alpha.Source, o.alpha.Destination = color[0], color[1], alpha[0], alpha[1]
	}
}

func (t *Tracker) blendEquation(a *args) func(*output) {
	equation := func() scene.Equation {
		enum := a.enum()
		if gl.MULTIPLY_KHR <= enum && enum <= gl.HSL_LUMINOSITY_KHR {
			return advancedEquation
		}
		return translate(t, equations, enum)
	}
	color := equation()
	alpha := color
	if len(a.rest) > 0 {
		alpha = equation()
	}
	return func(o *output) { o.color.Equation, o.alpha.Equation = color, alpha }
}

// onStencil is for a function that sets both faces, and its form that takes a face.
func onStencil(name string, parse func(*Tracker, *args) func(*scene.StencilFace)) {
	set := func(t *Tracker, face scene.Face, a *args) {
		change := parse(t, a)
		if face != scene.Back {
			change(&t.stencil.Front)
		}
		if face != scene.Front {
			change(&t.stencil.Back)
		}
	}
	on(name, func(t *Tracker, a *args) { set(t, scene.FrontAndBack, a) })
	on(name+"Separate", func(t *Tracker, a *args) { set(t, translate(t, faces, a.enum()), a) })
}

func (t *Tracker) stencilState() *scene.Stencil { return new(t.stencil) }

// saturate clamps to the range from 0 to 1.
func saturate(value float64) float64 {
	if math.IsNaN(value) {
		return 0
	}
	return min(max(value, 0), 1)
}

func (t *Tracker) rectangle(x, y, width, height int) scene.Rect {
	t.require(width >= 0 && height >= 0, gl.INVALID_VALUE, "a size is negative")
	return scene.Rect{X: x, Y: y, Width: width, Height: height}
}

func (t *Tracker) setViewport(x, y, width, height int) {
	const bound = 2 * maxSide // the least GL_VIEWPORT_BOUNDS_RANGE
	t.viewport = t.rectangle(min(max(x, -bound), bound-1), min(max(y, -bound), bound-1), min(width, maxSide), min(height, maxSide))
	t.hasViewport, t.isViewportExact = true, true
}

func (t *Tracker) viewportCall(a *args) {
	isFirst := !t.hasViewport
	t.setViewport(a.int(), a.int(), a.int(), a.int())
	// apitrace records a window's size as a made-up glViewport. Version 5 of its format does not mark such
	// calls, so there it is known by following the call that makes the context current.
	if w := t.drawWindow; w != nil && (t.call.Fake || isFirst && t.call.Number == t.sizingCall) {
		t.resize(w, t.viewport.Width, t.viewport.Height)
	}
}

// onViewport is for the indexed forms of a viewport's state. Only the first viewport counts, since no shader can choose another.
func onViewport(indexed, array string, set func(*Tracker, [4]float64)) {
	on(indexed, func(t *Tracker, a *args) {
		index, values := a.int(), [4]float64{}
		if len(a.rest) == 1 {
			values = a.floats4()
		}
		for i := range min(len(a.rest), 4) {
			values[i] = a.float()
		}
		if index == 0 {
			set(t, values)
		}
	})
	on(array, func(t *Tracker, a *args) {
		first, count := a.int(), a.int()
		if first == 0 && count > 0 {
			set(t, a.floats4())
		}
	})
}

// whole rounds the numbers of a rectangle, and reports whether all were whole already.
func whole(values [4]float64) (ints [4]int, isExact bool) {
	isExact = true
	for i, value := range values {
		if math.Abs(value) < math.MaxInt32 {
			ints[i] = int(math.Round(value))
		}
		isExact = isExact && float64(ints[i]) == value
	}
	return ints, isExact
}

func init() {
	on("glEnable", func(t *Tracker, a *args) { t.enable(a.enum(), true) })
	on("glDisable", func(t *Tracker, a *args) { t.enable(a.enum(), false) })
	on("glEnablei glEnableIndexedEXT", func(t *Tracker, a *args) { t.enableIndexed(a, true) })
	on("glDisablei glDisableIndexedEXT", func(t *Tracker, a *args) { t.enableIndexed(a, false) })

	on("glViewport", (*Tracker).viewportCall)
	on("glScissor", func(t *Tracker, a *args) { t.scissor = t.rectangle(a.int(), a.int(), a.int(), a.int()) })
	on("glDepthRange glDepthRangef", func(t *Tracker, a *args) {
		t.depthRange = scene.DepthRange{Near: saturate(a.float()), Far: saturate(a.float())}
	})
	onViewport("glViewportIndexedf glViewportIndexedfv", "glViewportArrayv", func(t *Tracker, values [4]float64) {
		r, isExact := whole(values)
		t.setViewport(r[0], r[1], r[2], r[3])
		t.isViewportExact = isExact
	})
	onViewport("glScissorIndexed glScissorIndexedv", "glScissorArrayv", func(t *Tracker, values [4]float64) {
		r, _ := whole(values)
		t.scissor = t.rectangle(r[0], r[1], r[2], r[3])
	})
	onViewport("glDepthRangeIndexed", "glDepthRangeArrayv", func(t *Tracker, v [4]float64) {
		t.depthRange = scene.DepthRange{Near: saturate(v[0]), Far: saturate(v[1])}
	})
	on("glClipControl", func(t *Tracker, a *args) {
		t.ungated.UpperLeftOrigin, t.ungated.ZeroToOneDepth = t.either(a, gl.LOWER_LEFT, gl.UPPER_LEFT), t.either(a, gl.NEGATIVE_ONE_TO_ONE, gl.ZERO_TO_ONE)
	})

	on("glCullFace", func(t *Tracker, a *args) { t.cullFace = translate(t, faces, a.enum()) })
	on("glFrontFace", func(t *Tracker, a *args) { t.ungated.Clockwise = t.either(a, gl.CCW, gl.CW) })
	on("glProvokingVertex", func(t *Tracker, a *args) {
		t.ungated.FirstProvokes = t.either(a, gl.LAST_VERTEX_CONVENTION, gl.FIRST_VERTEX_CONVENTION)
	})
	on("glPrimitiveRestartIndex", func(t *Tracker, a *args) { t.restartIndex = uint32(a.int()) })
	on("glPointSize", func(t *Tracker, a *args) { t.ungated.PointSize = t.width(a) })
	on("glLineWidth", func(t *Tracker, a *args) { t.ungated.LineWidth = t.width(a) })
	on("glPointParameteri glPointParameterf glPointParameteriv glPointParameterfv", func(t *Tracker, a *args) {
		if a.enum() == gl.POINT_SPRITE_COORD_ORIGIN {
			t.ungated.PointCoordLowerLeft = t.either(a, gl.UPPER_LEFT, gl.LOWER_LEFT)
		}
	})
	on("glPolygonMode", func(t *Tracker, a *args) {
		face, mode := translate(t, faces, a.enum()), a.enum()
		t.require(face == scene.FrontAndBack || !t.isCore, gl.INVALID_ENUM, "the core profile has one mode for both faces")
		for i, other := range []scene.Face{scene.Back, scene.Front} {
			if face != other {
				t.polygonMode[i] = mode
			}
		}
	})
	on("glPolygonOffset glPolygonOffsetClamp", func(t *Tracker, a *args) {
		t.polygonOffset = scene.PolygonOffset{Factor: a.float(), Units: a.float(), Clamp: a.float()}
	})
}

// either reads an enumerant that must be one of two, and reports whether it is the second.
func (t *Tracker) either(a *args, first, second gl.Enum) bool {
	return translate(t, map[gl.Enum]bool{first: false, second: true}, a.enum())
}

// width reads the size of points or lines. [scene.State] holds the default, 1, as 0.
func (t *Tracker) width(a *args) float64 {
	width := a.float()
	t.require(width > 0, gl.INVALID_VALUE, "the size is not positive")
	if width == 1 {
		return 0
	}
	return width
}

func init() {
	on("glSampleCoverage", func(t *Tracker, a *args) {
		t.sampleCoverage = scene.SampleCoverage{Value: saturate(a.float()), Invert: a.bool()}
	})
	on("glMinSampleShading", func(t *Tracker, a *args) { t.minSampleShading = saturate(a.float()) })
	on("glSampleMaski", func(t *Tracker, a *args) {
		shift := 32 * t.index(a.int(), scene.MaxSampleCount/32)
		t.clearedSamples = t.clearedSamples&^(math.MaxUint32<<shift) | uint64(^uint32(a.int()))<<shift
	})

	on("glDepthFunc", func(t *Tracker, a *args) { t.depthFunction = translate(t, comparisons, a.enum()) })
	on("glDepthMask", func(t *Tracker, a *args) { t.noDepthWrite = !a.bool() })
	onStencil("glStencilFunc", func(t *Tracker, a *args) func(*scene.StencilFace) {
		test, ref, mask := translate(t, comparisons, a.enum()), uint8(min(max(a.int(), 0), math.MaxUint8)), uint8(a.int())
		return func(f *scene.StencilFace) { f.Test, f.Ref, f.Mask = test, ref, mask }
	})
	onStencil("glStencilOp", func(t *Tracker, a *args) func(*scene.StencilFace) {
		fail, depthFail, pass := translate(t, stencilOps, a.enum()), translate(t, stencilOps, a.enum()), translate(t, stencilOps, a.enum())
		return func(f *scene.StencilFace) { f.Fail, f.DepthFail, f.Pass = fail, depthFail, pass }
	})
	onStencil("glStencilMask", func(_ *Tracker, a *args) func(*scene.StencilFace) {
		mask := uint8(a.int())
		return func(f *scene.StencilFace) { f.WriteMask = mask }
	})

	onOutputs("glBlendFunc glBlendFuncSeparate", "glBlendFunci glBlendFuncSeparatei", (*Tracker).blendFunction)
	onOutputs("glBlendEquation glBlendEquationSeparate", "glBlendEquationi glBlendEquationSeparatei", (*Tracker).blendEquation)
	onOutputs("glColorMask", "glColorMaski glColorMaskIndexedEXT", func(_ *Tracker, a *args) func(*output) {
		masked := [4]bool{!a.bool(), !a.bool(), !a.bool(), !a.bool()}
		return func(o *output) { o.masked = masked }
	})
	on("glBlendColor", func(t *Tracker, a *args) { t.blendColor = [4]float64{a.float(), a.float(), a.float(), a.float()} })
	on("glBlendBarrier", ignore) // draws with an advanced equation are gaps
	on("glLogicOp", func(t *Tracker, a *args) { t.logicOp = a.enum() })

	on("glClearColor", func(t *Tracker, a *args) { t.clearColor = [4]float64{a.float(), a.float(), a.float(), a.float()} })
	on("glClearDepth glClearDepthf", func(t *Tracker, a *args) { t.clearDepth = saturate(a.float()) })
	on("glClearStencil", func(t *Tracker, a *args) { t.clearStencil = uint8(a.int()) })
}
