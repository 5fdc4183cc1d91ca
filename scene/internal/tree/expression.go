package tree

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"math/big"
	"regexp"
	"strings"

	"github.com/glcheck/glcheck/scene/internal/suggest"
)

// A placeholder holds a matrix name, a field of one (mode.layout), or integer
// arithmetic and comparisons over those, with Go's operators, min and max.

const maxExpressionBytes = 256

type evaluator struct {
	Case
	where       *Node
	placeholder string
}

func (c Case) evaluate(where *Node, placeholder string) *Node {
	e := evaluator{c, where, placeholder}
	source := strings.TrimSpace(placeholder[2 : len(placeholder)-1])
	if value := c.lookup(source); value != nil {
		return value
	}
	if len(source) > maxExpressionBytes {
		e.Fail("it is over the limit of 256 characters")
	}
	expression, err := parser.ParseExpr(hideKeywords(source))
	if err != nil {
		e.Fail("it is neither a matrix name nor arithmetic")
	}
	return e.node(expression)
}

// keywordMark lets Go's parser take a word such as `type` or `range` for a name.
const keywordMark = "keyword_"

var stringOrWord = regexp.MustCompile(`"[^"]*"|\w+`)

func hideKeywords(source string) string {
	return stringOrWord.ReplaceAllStringFunc(source, func(word string) string {
		if token.IsKeyword(word) || strings.HasPrefix(word, keywordMark) {
			return keywordMark + word
		}
		return word
	})
}

func nameOf(x *ast.Ident) string { return strings.TrimPrefix(x.Name, keywordMark) }

func (e evaluator) Fail(reason string) {
	e.where.Fail("cannot replace %.80s: %s", e.placeholder, reason)
}

func (e evaluator) node(expression ast.Expr) *Node {
	switch x := expression.(type) {
	case *ast.Ident:
		value := e.lookup(nameOf(x))
		if value == nil {
			e.Fail("`" + nameOf(x) + "` is not among the matrix names; " + suggest.Nearest(nameOf(x), e.names()))
		}
		return value
	case *ast.SelectorExpr:
		value := e.node(x.X).lookup(nameOf(x.Sel))
		if value == nil {
			e.Fail("a matrix value has no field `" + nameOf(x.Sel) + "`")
		}
		return value
	}
	text := e.value(expression).ExactString()
	return &Node{kind: scalarNode, place: e.where.place, Text: text, size: 1}
}

func (e evaluator) value(expression ast.Expr) constant.Value {
	switch x := expression.(type) {
	case *ast.Ident, *ast.SelectorExpr:
		text := label(e.node(x))
		if number, ok := wholeNumber(text); ok {
			return constant.Make(number)
		}
		if text == "true" || text == "false" {
			return constant.MakeBool(text == "true")
		}
		return constant.MakeString(text)
	case *ast.BasicLit:
		if x.Kind == token.INT || x.Kind == token.STRING {
			return constant.MakeFromLiteral(x.Value, x.Kind, 0)
		}
	case *ast.ParenExpr:
		return e.value(x.X)
	case *ast.UnaryExpr:
		operand := e.value(x.X)
		if x.Op == token.SUB && operand.Kind() == constant.Int || x.Op == token.NOT && operand.Kind() == constant.Bool {
			return constant.UnaryOp(x.Op, operand, 0)
		}
	case *ast.BinaryExpr:
		return e.binary(e.value(x.X), x.Op, e.value(x.Y))
	case *ast.CallExpr:
		if name, ok := x.Fun.(*ast.Ident); ok && len(x.Args) == 2 && (name.Name == "min" || name.Name == "max") {
			a, b := e.value(x.Args[0]), e.value(x.Args[1])
			if constant.BoolVal(e.binary(a, token.LSS, b)) == (name.Name == "min") {
				return a
			}
			return b
		}
	}
	e.Fail("only whole numbers, matrix names, operators, min and max may stand here")
	return nil
}

// wholeNumber reads an integer. Only a prefix changes the base: 010 is ten.
func wholeNumber(text string) (*big.Int, bool) {
	const longest = 70 // holds 64 bits in binary
	if len(text) > longest {
		return nil, false
	}
	if number, ok := new(big.Int).SetString(text, 10); ok {
		return number, true
	}
	return new(big.Int).SetString(text, 0)
}

func (e evaluator) binary(a constant.Value, op token.Token, b constant.Value) constant.Value {
	if a.Kind() != b.Kind() {
		e.Fail(a.String() + " and " + b.String() + " are of different kinds")
	}
	switch logical := op == token.LAND || op == token.LOR; {
	case op == token.EQL || op == token.NEQ:
		return constant.MakeBool(constant.Compare(a, op, b))
	case logical && a.Kind() == constant.Bool:
		return constant.BinaryOp(a, op, b)
	case logical || a.Kind() != constant.Int:
		e.Fail(op.String() + " does not apply to " + a.String())
	}
	switch op {
	case token.LSS, token.LEQ, token.GTR, token.GEQ:
		return constant.MakeBool(constant.Compare(a, op, b))
	case token.SHL, token.SHR:
		distance, exact := constant.Uint64Val(b)
		if !exact || distance > 64 {
			e.Fail("a shift goes from 0 to 64")
		}
		return constant.Shift(a, op, uint(distance))
	case token.QUO, token.REM:
		if constant.Sign(b) == 0 {
			e.Fail("division by zero")
		}
		if op == token.QUO {
			op = token.QUO_ASSIGN // go/constant's name for integer division
		}
	}
	return constant.BinaryOp(a, op, b)
}
