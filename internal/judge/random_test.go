package judge_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

var (
	shaderCount = flag.Uint64("shaders", 150, "how many random shaders to judge")
	firstShader = flag.Uint64("first-shader", 0, "the seed of the first")
)

// An author writes a random shader that computes with floats, and has no undefined value.
type author struct {
	*rand.Rand
	isFragment bool
	counters   int
}

// In a formula, each @ stands for an operand. A and B stand for two that are used several times.
var (
	formulas = []string{
		"(@ + @)", "(@ - @)", "(@ * @)", "(@ + @ + @ - @)", "(@ * @ + @)", "(@ * @ - @ * @)", "((A + B) - A)", "(A * B - A * @)", "(A * A + B * B)",
		"(@ / (0.25 + abs(@)))", "(-@)", "fma(@, @, @)", "mix(@, @, @)", "mix(@, @, fract(@))", "min(@, @)", "max(@, @)", "clamp(@, -1.0, 1.5)",
		"abs(@)", "sign(@)", "floor(@)", "ceil(@)", "trunc(@)", "round(@)", "fract(@)", "mod(@, 0.7)", "step(@, @)", "smoothstep(-0.5, 1.25, @)",
		"sqrt(abs(@))", "inversesqrt(0.1 + abs(@))", "exp(clamp(@, -6.0, 3.0))", "exp2(min(@, 4.0))", "log(0.01 + abs(@))", "log2(1.0 + A * A)",
		"pow(0.001 + abs(@), 2.2)", "pow(0.5 + fract(@), clamp(@, -8.0, 8.0))", "sin(@)", "cos(@)", "tan(clamp(@, -1.4, 1.4))", "atan(@)", "atan(@, 0.1 + abs(@))",
		"asin(clamp(@, -1.0, 1.0))", "acos(clamp(@, -1.0, 1.0))", "tanh(@)", "sinh(clamp(@, -3.0, 3.0))", "cosh(clamp(@, -3.0, 3.0))", "radians(@)",
		"dot(vec3(@, @, @), vec3(@, 0.3, @))", "length(vec2(@, @))", "distance(vec2(A, B), vec2(B, @))", "normalize(vec3(@, @, 1.0 + abs(@))).y",
		"cross(vec3(A, B, @), vec3(B, @, A)).z", "reflect(vec2(@, @), normalize(vec2(@, 1.0))).x", "(mat2(@, @, @, @) * vec2(A, B)).y",
		"(@ < @ ? @ : @)", "float(int(clamp(@, -99.0, 99.0) * 4.0))", "table[int(clamp(@ * 2.0, 0.0, 3.0))]", "fract(sin(@) * 437.5)",
		"unpackUnorm4x8(packUnorm4x8(vec4(@, @, A, B))).y", "unpackHalf2x16(packHalf2x16(clamp(vec2(@, @), -99.0, 99.0))).y",
		"unpackSnorm2x16(packSnorm2x16(vec2(@, @))).x", "uintBitsToFloat(floatBitsToUint(1.0 + abs(@)) & 0xFFFFFF00u)",
		"textureLod(picture, vec2(@, @), 0.0).g", "textureLod(picture, vec2(A, B), fract(@) * 3.0).r",
	}
	variables = []string{"a", "b", "c", "d"}
)

func (a *author) pick(from []string) string { return from[a.IntN(len(from))] }

func (a *author) expression(depth int) string {
	switch {
	case depth > 0 && a.IntN(5) > 0:
	case a.IntN(4) == 0:
		return a.pick([]string{"0.1", "0.5", "1.0", "2.0", "3.0", "0.333", "7.25", "100.1", "1e-3"})
	default:
		return a.pick(variables)
	}
	text := strings.NewReplacer("A", "\x01", "B", "\x02").Replace(strings.ReplaceAll(a.pick(formulas), "Bits", "\x03"))
	var built strings.Builder
	shared := [...]string{1: a.pick(variables), 2: a.expression(depth - 1), 3: "Bits"}
	for _, r := range text {
		switch {
		case r == '@':
			built.WriteString(a.expression(depth - 1))
		case int(r) < len(shared):
			built.WriteString(shared[r])
		default:
			built.WriteRune(r)
		}
	}
	return built.String()
}

func (a *author) condition() string {
	return a.expression(1) + a.pick([]string{" < ", " > ", " <= ", " >= "}) + a.expression(1)
}

