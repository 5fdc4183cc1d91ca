package catalog

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

var stageSuffixes = map[string]scene.Stage{
	".vert": scene.Vertex, ".vs": scene.Vertex, ".vsh": scene.Vertex,
	".frag": scene.Fragment, ".fs": scene.Fragment, ".fsh": scene.Fragment,
	".comp": scene.Compute, ".cs": scene.Compute, ".csh": scene.Compute,
}

func stageSuffix(file string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(file), ".glsl"))
}

// FindShaders returns the files that the arguments name. Of a folder or a glob
// it takes those whose names give a stage, and it is an error if there are none.
func FindShaders(arguments ...string) (files []string, err error) {
	for _, argument := range arguments {
		found, err := findShaders(argument)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%q names no shader file, and no folder with .vert, .frag or .comp files", argument)
		}
		files = append(files, found...)
	}
	return files, nil
}

func findShaders(argument string) (files []string, err error) {
	info, statErr := os.Stat(argument)
	switch {
	case statErr != nil: // Windows leaves globs to the program
		files, _ = filepath.Glob(argument)
	case !info.IsDir():
		return []string{argument}, nil
	default:
		err = fs.WalkDir(os.DirFS(argument), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return fmt.Errorf("in %s: %w", argument, err)
			case !entry.IsDir():
				files = append(files, filepath.Join(argument, name))
			case name != "." && strings.HasPrefix(entry.Name(), "."):
				return fs.SkipDir
			}
			return nil
		})
	}
	// Among other files, .cs is more likely C#.
	return slices.DeleteFunc(files, func(file string) bool { return stageSuffixes[stageSuffix(file)] == "" || filepath.Ext(file) == ".cs" }), err
}

// LoadShader reads a bare shader. Without a stage, its name must give one.
func LoadShader(file string, stage scene.Stage) (scene.Shader, error) {
	if stage == "" {
		stage = stageSuffixes[stageSuffix(file)]
	}
	if stage != "" {
		return Loader().LoadShader(stage, file)
	}
	err := &scene.Error{Position: scene.Position{File: file}, Message: "the name does not give the shader's stage; end it in .vert, .frag or .comp, or use --stage"}
	if slices.Contains([]string{".geom", ".gs", ".tesc", ".tese"}, stageSuffix(file)) {
		err.Message, err.Unsupported = "the reference does not support geometry and tessellation shaders", true
	}
	return scene.Shader{}, err
}
