// Package legacy rewrites the shaders of a traced program from the compatibility profile to the core profile.
// It replaces the built-in matrices, attributes and varyings by uniforms, inputs and outputs that the tracker
// feeds. A name with no replacement here, such as gl_LightSource, is left for the compiler to refuse.
package legacy

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/internal/rewrite"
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
	matrixName = regexp.MustCompile(`^gl_(ModelView|Projection|ModelViewProjection|Texture)Matrix(Inverse)?(Transpose)?$`)
)

var removedNames = rewrite.Removed{
	Prefix: Prefix, DrawBuffers: strconv.Itoa(scene.MaxDrawBufferCount), TextureShapes: []string{"1D", "2D", "3D", "Cube", "2DRect"},
}

// A Source is a shader that is being rewritten.
type Source struct {
	*rewrite.Source
	isES bool
}

// NewSource starts to rewrite a copy of a shader.
func NewSource(shader scene.Shader) *Source {
	s := &Source{Source: rewrite.New(shader, 110)}
	s.isES = s.Version == 100 || s.Profile == "es"
	s.Edit(rewrite.VersionDirective, func(line string) string { return strings.Replace(line, "compatibility", "core", 1) })
	return s
}

// AddLayout adds a line with a layout qualifier, which GLSL before 1.40 has only by an extension.
func (s *Source) AddLayout(line string) {
	if s.Version < 140 {
		s.Prologue = slices.Insert(s.Prologue, 0, "#extension GL_ARB_uniform_buffer_object : enable")
	}
	s.Add("%s", line)
}

// Edit changes the text of each line whose code matches a pattern.
func (s *Source) Edit(pattern *regexp.Regexp, change func(line string) string) {
	for i, line := range s.CodeLines() {
		if pattern.MatchString(line) {
			s.Lines[i].Text = change(s.Lines[i].Text)
		}
	}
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
		s.ReplaceRemoved(removedNames)
		s.replaceShadowLookups()
	}
	replaceVaryings(sources)
}

// desktopVersions gives for each version of GLSL ES the first that has all of it. Precision qualifiers mean nothing there.
var desktopVersions = map[int]int{100: 130, 300: 330, 310: 450, 320: 450}

func (s *Source) replaceVersion() {
	if desktop := desktopVersions[s.Version]; desktop != 0 {
		s.Version = desktop
		s.Edit(rewrite.VersionDirective, func(string) string { return fmt.Sprint("#version ", desktop) })
	}
}

func (s *Source) replaceMatrices() {
	s.Define("ftransform()", "(gl_ModelViewProjectionMatrix * gl_Vertex)")
	if s.Mentions("ftransform") {
		s.Uses["gl_ModelViewProjectionMatrix"]++
		s.Uses["gl_Vertex"]++
	}
	for _, name := range slices.Sorted(maps.Keys(s.Uses)) {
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
		s.Define("gl_"+name, Prefix+name, fmt.Sprintf("%s %s %s;", s.Storage(rewrite.In), typ, Prefix+name))
	}
}

// replaceShadowLookups replaces shadow2D and its kin, which GLSL 4.20 took out of the core profile.
// They return what the default depth texture mode, GL_LUMINANCE, gives.
func (s *Source) replaceShadowLookups() {
	if s.Version < 420 {
		return
	}
	for _, shape := range removedNames.TextureShapes {
		for _, variant := range []string{"", "Proj"} {
			s.Define("shadow"+shape+variant+"(s, p)", "vec4(vec3(texture"+variant+"(s, p)), 1.0)")
		}
	}
}

// varyings lists the old varyings as each stage names them. Those with no input have no effect while two-sided
// colour and user clip planes are off, and the tracker runs no draw that has either on.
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
			case s.Stage == scene.Vertex && (s.Mentions("gl_"+old.output) || isRead):
				s.Define("gl_"+old.output, name)
				s.Add("%s "+old.declaration+";", s.Storage(rewrite.Out), name)
			case s.Stage == scene.Fragment && s.Mentions("gl_"+old.input):
				s.Define("gl_"+old.input, name)
				s.Add("%s "+old.declaration+";", s.Storage(rewrite.In), name)
			}
		}
	}
}
