package suite_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

// Drivers send only the state that they believe to have changed. These bugs miss one change.

// staleState maps a field of [scene.State], or a path into one, to the case that notices if it lags behind.
var staleState = []struct{ field, caughtBy string }{
	{"Viewport", "mask/state-tests/change=viewport"},
	{"Scissor", "mask/state-tests/change=scissor-enable"},
	{"Scissor.Y", "mask/state-tests/change=scissor-box"},
	{"Cull", "mask/state-tests/change=cull-face"},
	{"Clockwise", "mask/state-tests/change=front-face"},
	{"NoMultisample", "mask/state-samples/change=multisample"},
	{"ClearedSamples", "mask/state-samples/change=mask-value"},
	{"SampleMask", "mask/state-samples/change=mask-enable"},
	{"SampleCoverage", "mask/state-samples/change=coverage-enable"},
	{"SampleCoverage.Value", "mask/state-samples/change=coverage-value"},
	{"SampleCoverage.Invert", "mask/state-samples/change=coverage-invert"},
	{"SampleShading", "mask/state-shading/before=off"},
	{"AlphaToCoverage", "mask/state-samples/change=alpha-to-coverage"},
	{"AlphaToOne", "mask/state-samples/change=alpha-to-one"},
	{"Stencil", "mask/state-tests/change=stencil-enable"},
	{"Stencil.Front.Test", "mask/state-tests/change=stencil-function"},
	{"Stencil.Front.Ref", "mask/state-tests/change=stencil-ref"},
	{"Stencil.Front.Mask", "mask/state-tests/change=stencil-mask"},
	{"Stencil.Front.WriteMask", "mask/state-stencil/change=write-mask"},
	{"Stencil.Front.Fail", "mask/state-stencil/change=fail"},
	{"Stencil.Front.DepthFail", "mask/state-stencil/change=depth-fail"},
	{"Stencil.Front.Pass", "mask/state-stencil/change=pass"},
	{"Stencil.Back.Ref", "mask/state-tests/change=stencil-back-ref"},
	{"Stencil.Back.Pass", "mask/state-stencil/change=back-pass"},
	{"DepthTest", "mask/state-tests/change=depth-function"},
	{"NoDepthWrite", "mask/state-stencil/change=depth-write"},
	{"Blend", "mask/state-blend/change=enable"},
	{"Blend.Color.Source", "mask/state-blend/change=source"},
	{"Blend.Color.Destination", "mask/state-blend/change=destination"},
	{"Blend.Color.Equation", "mask/state-blend/change=equation"},
	{"Blend.Alpha", "mask/state-blend/change=alpha-source"},
	{"Blend.Constant", "mask/state-blend/change=constant"},
	{"MaskedChannels", "mask/state-tests/change=color-mask"},
	{"Outputs", "mask/state-tests/change=indexed-color-mask"},
	{"SRGB", "mask/state-values/change=srgb"},
	{"RasterizerDiscard", "mask/state-tests/change=rasterizer-discard"},
	{"FirstProvokes", "mask/state-values/change=provoking-vertex"},
	{"ClipDistances", "mask/state-primitives/change=clip-distances"},
	{"UpperLeftOrigin", "mask/state-tests/change=clip-origin"},
	{"ZeroToOneDepth", "mask/state-tests/change=clip-depth"},
	{"DepthRange", "mask/state-tests/change=depth-range"},
	{"DepthClamp", "mask/state-tests/change=depth-clamp"},
	{"PolygonOffset", "mask/state-tests/change=offset-enable"},
	{"PolygonOffset.Factor", "mask/state-tests/change=offset-factor"},
	{"PolygonOffset.Units", "mask/state-tests/change=offset-units"},
	{"PolygonOffset.Clamp", "mask/state-tests/change=offset-clamp"},
	{"PointSize", "mask/state-primitives/change=point-size"},
	{"ProgramPointSize", "mask/state-primitives/change=program-point-size"},
	{"PointCoordLowerLeft", "mask/state-values/change=point-origin"},
	{"LineWidth", "mask/state-primitives/change=line-width"},
}

func stateBugs() (bugs []bug) {
	for _, state := range staleState {
		bugs = append(bugs, bug{"a change of " + state.field + " is missed", state.caughtBy, stale(func(d, before *scene.Draw) {
			now, then := field(&d.State, state.field), field(&before.State, state.field)
			if now.IsValid() && then.IsValid() {
				now.Set(then)
			}
		})})
	}
	return bugs
}

// field follows a path of names. Its result is not valid if a nil pointer lies on the way.
func field(state *scene.State, path string) reflect.Value {
	value := reflect.ValueOf(state)
	for name := range strings.SplitSeq(path, ".") {
		value = reflect.Indirect(value)
		if !value.IsValid() {
			break
		}
		value = value.FieldByName(name)
	}
	return value
}

// stale lets a draw keep something of the draw just before it, if they share the program and the framebuffer.
func stale(keep func(d, before *scene.Draw)) change {
	return func(s *scene.Scene) {
		for i := len(s.Steps) - 1; i > 0; i-- {
			d, before := s.Steps[i].Draw, s.Steps[i-1].Clone().Draw
			if d != nil && before != nil && d.Program == before.Program && slices.Equal(d.Attachments(), before.Attachments()) {
				keep(d, before)
			}
		}
	}
}

func staleView(name string) change {
	return stale(func(d, before *scene.Draw) { d.Views[name] = before.Views[name] })
}

func staleBinding(name string) change {
	return stale(func(d, before *scene.Draw) { d.Bind[name] = before.Bind[name] })
}

const changedInput = "indirect/state-inputs/change="

var inputBugs = []bug{
	{"a new uniform is missed", changedInput + "uniform", stale(func(d, before *scene.Draw) { d.Uniforms = before.Uniforms })},
	{"a new uniform buffer is missed", changedInput + "block-buffer", staleBinding("Block")},
	{"a new offset into the same uniform buffer is missed", changedInput + "block-offset", staleView("Block")},
	{"a new size of the same storage buffer is missed", changedInput + "storage-size", staleView("Storage")},
	{"a new texture is missed", changedInput + "texture", staleBinding("sampled")},
	{"a new sampler for the same texture is missed", changedInput + "sampler", staleView("sampled")},
	{"a new layer of the same image is missed", changedInput + "image-layer", staleView("loaded")},
	{"a new divisor is missed", changedInput + "attribute-divisor", stale(func(d, before *scene.Draw) { d.Attributes = before.Attributes })},
	{"a new constant attribute is missed", changedInput + "constant", stale(func(d, before *scene.Draw) { d.Constants = before.Constants })},
}

// llvmpipe has this bug, so it is planted in the reference.
var staleClampBug = bug{"a new depth range is missed if the transformation is the same", "mask/state-clamp/", stale(func(d, before *scene.Draw) {
	if d.State.ZeroToOneDepth != before.State.ZeroToOneDepth && before.State.DepthClamp {
		d.State.ZeroToOneDepth, d.State.DepthRange = before.State.ZeroToOneDepth, before.State.DepthRange
	}
})}

func TestEveryStateIsChangedBetweenDraws(t *testing.T) {
	planted := map[string]bool{}
	for _, state := range staleState {
		planted[state.field] = true
	}
	for _, member := range reflect.VisibleFields(reflect.TypeFor[scene.State]()) {
		if !planted[member.Name] {
			t.Errorf("no planted bug misses a change of State.%s: add one, and a case that catches it", member.Name)
		}
	}
}
