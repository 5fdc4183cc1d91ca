package scene

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/glcheck/glcheck/scene/internal/textfile"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

// FormatVersion is the version of the scene file format.
const FormatVersion = 1

// A Loader reads scene files and the files that they name.
type Loader struct {
	FS      fs.FS // nil: the operating system's files
	Library fs.FS // searched for an #include that is not beside the including file

	Project  Project  // if set, it prepares the shaders
	Observer Observer // if set, it is told what scenes read from elsewhere

	sceneFile string // the one that is being read
}

// An Observer is told of each file that a scene reads from outside both its own folder
// and the working directory. It may be called many times, and from many goroutines.
type Observer interface {
	ReadOutside(sceneFile, file string)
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
	l.sceneFile = file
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
	content, section, err := l.readShader(stage, file)
	if err != nil {
		return Shader{}, &Error{Position: Position{File: file}, Message: err.Error()}
	}
	job, err := l.prepareFile(content, section)
	if err != nil {
		return Shader{}, err
	}
	job.total, job.openEnded = new(sourceSize), true
	return l.expand(job)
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
	// The user may give a pipe on the command line, but a scene that names one would wait for ever.
	if info, err := l.stat(name); err == nil && l.sceneFile != "" && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	if l.FS != nil {
		file, err = l.FS.Open(name)
		return file, textfile.WithoutPath(err)
	}
	file, err = os.Open(name)
	l.observe(name)
	return file, textfile.WithoutPath(err)
}

// observe tells the observer of a file that the scene names, if it exists and lies outside.
func (l Loader) observe(file string) {
	if l.Observer == nil || l.FS != nil || l.sceneFile == "" || !l.exists(file) {
		return
	}
	if !l.isWithin(filepath.Dir(l.sceneFile), file) && !l.isWithin(".", file) {
		l.Observer.ReadOutside(l.sceneFile, l.identity(file))
	}
}

func (l Loader) isWithin(folder, file string) bool {
	relative, err := filepath.Rel(l.identity(folder), l.identity(file))
	return err == nil && filepath.IsLocal(relative)
}

// read reads a text file.
func (l Loader) read(name string, limit int) ([]byte, error) {
	file, err := l.open(name)
	if err != nil {
		return nil, err
	}
	return textfile.Read(file, limit)
}
