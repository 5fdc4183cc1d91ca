// Package suite holds glcheck's built-in cases. They are ordinary scene files,
// one for each family, in a folder for each group.
package suite

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/shaders"
)

//go:embed */*
var files embed.FS

// Files returns the scene files and shaders of the cases, under the names that their positions have.
func Files() fs.FS { return files }

// groups are in the order in which they run.
var groups = []string{"interlock", "mask", "compact", "indirect", "combined"}

// Cases returns the conformance cases, with ids such as
// interlock/order/mode=pixel,samples=4. No scene is built until it is loaded.
func Cases() ([]scene.Case, error) { return load(groups...) }

// Timings returns scenes that measure a GPU's speed. They are too large for the
// reference, and are no part of [Cases].
func Timings() ([]scene.Case, error) { return load("timing") }

func load(folders ...string) ([]scene.Case, error) {
	loader := scene.Loader{FS: files, Library: shaders.Library()}
	var all []scene.Case
	for _, folder := range folders {
		families, err := fs.Glob(files, folder+"/*.yaml")
		if err != nil {
			return nil, err
		}
		for _, family := range families {
			cases, err := loader.Load(family)
			if err != nil {
				return nil, err
			}
			for _, c := range cases {
				c.ID = strings.Replace(c.ID, ".yaml", "", 1)
				all = append(all, c)
			}
		}
	}
	return all, nil
}
