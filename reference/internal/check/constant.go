package check

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// maxConstantWords bounds the constants of one shader, which can double in size with every line.
const maxConstantWords = 1 << 21

func constant(pos token.Pos, t *glsl.Type, words ...uint32) *glsl.Constant {
	return &glsl.Constant{Node: node(pos, t), Words: words}
}

func (c *checker) evaluate(e glsl.Expr) []uint32 {
	if c.constantWords += e.Info().Type.Words(); c.constantWords > maxConstantWords {
		e.Info().Unsupported("more than %d constant components in a shader", maxConstantWords)
	}
	return lower.Constant(e)
}

// intValue evaluates a constant int or uint.
func (c *checker) intValue(e glsl.Expr) int {
	word := c.evaluate(e)[0]
	if e.Info().Type == glsl.IntType {
		return int(int32(word))
	}
	return int(word)
}

func (c *checker) constantInt(e syntax.Expr, what string) int {
	value := c.value(e)
	if n := value.Info(); !n.IsConst || !isIndex(n.Type) {
		e.Start().Fail("%s must be a constant integer", what)
	}
	return c.intValue(value)
}

var (
	integerLiteral = regexp.MustCompile(`^(0[xX][0-9a-fA-F]+|0[0-7]*|[1-9][0-9]*)(|[uUlL]|ul|UL)$`)
	floatLiteral   = regexp.MustCompile(`^((?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+)(|[fF]|lf|LF)$`)
)

func (c *checker) literal(t token.Token) glsl.Expr {
	if match := integerLiteral.FindStringSubmatch(t.Text); match != nil {
		return c.integer(t, match[1], strings.ToLower(match[2]))
	}
	match := floatLiteral.FindStringSubmatch(t.Text)
	switch {
	case match == nil:
		t.Fail("%s is not a number", t)
	case len(match[2]) == len("lf"):
		c.need(t.Pos, "a double", glsl400)
		t.Unsupported("doubles (%s)", t)
	case match[2] != "":
		c.need(t.Pos, "a suffix on a float", glsl120)
	}
	value, _ := strconv.ParseFloat(match[1], 32) // too large a value is infinite, as GLSL has it
	return constant(t.Pos, glsl.FloatType, math.Float32bits(float32(value)))
}

func (c *checker) integer(t token.Token, digits, suffix string) glsl.Expr {
	result := glsl.Vector(map[string]glsl.Base{"": glsl.Int, "u": glsl.Uint, "l": glsl.Int64, "ul": glsl.Uint64}[suffix], 1)
	c.need(t.Pos, "the suffix of "+t.String(), typeFeature(result))
	value, err := strconv.ParseUint(digits, 0, 32*result.Words())
	if err != nil {
		t.Fail("%s does not fit in %d bits", t, 32*result.Words())
	}
	return constant(t.Pos, result, []uint32{uint32(value), uint32(value >> 32)}[:result.Words()]...)
}
