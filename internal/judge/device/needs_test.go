package device_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/judge/device"
	"github.com/glcheck/glcheck/scene"
)

const needsVertex = "#version 450\nvoid main() { gl_Position = vec4(0); }"

// needing returns a scene with one draw, which binds ranges of a buffer to all that it can.
func needing(fragmentBody string) (*scene.Scene, *scene.Draw) {
	fragment := fmt.Sprintf(`#version 450
layout(std140) uniform U { vec4 u; }; layout(std430) readonly buffer S { vec4 s; };
uniform sampler2D t; out vec4 color;
void main() { color = u + s + texture(t, vec2(0)); %s }`, fragmentBody)
	draw := &scene.Draw{
		Call:  scene.Call{Program: "p", Bind: map[string]string{"U": "b", "S": "b", "t": "t"}, Views: map[string]scene.View{}},
		Color: []string{"color"}, Width: 4, Height: 4, Topology: scene.Triangles, Vertices: scene.Vertices{Count: 3, Instances: 1},
	}
	return &scene.Scene{
		Buffers: map[string]*scene.Buffer{"b": {Record: []scene.Number{scene.Float}, Length: 256}},
		Images:  map[string]*scene.Image{"t": scene.NewImage(scene.RGBA8, 4, 4), "color": scene.NewImage(scene.RGBA8, 4, 4)},
		Programs: map[string]*scene.Program{"p": {Shaders: []scene.Shader{
			scene.NewShader(scene.Vertex, needsVertex, scene.Position{}), scene.NewShader(scene.Fragment, fragment, scene.Position{}),
		}}},
		Steps: []scene.Step{{Draw: draw}},
	}, draw
}

func TestNeedsOfResourcesAndState(t *testing.T) {
	type change func(*scene.Scene, *scene.Draw)
	image := func(shape scene.Shape, side, layers int) change {
		return func(s *scene.Scene, _ *scene.Draw) {
			s.Images["x"] = scene.NewImage(scene.RGBA8, side, side)
			s.Images["x"].Shape, s.Images["x"].Layers = shape, layers
		}
	}
	view := func(key string, v scene.View) change { return func(_ *scene.Scene, d *scene.Draw) { d.Views[key] = v } }
	bufferTexture := func(_ *scene.Scene, d *scene.Draw) {
		d.Bind["texture:5"], d.Views["texture:5"] = "b", scene.View{Offset: 48, Size: 80, Format: "rg32f"}
	}
	lines := func(samples int) change {
		return func(s *scene.Scene, d *scene.Draw) {
			d.Topology, d.State.LineWidth, s.Images["color"].Samples = scene.LineLoop, 3, samples
		}
	}
	for _, test := range []struct {
		limit            scene.Limit
		enough, tooSmall int
		change           change
	}{
		{scene.MaxCubeMapSize, 9, 8, image(scene.CubeArray, 9, 12)},
		{scene.MaxRectangleSize, 9, 8, image(scene.Rectangle, 9, 1)},
		{scene.UniformOffsetAlignment, 16, 32, view("U", scene.View{Offset: 48})},
		{scene.StorageOffsetAlignment, 16, 32, view("S", scene.View{Offset: 48})},
		{scene.MaxStorageBlockSize, 64, 63, view("S", scene.View{Size: 64})},
		{scene.TextureOffsetAlignment, 16, 32, bufferTexture},
		{scene.MaxTextureBufferSize, 10, 9, bufferTexture},
		{scene.MaxLODBias, 3, 2, view("t", scene.View{Sampler: &scene.Sampler{Bias: -2.5}})},
		{scene.MaxAnisotropy, 8, 7, func(s *scene.Scene, _ *scene.Draw) { s.Images["t"].Sampler.Anisotropy = 8 }},
		{scene.MaxPointSize, 5, 4, func(_ *scene.Scene, d *scene.Draw) { d.Topology, d.State.PointSize = scene.Points, 4.5 }},
		{scene.MaxLineWidth, 3, 2, lines(1)},
		{scene.MaxSmoothLineWidth, 3, 2, lines(4)},
		{scene.MaxClipDistances, 3, 2, func(_ *scene.Scene, d *scene.Draw) { d.State.ClipDistances = 0b100 }},
		{scene.MaxViewportBound, 99, 98, func(_ *scene.Scene, d *scene.Draw) { d.State.Viewport = &scene.Rect{X: -100, Width: 104, Height: 4} }},
		{scene.MaxDualSourceDrawBuffers, 2, 1, func(_ *scene.Scene, d *scene.Draw) {
			d.Color, d.State.Blend = []string{"", "color"}, &scene.Blend{Alpha: scene.BlendFunction{Destination: scene.OneMinusSrc1Alpha}}
		}},
	} {
		s, draw := needing("")
		test.change(s, draw)
		for value, refused := range map[int]bool{test.enough: false, test.tooSmall: true} {
			err := device.CheckNeeds(s, &scene.Driver{GLSL: 460, Limits: map[scene.Limit]int{test.limit: value}})
			if (err != nil) != refused || refused && !strings.Contains(err.Error(), string(test.limit)) {
				t.Errorf("with %d for %s: %v", value, test.limit, err)
			}
		}
	}
}

