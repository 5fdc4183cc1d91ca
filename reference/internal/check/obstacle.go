package check

import (
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// cannotRun notes valid GLSL that the reference cannot run. An empty construct is none.
func (c *checker) cannotRun(pos token.Pos, construct string) {
	first := &c.Obstacle
	if c.function != nil {
		first = &c.function.Obstacle
	}
	if first.Construct == "" && construct != "" {
		*first = glsl.Obstacle{Pos: pos, Construct: construct}
	}
}
