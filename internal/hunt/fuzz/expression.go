package fuzz

import (
	"fmt"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// wholeForms are templates of uint expressions, with $ for each operand. All are defined for any operands.
var wholeForms = []string{
	"($ + $)", "($ - $)", "($ * $)", "($ ^ $)", "($ | $)", "($ & $)", "(~$)", "($ << ($ & 31u))", "($ >> ($ & 31u))",
	"($ / ($ | 1u))", "($ % ($ | 1u))", "min($, $)", "max($, $)", "($ < $ ? $ : $)", "(int($) >= int($) ? $ : $)",
	"uint(int($) >> ($ & 31u))", "uint(min(int($), int($)))", "uint(sign(int($)))", "uint(abs(int($) >> 1))", "uint(-int($))",
	"uint(bitCount($))", "uint(findMSB($))", "uint(findLSB($))", "uint(findMSB(int($)))", "bitfieldReverse($)",
	"bitfieldExtract($, int($ & 15u), int($ & 15u))", "uint(bitfieldExtract(int($), int($ & 15u), int($ & 15u)))",
	"bitfieldInsert($, $, int($ & 15u), int($ & 15u))", "clamp($, $ & 255u, $ | 256u)", "uvec4($, $, $, 7u)[$ & 3u]",
	"uint(all(lessThan(uvec2($, $), uvec2($))))", "mix($, $, ($ & 1u) == 0u)",
	"uint(float($ & 1023u) * float($ & 1023u))", "uint(floor(float($ & 65535u) * 0.125))", "floatBitsToUint(float($ & 4095u) + 0.5)",
}

// fractionForms are the same for floats from 0 to 1. They are continuous, and none magnifies an error much.
var fractionForms = []string{
	"($ * $)", "(0.5 * ($ + $))", "(1.0 - $)", "abs($ - $)", "min($, $)", "max($, $)", "mix($, $, $)", "(0.5 * fma($, $, $))",
	"clamp($ * 2.0 - $, 0.0, 1.0)", "smoothstep(0.0, 1.0, $)", "($ / (1.5 + $))", "(sqrt(1.0 + $) * 0.5)", "inversesqrt(1.5 + $)",
	"exp2(-0.25 - $)", "(0.5 * dot(vec2($, $), vec2($, $)))", "(0.25 * length(vec3($, $, 1.0)))",
}

func (g *generator) expand(forms []string, depth int, leaf func() string) string {
	if depth == 0 || g.percent(15) {
		return leaf()
	}
	parts := strings.Split(pick(g, forms...), "$")
	for i := range parts[1:] {
		parts[i] += g.expand(forms, depth-1, leaf)
	}
	return strings.Join(parts, "")
}

// whole returns a uint expression over some uint variables.
func (g *generator) whole(variables ...string) string {
	return g.expand(wholeForms, g.between(1, 2), func() string {
		if g.percent(30) {
			return fmt.Sprintf("%du", pick(g, 0, 1, 2, 31, 32, 255, 1<<31-1, 1<<31, 1<<32-1, g.Uint32(), g.Uint32()))
		}
		return pick(g, variables...)
	})
}

// fraction returns a float expression over the bytes of a uint variable and some floats in 0 to 1.
func (g *generator) fraction(bits string, variables ...string) string {
	return g.expand(fractionForms, g.between(0, 2), func() string {
		if len(variables) > 0 && g.percent(50) {
			return pick(g, variables...)
		}
		return fmt.Sprintf("(float(%s >> %d & 255u) * 0.00390625)", bits, g.IntN(25))
	})
}

// stir adds statements that mix the uint `value` with itself and others, under branches and loops.
func (g *generator) stir(s *source, statements int, others ...string) {
	const variable = "value"
	all := append([]string{variable}, others...)
	for range statements {
		change := fmt.Sprintf("%s %s= %s;", variable, pick(g, "+", "^", "-"), g.whole(all...))
		switch g.IntN(8) {
		case 0:
			s.do("if ((%s & 3u) != 0u) %s", g.whole(all...), change)
		case 1:
			s.do("if (%s < %s) %s else %s *= 5u;", g.whole(all...), g.whole(all...), change, variable)
		case 2:
			s.do("for (uint i = 0u, n = %s & 7u; i < n; i++) { if ((%s & 7u) == i) %s; %s }", g.whole(all...), variable, pick(g, "break", "continue"), change)
		case 3:
			s.do("switch (%s & 3u) { case 0u: %s++; case 1u: %s break; default: %[2]s += 9u; }", g.whole(all...), variable, change)
		default:
			s.do("%s", change)
		}
	}
}

// scramble spreads every bit of `value` over all the others.
func scramble(s *source) { s.do("value = (value ^ value >> 15) * 2654435769u + 1u;") }

// arithmetic adds a dispatch that only calculates.
func (g *generator) arithmetic() {
	size, groups := pick(g, 1, 7, 32, 64), g.between(1, 3)
	var s source
	s.declare("layout(local_size_x = %d) in;", size)
	s.declare("layout(std430) buffer Wholes { uint wholes[]; };")
	s.declare("layout(std430) buffer Fractions { float fractions[]; };")
	s.do("uint id = gl_GlobalInvocationID.x, value = wholes[id];")
	g.stir(&s, g.between(2, 6), "id")
	if g.percent(40) {
		s.declare("shared uint neighbours[%d];", size)
		s.do("neighbours[gl_LocalInvocationIndex] = value;")
		s.do("barrier();")
		s.do("value += neighbours[%s %% %du];", g.whole("value", "id"), size)
	}
	s.do("wholes[id] = value;")
	s.do("fractions[id] = %s;", g.fraction("value"))
	values := make([]float64, size*groups)
	call := scene.Call{Program: g.program("calculate", s.shader(scene.Compute)), Bind: map[string]string{"Fractions": g.buffer("fractions", scene.Float, values...)}}
	for i := range values {
		values[i] = float64(g.own.Uint32() >> pick(g, 0, 0, 16, 28))
	}
	call.Bind["Wholes"] = g.buffer("wholes", scene.Uint, values...)
	g.step(scene.Step{Dispatch: &scene.Dispatch{Call: call, Groups: [3]int{groups, 1, 1}}})
}
