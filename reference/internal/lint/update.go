package lint

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
)

// An updateSearch follows what is loaded from one image or buffer variable, to see
// whether it is stored there again. It ignores the order of statements.
type updateSearch struct {
	name      string
	variables map[*glsl.Variable]bool // those that may hold something computed from a load
	results   map[*glsl.Function]bool
	found     bool
}

// maxRounds bounds the search. One round follows any chain that runs forward through the text.
const maxRounds = 8

// isUpdated reports whether what a shader stores in some memory depends on what it loads from there.
func isUpdated(s *glsl.Shader, name string) bool {
	u := updateSearch{name: name, variables: map[*glsl.Variable]bool{}, results: map[*glsl.Function]bool{}}
	functions, _ := s.Reachable()
	for range maxRounds {
		known := len(u.variables) + len(u.results)
		for _, f := range functions {
			u.statement(f, f.Body, false)
		}
		if u.found || len(u.variables)+len(u.results) == known {
			break
		}
	}
	return u.found
}

// isMemory reports whether an expression names the memory in question. Any image parameter may stand for it.
func (u *updateSearch) isMemory(e glsl.Expr) bool {
	v := glsl.Root(e)
	if v == nil {
		return false
	}
	isImage := e.Info().Type.Kind == glsl.Image
	return isImage && v.Storage == glsl.In || (isImage || v.Storage == glsl.Buffer) && glsl.Describe(e) == u.name
}

// statement follows a statement, which is guarded if a condition around it depends on a load.
func (u *updateSearch) statement(f *glsl.Function, s glsl.Stmt, guarded bool) {
	expressions, statements := glsl.Parts(s)
	depends := slices.Contains(u.follow(expressions, guarded), true)
	switch s := s.(type) {
	case *glsl.Declare:
		if depends {
			u.variables[s.Variable] = true
		}
	case *glsl.Jump:
		if depends {
			u.results[f] = true
		}
	}
	for _, inner := range statements {
		u.statement(f, inner, guarded || depends)
	}
}

// follow notes what some expressions store, and reports for each whether its value depends on a load.
func (u *updateSearch) follow(expressions []glsl.Expr, guarded bool) []bool {
	depends := make([]bool, len(expressions))
	for i, e := range expressions {
		operands := u.follow(glsl.Operands(e), guarded)
		depends[i] = slices.Contains(operands, true) || u.isMemory(e)
		switch e := e.(type) {
		case *glsl.Ref:
			depends[i] = depends[i] || u.variables[e.Variable]
		case *glsl.Assign:
			depends[i] = operands[0] || e.Op != "" && operands[1]
			u.store(e.Target, depends[i] || guarded && !e.Value.Info().IsConst)
		case *glsl.Intrinsic:
			if last := len(operands) - 1; e.Name == "imageStore" {
				u.store(e.Arguments[0], operands[last] || guarded && !e.Arguments[last].Info().IsConst)
			}
		case *glsl.Call:
			depends[i] = u.call(e, operands)
		}
	}
	return depends
}

func (u *updateSearch) call(e *glsl.Call, arguments []bool) bool {
	for i, p := range e.Function.Parameters {
		if arguments[i] && p.Storage != glsl.Out {
			u.variables[p] = true
		}
		if p.Storage != glsl.In {
			u.store(e.Arguments[i], u.variables[p])
		}
	}
	return u.results[e.Function]
}

func (u *updateSearch) store(target glsl.Expr, depends bool) {
	switch v := glsl.Root(target); {
	case !depends || v == nil:
	case u.isMemory(target):
		u.found = true
	case v.Storage != glsl.Buffer && v.Storage != glsl.Uniform:
		u.variables[v] = true
	}
}
