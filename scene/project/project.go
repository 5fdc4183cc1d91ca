// Package project prepares shaders as the application that they belong to does. A file
// named glcheck.yaml says how, for the shaders in its folder and below: include paths,
// a prelude, defines, permutations, stages and waivers. docs/lint.md describes it.
package project

import (
	_ "embed"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/internal/textfile"
)

// FileName is the name of a project's settings, and FormatVersion the version of their format.
const (
	FileName      = "glcheck.yaml"
	FormatVersion = 1
)

// Schema is the JSON Schema of the settings.
//
//go:embed glcheck.schema.json
var Schema string

// A Finder gives each shader the settings of the nearest glcheck.yaml above it. It is
// a [scene.Project]. The zero value is ready, and it is safe for use by many goroutines.
// Faults in the settings are reported as [*scene.Error].
type Finder struct {
	Config       string   // if set, the settings of every shader are in this file
	IncludePaths []string // searched before those of the settings
	Prelude      string   // if set, a file that takes the place of the settings' prelude

	mutex   sync.Mutex
	configs map[string]lookup // by folder
}

type lookup struct {
	config *config
	err    error
}

// noConfig stands for the settings of a shader that belongs to no project.
var noConfig = &config{}

// IsSettings reports whether a file holds a project's settings, and so is no scene.
func IsSettings(file string) bool {
	if filepath.Base(file) != FileName {
		return false
	}
	c, err := readConfig(file)
	return c != nil || err != nil
}

func (f *Finder) configAt(folder string) (*config, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.Config != "" {
		folder = ""
	}
	found := f.search(folder)
	return found.config, found.err
}

func (f *Finder) search(folder string) lookup {
	found, known := f.configs[folder]
	if known {
		return found
	}
	file, parent := filepath.Join(folder, FileName), filepath.Join(folder, "..")
	if f.Config != "" {
		found.config, found.err = readConfig(f.Config)
	} else if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
		found.config, found.err = readConfig(file)
	}
	switch {
	case found != lookup{}:
	case f.Config != "":
		found.err = &scene.Error{Position: scene.Position{File: f.Config}, Message: "this is a scene, not a project's settings"}
	case textfile.Absolute(parent) == textfile.Absolute(folder):
		found.config = noConfig
	default:
		found = f.search(parent)
	}
	if f.configs == nil {
		f.configs = map[string]lookup{}
	}
	f.configs[folder] = found
	return found
}

// path returns the path from the project's root that patterns are matched against.
func (c *config) path(file string) string {
	if relative, err := filepath.Rel(c.absolute, textfile.Absolute(file)); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// Root returns the folder of the settings that apply to a folder, or "" if none do.
func (f *Finder) Root(folder string) (string, error) {
	c, err := f.configAt(folder)
	if err != nil {
		return "", err
	}
	return c.folder, nil
}

// Excludes reports whether the settings exclude a file or a folder.
func (f *Finder) Excludes(file string) (bool, error) {
	c, err := f.configAt(filepath.Dir(file))
	return err == nil && len(c.exclude) > 0 && c.exclude.match(c.path(file)), err
}

// UnusedPatterns returns a warning for each pattern of `stages` and `shaders` that matches
// none of the names of some units. Root is the folder of the settings.
func (f *Finder) UnusedPatterns(root string, names []string) (warnings []scene.Finding, err error) {
	c, err := f.configAt(root)
	if err != nil {
		return nil, err
	}
	var all globs
	for _, stage := range Stages() {
		all = append(all, c.stages[stage]...)
	}
	for _, r := range c.rules {
		all = append(all, r.files...)
	}
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = c.path(name)
	}
	for _, g := range all {
		if !slices.ContainsFunc(paths, g.MatchString) {
			warnings = append(warnings, scene.Finding{
				Position: g.position, Message: "the pattern `" + g.text + "` matches no shader",
				Mend: "a pattern with a slash starts at the folder of " + FileName,
			})
		}
	}
	return warnings, nil
}
