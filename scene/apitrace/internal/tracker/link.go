package tracker

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/legacy"
)

const maxShaderBytes = 4 << 20

// A source is the text of a shader when its program was linked.
type source struct {
	shader *shader
	text   string
}

// An executable is the result of a link, with the values of its uniforms.
type executable struct {
	program         *program
	sources         []source
	attributes      map[string]int
	listsAttributes bool
	outputs         map[string]scene.OutputLocation

	// gapReason says why commands that use the executable cannot be run. It is empty if they can.
	gapReason string

	*uniforms                         // nil until they are first needed
	linked    map[*executable]*linked // by the executable of the fragment stage, which may be nil
}

func (e *executable) has(stage scene.Stage) bool {
	return slices.ContainsFunc(e.sources, func(s source) bool { return s.shader.stage == stage })
}

// A linked is a program as scenes have it: one executable, or the stages of two in a pipeline.
type linked struct {
	name string
	code *scene.Program
	*declared.Program
	gapReason string

	vertex   *executable // or the compute stage
	fragment *executable

	mentions map[string]bool
}

// watchedNames are the built-in variables whose presence in a shader decides whether some state matters.
var watchedNames = []string{"gl_ClipDistance", "gl_FrontColor", "gl_PrimitiveID", "gl_Layer", "gl_ViewportIndex"}

// shaderFile names a shader in findings, as game.trace/shader-4 or game.trace/LABEL.
func (t *Tracker) shaderFile(e *executable, s *shader) string {
	name := fmt.Sprint("shader-", s.id)
	if e.program.label != "" {
		name = e.program.label + "." + string(s.stage)
	}
	return t.file + "/" + cmp.Or(s.label, name)
}

// sources starts to rewrite the shaders of some stages, or of all.
func (t *Tracker) sources(e *executable, stages ...scene.Stage) (sources []*legacy.Source) {
	for _, s := range e.sources {
		if len(s.text) > maxShaderBytes {
			e.gapReason = fmt.Sprintf("it has a shader of more than %d bytes", maxShaderBytes)
		} else if stages == nil || slices.Contains(stages, s.shader.stage) {
			origin := scene.Position{File: t.shaderFile(e, s.shader), Line: 1, Column: 1}
			sources = append(sources, legacy.NewSource(scene.NewShader(s.shader.stage, s.text, origin)))
		}
	}
	return sources
}

// build finishes the shaders of a program, and reads their declarations.
func (t *Tracker) build(p *linked, sources []*legacy.Source) {
	legacy.Modernize(sources)
	finish := func() (*scene.Program, *declared.Program, error) {
		code := &scene.Program{Position: scene.Position{File: t.file, Line: t.call.Number}}
		if p.fragment != nil && len(p.fragment.outputs) > 0 {
			code.Outputs = p.fragment.outputs
		}
		for _, s := range sources {
			code.Shaders = append(code.Shaders, s.Finish())
		}
		declarations, err := reference.Declarations(code)
		return code, declarations, err
	}
	var err error
	p.code, p.Program, err = finish()
	if err != nil {
		p.Program, p.gapReason = &declared.Program{}, "glcheck cannot build its shaders: "+err.Error()
	}
	isRepacked := packStorage(sources, p.Blocks)
	if isRepacked {
		sameMembers := func(a, b declared.Block) bool { return reflect.DeepEqual(a.Members, b.Members) }
		if code, packed, err := finish(); err == nil && !slices.EqualFunc(p.Blocks, packed.Blocks, sameMembers) {
			p.code, p.Program = code, packed
		}
	}
	p.mentions = map[string]bool{}
	for _, name := range watchedNames {
		p.mentions[name] = slices.ContainsFunc(sources, func(s *legacy.Source) bool { return s.Mentions(name) })
	}
}

// packStorage gives the layout std430 to storage blocks that have no layout qualifier, and reports whether
// there are any. llvmpipe lays them out so, and a program that never asks for offsets relies on it. Uniform
// blocks are left alone, since GLSL does not allow them std430.
func packStorage(sources []*legacy.Source, blocks []declared.Block) (found bool) {
	for _, s := range sources {
		if slices.ContainsFunc(blocks, func(b declared.Block) bool {
			return b.DriverLayout && b.Kind == scene.StorageUnit && s.Mentions(rootName(b.Name))
		}) {
			s.AddLayout("layout(std430) buffer;")
			found = true
		}
	}
	return found
}

