package reference_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

func TestAnUndefinedValueCountsOnlyWhereItIsUsed(t *testing.T) {
	checkTwins(t, workgroups, []twin{
		{name: "left in a result", code: "uint v; result[g] = v;", want: "VAL-1", says: "after the last step"},
		{name: "left in scratch data", code: "uint v; scratch[g] = v;"},
		{name: "overwritten", code: "uint v; result[g] = v; result[g] = g;"},
		{name: "read back", code: "uint v; scratch[g] = v; result[g] = scratch[g];", want: "VAL-1"},
		{name: "read back into a branch", code: "uint v; scratch[g] = v; if (scratch[g] > 0u) result[g] = 1u;", want: "VAL-1", says: "a branch"},
		{name: "in shared memory", code: "uint v; if (l < 8u) v = 1u; s[l] = v; barrier(); result[g] = s[l % 8u];"},
		{name: "out of shared memory", code: "uint v; if (l < 8u) v = 1u; s[l] = v; barrier(); result[g] = s[15u - l];", want: "VAL-1"},
		{name: "in an atomic", code: "uint v; atomicAdd(result[0], v);", want: "VAL-1"},
		{name: "out of an atomic", code: "uint v; scratch[g] = v; result[g] = atomicAdd(scratch[g], 1u);", want: "VAL-1"},
		{name: "in a channel that the image lacks", code: "uvec4 v; v.x = g; imageStore(picture, ivec2(g, 0), v);"},
		{name: "in one that it has", code: "uvec4 v; v.y = g; imageStore(picture, ivec2(g, 0), v);", want: "VAL-1"},
		{name: "the place of a texel that is dropped", code: "int x; if (l < 8u) x = 1; uint v = imageLoad(picture, ivec2(x, 0)).x; if (l < 8u) result[g] = v;"},
		{name: "and of one that is kept", code: "int x; result[g] = imageLoad(picture, ivec2(x, 0)).x;", want: "VAL-1"},
		{name: "an inout parameter", code: "uint v = 1u; addTo(v, g); result[g] = v;"},
		{name: "an out parameter", code: "uint v = 1u; add(v, g); result[g] = v;", want: "VAL-1", says: "`inout`"},
	})
}

// GLSL 4.60, sections 4.1.3, 5.4.1 and 8.3.
func TestResultsThatOverflowAreUndefined(t *testing.T) {
	build := func(t *testing.T, code string) *scene.Scene {
		t.Helper()
		return workgroups(t, "int one = int(plain[g]) + 1, lowest = one << 31;\nfloat big = 2147483648.0 * float(one);\nresult[g] = uint("+code+");")
	}
	checkTwins(t, build, []twin{
		{name: "2^31 as an int", code: "int(big)", want: "NUM-8"},
		{name: "the float below it", code: "int(big - 128.0)"},
		{name: "-2^31", code: "int(-big)"},
		{name: "the float below that", code: "int(-big - 256.0)", want: "NUM-8"},
		{name: "the lowest int over -1", code: "lowest / -one", want: "NUM-8"},
		{name: "the lowest int over 1", code: "lowest / one"},
		{name: "the next int over -1", code: "(lowest + 1) / -one"},
		{name: "the same bits without a sign", code: "uint(lowest) / uint(-one)"},
		{name: "ldexp past the largest float", code: "floatBitsToUint(ldexp(big, 97))", want: "VAL-3"},
		{name: "ldexp up to it", code: "floatBitsToUint(ldexp(big, 96))"},
		{name: "ldexp of an infinity", code: "floatBitsToUint(ldexp(big / float(one - 1), 1))"},
	})
}

func TestAConstantIsAsUndefinedAsItsInitializer(t *testing.T) {
	const shifted = "const uint bits = 32u, bit = 1u << bits;"
	checkTwins(t, workgroups, []twin{
		{name: "a shift", code: shifted + "result[g] = bit;", want: "VAL-2"},
		{name: "by way of another constant", code: shifted + "const uint mask = bit - 1u; result[g] = mask;", want: "VAL-2"},
		{name: "not selected", code: shifted + "const uint mask = bits == 32u ? ~0u : bit - 1u; result[g] = mask;"},
		{name: "not used", code: shifted + "result[g] = bits;"},
		{name: "first used in a branch", code: shifted + "if (g > 99u) scratch[g] = bit; result[g] = bit;", want: "VAL-2"},
		{name: "in a later clause", code: "switch (g) { case 0u: " + shifted + " break; default: result[g] = bit; }", want: "VAL-2"},
		{name: "a power", code: "const float p = pow(-2.0, 2.0); result[g] = floatBitsToUint(p);", want: "VAL-3"},
	})
}

