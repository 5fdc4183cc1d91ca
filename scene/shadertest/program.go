package shadertest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/internal/rewrite"
)

const programName = "program"

// command returns the first command that starts with a phrase, or nil.
func (t *test) command(phrase string) *line {
	for _, l := range t.commands {
		if rest := *l; rest.accept(phrase) {
			return l
		}
	}
	return nil
}

// program returns the test's shaders in core GLSL.
func (t *test) program(fixed fixedState) (*scene.Program, sources) {
	linkError := t.command("link error")
	var all sources
	for _, shader := range slices.Concat(t.shaders, t.fixedFunctions(fixed)) {
		all = append(all, newSource(shader, t.version))
	}
	least := fixed.leastVersion(all)
	for _, s := range all {
		s.Version = max(s.Version, least)
		s.require(t.extensions)
		s.ReplaceRemoved(removedNames)
		s.modernizeInputs(fixed)
		s.modernizeShadows()
		if s.Uses["buffer"] > 0 && t.command("ssbo") != nil {
			// The script writes at byte offsets, so it assumes a known layout where the shader names none.
			s.Add("layout(std430) buffer;")
		}
	}
	if linkError == nil { // the expected error may be about the clipping variables themselves
		modernizeClipping(all.of(scene.Vertex), fixed.clipPlanes)
	}
	hasOldVaryings := modernizeVaryings(all.of(scene.Vertex), all.of(scene.Fragment), fixed)
	if hasOldVaryings && linkError != nil {
		linkError.unsupported("link errors in shaders with the compatibility profile's varyings")
	}
	program := &scene.Program{Position: t.start, ExpectLinkError: linkError != nil}
	for _, s := range all {
		program.Shaders = append(program.Shaders, s.finished())
	}
	return program, all
}

// fixedFunctions returns stand-ins for the stages that a test leaves to OpenGL when it draws.
func (t *test) fixedFunctions(fixed fixedState) (shaders []scene.Shader) {
	draw, given := t.command("draw"), scene.Program{Shaders: t.shaders}
	if draw == nil || given.Has(scene.Compute) {
		return nil
	}
	if !given.Has(scene.Vertex) {
		body := []string{"gl_Position = ftransform(); gl_FrontColor = gl_Color; gl_TexCoord[0] = gl_MultiTexCoord0;"}
		if fixed.clipPlanes > 0 {
			body = append(body, "gl_ClipVertex = gl_Vertex;")
		}
		for unit := 1; unit < maxTextureCoordinates; unit++ {
			if t.command(fmt.Sprint("texcoord ", unit)) != nil {
				body = append(body, fmt.Sprintf("gl_TexCoord[%d] = gl_MultiTexCoord%d;", unit, unit))
			}
		}
		shaders = append(shaders, scene.Shader{Stage: scene.Vertex, Lines: rewrite.Generated(draw.Origin, "void main() { "+strings.Join(body, " ")+" }")})
	}
	if !given.Has(scene.Fragment) {
		body := ""
		if slices.ContainsFunc(t.shaders, func(s scene.Shader) bool { return newSource(s, t.version).Uses["gl_FrontColor"] > 0 }) {
			body = "gl_FragColor = gl_Color;"
		}
		shaders = append(shaders, scene.Shader{Stage: scene.Fragment, Lines: rewrite.Generated(draw.Origin, "void main() { "+body+" }")})
	}
	return shaders
}
