package check

import (
	"regexp"
	"slices"
	"strings"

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

// typeFeature returns what brings a built-in type under one of its names.
func typeFeature(name string, t *glsl.Type) feature {
	switch {
	case t.Kind == glsl.Counter:
		return atomicCounters
	case t.Kind == glsl.Image:
		return images
	case t.Kind == glsl.Sampler:
		return samplerFeature(t)
	case t.Base == glsl.Int64, t.Base == glsl.Uint64:
		return int64s
	case t.Base == glsl.Int8, t.Base == glsl.Uint8:
		return int8s
	case t.Base == glsl.Int16, t.Base == glsl.Uint16:
		return int16s
	case t.Base == glsl.Float16:
		return halves
	case strings.Contains(name, "32"), strings.Contains(name, "64"):
		return sizedAliases
	case t.Base == glsl.Double:
		return doubles
	case t.Base == glsl.Uint:
		return glsl130
	case strings.Contains(name, "x"):
		return glsl120
	}
	return feature{}
}

// samplerFeature returns what brings a sampler type. sampler2DRect needs nothing, since drivers have
// ARB_texture_rectangle enabled from the start.
func samplerFeature(t *glsl.Type) feature {
	switch {
	case t.Multisample:
		return multisampleTexture
	case t.Shape == scene.CubeArray:
		return cubeArrays
	case t.Shape == glsl.BufferShape, t.Shape == scene.Rectangle && t.Base != glsl.Float:
		return glsl140
	case t.Base != glsl.Float, t.IsCube() && t.Shadow:
		return glsl130
	case t.IsLayered():
		return textureArrays
	}
	return feature{}
}

// isTypeKeyword reports whether a name is that of a type, or is reserved for one.
func (c *checker) isTypeKeyword(name string) bool {
	t := glsl.Keywords[name]
	return t != nil && (c.has(typeFeature(name, t)) || c.Version >= 130 && reservedTypes.MatchString(name) ||
		t.Base == glsl.Double && !t.IsMatrix() && name == t.Name)
}

var reservedTypes = regexp.MustCompile(`^(samplerBuffer|[iu]?image([123]D|[12]DArray|Cube|Buffer))$`)

// typeNamed returns the type that a name stands for, or nil.
func (c *checker) typeNamed(name token.Token) *glsl.Type {
	if s := c.lookUp(name.Text); s != nil {
		return s.structure
	}
	if t := glsl.Keywords[name.Text]; t != nil {
		c.need(name.Pos, "the type "+name.String(), typeFeature(name.Text, t))
		return t
	}
	if t := fixedFunctionTypes[name.Text]; t != nil {
		c.need(name.Pos, "the type "+name.String(), fixedFunction)
		return t
	}
	if name.Text == depthRangeType.Name {
		return depthRangeType
	}
	return nil
}

// baseType resolves a type without its array sizes.
func (c *checker) baseType(t *syntax.Type) *glsl.Type {
	if t.IsStruct {
		return c.declareStruct(t)
	}
	named := c.typeNamed(t.Name)
	if named == nil {
		refuseVulkan(t.Name, vulkanTypes)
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
	if len(sizes) > 2 || len(sizes) == 2 && (c.Stage != scene.Geometry || !c.has(geometryARB)) {
		c.need(pos, "an array of arrays", arraysOfArrays)
	}
	for _, size := range slices.Backward(sizes) {
		length := 0
		if size != nil {
			length = c.constantInt(size, "an array size")
			if length <= 0 {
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
		for _, f := range c.fields(t, member, q) {
			q.allow("a member of a struct", precisionKind|preciseKind|c.handleKinds(f.Type))
			c.checkFormat(f)
			requireSized(f.Pos, f.Type)
		}
	}
	checkFields(s.Name.Pos, t)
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
func checkFields(pos token.Pos, t *glsl.Type) {
	seen := map[string]bool{}
	for _, f := range t.Fields {
		if seen[f.Name] {
			f.Fail("there is already a member `%s`", f.Name)
		}
		seen[f.Name] = true
	}
	checkTypeSize(pos, t)
}

func fieldIndex(t *glsl.Type, name string) int {
	return slices.IndexFunc(t.Fields, func(f glsl.Field) bool { return f.Name == name })
}

func hasOpaque(t *glsl.Type) bool { return t.Contains((*glsl.Type).IsOpaque) }

// isOpaqueOnly reports whether a type holds an opaque value, which only uniforms and `in` parameters may. With
// ARB_bindless_texture, samplers and images do not count: they are values like any other.
func (c *checker) isOpaqueOnly(t *glsl.Type) bool {
	return t.Contains(func(part *glsl.Type) bool { return part.IsOpaque() && (!isHandle(part) || !c.has(bindless)) })
}

func isHandle(t *glsl.Type) bool { return t.Kind == glsl.Sampler || t.Kind == glsl.Image }

// handleKinds returns the qualifiers that ARB_bindless_texture allows on an image wherever it is declared.
func (c *checker) handleKinds(t *glsl.Type) kind {
	if t.Innermost().Kind == glsl.Image && c.has(bindless) {
		return memoryKind | formatKind
	}
	return 0
}

func hasKind(t *glsl.Type, kind glsl.Kind) bool {
	return t.Contains(func(part *glsl.Type) bool { return part.Kind == kind })
}

func hasBase(t *glsl.Type, bases ...glsl.Base) bool {
	return t.Contains(func(part *glsl.Type) bool { return part.Kind == glsl.Numeric && slices.Contains(bases, part.Base) })
}

func hasWide(t *glsl.Type) bool { return hasBase(t, glsl.Double, glsl.Int64, glsl.Uint64) }

func hasNarrow(t *glsl.Type) bool {
	return t.Contains(func(part *glsl.Type) bool { return part.Base.IsNarrow() })
}

func isInteger(t *glsl.Type) bool { return t.Kind == glsl.Numeric && t.Base.IsInteger() }

func isNumber(t *glsl.Type) bool { return t.Kind == glsl.Numeric && t.Base != glsl.Bool }

func isIndex(t *glsl.Type) bool { return isInteger(t) && t.IsScalar() && !t.Base.IsWide() }
