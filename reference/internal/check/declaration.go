package check

import (
	"cmp"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
)

// declaration checks a declaration in any scope, and returns the statements
// that bring its local variables into being.
func (c *checker) declaration(d *syntax.Declaration) (statements []glsl.Stmt) {
	if len(d.Qualifiers) > 0 && d.Qualifiers[0].Text == "precision" {
		c.defaultPrecision(d)
		return nil
	}
	q := c.qualifiers(d.Qualifiers)
	if d.Type == nil {
		c.qualifyOnly(q, d.Declarators)
		return nil
	}
	base := c.baseType(d.Type)
	q.checkPrecision(base)
	if len(d.Declarators) == 0 {
		q.allow("a declaration with no variable", ^(packingKind | orderKind | inputModeKind | outputModeKind))
	}
	for _, declarator := range d.Declarators {
		v := &glsl.Variable{Pos: declarator.Name.Pos, Name: declarator.Name.Text, Type: c.declaredType(base, d.Type, declarator), Qualifiers: q.Qualifiers}
		if c.atGlobalScope() && strings.HasPrefix(v.Name, "gl_") && declarator.Value == nil {
			c.redeclareVariable(declarator.Name, v.Type, q)
			continue
		}
		statements = append(statements, c.declareVariable(v, declarator, q)...)
	}
	return statements
}

func (c *checker) declareVariable(v *glsl.Variable, d syntax.Declarator, q *qualifiers) []glsl.Stmt {
	value := c.initialize(v, d.Value)
	if v.Type.Kind == glsl.Array {
		requireSized(v.Pos, v.Type.Element)
	}
	checkValueSize(v.Pos, v.Type)
	if v.Storage != glsl.Uniform && c.isOpaqueOnly(v.Type) {
		v.Fail("a variable of type %s must be a uniform or a parameter", v.Type)
	}
	if c.atGlobalScope() {
		c.checkGlobal(v, q)
	} else {
		q.allow("a local variable", constKind|preciseKind|precisionKind|nonuniformKind|c.handleKinds(v.Type))
	}
	if earlier := c.earlierUnsized(v); earlier != nil {
		earlier.Type.Resize(v.Pos, v.Type.Length)
		earlier.Initializer, earlier.Value = v.Initializer, v.Value
		if value == nil {
			return nil
		}
		target := c.reference(v.Pos, earlier)
		earlier.Assigned = v.Pos
		return []glsl.Stmt{&glsl.Evaluate{X: &glsl.Assign{Node: *target.Info(), Target: target, Value: value}}}
	}
	c.define(d.Name, symbol{variable: v})
	if !c.atGlobalScope() {
		return []glsl.Stmt{&glsl.Declare{Variable: v, Value: value}}
	}
	c.addGlobal(v)
	return nil
}

func (c *checker) addGlobal(v *glsl.Variable) {
	v.Obstacle = cmp.Or(v.Obstacle, storageObstacle(v))
	c.Globals = append(c.Globals, v)
}

// defaultPrecision checks a precision statement, which means nothing outside GLSL ES.
func (c *checker) defaultPrecision(d *syntax.Declaration) {
	if len(d.Qualifiers) == 2 && d.Type == nil && len(d.Declarators) == 1 && c.qualifiers(d.Qualifiers[1:]).kinds == precisionKind {
		name := d.Declarators[0].Name
		if t := c.typeNamed(name); t != nil && (t == glsl.IntType || t == glsl.FloatType || t.IsOpaque()) {
			return
		}
	}
	d.Qualifiers[0].Fail("this should read like `precision highp float;`, for float, int or an opaque type")
}

// qualifyOnly handles qualifiers with no type: defaults, or more qualifiers for existing names.
func (c *checker) qualifyOnly(q *qualifiers, names []syntax.Declarator) {
	if len(names) == 0 {
		c.setDefaults(q)
		return
	}
	if t := c.typeNamed(names[0].Name); t != nil && len(names) == 1 {
		if t == glsl.AtomicUint && q.Binding.Given && q.Offset.Given {
			c.counterOffsets[q.Binding.Value] = q.Offset.Value
		}
		return
	}
	q.allow("a variable that is already declared", invariantKind|preciseKind)
	for _, d := range names {
		var v *glsl.Variable
		if s := c.lookUp(d.Name.Text); s != nil {
			v = s.variable
		} else {
			v = c.builtInVariable(d.Name)
		}
		switch {
		case v == nil || d.Sizes != nil || d.Value != nil:
			d.Name.Fail("expected the name of a variable that is already declared")
		case v.IsUsed() && !v.IsBlock:
			d.Name.Fail("%s must be qualified before its first use", d.Name)
		case !v.IsBuiltIn && c.lookUpHere(d.Name.Text) == nil:
			d.Name.Fail("%s must be qualified in the scope that declares it", d.Name)
		case q.Invariant && (!c.atGlobalScope() || !c.canBeInvariant(v.Storage)):
			d.Name.Fail("only outputs can be invariant, and only at global scope")
		}
		v.Invariant = v.Invariant || q.Invariant
	}
}

// initialize checks a variable's initializer, which may give an array its size.
func (c *checker) initialize(v *glsl.Variable, initializer syntax.Expr) glsl.Expr {
	switch {
	case initializer == nil && v.Const:
		v.Fail("the constant `%s` needs a value", v.Name)
	case initializer == nil:
		return nil
	case v.Storage != glsl.Private && v.Storage != glsl.Uniform || c.isOpaqueOnly(v.Type):
		v.Fail("`%s` cannot have an initializer", v.Name)
	case v.Storage == glsl.Uniform:
		c.need(v.Pos, "a uniform's initializer", glsl120)
	}
	value, obstacle := c.captureObstacle(func() glsl.Expr { return c.initializer(initializer, v.Type) })
	v.Type = value.Info().Type
	isConst := value.Info().IsConst
	if isConst {
		v.Obstacle = obstacle.Construct // it matters only if the variable is used
	} else {
		c.cannotRun(obstacle.Pos, obstacle.Construct)
	}
	if !isConst && (v.Storage == glsl.Uniform || v.Const && (c.atGlobalScope() || !c.has(pack420))) {
		initializer.Start().Fail("the initializer of `%s` must be a constant expression", v.Name)
	}
	if isConst && (v.Const || v.Storage == glsl.Uniform) {
		v.Value = c.evaluate(value)
	}
	if c.atGlobalScope() || v.Const {
		v.Initializer = value
	}
	return value
}

// earlierUnsized returns the array with no size that a declaration repeats in order to give it one, or nil.
func (c *checker) earlierUnsized(v *glsl.Variable) *glsl.Variable {
	s := c.lookUpHere(v.Name)
	if s == nil || s.variable == nil || s.variable.Name != v.Name || s.variable.Storage != v.Storage ||
		!s.variable.Type.IsUnsized() || v.Type.Kind != glsl.Array || !s.variable.Type.Element.Is(v.Type.Element) {
		return nil
	}
	return s.variable
}
