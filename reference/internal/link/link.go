// Package link compiles the shaders of a program and joins them into a [glsl.Program].
//
// It first merges the shaders of each stage, sizing arrays and resolving calls. It then joins the uniforms of
// all stages, matches vertex outputs with fragment inputs, and gives fragment outputs their locations.
//
// Limits are checked twice. The reference's own decide whether the program can be run at all. A driver's only
// decide whether that driver is given the program.
package link

import (
	"cmp"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/check"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// Program builds a program to be run, with the extensions and limits of a driver, which may be nil. Errors are
// [*scene.Error]. A program that can reach an obstacle is unsupported.
//
// If the driver lacks something that the program needs, the program is built as if there were no driver, and
// carries a Refusal. Such a program is returned even together with an error.
func Program(p *scene.Program, driver *scene.Driver) (program *glsl.Program, err error) {
	defer token.Catch(&err)
	program, err = Whole(p, driver)
	if err == nil {
		program.Obstacle.Refuse()
		dropUnrunnable(program)
	}
	return program, err
}

// Whole is like [Program], but keeps every declaration, and does not refuse a [glsl.Obstacle].
func Whole(p *scene.Program, driver *scene.Driver) (*glsl.Program, error) {
	l := linker{source: p, target: check.Target{Driver: driver}}
	program, err := l.link()
	if l.refusal == nil {
		return program, err
	}
	program, err = Whole(p, nil)
	if program == nil {
		program = &glsl.Program{}
	}
	program.Refusal = l.refusal
	return program, err
}

// dropUnrunnable removes the variables that lowering could not handle. No run can reach them.
// Uniforms that the user declared stay in the program's list, since a step may name them.
func dropUnrunnable(p *glsl.Program) {
	isUnrunnable := func(v *glsl.Variable) bool { return v != nil && v.Obstacle != "" }
	for _, s := range p.Stages() {
		s.Globals = slices.DeleteFunc(s.Globals, isUnrunnable)
	}
	p.Varyings = slices.DeleteFunc(p.Varyings, func(v glsl.Varying) bool { return isUnrunnable(v.From.Variable) || isUnrunnable(v.To.Variable) })
}

// Shader links one shader as far as that can be done without the rest of its program,
// whether or not it could be run. It may have no Main, and functions with no Definition.
func Shader(source scene.Shader) (_ *glsl.Shader, err error) {
	defer token.Catch(&err)
	l := linker{source: &scene.Program{}, target: check.Target{CheckOnly: true}}
	s, _, err := check.Shader(source, l.target)
	if err != nil {
		return nil, err
	}
	sizeArrays([]*glsl.Shader{s})
	resolveCalls(s)
	if s.Main != nil {
		checkCoverageMode(s)
	}
	if s.Main != nil && s.Stage == scene.Compute {
		requireModes(s)
	}
	l.checkWorkGroup(s)
	l.checkBindings(resources(s))
	l.checkLocations(s)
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
		l.refusal = refusal
		if refusal != nil || err != nil {
			return nil, err
		}
		if shader.Start.Line == nil {
			shader.Start.Line = &scene.Line{Origin: l.source.Position}
		}
		shaders, l.version = append(shaders, shader), max(l.version, shader.Version)
	}
	checkRedeclarations(shaders)
	sizeArrays(shaders)
	return l.connectStages(&glsl.Program{
		Vertex: stage(shaders, scene.Vertex), TessControl: stage(shaders, scene.TessControl), TessEvaluation: stage(shaders, scene.TessEvaluation),
		Geometry: stage(shaders, scene.Geometry), Fragment: stage(shaders, scene.Fragment), Compute: stage(shaders, scene.Compute),
	}), nil
}

func (l *linker) connectStages(p *glsl.Program) *glsl.Program {
	stages := p.Stages()
	if p.Compute != nil && len(stages) > 1 {
		p.Compute.Start.Fail("a compute shader cannot be linked with other stages")
	}
	var runnable []*glsl.Shader
	for _, s := range stages {
		if s == p.Vertex || s == p.Fragment || s == p.Compute {
			runnable = append(runnable, s)
			l.checkLimits(s)
		} else {
			p.Obstacle = cmp.Or(p.Obstacle, glsl.Obstacle{Pos: s.Main.Pos, Construct: check.StageName(s.Stage) + " shaders"})
		}
	}
	l.checkDriverLimits(runnable)
	p.Uniforms = joinUniforms(stages)
	l.checkBindings(p.Uniforms)
	if p.Fragment != nil {
		l.applyBoundLocations(p.Fragment)
	}
	for _, s := range stages {
		l.checkLocations(s)
	}
	if p.Vertex != nil && p.Fragment != nil && len(stages) == 2 {
		p.Varyings = l.connect(p.Vertex, p.Fragment)
	}
	if p.Fragment != nil {
		l.placeOutputs(p.Fragment)
	}
	for _, s := range stages {
		p.Obstacle = cmp.Or(p.Obstacle, s.Obstacle)
	}
	return p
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
		joined.AllInvariant = joined.AllInvariant || s.AllInvariant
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
	requireModes(joined)
	checkCoverageMode(joined)
	return joined
}

func requireModes(s *glsl.Shader) {
	if missing := s.MissingMode(); missing != "" {
		s.Main.Fail("%s", missing)
	}
}

func checkCoverageMode(s *glsl.Shader) {
	if s.PostDepthCoverage && !s.EarlyTests {
		s.Main.FailRule("SM-10", "with GL_EXT_post_depth_coverage, `post_depth_coverage` needs `early_fragment_tests`")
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
