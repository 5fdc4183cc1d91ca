package suite_test

import (
	"slices"

	"github.com/glcheck/glcheck/scene"
)

func multisampled(s *scene.Scene, d *scene.Draw) bool { return s.SampleCount(d) > 1 }

const fragmentMain = `(?m)^(out vec4 color;|layout\(r32ui\) uniform uimage2D hits;)`

var maskBugs = []bug{
	{"the shader's mask is ignored", "mask/bits/samples=4,bit=0", afterMask("mask = -1;")},
	{"the mask is shifted", "mask/bits/samples=4,bit=0", afterMask("mask <<= 1;")},
	{"two bits of the mask are swapped", "mask/bits/samples=4,bit=1", afterMask("mask = mask & ~6 | mask >> 1 & 2 | mask << 1 & 4;")},
	{"an empty mask counts as full", "mask/patterns/samples=4,mask=none,from=constant", afterMask("if (mask == 0) mask = -1;")},
	{"a negative mask counts as full", "mask/patterns/samples=4,mask=odd,from=constant", afterMask("if (mask < 0) mask = -1;")},
	{"one mask value is wrong", "mask/per-pixel/samples=4,words=1,size=16x16", afterMask("if ((mask & 15) == 11) mask = 15;")},
	{"the mask is lost past the first tile", "mask/per-pixel/samples=4,words=1,size=131x67", afterMask("if (gl_FragCoord.x > 64.0) mask = -1;")},
	{"the mask replaces alpha-to-coverage", "mask/alpha-to-coverage/alpha=-1,mask=first,to_one=false,samples=4", when(writesMask, state(func(s *scene.State) { s.AlphaToCoverage = false }))},
	{"alpha-to-coverage replaces the mask", "mask/alpha-to-coverage/alpha=1,mask=first,to_one=false,samples=4", when(func(_ *scene.Scene, d *scene.Draw) bool { return d.State.AlphaToCoverage }, afterMask("mask = -1;"))},
	{"alpha-to-one comes before alpha-to-coverage", "mask/alpha-to-coverage/alpha=-1,mask=absent,to_one=true,samples=4", state(func(s *scene.State) { s.AlphaToCoverage = s.AlphaToCoverage && !s.AlphaToOne })},
	{"the shader's mask replaces the API's", "mask/api-mask/api=none,shader=absent,coverage=off,samples=4", when(writesMask, state(func(s *scene.State) { s.SampleMask = false }))},
	{"sample coverage is never inverted", "mask/invariants/value=0.25,pattern=inverse,samples=4", state(func(s *scene.State) {
		if s.SampleCoverage != nil {
			s.SampleCoverage = &scene.SampleCoverage{Value: s.SampleCoverage.Value}
		}
	})},
	{"the API's mask stays on for later draws", "mask/switching/main=masked,between=api-mask", func(s *scene.Scene) {
		var cleared uint64
		state(func(s *scene.State) { cleared |= s.ClearedSamples; s.SampleMask, s.ClearedSamples = true, cleared })(s)
	}},
	{"masked samples get depth", "mask/depth/test=less,z=fixed,format=depth32f,samples=4", rewrite(fragmentMain, "layout(early_fragment_tests) in; $1")},
	{"masked samples get stencil operations", "mask/stencil/outcome=fail,by=shader,samples=4", rewrite(fragmentMain, "layout(early_fragment_tests) in; $1")},
	{"early tests run late", "mask/early-tests/then=own-depth,shading=0,samples=4", rewrite(`layout\(early_fragment_tests\) in;`, "")},
	{"the mask applies to a single-sample target", "mask/skipped/target=single-sample,operation=shader-mask", afterMask("if (gl_NumSamples == 1 && (mask & 1) == 0) discard;")},
	{"multisampling cannot be switched off", "mask/skipped/target=4-off,operation=api-mask", state(func(s *scene.State) { s.NoMultisample = false })},
	{"the mask is ignored under sample shading", "mask/sample-shading/rate=quarter,mask=fixed,samples=4", when(func(_ *scene.Scene, d *scene.Draw) bool { return d.State.SampleShading > 0 }, afterMask("mask = -1;"))},
	{"the mask is ignored for integer targets", "mask/formats/format=r32ui,targets=1,samples=4", when(func(s *scene.Scene, d *scene.Draw) bool { return s.Images[d.Color[0]].Format.IsInteger() }, afterMask("mask = -1;"))},
	{"partial sample shading is ignored", "mask/invocations/samples=4,cause=over-half", state(func(s *scene.State) { s.SampleShading = float64(int(s.SampleShading)) })},
	{"the input mask is always full", "mask/partial-coverage/edge=right,shading=0,samples=4", rewrite(`gl_SampleMaskIn\[0\]`, "((1 << gl_NumSamples) - 1)")},
	{"post-depth coverage is ignored", "mask/post-depth-coverage/form=ARB,by=depth,shading=0,samples=4", rewrite(`layout\(post_depth_coverage\)`, "layout(early_fragment_tests)")},
	{"early tests imply post-depth coverage", "mask/post-depth-coverage/form=early,by=depth,shading=0,samples=4", rewrite(`layout\(early_fragment_tests\) in;`, "#extension GL_ARB_post_depth_coverage : require\nlayout(post_depth_coverage) in;")},
	{"gl_SamplePosition is upside down", "mask/positions/input=sample,depth=flat,samples=4", rewrite(`gl_SamplePosition`, "vec2(gl_SamplePosition.x, 1.0 - gl_SamplePosition.y)")},
	{"centroid is ignored", "mask/centroid/input=centroid,mask=0xFF,samples=4", rewrite(`\bcentroid\b`, "")},
}

