package pipeline_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

// drawing returns a scene with the program `p`, which spreads vertices over the viewport: the first three cover it.
func drawing(t *testing.T, vertex, rest string) *scene.Scene {
	t.Helper()
	cases, err := scene.Loader{}.Parse("test.yaml", fmt.Appendf(nil, `version: 1
programs:
  p:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(gl_VertexID %% 3 == 1 ? 3 : -1, gl_VertexID %% 3 == 2 ? 3 : -1, 0, 1); %s }
    fragment: |
      #version 450
      out vec4 color;
      void main() { color = vec4(1); }
%s`, vertex, rest))
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

var watched = pipeline.Options{Profile: scene.DefaultProfile(), Hazards: true}

func TestAQueryCountsAlikeOnAnyNumberOfThreads(t *testing.T) {
	s := drawing(t, "", `
buffers: {count: {length: 1}}
images: {color: {format: r8, size: [300, 200], samples: 4}}
steps: [{draw: {program: p, color: color, vertices: {count: 6}, query: count, state: {sample_mask: 0b0111}}}]
`)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, threads := range []int{1, 5} {
		runtime.GOMAXPROCS(threads)
		if got := runScene(t, s, watched).Capture.Resources["count"][0]; got != 2*300*200*3 {
			t.Errorf("%d threads count %d samples", threads, got)
		}
	}
}

func TestAConditionAsksTheQueryAndNotItsBuffer(t *testing.T) {
	s := drawing(t, "", `
buffers: {first: {length: 1}, second: {length: 1}}
steps:
  - draw: {program: p, size: [2, 2], vertices: {count: 3}, query: first}
  - clear: {buffer: first, value: 0}
  - draw: {program: p, size: [2, 2], vertices: {count: 3}, query: second, condition: first}
  - draw: {program: p, size: [2, 2], vertices: {count: 3}, query: {buffer: second, continues: true}, condition: {buffer: first, inverted: true}}
`)
	if got := runScene(t, s, watched).Capture.Resources["second"][0]; got != 4 {
		t.Errorf("got %d samples, want those of one draw", got)
	}
}

func TestRestartsAloneEndAtOnceWhateverTheInstances(t *testing.T) {
	s := drawing(t, "", `
buffers: {indices: {type: ubyte, length: 8, fill: 255}, count: {data: [7]}}
steps: [{draw: {program: p, size: [2, 2], topology: points, indices: indices, restart: fixed, vertices: {count: 8, instances: 2000000000}, query: count}}]
`)
	if got := runScene(t, s, watched).Capture.Resources["count"][0]; got != 0 {
		t.Errorf("got %d samples", got)
	}
}

func TestWhatPlacesAPrimitiveMattersOnlyInSight(t *testing.T) {
	for _, test := range []struct {
		vertex, keys string
		want         []scene.RuleID
	}{
		{"", "state: {clip_distances: [3]}", []scene.RuleID{"RAS-12"}},
		{"gl_Position.z = 2.0;", "state: {clip_distances: [3]}", nil},
		{"", "state: {clip_distances: [3], rasterizer_discard: true}", nil},
		{"gl_ClipDistance[1] = 1.0;", "state: {clip_distances: [0, 1]}", []scene.RuleID{"VAL-1"}},
		{"gl_ClipDistance[1] = 1.0;", "state: {clip_distances: [1]}", nil},
		{"", "state: {program_point_size: true}", nil},
		{"gl_Position.xy = vec2(0.1); gl_PointSize = -1.0;", "topology: points, state: {program_point_size: true}", []scene.RuleID{"RAS-8"}},
		{"gl_Position.xy = vec2(9); gl_PointSize = -1.0;", "topology: points, state: {program_point_size: true}", nil},
		{"gl_Position.xy = vec2(0.1); gl_PointSize = -1.0;", "topology: points", nil},
	} {
		s := drawing(t, test.vertex, "images: {color: {format: r8, size: [4, 4]}}\nsteps: [{draw: {program: p, color: color, vertices: {count: 3}, "+test.keys+"}}]")
		var got []scene.RuleID
		for _, finding := range runScene(t, s, watched).Findings {
			got = append(got, finding.Rule)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%q with %s: got %v, want %v", test.vertex, test.keys, got, test.want)
		}
	}
}

func TestAViewMakesTheWholeTexelDefinedOnlyIfItWritesItAll(t *testing.T) {
	for mask, want := range map[string]int{"[true, true, true, true]": 0, "[true, false, true, true]": 1} {
		s := drawing(t, "", `
images: {color: {format: rgba8, size: [4, 4]}}
steps:
  - invalidate: color
  - draw: {program: p, color: {image: color, format: rg16}, vertices: {count: 3}, state: {color_mask: `+mask+`}}
`)
		if got := runScene(t, s, watched).Findings; len(got) != want {
			t.Errorf("under the mask %s: got %d findings, want %d", mask, len(got), want)
		}
	}
}
