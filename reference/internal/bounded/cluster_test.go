package bounded

import (
	"strings"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

// Each of 2,048 triangles covers one pixel of 64×32, in rows, and writes its number plus one.
const grid = `
images: {color: {format: r32i, size: [64, 32]}}
programs:
  p:
    vertex: |
      #version 450
      flat out int number;
      void main() {
        int id = gl_VertexID, triangle = id / 3, corner = id % 3;
        number = triangle + 1;
        vec2 pixel = vec2(triangle % 64, triangle / 64);
        float w = 1.0;
        TWIST
        gl_Position = vec4(((pixel + vec2(corner % 2, corner / 2) * 1.25) / vec2(32, 16) - 1.0) * w, 0, w);
      }
    fragment: "#version 450\nflat in int number;\nout int color;\nvoid main() { color = number; }"
steps: [{draw: {program: p, color: color, vertices: {count: 6144}}}]
`

func TestAClusterIsLeftOutOnlyIfNoneOfItsTrianglesCanComeNear(t *testing.T) {
	const cell = 5*64 + 7
	for _, c := range []struct {
		about, twist string
		want         uint32
		isLessWork   bool
	}{
		{"triangles in their places", "", cell + 1, true},
		{"with perspective", "w = 1.0 + pixel.y / 64.0;", cell + 1, true},
		{"one from the middle of a far cluster", "if (triangle == 1930) pixel = vec2(7, 5);", 1931, true},
		{"triangles that a hash scatters", "pixel = vec2(triangle * 1021 % 64, triangle * 1021 / 64 % 32);", scatteredTo(cell) + 1, false},
	} {
		p := planOfText(t, strings.Replace(grid, "TWIST", c.twist, 1))
		options := Options{Profile: scene.DefaultProfile(), Cells: map[string][]int{"color": {cell}}}
		clustered, err := p.Run(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		options.Way = AimedWay // it takes no clusters
		whole, err := p.Run(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		if w := clustered.Final("color", cell, 0); !w.Is(c.want) || clustered.Work < whole.Work/3 != c.isLessWork {
			t.Errorf("%s: got %+v for a work of %d against %d, want %d", c.about, w, clustered.Work, whole.Work, c.want)
		}
	}
}

// scatteredTo returns the triangle that the hash sends to a cell.
func scatteredTo(cell uint32) (triangle uint32) {
	for triangle*1021%2048 != cell {
		triangle++
	}
	return triangle
}

// The two attributes have one range and one first value in each cluster, and differ in its last triangle.
func TestEqualRangesInAClusterAreNoCopies(t *testing.T) {
	p := planOfText(t, `
buffers:
  first: {data: [1000, 1000, 1000, 1001, 1001, 1001, 1000, 1000, 1000, 1000, 1000, 1000]}
  second: {data: [1000, 1000, 1000, 1001, 1001, 1001, 1000, 1000, 1000, 1001, 1001, 1001]}
images: {color: {format: r32i, size: [16, 16]}}
programs:
  p:
    vertex: |
      #version 450
      in uint first, second;
      void main() { gl_Position = vec4(vec2(gl_VertexID % 3 % 2, gl_VertexID % 3 / 2) / 4.0 + (first == second ? 0.75 : -1.0), 0, 1); }
    fragment: "#version 450\nout int color;\nvoid main() { color = 1; }"
steps:
  - draw: {program: p, color: color, vertices: {count: 12}, attributes: {first: {buffer: first, components: 1}, second: {buffer: second, components: 1}}}
`)
	run, err := p.Run(t.Context(), Options{Profile: scene.DefaultProfile(), Cells: map[string][]int{"color": {0}}})
	if err != nil {
		t.Fatal(err)
	}
	if w := run.Final("color", 0, 0); !w.Is(1) {
		t.Errorf("got %+v, want 1", w)
	}
}
