package explain_test

import (
	"slices"
	"testing"

	"github.com/glcheck/glcheck/internal/why/account"
	"github.com/glcheck/glcheck/reference/internal/explain"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

// Two dispatches each add 5 to a texel that starts at 1. It is copied between them.
const copied = `version: 1
images:
  sum: {format: r32ui, size: [1, 1], fill: 1}
  saved: {format: r32ui, size: [1, 1]}
programs:
  add:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(r32ui) uniform uimage2D sum;
      void main() {
          uint next = imageLoad(sum, ivec2(0)).x + 5u;
          imageStore(sum, ivec2(0), uvec4(next));
      }
steps:
  - dispatch: {program: add, groups: [1, 1, 1], bind: {sum: sum}}
  - barrier: all
  - copy: {from: sum, to: saved}
  - dispatch: {program: add, groups: [1, 1, 1], bind: {sum: sum}}
`

func ask(t *testing.T, resource string, event int) (*account.Account, error) {
	t.Helper()
	cases, err := scene.Loader{}.Parse("test.yaml", []byte(copied))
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
	return explain.Explain(t.Context(), plan, &account.Question{Element: account.Element{Resource: resource}, Profile: scene.DefaultProfile(), Event: event})
}

func TestTheRightWriterIsNarrated(t *testing.T) {
	for _, c := range []struct {
		about, resource string
		event, step     int
		value           uint32
	}{
		{"the last writer", "sum", 0, 3, 11},
		{"the one asked for", "sum", 1, 0, 6},
		{"the last writer of a copy's source, before the copy", "saved", 0, 0, 6},
	} {
		a, err := ask(t, c.resource, c.event)
		if err != nil || a.Narrated == nil {
			t.Fatalf("%s: nothing is narrated: %v", c.about, err)
		}
		if a.Narrated.Step != c.step || a.Narrated.After[0] != c.value {
			t.Errorf("%s: step %d wrote %v, want step %d and %d", c.about, a.Narrated.Step, a.Narrated.After, c.step, c.value)
		}
		if !slices.ContainsFunc(a.Lines, func(l account.Line) bool { return l.Kind == account.Assignment && l.Name == "next" }) {
			t.Errorf("%s: `next` is not assigned in %+v", c.about, a.Lines)
		}
	}
}

func TestAnEventThatDoesNotExistIsAnError(t *testing.T) {
	if _, err := ask(t, "sum", 3); err == nil {
		t.Error("the third of two events was narrated")
	}
}
