// Package starter makes the scenes that `glcheck init` writes: small working examples, and
// scenes around the user's own shaders.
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
	contents := map[string][]byte{filepath.Join(folder, schemaFile): []byte(scene.Schema)}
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