func TestAConstantIsAsInexactAsItsInitializer(t *testing.T) {
	plan := compile(t, computeScene(t, 1, 2, `layout(std430) buffer Words { uint words[]; };
const float side = sqrt(1.0 / 3.0);
const int size = int(sqrt(16.0));
void main() { words[0] = floatBitsToUint(side); words[1] = uint(size); }`))
	var pushed []scene.Words
	for _, push := range []scene.Push{scene.PushDown, scene.PushUp} {
		profile := scene.DefaultProfile()
		profile.Arithmetic = push
		result, err := plan.Run(t.Context(), reference.Options{Profile: profile})
		if err != nil {
			t.Fatal(err)
		}
		pushed = append(pushed, result.Capture.Resources["words"])
	}
	if down, up := pushed[0], pushed[1]; down[0] >= up[0] || down[1] != 4 || up[1] != 4 {
		t.Errorf("got %x and %x, want two floats and one size", down, up)
	}
}

func TestAStatementMayNameAnArrayWithNoSize(t *testing.T) {
	s := computeScene(t, 1, 1, "layout(std430) buffer Words { uint words[]; };\nvoid main() { words; words, words[0] = 7u; }")
	if got := run(t, compile(t, s), true).Capture.Resources["words"][0]; got != 7 {
		t.Errorf("got %d", got)
	}
}

func TestAStoreToAParameterThatHoldsASamplerIsUnsupported(t *testing.T) {
	s := computeScene(t, 1, 64, `layout(std430) buffer Words { uint words[]; };
struct Material { uint scale; sampler2D map; };
uniform Material material;
uint doubled(Material m) { m.scale = 2u; return m.scale; }
void main() { words[gl_LocalInvocationIndex] = doubled(material); }`)
	_, err := reference.Compile(s, nil)
	if failure, ok := errors.AsType[*scene.Error](err); !ok || !failure.Unsupported || !strings.Contains(failure.Excerpt, "m.scale = 2u") {
		t.Errorf("got %v", err)
	}
}

func TestANaNIsAWarningOnceItReachesAResult(t *testing.T) {
	build := func(t *testing.T, code string) *scene.Scene {
		t.Helper()
		return workgroups(t, "float zero = float(plain[g]), r = 0.0;\n"+code+"\nresult[g] = floatBitsToUint(r);")
	}
	checkTwins(t, build, []twin{
		{name: "stored", code: "r = zero / zero;", want: "NUM-9?", says: "zero by zero"},
		{name: "an infinity", code: "r = 1.0 / zero;"},
		{name: "infinity minus infinity", code: "r = 1.0 / zero - 2.0 / zero;", want: "NUM-9?"},
		{name: "zero times infinity", code: "r = zero * exp(200.0 + zero);", want: "NUM-9?"},
		{name: "an overflow", code: "float big = (zero + 1e20) * (zero + 1e20); r = big - big;", want: "NUM-9?"},
		{name: "through step", code: "r = step(0.5, zero / zero);", want: "NUM-9?"},
		{name: "through clamp", code: "r = clamp(zero / zero, 0.0, 1.0);", want: "NUM-9?"},
		{name: "through a conversion", code: "r = float(int(mod(1.0, zero)) & 1);", want: "NUM-8"},
		{name: "through a branch", code: "if (zero / zero < 1.0) r = 1.0;", want: "NUM-9?", says: "a branch"},
		{name: "through a loop", code: "for (int i = 0; i < 3; i++) r += float(i) / zero; r = sign(r);", want: "NUM-9?"},
		{name: "not selected", code: "float q = zero / zero; r = zero > 0.0 ? q : 1.0;"},
		{name: "behind another test", code: "if (zero > 0.0 && zero / zero < 1.0) r = 1.0;"},
		{name: "caught by isnan", code: "r = zero / zero; if (isnan(r) || isinf(r)) r = 0.0;"},
		{name: "caught by a comparison with itself", code: "r = zero / zero; if (r != r) r = 0.0;"},
		{name: "left in scratch data", code: "scratch[g] = floatBitsToUint(zero / zero);"},
		{name: "bits that only look like one", code: "r = uintBitsToFloat(g % 2u == 0u ? floatBitsToUint(zero + 1.0) : 0xFFFFFFFFu);"},
		{name: "outside a function's domain", code: "r = sqrt(zero - 1.0) * 2.0;", want: "VAL-3"},
	})
}

