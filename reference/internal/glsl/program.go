package glsl

import (
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// A Program is a linked set of shaders.
//
// Every call leads to a [Function.Definition], and there is no recursion. Arrays
// have their final sizes, except the last member of a buffer block. Each
// fragment output has a Location, and each atomic counter a Binding and an Offset.
type Program struct {
	Vertex, Fragment, Compute *Shader // nil where absent

	// The reference does not run these, so only a program with an Obstacle has any.
	TessControl, TessEvaluation, Geometry *Shader
	Obstacle                              Obstacle

	// Uniforms holds the canonical uniform and buffer variables of all stages,
	// blocks included. One is used if any of its declarations is.
	Uniforms []*Variable

	Varyings []Varying

	// Refusal says what the program needs and the driver lacks. With one, the
	// program was built as if there were no driver.
	Refusal *scene.Refusal
}

// Stages returns the stages that the program has, in the order of the pipeline.
func (p *Program) Stages() []*Shader {
	return slices.DeleteFunc([]*Shader{p.Vertex, p.TessControl, p.TessEvaluation, p.Geometry, p.Fragment, p.Compute}, func(s *Shader) bool { return s == nil })
}

// A Word is one word of a canonical variable, counted as in [Tight] packing.
type Word struct {
	Variable *Variable
	Index    int
}

// A Varying is one word of a user's fragment input, and where it comes from.
type Varying struct {
	From, To Word // From.Variable is nil if no vertex output matches

	Interpolation    Interpolation // never empty
	Centroid, Sample bool
}