// rootName returns the identifier that a name such as lights[1].color starts with.
func rootName(name string) string {
	if end := strings.IndexAny(name, ".["); end >= 0 {
		return name[:end]
	}
	return name
}

// globalNames returns the identifiers that a program's uniforms and blocks take.
func globalNames(p *declared.Program) (names []string) {
	for _, u := range p.Uniforms {
		names = append(names, rootName(u.Name))
	}
	for _, x := range p.Textures {
		names = append(names, rootName(x.Name))
	}
	for _, c := range p.Counters {
		names = append(names, c.Name)
	}
	for _, b := range p.Blocks {
		names = append(names, rootName(b.Name))
		for _, member := range b.Members {
			if b.Instance == "" {
				names = append(names, member.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// The programs of a pipeline each have their own names and locations of uniforms, and a program
// of a scene has one set. So the fragment stage's get a suffix and an offset.
const (
	fragmentSuffix = "_in_fragment"
	fragmentOffset = 512 // half of the locations that every driver has
)

var (
	uniformLocation = regexp.MustCompile(`\blocation\s*=.*\buniform\b|\buniform\b.*\blocation\s*=`)
	literalLocation = regexp.MustCompile(`\blocation\s*=\s*(\d{1,4})\b`)
)

// separate renames the uniforms of a pipeline's fragment shader that clash with those of the vertex stage, and
// moves its explicit locations out of their way.
func separate(s *legacy.Source, taken, own []string) {
	for _, name := range own {
		if _, isTaken := slices.BinarySearch(taken, name); isTaken && !strings.HasPrefix(name, legacy.Prefix) {
			s.Define(name, name+fragmentSuffix)
		}
	}
	s.Edit(uniformLocation, func(line string) string {
		return literalLocation.ReplaceAllStringFunc(line, func(qualifier string) string {
			location, _ := strconv.Atoi(literalLocation.FindStringSubmatch(qualifier)[1]) // the pattern has checked it
			return fmt.Sprint("location = ", location+fragmentOffset)
		})
	})
}

// owner returns the executable that holds the value of a uniform or the binding of a block, and its name there.
func (p *linked) owner(name string) (*executable, string) {
	_, isVertex := slices.BinarySearch(p.vertex.names, rootName(name))
	if p.fragment == nil || p.fragment == p.vertex || isVertex {
		return p.vertex, name
	}
	return p.fragment, strings.ReplaceAll(name, fragmentSuffix, "")
}

// combine declares the program that runs a vertex and a fragment stage, or a compute stage, in the frame.
func (t *Tracker) combine(first, fragment *executable) *linked {
	for _, e := range []*executable{first, fragment} {
		if e == nil {
			continue
		}
		t.readDeclarations(e)
		if e.gapReason != "" {
			t.gap("%s: %s", e.program.describe("program"), e.gapReason)
		}
	}
	p := first.linked[fragment]
	if p == nil {
		p = &linked{name: t.newName("program", first.program.id), vertex: first, fragment: fragment}
		t.build(p, t.stageSources(first, fragment))
		if first.linked == nil {
			first.linked = map[*executable]*linked{}
		}
		first.linked[fragment] = p
	}
	if p.gapReason != "" {
		t.gap("%s: %s", first.program.describe("program"), p.gapReason)
	}
	return p
}

func (t *Tracker) stageSources(first, fragment *executable) []*legacy.Source {
	sources := t.sources(first, scene.Vertex, scene.Compute)
	if fragment == nil {
		// A scene needs a fragment shader. An empty one leaves the colours undefined, just as having none does.
		if first.has(scene.Vertex) {
			origin := scene.Position{File: t.file + "/no-fragment-shader", Line: 1}
			sources = append(sources, legacy.NewSource(scene.NewShader(scene.Fragment, "#version 140\nvoid main() {}", origin)))
		}
		return sources
	}
	for _, s := range t.sources(fragment, scene.Fragment) {
		if fragment != first {
			separate(s, first.names, fragment.names)
		}
		sources = append(sources, s)
	}
	return sources
}
