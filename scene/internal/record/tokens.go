package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type tokens []string

func (t tokens) String() string { return strings.Join(t, " ") }

var tokenPattern = regexp.MustCompile(`\w+|<<|>>|\S`)

func tokenize(line string) tokens { return tokenPattern.FindAllString(line, -1) }

// nesting returns how a token changes the depth of brackets.
func nesting(token string) int {
	switch token {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// group returns what stands in the brackets that the tokens start with, and what
// follows them. With no bracket, the group is the first token.
func (t tokens) group() (inside, rest tokens) {
	depth := 0
	for i, token := range t {
		depth += nesting(token)
		switch {
		case i == 0 && depth <= 0:
			return t[:1], t[1:]
		case depth == 0:
			return t[1:i], t[i+1:]
		}
	}
	return t[min(len(t), 1):], nil
}

// split cuts at the separators that stand outside brackets, and drops empty pieces.
func (t tokens) split(separator string) (pieces []tokens) {
	depth, start := 0, 0
	for i, token := range t {
		depth += nesting(token)
		if token == separator && depth == 0 {
			pieces, start = append(pieces, t[start:i]), i+1
		}
	}
	return slices.DeleteFunc(append(pieces, t[start:]), func(piece tokens) bool { return len(piece) == 0 })
}

// without drops each use of a keyword, with the group that follows it.
func (t tokens) without(keyword string) (rest tokens) {
	for len(t) > 0 {
		if t[0] == keyword {
			_, t = t[1:].group()
		} else {
			rest, t = append(rest, t[0]), t[1:]
		}
	}
	return rest
}

// operators are the binary ones, from the loosest to the tightest.
var operators = [][]string{{"|"}, {"^"}, {"&"}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}}

// evaluate computes a whole number, as the size of an array may be written.
func (s *Shader) evaluate(expression tokens, depth int) int {
	s.spend(len(expression))
	value, rest := s.binary(expression, 0, depth)
	if len(rest) > 0 {
		fail("cannot work out `%.60s`", expression)
	}
	return value
}

func (s *Shader) binary(t tokens, level, depth int) (int, tokens) {
	if level == len(operators) {
		return s.operand(t, depth)
	}
	value, t := s.binary(t, level+1, depth)
	for len(t) > 0 && slices.Contains(operators[level], t[0]) {
		right, rest := s.binary(t[1:], level+1, depth)
		value, t = int(int32(apply(value, t[0], right))), rest
	}
	return value, t
}

func (s *Shader) operand(t tokens, depth int) (int, tokens) {
	if len(t) == 0 || depth > maxDepth {
		fail("an expression ends too early, or nests too deep")
	}
	switch t[0] {
	case "(":
		inside, rest := t.group()
		return s.evaluate(inside, depth+1), rest
	case "+", "int", "uint":
		return s.operand(t[1:], depth+1)
	case "-":
		value, rest := s.operand(t[1:], depth+1)
		return -value, rest
	}
	if initializer, isConstant := s.constants[t[0]]; isConstant {
		return s.evaluate(initializer, depth+1), t[1:]
	}
	value, err := strconv.ParseInt(strings.TrimRight(t[0], "uU"), 0, 33)
	if err != nil {
		fail("cannot work out `%.60s`", t[0])
	}
	return int(value), t[1:]
}

func apply(a int, operator string, b int) int {
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/", "%":
		if b == 0 {
			fail("it divides by zero")
		}
		return map[string]int{"/": a / b, "%": a % b}[operator]
	case "<<":
		return a << (b & 31)
	case ">>":
		return a >> (b & 31)
	case "&":
		return a & b
	case "|":
		return a | b
	}
	return a ^ b
}
