package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// An extent is the size of a mip level, as [ir.Extent] gives it.
type extent struct{ width, height, planes, first, levels ir.Value }

func (l *lowering) extent(handle, level ir.Value) extent {
	e := l.results(ir.Instr{Op: ir.Extent, Args: []ir.Value{handle, level}, Results: 5})
	return extent{e[0], e[1], e[2], e[3], e[4]}
}

// An imageCall is a call whose first argument is a sampler or an image.
type imageCall struct {
	*call
	image place
	rest  []value // the arguments that are still to be taken
}

// next takes the next argument.
func (c *imageCall) next() value {
	v := c.rest[0]
	c.rest = c.rest[1:]
	return v
}

// nextOr takes the next argument if there is one.
func (c *imageCall) nextOr(absent ir.Value) ir.Value {
	if len(c.rest) == 0 {
		return absent
	}
	return c.next()[0]
}

func (c *imageCall) level(level ir.Value) extent { return c.extent(c.image.memory.handle, level) }

func (c *imageCall) trait(trait ir.Trait) ir.Value {
	return c.Emit(ir.Instr{Op: ir.Describe, N: uint32(trait), Args: []ir.Value{c.image.memory.handle}, Results: 1})
}

// undefinedWhere marks every word of a value as undefined where a condition holds.
func (c *imageCall) undefinedWhere(condition ir.Value, v value, rule scene.RuleID, what, mend string) value {
	return build(len(v), func(i int) ir.Value { return c.undefinedIf(condition, v[i], rule, "`"+c.Name+"` "+what, mend) })
}

// ifComplete marks a result that an incomplete texture leaves undefined.
func (c *imageCall) ifComplete(v value) value {
	return c.undefinedWhere(c.trait(ir.IsIncomplete), v, "TEX-3", "is undefined for `"+c.image.variable.Name+"`, which has no complete texture",
		"bind one, with every mip level that its filter needs, and with `nearest` filters if it holds integers")
}

func (c *call) imageFunction() value {
	image := c.opaque(c.Arguments[0])
	return (&imageCall{c, image, c.exprs(c.Arguments[1:])}).lower()
}

func (c *imageCall) lower() value {
	c.Builder.Pos = c.Intrinsic.Pos
	switch c.Name {
	case "imageSize", "textureSize":
		return c.size(c.nextOr(c.int(0)))
	case "imageSamples", "textureSamples":
		return c.ifComplete(value{c.trait(ir.Samples)})
	case "textureQueryLevels":
		return value{c.level(c.int(0)).levels}
	case "imageLoad":
		return c.loadTexel(c.imageTexel())
	case "imageStore":
		where := c.imageTexel()
		c.Emit(ir.Instr{Op: ir.StoreTexel, Site: c.opaqueSite(c.call, c.image, ir.Write), Args: append(where[:], c.next()...)})
		return nil
	case "texelFetch", "texelFetchOffset":
		return c.fetch()
	}
	if name, ok := strings.CutPrefix(c.Name, "imageAtomic"); ok {
		where := c.imageTexel()
		return c.atomic(c.opaqueSite(c.call, c.image, ir.Update), atomicOp(name, c.image.typ.Base), where, c.rest)
	}
	return c.sample()
}

func (c *imageCall) size(level ir.Value) value {
	t, e := c.image.typ, c.level(level)
	layers := e.planes
	switch {
	case t.IsCube():
		layers = c.Do(arith.UDiv, layers, c.int(texel.Faces))
	case t.Multisample:
		layers = c.Do(arith.UDiv, layers, c.trait(ir.Samples))
	}
	size := value{e.width, e.height, layers}
	if t.Dimensions() == 1 {
		size[1] = layers
	}
	size = c.ifComplete(size[:c.Type.Words()])
	return build(len(size), func(i int) ir.Value {
		return c.domain(c.not(c.Do(arith.ULess, level, e.levels)), size[i], "a level that the image does not have")
	})
}

// texel returns the arguments that select a texel: the handle, the texel's index or -1 if it does not exist,
// and x and y. The sample counts only for a multisample type.
func (c *imageCall) texel(e extent, position value, sample ir.Value) [4]ir.Value {
	below := func(x, limit ir.Value) ir.Value { return c.Do(arith.ULess, x, limit) }
	if c.image.typ.Dimensions() == 1 {
		position = slices.Insert(slices.Clone(position), 1, c.int(0))
	}
	x, y, plane := position[0], position[1], c.int(0)
	inside := c.and(below(x, e.width), below(y, e.height))
	if len(position) > 2 {
		inside, plane = c.and(inside, below(position[2], e.planes)), position[2]
	}
	if c.image.typ.Multisample {
		samples := c.trait(ir.Samples)
		plane = c.iadd(c.imul(plane, samples), sample)
		inside = c.and(inside, below(sample, samples))
		if len(position) > 2 {
			inside = c.and(inside, below(plane, e.planes))
		}
	}
	index := c.iadd(c.iadd(c.imul(c.iadd(c.imul(plane, e.height), y), e.width), x), e.first)
	return [4]ir.Value{c.image.memory.handle, c.choose(inside, index, c.int(-1)), x, y}
}

func (c *imageCall) imageTexel() [4]ir.Value {
	position := c.next()
	var sample ir.Value
	if c.image.typ.Multisample {
		sample = c.next()[0]
		origin := c.origin("MEM-8", fmt.Sprintf("`%s` names a sample that the image does not have", c.Name), "keep the index below imageSamples()")
		limit := c.or(c.trait(ir.Samples), c.trait(ir.IsIncomplete)) // an empty unit has no limit
		c.Emit(ir.Instr{Op: ir.Bounds, N: origin, Args: []ir.Value{sample, limit}})
	}
	return c.texel(c.level(c.int(0)), position, sample)
}

func (c *imageCall) loadTexel(where [4]ir.Value) value {
	return c.results(ir.Instr{Op: ir.LoadTexel, Site: c.opaqueSite(c.call, c.image, ir.Read), Args: where[:], Results: 4})
}

// fetch lowers texelFetch. Unlike an image load, a fetch outside the texture is undefined (OpenGL 4.6, section
// 11.1.3.2).
func (c *imageCall) fetch() value {
	t, position, level := c.image.typ, c.next(), c.int(0)
	var sample ir.Value
	switch {
	case t.Multisample:
		sample = c.next()[0]
	case t.HasLevels():
		level = c.next()[0]
		if word, isKnown := c.Known(level); !isKnown || word != 0 {
			level = c.choose(c.Do(arith.ULess, level, c.trait(ir.FetchableLevels)), level, c.int(-1))
		}
	}
	if len(c.rest) > 0 {
		offset := c.next()
		position = append(c.each(arith.IAdd, position[:len(offset)], offset), position[len(offset):]...)
	}
	where := c.texel(c.level(level), position, sample)
	outside, channels := c.Do(arith.Equal, where[1], c.int(-1)), c.ifComplete(c.loadTexel(where))
	if t.Multisample {
		channels = c.undefinedWhere(c.not(c.Do(arith.ULess, sample, c.trait(ir.Samples))), channels, "MEM-7",
			"names a sample that the texture does not have", "keep the index below textureSamples()")
	}
	channels = c.undefinedWhere(c.and(outside, c.trait(ir.IsPartial)), channels, "TEX-4", "reads outside the part of the texture that is bound",
		"keep the coordinates below textureSize(), and count levels from the first that is bound; any level but that one needs a mipmap filter")
	return c.undefinedWhere(outside, channels, "MEM-7", "reads outside the texture",
		"keep the coordinates below textureSize(), of a level that exists: a fetch ignores the wrap mode")
}
