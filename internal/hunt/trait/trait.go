// Package trait lists the features of OpenGL that a scene uses. Once a failing
// scene has been shrunk, those that are left describe the bug.
package trait

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/comment"
	"github.com/glcheck/glcheck/scene"
)

// A Trait is a feature, with the rules that bind a driver where it is used.
type Trait struct {
	Name  string
	Rules []scene.RuleID
}

type rules = []scene.RuleID

// A Setting is a trait that can be taken out of a draw.
type Setting struct {
	Trait
	Reset func(*scene.Draw)
}

// Settings lists them all, the rarer ones first.
var Settings = []Setting{
	{Trait{"a buffer left bound", rules{"IC-1"}}, func(d *scene.Draw) { d.Leftover = nil }},
	{Trait{"conditional rendering", rules{"RAS-15"}}, func(d *scene.Draw) { d.Condition = nil }},
	{Trait{"primitive restart", nil}, func(d *scene.Draw) { d.Restart = nil }},
	{Trait{"rasterizer discard", nil}, func(d *scene.Draw) { d.State.RasterizerDiscard = false }},
	{Trait{"glClipControl", nil}, func(d *scene.Draw) { d.State.UpperLeftOrigin, d.State.ZeroToOneDepth = false, false }},
	{Trait{"clip distances", rules{"RAS-3"}}, func(d *scene.Draw) { d.State.ClipDistances = 0 }},
	{Trait{"depth clamping", nil}, func(d *scene.Draw) { d.State.DepthClamp = false }},
	{Trait{"glDepthRange", nil}, func(d *scene.Draw) { d.State.DepthRange = nil }},
	{Trait{"polygon offset", rules{"RAS-11"}}, func(d *scene.Draw) { d.State.PolygonOffset = nil }},
	{Trait{"the first vertex as the provoking one", rules{"RAS-5"}}, func(d *scene.Draw) { d.State.FirstProvokes = false }},
	{Trait{"GL_FRAMEBUFFER_SRGB", rules{"TEX-10"}}, func(d *scene.Draw) { d.State.SRGB = false }},
	{Trait{"state for each draw buffer", nil}, func(d *scene.Draw) { d.State.Outputs = nil }},
	{Trait{"seamless cube maps", rules{"TEX-8"}}, func(d *scene.Draw) { d.SeamlessCubes = false }},
	{Trait{"GL_MULTISAMPLE off", rules{"SM-4", "SM-19"}}, func(d *scene.Draw) { d.State.NoMultisample = false }},
	{Trait{"alpha-to-one", rules{"SM-12", "SM-13"}}, func(d *scene.Draw) { d.State.AlphaToOne = false }},
	{Trait{"alpha-to-coverage", rules{"SM-12", "SM-13"}}, func(d *scene.Draw) { d.State.AlphaToCoverage = false }},
	{Trait{"glSampleCoverage", rules{"SM-11"}}, func(d *scene.Draw) { d.State.SampleCoverage = nil }},
	{Trait{"glSampleMaski", rules{"SM-2"}}, func(d *scene.Draw) { d.State.SampleMask, d.State.ClearedSamples = false, 0 }},
	{Trait{"sample shading", rules{"SM-9"}}, func(d *scene.Draw) { d.State.SampleShading = 0 }},
	{Trait{"the scissor test", rules{"SM-1"}}, func(d *scene.Draw) { d.State.Scissor = nil }},
	{Trait{"a colour mask", nil}, func(d *scene.Draw) { d.State.MaskedChannels = [4]bool{} }},
	{Trait{"face culling", nil}, func(d *scene.Draw) { d.State.Cull = "" }},
	{Trait{"blending", rules{"NUM-6"}}, func(d *scene.Draw) { d.State.Blend = nil }},
	{Trait{"the stencil test", rules{"SM-1"}}, func(d *scene.Draw) { d.State.Stencil = nil }},
	{Trait{"the depth test", rules{"SM-1"}}, func(d *scene.Draw) { d.State.DepthTest = "" }},
}

// In reports whether a draw has the setting.
func (s Setting) In(d *scene.Draw) bool {
	plain := *d
	s.Reset(&plain)
	return plain.State != d.State || len(plain.Leftover) != len(d.Leftover) ||
		plain.Condition != d.Condition || plain.Restart != d.Restart || plain.SeamlessCubes != d.SeamlessCubes
}

// without returns a scene in which no draw has the setting.
func (s Setting) without(original *scene.Scene) *scene.Scene {
	changed := *original
	changed.Steps = slices.Clone(original.Steps)
	for i, step := range changed.Steps {
		if step.Draw != nil {
			changed.Steps[i].Draw = new(*step.Draw)
			s.Reset(changed.Steps[i].Draw)
		}
	}
	return &changed
}

// manySamples is a trait because drivers tend to emulate such counts by supersampling, with bugs of their own.
const manySamples = "more than 8 samples"

const fewSamples = 8

