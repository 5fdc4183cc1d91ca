package judge_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// showing returns a driver that leaves one value in every texel of the image `out`.
func showing(format scene.Format, value ...float64) *mimic {
	device := newMimic()
	device.after = func(c *scene.Capture) error {
		c.Resources["out"].Repeat(format.Texel(value))
		return nil
	}
	return device
}

// The blend is 1 − 2·source, and the source lies just under a half float. A driver
// that cuts it down to 0.5 gets 0, which is a thousand steps from the exact result.
func TestASourceMayBeRoundedToHalfFloatsBeforeTheBlend(t *testing.T) {
	const cancelling = `{version: 1, images: {out: {format: r16f, size: [1, 1], fill: 1}},
  programs: {main: {
    vertex: "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }",
    fragment: "#version 450\nout float o; void main() { o = 0.50048; }"}},
  steps: [{draw: {program: main, color: [out], vertices: {count: 3},
    state: {blend: {src: dst_color, dst: one_minus_src_color, equation: reverse_subtract}}}}]}`
	for result, want := range map[float64]string{0: "pass", -0.00096: "pass", 0.002: "fail/driver", -0.003: "fail/driver"} {
		expect(t, judge.Case(t.Context(), parse(t, cancelling), on(showing("r16f", result))), want)
	}
}

// The first triangle has the depth 0.5 at the pixel's centre and a slope of 0.25 a
// pixel. A vertex is off the sub-pixel grid, and two steps move the depth by 0.002. The second is level, just behind.
func TestTheDoubtOfAStoredDepthCountsToo(t *testing.T) {
	const layers = `{version: 1,
  images: {out: {format: r32ui, size: [1, 1]}, depth: {format: depth32f, size: [1, 1], fill: 1}},
  programs: {main: {
    vertex: "#version 450\nflat out int layer; void main() { int corner = gl_VertexID %% 3; layer = gl_VertexID / 3 + 1;
      vec2 p = vec2(corner == 1 ? 3 : -1, corner == 2 ? 3.001 : -1); gl_Position = vec4(p, layer == 1 ? p.x / 4 : %g, 1); }",
    fragment: "#version 450\nflat in int layer; out uint o; void main() { o = layer; }"}},
  steps: [{draw: {program: main, color: [out], depth: depth, vertices: {count: 6}, state: {depth_test: less}}}],
  checks: [{image: depth, ignore: true}]}`
	for gap, want := range map[float64]string{0.001: "pass", 0.005: "fail/driver"} {
		expect(t, judge.Case(t.Context(), parse(t, fmt.Sprintf(layers, 2*gap)), on(showing("r32ui", 2))), want)
	}
}

func TestAlphaToOneMayTreatLaterOutputsEitherWay(t *testing.T) {
	const outputs = `{version: 1,
  images: {first: {format: rgba8, size: [1, 1], samples: 4}, out: {format: %s, size: [1, 1], samples: 4}},
  programs: {main: {
    vertex: "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }",
    fragment: "#version 450\nlayout(location = 0) out vec4 a; layout(location = 1) out %s b; void main() { a = vec4(0); b = %[2]s(7); }"}},
  steps: [{draw: {program: main, color: [first, out], vertices: {count: 3}, state: {alpha_to_one: true}}}]}`
	for _, test := range []struct {
		format scene.Format
		output string
		wants  map[float64]string
	}{
		{"rgba32f", "vec4", map[float64]string{7: "pass", 1: "pass", 4: "fail/driver"}},
		{"rgba32ui", "uvec4", map[float64]string{7: "pass", 1: "pass", 0x3F800000: "pass", 4: "fail/driver"}},
	} {
		for alpha, want := range test.wants {
			c := parse(t, fmt.Sprintf(outputs, test.format, test.output))
			expect(t, judge.Case(t.Context(), c, on(showing(test.format, 7, 7, 7, alpha))), want)
		}
	}
}

// corners draws triangles in clip space on one pixel, and counts their fragments in its stencil.
const corners = `{version: 1, buffers: {corners: {type: float, data: [%s]}},
  images: {out: {format: depth24_stencil8, size: [1, 1], fill: [0.5, 0]}},
  programs: {main: {vertex: "#version 450\nin vec4 corner; void main() { gl_Position = corner; }", fragment: "#version 450\nvoid main() {}"}},
  steps: [{draw: {program: main, depth: out, attributes: {corner: {buffer: corners, components: 4}}, vertices: {count: %d},
    state: {depth_test: %s, stencil: {pass: incr}}}}]}`

