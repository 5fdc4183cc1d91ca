// Package lower turns a checked shader into a flat program.
package lower

import "github.com/glcheck/glcheck/reference/internal/glsl"

// Constant returns the value of a constant expression, tightly packed.
func Constant(e glsl.Expr) []uint32 {
	if literal, ok := e.(*glsl.Constant); ok {
		return literal.Words
	}
	e.Info().Unsupported("this constant expression")
	return nil
}
