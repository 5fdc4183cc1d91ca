package check

import (
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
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
	for _, declarator := range d.Declarators {
		v := &glsl.Variable{Pos: declarator.Name.Pos, Name: declarator.Name.Text, Type: c.declaredType(base, d.Type, declarator), Qualifiers: q.Qualifiers}
		if c.atGlobalScope() && strings.HasPrefix(v.Name, "gl_") && declarator.Value == nil {
			c.redeclareBuiltIn(declarator.Name, v.Type, q)
			continue
		}
		value := c.initialize(v, declarator.Value)
		if v.Type.Kind == glsl.Array {
			requireSized(v.Pos, v.Type.Element)
		}
		checkValueSize(v.Pos, v.Type)
		requireUniformIfOpaque(v)
		if c.atGlobalScope() {
			c.checkGlobal(v, q)
		} else {
			q.allow("a local variable", constKind|preciseKind|precisionKind)
		}
		if earlier := c.unsizedTwin(v); earlier != nil {
			earlier.Type.Resize(v.Pos, v.Type.Length)
			earlier.Initializer, earlier.Value = v.Initializer, v.Value
			if value != nil {
				target := reference(v.Pos, earlier)
				statements = append(statements, &glsl.Evaluate{X: &glsl.Assign{Node: *target.Info(), Target: target, Value: value}})
				earlier.Assigned = v.Pos
			}
			continue
		}
		if c.define(declarator.Name, symbol{variable: v}); c.atGlobalScope() {
			c.Globals = append(c.Globals, v)
		} else {
			statements = append(statements, &glsl.Declare{Variable: v, Value: value})
		}
	}
	return statements
}

// defaultPrecision checks a precision statement, which means nothing outside GLSL ES.
func (c *checker) defaultPrecision(d *syntax.Declaration) {
	if len(d.Qualifiers) == 2 && d.Type == nil && len(d.Declarators) == 1 && c.qualifiers(d.Qualifiers[1:]).kinds == precisionKind {
		name := d.Declarators[0].Name
		if c.foreignType(name.Text) != "" {
			return
		}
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
		case q.Invariant && (!c.atGlobalScope() || v.Storage != glsl.Out && !c.isVarying(v.Storage)):
			d.Name.Fail("only outputs can be invariant, and only at global scope")
		}
		v.Invariant = v.Invariant || q.Invariant
	}
}

func (c *checker) setDefaults(q *qualifiers) {
	pos := q.written[0].Pos
	switch {
	case q.kinds < locationKind:
		pos.Fail("this declares nothing")
	case !c.atGlobalScope():
		pos.Fail("defaults can be set only at global scope")
	case q.Storage == glsl.Uniform || q.Storage == glsl.Buffer:
		if q.Storage == glsl.Uniform {
			c.need(pos, "a default for uniform blocks", uniformBlocks)
		}
		q.allow("the defaults of blocks", storageKind|packingKind|orderKind)
		c.blockDefaults[q.Storage] = c.withBlockDefaults(pos, q.Qualifiers)
	case q.Storage == glsl.In && c.Stage == scene.Fragment:
		q.allow("a fragment shader as a whole", storageKind|fragmentModeKind)
	case q.Storage == glsl.In && c.Stage == scene.Compute:
		q.allow("a compute shader as a whole", storageKind|localSizeKind)
		for axis, size := range q.LocalSize {
			q.LocalSize[axis] = max(size, 1)
		}
	default:
		q.allow("a "+string(c.Stage)+" shader as a whole", storageKind)
	}
	c.Merge(pos, q.Modes)
}

