package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// expression checks an expression that may be only written or selected from. For one that is read, see value.
func (c *checker) expression(e syntax.Expr) glsl.Expr { return c.finish(c.unfolded(e)) }

// finish completes a new expression. It notes an obstacle if the reference cannot compute with its type, and
// folds a constant that lowering could not.
func (c *checker) finish(e glsl.Expr) glsl.Expr {
	n := e.Info()
	c.cannotRun(n.Pos, numberObstacle(n.Type))
	if n.IsConst && needsFolding(e) {
		return c.fold(e)
	}
	return e
}

// unfolded checks an expression according to its kind.
func (c *checker) unfolded(e syntax.Expr) glsl.Expr {
	switch e := e.(type) {
	case *syntax.Name:
		return c.name(e.Token)
	case *syntax.Literal:
		return c.literal(e.Token)
	case *syntax.Unary:
		return c.unary(e)
	case *syntax.Binary:
		return c.binary(e)
	case *syntax.Assign:
		return c.assign(e)
	case *syntax.Conditional:
		return c.conditional(e)
	case *syntax.Index:
		return c.index(e)
	case *syntax.Select:
		return c.selectFrom(e)
	case *syntax.Call:
		return c.call(e)
	}
	e.Start().Fail("a list in braces can only initialize a variable")
	return nil
}

// value checks an expression that is read.
func (c *checker) value(e syntax.Expr) glsl.Expr { return c.readable(c.expression(e)) }

func (c *checker) readable(e glsl.Expr) glsl.Expr {
	n := e.Info()
	if n.Type.Kind == glsl.Array || n.Type.Kind == glsl.Struct {
		if ref, ok := e.(*glsl.Ref); ok && ref.Variable.IsBlock {
			n.Fail("a block cannot be used as a whole")
		}
		requireSized(n.Pos, n.Type)
		checkValueSize(n.Pos, n.Type)
	}
	c.noteHandles(e)
	if glsl.MemoryOf(e)&glsl.WriteOnly != 0 && !hasOpaque(n.Type) {
		n.Fail("`%s` is writeonly", glsl.Describe(e))
	}
	return e
}

// writable checks that an expression can be assigned to, and records that it is.
func (c *checker) writable(e glsl.Expr) glsl.Expr {
	n, v := e.Info(), glsl.Root(e)
	switch {
	case v == nil:
		n.Fail("this value cannot be assigned to")
	case v.Const:
		n.Fail("`%s` is constant", v.Name)
	case v.Storage == glsl.Uniform, c.isOpaqueOnly(n.Type), v.Storage == glsl.In && !c.isParameter(v),
		glsl.MemoryOf(e)&glsl.ReadOnly != 0 && n.Type.Innermost().Kind != glsl.Image:
		n.Fail("`%s` is read-only", glsl.Describe(e))
	case hasOpaque(n.Type):
		c.cannotRun(n.Pos, bindlessObstacle)
	}
	if n.Type.Kind == glsl.Array {
		c.need(n.Pos, "storing a whole array", glsl120)
	}
	c.checkControlOutput(e)
	requireSized(n.Pos, n.Type)
	for part := e; part != nil; part = glsl.Container(part) {
		if s, ok := part.(*glsl.Swizzle); ok && len(slices.Compact(slices.Sorted(slices.Values(s.Components)))) < len(s.Components) {
			n.Fail("a swizzle that repeats a component cannot be assigned to")
		}
	}
	if !v.IsAssigned() {
		v.Assigned = n.Pos
	}
	return e
}

// node returns a node that is constant if all its operands are.
func node(pos token.Pos, t *glsl.Type, operands ...glsl.Expr) glsl.Node {
	return glsl.Node{Pos: pos, Type: t, IsConst: !slices.ContainsFunc(operands, func(e glsl.Expr) bool { return !e.Info().IsConst })}
}

func (c *checker) name(name token.Token) glsl.Expr {
	s := c.lookUp(name.Text)
	switch {
	case syntax.HasPointers(c.extensions) && c.typeNamed(name) != nil:
		name.Unsupported("pointers")
	case s != nil && s.variable == nil:
		name.Fail("%s is not a variable", name)
	case s != nil && s.variable.Name == "":
		return member(name.Pos, c.reference(name.Pos, s.variable), s.field)
	case s != nil:
		return c.reference(name.Pos, s.variable)
	case name.Text == "true":
		return constant(name.Pos, glsl.BoolType, ^uint32(0))
	case name.Text == "false":
		return constant(name.Pos, glsl.BoolType, 0)
	}
	if value := c.builtInConstant(name); value != nil {
		return value
	}
	v := c.builtInVariable(name)
	if v == nil {
		refuseVulkan(name, vulkanVariables)
		name.Fail("%s is not declared%s", name, c.suggest(name.Text, slices.Collect(maps.Keys(builtInVariables))))
	}
	return c.reference(name.Pos, v)
}

