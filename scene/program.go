package scene

import (
	"cmp"
	"slices"
	"strings"
)

// A Stage is a kind of shader.
type Stage string

// The stages that glcheck runs.
const (
	Vertex   Stage = "vertex"
	Fragment Stage = "fragment"
	Compute  Stage = "compute"
)

// The stages that glcheck checks, but does not run.
const (
	TessControl    Stage = "tess_control"
	TessEvaluation Stage = "tess_evaluation"
	Geometry       Stage = "geometry"
)

// A Program is a set of shaders that link together.
type Program struct {
	Position        Position
	Shaders         []Shader
	Defines         map[string]string
	ExpectLinkError bool // the program must fail to compile or to link

	// Outputs places fragment outputs that have no layout qualifier, as glBindFragDataLocationIndexed does.
	Outputs map[string]OutputLocation
}

// An OutputLocation is a draw buffer, and an Index of 1 for the second source of blending.
type OutputLocation struct{ Location, Index int }

// A Shader is the GLSL of one shader object, with its includes expanded.
type Shader struct {
	Stage Stage
	Lines []Line
}

// A Line is a line of GLSL and the place where its first character was written.
type Line struct {
	Text   string
	Origin Position
}

// Has reports whether the program has a shader of a stage.
func (p *Program) Has(stage Stage) bool {
	return slices.ContainsFunc(p.Shaders, func(s Shader) bool { return s.Stage == stage })
}

// Sources returns the shaders as both sides compile them: with the program's
// defines after the #version line.
func (p *Program) Sources() []Shader {
	var defines []Line
	for _, name := range sortedKeys(p.Defines) {
		defines = append(defines, Line{"#define " + name + " " + p.Defines[name], p.Position})
	}
	sources := slices.Clone(p.Shaders)
	for i, shader := range sources {
		at := shader.afterVersion()
		sources[i].Lines = slices.Concat(shader.Lines[:at], defines, shader.Lines[at:])
	}
	return sources
}

// afterVersion returns the index of the first line that may hold a directive
// other than #version.
func (s Shader) afterVersion() int {
	var comments commentTracker
	seen := false
	for i, line := range s.Lines {
		name, _ := directive(comments.code(line.Text))
		seen = seen || name == "version"
		if seen && !comments.open {
			return i + 1
		}
	}
	return 0
}

// Text returns the shader's source.
func (s Shader) Text() string {
	var text strings.Builder
	for _, line := range s.Lines {
		text.WriteString(line.Text)
		text.WriteByte('\n')
	}
	return text.String()
}

// NewShader splits source into lines. Origin is where the source starts; every
// line is taken to start in the same column.
func NewShader(stage Stage, source string, origin Position) Shader {
	source = cmp.Or(normalize(source), "\n") // an error in an empty shader needs a line to point at
	shader := Shader{stage, slices.Grow([]Line(nil), strings.Count(source, "\n"))}
	for line := range strings.Lines(source) {
		shader.Lines = append(shader.Lines, Line{strings.TrimSuffix(line, "\n"), origin})
		origin.Line++
	}
	return shader
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// normalize removes what editors add to a text: a byte-order mark and carriage returns.
func normalize(text string) string {
	return lineEnds.Replace(strings.TrimPrefix(text, "\ufeff"))
}
