package pipeline_test

import (
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

// A run that seeks hazards takes neither the look-ahead nor the dense part of a shader, so it is a check on both.

// 100 draws of small triangles, each moved by a uniform, with blending so that their order shows.
const smallDraws = `version: 1
buffers:
  corners: {type: float, length: 90, random: {seed: 3, min: 0, max: 1}}
  shift: {type: float, length: 1}
  passed: {length: 1}
images:
  color: {format: rgba16f, size: [96, 64]}
  grain: {format: rgba8, size: [16, 16], random: {seed: 5, min: 0, max: 1}, mipmaps: true, filter: linear, mip_filter: linear}
programs:
  p:
    vertex: |
      #version 450
      layout(std430) readonly buffer Shift { float shift; };
      uniform float step;
      in vec3 corner;
      out vec3 place;
      void main() { place = corner; gl_Position = vec4(corner.xy / 3.0 + vec2(step / 70.0 - 0.9, SHIFT - 0.5), 0, 1.0 + corner.z); }
    fragment: |
      #version 450
      uniform sampler2D grain;
      in vec3 place;
      out vec4 color;
      void main() { BODY }
steps:
  - repeat:
      times: 100
      as: i
      steps:
        - draw:
            program: p
            color: color
            attributes: {corner: {buffer: corners, components: 3}}
            vertices: {count: 30}
            uniforms: {step: "${i}"}
            bind: {grain: grain, Shift: shift}
            query: passed
            state: {blend: {src: src_alpha, dst: one_minus_src_alpha}}
        - clear: {buffer: shift, value: "${i % 2}"}
`

func smallDrawsWith(t *testing.T, shift, body string) *scene.Scene {
	t.Helper()
	cases, err := scene.Loader{}.Parse("test.yaml", []byte(strings.NewReplacer("SHIFT", shift, "BODY", body).Replace(smallDraws)))
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestShortcutsChangeNoByte(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	const lookup = "texture(grain, place.xy * 3.0)"
	for _, c := range []struct{ about, shift, body string }{
		{"vertices that owe nothing to earlier steps", "0.0", "color = vec4(place, 0.5);"},
		{"vertices that do", "shift", "color = vec4(place, 0.5);"},
		{"arithmetic before a lookup", "0.0", "vec3 n = sin(place * 9.0); color = " + lookup + " * vec4(n, 0.5);"},
		{"an input and a constant as outputs", "0.0", "color = vec4(" + lookup + ".x, place.z, place.z, 0.5);"},
		{"a lookup at the result of another", "0.0", "color = texture(grain, " + lookup + ".xy) * sin(place.z);"},
		{"a discard after a lookup", "0.0", "color = " + lookup + "; if (color.x < 0.5) discard; color.y = sin(place.x);"},
		{"a discard of all fragments", "0.0", "color = " + lookup + "; if (place.x > -9.0) discard;"},
		{"a discard after the derivatives", "0.0", "vec2 d = dFdx(place.xy); if (place.z < 0.4) discard; color = textureGrad(grain, place.xy, d, d.yx);"},
		{"variables from before the last derivative", "0.0", "vec4 sum = vec4(0); for (int i = 1; i < 3; i++) sum += texture(grain, place.xy * i);" +
			" for (float z = place.z; z < 1.0; z += 0.3) sum = sum * 0.5 + textureLod(grain, vec2(z), 0.0) * textureLod(grain, sum.xy, 1.0); color = sum / 4.0;"},
		{"a helper that knows it", "0.0", "float edge = fwidth(float(gl_HelperInvocation)); color = textureLod(grain, place.xy, edge) + float(gl_HelperInvocation);"},
	} {
		s := smallDrawsWith(t, c.shift, c.body)
		want, got := runScene(t, s, watched), runScene(t, s, pipeline.Options{Profile: watched.Profile})
		if !maps.EqualFunc(got.Capture.Resources, want.Capture.Resources, slices.Equal) || got.Readings != want.Readings || got.Freedoms != want.Freedoms {
			t.Errorf("%s: the results differ", c.about)
		}
		if isDrawn := slices.Max(got.Capture.Resources["color"]) > 0; isDrawn == strings.Contains(c.about, "all fragments") {
			t.Errorf("%s: that something is drawn is %t", c.about, isDrawn)
		}
	}
}

func TestARunThatEndsEarlyLeavesNoLookaheadBehind(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	plan, err := pipeline.Compile(smallDrawsWith(t, "0.0", "color = vec4(1);"), nil)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	isRunning := func() bool {
		stacks := make([]byte, 1<<20)
		return strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), "(*lookahead).fillParcels-range")
	}
	wasRunning := false
	_, err = plan.Run(ctx, pipeline.Options{Profile: watched.Profile, SharesInputs: true, Between: func(next int, _ []string, _ map[string]scene.Words) {
		if next == 20 {
			wasRunning = isRunning()
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || !wasRunning || isRunning() {
		t.Errorf("the run ends with %v; the look-ahead ran before: %t, and after: %t", err, wasRunning, isRunning())
	}
}
