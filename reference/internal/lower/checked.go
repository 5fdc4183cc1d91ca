package lower

import (
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/scene"
)

// checked returns the form of a stage that looks for undefined behaviour. See [Stage.Following].
func (p *Program) checked(plain *ir.Program, stage scene.Stage, following bool) *ir.Program {
	var varyings map[glsl.Word]bool
	if stage == scene.Fragment {
		varyings = p.taintedVaryings(following)
	}
	return plain.TrackUndefined(ir.Tracking{
		Memory: following,
		Tainted: func(input ir.Input) bool {
			return varyings[input.Word] || following && stage == scene.Vertex && !input.Variable.IsBuiltIn
		},
		Float: func(input ir.Input) bool { return stage == scene.Fragment && !input.Variable.IsBuiltIn },
		Final: func(output ir.Output) bool { return stage == scene.Fragment || output.Variable.Name == "gl_Position" },
	}).Optimize(ir.Checked)
}

// taintedVaryings returns the fragment inputs that the vertex shader may leave undefined.
func (p *Program) taintedVaryings(following bool) map[glsl.Word]bool {
	if p.Vertex == nil {
		return nil
	}
	vertex := p.Vertex.Checked
	if following {
		vertex = p.Vertex.Following()
	}
	outputs, inputs := map[glsl.Word]bool{}, map[glsl.Word]bool{}
	for _, output := range vertex.Outputs {
		outputs[output.Word] = output.Taint != 0
	}
	for _, varying := range p.Linked.Varyings {
		inputs[varying.To] = outputs[varying.From]
	}
	return inputs
}

// findInterpolatedOrigins marks the undefined behaviour that `centroid` could prevent (SM-14).
func (p *Program) findInterpolatedOrigins(fragment *ir.Program) {
	plain := map[glsl.Word]bool{}
	for _, v := range p.Linked.Varyings {
		plain[v.To] = v.Interpolation != glsl.Flat && !v.Centroid && !v.Sample
	}
	for _, origin := range fragment.UndefinedByInputs(func(input ir.Input) bool { return plain[input.Word] }) {
		p.Origins[origin].Interpolated = true
	}
}
