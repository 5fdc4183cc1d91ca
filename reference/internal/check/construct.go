package check

import (
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
)

func (c *checker) convert(e glsl.Expr, to *glsl.Type) glsl.Expr {
	return c.convertAt(e.Info().Pos, e, to)
}

func (c *checker) convertAt(pos token.Pos, e glsl.Expr, to *glsl.Type) glsl.Expr {
	from := e.Info().Type
	if from.Is(to) {
		return e
	}
	if !c.converts(from, to) {
		pos.Fail("cannot convert %s to %s", from, to)
	}
	return c.finish(construction(e.Info().Pos, to, []glsl.Expr{e}))
}

func construction(pos token.Pos, t *glsl.Type, arguments []glsl.Expr) glsl.Expr {
	checkValueSize(pos, t)
	return &glsl.Construct{Node: node(pos, t, arguments...), Arguments: arguments}
}

// initializer checks a value for a type whose array sizes may be open.
func (c *checker) initializer(e syntax.Expr, t *glsl.Type) glsl.Expr {
	list, ok := e.(*syntax.List)
	if !ok {
		value := c.value(e)
		return c.convert(value, sizedLike(t, value.Info().Type))
	}
	c.need(list.Brace, "an initializer list", pack420)
	return aggregate(list.Brace, t, list.Items, c.initializer)
}

// sizedLike fills in the open array sizes of a type from a model.
func sizedLike(t, model *glsl.Type) *glsl.Type {
	if t.Kind != glsl.Array || model.Kind != glsl.Array {
		return t
	}
	sized := glsl.ArrayOf(sizedLike(t.Element, model.Element), t.Length)
	if t.IsUnsized() {
		sized.Length = model.Length
	}
	return sized
}

// aggregate builds a value from exactly one item for each field, element, column or component.
func aggregate(pos token.Pos, t *glsl.Type, items []syntax.Expr, check func(syntax.Expr, *glsl.Type) glsl.Expr) glsl.Expr {
	part, count := elements(t)
	switch {
	case t.Kind == glsl.Struct:
		count = len(t.Fields)
	case part == nil:
		pos.Fail("the type %s cannot be initialized with a list", t)
	case t.IsUnsized():
		count = max(len(items), 1)
	}
	if len(items) != count {
		pos.Fail("the type %s takes %d values, not %d", t, count, len(items))
	}
	arguments := make([]glsl.Expr, count)
	for i, item := range items {
		if t.Kind == glsl.Struct {
			part = t.Fields[i].Type
		}
		arguments[i] = check(item, part)
		part = arguments[i].Info().Type // the first element settles any open sizes
	}
	if t.Kind == glsl.Array {
		t = arrayOf(pos, part, count)
	}
	return construction(pos, t, arguments)
}

// constructedType returns the type that a callee names, or nil.
func (c *checker) constructedType(callee syntax.Expr) *glsl.Type {
	var sizes []syntax.Expr
	for {
		switch e := callee.(type) {
		case *syntax.Index:
			callee, sizes = e.X, append([]syntax.Expr{e.Index}, sizes...)
		case *syntax.Name:
			if t := c.typeNamed(e.Token); t != nil {
				return c.withSizes(e.Pos, t, sizes)
			}
			return nil
		default:
			return nil
		}
	}
}

func (c *checker) construct(pos token.Pos, t *glsl.Type, items []syntax.Expr) glsl.Expr {
	switch {
	case t == glsl.Void || c.isOpaqueOnly(t):
		pos.Fail("the type %s has no constructor", t)
	case isHandle(t):
		return c.constructHandle(pos, t, items)
	case t.Kind == glsl.Array:
		c.need(pos, "an array constructor", glsl120)
		fallthrough
	case t.Kind == glsl.Struct:
		return aggregate(pos, t, items, c.initializer)
	}
	var arguments []glsl.Expr
	wanted, given := t.Columns*t.Rows, 0
	for _, item := range items {
		argument := c.value(item)
		switch from := argument.Info().Type; {
		case isHandle(from) && c.has(bindless) && isHandleBits(t) && len(items) == 1:
			c.cannotRun(pos, bindlessObstacle)
			given = wanted
		case from.Kind != glsl.Numeric:
			item.Start().Fail("a %s cannot be made from the type %s", t, from)
		case given >= wanted:
			item.Start().Fail("this argument is one too many for a %s", t)
		case from.IsMatrix() && t.IsMatrix() && c.Version < 120:
			c.need(item.Start(), "a matrix made from a matrix", glsl120)
		case from.IsMatrix() && t.IsMatrix() && len(items) > 1:
			item.Start().Fail("a matrix that makes a matrix must be the only argument")
		case len(items) == 1 && (from.IsScalar() || from.IsMatrix() && t.IsMatrix()):
			given = wanted
		default:
			given += from.Columns * from.Rows
		}
		arguments = append(arguments, argument)
	}
	if given < wanted {
		pos.Fail("a %s takes %d components, not %d", t, wanted, given)
	}
	return construction(pos, t, arguments)
}

// isHandleBits reports whether a type converts to and from a sampler or an image (ARB_bindless_texture).
func isHandleBits(t *glsl.Type) bool {
	return t == glsl.Vector(glsl.Uint, 2) || t == glsl.Vector(glsl.Uint64, 1)
}

func (c *checker) constructHandle(pos token.Pos, t *glsl.Type, items []syntax.Expr) glsl.Expr {
	if len(items) != 1 {
		pos.Fail("a %s is made from one handle", t)
	}
	handle := c.value(items[0])
	if from := handle.Info().Type; from != t && !isHandleBits(from) {
		items[0].Start().Fail("a %s is made from a uvec2 or a uint64_t, not from the type %s", t, from)
	}
	c.cannotRun(pos, bindlessObstacle)
	return &glsl.Construct{Node: glsl.Node{Pos: pos, Type: t}, Arguments: []glsl.Expr{handle}}
}