func withoutAlphaToCoverage(kind func(*scene.Draw) bool) change {
	return draws(func(_ *scene.Scene, d *scene.Draw) { d.State.AlphaToCoverage = d.State.AlphaToCoverage && !kind(d) })
}

// earlyTests makes every fragment shader test early, as a driver does that overlooks a reason not to.
var earlyTests = stage(scene.Fragment, `void main\(\)`, "layout(early_fragment_tests) in; $0")

var fragmentBugs = []bug{
	{"alpha-to-coverage is lost with colour masked", "mask/alpha-without-color/color=masked",
		withoutAlphaToCoverage(func(d *scene.Draw) bool { return d.State.MaskedChannels[0] })},
	{"alpha-to-coverage is lost with alpha masked", "mask/alpha-without-color/color=alpha-masked",
		withoutAlphaToCoverage(func(d *scene.Draw) bool { return d.State.MaskedChannels[3] })},
	{"alpha-to-coverage is lost with no colour attachment", "mask/alpha-without-color/color=absent",
		withoutAlphaToCoverage(func(d *scene.Draw) bool { return len(d.Color) == 0 })},
	{"alpha-to-coverage reads the first attachment that exists", "mask/alpha-without-color/color=none-first",
		withoutAlphaToCoverage(func(d *scene.Draw) bool { return slices.Contains(d.Color, "") })},
	{"alpha-to-coverage is lost beside a written depth", "mask/alpha-without-color/color=absent,shader=with-depth",
		when(uses("gl_FragDepth"), state(func(s *scene.State) { s.AlphaToCoverage = false }))},
	{"alpha-to-coverage reads the second colour", "mask/dual-source/factors=color,beside=alpha-to-coverage",
		rewrite(`second = vec4.*`, "$0 first.a = second.a;")},
	{"the two colours change places", "mask/dual-source/factors=color,beside=nothing", rewrite(`index = (\d)`, "index = 1 - $1")},
	{"the second alpha is the first", "mask/dual-source/factors=alpha,beside=nothing", rewrite(`second = vec4.*`, "$0 second.a = first.a;")},
	{"the mask is lost with a second colour", "mask/dual-source/factors=color,beside=mask", when(uses("index = 1"), afterMask("mask = -1;"))},
	{"all draw buffers blend as the first", "mask/draw-buffers/state=second-blends", state(func(s *scene.State) {
		if s.Outputs != nil {
			s.Outputs[1].Blend = s.Outputs[0].Blend
		}
	})},
	{"all draw buffers are masked as the first", "mask/draw-buffers/state=last-masked", state(func(s *scene.State) {
		if s.Outputs != nil {
			s.Outputs[3].MaskedChannels = s.Outputs[0].MaskedChannels
		}
	})},
	{"a discard drops the later samples too", "mask/discard-samples/cause=sample-id,beside=nothing,dropped=2", rewrite(`gl_SampleID ==`, "gl_SampleID >=")},
	{"a discard takes effect only in sample 0", "mask/discard-samples/cause=sample-id,beside=nothing,dropped=2", rewrite(`discard;`, "if (gl_SampleID == 0) $0")},
	{"a discarded sample gets depth", "mask/discard-samples/cause=api,beside=nothing", earlyTests},
	{"a written mask revives a discarded sample", "mask/discard-samples/cause=api,beside=mask", when(writesMask, rewrite(`discard;`, "return;"))},
	{"a shader with no colour output is not run", "mask/resolve-depth/format=depth16", when(colorless, afterMask("mask = -1;"))},
	{"gl_FrontFacing is always true", "mask/facing/topology=triangles,mirrored=1,front=ccw", rewrite(`gl_FrontFacing`, "true")},
	{"gl_FrontFacing ignores glFrontFace", "mask/facing/topology=triangles,mirrored=0,front=cw",
		when(func(_ *scene.Scene, d *scene.Draw) bool { return d.State.Clockwise }, rewrite(`gl_FrontFacing`, "(!$0)"))},
	{"an upper-left origin turns triangles over", "mask/facing/topology=triangles,mirrored=0,front=ccw,origin=upper_left",
		state(func(s *scene.State) { s.Clockwise = s.Clockwise != s.UpperLeftOrigin })},
	{"a strip's odd triangles face back", "mask/facing/topology=triangle_strip", rewrite(`gl_FrontFacing`, "($0 != (gl_PrimitiveID % 2 == 1))")},
	{"points face back", "mask/facing/topology=points", when(topology(scene.Points), rewrite(`gl_FrontFacing`, "false"))},
	{"back faces take the front's stencil state", "mask/facing/topology=triangles,mirrored=1,front=ccw", state(func(s *scene.State) {
		if s.Stencil != nil {
			s.Stencil.Back = s.Stencil.Front
		}
	})},
	{"a depth that may only fall is tested early", "mask/written-depth/depth=less", when(uses("depth_less"), earlyTests)},
	{"a depth that may only rise is not tested again", "mask/written-depth/depth=greater-fails", when(uses("depth_greater"), earlyTests)},
	{"one enabled clip distance enables all", "mask/clip-distances/enabled=first", state(func(s *scene.State) { s.ClipDistances |= s.ClipDistances << 1 })},
	{"an attachment's layer is ignored", "mask/layers/samples=4", draws(func(_ *scene.Scene, d *scene.Draw) { d.ColorViews = nil })},
	{"depth goes to the colour's layer", "mask/layers/samples=4", draws(func(_ *scene.Scene, d *scene.Draw) { d.DepthView = d.ColorViews[0] })},
}

