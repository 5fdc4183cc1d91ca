package preprocess

import (
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/token"
)

// An evaluator computes the integer expression of an #if or a #line.
type evaluator struct {
	directive token.Token
	tokens    []item
	skipping  int // how many enclosing operands of && and || are short-circuited; errors do not count there
	depth     int
}

// holds evaluates the condition of an #if or an #elif.
func (p *preprocessor) holds(directive token.Token, arguments []token.Token) bool {
	e := p.evaluator(directive, arguments)
	value := e.binary(1)
	e.finish()
	return value != 0
}

// evaluator resolves each `defined`, and then expands the macros of a directive's arguments.
func (p *preprocessor) evaluator(directive token.Token, arguments []token.Token) *evaluator {
	var resolved []token.Token
	for i := 0; i < len(arguments); i++ {
		t := arguments[i]
		if t.Text == "defined" {
			var name string
			switch rest := arguments[i+1:]; {
			case len(rest) > 0 && rest[0].Kind == token.Identifier:
				name, i = rest[0].Text, i+1
			case len(rest) > 2 && rest[0].Text == "(" && rest[1].Kind == token.Identifier && rest[2].Text == ")":
				name, i = rest[1].Text, i+3
			default:
				t.Fail("`defined` needs a name")
			}
			t.Kind, t.Text = token.Number, strconv.FormatInt(truth(p.defined(name)), 10)
		}
		resolved = append(resolved, t)
	}
	return &evaluator{directive: directive, tokens: p.expand(wrap(resolved), 0)}
}

func (e *evaluator) finish() {
	if len(e.tokens) > 0 {
		e.tokens[0].Fail("unexpected %s in #%s", e.tokens[0].Token, e.directive.Text)
	}
}

func (e *evaluator) next() token.Token {
	if len(e.tokens) == 0 {
		e.directive.Fail("the expression of this #%s is incomplete", e.directive.Text)
	}
	t := e.tokens[0]
	e.tokens = e.tokens[1:]
	return t.Token
}

// binary evaluates operators of at least the lowest precedence.
func (e *evaluator) binary(lowest int) int64 {
	left := e.unary()
	for len(e.tokens) > 0 && e.tokens[0].Text != "^^" && token.Precedence(e.tokens[0].Text) >= lowest {
		op := e.next()
		skip := int(truth(op.Text == "&&" && left == 0 || op.Text == "||" && left != 0))
		e.skipping += skip
		right := e.binary(token.Precedence(op.Text) + 1)
		e.skipping -= skip
		if (op.Text == "/" || op.Text == "%") && right == 0 {
			if e.skipping == 0 {
				op.Fail("division by zero")
			}
			right = 1
		}
		left = operators[op.Text](left, right)
	}
	return left
}

func (e *evaluator) unary() int64 {
	t := e.next()
	e.depth++
	if e.depth > maxArgumentDepth {
		t.Unsupported("conditions nested deeper than %d", maxArgumentDepth)
	}
	defer func() { e.depth-- }()
	switch t.Text {
	case "+":
		return e.unary()
	case "-":
		return -e.unary()
	case "~":
		return ^e.unary()
	case "!":
		return truth(e.unary() == 0)
	case "(":
		value := e.binary(1)
		if closing := e.next(); closing.Text != ")" {
			closing.Fail("expected `)`, found %s", closing)
		}
		return value
	}
	if t.Kind == token.Identifier {
		return 0 // not a macro
	}
	value, err := strconv.ParseInt(strings.TrimRight(t.Text, "uU"), 0, 64)
	if err != nil {
		t.Fail("expected an integer, found %s", t)
	}
	return value
}

func truth(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

var operators = map[string]func(a, b int64) int64{
	"||": func(a, b int64) int64 { return truth(a != 0 || b != 0) },
	"&&": func(a, b int64) int64 { return truth(a != 0 && b != 0) },
	"|":  func(a, b int64) int64 { return a | b },
	"^":  func(a, b int64) int64 { return a ^ b },
	"&":  func(a, b int64) int64 { return a & b },
	"==": func(a, b int64) int64 { return truth(a == b) },
	"!=": func(a, b int64) int64 { return truth(a != b) },
	"<":  func(a, b int64) int64 { return truth(a < b) },
	">":  func(a, b int64) int64 { return truth(a > b) },
	"<=": func(a, b int64) int64 { return truth(a <= b) },
	">=": func(a, b int64) int64 { return truth(a >= b) },
	"<<": func(a, b int64) int64 { return a << uint64(b) },
	">>": func(a, b int64) int64 { return a >> uint64(b) },
	"+":  func(a, b int64) int64 { return a + b },
	"-":  func(a, b int64) int64 { return a - b },
	"*":  func(a, b int64) int64 { return a * b },
	"/":  func(a, b int64) int64 { return a / b },
	"%":  func(a, b int64) int64 { return a % b },
}
