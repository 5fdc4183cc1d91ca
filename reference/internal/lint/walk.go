package lint

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
)

// operands returns the direct parts of an expression.
func operands(e glsl.Expr) []glsl.Expr {
	switch e := e.(type) {
	case *glsl.Index:
		return []glsl.Expr{e.X, e.Index}
	case *glsl.Member, *glsl.Swizzle:
		return []glsl.Expr{glsl.Container(e)}
	case *glsl.Unary:
		return []glsl.Expr{e.X}
	case *glsl.Binary:
		return []glsl.Expr{e.X, e.Y}
	case *glsl.Assign:
		return []glsl.Expr{e.Value, e.Target}
	case *glsl.Conditional:
		return []glsl.Expr{e.If, e.Then, e.Else}
	case *glsl.Construct:
		return e.Arguments
	case *glsl.Call:
		return e.Arguments
	case *glsl.Intrinsic:
		return e.Arguments
	}
	return nil
}

// parts returns the expressions of a statement, and the statements within it.
func parts(s glsl.Stmt) (expressions []glsl.Expr, statements []glsl.Stmt) {
	switch s := s.(type) {
	case *glsl.Block:
		return nil, s.Statements
	case *glsl.Declare:
		expressions = []glsl.Expr{s.Value}
	case *glsl.Evaluate:
		expressions = []glsl.Expr{s.X}
	case *glsl.Jump:
		expressions = []glsl.Expr{s.Value}
	case *glsl.If:
		expressions, statements = []glsl.Expr{s.Condition}, []glsl.Stmt{s.Then, s.Else}
	case *glsl.Loop:
		expressions, statements = []glsl.Expr{s.Condition, s.Post}, []glsl.Stmt{s.Before, s.Body}
	case *glsl.Switch:
		expressions = []glsl.Expr{s.Value}
		for i := range s.Clauses {
			statements = append(statements, &s.Clauses[i].Body)
		}
	}
	return slices.DeleteFunc(expressions, func(e glsl.Expr) bool { return e == nil }),
		slices.DeleteFunc(statements, func(s glsl.Stmt) bool { return s == nil })
}

// eachStatement visits a statement and all within it, in the order of the text.
func eachStatement(s glsl.Stmt, visit func(s glsl.Stmt, expressions []glsl.Expr)) {
	expressions, statements := parts(s)
	visit(s, expressions)
	for _, inner := range statements {
		eachStatement(inner, visit)
	}
}

// eachPart visits the parts of some expressions, operands first.
func eachPart(expressions []glsl.Expr, visit func(glsl.Expr)) {
	for _, e := range expressions {
		eachPart(operands(e), visit)
		visit(e)
	}
}

// targets returns what an expression itself stores into, through an assignment or an argument.
func targets(e glsl.Expr) (stored []glsl.Expr) {
	switch e := e.(type) {
	case *glsl.Assign:
		return []glsl.Expr{e.Target}
	case *glsl.Call:
		for i, p := range e.Function.Parameters {
			if p.Storage != glsl.In {
				stored = append(stored, e.Arguments[i])
			}
		}
	}
	return stored
}
