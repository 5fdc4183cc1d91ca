package check

import (
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
)

func (c *checker) unary(e *syntax.Unary) glsl.Expr {
	x := c.value(e.X)
	t := x.Info().Type
	valid := isNumber(t)
	switch e.Op.Text {
	case "!":
		valid = t == glsl.BoolType
	case "~":
		c.need(e.Op.Pos, e.Op.String(), glsl130)
		valid = isInteger(t)
	}
	if !valid {
		e.Op.Fail("%s does not apply to the type %s", e.Op, t)
	}
	switch e.Op.Text {
	case "+":
		return &glsl.Construct{Node: node(e.Op.Pos, t, x), Arguments: []glsl.Expr{x}}
	case "++", "--":
		return &glsl.Assign{
			Node: glsl.Node{Pos: e.Op.Pos, Type: t}, Op: glsl.Operator(e.Op.Text[:1]),
			Target: c.writable(x), Value: one(e.Op.Pos, t.Base), Postfix: e.Postfix,
		}
	}
	return &glsl.Unary{Node: node(e.Op.Pos, t, x), Op: glsl.Operator(e.Op.Text), X: x}
}

func one(pos token.Pos, base glsl.Base) glsl.Expr {
	return pack(pos, glsl.Vector(base, 1), []number{{real: 1, bits: 1}})
}

func (c *checker) binary(e *syntax.Binary) glsl.Expr {
	if e.Op.Text == "," {
		x, y := c.expression(e.X), c.value(e.Y)
		if t := y.Info().Type; c.isOpaqueOnly(t) { // GLSL 4.60, section 4.1.7
			e.Op.Fail("%s does not apply to the type %s", e.Op, t)
		}
		return &glsl.Binary{Node: glsl.Node{Pos: e.Op.Pos, Type: y.Info().Type}, Op: ",", X: x, Y: y}
	}
	x := c.value(e.X)
	if e.Op.Text == "&&" || e.Op.Text == "||" {
		c.branches++
		defer func() { c.branches-- }()
	}
	return c.operate(e.Op, glsl.Operator(e.Op.Text), x, c.value(e.Y))
}

func (c *checker) operate(at token.Token, op glsl.Operator, x, y glsl.Expr) *glsl.Binary {
	left, right := x.Info().Type, y.Info().Type
	if op != "<<" && op != ">>" {
		x, y = c.toCommonBase(x, y)
	}
	result := resultType(op, x.Info().Type, y.Info().Type)
	if result == nil {
		at.Fail("%s does not apply to the types %s and %s", at, left, right)
	}
	if left.Kind == glsl.Array {
		c.need(at.Pos, "comparing arrays", glsl120)
	}
	switch op {
	case "%", "&", "|", "^", "<<", ">>":
		c.need(at.Pos, at.String(), glsl130)
	}
	c.cannotRun(at.Pos, partObstacle(left, numberObstacle)) // structs are compared member by member
	return &glsl.Binary{Node: node(at.Pos, result, x, y), Op: op, X: x, Y: y}
}

// toCommonBase converts one of two numeric operands to the other's base type, if it can. Numbers of less than
// 32 bits may also both convert to a larger type.
func (c *checker) toCommonBase(x, y glsl.Expr) (_, _ glsl.Expr) {
	left, right := x.Info().Type, y.Info().Type
	if left.Kind != glsl.Numeric || right.Kind != glsl.Numeric {
		return x, y
	}
	candidates := []glsl.Base{right.Base, left.Base}
	if left.Base.IsNarrow() || right.Base.IsNarrow() {
		candidates = append(candidates, glsl.Int, glsl.Uint, glsl.Float)
	}
	for _, base := range candidates {
		toLeft, toRight := left.WithBase(base), right.WithBase(base)
		if toLeft != nil && toRight != nil && c.converts(left, toLeft) && c.converts(right, toRight) {
			return c.convert(x, toLeft), c.convert(y, toRight)
		}
	}
	return x, y
}

// resultType returns the type of an operation whose operands have been converted, or nil if it does not apply
// to them.
func resultType(op glsl.Operator, x, y *glsl.Type) *glsl.Type {
	onlyIf := func(valid bool, t *glsl.Type) *glsl.Type {
		if valid {
			return t
		}
		return nil
	}
	switch op {
	case "&&", "||", "^^":
		return onlyIf(x == glsl.BoolType && y == x, x)
	case "==", "!=":
		return onlyIf(x.Is(y) && x != glsl.Void && !hasOpaque(x), glsl.BoolType)
	case "<", ">", "<=", ">=":
		return onlyIf(x == y && x.IsScalar() && isNumber(x), glsl.BoolType)
	case "<<", ">>":
		return onlyIf(isInteger(x) && isInteger(y) && (y.IsScalar() || x.Rows == y.Rows), x)
	case "%", "&", "|", "^":
		if !isInteger(x) {
			return nil
		}
	}
	switch {
	case !isNumber(x) || !isNumber(y) || x.Base != y.Base:
		return nil
	case x.IsScalar():
		return y
	case y.IsScalar():
		return x
	case op != "*" || x.IsVector() && y.IsVector():
		return onlyIf(x == y, x)
	case x.IsVector():
		return onlyIf(x.Rows == y.Rows, glsl.Vector(x.Base, y.Columns))
	}
	return onlyIf(x.Columns == y.Rows, glsl.Matrix(y.Columns, x.Rows).WithBase(x.Base))
}

func (c *checker) assign(e *syntax.Assign) glsl.Expr {
	target, value := c.writable(c.expression(e.Target)), c.value(e.Value)
	t := target.Info().Type
	assign := &glsl.Assign{Node: glsl.Node{Pos: e.Op.Pos, Type: t}, Op: glsl.Operator(strings.TrimSuffix(e.Op.Text, "=")), Target: target}
	if assign.Op == "" {
		assign.Value = c.convertAt(e.Op.Pos, value, t)
		return assign
	}
	operation := c.operate(e.Op, assign.Op, c.readable(target), value)
	if operation.Type != t {
		e.Op.Fail("%s gives the type %s here, which cannot be stored in the type %s", e.Op, operation.Type, t)
	}
	assign.Value = operation.Y
	return assign
}

func (c *checker) conditional(e *syntax.Conditional) glsl.Expr {
	condition := c.condition(e.If)
	c.branches++
	then, otherwise := c.toCommonBase(c.value(e.Then), c.value(e.Else))
	c.branches--
	t := then.Info().Type
	if !t.Is(otherwise.Info().Type) || c.isOpaqueOnly(t) {
		e.Op.Fail("`?:` cannot choose between the types %s and %s", t, otherwise.Info().Type)
	}
	return &glsl.Conditional{Node: node(e.Op.Pos, t, condition, then, otherwise), If: condition, Then: then, Else: otherwise}
}
