package judge_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

const cover = `"#version 450\nflat out int layer; out vec2 uv; void main() { layer = gl_InstanceID; uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2; gl_Position = vec4(uv * 2 - 1, 0, 1); }"`

func becoming(resource string, index int, word uint32) *mimic {
	device := newMimic()
	device.after = setWord(resource, index, func(uint32) uint32 { return word })
	return device
}

// 0.1 + 0.2 is within a last place of 0.3, so either branch may be taken, but nothing between them.
func TestABorderlineBranchGivesOneOfItsTwoResults(t *testing.T) {
	const either = `{version: 1, buffers: {x: {type: float, data: [0.1, 0.2, 0.3]}, n: {length: 2}},
  programs: {p: {compute: "#version 450\nlayout(local_size_x = 1) in; buffer X { float a, b, c; }; buffer N { uint n, other; };
    void main() { if (a + b > c) n = 10u; else n = 1000u; other = 7u; }"}},
  steps: [dispatch: {program: p, groups: 1, bind: {X: x, N: n}}]}`
	for n, want := range map[uint32]string{10: "pass", 1000: "pass", 500: "fail/driver", 0: "fail/driver"} {
		expect(t, judge.Case(t.Context(), parse(t, either), on(becoming("n", 0, n))), want)
	}
	device := newMimic()
	device.after = func(c *scene.Capture) error {
		copy(c.Resources["n"], []uint32{10, 8})
		return nil
	}
	r := judge.Case(t.Context(), parse(t, either), on(device))
	expect(t, r, "fail/driver")
	if len(r.Differences) != 1 || !slices.Equal(r.Differences[0].Cells, []int{1}) {
		t.Errorf("only the second element is wrong:\n%s", text(r))
	}
}

// The diagonal of the square passes through the centres of four pixels.
func TestASampleOnASharedEdgeBelongsToExactlyOneTriangle(t *testing.T) {
	const square = `{version: 1, images: {out: {format: r32ui, size: [4, 4]}},
  programs: {main: {
    vertex: "#version 450\nvoid main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2 - 1, 0, 1); }",
    fragment: "#version 450\nlayout(r32ui) uniform uimage2D sums; void main() { imageAtomicAdd(sums, ivec2(gl_FragCoord.xy), 1u << gl_PrimitiveID); }"}},
  steps: [{draw: {program: main, size: [4, 4], topology: triangle_strip, vertices: {count: 4}, bind: {sums: out}}}]}`
	for sum, want := range map[uint32]string{0: "fail/driver", 1: "pass", 2: "pass", 3: "fail/driver"} {
		r := judge.Case(t.Context(), parse(t, square), on(becoming("out", 3, sum)))
		expect(t, r, want)
		expectWarnings(t, r)
	}
}

func TestLayersUnderAlphaToCoverageDoNotMix(t *testing.T) {
	layers := `{version: 1, images: {out: {format: rgba8, size: [1, 1], samples: 4}},
  programs: {main: {vertex: ` + cover + `,
    fragment: "#version 450\nflat in int layer; out vec4 o; void main() { o = vec4(layer == 0, layer == 1, 0, 0.6); }"}},
  steps: [{draw: {program: main, color: out, vertices: {count: 3, instances: 2}, state: {alpha_to_coverage: true}}}]}`
	for color, want := range map[[4]float64]string{{1, 0, 0, 0.6}: "pass", {0, 1, 0, 0.6}: "pass", {}: "pass", {1, 1, 0, 0.6}: "fail/driver"} {
		r := judge.Case(t.Context(), parse(t, layers), on(showing(scene.RGBA8, color[:]...)))
		expect(t, r, want)
		expectWarnings(t, r)
	}
}

// A compiler may add the 1 to -1e8 first, and lose it.
func TestASumMayBeRegrouped(t *testing.T) {
	const sum = `{version: 1, buffers: {x: {type: float, data: [1e8, -1e8, 1, 0]}},
  programs: {p: {compute: "#version 450\nlayout(local_size_x = 1) in; buffer X { float a, b, c, sum; }; void main() { sum = a + b + c; }"}},
  steps: [dispatch: {program: p, groups: 1, bind: {X: x}}]}`
	for result, want := range map[float32]string{0: "pass", 1000: "fail/driver"} {
		expect(t, judge.Case(t.Context(), parse(t, sum), on(becoming("x", 3, math.Float32bits(result)))), want)
	}
}

