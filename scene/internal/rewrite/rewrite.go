// Package rewrite holds what the importers share to bring a shader of the compatibility profile
// into the core profile.
//
// A removed name is replaced by a macro, and whatever the macro needs is declared in a prologue.
// The author's own lines stay as they are, so findings can still quote them.
//
// Recordings find a scene by a hash of its shaders. A change to the text or the position of a
// prologue therefore makes the recordings of imported scenes stale.
package rewrite

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/internal/comment"
	"github.com/glcheck/glcheck/scene"
)

// VersionDirective matches a #version line. Its groups are the number and the profile.
var VersionDirective = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*version[ \t]+(\d+)[ \t]*(\w*)`)

var identifier = regexp.MustCompile(`\w+`)

// A Source is a shader that is being rewritten, with what can be known of it without compiling it.
type Source struct {
	scene.Shader
	Code string         // the text with its comments blanked, line for line
	Uses map[string]int // how often each identifier occurs in Code

	Version         int    // the version that the shader will have
	DeclaredVersion int    // the number in its #version, or 0 if it has none
	Profile         string // the word after that number

	Prologue []string
}

// New starts to rewrite a copy of a shader. The default version applies if it has no #version.
func New(shader scene.Shader, defaultVersion int) *Source {
	s := &Source{Shader: shader, Code: comment.Blank(shader.Text()), Uses: map[string]int{}, Version: defaultVersion}
	s.Lines = slices.Clone(s.Lines)
	for _, name := range identifier.FindAllString(s.Code, -1) {
		s.Uses[name]++
	}
	if match := VersionDirective.FindStringSubmatch(s.Code); match != nil {
		s.Version, _ = strconv.Atoi(match[1]) // the compiler will refuse a number that is too long
		s.DeclaredVersion, s.Profile = s.Version, match[2]
	}
	return s
}

// CodeLines returns Code with one element for each of the shader's lines.
func (s *Source) CodeLines() []string { return strings.Split(s.Code, "\n")[:len(s.Lines)] }

// Mentions reports whether an identifier occurs outside comments.
func (s *Source) Mentions(name string) bool {
	_, found := s.Uses[name]
	return found
}

// Add appends a line to the prologue.
func (s *Source) Add(format string, args ...any) {
	s.Prologue = append(s.Prologue, fmt.Sprintf(format, args...))
}

// Define replaces a name by a macro, and follows that with some declarations. It does nothing if
// the shader does not mention the name. The name may have a list of parameters.
func (s *Source) Define(name, replacement string, declarations ...string) {
	if bare, _, _ := strings.Cut(name, "("); s.Mentions(bare) {
		s.Add("#define %s %s", name, replacement)
		s.Prologue = append(s.Prologue, declarations...)
	}
}

// A Direction says whether a variable is an input or an output of its stage.
type Direction string

// The directions, spelt as their qualifiers are since GLSL 1.30.
const (
	In  Direction = "in"
	Out Direction = "out"
)

// Storage returns the storage qualifier of an input or an output in the shader's version.
func (s *Source) Storage(direction Direction) string {
	switch {
	case s.Version >= 130:
		return string(direction)
	case s.Stage == scene.Vertex && direction == In:
		return "attribute"
	}
	return "varying"
}

// Removed describes an importer's replacements for what GLSL 4.20 took out of the core profile.
type Removed struct {
	Prefix        string   // takes the place of gl_ in gl_FragColor and gl_FragData
	DrawBuffers   string   // the size of gl_FragData, as GLSL
	TextureShapes []string // such as "2D", for texture2D, texture2DLod and so on
}

// ReplaceRemoved replaces `attribute`, `varying`, the old texture functions and the old fragment
// outputs, if the shader's version has lost them.
func (s *Source) ReplaceRemoved(r Removed) {
	if s.Version < 420 {
		return
	}
	s.Define("attribute", string(In))
	s.Define("varying", string(map[scene.Stage]Direction{scene.Vertex: Out, scene.Fragment: In}[s.Stage]))
	for _, variant := range []string{"", "Lod", "Proj", "ProjLod"} {
		for _, shape := range r.TextureShapes {
			s.Define("texture"+shape+variant, "texture"+variant)
		}
	}
	color, data := r.Prefix+"FragColor", r.Prefix+"FragData"
	s.Define("gl_FragColor", color, "out vec4 "+color+";")
	s.Define("gl_FragData", data, "out vec4 "+data+"["+r.DrawBuffers+"];")
}