func TestTrianglesWithoutArea(t *testing.T) {
	for _, test := range []struct{ name, corners, ifDrawn string }{
		{"a line through the centre, which clipping may widen", "3, 6, 0, 1,  -1, -2, 0, 1,  -0.5, -1, 0, 1", "pass"},
		{"a line beside the centre", "3.25, 6, 0, 1,  -0.75, -2, 0, 1,  -0.25, -1, 0, 1", "fail/driver"},
		{"a repeated vertex", "3, 6, 0, 1,  -1, -2, 0, 1,  -1, -2, 0, 1", "fail/driver"},
		{"a vertex at the eye", "-1, 1, 0, 1,  1, 1, 0, 1,  0, 0, 0, 0", "undefined/scene/RAS-3"},
		{"an edge through the eye", "-1, 1, 0, 1,  1, 1, 0, 1,  -1, -1, 0, -1", "undefined/scene/RAS-3"},
		{"a vertex that is no number", "-1, 1, 0, 1,  1, 1, 0, 1,  .nan, 0, 0, 1", "undefined/scene/RAS-3"},
		{"a vertex at infinity", "-1, 1, 0, 1,  1, 1, 0, 1,  0, -.inf, 0, 1", "undefined/scene/RAS-3"},
		{"all vertices at the eye", "0, 0, 0, 0,  0, 0, 0, 0,  0, 0, 0, 0", "fail/driver"},
		{"all vertices no numbers", ".nan, 0, 0, 1,  .nan, 0, 0, 1,  .nan, 0, 0, 1", "fail/driver"},
		{"a plane through the eye, which the near plane cuts short", "-1, 0.5, 0, 1,  1, 0.5, 0, 1,  0, -0.5, -3, -1", "fail/driver"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := parse(t, fmt.Sprintf(corners, test.corners, 3, "always"))
			expect(t, judge.Case(t.Context(), c, on(showing(scene.Depth24Stencil8, 0.5, 0))), "pass")
			expect(t, judge.Case(t.Context(), c, on(showing(scene.Depth24Stencil8, 0.5, 1))), test.ifDrawn)
		})
	}
}

// The left edge passes the pixel's centre by one sub-pixel step, or by an eighth of the pixel.
func TestAHazardThatOnlyADoubtfulSampleMeetsIsTheScenes(t *testing.T) {
	const unwritten = `{version: 1, buffers: {corners: {type: float, data: [%[1]v, -3, 0, 1,  3, 0, 0, 1,  %[1]v, 3, 0, 1]}},
  images: {out: {format: r32ui, size: [1, 1]}},
  programs: {main: {vertex: "#version 450\nin vec4 corner; flat out uint key; void main() { gl_Position = corner; }",
    fragment: "#version 450\nflat in uint key; out uint color; void main() { color = key; }"}},
  steps: [{draw: {program: main, color: out, attributes: {corner: {buffer: corners, components: 4}}, vertices: {count: 3}}}]}`
	for left, want := range map[float64]string{1.0 / 128: "undefined/scene/VAL-1", 1.0 / 4: "fail/driver"} {
		expect(t, judge.Case(t.Context(), parse(t, fmt.Sprintf(unwritten, left)), on(showing(scene.R32UI, 77))), want)
	}
}

// The depth at the centre is 0.5 each time, but a driver computes it anew for each order of the vertices.
func TestEachTriangleMayBreakADepthTieOrNot(t *testing.T) {
	const a, b, c = "-1, -1, -0.25, 1,", "3, -1, 0.75, 1,", "-1, 3, -0.25, 1,"
	rotated := parse(t, fmt.Sprintf(corners, a+b+c+b+c+a, 6, "equal"))
	for passed := range 3 {
		expect(t, judge.Case(t.Context(), rotated, on(showing(scene.Depth24Stencil8, 0.5, float64(passed)))), "pass")
	}
}

