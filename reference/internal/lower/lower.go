// Package lower turns a linked program into flat [ir] code for each stage.
//
// Every call is inlined and every value is split into words. An expression lowers either to a value, which is
// its words, or to a place, which is where they are kept. Built-in functions are built from the operations of
// package arith by the specification's formulas, and so inherit their precision.
//
// The code marks where GLSL leaves a value undefined, so that one lowering serves both the run that looks for
// hazards and the run that does not.
package lower

import (
	"sync"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// Limits on a stage, after inlining.
const (
	maxInstructions = 1 << 19
	maxSlots        = 1 << 16
	maxUniformWords = 1 << 22
)

// A Program is a linked program, ready to run.
type Program struct {
	Linked                    *glsl.Program
	Vertex, Fragment, Compute *Stage // nil where absent

	// Defaults is the default uniform block before a step sets anything. It
	// starts with the [Setting] words and ends with constant tables.
	Defaults []uint32

	// Addresses places each uniform in that block. The address of a sampler, an
	// image, a counter or a block is the handle of its binding.
	Addresses map[*glsl.Variable]int

	Origins []ir.Origin
	Sites   []*ir.Site
	Notes   []Note // see [Narrate]

	// Derives tells whether the result may depend on how derivatives are taken.
	Derives bool

	narrates bool
	origins  map[ir.Origin]uint32
	tables   map[string]int
}

// A Stage is the code of one stage, without and with the checks for undefined behaviour.
type Stage struct {
	*glsl.Shader
	Fast, Checked *ir.Program

	// Marked is built on demand: only a run that computes bounds needs it.
	Marked func() *ir.Program

	// Following is like Checked, but also follows the undefined values that come
	// out of memory and attributes. It is slower, and built on demand.
	Following func() *ir.Program
}

// A Setting is the address of a word that the pipeline keeps among the uniforms.
type Setting int

// The settings.
const (
	NumWorkGroups Setting = iota // three words
	_
	_
	NumSamples
	SubgroupSize
	NumSubgroups
	DerivativeOwn    // the bits of its lane that choose an invocation's row and column for dFdx and dFdy
	DerivativeCorner // the lane of a quad that gives coarse derivatives
	DepthRange       // three floats: near, far and their difference
	_
	_
	DrawsPoints // a boolean

	settingWords
)

// Lower lowers every stage of a program. It fails only for what is unsupported.
func Lower(linked *glsl.Program) (*Program, error) { return lowerAll(linked, false) }

func lowerAll(linked *glsl.Program, narrates bool) (_ *Program, err error) {
	defer token.Catch(&err)
	p := &Program{
		Linked: linked, narrates: narrates, Defaults: make([]uint32, settingWords), Addresses: map[*glsl.Variable]int{},
		Origins: make([]ir.Origin, 1), origins: map[ir.Origin]uint32{}, tables: map[string]int{},
	}
	copy(p.Defaults[DepthRange:], []uint32{0, arith.Word(1), arith.Word(1)})
	for _, v := range linked.Uniforms {
		words := HandleWords(v.Type, v.IsBlock)
		if len(p.Defaults)+words > maxUniformWords {
			v.Unsupported("more than %d words of uniforms", maxUniformWords)
		}
		p.Addresses[v] = len(p.Defaults)
		p.Defaults = append(p.Defaults, make([]uint32, words)...)
		copy(p.Defaults[p.Addresses[v]:], v.Value)
	}
	p.Compute = p.stage(linked.Compute)
	p.Vertex = p.stage(linked.Vertex)
	p.Fragment = p.stage(linked.Fragment)
	return p, nil
}

// HandleWords returns the room that a uniform takes in the default block.
func HandleWords(t *glsl.Type, isBlock bool) int {
	switch {
	case !isBlock:
		return t.Words()
	case t.Kind == glsl.Array:
		return t.Length * HandleWords(t.Element, true)
	}
	return 1
}

func (p *Program) stage(shader *glsl.Shader) *Stage {
	if shader == nil {
		return nil
	}
	l := newLowering(p, shader)
	l.Pos = shader.Start
	if p.narrates {
		l.indices = map[*glsl.Index]ir.Value{}
	}
	l.declareGlobals()
	l.noteInputs()
	l.inline(shader.Main)
	l.emitOutputs()

	plain := l.Program
	s := &Stage{Shader: shader, Fast: plain.Optimize(ir.Fast), Checked: p.checked(&plain, shader.Stage, false)}
	s.Marked = sync.OnceValue(func() *ir.Program { return plain.Optimize(ir.Marked) })
	s.Following = sync.OnceValue(func() *ir.Program { return p.checked(&plain, shader.Stage, true) })
	ir.Survey(s.Fast, s.Checked)
	if shader.Stage == scene.Fragment {
		p.findInterpolatedOrigins(&plain)
	}
	return s
}

// A lowering is the state of one stage's translation.
type lowering struct {
	*ir.Builder
	program *Program
	shader  *glsl.Shader

	places   map[*glsl.Variable]place
	builtIns map[builtInWord]ir.Value
	assigned map[*glsl.Variable]bool

	targets    targets
	labels     uint32 // the last label that was given out
	statements int    // lowered so far; they count against the limit even if they emit nothing

	// These serve [Narrate]. Otherwise indices is nil.
	indices map[*glsl.Index]ir.Value
	depth   int
}

func newLowering(p *Program, shader *glsl.Shader) *lowering {
	return &lowering{
		Builder: ir.NewBuilder(), program: p, shader: shader,
		places: map[*glsl.Variable]place{}, builtIns: map[builtInWord]ir.Value{}, assigned: map[*glsl.Variable]bool{},
	}
}

// origin returns the index of a cause of undefined behaviour at the current position.
func (l *lowering) origin(rule scene.RuleID, what, mend string) uint32 {
	p, origin := l.program, ir.Origin{Pos: l.Pos, Rule: rule, What: what, Mend: mend}
	if _, ok := p.origins[origin]; !ok {
		p.origins[origin] = uint32(len(p.Origins))
		p.Origins = append(p.Origins, origin)
	}
	return p.origins[origin]
}

// undefinedIf returns a value that is marked as undefined where a condition holds.
func (l *lowering) undefinedIf(condition, value ir.Value, rule scene.RuleID, what, mend string) ir.Value {
	if word, ok := l.Known(condition); ok && word == 0 || l.FoldInexact {
		return value
	}
	return l.Emit(ir.Instr{Op: ir.Taint, N: l.origin(rule, what, mend), Args: []ir.Value{value, condition}, Results: 1})
}

// results emits an instruction and returns all its results.
func (l *lowering) results(in ir.Instr) value {
	first := l.Emit(in)
	return build(in.Results, func(i int) ir.Value { return first + ir.Value(i) })
}

// known returns the words of a value, if all are constant.
func (l *lowering) known(v value) ([]uint32, bool) {
	words := make([]uint32, len(v))
	for i := range v {
		var ok bool
		words[i], ok = l.Known(v[i])
		if !ok {
			return nil, false
		}
	}
	return words, true
}
