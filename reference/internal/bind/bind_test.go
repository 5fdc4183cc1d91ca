package bind

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/link"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/scene"
)

// resolve binds a shader that declares one variable and evaluates an expression. It returns that variable's first binding.
func resolve(t *testing.T, declaration, expression, keys string) (Binding, *Call, error) {
	t.Helper()
	source := fmt.Sprintf("#version 450\nlayout(local_size_x = 1) in;\n%s;\nshared vec4 sink;\nvoid main() { sink = vec4(%s); }\n", declaration, expression)
	cases, err := scene.Loader{}.Parse("test.yaml", fmt.Appendf(nil, `version: 1
buffers: {words: {length: 16}}
images:
  layers: {format: rgba8, size: [8, 4], layers: 3, levels: 3}
  srgb: {format: srgb8_alpha8, size: [2, 2]}
  opaque: {format: rgb8, size: [2, 2]}
  depth: {format: depth24_stencil8, size: [2, 2], compare: less}
programs: {main: {compute: %q}}
steps: [{dispatch: {program: main, groups: [1], %s}}]`, source, keys))
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	linked, err := link.Program(s.Programs["main"], nil)
	if err != nil {
		t.Fatal(err)
	}
	program, err := lower.Lower(linked)
	if err != nil {
		t.Fatal(err)
	}
	call, err := Resolve(s, &s.Steps[0], program)
	if err != nil {
		return Binding{}, nil, err
	}
	return call.Bindings[uint32(program.Addresses[linked.Uniforms[0]])], call, nil
}

func TestExtentsAreThoseOfTheView(t *testing.T) {
	// The levels of `layers` start at 0, 3 × 32 and 96 + 3 × 8.
	for _, c := range []struct {
		declaration, view string
		level             uint32
		want              [5]uint32
	}{
		{"uniform sampler2DArray t", "layers", 1, [5]uint32{4, 2, 3, 96, 3}},
		{"uniform sampler2DArray t", "{image: layers, level: 1, layer: 1, layers: 2}", 1, [5]uint32{2, 1, 2, 120 + 2, 2}},
		{"uniform sampler2DArray t", "{image: layers, level: 1, levels: 1}", 1, [5]uint32{4: 1}},
		{"layout(r32ui) uniform uimage2D t", "{image: layers, level: 1, layer: 2}", 0, [5]uint32{4, 2, 1, 96 + 16, 1}},
		{"uniform samplerBuffer t", "{buffer: words, offset: 16, size: 44, format: rg32f}", 0, [5]uint32{5, 1, 1, 0, 1}},
		{"layout(std430) buffer t { uint a[]; }", "{buffer: words, offset: 16, size: 22}", 0, [5]uint32{5}},
	} {
		b, _, err := resolve(t, c.declaration, "0", "bind: {t: "+c.view+"}")
		if got := b.Extent(c.level); err != nil || got != c.want {
			t.Errorf("%s on %s: got %v (%v), want %v", c.declaration, c.view, got, err, c.want)
		}
	}
}

func TestAStepChoosesTheUnitsOfAnArray(t *testing.T) {
	for _, uniforms := range []string{"t: [5, 3]", `"t[0]": 5`} {
		b, _, err := resolve(t, "uniform sampler2D t[2]", "texture(t[0], vec2(0))", `bind: {"texture:5": srgb, "texture:0": opaque}, uniforms: {`+uniforms+"}")
		if err != nil || b.Resource != "srgb" {
			t.Errorf("%s: got %q (%v)", uniforms, b.Resource, err)
		}
	}
}

// outcome sums up what binding has found.
func outcome(b Binding, call *Call, err error) string {
	fault, isFault := errors.AsType[*scene.Error](err)
	switch {
	case isFault && fault.Unsupported:
		return "unsupported: " + fault.Message
	case err != nil:
		return "error: " + fault.Message
	case len(call.Mismatches) > 0:
		return "MEM-8: " + call.Mismatches[0].Message
	case len(call.ShortBlocks) > 0:
		return "MEM-7"
	case b.Misuse == nil:
		return "fine"
	case b.Misuse.IsWarning:
		return string(b.Misuse.Rule) + "?"
	case !b.Misuse.Affects(ir.LoadTexel):
		return string(b.Misuse.Rule) + " in lookups"
	}
	return string(b.Misuse.Rule) + " always"
}

func TestWhatIsWrongWithABinding(t *testing.T) {
	const sample, load = "texture(t, vec2(0))", "imageLoad(t, ivec2(0))"
	for _, c := range []struct{ declaration, expression, bind, want string }{
		{"uniform sampler2D t", sample, "t: opaque", "fine"},
		{"uniform sampler2D t", sample, "", "TEX-3?"},
		{"uniform sampler2D t", sample, "u: opaque", "error: the program `main` has no block"},
		{"uniform sampler2D t", sample, "t: layers", "error: `t` is declared sampler2D"},
		{"uniform sampler2D t", "0", "t: layers", "TEX-3?"},
		{"uniform sampler2D t", sample, `"texture:0": layers`, "TEX-3?"},
		{"uniform sampler2D t", sample, "t: words", "error: `t` needs an image"},
		{"uniform sampler2D t", sample, "t: depth", "TEX-1 in lookups"},
		{"uniform sampler2D t", sample, "t: {image: depth, sampler: {filter: linear}}", "fine"},
		{"uniform usampler2D t", sample, "t: depth", "TEX-2 always"},
		{"uniform usampler2D t", sample, "t: {image: depth, stencil: true}", "fine"},
		{"uniform usampler2D t", sample, "t: {image: depth, stencil: true, sampler: {filter: linear}}", "TEX-3?"},
		{"uniform sampler2DShadow t", "texture(t, vec3(0))", "t: {image: depth, stencil: true}", "TEX-1 in lookups"},
		{"uniform samplerBuffer t", "texelFetch(t, 0)", "t: words", "error: `t` is a buffer texture"},

		{"layout(rgba8) uniform image2D t", load, "t: srgb", "fine"},
		{"layout(rgba8) uniform image2D t", load, "t: opaque", "error: `opaque` has the format rgb8"},
		{"layout(rgba8) uniform image2D t", load, `"image:0": layers`, "MEM-8: `t` is declared image2D"},
		{"layout(rgba8) uniform image2D t", load, "t: {image: srgb, format: r32f}", "MEM-8: `t` is declared rgba8, but `srgb` is bound as r32f"},

		{"layout(std140) uniform t { vec4 a; float b; }", "a", "t: {buffer: words, size: 32}", "fine"},
		{"layout(std140) uniform t { vec4 a; float b; }", "a", "t: {buffer: words, size: 20}", "TEX-5?"},
		{"layout(std140) uniform t { vec4 a; float b; }", "a", "t: {buffer: words, offset: 48}", "TEX-5 always"},
		{"uniform t { mat4 a; }", "a[0]", "t: words", "fine"},
		{"uniform t { mat4 a, b; }", "a[0]", "t: words", "MEM-7"},
		{"uniform t { float a[2]; }", "a[0]", "t: words", "unsupported: "},
		{"buffer t { float a[]; }", "a[0]", "", "error: the program `main` uses `t`"},
	} {
		if got := outcome(resolve(t, c.declaration, c.expression, "bind: {"+c.bind+"}")); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s with {%s}: got %q, want %q", c.declaration, c.bind, got, c.want)
		}
	}
}
