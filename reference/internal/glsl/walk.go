package glsl

import "slices"

// Operands returns the direct parts of an expression.
func Operands(e Expr) []Expr {
	switch e := e.(type) {
	case *Index:
		return []Expr{e.X, e.Index}
	case *Member, *Swizzle:
		return []Expr{Container(e)}
	case *Unary:
		return []Expr{e.X}
	case *Binary:
		return []Expr{e.X, e.Y}
	case *Assign:
		return []Expr{e.Value, e.Target}
	case *Conditional:
		return []Expr{e.If, e.Then, e.Else}
	case *Construct:
		return e.Arguments
	case *Call:
		return e.Arguments
	case *Intrinsic:
		return e.Arguments
	}
	return nil
}

// Parts returns the expressions of a statement, and the statements within it.
func Parts(s Stmt) (expressions []Expr, statements []Stmt) {
	switch s := s.(type) {
	case *Block:
		return nil, s.Statements
	case *Declare:
		expressions = []Expr{s.Value}
	case *Evaluate:
		expressions = []Expr{s.X}
	case *Jump:
		expressions = []Expr{s.Value}
	case *If:
		expressions, statements = []Expr{s.Condition}, []Stmt{s.Then, s.Else}
	case *Loop:
		expressions, statements = []Expr{s.Condition, s.Post}, []Stmt{s.Before, s.Body}
	case *Switch:
		expressions = []Expr{s.Value}
		for i := range s.Clauses {
			statements = append(statements, &s.Clauses[i].Body)
		}
	}
	return slices.DeleteFunc(expressions, func(e Expr) bool { return e == nil }),
		slices.DeleteFunc(statements, func(s Stmt) bool { return s == nil })
}

// EachStatement visits a statement and all within it, in the order of the text.
func EachStatement(s Stmt, visit func(s Stmt, expressions []Expr)) {
	expressions, statements := Parts(s)
	visit(s, expressions)
	for _, inner := range statements {
		EachStatement(inner, visit)
	}
}

// EachPart visits the parts of some expressions, operands first.
func EachPart(expressions []Expr, visit func(Expr)) {
	for _, e := range expressions {
		EachPart(Operands(e), visit)
		visit(e)
	}
}

// Targets returns what an expression itself stores into, through an assignment or an argument.
func Targets(e Expr) (stored []Expr) {
	switch e := e.(type) {
	case *Assign:
		return []Expr{e.Target}
	case *Call:
		for i, p := range e.Function.Parameters {
			if p.Storage != In {
				stored = append(stored, e.Arguments[i])
			}
		}
	}
	return stored
}