// countedEarly moves each query to a draw that writes nothing, and whose shader drops nothing.
func countedEarly(s *scene.Scene) {
	for i, step := range slices.Backward(s.Steps) {
		if step.Draw == nil || step.Draw.Query == nil {
			continue
		}
		vertex := s.Programs[step.Draw.Program].Shaders[0]
		s.Programs["early"] = &scene.Program{Shaders: []scene.Shader{vertex, scene.NewShader(scene.Fragment, "#version 450\nvoid main() {}", scene.Position{})}}
		early := step.Clone()
		early.Draw.Program, early.Draw.State = "early", scene.State{MaskedChannels: [4]bool{true, true, true, true}}
		step.Draw.Query = nil
		s.Steps = slices.Insert(s.Steps, i, early)
	}
}

var queryBugs = []bug{
	{"a query counts masked fragments", "mask/queries/drop=mask-after-test", countedEarly},
	{"a query counts discarded fragments", "mask/queries/drop=discard-after-test", countedEarly},
	{"a query counts before alpha-to-coverage", "mask/queries/drop=alpha-after-test", countedEarly},
	{"a query counts mask bits that have no sample", "mask/queries/drop=mask-past-samples", afterMask("mask |= mask >> 8;")},
	{"a draw that writes no colour is not counted", "mask/queries/drop=color-mask",
		state(func(s *scene.State) { s.RasterizerDiscard = s.MaskedChannels == [4]bool{true, true, true, true} })},
	{"a boolean query gives a count", "mask/queries/drop=nothing", queries(func(q *scene.Query) { q.Kind = scene.SamplesPassed })},
	{"a query restarts with each framebuffer", "mask/query-spans/between=nothing", queries(func(q *scene.Query) { q.Continues = false })},
	{"a query counts one sample with no attachments", "mask/query-spans/between=nothing,samples=4",
		draws(func(_ *scene.Scene, d *scene.Draw) { d.Samples = min(d.Samples, 1) })},
	{"a query counts only the first tile", "mask/query-spans/between=nothing", state(func(s *scene.State) { s.Scissor = &scene.Rect{Width: 64, Height: 64} })},
}

