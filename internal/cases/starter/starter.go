// Package starter makes the scenes that `glcheck init` writes.
//
// [Write] copies one of the small examples under scenes/. [From] writes a scene around the user's own shaders.
// Their declarations say which resources and uniforms they need, but not which sizes and values suit them. So
// a draft of the scene guesses those from types and names, and a search changes one guess at a time, runs the
// reference, and keeps the draft with the fewest faults.
package starter

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/glcheck/glcheck/internal/output/atomicfile"
	"github.com/glcheck/glcheck/scene"
)

//go:embed scenes
var scenes embed.FS

const schemaFile = "scene.schema.json"

// Kinds names the scenes.
var Kinds = []string{"blend", "mask", "cull", "hiz"}

// Write writes a scene, its shaders and the schema into a folder, and returns
// their paths. If that would change a file, it writes nothing.
func Write(kind, folder string) ([]string, error) {
	if !slices.Contains(Kinds, kind) {
		return nil, fmt.Errorf("there is no starter %q; %s", kind, scene.Suggest(kind, Kinds))
	}
	contents := map[string][]byte{}
	addSchema(contents, folder)
	names, _ := fs.Glob(scenes, "scenes/"+kind+"/*") // these files are part of the program
	for _, name := range names {
		contents[filepath.Join(folder, path.Base(name))], _ = scenes.ReadFile(name)
	}
	return writeNew(contents, "name another folder, as in `glcheck init "+kind+" FOLDER`")
}

// writeNew writes all files or, if one exists with other content, none. Advice says what to do then.
func writeNew(contents map[string][]byte, advice string) ([]string, error) {
	files := slices.Sorted(maps.Keys(contents))
	for _, file := range files {
		if _, err := os.Lstat(file); err != nil {
			continue
		}
		if existing, _ := os.ReadFile(file); !bytes.Equal(existing, contents[file]) {
			return nil, fmt.Errorf("%s exists already; %s", file, advice)
		}
	}
	for _, file := range files {
		if err := atomicfile.WriteBytes(file, contents[file]); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// addSchema adds the schema for editors to the files to write, unless the folder has one.
// That may be another release's, which is no reason to refuse.
func addSchema(contents map[string][]byte, folder string) {
	file := filepath.Join(folder, schemaFile)
	if _, err := os.Lstat(file); err != nil {
		contents[file] = []byte(scene.Schema)
	}
}
