package lower

import (
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
)

// The bits of a lane that give its place in a quad.
const (
	quadColumn = 1
	quadRow    = 2
)

// derivative lowers dFdx, dFdy, fwidth, or one of their fine and coarse forms.
func (l *lowering) derivative(name string, x ir.Value) ir.Value {
	if form, ok := strings.CutPrefix(name, "fwidth"); ok {
		return l.add(l.abs(l.derivative("dFdx"+form, x)), l.abs(l.derivative("dFdy"+form, x)))
	}
	axis, form := quadColumn, name[len("dFdx"):]
	if strings.HasPrefix(name, "dFdy") {
		axis = quadRow
	}
	lane := l.builtIn(Lane, 0)
	switch form {
	case "Coarse":
		lane = l.setting(DerivativeCorner)
	case "":
		lane = l.or(l.and(lane, l.setting(DerivativeOwn)), l.setting(DerivativeCorner))
	}
	l.program.Derives = l.program.Derives || form != "Fine"
	first := l.and(lane, l.int((quadColumn|quadRow)&^axis))
	from := l.results(ir.Instr{Op: ir.Shuffle, N: quadLanes, Args: []ir.Value{x, first}, Results: 2})
	to := l.results(ir.Instr{Op: ir.Shuffle, N: quadLanes, Args: []ir.Value{x, l.or(first, l.int(axis))}, Results: 2})

	// A driver may use either row or column, so the whole quad must be there.
	present := l.scan(arith.IAdd, l.int(1), ir.AllLanes, quadLanes)
	difference := ir.Instr{Op: ir.Compute, Fn: arith.FSub, Args: []ir.Value{to[0], from[0]}, Results: 1}
	if form != "Fine" {
		difference.N = uint32((quadColumn | quadRow) &^ axis)
	}
	return l.undefinedIf(l.Do(arith.ULess, present, l.int(quadLanes)), l.Emit(difference), "VAL-4",
		"a derivative is taken where the pixels of a quad have gone different ways",
		"take it before the branch or the discard, or sample with textureLod or textureGrad")
}

// interpolate evaluates the argument with its variable interpolated elsewhere.
func (c *call) interpolate(where string) value {
	at, args := ir.AtCentroid, []ir.Value{c.int(0), c.int(0)}
	switch where {
	case "Sample":
		at, args[0] = ir.AtSample, c.expr(c.Arguments[1])[0]
	case "Offset":
		at, args = ir.AtOffset, c.expr(c.Arguments[1])
	}
	c.Builder.Pos = c.Intrinsic.Pos
	missing := c.int(0)
	if samples := c.setting(NumSamples); at == ir.AtSample { // one sample stands for all
		missing = c.and(c.Do(arith.ULess, c.int(1), samples), c.not(c.Do(arith.ULess, args[0], samples)))
	}
	root := glsl.Root(c.Arguments[0]).Canonical()
	usual := c.variable(root)
	moved := usual
	moved.values = slices.Clone(usual.values)
	for i, varying := range c.program.Linked.Varyings {
		if varying.To.Variable == root && varying.From.Variable != nil && varying.Interpolation != glsl.Flat {
			word := c.Emit(ir.Instr{Op: ir.Interpolate, N: uint32(i), Span: uint32(at), Args: args, Results: 1})
			moved.values[varying.To.Index] = c.domain(missing, word, "a sample that does not exist")
		}
	}
	c.places[root] = moved
	defer func() { c.places[root] = usual }()
	return c.expr(c.Arguments[0])
}