// Remove returns a scene without the rarest of some traits, or nil if none of them can be taken out.
func Remove(original *scene.Scene, names []string) *scene.Scene {
	if slices.Contains(names, manySamples) {
		changed := Setting{Reset: func(d *scene.Draw) { d.Samples = min(d.Samples, fewSamples) }}.without(original)
		changed.Images = map[string]*scene.Image{}
		for name, m := range original.Images {
			changed.Images[name] = new(*m)
			changed.Images[name].Samples = min(m.Samples, fewSamples)
		}
		return changed
	}
	for _, setting := range Settings {
		if slices.Contains(names, setting.Name) {
			return setting.without(original)
		}
	}
	return nil
}

var ofDraws = []struct {
	Trait
	in func(*scene.Draw) bool
}{
	{Trait{"a missing binding", rules{"IC-3"}}, func(d *scene.Draw) bool { return len(d.Unbound) > 0 }},
	{Trait{"an indirect draw", nil}, func(d *scene.Draw) bool { return d.Indirect != nil }},
	{Trait{"a count from a buffer", rules{"IC-1"}}, func(d *scene.Draw) bool { return d.Indirect != nil && d.Indirect.Count != "" }},
	{Trait{"instances", rules{"IC-8"}}, func(d *scene.Draw) bool { return d.Vertices.Instances > 1 || d.Vertices.BaseInstance > 0 }},
	{Trait{"a strip or a fan", rules{"RAS-5"}}, func(d *scene.Draw) bool { return d.Topology == scene.TriangleStrip || d.Topology == scene.TriangleFan }},
	{Trait{"points", rules{"RAS-8"}}, func(d *scene.Draw) bool { return d.Topology == scene.Points }},
	{Trait{"lines", rules{"RAS-9"}}, func(d *scene.Draw) bool { return strings.HasPrefix(string(d.Topology), "line") }},
	{Trait{"an occlusion query", nil}, func(d *scene.Draw) bool { return d.Query != nil }},
	{Trait{"a level or a layer as a target", nil}, func(d *scene.Draw) bool {
		return slices.ContainsFunc(append([]scene.View{d.DepthView}, d.ColorViews...), func(v scene.View) bool { return v.Level > 0 || v.Layer > 0 })
	}},
	{Trait{"packed attributes", nil}, func(d *scene.Draw) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(d.Attributes)), func(a scene.Attribute) bool { return a.Packing != "" || a.BGRA })
	}},
	{Trait{"several colour targets", nil}, func(d *scene.Draw) bool { return len(d.Color) > 1 }},
}

var ofSteps = []struct {
	Trait
	kind scene.StepKind
}{
	{Trait{"a dispatch", nil}, scene.DispatchStep},
	{Trait{"a clear", nil}, scene.ClearStep},
	{Trait{"a copy", nil}, scene.CopyStep},
	{Trait{"a resolve", nil}, scene.ResolveStep},
	{Trait{"an upload", rules{"TR-7"}}, scene.UploadStep},
	{Trait{"a framebuffer clear", nil}, scene.ClearFramebufferStep},
	{Trait{"a blit", rules{"TR-6"}}, scene.BlitStep},
	{Trait{"mipmap generation", rules{"TR-5"}}, scene.GenerateMipmapsStep},
	{Trait{"invalidation", rules{"TR-2"}}, scene.InvalidateStep},
	{Trait{"a texture barrier", nil}, scene.TextureBarrierStep},
	{Trait{"a write to mapped memory", rules{"TR-1"}}, scene.WriteStep},
}

// ofBindings are found in what a call binds. The view of an image has its defaults filled in; a buffer's has no shape.
var ofBindings = []struct {
	Trait
	in func(v scene.View, own scene.Format) bool
}{
	{Trait{"a buffer range", nil}, func(v scene.View, _ scene.Format) bool { return v.Offset > 0 || v.Size > 0 }},
	{Trait{"a buffer texture", nil}, func(v scene.View, _ scene.Format) bool { return v.Shape == "" && v.Format != "" }},
	{Trait{"a view of a level or a layer", nil}, func(v scene.View, _ scene.Format) bool { return v.Level > 0 || v.Layer > 0 }},
	{Trait{"a view in another format", nil}, func(v scene.View, own scene.Format) bool { return v.Shape != "" && v.Format != own }},
	{Trait{"a cube map", rules{"TEX-8"}}, func(v scene.View, _ scene.Format) bool { return v.Shape == scene.Cube || v.Shape == scene.CubeArray }},
	{Trait{"a compressed texture", rules{"TEX-11"}}, func(_ scene.View, own scene.Format) bool { return own.IsCompressed() }},
	{Trait{"a swizzle", nil}, func(v scene.View, _ scene.Format) bool { return v.Swizzle != [4]scene.Swizzle{} }},
	{Trait{"stencil texturing", nil}, func(v scene.View, _ scene.Format) bool { return v.Stencil }},
	{Trait{"a shadow sampler", rules{"TEX-9"}}, func(v scene.View, _ scene.Format) bool { return v.Sampler != nil && v.Sampler.Compare != "" }},
	{Trait{"anisotropy", rules{"TEX-7"}}, func(v scene.View, _ scene.Format) bool { return v.Sampler != nil && v.Sampler.Anisotropy > 1 }},
}

