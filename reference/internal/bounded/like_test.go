package bounded

import (
	"strings"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

// Each instance is a triangle over one pixel of a row. A resolve that takes the second sample moves them by 8 pixels.
const shiftedRow = `
images:
  samples: {format: r32i, size: [1, 1], samples: 2}
  shift: {format: r32i, size: [1, 1]}
  color: {format: r32i, size: [64, 1]}
programs:
  number:
    vertex: "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }"
    fragment: "#version 450\nout int color;\nvoid main() { color = gl_SampleID * 8; }"
  row:
    vertex: |
      #version 450
      uniform isampler2D shift;
      flat out int instance;
      void main() {
        instance = gl_InstanceID;
        gl_Position = vec4((instance + SHIFT + gl_VertexID % 2 * 1.25) / 32.0 - 1.0, gl_VertexID / 2 * 8 - 1, 0, 1);
      }
    fragment: "#version 450\nflat in int instance;\nout int color;\nvoid main() { color = instance; }"
steps:
  - draw: {program: number, color: [samples], vertices: {count: 3}}
  - resolve: {from: samples, to: shift}
  - draw: {program: row, color: [color], bind: {shift: shift}, vertices: {count: 3, instances: 64}}
`

func TestAnotherProfileLeavesOutOnlyTrianglesThatItCannotMove(t *testing.T) {
	const pixel = 40
	for _, c := range []struct {
		shift      string
		want       uint32
		isLessWork bool
	}{
		{"textureSize(shift, 0).x", pixel - 1, true},
		{"texelFetch(shift, ivec2(0), 0).x", pixel - 8, false},
	} {
		p := planOfText(t, strings.Replace(shiftedRow, "SHIFT", c.shift, 1))
		options := Options{Profile: scene.DefaultProfile(), Cells: map[string][]int{"color": {pixel}}}
		options.Profile.Resolve = 1
		first, err := p.Run(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		options.Profile.Resolve, options.Like = 2, first.Likeness()
		other, err := p.Run(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		if w := other.Final("color", pixel, 0); !w.Is(c.want) || other.Work < first.Work/2 != c.isLessWork {
			t.Errorf("%s: got %+v for a work of %d against %d, want %d", c.shift, w, other.Work, first.Work, c.want)
		}
	}
}