func TestAChaoticValueIsUnjudgedAtItsLineAndItsNeighbourIsNot(t *testing.T) {
	const hash = `version: 1
buffers: {x: {type: float, data: [12.9898, 0, 0]}}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      buffer X { float seed, noise, twice; };
      void main() {
          %s float h = fract(sin(seed) * 43758.5453);
          noise = 0.5 * h;
          twice = 2.0 * seed;
      }
steps: [dispatch: {program: p, groups: 1, bind: {X: x}}]`
	for _, qualifier := range []string{"", "precise"} {
		c := parse(t, fmt.Sprintf(hash, qualifier))
		r := judge.Case(t.Context(), c, on(becoming("x", 1, math.Float32bits(0.001))))
		expect(t, r, "pass")
		expectWarnings(t, r, "NUM-3")
		if t.Failed() || r.Warnings[0].Line != 10 || strings.Contains(r.Warnings[0].Mend, "precise") == (qualifier != "") {
			t.Errorf("want line 10, and `precise` only if it is not there:\n%s", text(r))
		}
		expect(t, judge.Case(t.Context(), c, on(becoming("x", 1, math.Float32bits(0.7)))), "fail/driver")
		expect(t, judge.Case(t.Context(), c, on(becoming("x", 2, math.Float32bits(26)))), "fail/driver")
	}
}

// The second step amplifies what the first has rounded. Given the driver's own first result, it has one answer.
func TestErrorsDoNotCompoundFromStepToStep(t *testing.T) {
	const passes = `{version: 1, buffers: {x: {type: float, data: [1, 0]}, y: {length: 1}},
  programs: {
    first: {compute: "#version 450\nlayout(local_size_x = 1) in; buffer X { float a, b; }; void main() { b = sin(a); }"},
    second: {compute: "#version 450\nlayout(local_size_x = 1) in; buffer X { uint a, b; }; buffer Y { uint y; }; void main() { y = b * 747796405u; }"}},
  steps: [dispatch: {program: first, groups: 1, bind: {X: x}}, barrier: all, dispatch: {program: second, groups: 1, bind: {X: x, Y: y}}]}`
	device := newMimic()
	device.profile.Arithmetic = scene.PushUp
	r := judge.Case(t.Context(), parse(t, passes), on(device))
	expect(t, r, "pass")
	expectWarnings(t, r)
	device.after = setWord("y", 0, plus(1))
	expect(t, judge.Case(t.Context(), parse(t, passes), on(device)), "fail/driver")
}

func TestAFailureNamesTheFirstWrongStep(t *testing.T) {
	const chain = `version: 1
buffers: {x: {data: [1]}}
programs:
  add: {compute: "#version 450\nlayout(local_size_x = 1) in; buffer X { uint x; }; void main() { x += 2u; }"}
  scale: {compute: "#version 450\nlayout(local_size_x = 1) in; buffer X { uint x; }; void main() { x *= 3u; }"}
steps:
  - dispatch: {program: add, groups: 1, bind: {X: x}}
  - barrier: all
  - dispatch: {program: scale, groups: 1, bind: {X: x}}
  - barrier: all
  - dispatch: {program: add, groups: 1, bind: {X: x}}`
	r := judge.Case(t.Context(), parse(t, chain), on(miscompiler{newMimic(), "3u", "4u"}))
	expect(t, r, "fail/driver")
	if r.Findings[0].Line != 9 || !strings.Contains(text(r), "step 3 (dispatch) is the first whose result is wrong") {
		t.Errorf("want step 3:\n%s", text(r))
	}
}

