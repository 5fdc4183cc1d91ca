package bounded

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

// Drivers mostly agree with these scenes to the bit, so judging them seldom needs a bound.
func TestBoundsHoldTheConcreteResultOfEveryTextureScene(t *testing.T) {
	const features = "../../../testdata/features/"
	for _, area := range []string{"textures", "formats"} {
		files, _ := filepath.Glob(features + area + "/*.yaml")
		if len(files) == 0 {
			t.Fatalf("no scenes in %s", area)
		}
		for _, file := range files {
			cases, err := scene.Loader{}.Load(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range cases {
				t.Run(strings.TrimPrefix(c.ID, features), func(t *testing.T) { holdConcreteResult(t, c) })
			}
		}
	}
}

func TestAnUncertainIndexStaysWithinItsView(t *testing.T) {
	// The index is 0 or 1, by how a driver rounds 1 / 3.
	p := planOfText(t, `
buffers: {out: {length: 3}, words: {data: [100, 100, 100, 100, 1, 2, 3, 100]}}
images: {layers: {format: r32ui, size: [2, 1], layers: 4, levels: 2, data: [100, 100, 100, 100, 100, 100, 100, 100, 100, 4, 5, 100]}}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer Out { uint v[]; };
      layout(std430) buffer Words { uint words[]; };
      uniform usamplerBuffer texels;
      layout(r32ui) uniform uimage2DArray layers;
      uniform float three = 3.0;
      void main() {
        int i = int(1.0 / three * 3.0);
        v[0] = words[i];
        v[1] = texelFetch(texels, i + 1).r;
        v[2] = imageLoad(layers, ivec3(0, 0, i)).r;
      }
steps:
  - dispatch:
      program: p
      groups: [1]
      bind:
        Out: out
        Words: {buffer: words, offset: 16, size: 12}
        texels: {buffer: words, offset: 16, size: 12, format: r32ui}
        layers: {image: layers, level: 1, layer: 1, layers: 2}
`)
	run, err := p.Run(t.Context(), Options{Profile: scene.DefaultProfile(), Cells: map[string][]int{"out": upTo(3)}})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range [][2]uint32{{1, 2}, {2, 3}, {4, 5}} {
		w := run.Final("out", i, 0)
		if low, high := w.UnsignedRange(); [2]uint32{low, high} != want {
			t.Errorf("element %d may be from %d to %d, want %v", i, low, high, want)
		}
	}
}
