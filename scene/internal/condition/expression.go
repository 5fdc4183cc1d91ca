package condition

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An expression past these limits is unknown.
const (
	maxDepth  = 64   // of macros within macros
	maxTokens = 1024 // with macros expanded
)

// unknown is the token of a value that only a driver knows.
const unknown = "?"

var tokenPattern = regexp.MustCompile(`\w+|&&|\|\||<<|>>|[<>=!]=|\S`)

// A value is an integer, unless it is not known.
type value struct {
	number int64
	known  bool
}

func boolean(b bool) value {
	if b {
		return value{1, true}
	}
	return value{0, true}
}

func (v value) truth() Truth {
	switch {
	case !v.known:
		return Unknown
	case v.number == 0:
		return False
	}
	return True
}

func (t Truth) value() value {
	if t == Unknown {
		return value{}
	}
	return boolean(t == True)
}

type evaluator struct {
	*Tracker
	tokens []string
	read   int // tokens and macros so far
	failed bool
}

func (t *Tracker) evaluate(expression string) Truth {
	e := evaluator{Tracker: t}
	e.expand(expression, nil)
	result := e.binary(0)
	if e.failed || len(e.tokens) > 0 {
		return Unknown
	}
	return result.truth()
}

// expand appends the tokens of a text, with a value in place of each name. It gives
// up at a macro with parameters.
func (e *evaluator) expand(text string, within []string) {
	tokens := tokenPattern.FindAllString(text, maxTokens+1)
	e.read += len(tokens)
	e.failed = e.failed || e.read > maxTokens || len(within) > maxDepth
	for i := 0; i < len(tokens) && !e.failed; i++ {
		token, rest := tokens[i], tokens[i+1:]
		switch m := e.macro(token); {
		case token == "defined" && len(rest) > 2 && rest[0] == "(" && rest[2] == ")":
			e.addTruth(e.macro(rest[1]).defined)
			i += 3
		case token == "defined" && len(rest) > 0 && isName(rest[0]):
			e.addTruth(e.macro(rest[0]).defined)
			i++
		case !isName(token):
			e.tokens = append(e.tokens, token)
		case m.isFunction || token == "defined" || slices.Contains(within, token):
			e.failed = true
		case m.defined == True:
			e.expand(m.body, append(within, token))
		default:
			e.addTruth(m.defined) // a name that is no macro counts as 0
		}
	}
}

func isName(token string) bool {
	return leadingName.FindString(token) != "" && (token[0] < '0' || token[0] > '9')
}

func (e *evaluator) addTruth(t Truth) {
	e.tokens = append(e.tokens, [...]string{False: "0", Unknown: unknown, True: "1"}[t])
}

func (e *evaluator) next() string {
	if len(e.tokens) == 0 {
		e.failed = true
		return unknown
	}
	token := e.tokens[0]
	e.tokens = e.tokens[1:]
	return token
}

// levels holds the binary operators, from the loosest to the tightest.
var levels = [][]string{{"||"}, {"&&"}, {"|"}, {"^"}, {"&"}, {"==", "!="}, {"<", ">", "<=", ">="}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}}

func (e *evaluator) binary(level int) value {
	if level == len(levels) {
		return e.unary()
	}
	left := e.binary(level + 1)
	for len(e.tokens) > 0 && slices.Contains(levels[level], e.tokens[0]) {
		operator := e.next()
		left = apply(operator, left, e.binary(level+1))
	}
	return left
}

func (e *evaluator) unary() value {
	token := e.next()
	switch token {
	case "+", "-":
		return apply(token, value{0, true}, e.unary())
	case "~":
		return apply("^", value{-1, true}, e.unary())
	case "!":
		return e.unary().truth().not().value()
	case "(":
		inner := e.binary(0)
		closing := e.next()
		e.failed = e.failed || closing != ")"
		return inner
	case unknown:
		return value{}
	default:
		number, err := strconv.ParseInt(strings.TrimRight(token, "uU"), 0, 64)
		e.failed = e.failed || err != nil
		return integer(number)
	}
}

// integer leaves what does not fit 32 bits unknown, since preprocessors differ in width.
func integer(n int64) value { return value{n, math.MinInt32 <= n && n <= math.MaxInt32} }

func apply(operator string, left, right value) value {
	a, b := left.number, right.number
	switch {
	case operator == "||":
		return max(left.truth(), right.truth()).value()
	case operator == "&&":
		return min(left.truth(), right.truth()).value()
	case !left.known || !right.known,
		(operator == "/" || operator == "%") && b == 0,
		(operator == "<<" || operator == ">>") && (b < 0 || b > 31):
		return value{}
	}
	switch operator {
	case "==", "!=":
		return boolean((a == b) == (operator == "=="))
	case "<", ">=":
		return boolean((a < b) == (operator == "<"))
	case ">", "<=":
		return boolean((a > b) == (operator == ">"))
	case "|":
		return integer(a | b)
	case "^":
		return integer(a ^ b)
	case "&":
		return integer(a & b)
	case "<<":
		return integer(a << b)
	case ">>":
		return integer(a >> b)
	case "+":
		return integer(a + b)
	case "-":
		return integer(a - b)
	case "*":
		return integer(a * b)
	case "/":
		return integer(a / b)
	default:
		return integer(a % b)
	}
}
