package lower

import (
	"fmt"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/scene"
)

// Lane is the name of an input that GLSL does not have: an invocation's place
// in its batch. In a fragment stage, its two lowest bits are the column and the
// row within a quad.
const Lane = "lane"

func isConstant(v *glsl.Variable) bool {
	return v.Const && v.Value != nil && v.Storage != glsl.Uniform
}

// variable returns where a variable is kept.
func (l *lowering) variable(v *glsl.Variable) place {
	v = v.Canonical()
	p, ok := l.places[v]
	if ok {
		return p
	}
	switch {
	case isConstant(v) && v.Type.Kind != glsl.Numeric:
		p.table = v.Value
	case isConstant(v):
		p.values = l.constant(v.Value)
	case v.Storage == glsl.In:
		p.values = l.input(v)
	case v.Storage == glsl.Shared:
		p = place{home: inMemory, base: l.SharedWords, memory: memory{space: ir.SharedSpace, handle: l.int(0)}}
		l.SharedWords += v.Type.Words()
	case v.IsBlock:
		p = place{home: inBlocks, base: l.program.Addresses[v]}
	default:
		p = place{home: inUniforms, base: l.program.Addresses[v]}
	}
	p.typ, p.variable = v.Type, v
	l.places[v] = p
	return p
}

// defineConstant computes a scalar, vector or matrix constant from its initializer, in place of taking the
// checker's value. A driver may round its floats another way, and an operation in it may be undefined.
// The words are visible only in the current region, so this must be called where the constant is declared.
func (l *lowering) defineConstant(v *glsl.Variable) {
	if v.Type.Kind != glsl.Numeric || v.Initializer == nil || !v.IsUsed() {
		return
	}
	// An integer that comes from floats keeps the checker's value, since it may have sized an array.
	if v.Type.Base != glsl.Float && involvesFloats(v.Initializer) {
		return
	}
	pos := l.Pos
	l.places[v] = place{typ: v.Type, variable: v, values: l.expr(v.Initializer)}
	l.Pos = pos
}

func involvesFloats(e glsl.Expr) (found bool) {
	glsl.EachPart([]glsl.Expr{e}, func(part glsl.Expr) { found = found || part.Info().Type.Base == glsl.Float })
	return found
}

// slotsOf returns the slots of a variable. With no recursion, one set serves every call.
func (l *lowering) slotsOf(v *glsl.Variable) place {
	p, ok := l.places[v]
	if !ok {
		p = l.newSlots(v.Type)
		p.variable = v
		l.places[v] = p
	}
	return p
}

// declare makes a variable undefined.
func (l *lowering) declare(v *glsl.Variable) {
	p := l.slotsOf(v)
	rule, mend := scene.RuleID("VAL-1"), "give it a value on every path"
	what := fmt.Sprintf("`%s` is used on a path that has not written it", v.APIName())
	l.Pos = v.Pos
	if v.Storage == glsl.Out {
		what = fmt.Sprintf("`%s` is not written on every path", v.APIName())
	}
	if v.IsBuiltIn {
		l.Pos = v.Assigned
		if !v.IsAssigned() {
			l.Pos, what = l.shader.Main.Pos, fmt.Sprintf("`%s` is never written", v.Name)
		}
	}
	if v.Name == "gl_SampleMask" {
		rule, mend = "SM-3", "start main with `gl_SampleMask[0] = ~0;`, and the same for each further word"
	}
	l.setUndefined(p, rule, what, mend)
}

// declareOut makes an out parameter undefined: it does not start with the caller's value.
func (l *lowering) declareOut(parameter *glsl.Variable) {
	l.Pos = parameter.Pos
	l.setUndefined(l.slotsOf(parameter), "VAL-1", fmt.Sprintf("the `out` parameter `%s` is used on a path that has not written it", parameter.Name),
		"declare it `inout` if the function is to read or keep the caller's value; or else write it first on every path")
}

// setUndefined gives every word of a place an undefined value.
func (l *lowering) setUndefined(p place, rule scene.RuleID, what, mend string) {
	undefined := l.undefinedIf(l.Const(arith.True), l.int(0), rule, what, mend)
	l.Emit(ir.Instr{Op: ir.Set, N: uint32(p.base), Span: uint32(p.typ.Words()), Args: []ir.Value{undefined}})
}

