package reference_test

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/reference/internal/glsltest"
	"github.com/glcheck/glcheck/scene"
)

var piglit = flag.String("piglit", "", "the `folder` of piglit, whose compiler tests are then run")

const knownDisagreements = "../testdata/piglit/compiler-known.txt"

// A compilerTest is a shader whose comments say whether it must compile.
type compilerTest struct {
	shader     scene.Shader
	version    float64
	extensions []string // those that the driver must have or, after a !, must lack
	valid      bool
	links      bool // it is judged after linking
}

var configLine = regexp.MustCompile(`(?m)^[\s/*]*(expect_result|glsl_version|require_extensions|check_link):(.*)$`)

func readCompilerTest(name, text string) (test compilerTest) {
	config, _, found := strings.Cut(text, "[end config]")
	if !found {
		return test
	}
	for _, match := range configLine.FindAllStringSubmatch(config, -1) {
		switch value := strings.TrimSpace(match[2]); match[1] {
		case "expect_result":
			test.valid = value == "pass"
		case "check_link":
			test.links = value == "true"
		case "require_extensions":
			test.extensions = strings.Fields(value)
		case "glsl_version":
			test.version, _ = strconv.ParseFloat(strings.TrimSuffix(value, "compatibility"), 64) // 0 for "3.00 es"
		}
	}
	test.shader = glsltest.Shader(name, text)
	return test
}

// applies picks the tests of desktop GLSL 1.30 and later that need only ARB extensions.
func (test compilerTest) applies() bool {
	isES := test.version >= 3 && test.version < 3.3
	return test.version >= 1.3 && !isES && !slices.ContainsFunc(test.extensions, func(name string) bool { return !strings.HasPrefix(name, "GL_ARB_") })
}

// disagreement says how the review of a test differs from what piglit expects, if it does.
func (test compilerTest) disagreement() string {
	report, err := reference.Review(test.shader)
	failure, _ := errors.AsType[*scene.Error](err)
	if late := slices.IndexFunc(report.Findings, func(f scene.Finding) bool { return f.Rule == "LANG-1" }); late >= 0 {
		err = errors.New(report.Findings[late].Message)
	}
	if test.links && len(report.Warnings) > 0 {
		err = errors.New(report.Warnings[0].Message)
	}
	switch {
	case failure != nil && failure.Unsupported, test.valid && err != nil:
		return err.Error()
	case !test.valid && err == nil:
		return "accepted"
	}
	return ""
}

func TestPiglitCompilerTests(t *testing.T) {
	if *piglit == "" {
		t.Skip("scripts/test-compiler runs these")
	}
	list, err := os.ReadFile(knownDisagreements)
	if err != nil {
		t.Fatal(err)
	}
	known := map[string]bool{}
	for line := range strings.Lines(string(list)) {
		known[strings.TrimSpace(line)] = true
	}
	total, disagreeing, root := 0, 0, os.DirFS(*piglit)
	err = fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || glsltest.Stages[filepath.Ext(name)] == "" {
			return err
		}
		text, err := fs.ReadFile(root, name)
		test := readCompilerTest(name, string(text))
		if !test.applies() {
			return err
		}
		total++
		problem := test.disagreement()
		if problem != "" {
			disagreeing++
		}
		if problem != "" && !known[name] {
			t.Errorf("%s: %s", name, strings.TrimPrefix(problem, name))
		} else if problem == "" && known[name] {
			t.Errorf("%s now agrees; take it out of %s", name, knownDisagreements)
		}
		return nil
	})
	if err != nil || total == 0 {
		t.Fatal("no compiler tests were read:", err)
	}
	fmt.Printf("lint agrees with %d of %d compiler tests (%.2f%%)\n", total-disagreeing, total, 100*float64(total-disagreeing)/float64(total))
}
