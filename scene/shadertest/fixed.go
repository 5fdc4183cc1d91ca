package shadertest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/internal/rewrite"
)

// This file moves fixed functions of the compatibility profile into the shaders.

// The uniforms that stand for their state. Tests have names of their own that start with piglit_.
const (
	planesUniform    = "fixed_clip_planes" // as the script set them
	clippersUniform  = "fixed_clippers"    // the planes that are enabled
	colorUniform     = "fixed_current_color"
	twoSidedUniform  = "fixed_two_sided"
	depthModeUniform = "fixed_depth_mode"
)

const maxTextureCoordinates = 8

func texCoordUniform(unit int) string { return fmt.Sprint("fixed_current_texcoord", unit) }

// fixedState is the fixed-function state that a script uses at some point. The shaders are rewritten once,
// before the script is played, so they must be ready for all of it.
type fixedState struct {
	clipPlanes int   // one more than the highest that is enabled
	flat       *line // the command that turns flat shading on
	twoSided   *line // the command that turns two-sided colour on
	hasColor   bool  // the script sets the current colour
}

func (t *test) fixedState() (fixed fixedState) {
	fixed.flat, fixed.twoSided, fixed.hasColor = t.command("shade model flat"), t.command("enable "+twoSide), t.command("color") != nil
	for _, l := range t.commands {
		if index, isPlane := clipPlaneIndex(l.words[len(l.words)-1]); isPlane && l.words[0] == "enable" {
			fixed.clipPlanes = max(fixed.clipPlanes, index+1)
		}
	}
	return fixed
}

// leastVersion returns the first GLSL in which all that the shaders need can be written.
func (fixed fixedState) leastVersion(all sources) int {
	mentions := func(prefix string) bool {
		return slices.ContainsFunc(shadowLookups, func(f lookup) bool { return strings.HasPrefix(f.old, prefix) && all.mention(f.old) })
	}
	switch {
	case mentions("shadow2DRect"):
		return 140
	case fixed.clipPlanes > 0 || fixed.flat != nil || mentions("shadow"):
		return 130
	}
	return 0
}

// modernizeClipping gives the vertex stage a main that clips by the planes, unless it writes distances itself.
func modernizeClipping(vertex sources, planes int) {
	clipVertex := "gl_Position" // used if the shader has no gl_ClipVertex (GLSL 1.30, section 7.1)
	hasClipVertex := vertex.mention("gl_ClipVertex")
	for _, s := range vertex {
		s.replaceByUniform("gl_ClipPlane", "vec4", planesUniform, fmt.Sprintf("[%d]", maxClipPlanes))
		if hasClipVertex {
			clipVertex = "piglit_ClipVertex"
			s.Add("#define gl_ClipVertex %s", clipVertex)
			s.Add("vec4 %s;", clipVertex)
		}
	}
	i := slices.IndexFunc(vertex, func(s *source) bool { return s.Uses["main"] > 0 })
	if planes == 0 || i < 0 || vertex.mention("gl_ClipDistance") {
		return
	}
	s := vertex[i]
	s.declare("vec4", clippersUniform, fmt.Sprintf("[%d]", planes))
	s.Define("main", "piglit_main")
	s.epilogue = []string{"#undef main", "void main() {", "piglit_main();"}
	for i := range planes {
		s.epilogue = append(s.epilogue, fmt.Sprintf("gl_ClipDistance[%d] = dot(%s[%d], %s);", i, clippersUniform, i, clipVertex))
	}
	s.epilogue = append(s.epilogue, "}")
}

// A lookup is a function of GLSL 1.10 that compares depth, and the one that took its place.
type lookup struct {
	old, modern, sampler string
	parameters           []string // after the sampler
	takesBias            bool
}

var shadowLookups = func() []lookup {
	all := []lookup{
		{"shadow1DArray", "texture", "1DArray", []string{"vec3"}, true},
		{"shadow1DArrayLod", "textureLod", "1DArray", []string{"vec3", "float"}, false},
		{"shadow2DArray", "texture", "2DArray", []string{"vec4"}, false},
		{"shadow2DRect", "texture", "2DRect", []string{"vec3"}, false},
		{"shadow2DRectProj", "textureProj", "2DRect", []string{"vec4"}, false},
	}
	for _, shape := range [][2]string{{"1D", "float"}, {"2D", "vec2"}} {
		for _, form := range [][2]string{{"", "vec3"}, {"Proj", "vec4"}} {
			old, modern, coordinate, slope := "shadow"+shape[0]+form[0], "texture"+form[0], form[1], shape[1]
			all = append(all,
				lookup{old, modern, shape[0], []string{coordinate}, true},
				lookup{old + "Lod", modern + "Lod", shape[0], []string{coordinate, "float"}, false},
				lookup{old + "GradARB", modern + "Grad", shape[0], []string{coordinate, slope, slope}, false})
		}
	}
	return all
}()

