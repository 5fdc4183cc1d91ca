package reference_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// A twin is one row of a table of sound scenes and their mistaken neighbours.
type twin struct {
	name, code string

	// want lists the rules that are found, sorted. A warning is followed by "?", and what may hang by "!".
	want string

	says, omits string // a part of the findings' text, and what none of them may say
}

// findings runs a scene in the order of submission and, if that shows no hazard, in the reverse order.
func findings(t *testing.T, s *scene.Scene) *reference.Result {
	t.Helper()
	plan := compile(t, s)
	result := run(t, plan, true)
	if len(result.Hazards) > 0 || result.Freedoms&reference.UsesSchedule == 0 {
		return result
	}
	profile := scene.DefaultProfile()
	profile.Schedule = scene.Reversed
	reversed, err := plan.Run(t.Context(), reference.Options{Profile: profile, Hazards: true})
	if err != nil {
		t.Fatal(err)
	}
	if len(reversed.Hazards) > 0 {
		return reversed
	}
	return result
}

func checkTwins(t *testing.T, build func(t *testing.T, code string) *scene.Scene, twins []twin) {
	t.Helper()
	for _, c := range twins {
		t.Run(c.name, func(t *testing.T) {
			result := findings(t, build(t, c.code))
			var labels, texts []string
			for i, h := range slices.Concat(result.Hazards, result.Warnings) {
				label := string(h.Rule)
				if i >= len(result.Hazards) {
					label += "?"
				}
				if h.MayHang {
					label += "!"
				}
				if h.Line == 0 || h.Mend == "" {
					t.Errorf("%q lacks its line or its mend", h.Message)
				}
				labels, texts = append(labels, label), append(texts, h.Message, strings.Join(h.Notes, "\n"), h.Mend)
			}
			slices.Sort(labels)
			got, text := strings.Join(labels, " "), strings.Join(texts, "\n")
			if got != c.want || !strings.Contains(text, c.says) || c.omits != "" && strings.Contains(text, c.omits) {
				t.Errorf("got %q, want %q that says %q and not %q:\n%s", got, c.want, c.says, c.omits, text)
			}
		})
	}
}

// indent makes the lines of a text part of a block in a scene file.
func indent(text string) string { return strings.ReplaceAll(text, "\n", "\n      ") }

// workgroups dispatches 8 workgroups of 16. The buffer `scratch` is no result.
func workgroups(t *testing.T, code string) *scene.Scene {
	t.Helper()
	return load(t, `
buffers: {shared: {length: 280}, plain: {length: 128}, out: {length: 128}, scratch: {length: 128}, counter: {length: 1}}
images: {picture: {format: r32ui, size: [128, 1]}, flags: {format: r32ui, size: [8, 1]}}
programs:
  main:
    compute: |
      #version 450
      #extension GL_KHR_shader_subgroup_ballot : require
      layout(local_size_x = 16) in;
      struct Node { uint key, marks; };
      layout(std430) coherent buffer Shared { uint count, lock, sum, serving, stage[2], flag[8]; Node node; volatile uint state[8]; uint data[]; };
      layout(std430) buffer Plain { uint plain[]; };
      layout(std430) buffer Out { uint result[]; };
      layout(std430) buffer Scratch { uint scratch[]; };
      layout(binding = 0) uniform atomic_uint counter;
      layout(r32ui) coherent uniform uimage2D picture, flags;
      shared uint s[16], told;

      uint total() { uint all = 0u; for (uint i = 0u; i < 128u; i++) all += data[i]; return all; }
      void add(out uint to, uint amount) { to += amount; }
      void addTo(inout uint to, uint amount) { to += amount; }

      void main() {
      uint l = gl_LocalInvocationIndex, w = gl_WorkGroupID.x, g = gl_GlobalInvocationID.x;
      `+indent(code)+`
      }
steps:
  - dispatch:
      program: main
      groups: [8]
      bind: {Shared: shared, Plain: plain, Out: out, Scratch: scratch, counter: counter, picture: picture, flags: flags}
checks: [{buffer: scratch, ignore: true}]
`)
}

const fullScreen = `#version 450
flat out uint layer;
void main() {
    int v = gl_VertexID % 3;
    layer = uint(gl_VertexID / 3);
    gl_Position = vec4(vec2(v & 1, v >> 1) * 4.0 - 1.0, 0.0, 1.0);
}`

// layers draws 3 layers over 3 × 3 pixels, so that some quads have helper invocations.
func layers(t *testing.T, code string) *scene.Scene {
	t.Helper()
	return load(t, `
buffers: {bits: {length: 1}}
images: {lock: {format: r32ui, size: [3, 3]}, sum: {format: r32ui, size: [3, 3]}, plain: {format: r32ui, size: [3, 3]}}
programs:
  main:
    vertex: |
      `+indent(fullScreen)+`
    fragment: |
      #version 450
      #extension GL_KHR_shader_subgroup_arithmetic : require
      layout(r32ui) coherent uniform uimage2D lock, sum;
      layout(r32ui) uniform uimage2D plain;
      layout(std430) buffer Bits { uint bits; };
      flat in uint layer;
      #define ADD(image) imageStore(image, p, imageLoad(image, p) + layer)
      void main() {
      ivec2 p = ivec2(gl_FragCoord.xy);
      `+indent(code)+`
      }
steps: [{draw: {program: main, size: [3, 3], vertices: {count: 9}, bind: {lock: lock, sum: sum, plain: plain, Bits: bits}}}]
`)
}
