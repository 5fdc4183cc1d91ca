package shrink_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/hunt/fuzz"
	"github.com/glcheck/glcheck/internal/hunt/shrink"
	"github.com/glcheck/glcheck/scene"
)

func parse(t *testing.T, text string) *scene.Scene {
	t.Helper()
	cases, err := scene.Loader{}.Parse("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const crowd = `
version: 1
buffers:
  corners: {type: float, length: 1800, random: {seed: 1, min: -1, max: 1}}
  unused: {length: 4}
images:
  color: {format: rgba8, size: [64, 32], samples: 8}
programs:
  main:
    vertex: |
      #version 450
      in vec2 corner;
      void main() { gl_Position = vec4(corner, 0, 1); }
    fragment: |
      #version 450
      #if 1
      out vec4 color;
      #endif
      float spare(float x,
                  float y) {
          return x;
      }
      void main() {
          if (gl_FrontFacing) {
              color = vec4(1);
          }
      }
steps:
  - clear: {image: color, value: [0, 0, 0, 1]}
  - draw:
      program: main
      color: [color]
      attributes: {corner: {buffer: corners, components: 2}}
      vertices: {count: 900, instances: 3}
      state: {alpha_to_one: true, cull: back, scissor: [0, 0, 60, 30]}
  - barrier: all
`

// drawn returns the x of each vertex that a scene draws.
func drawn(s *scene.Scene) (xs []uint32) {
	for _, step := range s.Steps {
		d := step.Draw
		if d == nil || d.Attributes["corner"].Buffer == "" {
			continue
		}
		corners := s.Buffers[d.Attributes["corner"].Buffer].Initial()
		for i := d.Vertices.First; i < d.Vertices.First+d.Vertices.Count; i++ {
			id := i
			if b := s.Buffers[d.Indices]; b != nil && i < b.Length {
				id = int(b.Get(b.Initial(), i))
			}
			if 2*id+1 < len(corners) {
				xs = append(xs, corners[2*id])
			}
		}
	}
	return xs
}

func TestOnlyWhatThePropertyNeedsIsLeft(t *testing.T) {
	s := parse(t, crowd)
	needed := []uint32{drawn(s)[3*17], drawn(s)[3*251+2]}
	small := shrink.Scene(t.Context(), s, func(s *scene.Scene) bool {
		xs := drawn(s)
		if !slices.Contains(xs, needed[0]) || !slices.Contains(xs, needed[1]) {
			return false
		}
		d, text := s.Steps[slices.IndexFunc(s.Steps, func(s scene.Step) bool { return s.Draw != nil })].Draw, s.Programs["main"].Shaders[1].Text()
		return d.State.AlphaToOne && len(d.Color) == 1 && s.SampleCount(d) > 1 && d.Width >= 4 &&
			strings.Contains(text, "out vec4") && strings.Contains(text, "main") && strings.Contains(text, "color =")
	})
	d, m := small.Steps[0].Draw, small.Images["color"]
	if len(small.Steps) != 1 || shrink.Triangles(small) != 2 || d.State != (scene.State{AlphaToOne: true}) || m.Width != 4 || m.Height != 1 || m.Samples != 4 ||
		len(small.Buffers) != 1 || small.Buffers[d.Attributes["corner"].Buffer].Length > 12 ||
		small.Programs["main"].Shaders[1].Text() != "#version 450\nout vec4 color;\nvoid main() {\n        color = vec4(1);\n}\n" {
		text, _ := small.Encode()
		t.Errorf("this is left:\n%s", text)
	}
}

// Any mix of answers must end, with the last scene that was accepted and the first one untouched.
func TestArbitraryAnswers(t *testing.T) {
	for index := range 6 {
		s := fuzz.Generate(fuzz.Everything, 5, 8*index)
		before, _ := s.Encode()
		last := s
		got := shrink.Scene(t.Context(), s, func(candidate *scene.Scene) bool {
			text, _ := candidate.Encode()
			holds := len(candidate.Steps) >= len(s.Steps)-1 && sha256.Sum256(text)[0] < 100
			if holds {
				last = candidate
			}
			return holds
		})
		if after, _ := s.Encode(); got != last || !bytes.Equal(before, after) {
			t.Errorf("scene %d: the result is not the last accepted, or the input changed", index)
		}
	}
}

func TestStopsWithItsContext(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	trials := 0
	shrink.Scene(ctx, parse(t, crowd), func(*scene.Scene) bool {
		trials++
		stop()
		return false
	})
	if trials != 1 {
		t.Errorf("%d trials, want 1", trials)
	}
}