// resolveAs replaces each resolve of a colour image by a shader, in which `fetch(n)` is sample n.
func resolveAs(kind, expression string) change {
	return steps(func(s *scene.Scene, step *scene.Step) {
		if step.Resolve == nil {
			return
		}
		s.Programs["resolve"] = &scene.Program{Shaders: []scene.Shader{
			scene.NewShader(scene.Vertex, "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }", scene.Position{}),
			scene.NewShader(scene.Fragment, "#version 450\n#define fetch(n) texelFetch(source, ivec2(gl_FragCoord.xy), n)\n"+
				"uniform "+kind+"sampler2DMS source; out "+kind+"vec4 color; void main() { color = "+kind+"vec4("+expression+"); }", scene.Position{}),
		}}
		target := s.Images[step.Resolve.To]
		step.Resolve, step.Draw = nil, &scene.Draw{
			Call:  scene.Call{Program: "resolve", Bind: map[string]string{"source": step.Resolve.From}},
			Color: []string{step.Resolve.To}, Width: target.Width, Height: target.Height,
			Topology: scene.Triangles, Vertices: scene.Vertices{Count: 3, Instances: 1},
		}
	})
}

var transferBugs = []bug{
	{"a resolve averages integers", "mask/resolves/format=r8ui", resolveAs("u", "(fetch(0) + fetch(1) + fetch(2) + fetch(3)) / 4u")},
	{"a resolve takes integers through floats", "mask/resolves/format=r32ui", resolveAs("u", "vec4(fetch(0)) * float(textureSamples(source)) / 4.0")},
	{"a resolve clamps signed integers at 0", "mask/resolves/format=rgba8i", resolveAs("i", "max(fetch(0), 0)")},
	{"a resolve clamps floats", "mask/resolves/format=r11f_g11f_b10f", resolveAs("", "min(fetch(0), 1.0)")},
	{"a resolve decodes sRGB and does not encode it", "mask/resolves/format=srgb8_alpha8", resolveAs("", "fetch(0)")},
	{"a resolve leaves out stencil", "mask/resolve-depth/format=depth24_stencil8", steps(func(s *scene.Scene, step *scene.Step) {
		if resolve := step.Resolve; resolve != nil {
			whole := scene.Rect{Width: s.Images[resolve.To].Width, Height: s.Images[resolve.To].Height}
			step.Resolve, step.Blit = nil, &scene.Blit{From: resolve.From, To: resolve.To, Source: whole, Destination: whole, Aspect: scene.DepthAspect}
		}
	})},
	{"a resolve reads layer 0", "mask/layers/samples=4", steps(func(_ *scene.Scene, step *scene.Step) {
		if step.Resolve != nil {
			step.Resolve.FromView.Layer = 0
		}
	})},
	{"a second clear keeps the first one's colour", "mask/clears/value=0.2", clears(func(c *scene.ClearFramebuffer) { c.ColorValues[0] = []float64{0.8, 0.8, 0.8, 0.8} })},
	{"a fast clear knows only 0 and 1", "mask/clears/value=0.2", clears(func(c *scene.ClearFramebuffer) { c.ColorValues[0][0] = float64(int(c.ColorValues[0][0])) })},
	{"a clear ignores the scissor", "mask/clear-state/state=scissor-beside", clears(func(c *scene.ClearFramebuffer) { c.State.Scissor = nil })},
	{"a clear stays within the viewport", "mask/clear-state/state=viewport", clears(func(c *scene.ClearFramebuffer) { c.State.Scissor = c.State.Viewport })},
	{"a clear ignores the colour mask", "mask/clear-state/state=color-mask", clears(func(c *scene.ClearFramebuffer) { c.State.MaskedChannels = [4]bool{} })},
	{"a clear ignores the depth mask", "mask/clear-state/state=depth-mask", clears(func(c *scene.ClearFramebuffer) { c.State.NoDepthWrite = false })},
	{"a clear ignores the stencil mask", "mask/clear-state/state=stencil-mask", clears(func(c *scene.ClearFramebuffer) { c.State.Stencil = nil })},
	{"a clear ignores rasterizer discard", "mask/clear-state/state=rasterizer-discard", clears(func(c *scene.ClearFramebuffer) { c.State.RasterizerDiscard = false })},
	{"a clear obeys the sample coverage", "mask/clear-state/state=coverage", clears(func(c *scene.ClearFramebuffer) { c.State.RasterizerDiscard = c.State.SampleCoverage != nil })},
}
