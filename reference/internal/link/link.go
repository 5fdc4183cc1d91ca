// Package link compiles the shaders of a program and joins them into a [glsl.Program].
package link

import (
	"cmp"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/check"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// Program builds a program as a driver would see it; the driver may be nil.
// Errors are [*scene.Error].
//
// If the driver lacks something that the program needs, the program is built
// without it and carries a Refusal. It then comes back even beside an error.
func Program(p *scene.Program, driver *scene.Driver) (*glsl.Program, error) {
	l := linker{source: p, target: check.Target{Driver: driver}}
	program, err := l.link()
	if l.refusal == nil {
		return program, err
	}
	if program, err = Program(p, nil); program == nil {
		program = &glsl.Program{}
	}
	program.Refusal = l.refusal
	return program, err
}

// Shader links one shader as far as that can be done without the rest of its
// program. It may have no Main, and functions with no Definition.
func Shader(source scene.Shader) (_ *glsl.Shader, err error) {
	defer token.Catch(&err)
	s, _, err := check.Shader(source, check.Target{})
	if err != nil {
		return nil, err
	}
	sizeArrays([]*glsl.Shader{s})
	if resolveCalls(s); s.Main != nil {
		checkModes(s)
	}
	return s, nil
}

type linker struct {
	source  *scene.Program
	target  check.Target
	refusal *scene.Refusal
	version int // the highest of any shader
}

func (l *linker) link() (_ *glsl.Program, err error) {
	defer token.Catch(&err)
	var shaders []*glsl.Shader
	for _, source := range l.source.Sources() {
		shader, refusal, err := check.Shader(source, l.target)
		if l.refusal = refusal; refusal != nil || err != nil {
			return nil, err
		}
		if shader.Start.Line == nil {
			shader.Start.Line = &scene.Line{Origin: l.source.Position}
		}
		shaders, l.version = append(shaders, shader), max(l.version, shader.Version)
	}
	checkRedeclarations(shaders)
	sizeArrays(shaders)
	p := &glsl.Program{Vertex: stage(shaders, scene.Vertex), Fragment: stage(shaders, scene.Fragment), Compute: stage(shaders, scene.Compute)}
	stages := slices.DeleteFunc([]*glsl.Shader{p.Vertex, p.Fragment, p.Compute}, func(s *glsl.Shader) bool { return s == nil })
	if p.Compute != nil && len(stages) > 1 {
		p.Compute.Start.Fail("a compute shader cannot be linked with other stages")
	}
	for _, s := range stages {
		l.checkLimits(s)
	}
	l.checkDriverLimits(stages)
	p.Uniforms = joinUniforms(stages)
	l.checkBindings(p.Uniforms)
	if p.Fragment != nil {
		l.locate(p.Fragment, glsl.In, scene.MaxFragmentInputs)
	}
	if p.Vertex != nil {
		outputs := l.locate(p.Vertex, glsl.Out, scene.MaxVertexOutputs)
		if p.Fragment != nil {
			p.Varyings = l.connect(p.Vertex, p.Fragment, outputs)
		}
	}
	if p.Fragment != nil {
		l.placeOutputs(p.Fragment)
	}
	// These come last: a program that does not link is invalid, whatever it uses.
	for _, s := range stages {
		s.Obstacle.Refuse()
	}
	return p, nil
}

// stage joins the shaders of one stage. It returns nil if there are none.
func stage(shaders []*glsl.Shader, stage scene.Stage) *glsl.Shader {
	var joined *glsl.Shader
	for _, s := range shaders {
		if s.Stage != stage {
			continue
		}
		if joined == nil {
			joined = &glsl.Shader{Stage: stage, Start: s.Start}
		}
		joined.Version = max(joined.Version, s.Version)
		joined.Globals = append(joined.Globals, s.Globals...)
		joined.Functions = append(joined.Functions, s.Functions...)
		joined.Calls = append(joined.Calls, s.Calls...)
		joined.LateExtensions = append(joined.LateExtensions, s.LateExtensions...)
		joined.Obstacle = cmp.Or(joined.Obstacle, s.Obstacle)
		joined.Merge(s.Start, s.Modes)
		joined.Subgroups = min(cmp.Or(joined.Subgroups, s.Subgroups), cmp.Or(s.Subgroups, joined.Subgroups))
		joined.KHRSubgroups = joined.KHRSubgroups || s.KHRSubgroups
	}
	if joined == nil {
		return nil
	}
	joined.Globals = joinGlobals(joined.Globals)
	resolveCalls(joined)
	for _, f := range reachedFunctions(joined) {
		joined.Obstacle = cmp.Or(joined.Obstacle, f.Obstacle)
	}
	checkModes(joined)
	return joined
}

func checkModes(s *glsl.Shader) {
	switch {
	case s.Stage == scene.Compute && s.LocalSize[0] == 0:
		s.Main.Fail("a compute shader must declare its size, as in `layout(local_size_x = 64) in;`")
	case s.PostDepthCoverage && !s.EarlyTests:
		s.Main.Break("SM-10", "with GL_EXT_post_depth_coverage, `post_depth_coverage` needs `early_fragment_tests`")
	}
}

// checkRedeclarations makes sure that all shaders that use a redeclared built-in redeclare it alike.
func checkRedeclarations(shaders []*glsl.Shader) {
	for _, name := range []string{"gl_FragCoord", "gl_FragDepth", "gl_PerVertex"} {
		first := slices.IndexFunc(shaders, func(s *glsl.Shader) bool { return s.Redeclared[name] != "" })
		for _, s := range shaders {
			for _, v := range s.Globals {
				concerned := v.Name == name || name == "gl_PerVertex" && v.IsBuiltIn && v.Storage == glsl.Out && s.Stage == scene.Vertex
				if first >= 0 && concerned && s.Redeclared[name] != shaders[first].Redeclared[name] {
					v.Fail("every shader that uses %s must redeclare it in the same way, or none may", name)
				}
			}
		}
	}
}