// Sample 6 lies on an edge of the third triangle, at about the depth of the second. The
// third wins it only if the edge and the tie both go its way, as they do on NVIDIA.
func TestADepthTieOnAnEdgeIsNoFaultOfTheScene(t *testing.T) {
	const crossing = `{version: 1,
  buffers: {
    corners: {type: float, data: [-1, 1, -0.75,  -0.5, -1, -0.25,  0, -1, 0,  -0.5, 1, -0.5,  0, 0, -0.5,  0.5, -0.5, 0.5]},
    order: {data: [1, 2, 4,  2, 1, 3,  2, 0, 5]}},
  images: {out: {format: r32ui, size: [1, 1], samples: 8}, depth: {format: depth24_stencil8, size: [1, 1], samples: 8, fill: [1, 0]}},
  programs: {main: {
    vertex: "#version 450\nin vec4 corner; void main() { gl_Position = corner; }",
    fragment: "#version 450\nout uint o; void main() { o = gl_PrimitiveID + 1; }"}},
  steps: [{draw: {program: main, color: out, depth: depth, attributes: {corner: {buffer: corners, components: 3}},
    indices: order, vertices: {count: 9}, state: {viewport: [0, 0, 2, 3], depth_test: less}}}]}`
	for winner, want := range map[uint32]string{1: "fail/driver", 2: "pass", 3: "pass"} {
		device := newMimic()
		device.after = func(c *scene.Capture) error {
			c.Resources["out"][6] = winner
			return nil
		}
		expect(t, judge.Case(t.Context(), parse(t, crossing), on(device)), want)
	}
}

// The input rises by 1/4 a pixel, so it is 3/8 at the centre of the triangle's second
// pixel. From the window's origin, at x = 1017.5 that is 254.375 − 254, in floats
// that are 1.5e-5 apart.
func TestAPlaneMayBeEvaluatedFromTheWindowsOrigin(t *testing.T) {
	const small = `{version: 1, images: {out: {format: %s, size: [1024, 1]}},
  programs: {main: {
    vertex: "#version 450\nout float v; void main() { vec2 p = vec2(gl_VertexID == 1 ? 4 : 0, gl_VertexID == 2 ? 4 : 0);
      v = p.x / 4; gl_Position = vec4((p.x + %d) / 512 - 1, 2 * p.y - 1, 2 * v - 1, 1); }",
    fragment: "#version 450\nin float v; out float o; void main() { o = v; }"}},
  steps: [{draw: {program: main, %s, vertices: {count: 3}}}]}`
	for format, target := range map[scene.Format]string{"r32f": "color: out", "depth32f": "depth: out, state: {depth_test: always}"} {
		for _, test := range []struct {
			left int
			slip float64
			want string
		}{{1016, 3e-5, "pass"}, {1016, 2e-4, "fail/driver"}, {0, 3e-5, "fail/driver"}} {
			device := newMimic()
			device.after = func(c *scene.Capture) error {
				copy(c.Resources["out"][test.left+1:], format.Texel([]float64{0.375 + test.slip}))
				return nil
			}
			expect(t, judge.Case(t.Context(), parse(t, fmt.Sprintf(small, format, test.left, target)), on(device)), test.want)
		}
	}
}

// The input is 1 at every vertex, so it is the quotient of two equal planes. They fall
// by 1/8 a pixel: at x = 1017.5 each is a difference of numbers near 128.
func TestThePlaneOfOneOverWMayCancelToo(t *testing.T) {
	const receding = `{version: 1, images: {out: {format: r32f, size: [1024, 1]}},
  programs: {main: {
    vertex: "#version 450\nout float v; void main() { vec2 p = vec2(gl_VertexID == 1 ? 4 : 0, gl_VertexID == 2 ? 4 : 0);
      v = 1; gl_Position = vec4((p.x + %d) / 512 - 1, 2 * p.y - 1, 0, 1) * (1 + p.x / 4); }",
    fragment: "#version 450\nin float v; out float o; void main() { o = v; }"}},
  steps: [{draw: {program: main, color: out, vertices: {count: 3}}}]}`
	for _, test := range []struct {
		left int
		slip float64
		want string
	}{{1016, 1.5e-5, "pass"}, {1016, 2e-4, "fail/driver"}, {0, 1.5e-5, "fail/driver"}} {
		device := newMimic()
		device.after = setWord("out", test.left+1, func(uint32) uint32 { return math.Float32bits(float32(1 + test.slip)) })
		expect(t, judge.Case(t.Context(), parse(t, fmt.Sprintf(receding, test.left)), on(device)), test.want)
	}
}
