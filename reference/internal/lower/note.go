package lower

import (
	"fmt"

	"github.com/glcheck/glcheck/internal/why/account"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// A Note describes an [ir.Note] instruction. Its arguments are the indices in Name, and then the words of a value.
type Note struct {
	token.Pos
	Kind    account.LineKind
	Depth   int
	Name    string // a format, with a %d for each index
	Indices int
	Type    *glsl.Type // nil if it has no value
}

// Narrate is [Lower], but the checked code also notes each assignment, test and call.
func Narrate(linked *glsl.Program) (*Program, error) { return lowerAll(linked, true) }

// maxNotedWords keeps the copy of a large array from swelling the code.
const maxNotedWords = 64

func (l *lowering) emitNote(n Note, indices, words value) {
	if l.indices == nil {
		return
	}
	if len(words) > maxNotedWords {
		words = words[:maxNotedWords]
	}
	n.Depth, n.Indices = l.depth, len(indices)
	l.program.Notes = append(l.program.Notes, n)
	l.Emit(ir.Instr{Op: ir.Note, N: uint32(len(l.program.Notes) - 1), Args: append(indices[:len(indices):len(indices)], words...)})
}

func (l *lowering) note(kind account.LineKind, pos token.Pos, name string, t *glsl.Type, words value) {
	l.emitNote(Note{Pos: pos, Kind: kind, Name: name, Type: t}, nil, words)
}

func (l *lowering) noteAssignment(target glsl.Expr, words value) {
	if l.indices != nil {
		name, indices := l.spell(target)
		l.emitNote(Note{Pos: start(target), Kind: account.Assignment, Name: name, Type: target.Info().Type}, indices, words)
	}
}

// noteIndex remembers an index for [lowering.spell]. Evaluating it again could repeat its side effects.
func (l *lowering) noteIndex(e *glsl.Index, index ir.Value) {
	if l.indices != nil {
		l.indices[e] = index
	}
}

// spell returns the target of an assignment as it is written, with a %d for each index.
func (l *lowering) spell(e glsl.Expr) (name string, indices value) {
	if ref, isRef := e.(*glsl.Ref); isRef {
		return ref.Variable.Name, nil
	}
	name, indices = l.spell(glsl.Container(e))
	switch e := e.(type) {
	case *glsl.Index:
		return name + "[%d]", append(indices, l.indices[e])
	case *glsl.Member:
		field := e.X.Info().Type.Fields[e.Field].Name
		if name == "" { // a block with no instance name
			return field, indices
		}
		return fmt.Sprintf("%s.%s", name, field), indices
	case *glsl.Swizzle:
		name += "."
		for _, component := range e.Components {
			name += "xyzw"[component:][:1]
		}
	}
	return name, indices
}

// noteInputs notes the inputs that the shader uses.
func (l *lowering) noteInputs() {
	for _, v := range l.shader.Globals {
		if l.indices != nil && v.Storage == glsl.In && v.IsUsed() && !isConstant(v) {
			l.note(account.Input, l.shader.Main.Pos, v.APIName(), v.Type, l.load(l.variable(v), nil))
		}
	}
}

// test evaluates the condition of a statement.
func (l *lowering) test(e glsl.Expr) ir.Value {
	v := l.condition(e)
	l.note(account.Test, start(e), "", e.Info().Type, value{v})
	return v
}

// noteCall notes a call whose parameters have their values.
func (l *lowering) noteCall(e *glsl.Call, f *glsl.Function, values []value) {
	l.note(account.Call, e.Pos, f.Name, nil, nil)
	l.depth++
	for i, parameter := range f.Parameters {
		if values[i] != nil {
			l.note(account.Input, f.Pos, parameter.Name, parameter.Type, values[i])
		}
	}
}

func (l *lowering) noteReturn(e *glsl.Call, f *glsl.Function, result value) {
	l.depth--
	if f.Result != glsl.Void {
		l.note(account.Return, e.Pos, f.Name, f.Result, result)
	}
}
