package shadertest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/internal/comment"
	"github.com/glcheck/glcheck/scene"
)

// Old names are replaced through macros, so that the test's own lines stay as they are.

// The inputs that `draw rect` feeds, and the uniform that `ortho` sets.
const (
	positionInput     = "piglit_vertex"
	texCoordInput     = "piglit_texcoord"
	projectionUniform = "piglit_projection"
)

// generated returns lines of the importer's own.
func generated(origin scene.Position, text ...string) []scene.Line {
	origin.Column = 0
	lines := make([]scene.Line, len(text))
	for i := range text {
		lines[i] = scene.Line{Text: text[i], Origin: origin}
	}
	return lines
}

func passthrough(origin scene.Position) scene.Shader {
	return scene.Shader{Stage: scene.Vertex, Lines: generated(origin, "void main() { gl_Position = gl_Vertex; }")}
}

var (
	identifier       = regexp.MustCompile(`\w+`)
	versionDirective = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*version[ \t]+(\d+)`)
	vertexInput      = regexp.MustCompile(`(?m)(?:^|[;)])\s*(?:in|attribute)\s+(?:(?:high|medium|low)p\s+)?\w+\s+(\w+)\s*[;,]`)
	redeclaration    = regexp.MustCompile(`((?:(?:flat|smooth|noperspective|centroid|invariant)\s+)*)\b(?:in|out|varying)\s+vec4\s+(gl_\w+)`)
)

// A source is a shader, with as much as can be known of it without compiling it.
type source struct {
	scene.Shader
	code               string         // with no comments, line for line
	mentions           map[string]int // by identifier
	redeclared         map[string]string
	version            int
	ownVersion         int // that of its #version, or 0
	prologue, epilogue []string
}

func newSource(shader scene.Shader, version int) *source {
	s := &source{Shader: shader, mentions: map[string]int{}, redeclared: map[string]string{}, version: version}
	s.code = comment.Blank(shader.Text())
	for _, name := range identifier.FindAllString(s.code, -1) {
		s.mentions[name]++
	}
	if match := versionDirective.FindStringSubmatch(s.code); match != nil {
		s.version, _ = strconv.Atoi(match[1])
		s.ownVersion = s.version
	}
	for _, match := range redeclaration.FindAllStringSubmatch(s.code, -1) {
		s.redeclared[match[2]] = strings.Join(strings.Fields(match[1]), " ") + " "
		s.mentions[match[2]]--
	}
	return s
}

func (s *source) add(format string, args ...any) {
	s.prologue = append(s.prologue, fmt.Sprintf(format, args...))
}

// replace defines a name away if the shader has it, and reports whether it does.
func (s *source) replace(name, replacement string) bool {
	bare, _, _ := strings.Cut(name, "(")
	_, found := s.mentions[bare]
	if found {
		s.add("#define %s %s", name, replacement)
	}
	return found
}

// storage returns the keyword for an input or an output in the shader's version.
func (s *source) storage(direction string) string {
	switch {
	case s.version >= 130:
		return direction
	case s.Stage == scene.Vertex && direction == "in":
		return "attribute"
	}
	return "varying"
}

// modernizeKeywords replaces what GLSL 4.20 took out of the core profile.
func (s *source) modernizeKeywords() {
	if s.version < 420 {
		return
	}
	s.replace("attribute", "in")
	s.replace("varying", map[scene.Stage]string{scene.Vertex: "out", scene.Fragment: "in"}[s.Stage])
	for _, variant := range []string{"", "Lod", "Proj", "ProjLod"} {
		s.replace("texture2D"+variant, "texture"+variant)
		s.replace("texture3D"+variant, "texture"+variant)
	}
	if s.replace("gl_FragColor", "piglit_FragColor") {
		s.add("out vec4 piglit_FragColor;")
	}
	if s.replace("gl_FragData", "piglit_FragData") {
		s.add("out vec4 piglit_FragData[gl_MaxDrawBuffers];")
	}
}

// modernizeInputs replaces the compatibility profile's matrices and vertex attributes.
func (s *source) modernizeInputs(old oldState) {
	if s.replace("ftransform()", "(gl_ProjectionMatrix * gl_Vertex)") {
		s.mentions["gl_ProjectionMatrix"]++
		s.mentions["gl_Vertex"]++
	}
	s.replace("gl_ModelViewMatrix", "mat4(1.0)")
	if combined := s.replace("gl_ModelViewProjectionMatrix", projectionUniform); s.replace("gl_ProjectionMatrix", projectionUniform) || combined {
		s.declare("mat4", projectionUniform, "")
	}
	if s.Stage != scene.Vertex {
		return
	}
	if !old.hasColor {
		s.replace("gl_Color", "vec4(1.0)")
	} else if s.replace("gl_Color", colorUniform) {
		s.declare("vec4", colorUniform, "")
	}
	for unit := 1; unit < maxTextureCoordinates; unit++ {
		if s.replace(fmt.Sprint("gl_MultiTexCoord", unit), texCoordUniform(unit)) {
			s.declare("vec4", texCoordUniform(unit), "")
		}
	}
	for _, input := range [][2]string{{"gl_Vertex", positionInput}, {"gl_MultiTexCoord0", texCoordInput}} {
		if s.replace(input[0], input[1]) && s.mentions[input[1]] == 0 {
			s.add("%s vec4 %s;", s.storage("in"), input[1])
			s.mentions[input[1]]++
		}
	}
}

// require makes a shader need an extension if it asks whether the driver has it. piglit
// would skip the test on a driver that lacks it, so the other branch must never count.
func (s *source) require(extensions []string) {
	for _, name := range extensions {
		if s.mentions[name] > 0 && regexp.MustCompile(`(?m)^[ \t]*#[ \t]*(el)?if.*\b`+regexp.QuoteMeta(name)+`\b`).MatchString(s.code) &&
			regexp.MustCompile(`#[ \t]*extension[ \t]+`+regexp.QuoteMeta(name)+`[ \t]*:[ \t]*enable`).MatchString(s.code) {
			s.add("#extension %s : require", name)
		}
	}
}

