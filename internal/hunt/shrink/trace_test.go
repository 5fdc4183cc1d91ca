package shrink_test

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/device/digest"
	"github.com/glcheck/glcheck/internal/hunt/shrink"
	"github.com/glcheck/glcheck/internal/hunt/trait"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// frames is shaped like a trace: 1,000 draws with textures of their own, fed from a fenced ring.
// Each adds 1 to the red of the target.
func frames(t *testing.T) *scene.Scene {
	var images strings.Builder
	for i := range 100 {
		fmt.Fprintf(&images, "  texture%d: {format: rgba8, size: [8, 8], levels: all, random: {seed: %d}}\n", i, i)
	}
	return parse(t, `version: 1
buffers:
  ring: {type: float, length: 1024, mapping: coherent}
  corners: {type: float, length: 600, fill: [-1, -1, 3, -1, -1, 3]}
  passed: {length: 1}
images:
  color: {format: r32f, size: [4, 4]}
`+images.String()+`programs:
  main:
    vertex: "#version 450\nin vec2 corner;\nvoid main() { gl_Position = vec4(corner, 0, 1); }"
    fragment: |
      #version 450
      layout(std140) uniform Frame { float step; };
      uniform sampler2D paint;
      out float color;
      void main() { color = step + floor(texture(paint, vec2(0.3)).r / 2.0); }
steps:
  - repeat:
      times: 1000
      as: i
      steps:
        - repeat: {times: ${i > 0}, steps: [wait: f${i - 1}]}
        - write: {buffer: ring, offset: ${i % 16 * 256}, data: [1]}
        - draw:
            program: main
            color: color
            attributes: {corner: {buffer: corners, components: 2, offset: ${i % 100 * 24}}}
            vertices: {count: 3}
            bind: {Frame: {buffer: ring, offset: ${i % 16 * 256}, size: 16}, paint: {image: texture${i % 100}, level: 1, swizzle: bgra}}
            query: passed
            state: {blend: [one, one], scissor: [0, 0, 4, 4], depth_clamp: ${i == 700}, provoking_vertex: first, polygon_offset: [1, 1]}
        - fence: f${i}
`)
}

// The failure needs one draw's depth clamp, and the sum of the 700 draws before it.
func TestALongChainShrinksInFewRuns(t *testing.T) {
	runs := 0
	small := shrink.Scene(t.Context(), frames(t), func(s *scene.Scene) bool {
		runs++
		last := slices.IndexFunc(s.Steps, func(step scene.Step) bool { return step.Draw != nil && step.Draw.State.DepthClamp })
		if last < 0 || s.Images["color"] == nil {
			return false
		}
		start := *s
		start.Steps = s.Steps[:last+1]
		plan, err := reference.Compile(&start, nil)
		if err != nil {
			return false
		}
		result, err := plan.Run(t.Context(), reference.Options{Profile: s.DefaultProfile()})
		return err == nil && result.Capture.Resources["color"][0] == scene.Float.Code(701)
	})
	text, err := small.Encode()
	t.Logf("%d runs left:\n%s", runs, text)
	if names := trait.Names(small); err != nil || runs > 250 || len(small.Steps) != 1 || len(text) > 1000 || !slices.Equal(names, []string{"depth clamping", "blending"}) {
		t.Errorf("got %v and the traits %q", err, names)
	}
}

// No pass may panic on any feature, offer an invalid scene, or change a scene that it has offered.
func TestEveryFeatureShrinks(t *testing.T) {
	files, _ := filepath.Glob("../../../testdata/features/*/*.yaml")
	if len(files) < 30 {
		t.Fatalf("found only %d scenes", len(files))
	}
	for _, file := range files {
		cases, err := scene.Loader{}.Load(file)
		if err != nil {
			t.Fatal(err)
		}
		s, err := cases[len(cases)-1].Load()
		if err != nil {
			continue // it is there to be refused
		}
		offered := map[*scene.Scene]string{s: digest.Whole(s)}
		small := shrink.Scene(t.Context(), s, func(candidate *scene.Scene) bool {
			offered[candidate] = digest.Whole(candidate)
			keepsWork := len(candidate.Steps) == len(s.Steps) && shaderLines(candidate) == shaderLines(s)
			return keepsWork && len(offered) < 100 && sha256.Sum256([]byte(offered[candidate]))[0] < 80
		})
		for candidate, sum := range offered {
			if digest.Whole(candidate) != sum {
				t.Errorf("%s: a scene changed after it was offered", file)
			}
		}
		if _, _, err := shrink.Standalone(small); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func shaderLines(s *scene.Scene) (lines int) {
	for _, p := range s.Programs {
		for _, shader := range p.Shaders {
			lines += len(shader.Lines)
		}
	}
	return lines
}