// passes runs some steps of a scene whose `padded` and `hidden` are no results.
func passes(t *testing.T, steps string) *scene.Scene {
	t.Helper()
	draw := func(program, rest string) string {
		return "{draw: {program: " + program + ", vertices: {count: 3}, " + rest + "}}"
	}
	steps = strings.NewReplacer(
		"PAD", "{dispatch: {program: pad, groups: [1], bind: {Padded: padded}}}, {barrier: all}",
		"SILENT", draw("silent", "color: color"), "PAINT", draw("paint", "color: color"), "HIDE", draw("colourless", "color: hidden"),
	).Replace(steps)
	fragment := func(name, code string) string {
		return "  " + name + ":\n    vertex: *full\n    fragment: |\n      #version 450\n      " + code + "\n"
	}
	return load(t, `
buffers: {padded: {length: 4}, out: {length: 4}}
images: {color: {format: rgba8, size: [4, 4]}, hidden: {format: rgba8, size: [4, 4]}, depth: {format: depth32f, size: [4, 4], fill: 1}}
programs:
  pad:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      struct Record { uvec3 used; uint pad; };
      layout(std430) buffer Padded { Record record; };
      void main() { Record r; r.used = uvec3(1); record = r; }
  pick:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer Padded { uvec4 words; };
      layout(std430) buffer Out { uint result; };
      uniform int word;
      void main() { result = words[word]; }
  feed:
    vertex: |
      #version 450
      in uint word;
      flat out uint value;
      void main() { value = word; gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }
    fragment: |
      #version 450
      flat in uint value;
      out vec4 color;
      void main() { color = vec4(value); }
  silent:
    vertex: &full |
      `+indent(fullScreen)+`
    fragment: "#version 450\nvoid main() {}"
`+fragment("paint", "out vec4 color; void main() { color = vec4(1); }")+
		fragment("colourless", "out vec4 color; void main() { color.a = 1.0; }")+
		fragment("sink", "void main() { if (gl_FragCoord.x < 2.0) gl_FragDepth = 0.5; }")+
		fragment("show", "uniform sampler2D map; uniform int channel; out vec4 color; void main() { color = vec4(texture(map, vec2(0.5))[channel]); }")+
		fragment("fetch", "uniform sampler2D map; uniform ivec2 shift; out vec4 color; void main() { color = texelFetch(map, (ivec2(gl_FragCoord.xy) + shift) % 4, 0); }")+`
steps: [`+steps+`]
checks: [{buffer: padded, ignore: true}, {image: hidden, ignore: true}]
`)
}

func TestUndefinedValuesAreFollowedFromStepToStep(t *testing.T) {
	const (
		pick = "PAD, {dispatch: {program: pick, groups: [1], bind: {Padded: padded, Out: out}, uniforms: {word: "
		feed = "{draw: {program: feed, color: color, vertices: {count: 3}"
		over = "SILENT, {draw: {program: paint, color: color, vertices: {count: 3}, state: "
		show = "HIDE, {draw: {program: show, color: color, vertices: {count: 3}, bind: {map: hidden}, uniforms: {channel: "
	)
	checkTwins(t, passes, []twin{
		{name: "beside the padding", code: pick + "2}}}"},
		{name: "the padding", code: pick + "3}}}", want: "VAL-1"},
		{name: "copied", code: "PAD, {copy: {from: padded, to: out}}", want: "VAL-1"},
		{name: "copied and cleared", code: "PAD, {copy: {from: padded, to: out}}, {clear: {buffer: out, value: 0}}"},
		{name: "the counts of a dispatch", code: "PAD, {dispatch: {program: pick, indirect: {buffer: padded}, bind: {Padded: padded, Out: out}}}"},
		{name: "the padding as a count", code: "PAD, {dispatch: {program: pick, indirect: {buffer: padded, offset: 4}, bind: {Padded: padded, Out: out}}}", want: "VAL-1", says: "steers"},
		{name: "an attribute", code: "PAD, " + feed + ", attributes: {word: {buffer: padded, components: 1}}}}"},
		{name: "the padding as an attribute", code: "PAD, " + feed + ", attributes: {word: {buffer: padded, components: 1, offset: 4}}}}", want: "VAL-1"},
		{name: "no attribute for an integer", code: feed + "}}", want: "VAL-1", says: "no attribute"},
		{name: "whose colour is replaced", code: feed + "}}, PAINT"},
		{name: "no colour", code: "SILENT", want: "VAL-1"},
		{name: "painted over", code: "SILENT, PAINT"},
		{name: "painted over in part", code: over + "{scissor: [0, 0, 3, 4]}}}", want: "VAL-1", says: "texel (3, 0)"},
		{name: "blended with", code: over + "{blend: {src: one, dst: one}}}}", want: "VAL-1"},
		{name: "blended away", code: over + "{blend: {src: src_alpha, dst: zero}}}}"},
		{name: "a written channel is sampled", code: show + "3}}}"},
		{name: "an unwritten one", code: show + "0}}}", want: "VAL-1"},
	})
}

