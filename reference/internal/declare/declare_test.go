package declare_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/reference/internal/declare"
	"github.com/glcheck/glcheck/reference/internal/glsltest"
	"github.com/glcheck/glcheck/reference/internal/link"
	"github.com/glcheck/glcheck/scene"
)

func declarations(t *testing.T, source string) *declared.Program {
	t.Helper()
	shader := glsltest.Shader("a.comp", "#version 450\nlayout(local_size_x = 8) in;\n"+source)
	linked, err := link.Whole(&scene.Program{Shaders: []scene.Shader{shader}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return declare.Program(linked)
}

// The offsets follow from OpenGL 4.6, section 7.6.2.2.
func TestMembersLieWhereTheirLayoutPutsThem(t *testing.T) {
	for layout, want := range map[string][]int{"std140": {0, 16, 32, 64, 96}, "std430": {0, 16, 28, 40, 56}} {
		p := declarations(t, "layout("+layout+") buffer B { float a; vec3 b; float c[2]; mat2 d; uint rest[]; };\nvoid main() { a = 1.0; }")
		var got []int
		for _, member := range p.Blocks[0].Members {
			got = append(got, member.Offset)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: the offsets are %v, want %v", layout, got, want)
		}
	}
}

func TestStructsAreFlattenedAsOpenGLNamesThem(t *testing.T) {
	p := declarations(t, `struct Light { int kind; float power[2]; };
		layout(location = 3) uniform Light lights[2] = Light[](Light(-1, float[](2, 3)), Light(4, float[](5, 6)));
		void main() {}`)
	var got []string
	for _, u := range p.Uniforms {
		got = append(got, fmt.Sprint(u.Name, " at ", u.Location, u.Initializer))
	}
	want := []string{"lights[0].kind at 3 [-1]", "lights[0].power at 4 [2 3]", "lights[1].kind at 6 [4]", "lights[1].power at 7 [5 6]"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyAnImageThatIsStoredToIsWritten(t *testing.T) {
	p := declarations(t, `layout(r32f) uniform image2D from, to, idle;
		void main() { imageStore(to, ivec2(0), imageLoad(from, ivec2(0))); }`)
	var got []declared.Use
	for _, texture := range p.Textures {
		got = append(got, texture.Use)
	}
	if want := []declared.Use{{Used: true}, {Used: true, Written: true}, {}}; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
