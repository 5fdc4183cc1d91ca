package examine_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference/internal/examine"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

type examiner = func(context.Context, *pipeline.Plan, *ruling.Request) (map[string]*ruling.Ruling, error)

func load(t *testing.T, text string) *scene.Scene {
	t.Helper()
	cases, err := scene.Loader{}.Parse("test.yaml", []byte("version: 1\n"+text))
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// outcome rules on a driver that has a value in one cell of `out`, an image of r32f.
func outcome(t *testing.T, rule examiner, s *scene.Scene, cell int, value float32) string {
	t.Helper()
	plan, err := pipeline.Compile(s, nil)
	if err != nil {
		t.Fatal(err)
	}
	want, err := plan.Run(t.Context(), pipeline.Options{Profile: scene.DefaultProfile()})
	if err != nil {
		t.Fatal(err)
	}
	got := &scene.Capture{Resources: map[string]scene.Words{"out": slices.Clone(want.Capture.Resources["out"])}}
	got.Resources["out"][cell] = math.Float32bits(value)
	rulings, err := rule(t.Context(), plan, &ruling.Request{
		Scene: s, Profile: scene.DefaultProfile(), Want: want.Capture, Got: got, Cells: map[string][]int{"out": {cell}},
	})
	if err != nil {
		t.Fatal(err)
	}
	switch r := rulings["out"]; {
	case len(r.Wrong) > 0:
		return "wrong"
	case len(r.Unjudged) > 0:
		return fmt.Sprint("unjudged ", r.Unjudged[0].Rule)
	default:
		return fmt.Sprint("explained ", r.Explained)
	}
}

const (
	halving = `
images:
  from: {format: r32f, size: [4, 1], data: [0, 8, 16, 24]}
  out: {format: r32f, size: [2, 1]}
steps: [{blit: {from: from, to: out}}]`

	stretching = `
images:
  from: {format: r32f, size: [4, 1], data: [0, 8, 16, 24]}
  out: {format: r32f, size: [4, 1]}
steps: [{blit: {from: from, to: out, source: [1, 0, 2, 1], filter: linear}}]`

	reducing = `
images:
  out: {format: r32f, size: [5, 1], levels: 2, data: [0, 20, 40, 60, 80]}
steps: [{generate_mipmaps: out}]`

	// The centre of pixel (8, 8) is at 2176 sub-pixel steps. Snapped, the sliver reaches from 2173 to 2179, and its
	// input is 3/6 there. As it is given, it reaches from 2173.45 to 2179.45, and the input is 2.55/6.
	sliver = `
images: {out: {format: r32f, size: [16, 16]}}
programs:
  p:
    vertex: |
      #version 450
      out float height;
      void main() {
        vec2 corner = vec2[](vec2(1.5, 2173.45 / 256.0), vec2(15.5, 2173.45 / 256.0), vec2(8.5, 2179.45 / 256.0))[gl_VertexID];
        height = gl_VertexID / 2;
        gl_Position = vec4(corner / 8.0 - 1.0, 0, 1);
      }
    fragment: "#version 450\nin float height;\nout float color;\nvoid main() { color = height; }"
steps: [{draw: {program: p, color: [out], vertices: {count: 3}}}]`

	// Each pass doubles the picture and adds a new upload, so the result is 1 + 2 + ... + 2^19.
	manyPasses = `
images:
  dynamic: {format: r32f, size: [2, 2]}
  other: {format: r32f, size: [2, 2]}
  out: {format: r32f, size: [2, 2]}
programs:
  add:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }
    fragment: |
      #version 450
      uniform sampler2D before, news;
      out vec4 color;
      void main() { color = 2.0 * texture(before, gl_FragCoord.xy / 2.0) + texture(news, gl_FragCoord.xy / 2.0); }
steps:
  - repeat:
      times: 20
      steps:
        - invalidate: dynamic
        - upload: {image: dynamic, region: [0, 0, 1, 2], fill: 1}
        - upload: {image: dynamic, region: [1, 0, 1, 2], fill: 1}
        - draw: {program: add, color: [out], bind: {before: other, news: dynamic}, vertices: {count: 3}}
        - copy: {from: out, to: other}`
)

func TestEachValueGetsTheOutcomeThatTheRulesGiveIt(t *testing.T) {
	for _, c := range []struct {
		about, scene string
		cell         int
		value        float32
		want         string
	}{
		{"the other texel at a border", halving, 0, 0, "explained map[TR-6:1]"},
		{"a texel further on", halving, 0, 16, "wrong"},
		{"a filter that is clamped to the rectangle", stretching, 0, 8, "explained map[TR-6:1]"},
		{"no filter", stretching, 1, 8, "wrong"},
		{"a box that drops the last texel", reducing, 6, 50, "explained map[TR-5:1]"},
		{"a filter that no driver has", reducing, 6, 30, "unjudged TR-5"},
		{"more than any texel", reducing, 6, 81, "wrong"},
		{"an input between vertices that are not snapped", sliver, 8*16 + 8, 2.55 / 6, "explained map[RAS-4:1]"},
		{"one that is as far off the other way", sliver, 8*16 + 8, 3.45 / 6, "unjudged RAS-4"},
		{"one from beyond the sliver", sliver, 8*16 + 8, 1.2, "wrong"},
		{"a thousandth off after 20 passes", manyPasses, 3, 1<<20 + 1<<10, "wrong"},
	} {
		if got := outcome(t, examine.Examine, load(t, c.scene), c.cell, c.value); got != c.want {
			t.Errorf("%s: got %s, want %s", c.about, got, c.want)
		}
	}
}

// The left half of `out` is 5, from the mipmaps of a pass that is cleared to 2. The right half is 7, from no pass.
const costlyPass = `
images:
  pass: {format: r32f, size: [64, 64], levels: 2}
  out: {format: r32f, size: [8, 8]}
programs:
  fill:
    vertex: &cover |
      #version 450
      void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }
    fragment: |
      #version 450
      out vec4 color;
      void main() { color = vec4(5); }
  show:
    vertex: *cover
    fragment: |
      #version 450
      uniform sampler2D pass;
      out vec4 color;
      void main() { float behind = texelFetch(pass, ivec2(0), 1).x; color = vec4(gl_FragCoord.x < 4.0 ? behind : 7.0); }
steps:
  - clear: {image: pass, value: 2}
  - draw: {program: fill, color: [pass], vertices: {count: 3}}
  - generate_mipmaps: pass
  - draw: {program: show, color: [out], bind: {pass: pass}, vertices: {count: 3}}`

func TestWhatTheWorkLimitOfATraceLeavesIsUnjudged(t *testing.T) {
	const plenty, lessThanThePass, none = 1 << 20, 1 << 13, 1
	for _, c := range []struct {
		about      string
		work, cell int
		value      float32
		want       string
	}{
		{"a wrong value from the pass", plenty, 0, 9, "wrong"},
		{"the same, with no work for the pass", lessThanThePass, 0, 9, "unjudged CHK-7"},
		{"what leaving the pass out gives", lessThanThePass, 0, 2, "unjudged CHK-7"},
		{"a wrong value that owes nothing to the pass", lessThanThePass, 7, 9, "wrong"},
		{"the same, with no work at all", none, 7, 9, "unjudged CHK-7"},
		{"a faint difference, with no work at all", none, 7, 7.001, "explained map[CHK-7:1]"},
	} {
		s := load(t, costlyPass)
		s.Steps[0].Origin = &scene.Origin{Number: 1, Name: "glClear"}
		if got := outcome(t, examine.WithSampleWork(c.work), s, c.cell, c.value); got != c.want {
			t.Errorf("%s: got %s, want %s", c.about, got, c.want)
		}
	}
}
