package suite_test

import (
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/glcheck/glcheck/internal/rules"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/shaders"
	"github.com/glcheck/glcheck/suite"
)

var allCases = sync.OnceValues(suite.Cases)

// cases returns the cases whose ids start with a prefix. There must be some.
func cases(t *testing.T, prefix string) (chosen []scene.Case) {
	t.Helper()
	all, err := allCases()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range all {
		if strings.HasPrefix(c.ID, prefix) {
			chosen = append(chosen, c)
		}
	}
	if len(chosen) == 0 {
		t.Fatalf("no case starts with %s", prefix)
	}
	return chosen
}

func scenes(t *testing.T, prefix string) iter.Seq2[string, *scene.Scene] {
	return func(yield func(string, *scene.Scene) bool) {
		for _, c := range cases(t, prefix) {
			s, err := c.Load()
			if err != nil {
				t.Fatalf("%s: %v", c.ID, err)
			}
			if !yield(c.ID, s) {
				return
			}
		}
	}
}

func TestIDsCanBeTyped(t *testing.T) {
	ids := map[string]bool{}
	for _, c := range cases(t, "") {
		if ids[c.ID] || strings.ContainsAny(c.ID, " *?[#'\"") {
			t.Errorf("%s is not an id that one can type and find", c.ID)
		}
		ids[c.ID] = true
	}
}

func TestFamiliesSayWhatTheyCover(t *testing.T) {
	files, err := filepath.Glob("*/*.yaml")
	if err != nil || len(files) == 0 {
		t.Fatal(files, err)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasPrefix(string(text), "# Covers: ") || !strings.Contains(string(text), "\n# Leaves out: ") {
			t.Errorf("%s does not open with what it covers and what it leaves out", file)
		}
	}
}

func TestEveryDemandIsCited(t *testing.T) {
	cited := map[string]bool{}
	for id, s := range scenes(t, "") {
		if len(s.Rules) == 0 || s.About == "" {
			t.Errorf("%s lacks `about` or `rules`", id)
		}
		for _, rule := range s.Rules {
			if _, known := rules.Find(rule); !known {
				t.Errorf("%s cites %s, which is not a rule", id, rule)
			}
			cited[string(rule)] = true
		}
	}
	for _, rule := range rules.All() {
		if rule.Is(rules.Must) && !cited[rule.ID] {
			t.Errorf("no case cites %s", rule.ID)
		}
	}
}

func TestEveryLibraryFileIsUsed(t *testing.T) {
	used := map[string]bool{}
	for _, s := range scenes(t, "") {
		for _, program := range s.Programs {
			for _, shader := range program.Shaders {
				for _, line := range shader.Lines {
					used[line.Origin.File] = true
				}
			}
		}
	}
	files, err := fs.Glob(shaders.Library(), "*/*")
	if err != nil || len(files) == 0 {
		t.Fatal(files, err)
	}
	for _, file := range files {
		if !used["shaders/"+file] {
			t.Errorf("no case includes %s", file)
		}
	}
}

func TestShadersInTheManualCompile(t *testing.T) {
	manual, err := os.ReadFile("../docs/shaders.md")
	blocks := regexp.MustCompile("(?s)```glsl\n(.*?)```").FindAllStringSubmatch(string(manual), -1)
	if err != nil || len(blocks) == 0 {
		t.Fatal(blocks, err)
	}
	const vertex = "#version 450\nout vec4 tint; flat out int object;\nvoid main() { gl_Position = tint = vec4(object = 1); }"
	for _, block := range blocks {
		program := fmt.Sprintf("{vertex: %q, fragment: %q}", vertex, block[1])
		if strings.Contains(block[1], "compact/") {
			program = fmt.Sprintf("{compute: %q}", block[1])
		}
		found, err := scene.Loader{Library: shaders.Library()}.Parse("manual.yaml", []byte("{version: 1, programs: {main: "+program+"}}"))
		if err != nil {
			t.Fatal(err)
		}
		s, err := found[0].Load()
		if err == nil {
			_, err = reference.Compile(s, nil)
		}
		if err != nil {
			t.Errorf("%v\n%s", err, block[1])
		}
	}
}

func TestTimingsAreApartFromTheCases(t *testing.T) {
	timings, err := suite.Timings()
	if err != nil || len(timings) == 0 {
		t.Fatal(timings, err)
	}
	for _, c := range timings {
		if !strings.HasPrefix(c.ID, "timing/") {
			t.Errorf("%s is among the timings", c.ID)
		}
		if _, err := c.Load(); err != nil {
			t.Errorf("%s: %v", c.ID, err)
		}
	}
}
