// Package glsltest tests the stages of the compiler on sources that carry their expected errors.
//
// A source in testdata is valid once its marked lines are left out. Each marked
// line is put back on its own, and must then give the error that it names:
//
//	int i = j;    // error: `j` is not declared
package glsltest

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

var mark = regexp.MustCompile(`// (error|unsupported): (.*)`)

// Stages holds the stages by the suffixes of files.
var Stages = map[string]scene.Stage{
	".vert": scene.Vertex, ".tesc": scene.TessControl, ".tese": scene.TessEvaluation, ".geom": scene.Geometry, ".frag": scene.Fragment, ".comp": scene.Compute,
}

// Shader returns a source as the content of a file, whose name gives the stage.
func Shader(file, source string) scene.Shader {
	return scene.NewShader(Stages[filepath.Ext(file)], source, scene.Position{File: file, Line: 1, Column: 1})
}

// A Variant is a source with one marked line, or with none.
type Variant struct {
	File, Source string
	Line         int // 0 for the valid one
	Unsupported  bool
	Want         string // a pattern for the rule and the message
}

// Variants returns those of the files that match a pattern.
func Variants(tb testing.TB, pattern string) (all []Variant) {
	tb.Helper()
	files, err := filepath.Glob(pattern)
	if len(files) == 0 {
		tb.Fatal("no test data:", err)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		lines := strings.Split(string(text), "\n")
		clean := slices.Clone(lines)
		for i := range clean {
			if mark.MatchString(clean[i]) {
				clean[i] = ""
			}
		}
		all = append(all, Variant{File: file, Source: strings.Join(clean, "\n")})
		for i, line := range lines {
			if match := mark.FindStringSubmatch(line); match != nil {
				source := strings.Join(slices.Concat(clean[:i], lines[i:i+1], clean[i+1:]), "\n")
				all = append(all, Variant{file, source, i + 1, match[1] == "unsupported", strings.TrimSpace(match[2])})
			}
		}
	}
	return all
}

// Run compiles each variant of some files, as it is and as an editor on Windows may save it.
func Run(tb testing.TB, pattern string, compile func(scene.Shader) error) {
	tb.Helper()
	for _, v := range Variants(tb, pattern) {
		for _, source := range []string{v.Source, "\ufeff" + strings.TrimRight(strings.ReplaceAll(v.Source, "\n", "\r\n"), "\r\n")} {
			err := compile(Shader(v.File, source))
			failure, ok := errors.AsType[*scene.Error](err)
			switch {
			case v.Line == 0 && err == nil:
			case !ok:
				tb.Errorf("%s:%d: want %q, got %v", v.File, v.Line, v.Want, err)
			case failure.Line != v.Line || failure.Unsupported != v.Unsupported ||
				!regexp.MustCompile(v.Want).MatchString(string(failure.Rule)+" "+failure.Message):
				tb.Errorf("%s:%d: want %q, got %v (unsupported: %v)", v.File, v.Line, v.Want, failure, failure.Unsupported)
			}
		}
	}
}
