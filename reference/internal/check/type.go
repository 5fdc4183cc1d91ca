package check

import (
	"regexp"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

const (
	maxTypeWords  = 1 << 29 // of anything, so that sizes cannot overflow
	maxValueWords = 1 << 18 // of a variable outside a block, or a value that is copied whole
	maxTypeParts  = 4096    // members and array dimensions, with nested structs written out
)

// typeFeature returns what brings a built-in type.
func typeFeature(t *glsl.Type) feature {
	switch {
	case t.Kind == glsl.Counter:
		return atomicCounters
	case t.Kind == glsl.Image:
		return images
	case t.Multisample:
		return multisampleTexture
	case t.Base.IsWide():
		return int64s
	case t.Shape == scene.CubeArray:
		return cubeArrays
	case t.Shape == glsl.BufferShape, t.Shape == scene.Rectangle && t.Base != glsl.Float:
		return glsl140
	case t.Base == glsl.Uint, t.Kind == glsl.Sampler && t.Base != glsl.Float, t.IsCube() && t.Shadow:
		return glsl130
	case t.IsLayered():
		return textureArrays
	case t.IsMatrix() && t.Columns != t.Rows:
		return glsl120
	}
	return feature{}
}

// foreignTypes are the types of GLSL that the reference does not implement.
var foreignTypes = []struct {
	pattern *regexp.Regexp
	feature
	construct string
}{
	{regexp.MustCompile(`^(double|dvec[234]|dmat[234](x[234])?)$`), since(400, "ARB_gpu_shader_fp64"), "doubles"},
	{regexp.MustCompile(`^[iu]64vec[234]$`), int64s, "vectors of 64-bit integers"},
}

// foreignType returns the construct that a type's name stands for, if the reference lacks it.
func (c *checker) foreignType(name string) string {
	for _, foreign := range foreignTypes {
		if c.has(foreign.feature) && foreign.pattern.MatchString(name) {
			return foreign.construct
		}
	}
	return ""
}

func (c *checker) isTypeKeyword(name string) bool {
	t := glsl.Keywords[name]
	return t != nil && c.has(typeFeature(t)) || c.foreignType(name) != "" || c.Version >= 130 && reservedTypes.MatchString(name)
}

var reservedTypes = regexp.MustCompile(`^(double|dvec[234]|[iu]?image([123]D|[12]DArray|Cube|Buffer))$`)

// typeNamed returns the type that a name stands for, or nil.
func (c *checker) typeNamed(name token.Token) *glsl.Type {
	if s := c.lookUp(name.Text); s != nil {
		return s.structure
	}
	if t := glsl.Keywords[name.Text]; t != nil {
		c.need(name.Pos, "the type "+name.String(), typeFeature(t))
		return t
	}
	if construct := c.foreignType(name.Text); construct != "" {
		name.Unsupported("%s (%s)", construct, name)
	}
	return nil
}

// baseType resolves a type without its array sizes.
func (c *checker) baseType(t *syntax.Type) *glsl.Type {
	if t.IsStruct {
		return c.declareStruct(t)
	}
	named := c.typeNamed(t.Name)
	if named == nil && compatibilityVariables.MatchString(t.Name.Text) && c.Version < 140 {
		t.Name.Unsupported("the compatibility profile's %s", t.Name)
	}
	if named == nil {
		t.Name.Fail("%s is not a type", t.Name)
	}
	return named
}

// declaredType returns the type of one name in a declaration.
func (c *checker) declaredType(base *glsl.Type, t *syntax.Type, d syntax.Declarator) *glsl.Type {
	if base == glsl.Void {
		d.Name.Fail("only a function's result can be void")
	}
	if len(t.Sizes) > 0 {
		c.need(t.Name.Pos, "an array size on a type", glsl120)
	}
	return c.withSizes(d.Name.Pos, base, slices.Concat(d.Sizes, t.Sizes))
}

func (c *checker) withSizes(pos token.Pos, t *glsl.Type, sizes []syntax.Expr) *glsl.Type {
	if len(sizes) > 1 {
		c.need(pos, "an array of arrays", arraysOfArrays)
	}
	for _, size := range slices.Backward(sizes) {
		length := 0
		if size != nil {
			if length = c.constantInt(size, "an array size"); length <= 0 {
				size.Start().Fail("an array size must be greater than zero")
			}
		}
		t = arrayOf(pos, t, length)
	}
	return t
}

func arrayOf(pos token.Pos, element *glsl.Type, length int) *glsl.Type {
	if element == glsl.Void {
		pos.Fail("there are no arrays of void")
	}
	t := glsl.ArrayOf(element, length)
	checkTypeSize(pos, t)
	return t
}

func checkTypeSize(pos token.Pos, t *glsl.Type) {
	parts := 0
	if t.Contains(func(*glsl.Type) bool { parts++; return parts > maxTypeParts }) {
		pos.Unsupported("types with more than %d members", maxTypeParts)
	}
	if t.Words() > maxTypeWords {
		pos.Unsupported("types of more than %d components", maxTypeWords)
	}
}

func checkValueSize(pos token.Pos, t *glsl.Type) {
	if t.Words() > maxValueWords {
		pos.Unsupported("values of more than %d components outside buffers", maxValueWords)
	}
}

func requireSized(pos token.Pos, t *glsl.Type) {
	if t.Contains((*glsl.Type).IsUnsized) {
		pos.Fail("the array type %s needs a size here", t)
	}
}

func (c *checker) declareStruct(s *syntax.Type) *glsl.Type {
	t := &glsl.Type{Kind: glsl.Struct, Name: s.Name.Text}
	for _, member := range s.Members {
		q := c.qualifiers(member.Qualifiers)
		q.allow("a member of a struct", precisionKind|preciseKind)
		for _, f := range c.fields(t, member, q) {
			requireSized(f.Pos, f.Type)
		}
	}
	checkFields(t)
	if t.Name != "" {
		c.define(s.Name, symbol{structure: t})
	}
	return t
}

// fields adds one declaration to a struct or a block, and returns the new fields.
func (c *checker) fields(t *glsl.Type, member *syntax.Declaration, q *qualifiers) []glsl.Field {
	if member.Type.IsStruct && c.Version > 110 {
		member.Type.Name.Fail("a struct cannot be defined inside a struct or a block")
	}
	base, first := c.baseType(member.Type), len(t.Fields)
	q.checkPrecision(base)
	for _, d := range member.Declarators {
		c.checkName(d.Name)
		if d.Value != nil {
			d.Name.Fail("a member cannot have an initializer")
		}
		t.Fields = append(t.Fields, glsl.Field{Pos: d.Name.Pos, Name: d.Name.Text, Type: c.declaredType(base, member.Type, d), Qualifiers: q.Qualifiers})
	}
	return t.Fields[first:]
}

// checkFields checks a complete struct or block.
func checkFields(t *glsl.Type) {
	seen := map[string]bool{}
	for _, f := range t.Fields {
		if seen[f.Name] {
			f.Fail("there is already a member `%s`", f.Name)
		}
		seen[f.Name] = true
	}
	checkTypeSize(t.Fields[0].Pos, t)
}

func fieldIndex(t *glsl.Type, name string) int {
	return slices.IndexFunc(t.Fields, func(f glsl.Field) bool { return f.Name == name })
}

func hasOpaque(t *glsl.Type) bool { return t.Contains((*glsl.Type).IsOpaque) }

func hasKind(t *glsl.Type, kind glsl.Kind) bool {
	return t.Contains(func(part *glsl.Type) bool { return part.Kind == kind })
}

func hasBase(t *glsl.Type, bases ...glsl.Base) bool {
	return t.Contains(func(part *glsl.Type) bool { return part.Kind == glsl.Numeric && slices.Contains(bases, part.Base) })
}

func isInteger(t *glsl.Type) bool { return t.Kind == glsl.Numeric && t.Base.IsInteger() }

func isNumber(t *glsl.Type) bool { return t.Kind == glsl.Numeric && t.Base != glsl.Bool }

func isIndex(t *glsl.Type) bool { return t == glsl.IntType || t == glsl.UintType }
