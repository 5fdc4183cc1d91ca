package preprocess_test

import (
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/glsltest"
	"github.com/glcheck/glcheck/reference/internal/preprocess"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A target advertises GL_loud, and also offers GL_quiet.
type target struct{}

func (target) Offers(name string) bool { return name == "GL_loud" || name == "GL_quiet" }
func (target) Advertised() []string    { return []string{"GL_loud"} }

func run(shader scene.Shader) (result preprocess.Result, err error) {
	defer token.Catch(&err)
	preprocess.Run(shader, target{}, &result)
	return result, nil
}

func TestErrorsAreOnTheirLines(t *testing.T) {
	glsltest.Run(t, "testdata/*.*", func(shader scene.Shader) error {
		_, err := run(shader)
		return err
	})
}

// A | in a source stands for a new line.
func TestExpansion(t *testing.T) {
	for source, want := range map[string]string{
		"#define A B + A|#define B A|A":                              "A + A",
		"#define F(x) [x]|F F(F(1)) F|(2)":                           "F [ [ 1 ] ] [ 2 ]",
		"#define N 4|#define J(a, b) a ## b|J(vec, N) J(, N)":        "vecN 4",
		"#if 0|#error a|#elif 2 > 1 && !defined X|b|#else|c|#endif":  "b",
		"#version 330|#line 10 7|__LINE__ __FILE__ __VERSION__":      "10 7 330",
		"#version 150|#line 10|__LINE__":                             "11",
		"#version 330|#line 10 \"dir/a b.glsl\"|__LINE__":            "10",
		"#version 150|GL_core_profile GL_compatibility_profile":      "1 GL_compatibility_profile",
		"#version 150 compatibility|GL_compatibility_profile":        "1",
		"#extension GL_quiet : enable|GL_loud GL_quiet GL_other":     "1 GL_quiet GL_other",
		"#extension GL_quiet : require|GL_quiet":                     "1",
		"#ifdef GL_ES|precision mediump float;|#endif|uniform int a": "uniform int a",
	} {
		result, err := run(glsltest.Shader("a.vert", strings.ReplaceAll(source, "|", "\n")))
		var words []string
		for _, word := range result.Tokens {
			words = append(words, word.Text)
		}
		if got := strings.TrimSpace(strings.Join(words, " ")); got != want {
			t.Errorf("%s: got %q (%v), want %q", source, got, err, want)
		}
	}
}

func TestExtensionsAreEnabledAndDisabled(t *testing.T) {
	for source, want := range map[string]bool{
		"":                            false,
		"#extension GL_loud : enable": true,
		"#extension all : warn":       true,
		"#extension GL_loud : require\n#extension all : disable":     false,
		"#extension GL_loud : warn\n#extension GL_loud : disable":    false,
		"#extension GL_loud : warn\na\n#extension GL_loud : disable": true,
	} {
		if result, err := run(glsltest.Shader("a.vert", source)); err != nil || result.Extensions["GL_loud"] != want {
			t.Errorf("%q: enabled %v (%v), want %v", source, result.Extensions, err, want)
		}
	}
}