func TestAListInAnotherOrderOnEachRunIsNoWrongStep(t *testing.T) {
	const listed = `version: 1
buffers: {n: {length: 1}, list: {length: 4}, head: {length: 1}, x: {data: [1]}}
programs:
  fill: {compute: "#version 450\nlayout(local_size_x = 4) in; buffer N { uint n; }; layout(std430) buffer L { uint list[]; };
    void main() { list[atomicAdd(n, 1u)] = gl_LocalInvocationIndex; }"}
  take: {compute: "#version 450\nlayout(local_size_x = 1) in; readonly buffer L { uint first; }; buffer H { uint head; }; void main() { head = first; }"}
  scale: {compute: "#version 450\nlayout(local_size_x = 1) in; buffer X { uint x; }; void main() { x *= 3u; }"}
steps:
  - dispatch: {program: fill, groups: 1, bind: {N: n, L: list}}
  - barrier: all
  - dispatch: {program: take, groups: 1, bind: {L: list, H: head}}
  - dispatch: {program: scale, groups: 1, bind: {X: x}}
checks: [{buffer: list, unordered: {record: 1, count: n}}]`
	device := newMimic()
	device.after = func(*scene.Capture) error {
		device.profile.Schedule ^= scene.Reversed
		return nil
	}
	r := judge.Case(t.Context(), parse(t, listed), on(miscompiler{device, "3u", "4u"}))
	expect(t, r, "fail/driver")
	if !strings.Contains(text(r), "step 4 (dispatch) is the first whose result is wrong") {
		t.Errorf("want step 4:\n%s", text(r))
	}
}

func TestAMissedCheckNamesTheLineThatWroteTheElement(t *testing.T) {
	const stores = `version: 1
buffers: {x: {length: 2}}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in; buffer X { uint a, b; };
      void main() {
          b = 5u;
          a = 1u;
      }
steps: [dispatch: {program: p, groups: 1, bind: {X: x}}]
checks: [{buffer: x, equals: [1, 2]}]`
	r := judge.Case(t.Context(), parse(t, stores), judge.Options{})
	expect(t, r, "fail/scene")
	if !strings.Contains(text(r), "element 1 was last written by step 1 (dispatch), at scene.yaml:9") {
		t.Errorf("want line 9:\n%s", text(r))
	}
}

func TestARecordMayHoldItsOwnSlotAndNoOther(t *testing.T) {
	c, device := load(t, field+"slot-in-record.yaml")[0], newMimic()
	device.profile.Schedule = scene.Reversed
	expect(t, judge.Case(t.Context(), c, on(device)), "pass")
	options := on(device)
	options.NoHazards = true
	expect(t, judge.Case(t.Context(), c, options), "pass")
	device.after = setWord("c", 3, plus(1))
	expect(t, judge.Case(t.Context(), c, on(device)), "fail/driver")
}

func TestForceReportsOnlyWhatRoundingDoesNotExplain(t *testing.T) {
	c, device := load(t, field+"force-and-rounding.yaml")[0], newMimic()
	device.profile.Arithmetic = scene.PushUp
	options := on(device)
	options.Force = true
	if r := judge.Case(t.Context(), c, options); r.Verdict != judge.Undefined || r.Runs != 1 || len(r.Differences) > 0 {
		t.Errorf("got %s after %d runs:\n%s", r.Verdict, r.Runs, text(r))
	}
	device.after = setWord("fb", 0, plus(1<<20))
	if r := judge.Case(t.Context(), c, options); len(r.Differences) != 1 || len(r.Differences[0].Cells) != 1 {
		t.Errorf("one pixel was spoilt:\n%s", text(r))
	}
}

