package tracker

import (
	"maps"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracefile"
)

// A shader is a shader object.
type shader struct {
	object
	stage    scene.Stage
	source   string
	compiled string // the source when it was last compiled
	isBinary bool

	isDeleted bool
	programs  int // that it is attached to
}

// A program is a program object.
type program struct {
	object
	shaders    []*shader
	attributes map[string]int
	outputs    map[string]scene.OutputLocation
	isDeleted  bool

	// listsAttributes says that apitrace has recorded the location of each active attribute for the next link.
	listsAttributes bool

	executable *executable // nil before the first link
	previous   *executable // which stays in use if the driver turns out to have refused the last link
	isRefused  bool
}

// A pipeline is a program pipeline object.
type pipeline struct {
	stages map[scene.Stage]*program
	active *program
}

var (
	stages = map[gl.Enum]scene.Stage{
		gl.VERTEX_SHADER: scene.Vertex, gl.FRAGMENT_SHADER: scene.Fragment, gl.COMPUTE_SHADER: scene.Compute,
		gl.GEOMETRY_SHADER: scene.Geometry, gl.TESS_CONTROL_SHADER: scene.TessControl, gl.TESS_EVALUATION_SHADER: scene.TessEvaluation,
	}
	stageBits = map[scene.Stage]int{
		scene.Vertex: gl.VERTEX_SHADER_BIT, scene.Fragment: gl.FRAGMENT_SHADER_BIT, scene.Compute: gl.COMPUTE_SHADER_BIT,
		scene.Geometry: gl.GEOMETRY_SHADER_BIT, scene.TessControl: gl.TESS_CONTROL_SHADER_BIT, scene.TessEvaluation: gl.TESS_EVALUATION_SHADER_BIT,
	}
)

func newPipeline(int) *pipeline { return &pipeline{stages: map[scene.Stage]*program{}} }

func (t *Tracker) namedShader(a *args) *shader   { return t.shaders.find(t, a.int()) }
func (t *Tracker) namedProgram(a *args) *program { return t.programs.find(t, a.int()) }

// createdID returns the name that the current call has created.
func (t *Tracker) createdID() int {
	id := toInt(t.call.Result)
	t.require(id != 0, gl.INVALID_ENUM, "it creates nothing")
	return id
}

func (t *Tracker) createProgram() *program {
	p := &program{object: object{id: t.createdID()}, attributes: map[string]int{}, outputs: map[string]scene.OutputLocation{}}
	t.programs[p.id] = p
	return p
}

// joinSource joins the strings of a shader. apitrace has already cut each to its length.
func joinSource(parts tracefile.Value) string {
	var source strings.Builder
	for _, part := range parts.Items {
		source.Write(part.Bytes)
	}
	return strings.TrimRight(source.String(), "\x00")
}

func (t *Tracker) createShaderProgram(stage gl.Enum, source string) {
	p := t.createProgram()
	p.shaders = []*shader{{object: p.object, stage: translate(t, stages, stage), compiled: source}}
	t.link(p)
	p.shaders = nil
}

func (t *Tracker) link(p *program) {
	e := &executable{program: p, attributes: maps.Clone(p.attributes), outputs: maps.Clone(p.outputs), listsAttributes: p.listsAttributes}
	for _, s := range p.shaders {
		e.sources = append(e.sources, source{s, s.compiled})
		if s.isBinary {
			e.gapReason = "it has a shader in SPIR-V or another binary form"
		}
	}
	p.previous, p.executable, p.isRefused, p.listsAttributes = p.executable, e, false, false
}

// linkStatus learns that the driver has refused a link.
func (t *Tracker) linkStatus(p *program, a *args) {
	name, status := a.enum(), a.value()
	if p != nil && name == gl.LINK_STATUS && status.Items != nil && status.Int() == 0 && !p.isRefused {
		p.executable, p.isRefused = p.previous, true
	}
}

func (t *Tracker) detach(p *program, s *shader) {
	i := slices.Index(p.shaders, s)
	t.require(i >= 0, gl.INVALID_OPERATION, "the shader is not attached")
	p.shaders = slices.Delete(p.shaders, i, i+1)
	s.programs--
	t.releaseShader(s)
}

// releaseShader frees the name of a deleted shader once no program has it attached.
func (t *Tracker) releaseShader(s *shader) {
	if s != nil && s.isDeleted && s.programs == 0 && t.shaders[s.id] == s {
		delete(t.shaders, s.id)
	}
}

// releaseProgram frees the name of a deleted program once it is not current.
func (t *Tracker) releaseProgram(p *program) {
	if p != nil && p.isDeleted && p != t.program && t.programs[p.id] == p {
		for len(p.shaders) > 0 {
			t.detach(p, p.shaders[0])
		}
		delete(t.programs, p.id)
	}
}

