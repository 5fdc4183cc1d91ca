// Package legacy rewrites shaders of the compatibility profile for the core profile.
//
// Old names become macros, so that findings still quote the program's own lines. What has no
// entry here, such as gl_LightSource, is left for the compiler to refuse.
package legacy

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/internal/comment"
	"github.com/glcheck/glcheck/scene"
)

// Prefix takes the place of gl_ in the name of an old attribute, matrix or varying.
const Prefix = "compat_"

// TextureUnits is the number of sets of texture coordinates.
const TextureUnits = 8

// Attributes lists the old vertex inputs, without their prefix.
var Attributes = []string{
	"Vertex", "Normal", "Color", "SecondaryColor", "FogCoord", "MultiTexCoord0", "MultiTexCoord1", "MultiTexCoord2",
	"MultiTexCoord3", "MultiTexCoord4", "MultiTexCoord5", "MultiTexCoord6", "MultiTexCoord7",
}

var (
	word          = regexp.MustCompile(`\w+`)
	versionLine   = regexp.MustCompile(`^\s*#\s*version\s+(\d+)\s*(\w*)`)
	matrixName    = regexp.MustCompile(`^gl_(ModelView|Projection|ModelViewProjection|Texture)Matrix(Inverse)?(Transpose)?$`)
	textureLookup = regexp.MustCompile(`^(texture|shadow)(?:1D|2D|3D|Cube|2DRect)((?:Proj)?(?:Lod)?)$`)
)

// A Source is a shader that is being rewritten.
type Source struct {
	scene.Shader
	code     []string // the lines, with no comments
	words    []string // sorted
	version  int
	isES     bool
	prologue []string
}

// NewSource starts to rewrite a shader, which stays as it is.
func NewSource(shader scene.Shader) *Source {
	code := comment.Blank(shader.Text())
	s := &Source{Shader: shader, code: strings.Split(code, "\n")[:len(shader.Lines)], words: word.FindAllString(code, -1), version: 110}
	s.Lines = slices.Clone(s.Lines)
	slices.Sort(s.words)
	s.words = slices.Compact(s.words)
	for i, line := range s.code {
		if match := versionLine.FindStringSubmatch(line); match != nil {
			s.version, _ = strconv.Atoi(match[1]) // the compiler will refuse a number that is too long
			s.isES = s.version == 100 || match[2] == "es"
			s.Lines[i].Text = strings.Replace(s.Lines[i].Text, "compatibility", "core", 1)
			break
		}
	}
	return s
}

// Mentions reports whether an identifier occurs outside comments.
func (s *Source) Mentions(name string) bool {
	_, found := slices.BinarySearch(s.words, name)
	return found
}

// Add puts a line ahead of the shader's first declaration.
func (s *Source) Add(format string, args ...any) {
	s.prologue = append(s.prologue, fmt.Sprintf(format, args...))
}

// AddLayout adds a line with a layout qualifier, which GLSL before 1.40 has only by an extension.
func (s *Source) AddLayout(line string) {
	if s.version < 140 {
		s.prologue = slices.Insert(s.prologue, 0, "#extension GL_ARB_uniform_buffer_object : enable")
	}
	s.Add("%s", line)
}

// Define replaces a name by a macro if the shader has it, and reports whether it does.
func (s *Source) Define(name, replacement string) bool {
	bare, _, _ := strings.Cut(name, "(")
	if s.Mentions(bare) {
		s.Add("#define %s %s", name, replacement)
	}
	return s.Mentions(bare)
}

// Edit changes the text of each line whose code matches a pattern.
func (s *Source) Edit(pattern *regexp.Regexp, change func(line string) string) {
	for i, line := range s.code {
		if pattern.MatchString(line) {
			s.Lines[i].Text = change(s.Lines[i].Text)
		}
	}
}

