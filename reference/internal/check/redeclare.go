package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// This file handles the redeclaration of built-in variables, and the block gl_PerVertex (GLSL 4.60, section 7.1).

var perVertexMembers = strings.Fields("gl_Position gl_PointSize gl_ClipDistance gl_CullDistance " +
	"gl_ClipVertex gl_FrontColor gl_BackColor gl_FrontSecondaryColor gl_BackSecondaryColor gl_TexCoord gl_FogFragCoord")

func isPerVertexMember(name string) bool { return slices.Contains(perVertexMembers, name) }

// redeclareVariable handles a built-in variable that is declared again outside any block.
func (c *checker) redeclareVariable(name token.Token, t *glsl.Type, q *qualifiers) {
	if c.perVertex[glsl.Out] != nil && isPerVertexMember(name.Text) {
		name.Fail("%s cannot be redeclared outside the redeclared gl_PerVertex", name)
	}
	// Before there were blocks, separate shader objects had to redeclare these two.
	isFixedOutput := (name.Text == "gl_Position" || name.Text == "gl_PointSize") && c.has(glsl150)
	if isFixedOutput || name.Text == "gl_ClipVertex" || name.Text == "gl_FogFragCoord" {
		name.Fail("%s can be redeclared only as a member of gl_PerVertex", name)
	}
	c.redeclareBuiltIn(name, t, q)
	c.placeOutput(name.Pos, t, c.withOutputDefaults(q.Qualifiers))
}

func (c *checker) redeclareBuiltIn(name token.Token, t *glsl.Type, q *qualifiers) {
	v := c.builtInVariable(name)
	if v == nil {
		name.Fail("there is no built-in variable %s, and names that start with gl_ are reserved", name)
	}
	kinds := commonKinds | invariantKind
	switch {
	case v.Name == "gl_FragCoord":
		kinds |= originKind
		c.noteRedeclaration(name, fmt.Sprint(q.OriginUpperLeft, q.PixelCenterInteger))
		c.Merge(name.Pos, q.Modes)
	case v.Name == "gl_FragDepth":
		kinds |= depthKind
		c.noteRedeclaration(name, cmp.Or(q.depth, "depth_any"))
	case v.Name == "gl_Layer" && c.has(viewportMasks):
		kinds |= viewportKind
	case strings.HasSuffix(v.Name, "Color") && c.isVarying(v.Storage), v.Name == "gl_TexCoord", v.Name == "gl_FogFragCoord":
		kinds |= varyingKinds | directionKinds(v.Storage)
	case isPerVertexMember(v.Name):
		kinds |= directionKinds(v.Storage)
	case !slices.Contains([]string{"gl_SampleMask", "gl_ClipDistanceIn", "gl_TexCoordIn"}, v.Name):
		name.Fail("%s cannot be redeclared", name)
	}
	q.allow(name.String(), kinds)
	if q.Storage != v.Storage || !isShapedLike(t, v.Type) {
		name.Fail("%s is `%s %s`", name, v.Storage, v.Type)
	}
	open := v.Type
	for open.Kind == glsl.Array && !open.IsUnsized() {
		open, t = open.Element, t.Element
	}
	if open.IsUnsized() {
		open.Resize(name.Pos, t.Length)
	} else if v.IsUsed() && v.Pos == v.Used {
		name.Fail("%s must be redeclared before its first use", name)
	}
	v.Invariant = v.Invariant || q.Invariant
}

// isShapedLike reports whether two types are the same but for the sizes of arrays.
func isShapedLike(a, b *glsl.Type) bool {
	return a == b || a.Kind == glsl.Array && b.Kind == glsl.Array && isShapedLike(a.Element, b.Element)
}

func (c *checker) noteRedeclaration(name token.Token, layout string) {
	if cmp.Or(c.Redeclared[name.Text], layout) != layout {
		name.Fail("%s was redeclared with other qualifiers", name)
	}
	c.Redeclared[name.Text] = layout
}

// vertexArrayName returns the name of the stage's array of gl_PerVertex blocks for a storage class, if it has one.
func (c *checker) vertexArrayName(storage glsl.Storage) string {
	if q := (glsl.Qualifiers{Storage: storage}); q.IsPerVertex(c.Stage) {
		return "gl_" + string(storage)
	}
	return ""
}

// vertexArray returns gl_in or gl_out if that is the name and the stage has it, and otherwise nil.
func (c *checker) vertexArray(name token.Token) *glsl.Variable {
	storage := glsl.Storage(strings.TrimPrefix(name.Text, "gl_"))
	if name.Text != c.vertexArrayName(storage) {
		return nil
	}
	if c.builtIns[name.Text] == nil {
		c.need(name.Pos, name.String(), glsl150)
		var fields []glsl.Field
		for _, member := range perVertexMembers {
			if b := perVertexMember(member); c.has(b.feature) {
				fields = append(fields, glsl.Field{Pos: name.Pos, Name: member, Type: builtInType(b.typeName)})
			}
		}
		c.addVertexArray(name.Pos, storage, fields, 0)
	}
	return c.builtIns[name.Text]
}

