package scene

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/glcheck/glcheck/scene/internal/condition"
	"github.com/glcheck/glcheck/scene/internal/textfile"
)

// libraryFolder is how files of the shader library are named in positions.
const libraryFolder = "shaders"

type includedFile struct {
	name      string
	identity  string // the same for all paths to the file
	number    int    // unique among the shader's files
	inLibrary bool
	lines     []Line // nil until it is loaded
}

// A request is an #include directive.
type request struct {
	from, name        string
	angled, inLibrary bool
}

// An includeFinder finds the includes of one shader, and reads each once.
type includeFinder struct {
	loader Loader
	expansion

	found map[request]foundFile
	files map[string]*includedFile // by identity
}

type foundFile struct {
	*includedFile
	err error
}

func newIncludeFinder(l Loader, e expansion) *includeFinder {
	return &includeFinder{loader: l, expansion: e, found: map[request]foundFile{}, files: map[string]*includedFile{}}
}

func (f *includeFinder) root() *includedFile {
	var name string
	if len(f.Lines) > 0 {
		name = f.Lines[0].Origin.File
	}
	return &includedFile{name: name, identity: f.loader.identity(name), lines: f.rewritten(f.Lines)}
}

func (f *includeFinder) rewritten(lines []Line) []Line {
	if f.Rewrite == nil {
		return lines
	}
	lines = slices.Clone(lines)
	for i := range lines {
		lines[i].Text = f.Rewrite(lines[i].Text)
	}
	return lines
}

func (f *includeFinder) find(r request) (*includedFile, error) {
	found, known := f.found[r]
	if !known {
		found.includedFile, found.err = f.search(r)
		f.found[r] = found
	}
	return found.includedFile, found.err
}

// search tries the user's folders, then the library, and then the folders again in any
// letter case, as Windows would.
func (f *includeFinder) search(r request) (*includedFile, error) {
	name := strings.ReplaceAll(r.name, `\`, "/")
	var candidates []string
	if r.inLibrary {
		name = path.Join(path.Dir(r.from), name)
	} else {
		candidates = f.candidates(r.from, name, r.angled)
	}
	for _, candidate := range candidates {
		info, err := f.loader.stat(candidate)
		switch {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR), err == nil && info.IsDir():
		case err == nil && !info.Mode().IsRegular():
			return nil, errors.New("it is not a regular file")
		default:
			return f.file(candidate, false), err
		}
	}
	if library := f.loader.Library; library != nil {
		name = strings.TrimPrefix(path.Clean(name), libraryFolder+"/")
		if info, err := fs.Stat(library, name); err == nil && !info.IsDir() {
			return f.file(path.Join(libraryFolder, name), true), nil
		}
	}
	for _, candidate := range candidates {
		actual := f.loader.inAnyCase(candidate)
		if info, err := f.loader.stat(actual); err == nil && info.Mode().IsRegular() {
			return f.file(actual, false), nil
		}
	}
	switch {
	case len(f.IncludePaths) > 0:
		return nil, errors.New("it is neither beside this file nor on an include path")
	case f.loader.Library != nil:
		return nil, errors.New("it is neither beside this file nor in glcheck's library")
	}
	_, err := f.loader.stat(candidates[0])
	return nil, cmp.Or(err, errors.New("it is a folder"))
}

// candidates follows C: "name" is first sought beside the file, and <name> on the include paths.
// A name that starts with a slash is one of ARB_shading_language_include, or else absolute.
func (f *includeFinder) candidates(from, name string, angled bool) []string {
	beside := []string{f.loader.beside(from, name)}
	var onPaths []string
	for _, folder := range f.IncludePaths {
		onPaths = append(onPaths, filepath.Join(folder, name))
	}
	if angled || strings.HasPrefix(name, "/") {
		return append(onPaths, beside...)
	}
	return append(beside, onPaths...)
}

func (f *includeFinder) file(name string, inLibrary bool) *includedFile {
	identity := "library:" + name
	if !inLibrary {
		identity = f.loader.identity(name)
	}
	if f.files[identity] == nil {
		f.files[identity] = &includedFile{name: name, identity: identity, number: len(f.files) + 1, inLibrary: inLibrary}
	}
	return f.files[identity]
}

// identityOf returns the identity of the file in which a line was written. That differs from the file that
// holds the line if the shader has been expanded before.
func (f *includeFinder) identityOf(origin string, holder *includedFile) string {
	if origin == holder.name {
		return holder.identity
	}
	return f.file(origin, !f.loader.exists(origin)).identity
}

func (f *includeFinder) load(file *includedFile) (err error) {
	if file.lines != nil {
		return nil
	}
	var text []byte
	if file.inLibrary {
		text, err = fs.ReadFile(f.loader.Library, strings.TrimPrefix(file.name, libraryFolder+"/"))
	} else {
		text, err = f.loader.read(file.name, maxShaderBytes)
	}
	if err == nil {
		file.lines = f.rewritten(NewShader("", string(text), Position{file.name, 1, 1}).Lines)
	}
	return err
}

// hint returns advice for an include that was not found: a folder near the including file that does have it.
func (f *includeFinder) hint(from, name string, compiled condition.Truth) string {
	if f.loader.FS != nil || compiled != condition.True || f.loader.exists(f.loader.beside(from, name)) {
		return ""
	}
	const levels = 6
	folder := filepath.Dir(from)
	for range levels {
		for _, candidate := range []string{folder, filepath.Join(folder, "include")} {
			if f.loader.exists(filepath.Join(candidate, strings.ReplaceAll(name, `\`, "/"))) {
				return fmt.Sprintf("; add %s to the include paths, with -I or in glcheck.yaml", candidate)
			}
		}
		folder = filepath.Join(folder, "..")
	}
	return ""
}

func (l Loader) stat(name string) (info fs.FileInfo, err error) {
	if l.FS != nil {
		info, err = fs.Stat(l.FS, name)
	} else {
		info, err = os.Stat(name)
	}
	return info, textfile.WithoutPath(err)
}

func (l Loader) exists(name string) bool {
	_, err := l.stat(name)
	return err == nil
}

// identity returns the absolute path of a file, with links resolved as far as they lead.
func (l Loader) identity(name string) string {
	if l.FS != nil {
		return path.Clean(name)
	}
	name = textfile.Absolute(name)
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	return name
}

// inAnyCase returns the path that exists and differs from a name only in letter case, or "".
func (l Loader) inAnyCase(name string) string {
	parent := filepath.Dir(name)
	if l.exists(name) {
		return name
	}
	if l.FS != nil || parent == name {
		return ""
	}
	parent = l.inAnyCase(parent)
	if parent == "" {
		return ""
	}
	entries, _ := os.ReadDir(parent) // one that cannot be read has no match
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), filepath.Base(name)) {
			return filepath.Join(parent, entry.Name())
		}
	}
	return ""
}
