package reference_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/reference/internal/glsltest"
	"github.com/glcheck/glcheck/scene"
)

// review sums up what is said about a shader.
func review(shader scene.Shader) string {
	report, err := reference.Review(shader)
	if failure, ok := errors.AsType[*scene.Error](err); ok && failure.Unsupported {
		return "unsupported: " + failure.Message
	} else if err != nil {
		return err.Error()
	}
	var lines []string
	for _, f := range report.Findings {
		lines = append(lines, fmt.Sprintf("%s at %d: %s", f.Rule, f.Line, f.Message))
	}
	for _, f := range report.Warnings {
		lines = append(lines, fmt.Sprintf("warning %s: %s", f.Rule, f.Message))
	}
	return strings.Join(lines, "\n")
}

func TestReviewIsNeitherNoisyNorSilent(t *testing.T) {
	for name, want := range map[string]string{
		"finding-beside-cube.frag": "^IL-6 at 12: `count` .* not coherent$",
		"no-main.frag":             "^LANG-2 at 1: .* empty .* no main function$",
		"resolve-pass.frag":        "^$",
		"unused-cube-sampler.frag": "^$",
		"vulkan.vert":              "^unsupported: .* Vulkan GLSL",
	} {
		shader, err := scene.Loader{}.LoadShader(glsltest.Stages[filepath.Ext(name)], "testdata/lint/"+name)
		if err != nil {
			t.Fatal(err)
		}
		if got := review(shader); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestReviewSaysWhenAShaderIsNotAWholeStage(t *testing.T) {
	for _, c := range []struct{ file, source, want string }{
		{"a.frag", "", "^LANG-2 at 1: .* empty"},
		{"a.frag", "float half_(float x) { return x / 2.0; }", "^warning LANG-2: .* no main function"},
		{"a.frag", "void f(); void main() { f(); }", `^warning LANG-2: f\(\) is declared but never defined$`},
		{"a.geom", "#version 150\nlayout(points) in; void main() {}", "^warning LANG-2: .* must declare its output"},
		{"a.tesc", "#version 400\nvoid main() {}", "^warning LANG-2: .* must declare its patch"},
		{"a.frag", "#version 310 es\nvoid main() {}", "^unsupported: .* GLSL ES$"},
		{"a.frag", "precision mediump float;", "^unsupported: .* GLSL ES"},
		{"a.comp", "// soon", "^LANG-2 at 1: .* empty"},
		{"a.frag", "#version 450\nuniform texture2D t;", "^unsupported: .* Vulkan GLSL"},
	} {
		if got := review(glsltest.Shader(c.file, c.source)); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%q: got %q, want %q", c.source, got, c.want)
		}
	}
}