// Finish returns the shader with its added lines. They come after the directives at
// its top, since no declaration may precede an #extension.
func (s *Source) Finish() scene.Shader {
	at, depth, continued := 0, 0, false
	for i, line := range s.code {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' && !continued {
			break
		}
		switch name := word.FindString(line); {
		case continued:
		case strings.HasPrefix(name, "if"):
			depth++
		case name == "endif":
			depth--
		}
		continued = strings.HasSuffix(line, `\`)
		if line != "" && depth == 0 && !continued && !strings.Contains(comment.Strip(s.Lines[i].Text), "/*") {
			at = i + 1
		}
	}
	added := make([]scene.Line, len(s.prologue))
	for i, text := range s.prologue {
		added[i] = scene.Line{Text: text, Origin: s.Lines[max(at-1, 0)].Origin}
	}
	return scene.Shader{Stage: s.Stage, Lines: slices.Concat(s.Lines[:at], added, s.Lines[at:])}
}

// Modernize defines away the compatibility profile's names in the shaders of one program.
// It also turns GLSL ES into the desktop's, as a desktop driver does.
func Modernize(sources []*Source) {
	for _, s := range sources {
		if s.isES {
			s.replaceVersion()
		}
		s.replaceMatrices()
		if s.Stage == scene.Vertex {
			s.replaceAttributes()
		}
		if s.version >= 420 {
			s.replaceKeywords()
		}
	}
	replaceVaryings(sources)
}

// desktopVersions gives for each version of GLSL ES the first that has all of it. Precision qualifiers mean nothing there.
var desktopVersions = map[int]int{100: 130, 300: 330, 310: 450, 320: 450}

func (s *Source) replaceVersion() {
	if desktop := desktopVersions[s.version]; desktop != 0 {
		s.version = desktop
		s.Edit(versionLine, func(string) string { return fmt.Sprint("#version ", desktop) })
	}
}

// keyword returns how the shader's version spells "in" or "out".
func (s *Source) keyword(direction string) string {
	switch {
	case s.version >= 130:
		return direction
	case s.Stage == scene.Vertex && direction == "in":
		return "attribute"
	}
	return "varying"
}

func (s *Source) replaceMatrices() {
	if s.Define("ftransform()", "(gl_ModelViewProjectionMatrix * gl_Vertex)") {
		s.words = append(s.words, "gl_ModelViewProjectionMatrix", "gl_Vertex")
		slices.Sort(s.words)
		s.words = slices.Compact(s.words)
	}
	for _, name := range s.words {
		renamed := Prefix + strings.TrimPrefix(name, "gl_")
		switch match := matrixName.FindStringSubmatch(name); {
		case name == "gl_NormalMatrix":
			s.Add("uniform mat3 %s;", renamed)
		case match == nil:
			continue
		case match[1] == "Texture":
			s.Add("uniform mat4 %s[%d];", renamed, TextureUnits)
		default:
			s.Add("uniform mat4 %s;", renamed)
		}
		s.Define(name, renamed)
	}
}

func (s *Source) replaceAttributes() {
	for _, name := range Attributes {
		typ := "vec4"
		switch name {
		case "Normal":
			typ = "vec3"
		case "FogCoord":
			typ = "float"
		}
		if s.Define("gl_"+name, Prefix+name) {
			s.Add("%s %s %s;", s.keyword("in"), typ, Prefix+name)
		}
	}
}

// replaceKeywords replaces what GLSL 4.20 took out of the core profile.
func (s *Source) replaceKeywords() {
	s.Define("attribute", "in")
	if s.Stage == scene.Vertex {
		s.Define("varying", "out")
	} else {
		s.Define("varying", "in")
	}
	if s.Define("gl_FragColor", Prefix+"FragColor") {
		s.Add("out vec4 %sFragColor;", Prefix)
	}
	if s.Define("gl_FragData", Prefix+"FragData") {
		s.Add("out vec4 %sFragData[%d];", Prefix, scene.MaxDrawBufferCount)
	}
	for _, name := range s.words {
		switch match := textureLookup.FindStringSubmatch(name); {
		case match == nil:
		case match[1] == "texture":
			s.Define(name, "texture"+match[2])
		case !strings.HasSuffix(name, "Lod"):
			s.Define(name+"(s, p)", "vec4(vec3(texture"+match[2]+"(s, p)), 1.0)")
		}
	}
}

// varyings lists the old varyings as each stage names them. Those with no input lead nowhere
// while two-sided colour and user clip planes are off.
var varyings = []struct{ output, input, declaration string }{
	{"FrontColor", "Color", "vec4 %s"},
	{"FrontSecondaryColor", "SecondaryColor", "vec4 %s"},
	{"TexCoord", "TexCoord", "vec4 %s[" + strconv.Itoa(TextureUnits) + "]"},
	{"FogFragCoord", "FogFragCoord", "float %s"},
	{"BackColor", "", "vec4 %s"},
	{"BackSecondaryColor", "", "vec4 %s"},
	{"ClipVertex", "", "vec4 %s"},
}

var redeclaration = regexp.MustCompile(`^\s*(varying|in|out)\s+(vec4|float)\s+gl_(TexCoord|FogFragCoord|\w*Color)\s*(\[[^]]*\])?\s*;`)

func replaceVaryings(sources []*Source) {
	for _, s := range sources {
		s.Edit(redeclaration, func(line string) string { return redeclaration.ReplaceAllString(line, "") })
	}
	for _, old := range varyings {
		name := Prefix + old.output
		isRead := slices.ContainsFunc(sources, func(s *Source) bool { return s.Stage == scene.Fragment && s.Mentions("gl_"+old.input) })
		for _, s := range sources {
			// An old varying may be read although nothing writes it, so the vertex shader declares it anyway.
			switch {
			case s.isES:
			case s.Stage == scene.Vertex && (s.Define("gl_"+old.output, name) || isRead):
				s.Add("%s "+old.declaration+";", s.keyword("out"), name)
			case s.Stage == scene.Fragment && s.Define("gl_"+old.input, name):
				s.Add("%s "+old.declaration+";", s.keyword("in"), name)
			}
		}
	}
}
