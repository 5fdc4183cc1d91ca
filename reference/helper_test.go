package reference_test

import (
	"fmt"
	"testing"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

func load(t *testing.T, text string) *scene.Scene {
	t.Helper()
	cases, err := scene.Loader{}.Parse("test.yaml", []byte("version: 1\n"+text))
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func compile(t *testing.T, s *scene.Scene) *reference.Plan {
	t.Helper()
	plan, err := reference.Compile(s, nil)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func run(t *testing.T, plan *reference.Plan, hazards bool) *reference.Result {
	t.Helper()
	result, err := plan.Run(t.Context(), reference.Options{Profile: scene.DefaultProfile(), Hazards: hazards})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// computeScene dispatches workgroups of 64 over a buffer of words, bound to the block Words.
func computeScene(t *testing.T, groups, words int, source string) *scene.Scene {
	t.Helper()
	return load(t, fmt.Sprintf(`
buffers: {words: {length: %d}}
programs: {main: {compute: %q}}
steps: [{dispatch: {program: main, groups: [%d], bind: {Words: words}}}]
`, words, "#version 450\nlayout(local_size_x = 64) in;\n"+source, groups))
}

func rules(result *reference.Result) (list []scene.RuleID) {
	for _, hazard := range result.Hazards {
		list = append(list, hazard.Rule)
	}
	return list
}
