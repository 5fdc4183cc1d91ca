package shadertest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/internal/rewrite"
)

// This file replaces the compatibility profile's names and vertex inputs. Package rewrite says how.

// The inputs that `draw rect` feeds, and the uniform that `ortho` sets.
const (
	positionInput     = "piglit_vertex"
	texCoordInput     = "piglit_texcoord"
	projectionUniform = "piglit_projection"
)

func passthrough(origin scene.Position) scene.Shader {
	return scene.Shader{Stage: scene.Vertex, Lines: rewrite.Generated(origin, "void main() { gl_Position = gl_Vertex; }")}
}

var (
	vertexInput   = regexp.MustCompile(`(?m)(?:^|[;)])\s*(?:in|attribute)\s+(?:(?:high|medium|low)p\s+)?\w+\s+(\w+)\s*[;,]`)
	redeclaration = regexp.MustCompile(`((?:(?:flat|smooth|noperspective|centroid|invariant)\s+)*)\b(?:in|out|varying)\s+vec4\s+(gl_\w+)`)
)

// A source is one of a test's shaders while it is rewritten. Its Uses do not count redeclarations of built-in varyings.
type source struct {
	*rewrite.Source
	redeclared map[string]string // the interpolation qualifiers of each built-in varying that it redeclares
	epilogue   []string
}

func newSource(shader scene.Shader, defaultVersion int) *source {
	s := &source{Source: rewrite.New(shader, defaultVersion), redeclared: map[string]string{}}
	for _, match := range redeclaration.FindAllStringSubmatch(s.Code, -1) {
		s.redeclared[match[2]] = strings.Join(strings.Fields(match[1]), " ") + " "
		s.Uses[match[2]]--
	}
	return s
}

var removedNames = rewrite.Removed{Prefix: "piglit_", DrawBuffers: "gl_MaxDrawBuffers", TextureShapes: []string{"2D", "3D"}}

// modernizeInputs replaces the compatibility profile's matrices and vertex attributes.
func (s *source) modernizeInputs(fixed fixedState) {
	s.Define("ftransform()", "(gl_ProjectionMatrix * gl_Vertex)")
	if s.Mentions("ftransform") {
		s.Uses["gl_ProjectionMatrix"]++
		s.Uses["gl_Vertex"]++
	}
	s.Define("gl_ModelViewMatrix", "mat4(1.0)") // no command changes it
	s.Define("gl_ModelViewProjectionMatrix", projectionUniform)
	s.Define("gl_ProjectionMatrix", projectionUniform)
	if s.Mentions("gl_ModelViewProjectionMatrix") || s.Mentions("gl_ProjectionMatrix") {
		s.declare("mat4", projectionUniform, "")
	}
	if s.Stage != scene.Vertex {
		return
	}
	if fixed.hasColor {
		s.replaceByUniform("gl_Color", "vec4", colorUniform, "")
	} else {
		s.Define("gl_Color", "vec4(1.0)")
	}
	for unit := 1; unit < maxTextureCoordinates; unit++ {
		s.replaceByUniform(fmt.Sprint("gl_MultiTexCoord", unit), "vec4", texCoordUniform(unit), "")
	}
	s.replaceByInput("gl_Vertex", positionInput)
	s.replaceByInput("gl_MultiTexCoord0", texCoordInput)
}

// declare adds a uniform of the importer's own. The size is empty, or that of an array with its brackets.
func (s *source) declare(typeName, name, size string) {
	s.Add("uniform %s %s%s;", typeName, name, size)
	s.Uses[name]++
}

func (s *source) replaceByUniform(builtin, typeName, name, size string) {
	if s.Mentions(builtin) {
		s.Define(builtin, name)
		s.declare(typeName, name, size)
	}
}

// replaceByInput replaces a built-in attribute by an input, which the test may have declared itself.
func (s *source) replaceByInput(builtin, name string) {
	s.Define(builtin, name)
	if s.Mentions(builtin) && s.Uses[name] == 0 {
		s.Add("%s vec4 %s;", s.Storage(rewrite.In), name)
		s.Uses[name]++
	}
}

// require makes a shader need an extension if it asks whether the driver has it. piglit
// would skip the test on a driver that lacks it, so the other branch must never count.
func (s *source) require(extensions []string) {
	for _, name := range extensions {
		if s.Uses[name] > 0 && regexp.MustCompile(`(?m)^[ \t]*#[ \t]*(el)?if.*\b`+regexp.QuoteMeta(name)+`\b`).MatchString(s.Code) &&
			regexp.MustCompile(`#[ \t]*extension[ \t]+`+regexp.QuoteMeta(name)+`[ \t]*:[ \t]*enable`).MatchString(s.Code) {
			s.Add("#extension %s : require", name)
		}
	}
}

// finished returns the shader with its prologue and epilogue, and with the #version that those need.
func (s *source) finished() scene.Shader {
	origin := s.Lines[0].Origin
	lines := append(s.Finish().Lines, rewrite.Generated(origin, s.epilogue...)...)
	if s.Version != s.DeclaredVersion {
		lines = slices.DeleteFunc(lines, func(l scene.Line) bool { return s.DeclaredVersion != 0 && rewrite.VersionDirective.MatchString(l.Text) })
		lines = append(rewrite.Generated(origin, fmt.Sprint("#version ", s.Version)), lines...)
	}
	return scene.Shader{Stage: s.Stage, Lines: lines}
}

// A sources is the shaders of one program.
type sources []*source

func (all sources) of(stage scene.Stage) sources {
	return slices.DeleteFunc(slices.Clone(all), func(s *source) bool { return s.Stage != stage })
}

// mention reports whether any of the shaders uses a name.
func (all sources) mention(name string) bool {
	return slices.ContainsFunc(all, func(s *source) bool { return s.Uses[name] > 0 })
}

func (all sources) find(pattern *regexp.Regexp) (matches [][]string) {
	for _, s := range all {
		matches = append(matches, pattern.FindAllStringSubmatch(s.Code, -1)...)
	}
	return matches
}

// positionInput returns the input that takes the corners of a rectangle, or "" if there is none. If no input
// has piglit's usual name, it is the first one, which gets location 0.
func (all sources) positionInput() string {
	vertex := all.of(scene.Vertex)
	if vertex.mention(positionInput) {
		return positionInput
	}
	if inputs := vertex.find(vertexInput); len(inputs) > 0 {
		return inputs[0][1]
	}
	return ""
}
