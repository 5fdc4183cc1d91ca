package lower

import (
	"math"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/scene"
)

// A lookup is the operands of one use of a sampler. Those that are absent count as 0.
type lookup struct {
	position, offset        value
	layer, reference, level ir.Value
	gradients               [2]value
}

func (c *imageCall) has(part string) bool { return strings.Contains(c.Name, part) }

// sample lowers the texture functions. Their names list their arguments in order.
func (c *imageCall) sample() value {
	switch {
	case !strings.HasPrefix(c.Name, "texture"):
		return c.unsupported()
	case c.has("Query"):
		return c.queryLod(c.next())
	}
	l := c.coordinates()
	switch {
	case c.has("Gather"):
		return c.gather(l)
	case c.has("Lod"):
		l.level = c.next()[0]
	case c.has("Grad"):
		l.gradients = [2]value{c.next(), c.next()}
		l.level = c.levelOfDetail(l.position, l.gradients)
	case c.shader.Stage == scene.Fragment:
		l.gradients = c.gradients(l.position)
		l.level = c.levelOfDetail(l.position, l.gradients)
	default:
		l.level = c.float(0)
	}
	if c.has("Offset") {
		l.offset = c.next()
	}
	if len(c.rest) > 0 {
		l.level = c.add(l.level, c.next()[0])
	}
	// An undefined level of detail does no harm to a sampler that has no use for one.
	l.level = c.choose(c.trait(ir.NeedsLevel), l.level, c.float(0))
	return c.emitLookup(ir.Sample, l)[:c.Type.Words()]
}

// coordinates takes the position, the layer and the depth reference from the arguments.
func (c *imageCall) coordinates() lookup {
	t, given := c.image.typ, c.next()
	l := lookup{position: given[:t.Direction()], layer: c.float(0), reference: c.float(0)}
	used := len(l.position)
	if t.IsLayered() {
		l.layer = given[used]
		used++
	}
	switch at := max(used, 2); {
	case !t.Shadow:
	case at < len(given):
		l.reference = given[at]
	default:
		l.reference = c.next()[0]
	}
	if c.has("Proj") {
		divisor := given[len(given)-1:]
		l.position = c.each(arith.FDiv, l.position, divisor)
		if t.Shadow {
			l.reference = c.div(l.reference, divisor[0])
		}
	}
	return l
}

func (c *imageCall) emitLookup(op ir.Op, l lookup) value {
	if len(l.position) == 1 { // the middle of the only row
		l.position = value{l.position[0], c.float(0.5)}
	}
	args := slices.Concat(value{c.image.memory.handle}, c.padded(l.position), value{l.layer, l.reference, l.level},
		c.padded(l.offset), c.padded(l.gradients[0]), c.padded(l.gradients[1]))
	color := c.results(ir.Instr{Op: op, Site: c.opaqueSite(c.call, c.image, ir.Read), Args: args, Results: 4})
	if c.image.typ.Base == glsl.Float {
		return color
	}
	return c.ifComplete(color)
}

func (l *lowering) padded(v value) value {
	return slices.Concat(v, slices.Repeat(value{l.int(0)}, 3-len(v)))
}

// gather lowers textureGather and its kin. With four offsets, each gives the texel at the lower left of its
// own footprint.
func (c *imageCall) gather(l lookup) value {
	if c.has("Offset") {
		l.offset = c.next()
	}
	l.level = c.nextOr(c.int(0))
	if !c.has("Offsets") {
		return c.emitLookup(ir.GatherTexel, l)
	}
	offsets := l.offset
	return build(4, func(i int) ir.Value {
		l.offset = offsets[2*i:][:2]
		return c.emitLookup(ir.GatherTexel, l)[3]
	})
}

// queryLod lowers textureQueryLod. The mip level depends on the sampler's state, so [ir.ChooseLevel] works it
// out.
func (c *imageCall) queryLod(position value) value {
	lod := c.Do(arith.Slack, c.levelOfDetail(position, c.gradients(position)), c.trait(ir.AnisotropicLevels), c.float(0))
	level := c.Emit(ir.Instr{Op: ir.ChooseLevel, Args: []ir.Value{c.image.memory.handle, lod}, Results: 1})
	// A sampler has 8 bits of sub-texel precision, so below a level of detail of -8 it may report any value.
	const lowest, finest = -1000, -8
	floor := c.Do(arith.Slack, c.float(lowest), c.float(float32(math.Inf(1))), c.float(finest-lowest))
	return c.ifComplete(value{level, c.add(c.Do(arith.FMax, lod, floor), c.trait(ir.LevelBias))})
}