// binds reports whether a call, which may be nil, has a binding with some property.
func binds(s *scene.Scene, call *scene.Call, has func(scene.View, scene.Format) bool) bool {
	if call == nil {
		return false
	}
	for key, name := range call.Bind {
		view, own := call.Views[key], scene.Format("")
		if m := s.Images[name]; m != nil {
			view, own = view.Of(m), m.Format
		}
		if has(view, own) {
			return true
		}
	}
	return false
}

// ofShaders are found by a word of GLSL. Each word is a pattern.
var ofShaders = []struct {
	Trait
	word string
}{
	{Trait{"an interlock", rules{"IL-1", "IL-2", "IL-13"}}, `beginInvocationInterlock\w+|beginFragmentShaderOrdering\w+`},
	{Trait{"gl_SampleMask", rules{"SM-2", "SM-5"}}, `gl_SampleMask`},
	{Trait{"gl_SampleMaskIn", rules{"SM-7"}}, `gl_SampleMaskIn`},
	{Trait{"per-sample inputs", rules{"SM-8"}}, `gl_SampleID|gl_SamplePosition|sample\s+in`},
	{Trait{"gl_NumSamples", nil}, `gl_NumSamples`},
	{Trait{"early tests", rules{"SM-6", "IL-10"}}, `early_fragment_tests`},
	{Trait{"post-depth coverage", rules{"SM-10"}}, `post_depth_coverage`},
	{Trait{"gl_FragDepth", nil}, `gl_FragDepth`},
	{Trait{"discard", rules{"IL-9"}}, `discard`},
	{Trait{"gl_FrontFacing", nil}, `gl_FrontFacing`},
	{Trait{"gl_PrimitiveID", rules{"IC-10"}}, `gl_PrimitiveID`},
	{Trait{"gl_DrawID", rules{"IC-7"}}, `gl_DrawID\w*`},
	{Trait{"gl_BaseVertex", rules{"IC-7"}}, `gl_BaseVertex\w*`},
	{Trait{"gl_BaseInstance", rules{"IC-7"}}, `gl_BaseInstance\w*`},
	{Trait{"atomics", rules{"MEM-4"}}, `(?:atomic|imageAtomic)[A-Z]\w+`},
	{Trait{"shared memory", rules{"MEM-5"}}, `shared`},
	{Trait{"subgroups", rules{"SG-3"}}, `subgroup[A-Z]\w+|ballotARB`},
	{Trait{"a switch", nil}, `switch`},
}

// Of returns the traits of a scene, always in the same order.
func Of(s *scene.Scene) (traits []Trait) {
	add := func(trait Trait, in func(scene.Step) bool) {
		if slices.ContainsFunc(s.Steps, in) {
			traits = append(traits, trait)
		}
	}
	add(Trait{Name: "a multisample target"}, func(step scene.Step) bool { return step.Draw != nil && s.SampleCount(step.Draw) > 1 })
	add(Trait{Name: manySamples}, func(step scene.Step) bool { return step.Draw != nil && s.SampleCount(step.Draw) > fewSamples })
	add(Trait{"an integer target", rules{"SM-13"}}, func(step scene.Step) bool {
		d := step.Draw // without an alpha step it rarely matters, and would make one bug look like two
		return d != nil && (d.State.AlphaToCoverage || d.State.AlphaToOne) && len(d.Color) > 0 && d.Color[0] != "" && s.Images[d.Color[0]].Format.IsInteger()
	})
	for _, t := range Settings {
		add(t.Trait, func(step scene.Step) bool { return step.Draw != nil && t.In(step.Draw) })
	}
	for _, t := range ofDraws {
		add(t.Trait, func(step scene.Step) bool { return step.Draw != nil && t.in(step.Draw) })
	}
	for _, t := range ofSteps {
		add(t.Trait, func(step scene.Step) bool { return step.Kind() == t.kind })
	}
	for _, t := range ofBindings {
		add(t.Trait, func(step scene.Step) bool { return binds(s, step.Call(), t.in) })
	}
	var code strings.Builder
	for name, p := range s.Programs {
		if slices.ContainsFunc(s.Steps, func(step scene.Step) bool { return step.Call() != nil && step.Call().Program == name }) {
			for _, shader := range p.Sources() {
				code.WriteString(comment.Strip(shader.Text()))
			}
		}
	}
	for i, t := range ofShaders {
		if words[i].MatchString(code.String()) {
			traits = append(traits, t.Trait)
		}
	}
	return traits
}

var words = func() (patterns []*regexp.Regexp) {
	for _, t := range ofShaders {
		patterns = append(patterns, regexp.MustCompile(`\b(?:`+t.word+`)\b`))
	}
	return patterns
}()

// Names returns the names of a scene's traits.
func Names(s *scene.Scene) (names []string) {
	for _, t := range Of(s) {
		names = append(names, t.Name)
	}
	return names
}
