package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"unicode"
)

// Includes are expanded here, once, so that the driver and the reference get
// the same text and no driver needs an include extension. Conditions are not
// evaluated: a file included under #if lands under that #if.

// A commentTracker follows block comments from line to line.
type commentTracker struct{ open bool }

// code returns a line without its comments.
func (c *commentTracker) code(line string) string {
	var code strings.Builder
	for i := 0; i < len(line); i++ {
		switch pair := line[i:min(i+2, len(line))]; {
		case c.open && pair == "*/", !c.open && pair == "/*":
			c.open = !c.open
			code.WriteByte(' ')
			i++
		case c.open:
		case pair == "//":
			return code.String()
		default:
			code.WriteByte(line[i])
		}
	}
	return code.String()
}

func directive(code string) (name, argument string) {
	rest, found := strings.CutPrefix(strings.TrimSpace(code), "#")
	if !found {
		return "", ""
	}
	rest = strings.TrimSpace(rest)
	after := strings.TrimLeftFunc(rest, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return rest[:len(rest)-len(after)], strings.TrimSpace(after)
}

var (
	includeArgument  = regexp.MustCompile(`^(?:"([^"]+)"|<([^>]+)>)$`)
	includeExtension = regexp.MustCompile(`^GL_(GOOGLE_include_directive|ARB_shading_language_include)\b`)
)

// libraryFolder is how files of the shader library are named in positions.
const libraryFolder = "shaders"

// A sourceSize counts the GLSL of a scene.
type sourceSize struct{ bytes, lines int }

type includer struct {
	loader     Loader
	total      *sourceSize
	found      map[[2]string]*includedFile // by the including file and the name
	lines      []Line
	size       int
	conditions int // open #if directives
	once       map[string]bool
}

// expand returns the shader with each #include replaced by the file.
func (l Loader) expand(shader Shader, total *sourceSize) (Shader, error) {
	in := includer{loader: l, total: total, found: map[[2]string]*includedFile{}, once: map[string]bool{}}
	err := in.add(shader.Lines, false, nil)
	return Shader{shader.Stage, in.lines}, err
}

func (in *includer) add(lines []Line, inLibrary bool, parents []string) error {
	var comments commentTracker
	for _, line := range lines {
		if in.size += len(line.Text) + 1; in.size > maxShaderBytes {
			return &Error{Position: line.Origin, Message: fmt.Sprintf("with its includes the shader is over the limit of %d MiB", maxShaderBytes>>20)}
		}
		in.total.bytes += len(line.Text)
		if in.total.lines++; in.total.lines > maxSourceLines || in.total.bytes > maxSourceBytes {
			return &Error{Position: line.Origin, Message: fmt.Sprintf("the scene's shaders are over the limit of %d lines or %d MiB", maxSourceLines, maxSourceBytes>>20)}
		}
		wasOpen := comments.open
		name, argument := directive(comments.code(line.Text))
		// A line that is replaced must leave block comments as it found them.
		keep := func(text string) { in.lines = append(in.lines, Line{text, line.Origin}) }
		switch {
		case name == "if" || name == "ifdef" || name == "ifndef":
			in.conditions++
		case name == "endif":
			in.conditions--
		case name == "pragma" && argument == "once":
			in.once[line.Origin.File] = true
		case name == "include", name == "extension" && includeExtension.MatchString(argument):
			if wasOpen {
				keep("*/")
			}
			if name == "include" {
				if err := in.include(line, argument, inLibrary, parents); err != nil {
					return err
				}
			}
			if comments.open {
				keep("/*")
			}
			continue
		}
		keep(line.Text)
	}
	return nil
}

func (in *includer) include(line Line, argument string, inLibrary bool, parents []string) error {
	// Under a condition that turns out false, a bad include does no harm.
	refuse := func(format string, args ...any) error {
		message := fmt.Sprintf(format, args...)
		if in.conditions > 0 {
			in.lines = append(in.lines, Line{"#error " + strings.NewReplacer(`"`, "", "'", "", `\`, "/").Replace(message), line.Origin})
			return nil
		}
		return &Error{Position: line.Origin, Message: message, Excerpt: line.Text}
	}
	match := includeArgument.FindStringSubmatch(argument)
	if match == nil {
		return refuse(`#include needs a "file" or a <file>`)
	}
	name := match[1] + match[2]
	key := [2]string{line.Origin.File, name}
	if in.found[key] == nil {
		in.found[key] = in.find(line.Origin.File, name, inLibrary)
	}
	included := in.found[key]
	if included.err != nil {
		return refuse("cannot include %s: %v", name, included.err)
	}
	file := included.name
	if in.once[file] {
		return nil
	}
	// A file with an include guard may come round once, and is then empty.
	repeats := 0
	for _, parent := range parents {
		if parent == file {
			repeats++
		}
	}
	switch {
	case repeats > 1:
		return refuse("%s includes itself", name)
	case len(parents) >= maxIncludeDepth:
		return refuse("includes nest deeper than the limit of %d", maxIncludeDepth)
	}
	return in.add(included.lines, included.inLibrary, append(parents, file))
}

type includedFile struct {
	name      string
	lines     []Line
	inLibrary bool
	err       error
}

func newIncludedFile(name string, text []byte, inLibrary bool, err error) *includedFile {
	return &includedFile{name, NewShader("", string(text), Position{name, 1, 1}).Lines, inLibrary, err}
}

// find looks beside the including file, then in the library.
func (in *includer) find(from, name string, inLibrary bool) *includedFile {
	libraryName := path.Join(path.Dir(from), name)
	if !inLibrary {
		file := in.loader.beside(from, name)
		text, err := in.loader.read(file, maxShaderBytes)
		if !errors.Is(err, fs.ErrNotExist) || in.loader.Library == nil {
			return newIncludedFile(file, text, false, err)
		}
		libraryName = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	}
	libraryName = strings.TrimPrefix(libraryName, libraryFolder+"/")
	text, err := fs.ReadFile(in.loader.Library, libraryName)
	if err != nil {
		err = errors.New("it is neither beside this file nor in glcheck's library")
	}
	return newIncludedFile(path.Join(libraryFolder, libraryName), text, true, err)
}
