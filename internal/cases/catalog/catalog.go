// Package catalog turns what a user names, be it a file, a folder or a pattern
// over the built-in suite, into cases.
package catalog

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/glcheck/glcheck/internal/cases/pattern"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/project"
	"github.com/glcheck/glcheck/scene/shadertest"
	"github.com/glcheck/glcheck/suite"
)

// ResultsFolder is where a run writes by default. It is never searched for scenes.
const ResultsFolder = "glcheck-results"

var builtIn = sync.OnceValues(suite.Cases)

// A Finder finds cases.
type Finder struct {
	Loader scene.Loader

	// PassedOver, if set, is told of each file in a folder that might have been a case, and is not taken for one.
	PassedOver func(file, why string)
}

// Find is [Finder.Find] for a caller that need not know which files are passed over.
func Find(loader scene.Loader, arguments ...string) ([]scene.Case, error) {
	return Finder{Loader: loader}.Find(arguments...)
}

// Find returns the cases that the arguments name, in order and each once. With
// no argument that is the built-in suite. An argument that names nothing is an
// error. A file that cannot be read becomes a case that fails to load, so that
// it gets a verdict like any other.
func (f Finder) Find(arguments ...string) ([]scene.Case, error) {
	if len(arguments) == 0 {
		cases, err := builtIn()
		return slices.Clone(cases), err
	}
	var all []scene.Case
	seen := map[string]bool{}
	for _, argument := range arguments {
		cases, err := f.find(argument)
		if err != nil {
			return nil, err
		}
		for _, c := range cases {
			if id := pattern.Normal(c.ID); !seen[id] {
				seen[id] = true
				all = append(all, c)
			}
		}
	}
	return all, nil
}

// find tries an argument as a file, a folder, a pattern over ids and a glob over files, in that order.
func (f Finder) find(argument string) ([]scene.Case, error) {
	info, statErr := os.Stat(argument)
	_, linkErr := os.Lstat(argument)
	isBrokenLink := statErr != nil && linkErr == nil // becomes a case that fails to load
	if isBrokenLink || statErr == nil && !info.IsDir() {
		return f.readFile(argument), nil
	}
	if statErr == nil {
		// A folder with no scenes does not hide the group of the same name.
		cases, err := f.readFolder(argument, map[string]bool{})
		if len(cases) > 0 || err != nil {
			return cases, err
		}
	}
	known, err := builtIn()
	if err != nil {
		return nil, err
	}
	if file := leadingFile(argument); file != "" {
		// The pattern chooses among this file's cases. If the file cannot be parsed, that is the thing to report.
		known = f.readFile(file)
		if known[0].ID == file {
			if _, err := known[0].Load(); err != nil {
				return known, nil
			}
		}
	}
	if cases := matching(known, argument); len(cases) > 0 {
		return cases, nil
	}
	if statErr == nil {
		return nil, fmt.Errorf("the folder %s holds no scene files", argument)
	}
	// Windows leaves globs to the program.
	files, _ := filepath.Glob(argument)
	files = slices.DeleteFunc(files, func(file string) bool { return !f.takes(file) })
	if len(files) > 0 {
		return f.Find(files...)
	}
	return nil, fmt.Errorf("%q is no file or folder and matches no case; `glcheck list` shows the ids", argument)
}

// leadingFile returns the file of an id such as blend.yaml/samples=4, or "".
func leadingFile(id string) string {
	for i := range len(id) {
		if id[i] == '/' {
			if info, err := os.Stat(id[:i]); err == nil && !info.IsDir() && hasSceneExtension(id[:i]) {
				return id[:i]
			}
		}
	}
	return ""
}

// matching returns the cases whose ids match a prefix or a glob. A whole id matches that case alone, so that
// samples=1 does not also select samples=16.
func matching(cases []scene.Case, text string) (matched []scene.Case) {
	if i := slices.IndexFunc(cases, func(c scene.Case) bool { return c.ID == text }); i >= 0 {
		return cases[i : i+1]
	}
	whole, family := pattern.New(text), pattern.New(text+"/*")
	for _, c := range cases {
		if text != "" && strings.HasPrefix(c.ID, text) || whole.Match(c.ID) || family.Match(c.ID) {
			matched = append(matched, c)
		}
	}
	return matched
}

// IsTrace reports whether an id names a trace file, such as game.trace or game.trace.br. Such a case cannot be
// loaded as one scene.
func IsTrace(id string) bool {
	return traceName.MatchString(id) && leadingFile(id) == "" // a matrix value may end in .trace too
}

var traceName = regexp.MustCompile(`(?i)\.trace(\.(br|gz|zst|zstd))?$`)

func (f Finder) readFile(file string) []scene.Case {
	if IsTrace(file) {
		return []scene.Case{failing(file, fmt.Errorf("%s is a trace, and not one scene", file))}
	}
	if strings.EqualFold(filepath.Ext(file), shadertest.Extension) {
		return []scene.Case{{ID: file, Load: func() (*scene.Scene, error) { return readShaderTest(file) }}}
	}
	cases, err := f.Loader.Load(file)
	if err != nil && project.HasShaderSuffix(file) {
		err = &scene.Error{
			Position: scene.Position{File: file},
			Message:  fmt.Sprintf("this is a shader, not a scene; `glcheck init --from %s` writes a scene that runs it, and `glcheck lint %[1]s` checks it alone", file),
		}
	}
	if err != nil {
		return []scene.Case{failing(file, err)}
	}
	return cases
}

// failing returns a case that fails to load.
func failing(file string, err error) scene.Case {
	return scene.Case{ID: file, Load: func() (*scene.Scene, error) { return nil, err }}
}

func readShaderTest(file string) (*scene.Scene, error) {
	text, err := os.Open(file)
	if err != nil {
		return nil, &scene.Error{Message: err.Error()}
	}
	defer text.Close()
	return shadertest.Read(file, text)
}

// Source returns the text of a scene file that a position names: the user's, or else a built-in one.
func Source(file string) ([]byte, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return fs.ReadFile(suite.Files(), file)
	}
	return text, nil
}
