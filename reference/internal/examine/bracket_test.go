package examine_test

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/judge/ruling"
	"github.com/glcheck/glcheck/reference/internal/examine"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

// Every pixel of `first` is 100.3 codes, so it may hold 100 or 101. `second` is then 4 codes more for each code over 100, from 50.3.
const twoPasses = `
images:
  first: {format: r8, size: [64, 64]}
  second: {format: r8, size: [64, 64]}
programs:
  fill:
    vertex: &cover |
      #version 450
      void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }
    fragment: "#version 450\nout float color;\nvoid main() { color = 100.3 / 255.0; }"
  amplify:
    vertex: *cover
    fragment: |
      #version 450
      uniform sampler2D first;
      out float color;
      void main() { color = (50.3 + 4.0 * (255.0 * texelFetch(first, ivec2(gl_FragCoord.xy), 0).x - 100.0)) / 255.0; }
steps:
  - draw: {program: fill, color: [first], vertices: {count: 3}}
  - draw: {program: amplify, color: [second], bind: {first: first}, vertices: {count: 3}}`

// roundingUp returns the request for a driver that rounds both passes up, and has some mistakes.
func roundingUp(t *testing.T, s *scene.Scene) (*pipeline.Plan, *ruling.Request) {
	t.Helper()
	plan, err := pipeline.Compile(s, nil)
	if err != nil {
		t.Fatal(err)
	}
	want, err := plan.Run(t.Context(), pipeline.Options{Profile: scene.DefaultProfile()})
	if err != nil {
		t.Fatal(err)
	}
	const pixels = 64 * 64
	first, second := slices.Repeat(scene.Words{101}, pixels), slices.Repeat(scene.Words{55}, pixels)
	first[7], second[7] = 102, 59 // only the first pass is wrong
	second[8] = 56                // one code too many
	second[9] = 51                // right for the reference's first pass, but not for the driver's
	all := upTo(pixels)
	return plan, &ruling.Request{
		Scene: s, Profile: scene.DefaultProfile(), Want: want.Capture, Given: []string{"first", "second"},
		Got: &scene.Capture{Resources: map[string]scene.Words{"first": first, "second": second}}, Cells: map[string][]int{"first": all, "second": all},
	}
}

func TestBracketsChangeNoOutcome(t *testing.T) {
	plan, request := roundingUp(t, load(t, twoPasses))
	for _, least := range []int{1, math.MaxInt} {
		rulings, err := examine.WithBracketsFrom(least)(t.Context(), plan, request)
		if err != nil {
			t.Fatal(err)
		}
		for name, wrong := range map[string][]int{"first": {7}, "second": {8, 9}} {
			r, explained := rulings[name], map[scene.RuleID]int{"NUM-5": 64*64 - len(wrong)}
			if !slices.Equal(r.Wrong, wrong) || len(r.Unjudged) > 0 || !maps.Equal(r.Explained, explained) {
				t.Errorf("with brackets from %d cells on, %s has the wrong cells %v, explains %v and leaves %v", least, name, r.Wrong, r.Explained, r.Unjudged)
			}
		}
	}
}

// Without brackets, only a sample of so many faint differences would be judged.
func TestBracketsLeaveATraceTheWorkForItsFaintMistakes(t *testing.T) {
	s := load(t, twoPasses)
	s.Steps[0].Origin = &scene.Origin{Number: 1, Name: "glDrawArrays"}
	plan, request := roundingUp(t, s)
	rulings, err := examine.WithSampleWork(1<<13)(t.Context(), plan, request)
	if err != nil {
		t.Fatal(err)
	}
	if r := rulings["second"]; !slices.Equal(r.Wrong, []int{8, 9}) || r.Explained["CHK-7"] > 0 {
		t.Errorf("the wrong cells are %v, and explained are %v", r.Wrong, r.Explained)
	}
}

// Every texel of `grey` is 100 codes.
const onePass = `
images:
  grey: {format: r8, size: [4, 4], fill: 0.39215686, filter: linear}
  result: {format: FORMAT, size: [64, 64]}
programs:
  p:
    vertex: "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }"
    fragment: "#version 450\nuniform sampler2D grey;\nout float color;\nvoid main() { float texel = texture(grey, gl_FragCoord.xy / 64.0).x; color = VALUE; }"
steps:
  - draw: {program: p, color: [result], bind: {grey: grey}, vertices: {count: 3}}`

// In each row the driver is one code high everywhere, and far off in one pixel. Tilting all units the same way explains neither.
func TestFurtherRunsExplainWhatOneTiltCannot(t *testing.T) {
	for _, c := range []struct{ about, format, value string }{
		{"a shader that inverts a texel", "r8", "1.0 - texel - 0.3 / 255.0"},
		{"a quotient in an image of floats", "r32f", "texel > 0.1 ? gl_FragCoord.x / 7.0 : 0.0"},
	} {
		s := load(t, strings.NewReplacer("FORMAT", c.format, "VALUE", c.value).Replace(onePass))
		s.Steps[0].Origin = &scene.Origin{Number: 1, Name: "glDrawArrays"} // in a trace, CHK-7 shows what was left to the bounds
		plan, err := pipeline.Compile(s, nil)
		if err != nil {
			t.Fatal(err)
		}
		want, err := plan.Run(t.Context(), pipeline.Options{Profile: scene.DefaultProfile()})
		if err != nil {
			t.Fatal(err)
		}
		got := slices.Clone(want.Capture.Resources["result"])
		for i := range got {
			got[i]++
		}
		got[7] += 20
		rulings, err := examine.WithSampleWork(1<<13)(t.Context(), plan, &ruling.Request{
			Scene: s, Profile: scene.DefaultProfile(), Want: want.Capture, Given: []string{"result"},
			Got: &scene.Capture{Resources: map[string]scene.Words{"result": got}}, Cells: map[string][]int{"result": upTo(len(got))},
		})
		if err != nil {
			t.Fatal(err)
		}
		if r := rulings["result"]; !slices.Equal(r.Wrong, []int{7}) || r.Explained["CHK-7"] > 0 {
			t.Errorf("%s: the wrong cells are %v, and explained are %v", c.about, r.Wrong, r.Explained)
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
