// Package shadertest imports the .shader_test files of piglit, Mesa's test suite.
//
// Such a file holds shaders and a script of stateful commands. The importer plays
// the script against a model of that state, and writes down each draw and
// dispatch as a self-contained step. Probes become checks; those that come
// before further work check a copy.
package shadertest

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/internal/rewrite"
	"github.com/glcheck/glcheck/scene/internal/textfile"
)

// Extension ends the name of a shader test.
const Extension = ".shader_test"

// Input past these limits is refused.
const (
	maxFileBytes     = 16 << 20
	maxResourceBytes = 256 << 20 // images and buffers, with their copies for probes
	maxBindings      = 1 << 20   // uniforms and resources, summed over all steps
	maxImageSide     = 4096
	maxUnit          = 255
	maxRequirements  = 256
)

// Read turns a shader test into a scene. File names it in positions. Errors are
// [*scene.Error], marked as unsupported for what a scene cannot express.
func Read(file string, r io.Reader) (s *scene.Scene, err error) {
	text, err := io.ReadAll(io.LimitReader(r, maxFileBytes+1))
	if err == nil && len(text) > maxFileBytes {
		err = fmt.Errorf("the file is over the limit of %d MiB", maxFileBytes>>20)
	}
	if err == nil {
		err = textfile.CheckEncoding(text)
	}
	if err != nil {
		return nil, &scene.Error{Position: scene.Position{File: file}, Message: err.Error()}
	}
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case *scene.Error:
			s, err = nil, recovered
		default:
			panic(recovered)
		}
	}()
	start := scene.Position{File: file, Line: 1, Column: 1}
	s = parse(start, scene.NewShader("", string(text), start).Lines).play()
	if fault, isInvalid := errors.AsType[*scene.Error](s.Validate()); isInvalid {
		fault.Position = cmp.Or(fault.Position, start)
		return nil, fault
	}
	return s, nil
}

// A test is a file, split into its sections.
type test struct {
	start         scene.Position
	version       int // of shaders that name none
	width, height int
	extensions    []string // that it requires
	shaders       []scene.Shader
	vertexData    []*line
	commands      []*line
}

const defaultWindowSide = 250

func parse(start scene.Position, lines []scene.Line) *test {
	t := &test{start: start, version: 110, width: defaultWindowSide, height: defaultWindowSide}
	for i := 0; i < len(lines); {
		header := newLine(lines[i])
		first := i + 1
		for i++; i < len(lines) && !strings.HasPrefix(lines[i].Text, "["); {
			i++
		}
		if strings.HasPrefix(header.Text, "[") {
			t.addSection(header, lines[first:i])
		}
	}
	if len(t.shaders) == 0 {
		panic(&scene.Error{Position: start, Message: "there is no [vertex shader], [fragment shader] or [compute shader] section"})
	}
	return t
}

func (t *test) addSection(header *line, body []scene.Line) {
	name, _, _ := strings.Cut(header.Text[1:], "]")
	switch name {
	case "require":
		for _, l := range meaningful(body) {
			t.require(l)
			if len(t.extensions) > maxRequirements {
				l.unsupported("tests that require more than %d extensions", maxRequirements)
			}
		}
	case "vertex shader", "fragment shader", "compute shader":
		t.shaders = append(t.shaders, scene.Shader{Stage: scene.Stage(strings.Fields(name)[0]), Lines: append(rewrite.Generated(header.Origin, ""), body...)})
	case "vertex shader passthrough":
		t.shaders = append(t.shaders, passthrough(header.Origin))
	case "vertex data":
		t.vertexData = meaningful(body)
	case "test":
		t.commands = append(t.commands, meaningful(body)...)
	default:
		for _, known := range []string{"geometry", "tessellation", "program", "spirv", "specializations", "include", "file"} {
			if strings.Contains(name, known) {
				header.unsupported("the section [%s]", name)
			}
		}
		header.fail("there is no section [%s]; %s", name, scene.Suggest(name, []string{"require", "vertex shader", "fragment shader", "compute shader", "vertex data", "test"}))
	}
}

// require notes a requirement. Limits need no note: a scene's needs follow from its shaders.
func (t *test) require(l *line) {
	switch {
	case l.accept("GL ES"), l.accept("GLSL ES"):
		l.unsupported("OpenGL ES")
	case l.accept("GL COMPAT"):
		l.unsupported("the compatibility profile")
	case l.accept("SSO"), l.accept("SEPARABLE PROGRAM"):
		l.unsupported("separable programs")
	case l.accept("SPIRV ONLY"):
		l.unsupported("SPIR-V")
	case strings.HasPrefix(l.words[0], "!"):
		l.unsupported("tests that need an extension to be absent")
	case l.accept("GLSL >="):
		t.version = int(100*l.float() + 0.5)
	case strings.HasPrefix(l.words[0], "GL_") && len(l.words) == 1 && !slices.Contains(t.extensions, l.words[0]):
		t.extensions = append(t.extensions, l.words[0])
	case l.accept("SIZE"):
		t.width, t.height = l.integer(1, maxImageSide), l.integer(1, maxImageSide)
	}
}
