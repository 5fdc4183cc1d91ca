package lint

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/catalog"
	"github.com/glcheck/glcheck/scene/project"
)

// A file is one that is to be checked.
type file struct {
	name    string
	isNamed bool // by the user, and not just met in a folder
}

// A walker gathers files, each once however many paths lead to it.
type walker struct {
	project *project.Finder
	files   []file
	seen    map[string]bool
	matched int // shaders that have been found, counting repeats
}

// findFiles returns the files that the arguments name. Of a folder or a glob it takes
// the shaders, and it is an error if there are none.
func findFiles(finder *project.Finder, arguments []string) ([]file, error) {
	w := walker{project: finder, seen: map[string]bool{}}
	for _, argument := range arguments {
		before := w.matched
		if err := w.addArgument(argument); err != nil {
			return nil, err
		}
		if w.matched == before {
			return nil, fmt.Errorf("%q names no shader file, and no folder with shaders; for names other than .vert, .frag or .comp, list `stages` in %s", argument, project.FileName)
		}
	}
	return w.files, nil
}

func (w *walker) addArgument(argument string) error {
	info, err := os.Stat(argument)
	switch {
	case err == nil && info.IsDir():
		return w.addFolder(argument, map[string]bool{})
	case err == nil:
		w.add(file{argument, true})
		return nil
	}
	matches, _ := filepath.Glob(argument) // Windows leaves globs to the program
	for _, match := range matches {
		if err := w.addEntry(match, map[string]bool{}); err != nil {
			return err
		}
	}
	return nil
}

// addFolder adds the shaders in a folder and below it. It follows links, which can form a circle, so visited
// holds the folders that it has read.
func (w *walker) addFolder(folder string, visited map[string]bool) error {
	if visited[identity(folder)] {
		return nil
	}
	visited[identity(folder)] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") || entry.Name() == catalog.ResultsFolder {
			continue
		}
		if err := w.addEntry(filepath.Join(folder, entry.Name()), visited); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) addEntry(name string, visited map[string]bool) error {
	if excluded, err := w.project.Excludes(name); excluded || err != nil {
		return err
	}
	// A shader that is a broken link goes on, to get an error of its own.
	info, err := os.Stat(name)
	switch {
	case err == nil && info.IsDir():
		return w.addFolder(name, visited)
	case err == nil && !info.Mode().IsRegular():
		return nil
	}
	isShader, err := w.project.IsShader(name)
	if isShader {
		w.add(file{name: name})
	}
	return err
}

func (w *walker) add(f file) {
	// A link under another name may give another stage.
	key := identity(f.name) + "\x00" + filepath.Base(f.name)
	if !w.seen[key] {
		w.files = append(w.files, f)
	}
	w.seen[key] = true
	w.matched++
}

// identity is the same for all paths to a file.
func identity(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		name = resolved
	}
	if absolute, err := filepath.Abs(name); err == nil {
		return absolute
	}
	return name
}
