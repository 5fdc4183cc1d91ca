package bounded

import (
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

func planOfText(t *testing.T, text string) *Plan {
	t.Helper()
	cases, err := scene.Loader{}.Parse("test.yaml", []byte("version: 1\n"+text))
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	steps, err := pipeline.Compile(s, nil)
	if err != nil {
		t.Fatal(err)
	}
	return NewPlan(steps)
}

func TestOnlyTheStepsThatReachACellAreRun(t *testing.T) {
	p := planOfText(t, `
images:
  chain: {format: rgba8, size: [4, 4], layers: 2, levels: 3}
  out: {format: rgba8, size: [4, 4]}
steps:
  - repeat:
      times: 2
      steps:
        - clear: {image: chain, layer: 0, value: 1}
        - clear: {image: chain, layer: 1, value: 1}
        - blit: {from: {image: chain, layer: 1}, to: {image: chain, layer: 1, level: 1}}
        - blit: {from: {image: chain, layer: 1, level: 1}, to: {image: chain, layer: 1, level: 2}}
        - copy: {from: {image: chain, layer: 1, level: 1}, to: out, at: [2, 2]}
`)
	foci := p.slice(&Options{Cells: map[string][]int{"out": {3*4 + 2}}}, nil)
	var steps []int
	for step, f := range foci {
		if f.region != nil {
			steps = append(steps, step)
		}
	}
	// The copy covers only a part of its target, so that of the first frame is run too.
	if want := []int{1, 2, 4, 6, 7, 9}; !slices.Equal(steps, want) {
		t.Errorf("got the steps %v, want %v", steps, want)
	}
	if blit := foci[7]; !blit.has(0, 1) || blit.has(1, 1) || blit.has(2, 3) {
		t.Error("pixel (2, 3) comes from (0, 1) alone")
	}
}

func TestAWriteMakesJustItsOwnCellsExact(t *testing.T) {
	p := planOfText(t, `
buffers:
  b: {type: ubyte, length: 700}
images:
  m: {format: rgb8, size: [30, 30], levels: 2}
steps:
  - invalidate: {buffer: b, offset: 1, size: 697}
  - clear: {buffer: b, offset: 3, size: 600, value: 5}
  - invalidate: {image: m, levels: 1}
  - upload: {image: m, region: [1, 2, 28, 20], fill: 1}
`)
	r, err := p.Run(t.Context(), Options{Cells: map[string][]int{"b": {0}, "m": {0}}})
	if err != nil {
		t.Fatal(err)
	}
	for at := range 700 {
		if w, isExact := r.Final("b", at, 0), at < 1 || 3 <= at && at < 603 || at >= 698; w.IsExact() != isExact {
			t.Errorf("byte %d: got %+v", at, w)
		}
	}
	for cell := range p.Scene.Images["m"].Texels() {
		x, y := cell%30, cell/30
		if w, isExact := r.Final("m", cell, 2), 1 <= x && x < 29 && 2 <= y && y < 22 || y >= 30; w.IsExact() != isExact {
			t.Errorf("cell %d: got %+v", cell, w)
		}
	}
}

func TestAMipmapIsBoundedByTheTexelsAroundIt(t *testing.T) {
	p := planOfText(t, `
images:
  m: {format: r32f, size: [16, 1], levels: 2, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}
steps:
  - generate_mipmaps: m
`)
	const cell = 16 + 3 // it covers 6 and 7
	r, err := p.Run(t.Context(), Options{Cells: map[string][]int{"m": {cell}}})
	if err != nil {
		t.Fatal(err)
	}
	if w := r.Final("m", cell, 0); w.Float() != 6.5 || !w.HoldsFloat(4, 0) || !w.HoldsFloat(9, 0) || w.HoldsFloat(3.99, 0) || w.HoldsFloat(9.01, 0) {
		t.Errorf("want 6.5 within 4 to 9, got %+v", w)
	}
}

const blurs = `
buffers:
  noise: {type: ubyte, length: 4096, random: {seed: 1, min: 0, max: 255}}
images:
  a: {format: rgba8, size: [32, 32], filter: linear}
  b: {format: rgba8, size: [32, 32], filter: linear}
programs:
  blur:
    vertex: |
      #version 450
      void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }
    fragment: |
      #version 450
      uniform sampler2D source;
      out vec4 color;
      void main() {
        vec4 own = texture(source, (gl_FragCoord.xy + 0.3) / 32.0);
        color = (own + texture(source, (gl_FragCoord.xy + 3.0 * own.xy) / 32.0)) * 0.47;
      }
steps:
  - copy: {from: noise, to: a}
  - repeat:
      times: 2
      steps:
        - clear: {image: b, value: 0}
        - draw: {program: blur, color: [b], bind: {source: a}, vertices: {count: 3}}
        - clear: {image: a, value: 0}
        - draw: {program: blur, color: [a], bind: {source: b}, vertices: {count: 3}}
`

func TestFollowingReadsGivesTheSameBoundsForLessWork(t *testing.T) {
	p := planOfText(t, blurs)
	options := Options{Profile: scene.DefaultProfile(), Cells: map[string][]int{"a": {5*32 + 7}}}
	whole, err := p.runOnce(t.Context(), options, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	followed, err := p.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	for channel := range 4 {
		if got, want := followed.Final("a", 5*32+7, channel), whole.Final("a", 5*32+7, channel); !got.Same(&want) || want.IsExact() {
			t.Errorf("channel %d: got %+v, want %+v", channel, got, want)
		}
	}
	if followed.Work > whole.Work/2 {
		t.Errorf("the work is %d, against %d for whole passes", followed.Work, whole.Work)
	}
}
