package shadertest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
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

// oldState is what a script will ask of the fixed functions, which the shaders must be ready for.
type oldState struct {
	clipPlanes int   // one more than the highest that is enabled
	flat       *line // the command that turns flat shading on
	twoSided   *line
	hasColor   bool
}

func (t *test) oldState() (old oldState) {
	old.flat, old.twoSided, old.hasColor = t.command("shade model flat"), t.command("enable "+twoSide), t.command("color") != nil
	for _, l := range t.commands {
		if index, isPlane := clipPlaneIndex(l.words[len(l.words)-1]); isPlane && l.words[0] == "enable" {
			old.clipPlanes = max(old.clipPlanes, index+1)
		}
	}
	return old
}

// leastVersion returns the first GLSL in which all that the shaders need can be written.
func (old oldState) leastVersion(all sources) int {
	mentions := func(prefix string) bool {
		return slices.ContainsFunc(shadowLookups, func(f lookup) bool { return strings.HasPrefix(f.old, prefix) && all.mention(f.old) })
	}
	switch {
	case mentions("shadow2DRect"):
		return 140
	case old.clipPlanes > 0 || old.flat != nil || mentions("shadow"):
		return 130
	}
	return 0
}

// declare adds a uniform of the importer's own.
func (s *source) declare(typeName, name, size string) {
	s.add("uniform %s %s%s;", typeName, name, size)
	s.mentions[name]++
}

// modernizeClipping gives the vertex stage a main that clips by the planes, unless it writes distances itself.
func modernizeClipping(vertex sources, planes int) {
	clipVertex := "gl_Position" // failing gl_ClipVertex (GLSL 1.30, section 7.1)
	hasClipVertex := vertex.mention("gl_ClipVertex")
	for _, s := range vertex {
		if s.replace("gl_ClipPlane", planesUniform) {
			s.declare("vec4", planesUniform, fmt.Sprintf("[%d]", maxClipPlanes))
		}
		if hasClipVertex {
			clipVertex = "piglit_ClipVertex"
			s.add("#define gl_ClipVertex %s", clipVertex)
			s.add("vec4 %s;", clipVertex)
		}
	}
	i := slices.IndexFunc(vertex, func(s *source) bool { return s.mentions["main"] > 0 })
	if planes == 0 || i < 0 || vertex.mention("gl_ClipDistance") {
		return
	}
	s := vertex[i]
	s.declare("vec4", clippersUniform, fmt.Sprintf("[%d]", planes))
	s.replace("main", "piglit_main")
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

// modernizeShadows replaces those functions. They spread their result over four components
// by GL_DEPTH_TEXTURE_MODE, which the core profile lacks.
func (s *source) modernizeShadows() {
	for _, f := range shadowLookups {
		if !s.replace(f.old, "piglit_"+f.old) {
			continue
		}
		if s.mentions[depthModeUniform] == 0 {
			s.declare("mat2x4", depthModeUniform, "")
		}
		s.define(f, f.parameters)
		if f.takesBias && s.Stage == scene.Fragment {
			s.define(f, append(slices.Clip(f.parameters), "float"))
		}
	}
}

func (s *source) define(f lookup, types []string) {
	var parameters, arguments string
	for i, typeName := range types {
		parameters += fmt.Sprintf(", %s p%d", typeName, i)
		arguments += fmt.Sprintf(", p%d", i)
	}
	s.add("vec4 %s(sampler%sShadow s%s) { return %s * vec2(%s(s%s), 1.0); }", f.old, f.sampler, parameters, depthModeUniform, f.modern, arguments)
}

// An oldVarying is one of the compatibility profile's, as each stage names it.
type oldVarying struct{ output, input, size, back string }

var oldVaryings = []oldVarying{
	{output: "gl_FrontColor", input: "gl_Color", back: "gl_BackColor"},
	{output: "gl_FrontSecondaryColor", input: "gl_SecondaryColor", back: "gl_BackSecondaryColor"},
	{output: "gl_BackColor"},
	{output: "gl_BackSecondaryColor"},
	{output: "gl_TexCoord", input: "gl_TexCoord", size: "[8]"},
}

func (v oldVarying) name() string { return "piglit_" + strings.TrimPrefix(v.output, "gl_") }

// modernizeVaryings turns those into a user's varyings, and reports whether there were any.
func modernizeVaryings(vertex, fragment sources, state oldState) (found bool) {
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
		if !s.replace(input, fmt.Sprintf("(gl_FrontFacing || !%s ? %s : %s)", twoSidedUniform, front.output, back.output)) {
			continue
		}
		if s.mentions[twoSidedUniform] == 0 {
			s.declare("bool", twoSidedUniform, "")
		}
		s.mentions[front.output], s.mentions[back.output] = 1, 1
	}
}

func (v oldVarying) modernize(vertex, fragment sources, flat *line) (found bool) {
	written, read := vertex.mention(v.output), fragment.mention(v.input)
	var usual string // the qualifiers of a declaration that the test does not have
	if flat != nil && v.size == "" {
		usual = "flat "
	}
	declare := func(s *source, oldName, direction string, used bool) {
		qualifiers, isRedeclared := s.redeclared[oldName]
		newName := v.name()
		if !used {
			newName += "_unused_" + direction
		}
		switch {
		case !s.replace(oldName, newName):
			return
		case !isRedeclared:
			s.add("%s%s vec4 %s%s;", usual, s.storage(direction), v.name(), v.size)
		case usual != "" && strings.TrimSpace(qualifiers) == "":
			flat.unsupported("flat shading of a colour that is redeclared with no qualifier")
		case direction == "in" && used && !written && len(vertex) > 0:
			vertex[0].add("%s%s vec4 %s%s;", cmp.Or(qualifiers, usual), vertex[0].storage("out"), v.name(), v.size)
			written = true
		}
		found = true
	}
	for _, s := range vertex {
		declare(s, v.output, "out", written)
	}
	for _, s := range fragment {
		declare(s, v.input, "in", read)
	}
	if read && !written && len(vertex) > 0 { // reading what nothing writes is no link error with these
		vertex[0].add("%s%s vec4 %s%s;", usual, vertex[0].storage("out"), v.name(), v.size)
	}
	return found
}
