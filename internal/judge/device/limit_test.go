package device_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/judge/device"
	"github.com/glcheck/glcheck/scene"
)

func parse(t *testing.T, text string) scene.Case {
	cases, err := scene.Loader{}.Parse("scene.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return cases[0]
}

// drawing has a known need of every limit. Both stages include the common part.
const drawing = `version: 1
buffers: {b: {length: 64}, corners: {type: float, length: 64}}
images:
  i: {format: r32ui, size: [2, 2]}
  t: {format: rgba8, size: [2, 2]}
  c0: {format: rgba8, size: [6, 5]}
  c1: {format: rgba8, size: [6, 5]}
matrix:
  common:
    - name: all
      text: >-
        layout(std140) uniform U { vec4 u[2]; }; layout(std430) readonly buffer S { float s; };
        layout(r32ui) readonly uniform uimage2D i; uniform sampler2D t; uniform mat3 m;
        layout(binding = 0, offset = 20) uniform atomic_uint a; layout(binding = 1) uniform atomic_uint z;
        vec4 everything() { return u[1] + s + vec4(imageLoad(i, ivec2(0))) + m[0].x + float(atomicCounter(a) + atomicCounter(z))
        + textureGatherOffset(t, vec2(0), ivec2(-12, 9)); }
programs:
  p:
    vertex: |
      #version 450
      ${common.text}
      layout(location = 0) in vec4 corner; in mat2 turn; out vec4 seen, unseen;
      void main() { gl_Position = corner + turn[1].x; seen = unseen = everything(); }
    fragment: |
      #version 450
      ${common.text}
      in vec4 seen; layout(location = 0) out vec4 color[2];
      void main() { color[0] = color[1] = seen + everything(); }
  bare:
    vertex: "#version 450\nvoid main() { gl_Position = vec4(0); }"
    fragment: "#version 450\nvoid main() {}"
  sum: {compute: "#version 450\nlayout(local_size_x = 1) in; shared vec3 v[10]; void main() { v[0] = vec3(0); }"}
steps:
  - draw:
      program: p
      color: [c0, c1]
      vertices: {count: 3}
      attributes: {corner: {buffer: corners, components: 4, stride: 32}}
      bind: {U: b, S: b, i: i, t: t, a: b, z: b}
      state: {viewport: [0, 0, 11, 12]}
  - draw: {program: bare, size: [1, 1], samples: 4, vertices: {count: 3}}
`

func refusalOf(t *testing.T, text string, driver *scene.Driver) *scene.Refusal {
	s, err := parse(t, text).Load()
	if err != nil {
		t.Fatal(err)
	}
	_, err = device.CompileFor(s, driver)
	refusal, refused := errors.AsType[*scene.Refusal](err)
	if err != nil && !refused {
		t.Fatal(err)
	}
	return refusal
}

// Each driver here reports one limit alone, so this also shows that unknown limits refuse nothing.
func TestEachLimitRefusesExactlyPastItsEdge(t *testing.T) {
	for limit, needed := range map[scene.Limit]int{
		// Once for each stage.
		scene.MaxCombinedUniformBlocks: 2, scene.MaxCombinedStorageBlocks: 2, scene.MaxCombinedImages: 2,
		scene.MaxCombinedTextureUnits: 2, scene.MaxCombinedCounters: 2 * 2, scene.MaxCombinedCounterBuffers: 2 * 2,
		scene.MaxCombinedOutputs: 2 + 2 + 2, // storage blocks, images and colours
		// Once for the program.
		scene.MaxUniformBindings: 1, scene.MaxStorageBindings: 1, scene.MaxImageUnits: 1, scene.MaxCounterBindings: 2,
		scene.MaxUniformLocations: 3, scene.MaxCounterBufferSize: 20 + 4, scene.MaxUniformBlockSize: 2 * 16,

		scene.Fragment.Limits().CounterBuffers: 2, scene.Vertex.Limits().UniformComponents: 3 * 4,
		scene.Vertex.CombinedUniformComponents(): 3*4 + 2*4, scene.MaxSharedMemory: 10 * 16,
		scene.MaxVertexAttribs: 1 + 2, scene.MaxVertexAttribBindings: 1 + 2, scene.MaxVertexAttribStride: 32,
		scene.MaxVertexOutputs: 2 * 4, scene.MaxFragmentInputs: 4, scene.MaxGatherOffset: 9, scene.MinGatherOffset: -12,
		scene.MaxColorAttachments: 2, scene.MaxFramebufferWidth: 6, scene.MaxFramebufferHeight: 5, scene.MaxFramebufferSamples: 4,
		scene.MaxViewportDims.Along(0): 11, scene.MaxViewportDims.Along(1): 12,
	} {
		driver := &scene.Driver{GLSL: 450, Limits: map[scene.Limit]int{limit: needed}}
		if refusal := refusalOf(t, drawing, driver); refusal != nil {
			t.Errorf("%s of %d is enough, but: %v", limit, needed, refusal)
		}
		driver.Limits[limit] -= needed / max(needed, -needed) // one nearer to 0
		if refusal := refusalOf(t, drawing, driver); refusal == nil || !strings.Contains(refusal.Reason, string(limit)) {
			t.Errorf("%s of %d is too little, but: %v", limit, driver.Limits[limit], refusal)
		}
	}
}

func TestStepsNeedIndirectParameters(t *testing.T) {
	const text = `version: 1
buffers: {b: {length: 4}}
programs: {p: {vertex: "#version 450\nvoid main() { gl_Position = vec4(0); }", fragment: "#version 450\nvoid main() {}"}}
steps: [draw: {program: p, size: [1, 1], %s}]`
	for keys, needed := range map[string]bool{
		"indirect: {commands: b, max: 1}":                       false,
		"indirect: {commands: b, count: b, max: 1}":             true,
		"vertices: {count: 3}, leftover: {parameter_buffer: b}": true,
	} {
		for _, driver := range []scene.Driver{{GLSL: 450}, {GLSL: 460}, {GLSL: 450, Extensions: []string{indirectParameters}}} {
			lacks := driver.GLSL == 450 && driver.Extensions == nil
			if refusal := refusalOf(t, fmt.Sprintf(text, keys), &driver); (refusal != nil) != (needed && lacks) {
				t.Errorf("%s on %+v: %v", keys, driver, refusal)
			}
		}
	}
}

// A real driver must pass a scene at its limit, and not be given one just past it.
func TestAtTheLimitsOfADriver(t *testing.T) {
	w := workertest.Open(t)
	const text = `version: 1
buffers: {b: {length: 70000}, out: {type: float, length: 1}}
images: {t: {format: r32f, size: [4, 4], fill: 1}}
programs: {p: {compute: "#version 450\nlayout(local_size_x = 1) in; layout(std430) buffer Out { float o; }; uniform int n; %s"}}
steps: [dispatch: {program: p, groups: 1, bind: {Out: out, "counter:0": b, "texture:0": t}}]`
	for limit, shader := range map[scene.Limit]func(most, excess int) string{
		scene.MaxCounterBufferSize: func(most, excess int) string {
			return fmt.Sprintf("layout(binding = 0, offset = %d) uniform atomic_uint c; void main() { o = atomicCounter(c); }", most-4+4*excess)
		},
		scene.MaxSharedMemory: func(most, excess int) string {
			return fmt.Sprintf("shared vec3 v[%d]; void main() { v[n] = vec3(1); o = v[0].x; }", most/16+excess)
		},
		scene.MaxGatherOffset: func(most, excess int) string {
			return fmt.Sprintf("uniform sampler2D t; void main() { o = textureGatherOffset(t, vec2(0.5), ivec2(%d, 0)).x; }", most+excess)
		},
		scene.MinGatherOffset: func(least, excess int) string {
			return fmt.Sprintf("uniform sampler2D t; void main() { o = textureGatherOffset(t, vec2(0.5), ivec2(%d, 0)).x; }", least-excess)
		},
	} {
		for excess, want := range []judge.Verdict{judge.Pass, judge.ReferenceOnly} {
			c := parse(t, fmt.Sprintf(text, shader(w.Driver().Limits[limit], excess)))
			r := judge.Case(t.Context(), c, judge.Options{Device: judge.Share(w), Timeout: time.Minute})
			if r.Verdict != want || excess > 0 && !strings.Contains(r.Reason, string(limit)) {
				t.Errorf("%d past %s: %s: %s", excess, limit, r.Verdict, r.Reason)
			}
		}
	}
}