// perVertexMember describes a member of gl_PerVertex as a vertex shader has it.
func perVertexMember(name string) builtIn {
	all := builtInVariables[name]
	return all[slices.IndexFunc(all, func(b builtIn) bool { return b.storage == glsl.Out })]
}

func (c *checker) addVertexArray(pos token.Pos, storage glsl.Storage, fields []glsl.Field, length int) {
	v := &glsl.Variable{
		Pos: pos, Name: c.vertexArrayName(storage), Qualifiers: glsl.Qualifiers{Storage: storage}, IsBlock: true, IsBuiltIn: true,
		Type: glsl.ArrayOf(&glsl.Type{Kind: glsl.Struct, Name: "gl_PerVertex", Fields: fields}, length),
	}
	c.sizeByVertices(v)
	c.builtIns[v.Name], c.Globals = v, append(c.Globals, v)
}

func (c *checker) redeclarePerVertex(b *syntax.Interface, q *qualifiers) {
	c.need(b.Name.Pos, "gl_PerVertex", glsl150)
	instance := c.vertexArrayName(q.Storage)
	switch {
	case instance == "" && (q.Storage != glsl.Out || !c.isVarying(q.Storage)):
		b.Name.Fail("a %s shader has no `%s` gl_PerVertex", StageName(c.Stage), q.Storage)
	case c.perVertex[q.Storage] != nil:
		b.Name.Fail("gl_PerVertex can be redeclared only once")
	case instance == "" && b.Instance != nil:
		b.Instance.Name.Fail("this gl_PerVertex has no instance name")
	case instance != "" && (b.Instance == nil || b.Instance.Name.Text != instance || len(b.Instance.Sizes) != 1):
		b.Name.Fail("this gl_PerVertex must be redeclared as the array %s[]", instance)
	}
	q.allow("gl_PerVertex", storageKind|directionKinds(q.Storage))
	for _, v := range c.Globals {
		if v.IsBuiltIn && v.Storage == q.Storage && (v.IsBlock || isPerVertexMember(v.Name)) {
			b.Name.Fail("gl_PerVertex must be redeclared before the first mention of %s", v.Name)
		}
	}
	block := c.perVertexType(b, q.Storage)
	c.placeOutputBlock(b.Name.Pos, block, q.Qualifiers)
	c.Passthrough = c.Passthrough || q.Passthrough
	members := map[string]bool{}
	for _, f := range block.Fields {
		members[f.Name] = true
	}
	c.perVertex[q.Storage] = members
	if instance != "" {
		c.addVertexArray(b.Name.Pos, q.Storage, block.Fields, c.withSizes(b.Name.Pos, block, b.Instance.Sizes).Length)
	} else if c.Stage == scene.Vertex {
		c.Redeclared[b.Name.Text] = strings.Join(slices.Sorted(maps.Keys(members)), ", ")
	}
}

// perVertexType checks the members of a redeclared gl_PerVertex.
func (c *checker) perVertexType(b *syntax.Interface, storage glsl.Storage) *glsl.Type {
	block := &glsl.Type{Kind: glsl.Struct, Name: b.Name.Text}
	for _, member := range b.Members {
		q := c.qualifiers(member.Qualifiers)
		q.Storage = storage
		for _, d := range member.Declarators {
			t := c.declaredType(c.baseType(member.Type), member.Type, d)
			if c.Stage != scene.Geometry && b.Instance == nil && (d.Name.Text == "gl_Layer" || strings.HasPrefix(d.Name.Text, "gl_Viewport")) {
				if v := c.builtInVariable(d.Name); v != nil && v.Type.Innermost() == t.Innermost() {
					continue // the extensions that bring these to earlier stages put them in the block
				}
			}
			if !isPerVertexMember(d.Name.Text) {
				d.Name.Fail("%s is not a member of gl_PerVertex", d.Name)
			}
			original := perVertexMember(d.Name.Text)
			c.need(d.Name.Pos, d.Name.String(), original.feature)
			if !isShapedLike(t, builtInType(original.typeName)) {
				d.Name.Fail("%s has the type %s", d.Name, original.typeName)
			}
			if b.Instance == nil {
				c.redeclareBuiltIn(d.Name, t, q)
			}
			block.Fields = append(block.Fields, glsl.Field{Pos: d.Name.Pos, Name: d.Name.Text, Type: t, Qualifiers: q.Qualifiers})
		}
	}
	checkFields(b.Name.Pos, block)
	return block
}
