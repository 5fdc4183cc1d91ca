package lower_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/link"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/scene"
)

// lowered returns a compute shader that stores an expression, in which t is of some type.
func lowered(t *testing.T, typ, expression string) *lower.Program {
	t.Helper()
	source := fmt.Sprintf("#version 450\nlayout(local_size_x = 1) in;\nuniform %s t;\nbuffer Out { vec4 v; };\nvoid main() { v = vec4(%s); }\n", typ, expression)
	cases, err := scene.Loader{}.Parse("test.yaml", fmt.Appendf(nil, "version: 1\nprograms: {main: {compute: %q}}\nsteps: [{dispatch: {program: main, groups: [1]}}]", source))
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
	return program
}

// evaluate returns the values that follow from constants alone, for a texture of 8 texels each way that needs a level of detail.
func evaluate(p *ir.Program) []uint32 {
	words := make([]uint32, p.Values)
	for _, in := range slices.Concat(p.Prologue, p.Body) {
		var args [3]uint32
		for i, arg := range in.Args[:min(len(in.Args), len(args))] {
			args[i] = words[arg]
		}
		switch in.Op {
		case ir.Const:
			words[in.Result] = in.N
		case ir.Compute:
			words[in.Result] = in.Fn.Function()(args[0], args[1], args[2])
		case ir.Extent:
			copy(words[in.Result:], []uint32{8, 8, 8, 1000, 4})
		case ir.Describe:
			words[in.Result] = map[ir.Trait]uint32{ir.NeedsLevel: arith.True, ir.Samples: 4, ir.FetchableLevels: 4}[ir.Trait(in.N)]
		default:
		}
	}
	return words
}

// operands returns the arguments of the first instruction that reads the texture.
func operands(t *testing.T, typ, expression string) (args []uint32) {
	t.Helper()
	p := lowered(t, typ, expression).Compute.Fast
	words := evaluate(p)
	for _, arg := range p.Body[slices.IndexFunc(p.Body, func(in ir.Instr) bool { return in.Site != nil })].Args {
		args = append(args, words[arg])
	}
	return args
}

func TestLookupsFindTheirOperandsWhereGLSLPutsThem(t *testing.T) {
	for _, c := range []struct {
		typ, call string
		want      [6]float32 // the position, the layer, the reference and the level of detail
	}{
		{"sampler1DArray", "textureLod(t, vec2(1, 2), 3.0)", [6]float32{1, 0.5, 0, 2, 0, 3}},
		{"sampler1DShadow", "texture(t, vec3(1, 2, 3))", [6]float32{1, 0.5, 0, 0, 3, 0}},
		{"sampler1DShadow", "textureProj(t, vec4(1, 2, 3, 4))", [6]float32{0.25, 0.5, 0, 0, 0.75, 0}},
		{"sampler2D", "textureProj(t, vec4(1, 2, 3, 4))", [6]float32{0.25, 0.5}},
		{"sampler2DArrayShadow", "texture(t, vec4(1, 2, 3, 4))", [6]float32{1, 2, 0, 3, 4, 0}},
		{"sampler2DArrayShadow", "textureGather(t, vec3(1, 2, 3), 4.0)", [6]float32{1, 2, 0, 3, 4, 0}},
		{"samplerCubeArrayShadow", "texture(t, vec4(1, 2, 3, 4), 5.0)", [6]float32{1, 2, 3, 4, 5, 0}},

		// The longer gradient spans 4 texels of 8. That of a rectangle is in texels already.
		{"sampler2D", "textureGrad(t, vec2(0), vec2(0.25, 0), vec2(0, 0.5))", [6]float32{5: 2}},
		{"sampler2DRect", "textureGrad(t, vec2(0), vec2(4, 0), vec2(0))", [6]float32{5: 2}},
		// A face spans twice the major component. Along that component, a minor one of half its size changes half as fast.
		{"samplerCube", "textureGrad(t, vec3(0, -2, 0), vec3(0, 0, 2), vec3(0))", [6]float32{0, -2, 0, 0, 0, 2}},
		{"samplerCube", "textureGrad(t, vec3(2, 1, 0), vec3(2, 0, 0), vec3(0))", [6]float32{2, 1, 0, 0, 0, 1}},
	} {
		var got [6]float32
		for i, word := range operands(t, c.typ, c.call)[ir.PositionArg:][:len(got)] {
			got[i] = arith.Float(word)
		}
		if got != c.want {
			t.Errorf("%s on a %s has %v, want %v", c.call, c.typ, got, c.want)
		}
	}
}

func TestATexelIsCountedFromTheFirstOfItsLevel(t *testing.T) {
	for _, c := range []struct {
		typ, call string
		want      int32
	}{
		{"samplerBuffer", "texelFetch(t, 7)", 1007},
		{"samplerBuffer", "texelFetch(t, 8)", -1},
		{"sampler1DArray", "texelFetchOffset(t, ivec2(1, 2), 0, 3)", 1000 + 2*64 + 4},
		{"sampler3D", "texelFetch(t, ivec3(1, 2, -1), 0)", -1},
		{"sampler2DMSArray", "texelFetch(t, ivec3(1, 2, 1), 3)", 1000 + (4+3)*64 + 2*8 + 1},
		{"sampler2DMSArray", "texelFetch(t, ivec3(1, 2, 0), 4)", -1}, // not a sample of the next layer
		{"sampler2DMSArray", "texelFetch(t, ivec3(1, 2, 2), 0)", -1},
		{"layout(r32f) imageCube", "imageLoad(t, ivec3(1, 2, 5))", 1000 + 5*64 + 2*8 + 1},
	} {
		if got := int32(operands(t, c.typ, c.call)[1]); got != c.want {
			t.Errorf("%s on a %s reads texel %d, want %d", c.call, c.typ, got, c.want)
		}
	}
}

func TestOnlyAnIntegerLookupIsUndefinedOnAnIncompleteTexture(t *testing.T) {
	for typ, want := range map[string]bool{"sampler2D": false, "isampler2D": true} {
		origins := lowered(t, typ, "texture(t, vec2(0))").Origins
		if got := slices.ContainsFunc(origins, func(o ir.Origin) bool { return o.Rule == "TEX-3" }); got != want {
			t.Errorf("a %s: got %t", typ, got)
		}
	}
}
