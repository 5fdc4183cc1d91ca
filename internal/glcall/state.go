package glcall

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// This file turns a [scene.State] into calls, and leaves out those that would change nothing. A zero State
// stands for OpenGL's initial state, so the same code also restores the context after a scene.

// A piece names one piece of OpenGL's state: by the function that sets it, and the arguments that say which
// one is meant, such as a capability or a binding point.
type piece struct {
	function string
	which    [2]Arg
}

// change makes a call that sets a piece of state, unless the same call set it last. The arguments must be comparable.
func (b *builder) change(p piece, function string, args ...Arg) {
	call := newCall(function, args...)
	if last := b.state[p]; last.Function != function || !slices.Equal(last.Args, call.Args) {
		b.state[p], b.current = call, append(b.current, call)
	}
}

// set sets the state of a function that has only one piece.
func (b *builder) set(function string, values ...Arg) {
	b.change(piece{function: function}, function, values...)
}

// setOne sets the piece that a function's first argument selects.
func (b *builder) setOne(function string, which Arg, values ...Arg) {
	b.change(piece{function, [2]Arg{which}}, function, which, group(values))
}

// bind sets a binding point, which starts empty. Nothing needs to restore it: deleting an object unbinds it.
func (b *builder) bind(p piece, object *Variable, function string, args ...Arg) {
	if object != nil || b.state[p].Function != "" {
		b.change(p, function, args...)
	}
}

// orNone returns an object, or the name that stands for none.
func orNone(object *Variable) Arg {
	if object == nil {
		return Int(0)
	}
	return object
}

// bindOne sets the binding point that a function's first argument selects.
func (b *builder) bindOne(function string, which Arg, object *Variable) {
	b.bind(piece{function, [2]Arg{which}}, object, function, which, orNone(object))
}

func (b *builder) bindBuffer(target Enum, name string) {
	b.bindOne("glBindBuffer", target, b.objects[name])
}

func (b *builder) enable(capability Enum, on bool) {
	b.change(piece{"glEnable", [2]Arg{capability}}, string(either(on, "glEnable", "glDisable")), capability)
}

// A stateExtent says how much of OpenGL's indexed state a scene touches.
type stateExtent struct {
	maskWords int // of the sample mask
	outputs   int // draw buffers that are set one by one; 0 if all always share their state
}

func extentOf(s *scene.Scene) stateExtent {
	extent, drawBuffers, separate := stateExtent{maskWords: 1}, 0, false
	for i := range s.Steps {
		if d := s.Steps[i].Draw; d != nil {
			extent.maskWords = max(extent.maskWords, (s.SampleCount(d)+31)/32)
			drawBuffers, separate = max(drawBuffers, len(d.Color)), separate || d.State.Outputs != nil
		}
		if c := s.Steps[i].ClearFramebuffer; c != nil {
			drawBuffers, separate = max(drawBuffers, len(c.Color)), separate || c.State.Outputs != nil
		}
	}
	if separate {
		extent.outputs = drawBuffers
	}
	return extent
}

// setDefaults sets all that a step can change to what a new context has.
func (b *builder) setDefaults() {
	b.setState(&scene.State{})
	b.setRestart(nil)
	b.enable("GL_TEXTURE_CUBE_MAP_SEAMLESS", false)
	b.set("glUseProgram", Int(0))
}

func rectangle(r scene.Rect) group { return ints(r.X, r.Y, r.Width, r.Height) }

// setState sets all but the viewport, whose default depends on the framebuffer.
func (b *builder) setState(s *scene.State) {
	if reflect.DeepEqual(s, b.lastState) { // the common case in a long scene
		return
	}
	b.lastState = s
	b.enable("GL_SCISSOR_TEST", s.Scissor != nil)
	if s.Scissor != nil {
		b.set("glScissor", rectangle(*s.Scissor))
	}
	b.setPrimitiveState(s)
	b.setMultisampleState(s)
	b.setDepthState(s)
	b.setStencilState(s.Stencil)
	b.enable("GL_FRAMEBUFFER_SRGB", s.SRGB)
	if b.extent.outputs == 0 {
		b.setOutput(s.Output(0), "", nil)
	}
	for i := range b.extent.outputs {
		b.setOutput(s.Output(i), "i", group{Int(i)})
	}
}

func (b *builder) setPrimitiveState(s *scene.State) {
	b.enable("GL_CULL_FACE", s.Cull != "")
	if s.Cull != "" {
		b.set("glCullFace", enum(s.Cull))
	}
	b.set("glFrontFace", either(s.Clockwise, "GL_CW", "GL_CCW"))
	b.enable("GL_RASTERIZER_DISCARD", s.RasterizerDiscard)
	b.set("glProvokingVertex", either(s.FirstProvokes, "GL_FIRST_VERTEX_CONVENTION", "GL_LAST_VERTEX_CONVENTION"))
	for i, distance := range clipDistances {
		b.enable(distance, s.ClipDistances>>i&1 != 0)
	}
	b.set("glClipControl", either(s.UpperLeftOrigin, "GL_UPPER_LEFT", "GL_LOWER_LEFT"), either(s.ZeroToOneDepth, "GL_ZERO_TO_ONE", "GL_NEGATIVE_ONE_TO_ONE"))
	b.set("glPointSize", Float(cmp.Or(s.PointSize, 1)))
	b.enable("GL_PROGRAM_POINT_SIZE", s.ProgramPointSize)
	b.setOne("glPointParameteri", Enum("GL_POINT_SPRITE_COORD_ORIGIN"), either(s.PointCoordLowerLeft, "GL_LOWER_LEFT", "GL_UPPER_LEFT"))
	b.set("glLineWidth", Float(cmp.Or(s.LineWidth, 1)))
}