// finished returns the shader with a #version, and with its prologue ahead of the first declaration.
func (s *source) finished() scene.Shader {
	at, depth := 0, 0
	continued := false
	for i, text := range strings.Split(s.code, "\n")[:len(s.Lines)] {
		directive, isDirective := strings.CutPrefix(strings.TrimSpace(text), "#")
		if !isDirective && !continued && directive != "" {
			break
		}
		switch directive = strings.TrimSpace(directive); {
		case strings.HasPrefix(directive, "if"):
			depth++
		case strings.HasPrefix(directive, "endif"):
			depth--
		}
		continued = strings.HasSuffix(text, `\`)
		if directive != "" && depth == 0 && !continued && !opensComment(s.Lines[i].Text) {
			at = i + 1
		}
	}
	origin := s.Lines[0].Origin
	lines := slices.Concat(s.Lines[:at], generated(origin, s.prologue...), s.Lines[at:], generated(origin, s.epilogue...))
	if s.version != s.ownVersion {
		lines = slices.DeleteFunc(lines, func(l scene.Line) bool { return s.ownVersion != 0 && versionDirective.MatchString(l.Text) })
		lines = append(generated(origin, fmt.Sprint("#version ", s.version)), lines...)
	}
	return scene.Shader{Stage: s.Stage, Lines: lines}
}

func opensComment(text string) bool {
	return strings.Contains(comment.Strip(text), "/*")
}

type sources []*source

func (all sources) of(stage scene.Stage) sources {
	return slices.DeleteFunc(slices.Clone(all), func(s *source) bool { return s.Stage != stage })
}

func (all sources) mention(name string) bool {
	return slices.ContainsFunc(all, func(s *source) bool { return s.mentions[name] > 0 })
}

func (all sources) find(pattern *regexp.Regexp) (matches [][]string) {
	for _, s := range all {
		matches = append(matches, pattern.FindAllStringSubmatch(s.code, -1)...)
	}
	return matches
}

// positionInput returns the input that takes the corners of a rectangle, or "".
// Failing the usual name that is the first, which gets location 0.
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