func TestAnUndefinedDepthCountsOnceItIsComparedOrKept(t *testing.T) {
	draw := func(program, state string) string {
		return "{draw: {program: " + program + ", depth: depth, vertices: {count: 3}, state: {depth_test: " + state + "}}}, "
	}
	const wipe = "{clear: {image: depth, value: 1}}"
	stored := draw("sink", "always")
	checkTwins(t, passes, []twin{
		{name: "kept", code: stored, want: "VAL-1", says: "texel (2, 0) of `depth`"},
		{name: "not written", code: draw("sink", "always, depth_write: false")},
		{name: "cleared", code: stored + wipe},
		{name: "drawn over", code: stored + draw("silent", "always")},
		{name: "drawn over in part", code: stored + draw("silent", "always, scissor: [0, 0, 3, 4]"), want: "VAL-1", says: "texel (3, 0)"},
		{name: "tested", code: draw("sink", "less") + wipe, want: "VAL-1"},
		{name: "tested against", code: stored + draw("silent", "less") + wipe, want: "VAL-1", says: "the depth test of step 2"},
		{name: "tested beside", code: stored + draw("silent", "less, scissor: [0, 0, 2, 4]") + wipe},
		{name: "sampled", code: stored + "{draw: {program: fetch, color: color, vertices: {count: 3}, bind: {map: depth}}}, " + wipe, want: "VAL-1"},
	})
}

func TestFeedbackIsAllowedAsFarAsTheSpecificationAllows(t *testing.T) {
	fetch := func(rest string) string {
		return "{draw: {program: fetch, color: color, bind: {map: color}, " + rest + "}}"
	}
	own := fetch("vertices: {count: 3}")
	const (
		solid = "{draw: {program: paint, color: color, depth: depth, vertices: {count: 3}, state: {depth_test: less}}}, "
		soft  = "{draw: {program: fetch, color: color, depth: depth, vertices: {count: 3}, bind: {map: depth}, state: {depth_test: lequal, depth_write: "
	)
	checkTwins(t, passes, []twin{
		{name: "its own texel", code: own},
		{name: "its own texel twice", code: fetch("vertices: {count: 6}"), want: "VAL-5"},
		{name: "in two draws", code: own + ", " + own, want: "VAL-5"},
		{name: "after a draw", code: "PAINT, " + own, want: "VAL-5", says: "step 1 has rendered"},
		{name: "after a memory barrier", code: "PAINT, {barrier: all}, " + own, want: "VAL-5?"},
		{name: "after it was detached", code: "PAINT, HIDE, " + own},
		{name: "after a clear", code: "PAINT, {clear: {image: color, value: 0}}, " + own},
		{name: "before a draw", code: own + ", PAINT"},
		{name: "the other half", code: fetch("vertices: {count: 3}, uniforms: {shift: [2, 0]}, state: {scissor: [0, 0, 2, 4]}")},
		{name: "a neighbour", code: fetch("vertices: {count: 3}, uniforms: {shift: [1, 0]}, state: {scissor: [0, 0, 2, 4]}"), want: "VAL-5"},
		{name: "a depth that is only tested", code: soft + "false}}}"},
		{name: "a depth that was just written", code: solid + soft + "false}}}", want: "VAL-5?"},
	})
}

func TestAdviceNamesCentroidOnlyWhereItWouldHelp(t *testing.T) {
	build := func(t *testing.T, code string) *scene.Scene {
		t.Helper()
		return load(t, `
images: {color: {format: rgba16f, size: [8, 8], samples: 4}}
programs:
  main:
    vertex: |
      #version 450
      const vec2 at[3] = vec2[](vec2(0.7, 0.2), vec2(7.8, 0.2), vec2(0.7, 7.8));
      out float light;
      void main() { light = float(gl_VertexID == 1); gl_Position = vec4(at[gl_VertexID] / 4.0 - 1.0, 0.0, 1.0); }
    fragment: |
      #version 450
      out vec4 color;
      `+code+`
steps: [{draw: {program: main, color: color, vertices: {count: 3}}}]
`)
	}
	checkTwins(t, build, []twin{
		{name: "plain", code: "in float light; void main() { color = vec4(sqrt(light)); }", want: "VAL-3", says: "`centroid`"},
		{name: "centroid", code: "centroid in float light; void main() { color = vec4(sqrt(light)); }"},
		{name: "at the centroid", code: "in float light; void main() { color = vec4(sqrt(interpolateAtCentroid(light))); }"},
		{name: "negative inside too", code: "in float light; void main() { color = vec4(sqrt(light - 0.5)); }", want: "VAL-3", omits: "centroid"},
	})
}
