package lower

import (
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/scene"
)

// The scale factor may be anything from the largest partial derivative to the
// sum of the largest along each axis (8.14.1), which is within a factor √2 of
// the ideal one.
const levelOfDetailSlack = 0.5

// sample lowers the texture functions. Their names list their arguments in order.
func (c *imageCall) sample() value {
	has := func(part string) bool { return strings.Contains(c.Name, part) }
	if !strings.HasPrefix(c.Name, "texture") {
		return c.unsupported()
	}
	position := c.next()
	if has("Proj") {
		position = c.each(arith.FDiv, position[:c.dimensions()], position[len(position)-1:])
	}
	switch {
	case has("Query"):
		return c.queryLod(position)
	case has("Gather"):
		return c.gather(position, has("Offset"))
	}
	var lod ir.Value
	switch {
	case has("Lod"):
		lod = c.next()[0]
	case has("Grad"):
		lod = c.levelOfDetail(c.next(), c.next())
	default:
		lod = c.impliedLevelOfDetail(position)
	}
	var offset value
	if has("Offset") {
		offset = c.next()
	}
	if len(c.rest) > 0 {
		lod = c.add(lod, c.next()[0])
	}
	// An undefined level of detail does no harm to a sampler that has no use for one.
	lod = c.choose(c.Emit(ir.Instr{Op: ir.NeedsLevel, Args: []ir.Value{c.image.memory.handle}, Results: 1}), lod, c.float(0))
	args := slices.Concat(value{c.image.memory.handle}, c.padded(position, 3), value{lod}, c.padded(offset, 3))
	return c.results(ir.Instr{Op: ir.Sample, Site: c.opaqueSite(c.call, c.image, ir.Read), Args: args, Results: 4})
}

func (l *lowering) padded(v value, words int) value {
	return slices.Concat(v, slices.Repeat(value{l.int(0)}, words-len(v)))
}

func (c *imageCall) impliedLevelOfDetail(position value) ir.Value {
	if c.shader.Stage != scene.Fragment {
		return c.float(0)
	}
	along := func(name string) value {
		return build(c.dimensions(), func(i int) ir.Value { return c.derivative(name, position[i]) })
	}
	return c.levelOfDetail(along("dFdx"), along("dFdy"))
}

func (c *imageCall) levelOfDetail(alongX, alongY value) ir.Value {
	e := c.level(c.int(0))
	size := c.each(arith.SToF, value{e.width, e.height, e.planes}[:len(alongX)])
	alongX, alongY = c.each(arith.FMul, alongX, size), c.each(arith.FMul, alongY, size)
	squared := c.Do(arith.FMax, c.dot(alongX, alongX), c.dot(alongY, alongY))
	return c.Do(arith.Slack, c.mul(c.Do(arith.Log2, squared), c.float(0.5)), c.float(levelOfDetailSlack))
}

// Which levels would be read is for the sampler to say.
func (c *imageCall) queryLod(position value) value {
	lod := c.impliedLevelOfDetail(position)
	level := c.Emit(ir.Instr{Op: ir.ChooseLevel, Args: []ir.Value{c.image.memory.handle, lod}, Results: 1})
	return value{level, lod}
}

// With four offsets, each gives the texel at the lower left of its own footprint.
func (c *imageCall) gather(position value, hasOffset bool) value {
	offsets := c.padded(nil, 2)
	if hasOffset {
		offsets = c.next()
	}
	channel := c.nextOr(c.int(0))
	gather := func(offset value) value {
		args := slices.Concat(value{c.image.memory.handle}, c.padded(position, 3), value{channel}, offset)
		return c.results(ir.Instr{Op: ir.GatherTexel, Site: c.opaqueSite(c.call, c.image, ir.Read), Args: args, Results: 4})
	}
	if len(offsets) == 2 {
		return gather(offsets)
	}
	return build(4, func(i int) ir.Value { return gather(offsets[2*i:][:2])[3] })
}
