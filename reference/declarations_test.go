package reference_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

func TestDeclarations(t *testing.T) {
	const source = `#version 460
layout(local_size_x = 8, local_size_y = 2) in;
struct Light { vec2 at; int on[2]; };
layout(location = 3) uniform Light lights[2] = {{vec2(1, 2), {3, 4}}, {vec2(0.5), {-1, 6}}};
layout(binding = 2) uniform usampler3D volumes[2];
layout(r32ui) uniform uimage2D target;
layout(binding = 1, offset = 8) uniform atomic_uint total;
layout(std430, binding = 4) readonly buffer List { uint count; vec3 items[]; } lists[2];
void store(uimage2D image) { imageStore(image, ivec2(0), uvec4(lists[1].count)); }
void main() { store(target); }`
	got, err := reference.Declarations(&scene.Program{Shaders: []scene.Shader{scene.NewShader(scene.Compute, source, scene.Position{})}})
	if err != nil {
		t.Fatal(err)
	}
	vector := func(name string, base declared.Base, rows int) *declared.Type {
		return &declared.Type{Name: name, Size: 4 * rows, Base: base, Columns: 1, Rows: rows}
	}
	vec2, integer := vector("vec2", declared.Float, 2), vector("int", declared.Int, 1)
	// In std430 a vec3 is aligned like a vec4.
	members := []declared.Member{
		{Name: "count", Type: vector("uint", declared.Uint, 1)},
		{Name: "items", Type: &declared.Type{Name: "vec3[]", Element: vector("vec3", declared.Float, 3), Stride: 16}, Offset: 16},
	}
	list := func(name string, binding int) declared.Block {
		return declared.Block{
			Name: name, Instance: "lists", Kind: scene.StorageUnit, Binding: binding,
			Members: members, Size: 16, Stride: 16, ReadOnly: true, Use: declared.Use{Used: true},
		}
	}
	want := &declared.Program{
		LocalSize: [3]int{8, 2, 1},
		Uniforms: []declared.Uniform{
			{Name: "lights[0].at", Type: vec2, Location: 3, Initializer: []float64{1, 2}},
			{Name: "lights[0].on", Type: integer, Length: 2, Location: 4, Initializer: []float64{3, 4}},
			{Name: "lights[1].at", Type: vec2, Location: 6, Initializer: []float64{0.5, 0.5}},
			{Name: "lights[1].on", Type: integer, Length: 2, Location: 7, Initializer: []float64{-1, 6}},
		},
		Textures: []declared.Texture{
			{Name: "volumes", TypeName: "usampler3D", Length: 2, Location: declared.None, Binding: 2, Kind: scene.TextureUnit, Shape: scene.Volume, Base: declared.Uint},
			{
				Name: "target", TypeName: "uimage2D", Location: declared.None, Binding: declared.None, Kind: scene.ImageUnit, Shape: scene.Flat,
				Base: declared.Uint, Format: scene.R32UI, Use: declared.Use{Used: true, Written: true},
			},
		},
		Counters: []declared.Counter{{Name: "total", Binding: 1, Offset: 8, Count: 1}},
		Blocks:   []declared.Block{list("List[0]", 4), list("List[1]", 5)},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