// deleteObject serves shaders and programs, which share their names.
func (t *Tracker) deleteObject(a *args) {
	id := a.int()
	if s := t.shaders[id]; s != nil {
		s.isDeleted = true
		t.releaseShader(s)
	}
	if p := t.programs[id]; p != nil {
		p.isDeleted = true
		t.releaseProgram(p)
	}
}

// linkedProgram reads the name of a program that has been linked, or 0.
func (t *Tracker) linkedProgram(a *args) *program {
	p := t.programs.optional(t, a.int())
	t.require(p == nil || p.executable != nil && !p.isRefused, gl.INVALID_OPERATION, "the program is not linked")
	return p
}

func (t *Tracker) useProgram(a *args) {
	before := t.program
	t.program = t.linkedProgram(a)
	t.releaseProgram(before)
}

func (t *Tracker) useProgramStages(a *args) {
	pipe, bits, p := t.pipelines.find(t, a.int()), a.int(), t.linkedProgram(a)
	for stage, bit := range stageBits {
		if bits&bit != 0 {
			pipe.stages[stage] = p
		}
	}
}

// stage returns the executable that runs a stage, or nil.
func (t *Tracker) stage(stage scene.Stage) *executable {
	p := t.program
	if p == nil && t.pipeline != nil {
		p = t.pipeline.stages[stage]
	}
	if p == nil || p.executable == nil || !p.executable.has(stage) {
		return nil
	}
	return p.executable
}

func (t *Tracker) bindAttribute(p *program, a *args) {
	index, name := t.generic(a), strings.TrimSuffix(a.text(), "[0]")
	p.attributes[name], p.listsAttributes = index, true
}

func init() {
	on("glCreateShader glCreateShaderObjectARB", func(t *Tracker, a *args) {
		id := t.createdID()
		t.shaders[id] = &shader{object: object{id: id}, stage: translate(t, stages, a.enum())}
	})
	onObject("glShaderSource", (*Tracker).namedShader, func(_ *Tracker, s *shader, a *args) { s.source, s.isBinary = joinSource(a.skip(1).value()), false })
	onObject("glCompileShader", (*Tracker).namedShader, func(_ *Tracker, s *shader, _ *args) { s.compiled = s.source })
	on("glShaderBinary", func(t *Tracker, a *args) {
		for _, id := range a.skip(1).ints() {
			t.shaders.find(t, id).isBinary = true
		}
	})
	on("glSpecializeShader", ignore) // draws with the shader are gaps
	on("glCreateProgram glCreateProgramObjectARB", func(t *Tracker, _ *args) { t.createProgram() })
	on("glCreateShaderProgramv", func(t *Tracker, a *args) { t.createShaderProgram(a.enum(), joinSource(a.last())) })
	on("glCreateShaderProgramEXT", func(t *Tracker, a *args) { t.createShaderProgram(a.enum(), a.text()) })
	on("glDeleteShader glDeleteProgram glDeleteObjectARB", (*Tracker).deleteObject)
	onObject("glAttachShader glAttachObjectARB", (*Tracker).namedProgram, func(t *Tracker, p *program, a *args) {
		s := t.namedShader(a)
		t.require(!slices.Contains(p.shaders, s), gl.INVALID_OPERATION, "the shader is attached already")
		p.shaders = append(p.shaders, s)
		s.programs++
	})
	onObject("glDetachShader glDetachObjectARB", (*Tracker).namedProgram, func(t *Tracker, p *program, a *args) { t.detach(p, t.namedShader(a)) })
	onObject("glBindAttribLocation", (*Tracker).namedProgram, (*Tracker).bindAttribute)
	onObject("glBindFragDataLocation glBindFragDataLocationIndexed", (*Tracker).namedProgram, func(t *Tracker, p *program, a *args) {
		location := scene.OutputLocation{Location: t.index(a.int(), scene.MaxDrawBufferCount)}
		if len(a.rest) > 1 {
			location.Index = t.index(a.int(), 2)
		}
		p.outputs[strings.TrimSuffix(a.text(), "[0]")] = location
	})
	onObject("glLinkProgram", (*Tracker).namedProgram, func(t *Tracker, p *program, _ *args) { t.link(p) })
	on("glGetProgramiv glGetObjectParameterivARB", func(t *Tracker, a *args) { t.linkStatus(t.programs[a.int()], a) })
	on("glUseProgram glUseProgramObjectARB", (*Tracker).useProgram)

	on("glGenProgramPipelines glCreateProgramPipelines", func(t *Tracker, a *args) { t.pipelines.generate(a, newPipeline) })
	on("glDeleteProgramPipelines", func(t *Tracker, a *args) { t.pipelines.remove(a, func(p *pipeline) { unbindOne(&t.pipeline, p) }) })
	on("glBindProgramPipeline", func(t *Tracker, a *args) { t.pipeline = t.pipelines.optional(t, a.int()) })
	on("glUseProgramStages", (*Tracker).useProgramStages)
	on("glActiveShaderProgram", func(t *Tracker, a *args) {
		pipe := t.pipelines.find(t, a.int())
		pipe.active = t.linkedProgram(a)
	})
}
