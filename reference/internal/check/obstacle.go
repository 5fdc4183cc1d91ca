package check

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// This file notes valid GLSL that the reference cannot run. Each obstacle belongs
// to a function or a variable, so that only a run that can reach it is refused.

const bindlessObstacle = "bindless samplers and images"

func (c *checker) firstObstacle() *glsl.Obstacle {
	if c.function != nil {
		return &c.function.Obstacle
	}
	return &c.Obstacle
}

// cannotRun notes an obstacle at the current place. An empty construct is none.
func (c *checker) cannotRun(pos token.Pos, construct string) {
	if first := c.firstObstacle(); first.Construct == "" && construct != "" {
		*first = glsl.Obstacle{Pos: pos, Construct: construct}
	}
}

// captureObstacle checks an expression, and returns its first obstacle instead of noting it.
func (c *checker) captureObstacle(check func() glsl.Expr) (glsl.Expr, glsl.Obstacle) {
	first := c.firstObstacle()
	earlier := *first
	*first = glsl.Obstacle{}
	e := check()
	found := *first
	*first = earlier
	return e, found
}

// numberObstacle names what keeps the reference from computing with a scalar, a vector or a matrix.
func numberObstacle(t *glsl.Type) string {
	switch {
	case t.Kind != glsl.Numeric:
	case t.Base == glsl.Double:
		return "doubles"
	case t.Base.IsNarrow():
		return "numbers of 8 and 16 bits"
	case t.Base.IsWide() && !t.IsScalar():
		return "vectors of 64-bit integers"
	}
	return ""
}

// partObstacle returns the first obstacle that a function finds in a type or its parts.
func partObstacle(t *glsl.Type, of func(*glsl.Type) string) (found string) {
	t.Contains(func(part *glsl.Type) bool {
		found = of(part)
		return found != ""
	})
	return found
}

// storageObstacle names what keeps the reference from running any use of a global variable.
func storageObstacle(v *glsl.Variable) string {
	inMemory := v.Storage == glsl.Shared || v.IsBlock && (v.Storage == glsl.Uniform || v.Storage == glsl.Buffer)
	return partObstacle(v.Type, func(t *glsl.Type) string {
		switch {
		case t.Kind == glsl.Subroutine:
			return "subroutines"
		case t.IsOpaque() && (v.Storage == glsl.In || v.Storage == glsl.Out):
			return bindlessObstacle
		case t.Kind != glsl.Numeric, v.Storage == glsl.Private:
		case inMemory && !t.Base.IsNarrow(): // the block's layout is still right, so its other members can be used
		case t.Base.IsWide() && t.Base.IsInteger():
			return "64-bit integers as inputs, outputs or plain uniforms"
		default:
			return numberObstacle(t)
		}
		return ""
	})
}

// noteHandles notes a value that holds samplers or images, unless they are bound to units.
func (c *checker) noteHandles(e glsl.Expr) {
	if !c.has(bindless) || !hasOpaque(e.Info().Type) {
		return
	}
	v := glsl.Root(e)
	if v == nil || v.IsBlock || v.Storage != glsl.Uniform && (v.Storage != glsl.In || !c.isParameter(v)) {
		c.cannotRun(e.Info().Pos, bindlessObstacle)
	}
}

func (c *checker) isParameter(v *glsl.Variable) bool {
	return c.function != nil && slices.Contains(c.function.Parameters, v)
}