func (l *lowering) declareGlobals() {
	var initialised []*glsl.Variable
	for _, v := range l.shader.Globals {
		switch {
		case isConstant(v):
			l.defineConstant(v)
		case v.Storage == glsl.In:
			l.variable(v)
		case v.Storage == glsl.Private || v.Storage == glsl.Out:
			l.declare(v)
			if v.Initializer != nil {
				initialised = append(initialised, v)
			}
		}
	}
	for _, v := range initialised {
		l.store(l.places[v], l.expr(v.Initializer), nil)
	}
}

// emitOutputs hands on every output that the shader assigns anywhere, and those
// that the next stage reads in any case.
func (l *lowering) emitOutputs() {
	globals := l.shader.Globals
	read := map[*glsl.Variable]bool{}
	if l.shader.Stage == scene.Vertex {
		position := l.shader.Global("gl_Position")
		if position == nil {
			position = &glsl.Variable{Name: "gl_Position", Type: glsl.Vector(glsl.Float, 4), IsBuiltIn: true}
			position.Storage, globals = glsl.Out, append([]*glsl.Variable{position}, globals...)
			l.declare(position)
		}
		read[position] = true
		for _, varying := range l.program.Linked.Varyings {
			read[varying.From.Variable] = true
		}
	}
	for _, v := range globals {
		if v.Storage == glsl.Out && (v.IsAssigned() || l.assigned[v] || read[v]) {
			for i, word := range l.load(l.places[v], nil) {
				l.Outputs = append(l.Outputs, ir.Output{Word: glsl.Word{Variable: v, Index: i}, Value: word})
			}
		}
	}
}

func (l *lowering) input(v *glsl.Variable) value {
	if v.IsBuiltIn {
		if v.IsUsed() { // it has no declaration to point at
			l.Pos = v.Used
		}
		return build(v.Type.Words(), func(i int) ir.Value { return l.builtIn(v.Name, i) })
	}
	words := build(v.Type.Words(), func(i int) ir.Value { return l.Input(glsl.Word{Variable: v, Index: i}, false) })
	for _, varying := range l.program.Linked.Varyings {
		if varying.To.Variable == v && varying.From.Variable == nil {
			l.Pos = v.Pos
			words[varying.To.Index] = l.undefinedIf(l.Const(arith.True), l.int(0), "VAL-1",
				fmt.Sprintf("no vertex output feeds `%s`", v.APIName()), "declare and write it in the vertex shader")
		}
	}
	return words
}

type builtInWord struct {
	name  string
	index int
}

var settings = map[string]Setting{
	"gl_NumWorkGroups": NumWorkGroups, "gl_NumSamples": NumSamples, "gl_DepthRange": DepthRange,
	"gl_SubgroupSize": SubgroupSize, "gl_NumSubgroups": NumSubgroups,
}

func (l *lowering) setting(s Setting) ir.Value {
	return l.Emit(ir.Instr{Op: ir.Uniform, Args: []ir.Value{l.int(int(s))}, Results: 1})
}

// builtIn returns a word of a built-in input. What follows from other inputs is computed.
func (l *lowering) builtIn(name string, index int) ir.Value {
	if s, ok := settings[name]; ok {
		return l.setting(s + Setting(index))
	}
	switch {
	case name == "gl_GlobalInvocationID":
		first := l.imul(l.builtIn("gl_WorkGroupID", index), l.int(l.shader.LocalSize[index]))
		return l.iadd(first, l.builtIn("gl_LocalInvocationID", index))
	case name == "gl_SubgroupInvocationID":
		return l.and(l.builtIn(Lane, 0), l.isub(l.setting(SubgroupSize), l.int(1)))
	case strings.HasPrefix(strings.ToLower(name), "gl_subgroup") && strings.Contains(name, "Mask"):
		return l.laneMask(name[len("gl_Subgroup"):][:2], index)
	}
	key := builtInWord{name, index}
	if _, ok := l.builtIns[key]; !ok {
		l.builtIns[key] = l.Input(glsl.Word{Variable: &glsl.Variable{Name: name, IsBuiltIn: true}, Index: index}, false)
	}
	if name == "gl_PointCoord" {
		return l.undefinedIf(l.not(l.setting(DrawsPoints)), l.builtIns[key], "RAS-10",
			"`gl_PointCoord` is read in a draw that is not of points", "draw points, or pass the coordinate from the vertex shader")
	}
	return l.builtIns[key]
}
