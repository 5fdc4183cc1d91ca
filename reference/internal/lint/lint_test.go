package lint_test

import (
	"path/filepath"
	"regexp"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/link"
	"github.com/glcheck/glcheck/reference/internal/lint"
	"github.com/glcheck/glcheck/scene"
)

// A source in testdata names each finding on its line, and has no others.
func TestFindingsAreOnTheirLines(t *testing.T) {
	mark := regexp.MustCompile(`// ([A-Z]+-\d+: .*)`)
	files, err := filepath.Glob("testdata/*.*")
	if len(files) == 0 {
		t.Fatal("no test data:", err)
	}
	for _, file := range files {
		source, err := scene.Loader{}.LoadShader(map[string]scene.Stage{".frag": scene.Fragment, ".comp": scene.Compute}[filepath.Ext(file)], file)
		if err != nil {
			t.Fatal(err)
		}
		shader, err := link.Shader(source)
		if err != nil {
			t.Fatal(err)
		}
		found := map[int]string{}
		for _, f := range lint.Shader(shader) {
			found[f.Line] += string(f.Rule) + ": " + f.Message
		}
		for _, line := range source.Lines {
			want := "^$"
			if match := mark.FindStringSubmatch(line.Text); match != nil {
				want = regexp.MustCompile(`: `).ReplaceAllString(match[1], ": .*")
			}
			if got := found[line.Origin.Line]; !regexp.MustCompile(want).MatchString(got) {
				t.Errorf("%s: want %q, got %q", line.Origin, want, got)
			}
		}
	}
}
