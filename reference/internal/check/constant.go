package check

import (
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
	c.constantWords += e.Info().Type.Words()
	if c.constantWords > maxConstantWords {
		e.Info().Unsupported("more than %d constant components in a shader", maxConstantWords)
	}
	return lower.Constant(e)
}

// intValue evaluates a constant int or uint.
func (c *checker) intValue(e glsl.Expr) int {
	word := c.evaluate(e)[0]
	if e.Info().Type.Base.IsSigned() {
		return int(int32(word))
	}
	return int(word)
}

func (c *checker) constantInt(e syntax.Expr, what string) int {
	value, _ := c.captureObstacle(func() glsl.Expr { return c.value(e) }) // only the value is kept, so an obstacle does not matter
	if n := value.Info(); !n.IsConst || !isIndex(n.Type) {
		e.Start().Fail("%s must be a constant integer", what)
	}
	return c.intValue(value)
}

var (
	integerLiteral = regexp.MustCompile(`^(0[xX][0-9a-fA-F]+|0[0-7]*|[1-9][0-9]*)(|[uUlLsS]|ul|UL|us|US)$`)
	floatLiteral   = regexp.MustCompile(`^((?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+)(|[fF]|lf|LF|hf|HF)$`)
)

func (c *checker) literal(t token.Token) glsl.Expr {
	if match := integerLiteral.FindStringSubmatch(t.Text); match != nil {
		return c.integer(t, match[1], c.suffix(t, match[2], glsl.Int))
	}
	match := floatLiteral.FindStringSubmatch(t.Text)
	if match == nil {
		t.Fail("%s is not a number", t)
	}
	base := c.suffix(t, match[2], glsl.Float)
	value, _ := strconv.ParseFloat(match[1], 32*base.Words()) // too large a value is infinite, as GLSL has it
	return pack(t.Pos, glsl.Vector(base, 1), []number{{real: value}})
}

var suffixes = map[string]struct {
	base glsl.Base
	feature
}{
	"u": {glsl.Uint, glsl130}, "l": {glsl.Int64, int64s}, "ul": {glsl.Uint64, int64s},
	"s": {glsl.Int16, int16Arithmetic}, "us": {glsl.Uint16, int16Arithmetic},
	"f": {glsl.Float, glsl120}, "lf": {glsl.Double, doubles}, "hf": {glsl.Float16, halfArithmetic},
}

func (c *checker) integer(t token.Token, digits string, base glsl.Base) glsl.Expr {
	value, err := strconv.ParseUint(digits, 0, base.Bits())
	if err != nil {
		t.Fail("%s does not fit in %d bits", t, base.Bits())
	}
	return pack(t.Pos, glsl.Vector(base, 1), []number{{bits: value}})
}

// suffix returns the base type that the suffix of a literal gives it.
func (c *checker) suffix(t token.Token, text string, plain glsl.Base) glsl.Base {
	if text == "" {
		return plain
	}
	s := suffixes[strings.ToLower(text)]
	c.need(t.Pos, "the suffix of "+t.String(), s.feature)
	return s.base
}