var clipDistances = numbered("GL_CLIP_DISTANCE", 8)

func numbered(prefix Enum, count int) (names Enums) {
	for digit := range rune(count) {
		names = append(names, prefix+Enum('0'+digit))
	}
	return names
}

func (b *builder) setRestart(r *scene.Restart) {
	b.enable("GL_PRIMITIVE_RESTART_FIXED_INDEX", r != nil && r.Fixed)
	hasIndex := r != nil && !r.Fixed
	b.enable("GL_PRIMITIVE_RESTART", hasIndex)
	if hasIndex {
		b.set("glPrimitiveRestartIndex", Mask(r.Index))
	}
}

func (b *builder) setMultisampleState(s *scene.State) {
	b.enable("GL_MULTISAMPLE", !s.NoMultisample)
	b.enable("GL_SAMPLE_ALPHA_TO_COVERAGE", s.AlphaToCoverage)
	b.enable("GL_SAMPLE_ALPHA_TO_ONE", s.AlphaToOne)
	b.enable("GL_SAMPLE_MASK", s.SampleMask)
	for word := range b.extent.maskWords {
		b.setOne("glSampleMaski", Int(word), Mask(^s.ClearedSamples>>(32*word)))
	}
	b.enable("GL_SAMPLE_COVERAGE", s.SampleCoverage != nil)
	if s.SampleCoverage != nil {
		b.set("glSampleCoverage", Float(s.SampleCoverage.Value), boolean(s.SampleCoverage.Invert))
	}
	b.enable("GL_SAMPLE_SHADING", s.SampleShading > 0)
	b.set("glMinSampleShading", Float(s.SampleShading))
}

func (b *builder) setDepthState(s *scene.State) {
	b.enable("GL_DEPTH_TEST", s.DepthTest != "")
	if s.DepthTest != "" {
		b.set("glDepthFunc", enum(s.DepthTest))
	}
	b.set("glDepthMask", boolean(!s.NoDepthWrite))
	depths := cmp.Or(s.DepthRange, &scene.DepthRange{Far: 1})
	b.set("glDepthRange", Double(depths.Near), Double(depths.Far))
	b.enable("GL_DEPTH_CLAMP", s.DepthClamp)
	b.enable("GL_POLYGON_OFFSET_FILL", s.PolygonOffset != nil)
	switch o := s.PolygonOffset; {
	case o == nil:
	case o.Clamp == 0:
		b.set("glPolygonOffset", floats(o.Factor, o.Units))
	default:
		b.change(piece{function: "glPolygonOffset"}, "glPolygonOffsetClamp", floats(o.Factor, o.Units, o.Clamp))
	}
}

func (b *builder) setStencilState(s *scene.Stencil) {
	setFace := func(side Enum, face scene.StencilFace) {
		if s != nil {
			b.setOne("glStencilFuncSeparate", side, enum(face.Test), Int(face.Ref), Mask(face.Mask))
			b.setOne("glStencilOpSeparate", side, enum(face.Fail), enum(face.DepthFail), enum(face.Pass))
		}
		b.setOne("glStencilMaskSeparate", side, Mask(face.WriteMask))
	}
	b.enable("GL_STENCIL_TEST", s != nil)
	faces := cmp.Or(s, &scene.Stencil{Front: scene.StencilFace{WriteMask: 0xFF}, Back: scene.StencilFace{WriteMask: 0xFF}})
	setFace("GL_FRONT", faces.Front)
	setFace("GL_BACK", faces.Back)
}

var replacing = scene.BlendFunction{Equation: scene.Add, Source: scene.One, Destination: scene.Zero}

// setOutput sets the state of all draw buffers, or with the suffix "i" that of the one at an index.
func (b *builder) setOutput(o scene.Output, suffix string, index group) {
	var which [2]Arg
	copy(which[:], index)
	set := func(function string, values ...Arg) {
		b.change(piece{function, which}, function+suffix, index, group(values))
	}
	b.change(piece{"GL_BLEND", which}, string(either(o.Blend != nil, "glEnable", "glDisable"))+suffix, Enum("GL_BLEND"), index)
	// A dual-source blend factor can make a draw invalid even while blending is off, so the factors are reset then.
	blend := cmp.Or(o.Blend, &scene.Blend{Color: replacing, Alpha: replacing})
	set("glBlendEquationSeparate", equation(blend.Color.Equation), equation(blend.Alpha.Equation))
	set("glBlendFuncSeparate", enum(blend.Color.Source), enum(blend.Color.Destination), enum(blend.Alpha.Source), enum(blend.Alpha.Destination))
	if o.Blend != nil {
		b.set("glBlendColor", floats(blend.Constant[:]...))
	}
	masked := o.MaskedChannels
	set("glColorMask", boolean(!masked[0]), boolean(!masked[1]), boolean(!masked[2]), boolean(!masked[3]))
}

func equation(e scene.Equation) Enum {
	if e == scene.Min || e == scene.Max {
		return enum(e)
	}
	return enum("func_" + e)
}
