package examine_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference/internal/examine"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

// outcome rules on a driver that has a value in one cell of `out`, an image of r32f.
func outcome(t *testing.T, text string, cell int, value float32) string {
	t.Helper()
	cases, err := scene.Loader{}.Parse("test.yaml", []byte("version: 1\n"+text))
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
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
	rulings, err := examine.Examine(t.Context(), plan, &ruling.Request{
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
		{"a thousandth off after 20 passes", manyPasses, 3, 1<<20 + 1<<10, "wrong"},
	} {
		if got := outcome(t, c.scene, c.cell, c.value); got != c.want {
			t.Errorf("%s: got %s, want %s", c.about, got, c.want)
		}
	}
}
