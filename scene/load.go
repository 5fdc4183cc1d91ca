package scene

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/glcheck/glcheck/scene/internal/tree"
)

// FormatVersion is the version of the scene file format.
const FormatVersion = 1

// A Loader reads scene files and the files that they name.
type Loader struct {
	FS      fs.FS // nil: the operating system's files
	Library fs.FS // searched for an #include that is not beside the including file
}

// Load reads a scene file and returns its cases. Faults in the file are
// reported as [*Error], here or by [Case.Load].
func (l Loader) Load(file string) ([]Case, error) {
	text, err := l.read(file, maxSceneBytes)
	if err != nil {
		return nil, &Error{Position: Position{File: file}, Message: err.Error()}
	}
	return l.Parse(file, text)
}

// Parse is like [Loader.Load] for a file that has been read.
func (l Loader) Parse(file string, text []byte) (cases []Case, err error) {
	defer catch(&err)
	root := parseScene(file, text)
	for _, c := range tree.Cases(root) {
		loadIf := func(admit func(*Scene, int) error) (s *Scene, err error) {
			defer catch(&err)
			return l.decode(file, c.Tree(root), admit)
		}
		load := func() (*Scene, error) { return loadIf(func(*Scene, int) error { return nil }) }
		cases = append(cases, Case{ID: file + c.Suffix(), Load: load, LoadIf: loadIf})
	}
	return cases, nil
}

// LoadShader reads a GLSL file and expands its includes.
func (l Loader) LoadShader(stage Stage, file string) (Shader, error) {
	text, err := l.read(file, maxShaderBytes)
	if err != nil {
		return Shader{}, &Error{Position: Position{File: file}, Message: err.Error()}
	}
	return l.expand(NewShader(stage, string(text), Position{file, 1, 1}), new(sourceSize))
}

// beside resolves a path that was written in a file. Scenes travel between
// systems, so both kinds of slash separate folders.
func (l Loader) beside(file, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	switch {
	case l.FS != nil:
		return path.Join(path.Dir(file), name)
	case filepath.IsAbs(name):
		return name
	}
	return filepath.Join(filepath.Dir(file), name)
}

// open opens a file. Its errors, like those of read, do not repeat the name.
func (l Loader) open(name string) (file fs.File, err error) {
	if l.FS != nil {
		file, err = l.FS.Open(name)
	} else {
		file, err = os.Open(name)
	}
	return file, withoutPath(err)
}

func (l Loader) read(name string, limit int) ([]byte, error) {
	file, err := l.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(content) > limit {
		return nil, fmt.Errorf("the file is over the limit of %d MiB", limit>>20)
	}
	return content, withoutPath(err)
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