// Each state but the first lets a driver take the corners in another order, and so round the depths otherwise.
func TestADepthRepeatsOnlyIfTheTriangleIsSetUpAlike(t *testing.T) {
	const twoPasses = `{version: 1, images: {out: {format: rgba8, size: [1, 1]}, z: {format: depth32f, size: [1, 1], fill: 1}},
  programs: {main: {
    vertex: "#version 450\nvoid main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 5 - 2, gl_VertexID * 0.25, 1); }",
    fragment: "#version 450\nout vec4 o; void main() { o = vec4(1); }"}},
  steps: [{draw: {program: main, depth: z, vertices: {count: 3}, %s}},
    {draw: {program: main, color: out, depth: z, vertices: {count: 3}, state: {depth_test: equal, depth_write: false}}}]}`
	for firstPass, want := range map[string]string{
		"state: {depth_test: less}":                           "fail/driver",
		"state: {depth_test: less, provoking_vertex: first}":  "pass",
		"state: {depth_test: less, front_face: cw}":           "pass",
		"state: {depth_test: less}, topology: triangle_fan":   "pass",
		"state: {depth_test: less}, topology: triangle_strip": "pass",
	} {
		t.Run(firstPass, func(t *testing.T) {
			losingThePixel := showing(scene.RGBA8, 0, 0, 0, 0)
			expect(t, judge.Case(t.Context(), parse(t, fmt.Sprintf(twoPasses, firstPass)), on(losingThePixel)), want)
		})
	}
}

// The edge of both draws passes through the centre of the pixel. They add 1 and 2 to its sum.
func TestTwoDrawsAgreeOnAnEdgeOnlyIfTheyPlaceItAlike(t *testing.T) {
	const twoDraws = `{version: 1, images: {out: {format: r32ui, size: [1, 1]}},
  programs: {
    first: {vertex: &vertex "#version 450\nuniform float x = 0.3; %s\nvoid main() {
        gl_Position = vec4(gl_VertexID == 2 ? 3.0 : %s, gl_VertexID == 0 ? -4 : 4, 0, 1); }",
      fragment: "#version 450\nlayout(r32ui) uniform uimage2D sums; void main() { imageAtomicAdd(sums, ivec2(0), 1u); }"},
    second: {vertex: *vertex, fragment: "#version 450\nlayout(r32ui) uniform uimage2D sums; void main() { imageAtomicAdd(sums, ivec2(0), 2u); }"}},
  steps: [{draw: {program: first, size: [1, 1], vertices: {count: 3}, bind: {sums: out}}}, barrier: [all],
    {draw: {program: second, size: [1, 1], vertices: {count: 3}, bind: {sums: out}, state: {%s}}}]}`
	const exact, rounded = "0.0", "sin(x) - 0.29552"
	for name, c := range map[string]struct {
		declaration, x, state string
		mustAgree             bool
	}{
		"the same state":     {"", exact, "", true},
		"another origin":     {"", exact, "clip_origin: upper_left", false},
		"another viewport":   {"", exact, "viewport: [-1, -1, 3, 3]", false},
		"rounded, invariant": {"invariant gl_Position;", rounded, "", true},
		"rounded":            {"", rounded, "", false},
	} {
		t.Run(name, func(t *testing.T) {
			s := parse(t, fmt.Sprintf(twoDraws, c.declaration, c.x, c.state))
			for sum := range uint32(4) {
				want := "pass"
				if c.mustAgree && (sum == 1 || sum == 2) {
					want = "fail/driver"
				}
				expect(t, judge.Case(t.Context(), s, on(becoming("out", 0, sum))), want)
			}
		})
	}
}

// Each dispatch adds its weight if the borderline branch is taken.
func TestOnlyOneProgramMustTakeABorderlineBranchAlikeTwice(t *testing.T) {
	const twice = `{version: 1, buffers: {x: {type: float, data: [0.1, 0.2, 0.3]}, n: {length: 1}},
  programs: {p: {compute: &code "#version 450\nlayout(local_size_x = 1) in; buffer X { float a, b, c; }; buffer N { uint n; };
    uniform uint weight; void main() { if (a + b > c) n += weight; }"}, q: {compute: *code}},
  steps: [dispatch: {program: p, groups: 1, bind: {X: x, N: n}, uniforms: {weight: 10}}, barrier: [all],
    dispatch: {program: %s, groups: 1, bind: {X: x, N: n}, uniforms: {weight: 1000}}]}`
	for second, want := range map[string]string{"p": "fail/driver", "q": "pass"} {
		expect(t, judge.Case(t.Context(), parse(t, fmt.Sprintf(twice, second)), on(becoming("n", 0, 10))), want)
	}
}