// initialize checks a variable's initializer, which may give an array its size.
func (c *checker) initialize(v *glsl.Variable, initializer syntax.Expr) glsl.Expr {
	switch {
	case initializer == nil && v.Const:
		v.Fail("the constant `%s` needs a value", v.Name)
	case initializer == nil:
		return nil
	case v.Storage != glsl.Private && v.Storage != glsl.Uniform || hasOpaque(v.Type):
		v.Fail("`%s` cannot have an initializer", v.Name)
	case v.Storage == glsl.Uniform:
		c.need(v.Pos, "a uniform's initializer", glsl120)
	}
	value := c.initializer(initializer, v.Type)
	v.Type = value.Info().Type
	isConst := value.Info().IsConst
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

// unsizedTwin returns the array with no size that a declaration repeats, or nil.
func (c *checker) unsizedTwin(v *glsl.Variable) *glsl.Variable {
	s := c.lookUpHere(v.Name)
	if s == nil || s.variable == nil || s.variable.Name != v.Name || s.variable.Storage != v.Storage ||
		!s.variable.Type.IsUnsized() || v.Type.Kind != glsl.Array || !s.variable.Type.Element.Is(v.Type.Element) {
		return nil
	}
	return s.variable
}

func requireUniformIfOpaque(v *glsl.Variable) {
	if v.Storage != glsl.Uniform && hasOpaque(v.Type) {
		v.Fail("a variable of type %s must be a uniform or a parameter", v.Type)
	}
}

// isVarying reports whether a storage class carries values from the vertex to the fragment stage.
func (c *checker) isVarying(storage glsl.Storage) bool {
	return c.Stage == scene.Vertex && storage == glsl.Out || c.Stage == scene.Fragment && storage == glsl.In
}

func (c *checker) checkGlobal(v *glsl.Variable, q *qualifiers) {
	const common = storageKind | preciseKind | precisionKind
	switch {
	case v.Storage == glsl.Private:
		q.allow("a plain global variable", common|constKind)
	case v.Storage == glsl.Uniform:
		c.checkUniform(v, q)
	case v.Storage == glsl.Shared && c.Stage == scene.Compute:
		q.allow("a shared variable", common|memoryKind)
	case v.Storage == glsl.Buffer:
		v.Fail("a buffer variable must be a member of a block")
	case v.Storage == glsl.Shared, v.Storage == glsl.InOut, c.Stage == scene.Compute:
		v.Fail("a %s shader has no `%s` variables", c.Stage, v.Storage)
	case c.isVarying(v.Storage):
		q.allow("a varying", common|varyingKinds|invariantKind|locationKind|componentKind)
		c.checkVarying(v.Pos, v.Type, v.Qualifiers)
		c.checkLocation(v.Pos, v.Type, v.Qualifiers, varyingLocations)
	default:
		c.checkAttachment(v, q)
	}
}

// checkAttachment checks a vertex input or a fragment output.
func (c *checker) checkAttachment(v *glsl.Variable, q *qualifiers) {
	what, kinds := "a vertex input", storageKind|preciseKind|precisionKind|locationKind|componentKind
	if v.Storage == glsl.Out {
		what, kinds = "a fragment output", kinds|invariantKind|indexKind
	} else if v.Type.Kind == glsl.Array {
		c.need(v.Pos, "an array of vertex inputs", glsl150)
	}
	q.allow(what, kinds)
	if element := v.Type.Innermost(); !isNumber(element) || v.Storage == glsl.Out && element.IsMatrix() {
		v.Fail("%s cannot have the type %s", what, v.Type)
	}
	if v.Index.Given && (v.Index.Value > 1 || !v.Location.Given) {
		v.Fail("`index` is 0 or 1, and needs a location")
	}
	refuseWide(v.Pos, v.Type)
	c.checkLocation(v.Pos, v.Type, v.Qualifiers, attributeLocations)
}

func (c *checker) checkVarying(pos token.Pos, t *glsl.Type, q glsl.Qualifiers) {
	refuseWide(pos, t)
	switch {
	case hasBase(t, glsl.Bool):
		pos.Fail("a varying cannot hold booleans")
	case hasBase(t, glsl.Int, glsl.Uint) && c.Stage == scene.Fragment && q.Interpolation != glsl.Flat:
		pos.Fail("a fragment input that holds integers must be `flat`")
	case hasKind(t, glsl.Struct):
		c.need(pos, "a varying struct", glsl150)
	}
}

func refuseWide(pos token.Pos, t *glsl.Type) {
	if hasBase(t, glsl.Int64, glsl.Uint64) {
		pos.Unsupported("64-bit integers as inputs, outputs or plain uniforms")
	}
}

func (c *checker) checkLocation(pos token.Pos, t *glsl.Type, q glsl.Qualifiers, f feature) {
	if q.Location.Given {
		c.need(pos, "a location here", f)
	}
	if !q.Component.Given {
		return
	}
	switch element := t.Innermost(); {
	case !q.Location.Given:
		pos.Fail("`component` needs a location")
	case element.Kind != glsl.Numeric || element.IsMatrix():
		pos.Fail("`component` applies only to scalars, vectors and arrays of them")
	case q.Component.Value+element.Rows > 4:
		pos.Fail("a %s from component %d on does not fit in a location", element, q.Component.Value)
	}
}

func (c *checker) checkUniform(v *glsl.Variable, q *qualifiers) {
	kinds := storageKind | preciseKind | precisionKind | locationKind
	element := v.Type.Innermost()
	switch element.Kind {
	case glsl.Sampler:
		kinds |= bindingKind
	case glsl.Image:
		kinds |= bindingKind | memoryKind | formatKind
		c.checkImageFormat(v, element)
	case glsl.Counter:
		kinds = kinds&^locationKind | bindingKind | offsetKind
		c.placeCounter(v)
	default:
		if hasKind(element, glsl.Counter) {
			v.Fail("a struct cannot hold atomic counters")
		}
	}
	q.allow("a uniform of type "+v.Type.String(), kinds)
	refuseWide(v.Pos, v.Type)
	c.checkLocation(v.Pos, v.Type, v.Qualifiers, uniformLocations)
}

func (c *checker) checkImageFormat(v *glsl.Variable, image *glsl.Type) {
	if v.Format == "" {
		if v.Memory&glsl.WriteOnly == 0 && !c.has(formattedLoads) {
			v.Fail("the image `%s` needs a format, such as layout(rgba8), unless it is writeonly", v.Name)
		}
		return
	}
	if glsl.BaseOf(v.Format) != image.Base {
		v.Fail("the format %s does not suit the type %s", v.Format, image)
	}
}

func (c *checker) placeCounter(v *glsl.Variable) {
	if !v.Binding.Given {
		v.Fail("the atomic counter `%s` needs a binding", v.Name)
	}
	if !v.Offset.Given {
		v.Offset = glsl.Optional{Value: c.counterOffsets[v.Binding.Value], Given: true}
	}
	if v.Offset.Value%4 != 0 {
		v.Fail("an atomic counter's offset must be a multiple of 4")
	}
	requireSized(v.Pos, v.Type)
	c.counterOffsets[v.Binding.Value] = v.Offset.Value + 4*v.Type.Words()
}
