package lower

import "github.com/glcheck/glcheck/reference/internal/glsl"

// Constant returns the value of a constant expression, tightly packed. It runs
// the same code as a shader does, and lets the builder fold it.
func Constant(e glsl.Expr) []uint32 {
	if literal, ok := e.(*glsl.Constant); ok {
		return literal.Words
	}
	l := newLowering(&Program{}, &glsl.Shader{})
	l.FoldInexact = true
	words, ok := l.known(l.expr(e))
	if !ok {
		e.Info().Unsupported("this constant expression")
	}
	return words
}