func (c *checker) reference(pos token.Pos, v *glsl.Variable) glsl.Expr {
	c.cannotRun(pos, v.Obstacle)
	if !v.IsUsed() {
		v.Used = pos
	}
	return &glsl.Ref{Node: glsl.Node{Pos: pos, Type: v.Type, IsConst: v.Const && v.Value != nil}, Variable: v}
}

func member(pos token.Pos, x glsl.Expr, field int) glsl.Expr {
	return &glsl.Member{Node: node(pos, x.Info().Type.Fields[field].Type, x), X: x, Field: field}
}

func (c *checker) selectFrom(e *syntax.Select) glsl.Expr {
	x := c.expression(e.X)
	t := x.Info().Type
	if field := fieldIndex(t, e.Name.Text); field >= 0 {
		return member(e.Start(), x, field)
	}
	if t.IsScalar() {
		c.need(e.Name.Pos, "a swizzle of a scalar", pack420)
	} else if !t.IsVector() {
		e.Name.Fail("the type %s has no member %s", t, e.Name)
	}
	for _, letters := range []string{"xyzw", "rgba", "stpq"} {
		var components []int
		for _, letter := range e.Name.Text {
			components = append(components, strings.IndexRune(letters[:t.Rows], letter))
		}
		if len(components) > 4 || slices.Contains(components, -1) {
			continue
		}
		return &glsl.Swizzle{Node: node(e.Start(), glsl.Vector(t.Base, len(components)), x), X: x, Components: components}
	}
	e.Name.Fail("%s is not a swizzle of a %s", e.Name, t)
	return nil
}

func (c *checker) index(e *syntax.Index) glsl.Expr {
	x := c.expression(e.X)
	if e.Index == nil {
		e.Bracket.Fail("expected an index")
	}
	t, index := x.Info().Type, c.value(e.Index)
	if !isIndex(index.Info().Type) {
		e.Index.Start().Fail("an index must be an int or a uint, not %s", index.Info().Type)
	}
	element, length := elements(t)
	switch {
	case element == nil:
		e.Bracket.Fail("the type %s cannot be indexed", t)
	case index.Info().IsConst:
		i := c.intValue(index)
		if i < 0 || length > 0 && i >= length {
			e.Index.Start().Fail("the index %d is out of range for the type %s", i, t)
		}
		if t.IsUnsized() && !c.runtimeSized[t] {
			checkValueSize(e.Bracket, glsl.ArrayOf(element, i+1))
			t.ImplicitLength = max(t.ImplicitLength, i+1)
		}
	default:
		c.checkVariableIndex(e.Index.Start(), x)
	}
	return &glsl.Index{Node: node(e.Start(), element, x, index), X: x, Index: index}
}

func (c *checker) checkVariableIndex(pos token.Pos, x glsl.Expr) {
	t, v := x.Info().Type, glsl.Root(x)
	ofBlocks := v != nil && v.IsBlock && t.Innermost() == v.Type.Innermost()
	ofResources := isHandle(t.Innermost()) || ofBlocks && (v.Storage == glsl.Uniform || v.Storage == glsl.Buffer)
	switch {
	case ofResources && (c.has(nonuniform) || c.has(gpuShader5NV) && !t.IsUnsized()):
		c.cannotRun(pos, "indices into resources that need not be dynamically uniform")
	case t.IsUnsized() && !c.runtimeSized[t]:
		pos.Fail("an array with no size takes only constant indices")
	case t.Innermost().Kind == glsl.Sampler && c.Version >= 130 && !c.has(bindless):
		c.need(pos, "a variable index into samplers", gpuShader5)
	case ofBlocks && v.Storage == glsl.Uniform:
		c.need(pos, "a variable index into uniform blocks", gpuShader5)
	}
}

// elements returns what indexing a type yields, or nil, and how many of those it has.
func elements(t *glsl.Type) (*glsl.Type, int) {
	switch {
	case t.Kind == glsl.Array:
		return t.Element, t.Length
	case t.IsMatrix():
		return glsl.Vector(t.Base, t.Rows), t.Columns
	case t.IsVector():
		return glsl.Vector(t.Base, 1), t.Rows
	}
	return nil, 0
}

func (c *checker) length(method *syntax.Select, arguments []syntax.Expr) glsl.Expr {
	if method.Name.Text != "length" || len(arguments) > 0 {
		method.Name.Fail("the only method is length()")
	}
	c.need(method.Name.Pos, "length()", glsl120)
	x := c.expression(method.X)
	t := x.Info().Type
	element, length := elements(t)
	switch {
	case element == nil:
		method.Name.Fail("the type %s has no length", t)
	case t.IsUnsized() && c.namesVertexArray(x):
		method.Name.Fail("`%s` has no length until a layout qualifier says how many vertices there are", glsl.Describe(x))
	case t.IsUnsized():
		c.need(method.Name.Pos, "the length of an array with no size", storageBuffers)
		return &glsl.Length{Node: glsl.Node{Pos: method.Start(), Type: glsl.IntType}, X: x}
	case t.Kind != glsl.Array:
		c.need(method.Name.Pos, "the length of a vector or a matrix", pack420)
	}
	return constant(method.Start(), glsl.IntType, uint32(length))
}