// statements keep the variables small, so that nothing overflows.
func (a *author) statements(count, depth int, inLoop bool) (text string) {
	for range count {
		switch kind := a.IntN(10); {
		case kind < 2 && depth > 0:
			text += fmt.Sprintf("if (%s) {\n%s} else {\n%s}\n", a.condition(), a.statements(1+a.IntN(2), depth-1, inLoop), a.statements(a.IntN(2), depth-1, inLoop))
		case kind < 4 && depth > 0:
			a.counters++
			text += fmt.Sprintf("for (int i%[1]d = 0; i%[1]d < %d; i%[1]d++) {\n%[3]s}\n", a.counters, 2+a.IntN(9), a.statements(1+a.IntN(3), depth-1, true))
		case kind < 5 && inLoop:
			text += fmt.Sprintf("if (%s) %s;\n", a.condition(), a.pick([]string{"break", "continue"}))
		default:
			text += fmt.Sprintf("%s = clamp(%s, -64.0, 64.0);\n", a.pick(variables), a.expression(2))
		}
	}
	return text
}

const (
	randomCommon = `version: 1
buffers:
  inputs: {type: float, length: 256, random: {seed: %d, min: -2, max: 2}}
images:
  out: {format: rgba32f, size: [8, 8]}
  picture: {format: rgba8, size: [4, 4], filter: linear, mip_filter: linear, mipmaps: true, data: [%s]}
`
	randomDeclarations = `#version 450
      layout(std430) readonly buffer Inputs { vec4 inputs[]; };
      uniform sampler2D picture;
      const float table[4] = float[](0.3, -1.0, 2.5, 0.75);`
	randomCompute = `programs:
  p:
    compute: |
      %s
      layout(local_size_x = 8, local_size_y = 8) in;
      layout(rgba32f) writeonly uniform image2D result;
      void main() {
      vec4 v = inputs[gl_LocalInvocationIndex];
      float a = v.x, b = v.y, c = v.z, d = floor(v.w * 4.0) / 4.0;
      %s
      imageStore(result, ivec2(gl_LocalInvocationID), vec4(a, b, c, d));
      }
steps:
  - dispatch: {program: p, groups: 1, bind: {Inputs: inputs, result: out, picture: picture}}
`
	randomFragment = `programs:
  p:
    vertex: |
      #version 450
      layout(std430) readonly buffer Inputs { vec4 inputs[]; };
      out vec4 v;
      void main() {
          v = inputs[gl_VertexID];
          vec4 place = inputs[8 + gl_VertexID];
          gl_Position = vec4(place.xy, 0.3 * place.z, 1.0) * (1.5 + 0.5 * place.w);
      }
    fragment: |
      %s
      in vec4 v;
      out vec4 color;
      void main() {
      float a = v.x, b = v.y, c = gl_FragCoord.z + dFdx(v.z), d = gl_FragCoord.x / 4.0;
      %s
      color = vec4(a, b, c, d);
      }
steps:
  - draw: {program: p, color: out, vertices: {count: 6}, bind: {Inputs: inputs, picture: picture}}
`
)

func randomScene(seed uint64) string {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 0)), isFragment: seed%2 == 1}
	var texels []string
	for range 4 * 4 * 4 {
		texels = append(texels, fmt.Sprintf("%.2f", a.Float64()))
	}
	frame := randomCompute
	if a.isFragment {
		frame = randomFragment
	}
	body := strings.ReplaceAll(a.statements(2+a.IntN(4), 2, false), "\n", "\n      ")
	return fmt.Sprintf(randomCommon, seed, strings.Join(texels, ", ")) + fmt.Sprintf(frame, randomDeclarations, body)
}

// A judge that blames nobody would pass the first half of this test. So each shader's
// result is also spoilt, by far less than can be seen, and most of those must be caught.
func TestRandomFloatShadersNeverGetASoundDriverBlamed(t *testing.T) {
	driver := workertest.Open(t)
	sound := on(driver)
	var passed, warned, caught uint64
	for seed := *firstShader; seed < *firstShader+*shaderCount; seed++ {
		source := randomScene(seed)
		r := judge.Case(t.Context(), parse(t, source), sound)
		if r.Verdict != judge.Pass {
			if r.Verdict != judge.Undefined { // a NaN may reach a conversion
				t.Errorf("shader %d: %s: %s\n%s\n%s", seed, r.Verdict, r.Reason, text(r), source)
			}
			continue
		}
		passed, warned = passed+1, warned+uint64(min(len(r.Warnings), 1))
		spoilt := newMimic()
		spoilt.after = func(c *scene.Capture) error {
			for i, word := range r.Driver.Resources["out"] {
				if word != 0 {
					c.Resources["out"][i] = word + 1<<16 // less than one per cent
				}
			}
			return nil
		}
		options := on(spoilt)
		options.VerdictOnly = true
		if judge.Case(t.Context(), parse(t, source), options).Verdict == judge.Fail {
			caught++
		}
	}
	t.Logf("%s: %d of %d passed, %d of them with a warning; %d were caught when spoilt", driver.Driver().Renderer, passed, *shaderCount, warned, caught)
	if passed < *shaderCount*9/10 || caught < passed*3/4 {
		t.Error("too few shaders were judged")
	}
}