func TestAnAlignmentBindsOnlyItsOwnKindOfBlock(t *testing.T) {
	s, draw := needing("")
	draw.Views["S"] = scene.View{Offset: 16}
	driver := &scene.Driver{GLSL: 460, Limits: map[scene.Limit]int{scene.UniformOffsetAlignment: 256, scene.StorageOffsetAlignment: 16}}
	if err := device.CheckNeeds(s, driver); err != nil {
		t.Error(err)
	}
}

func TestFeaturesAndFormatsThatADriverLacks(t *testing.T) {
	const s3tc = "GL_EXT_texture_compression_s3tc"
	full := scene.Driver{GLSL: 460, Extensions: []string{s3tc, "GL_EXT_texture_sRGB"}}
	lacking := func(lack scene.FormatLack) scene.Driver {
		return scene.Driver{FormatLacks: map[scene.Format]scene.FormatLack{"rgba4": lack}}
	}
	format := func(image string, f scene.Format) func(*scene.Scene, *scene.Draw) {
		return func(s *scene.Scene, _ *scene.Draw) { s.Images[image].Format = f }
	}
	for _, test := range []struct {
		driver scene.Driver
		change func(*scene.Scene, *scene.Draw)
		reason string // empty: it is not refused
	}{
		{scene.Driver{}, format("t", scene.BC3), s3tc},
		{scene.Driver{}, format("t", scene.BC7SRGB), ""},
		{scene.Driver{Extensions: []string{s3tc}}, format("t", scene.BC1AlphaSRGB), "GL_EXT_texture_sRGB"},
		{lacking(scene.AbsentFormat), format("t", "rgba4"), "lacks the format rgba4"},
		{lacking(scene.ResizedFormat), format("t", "rgba4"), "other numbers of bits"},
		{lacking(scene.UnrenderableFormat), format("t", "rgba4"), ""},
		{lacking(scene.UnrenderableFormat), format("color", "rgba4"), "cannot render to rgba4"},
		{scene.Driver{}, func(_ *scene.Scene, d *scene.Draw) { d.Views["t"] = scene.View{Sampler: &scene.Sampler{Anisotropy: 2}} }, "anisotropic"},
		{scene.Driver{}, func(_ *scene.Scene, d *scene.Draw) { d.State.PolygonOffset = &scene.PolygonOffset{Units: 1} }, ""},
		{scene.Driver{}, func(_ *scene.Scene, d *scene.Draw) { d.State.PolygonOffset = &scene.PolygonOffset{Clamp: 1} }, "offset_clamp"},
	} {
		s, draw := needing("")
		test.change(s, draw)
		if refusal := test.driver.Lacks(s); (refusal != nil) != (test.reason != "") || refusal != nil && !strings.Contains(refusal.Reason, test.reason) {
			t.Errorf("got %v, want %q", refusal, test.reason)
		}
		if refusal := full.Lacks(s); refusal != nil {
			t.Errorf("a driver with everything: %v", refusal)
		}
	}
}

func TestALimitThatStopsAShaderIsNamed(t *testing.T) {
	s, _ := needing("color += gl_SampleMaskIn[1];")
	driver := &scene.Driver{GLSL: 460, Limits: map[scene.Limit]int{scene.MaxDrawBuffers: 8, scene.MaxSamples: 4, scene.MaxTextureSize: 4096}}
	if _, err := device.CompileFor(s, driver); err == nil || !strings.Contains(err.Error(), "the driver has only 4 for GL_MAX_SAMPLES") {
		t.Errorf("got %v", err)
	}
}
