// Package scene holds the plain data that the rest of glcheck passes around, and reads it from scene files.
//
// A [Scene] says what to do: resources, GLSL programs, steps and checks. A [Capture] is what one side, driver
// or reference, ended up with. A [Profile] is one set of the choices that OpenGL leaves to an implementation.
//
// There are two ways to get a scene. [Loader.Load] reads a file, which holds one [Case] for each combination
// of its matrix. Or a Go program fills in the structs, starting from [NewImage] and [NewShader]; the examples
// of package glcheck do that. Either way [Scene.Validate] decides what is valid, and [Scene.Encode] writes the
// scene as a file.
//
// Pixel (0, 0) is the bottom left, as in OpenGL.
//
// Recordings find a scene by a digest that includes the names of these types' fields. So no field can be
// renamed, and the zero value of a new field must mean what scenes did without it.
package scene

import (
	"fmt"
	"maps"
)

// A Scene is a self-contained piece of OpenGL work.
type Scene struct {
	About    string
	Rules    []RuleID // the rules that the scene tests
	Buffers  map[string]*Buffer
	Images   map[string]*Image
	Programs map[string]*Program
	Steps    []Step
	Checks   []Check
	Goldens  []Golden

	// Control holds the defines that remove the scene's protection against a
	// race. It is empty if the scene has no control.
	Control map[string]string

	// SubgroupSizes lists the sizes that the scene is meant for. Empty means all.
	SubgroupSizes []int

	// MustCompile narrows [Program.ExpectLinkError]: each shader must be valid by itself,
	// so that a slip in one cannot pass for the error that is meant.
	MustCompile bool

	// Allow holds the waivers of the scene file. Those in GLSL comments stay in the shaders.
	Allow []Waiver

	// Warnings are the loader's remarks on valid input, such as a value that it had to change.
	Warnings []Finding

	// Timed asks a driver for [Capture.StepTimes], and not for the resources that
	// a check ignores. No file can set it: a timer query may hide a race.
	Timed bool
}

// A Case is one scene of a file: the whole file, or one combination of its matrix.
type Case struct {
	ID string

	// Load builds the scene. Cases are built on demand because a long run
	// could not hold the resources of all of them at once.
	Load func() (*Scene, error)

	// LoadIf is like Load, but asks before it allocates the content of the resources. It calls admit with the
	// scene, whose Data fields are still empty, and the number of bytes that they will take. If admit returns
	// an error, so does LoadIf. It may be nil.
	LoadIf func(admit func(s *Scene, contentBytes int) error) (*Scene, error)
}

// BufferNames returns the names of the buffers, sorted.
func (s *Scene) BufferNames() []string { return sortedKeys(s.Buffers) }

// ImageNames returns the names of the images, sorted.
func (s *Scene) ImageNames() []string { return sortedKeys(s.Images) }

// ProgramNames returns the names of the programs, sorted.
func (s *Scene) ProgramNames() []string { return sortedKeys(s.Programs) }

// Initial returns a fresh copy of the initial content of a buffer or an image.
func (s *Scene) Initial(resource string) Words {
	if buffer := s.Buffers[resource]; buffer != nil {
		return buffer.Initial()
	}
	return s.Images[resource].Initial()
}

// WithControl returns a copy of the scene whose programs have the control's defines.
func (s *Scene) WithControl() *Scene {
	control := *s
	control.Control = nil
	control.Programs = make(map[string]*Program, len(s.Programs))
	for name, program := range s.Programs {
		changed := *program
		changed.Defines = map[string]string{}
		maps.Copy(changed.Defines, program.Defines)
		maps.Copy(changed.Defines, s.Control)
		control.Programs[name] = &changed
	}
	return &control
}

// A Position is a place in a file. Lines and columns count from 1; 0 means unknown.
type Position struct {
	File   string
	Line   int
	Column int
}

func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// An Error is a fault in a scene file or a shader.
type Error struct {
	Position
	Message string
	Excerpt string // the offending line, if known
	Rule    RuleID // the rule that forbids the input, if one does

	// Unsupported marks input that is valid but that glcheck cannot run.
	Unsupported bool
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Message
	}
	return e.Position.String() + ": " + e.Message
}