func (c *imageCall) gradients(position value) (gradients [2]value) {
	for axis, name := range [...]string{"dFdx", "dFdy"} {
		gradients[axis] = build(len(position), func(i int) ir.Value { return c.derivative(name, position[i]) })
	}
	return gradients
}

// levelSlack has, by dimensions, how far below and above the ideal level of detail a driver's may be (TEX-6).
// The scale factor may be as small as the largest partial derivative, which is the ideal one over √n. It may be
// as large as the sum of a gradient's components times √2, which is the ideal one times √(2n).
var levelSlack = [...]struct{ below, above float32 }{1: {0.5, 0.5}, 2: {0.5, 1}, 3: {0.8, 1.3}}

// levelOfDetail returns the logarithm of the scale factor (equation 8.11).
func (c *imageCall) levelOfDetail(position value, gradients [2]value) ir.Value {
	t, e := c.image.typ, c.level(c.int(0))
	size := c.each(arith.SToF, value{e.width, e.height, e.planes}[:t.Dimensions()])
	below, above := c.float(levelSlack[t.Dimensions()].below), c.float(levelSlack[t.Dimensions()].above)
	var squares [2]ir.Value
	for axis, gradient := range gradients {
		switch {
		case t.IsCube():
			gradient = c.each(arith.FMul, c.onFace(position, gradient), size)
		case t.Shape != scene.Rectangle:
			gradient = c.each(arith.FMul, gradient, size)
		}
		squares[axis] = c.dot(gradient, gradient)
	}
	if t.IsCube() {
		extra := c.cubeSlack(position, gradients)
		below, above = c.add(below, extra), c.add(above, extra)
	}
	ideal := c.mul(c.Do(arith.Log2, c.Do(arith.FMax, squares[0], squares[1])), c.float(0.5))
	return c.Do(arith.Slack, ideal, below, above)
}

func (l *lowering) magnitudes(v value) value {
	return build(len(v), func(i int) ir.Value { return l.abs(v[i]) })
}

// onFace turns a derivative of a direction into that of the coordinates on its face, up to their order
// and signs. A coordinate is ½ · minor / major + ½, so the quotient rule gives a component of a cross product.
func (l *lowering) onFace(direction, gradient value) value {
	cross := build(3, func(i int) ir.Value {
		return l.abs(l.sub(l.mul(direction[(i+1)%3], gradient[(i+2)%3]), l.mul(direction[(i+2)%3], gradient[(i+1)%3])))
	})
	sizes := l.magnitudes(direction)
	major := l.reduce(arith.FMax, sizes)
	isX, isNotZ := l.less(l.Do(arith.FMax, sizes[1], sizes[2]), sizes[0]), l.less(sizes[2], l.Do(arith.FMax, sizes[0], sizes[1]))
	minors := value{l.choose(isX, cross[1], cross[0]), l.choose(isNotZ, cross[2], cross[1])}
	return l.each(arith.FDiv, minors, value{l.mul(l.mul(major, major), l.float(2))})
}

// cubeSlack returns how much further a cube's level of detail may be off, since a driver may take
// differences within a quad, on the face of any of its pixels (15.2.1).
func (l *lowering) cubeSlack(direction value, gradients [2]value) ir.Value {
	const (
		// The scale falls with the square of the major component, so a small share of it costs 2/ln 2 times as many levels.
		levelsPerShare = 2.9
		// At an edge, the two faces see a gradient sheared by up to 1, which stretches it by up to 1.62.
		levelsAtEdge = 0.7
	)
	sizes := l.magnitudes(direction)
	major := l.reduce(arith.FMax, sizes)
	second := l.Do(arith.FMax, l.Do(arith.FMin, sizes[0], sizes[1]), l.Do(arith.FMin, l.Do(arith.FMax, sizes[0], sizes[1]), sizes[2]))
	reach := l.add(l.reduce(arith.FMax, l.magnitudes(gradients[0])), l.reduce(arith.FMax, l.magnitudes(gradients[1])))
	isClearOfEdges := l.less(l.add(reach, reach), l.sub(major, second))
	share := l.Do(arith.FMin, l.div(reach, major), l.float(1))
	return l.add(l.mul(share, l.float(levelsPerShare)), l.choose(isClearOfEdges, l.float(0), l.float(levelsAtEdge)))
}