// modernizeShadows replaces the old shadow lookups. They spread their result over four components according to
// GL_DEPTH_TEXTURE_MODE, which the core profile lacks.
func (s *source) modernizeShadows() {
	for _, f := range shadowLookups {
		if !s.Mentions(f.old) {
			continue
		}
		s.Define(f.old, "piglit_"+f.old)
		if s.Uses[depthModeUniform] == 0 {
			s.declare("mat2x4", depthModeUniform, "")
		}
		s.defineLookup(f, f.parameters)
		if f.takesBias && s.Stage == scene.Fragment {
			s.defineLookup(f, append(slices.Clip(f.parameters), "float"))
		}
	}
}

// defineLookup adds one overload of an old lookup function, with the given parameters after the sampler.
func (s *source) defineLookup(f lookup, types []string) {
	var parameters, arguments string
	for i, typeName := range types {
		parameters += fmt.Sprintf(", %s p%d", typeName, i)
		arguments += fmt.Sprintf(", p%d", i)
	}
	s.Add("vec4 %s(sampler%sShadow s%s) { return %s * vec2(%s(s%s), 1.0); }", f.old, f.sampler, parameters, depthModeUniform, f.modern, arguments)
}

// An oldVarying is a built-in varying of the compatibility profile: its name as a vertex output, its name as a
// fragment input, its array size, and the output that holds the back face's value.
type oldVarying struct{ output, input, size, back string }

var oldVaryings = []oldVarying{
	{output: "gl_FrontColor", input: "gl_Color", back: "gl_BackColor"},
	{output: "gl_FrontSecondaryColor", input: "gl_SecondaryColor", back: "gl_BackSecondaryColor"},
	{output: "gl_BackColor"},
	{output: "gl_BackSecondaryColor"},
	{output: "gl_TexCoord", input: "gl_TexCoord", size: "[8]"},
}

func (v oldVarying) name() string { return "piglit_" + strings.TrimPrefix(v.output, "gl_") }

// modernizeVaryings turns the built-in varyings into user-defined ones, and reports whether there were any.
func modernizeVaryings(vertex, fragment sources, state fixedState) (found bool) {
	varyings := slices.Clone(oldVaryings)
	for i := range varyings {
		v := &varyings[i]
		back := slices.IndexFunc(varyings, func(other oldVarying) bool { return other.output == v.back })
		switch {
		case state.twoSided == nil || back < 0 || !vertex.mention(v.back):
		case !vertex.mention(v.output): // front faces get nothing that is defined
			varyings[back].input, v.input = v.input, ""
		default:
			chooseBySide(fragment, v, &varyings[back], state.twoSided)
		}
		found = v.modernize(vertex, fragment, state.flat) || found
	}
	return found
}

// chooseBySide makes a colour input stand for that of the side which is seen.
func chooseBySide(fragment sources, front, back *oldVarying, command *line) {
	input := front.input
	front.input, back.input = front.output, back.output
	for _, s := range fragment {
		if _, isRedeclared := s.redeclared[input]; isRedeclared {
			command.unsupported("two-sided colours that are redeclared")
		}
		if !s.Mentions(input) {
			continue
		}
		s.Define(input, fmt.Sprintf("(gl_FrontFacing || !%s ? %s : %s)", twoSidedUniform, front.output, back.output))
		if s.Uses[twoSidedUniform] == 0 {
			s.declare("bool", twoSidedUniform, "")
		}
		s.Uses[front.output], s.Uses[back.output] = 1, 1
	}
}

// modernize replaces the varying in both stages, and reports whether either has it.
func (v oldVarying) modernize(vertex, fragment sources, flat *line) (found bool) {
	written, read := vertex.mention(v.output), fragment.mention(v.input)
	var usual string // the qualifiers to use where the test does not redeclare the varying
	if flat != nil && v.size == "" {
		usual = "flat "
	}
	declare := func(s *source, oldName string, direction rewrite.Direction, used bool) {
		if !s.Mentions(oldName) {
			return
		}
		qualifiers, isRedeclared := s.redeclared[oldName]
		newName := v.name()
		if !used {
			newName += "_unused_" + string(direction)
		}
		s.Define(oldName, newName)
		switch {
		case !isRedeclared:
			s.Add("%s%s vec4 %s%s;", usual, s.Storage(direction), v.name(), v.size)
		case usual != "" && strings.TrimSpace(qualifiers) == "":
			flat.unsupported("flat shading of a colour that is redeclared with no qualifier")
		case direction == rewrite.In && used && !written && len(vertex) > 0:
			vertex[0].Add("%s%s vec4 %s%s;", cmp.Or(qualifiers, usual), vertex[0].Storage(rewrite.Out), v.name(), v.size)
			written = true
		}
		found = true
	}
	for _, s := range vertex {
		declare(s, v.output, rewrite.Out, written)
	}
	for _, s := range fragment {
		declare(s, v.input, rewrite.In, read)
	}
	if read && !written && len(vertex) > 0 { // a built-in varying may be read although nothing writes it, but a user's may not
		vertex[0].Add("%s%s vec4 %s%s;", usual, vertex[0].Storage(rewrite.Out), v.name(), v.size)
	}
	return found
}
