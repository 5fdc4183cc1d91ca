package lower

import (
	"fmt"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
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

func (c *call) imageFunction() value {
	image := c.opaque(c.Arguments[0])
	return (&imageCall{c, image, c.exprs(c.Arguments[1:])}).lower()
}

func (c *imageCall) lower() value {
	c.Builder.Pos = c.Intrinsic.Pos
	switch c.Name {
	case "imageSize", "textureSize":
		level := c.nextOr(c.int(0))
		e := c.level(level)
		size := value{e.width, e.height, e.planes}
		return build(c.Type.Words(), func(i int) ir.Value {
			return c.domain(c.not(c.Do(arith.ULess, level, e.levels)), size[i], "a level that the image does not have")
		})
	case "imageSamples", "textureSamples":
		return value{c.level(c.int(0)).planes}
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

// texel returns the handle, the index of a texel or -1 if there is none, and x and y.
func (c *imageCall) texel(e extent, position value) [4]ir.Value {
	x, y := position[0], position[1]
	inside, row := c.and(c.Do(arith.ULess, x, e.width), c.Do(arith.ULess, y, e.height)), y
	if len(position) > 2 {
		inside, row = c.and(inside, c.Do(arith.ULess, position[2], e.planes)), c.iadd(c.imul(position[2], e.height), y)
	}
	index := c.iadd(c.imul(row, e.width), x)
	if c.image.memory.space == ir.TextureSpace {
		index = c.iadd(index, e.first)
	}
	return [4]ir.Value{c.image.memory.handle, c.choose(inside, index, c.int(-1)), x, y}
}

func (c *imageCall) imageTexel() [4]ir.Value {
	e, position := c.level(c.int(0)), c.next()
	if c.image.typ.Multisample {
		position = value{position[0], position[1], c.next()[0]}
		origin := c.origin("MEM-8", fmt.Sprintf("`%s` names a sample that the image does not have", c.Name), "keep the index below imageSamples()")
		c.Emit(ir.Instr{Op: ir.Bounds, N: origin, Args: []ir.Value{position[2], e.planes}})
	}
	return c.texel(e, position)
}

func (c *imageCall) loadTexel(where [4]ir.Value) value {
	return c.results(ir.Instr{Op: ir.LoadTexel, Site: c.opaqueSite(c.call, c.image, ir.Read), Args: where[:], Results: 4})
}

// Unlike an image load, a fetch outside the texture is undefined (11.1.3.3).
func (c *imageCall) fetch() value {
	position, level := c.next(), c.next()[0]
	if c.image.typ.Multisample {
		position, level = value{position[0], position[1], level}, c.int(0)
	}
	if len(c.rest) > 0 {
		offset := c.next()
		position = append(c.each(arith.IAdd, position[:len(offset)], offset), position[len(offset):]...)
	}
	e := c.level(level)
	where := c.texel(e, position)
	outside, channels := c.Do(arith.Equal, where[1], c.int(-1)), c.loadTexel(where)
	if c.image.typ.Multisample {
		isSample := c.Do(arith.ULess, position[2], e.planes)
		outside = c.and(outside, isSample)
		channels = build(4, func(i int) ir.Value {
			return c.undefinedIf(c.not(isSample), channels[i], "MEM-7", "`"+c.Name+"` names a sample that the texture does not have",
				"keep the index below textureSamples()")
		})
	}
	return build(4, func(i int) ir.Value {
		return c.undefinedIf(outside, channels[i], "MEM-7", "`"+c.Name+"` reads outside the texture",
			"keep the coordinates below textureSize(), of a level that exists: a fetch ignores the wrap mode")
	})
}

// dimensions returns the coordinates that are scaled by the image's size.
func (c *imageCall) dimensions() int {
	if c.image.typ.Shape == scene.Volume {
		return 3
	}
	return 2
}
