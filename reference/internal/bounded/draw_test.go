package bounded

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// The two runs share their setup and nothing after it, so each is a check on the other.
func TestBoundsHoldTheConcreteResultOfEveryDrawingScene(t *testing.T) {
	for _, area := range []string{"drawing", "framebuffers"} {
		files, _ := filepath.Glob("../../../testdata/features/" + area + "/*.yaml")
		if len(files) == 0 {
			t.Fatalf("no scenes in %s", area)
		}
		for _, file := range files {
			cases, err := scene.Loader{}.Load(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range cases {
				t.Run(strings.TrimPrefix(c.ID, "../../../testdata/features/"), func(t *testing.T) { holdConcreteResult(t, c) })
			}
		}
	}
}

func holdConcreteResult(t *testing.T, c scene.Case) {
	s, err := c.Load()
	if err != nil {
		t.Fatal(err)
	}
	steps, err := pipeline.Compile(s, nil)
	if err != nil {
		t.Fatal(err)
	}
	concrete, err := steps.Run(t.Context(), pipeline.Options{Profile: scene.DefaultProfile(), Hazards: true})
	if err != nil {
		t.Fatal(err)
	}
	if len(concrete.Findings) > 0 {
		return
	}
	cells := map[string][]int{}
	for name, m := range s.Images {
		cells[name] = upTo(m.Texels())
	}
	for name, buffer := range s.Buffers {
		cells[name] = upTo(buffer.Size() / 4)
	}
	run, err := NewPlan(steps).Run(t.Context(), Options{Profile: scene.DefaultProfile(), Cells: cells})
	if err != nil {
		t.Fatal(err)
	}
	for name, store := range run.stores {
		content := concrete.Capture.Resources[name]
		for _, cell := range cells[name] {
			for channel := range max(len(store.channels), 1) {
				got := content[cell]
				if store.image != nil {
					got = texel.Decode(store.channels[channel].Number, store.channels[channel].Get(content[cell*store.texelWords:]))
				}
				if bound := store.get(cell, channel); !bound.Holds(got) || bound.IsUnbounded() {
					t.Fatalf("channel %d of cell %d of %s is %#x, and its bound %+v", channel, cell, name, got, bound)
				}
			}
		}
	}
}

func upTo(count int) []int {
	numbers := make([]int, count)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

func TestEveryWayGivesEachInnerColumnOfALineOneFragment(t *testing.T) {
	p := planOfText(t, `
images: {color: {format: r8ui, size: [16, 16]}}
programs:
  p:
    vertex: "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID == 0 ? vec2(-0.9, -0.3) : vec2(0.9, 0.4), 0, 1); }"
    fragment: "#version 450\nout uint color;\nvoid main() { color = 1u; }"
steps: [{draw: {program: p, color: color, topology: lines, vertices: {count: 2}}}]
`)
	rows := map[int]bool{} // of the middle column
	for way := 1; way <= 1<<columnChoices; way++ {
		run, err := p.Run(t.Context(), Options{Profile: scene.DefaultProfile(), Cells: map[string][]int{"color": upTo(16 * 16)}, Way: way})
		if err != nil {
			t.Fatal(err)
		}
		for x := 4; x < 12; x++ {
			fragments := 0
			for y := range 16 {
				if w := run.Final("color", y*16+x, 0); !w.Is(0) {
					fragments++
					rows[y] = rows[y] || x == 8
				}
			}
			if fragments != 1 {
				t.Errorf("way %d gives column %d %d fragments", way, x, fragments)
			}
		}
	}
	// The line crosses the columns 7 to 9 at heights from 8.21 to 8.98.
	if rows[6] || !rows[7] || !rows[8] || !rows[9] || rows[11] {
		t.Errorf("column 8 has its fragment in the rows %v", rows)
	}
}
