package check

import (
	"cmp"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/syntax"
	"github.com/glcheck/glcheck/reference/internal/token"
)

// A blockName identifies an interface block. Each storage class is a namespace of its own.
type blockName struct {
	storage glsl.Storage
	name    string
}

func (c *checker) namesBlock(name string) bool {
	return c.blocks[blockName{glsl.In, name}] || c.blocks[blockName{glsl.Out, name}] ||
		c.blocks[blockName{glsl.Uniform, name}] || c.blocks[blockName{glsl.Buffer, name}]
}

func (c *checker) declareBlock(b *syntax.Interface) {
	q := c.qualifiers(b.Qualifiers)
	if b.Name.Text == "gl_PerVertex" {
		c.redeclarePerVertex(b, q)
		return
	}
	c.checkName(b.Name)
	if c.lookUp(b.Name.Text) != nil || c.blocks[blockName{q.Storage, b.Name.Text}] {
		b.Name.Fail("%s is already declared", b.Name)
	}
	t := c.blockType(b, q)
	v := &glsl.Variable{Pos: b.Name.Pos, Type: t, Qualifiers: q.Qualifiers, IsBlock: true}
	located := slices.IndexFunc(t.Fields, func(f glsl.Field) bool { return f.Location.Given })
	if c.isVarying(v.Storage) {
		c.locateMembers(v)
		c.placeOutputBlock(v.Pos, t, v.Qualifiers)
		c.Passthrough = c.Passthrough || q.Passthrough
		v.Patch = v.Patch || !slices.ContainsFunc(t.Fields, func(f glsl.Field) bool { return !f.Patch })
	} else if !hasNarrow(t) {
		c.checkOffsets(v)
	}
	if last := t.Fields[len(t.Fields)-1].Type; v.Storage == glsl.Buffer && last.IsUnsized() {
		c.runtimeSized[last] = true
	}
	c.blocks[blockName{q.Storage, t.Name}] = true
	if b.Instance == nil {
		for i, f := range t.Fields {
			c.define(token.Token{Pos: f.Pos, Text: f.Name, Kind: token.Identifier}, symbol{variable: v, field: i})
		}
	} else {
		c.declareInstance(v, b.Instance)
	}
	c.sizeByVertices(v)
	if located >= 0 && v.PortType(c.Stage).Kind == glsl.Array {
		t.Fields[located].Fail("in an array of blocks, only the block can have a location")
	}
	c.addGlobal(v)
}

func (c *checker) blockType(b *syntax.Interface, q *qualifiers) *glsl.Type {
	memberKinds := c.checkBlockQualifiers(b.Name.Pos, q)
	t := &glsl.Type{Kind: glsl.Struct, Name: b.Name.Text}
	for _, member := range b.Members {
		mq := c.qualifiers(member.Qualifiers)
		if mq.Storage != glsl.Private && mq.Storage != q.Storage {
			member.Type.Name.Fail("a member of a `%s` block cannot be `%s`", q.Storage, mq.Storage)
		}
		if old := slices.IndexFunc(member.Qualifiers, func(q syntax.Qualifier) bool { return q.Text == "varying" || q.Text == "attribute" }); old >= 0 {
			member.Qualifiers[old].Fail("a member of a block cannot be %s", member.Qualifiers[old].Token)
		}
		inherit(&mq.Qualifiers, q.Qualifiers)
		for _, f := range c.fields(t, member, mq) {
			mq.allow("a member of this block", memberKinds|commonKinds|c.handleKinds(f.Type))
			c.checkMember(f)
		}
	}
	checkFields(b.Name.Pos, t)
	return t
}

func (c *checker) declareInstance(v *glsl.Variable, d *syntax.Declarator) {
	c.need(d.Name.Pos, "an instance name", glsl150)
	v.Name, v.Type = d.Name.Text, c.withSizes(d.Name.Pos, v.Type, d.Sizes)
	for inner := v.Type; inner.Kind == glsl.Array; inner = inner.Element {
		if inner.IsUnsized() && inner != v.Type {
			v.Fail("only the outermost dimension of an array can lack a size")
		}
	}
	if v.Type.IsUnsized() && !c.isVarying(v.Storage) && !c.has(nonuniform) {
		d.Name.Fail("an array of %s blocks needs a size", v.Storage)
	}
	c.define(d.Name, symbol{variable: v})
}

// checkBlockQualifiers completes a block's qualifiers, and returns the kinds that its members may have.
func (c *checker) checkBlockQualifiers(pos token.Pos, q *qualifiers) kind {
	const layoutKinds = storageKind | packingKind | orderKind | bindingKind | alignKind
	switch {
	case q.Storage == glsl.Uniform:
		c.need(pos, "a uniform block", uniformBlocks)
		q.allow("a uniform block", layoutKinds)
		q.Qualifiers = c.withBlockDefaults(pos, q.Qualifiers)
		return orderKind | offsetKind | alignKind
	case q.Storage == glsl.Buffer:
		q.allow("a buffer block", layoutKinds|memoryKind)
		q.Qualifiers = c.withBlockDefaults(pos, q.Qualifiers)
		return orderKind | offsetKind | alignKind | memoryKind
	case !c.isVarying(q.Storage):
		pos.Fail("a %s shader has no such block", StageName(c.Stage))
	}
	c.need(pos, "an input or output block", glsl150)
	kinds := locationKind | directionKinds(q.Storage)
	if q.Patch {
		kinds |= auxiliaryKind
	}
	q.allow("an input or output block", storageKind|kinds)
	return kinds | varyingKinds | invariantKind | componentKind
}

func (c *checker) withBlockDefaults(pos token.Pos, q glsl.Qualifiers) glsl.Qualifiers {
	defaults := c.blockDefaults[q.Storage]
	q.Packing = cmp.Or(q.Packing, defaults.Packing, glsl.SharedPacking)
	q.Order = cmp.Or(q.Order, defaults.Order, glsl.ColumnMajor)
	if q.Packing == glsl.Std430 && q.Storage == glsl.Uniform {
		pos.Fail("std430 applies only to buffer blocks")
	}
	return q
}

func inherit(member *glsl.Qualifiers, block glsl.Qualifiers) {
	member.Storage = block.Storage
	member.Memory |= block.Memory
	member.Patch = member.Patch || block.Patch
	member.Order = cmp.Or(member.Order, block.Order)
	member.Align = cmp.Or(member.Align, block.Align)
}

func (c *checker) checkMember(f glsl.Field) {
	if c.isOpaqueOnly(f.Type) {
		f.Fail("a block cannot hold the type %s", f.Type)
	}
	if f.Format != "" {
		c.checkFormat(f)
	}
	if f.Type.Kind == glsl.Array {
		requireSized(f.Pos, f.Type.Element)
	}
	if c.isVarying(f.Storage) {
		c.checkVarying(f.Pos, f.Type, f.Qualifiers)
	}
}

// locateMembers gives all members of an input or output block a location, or none.
func (c *checker) locateMembers(v *glsl.Variable) {
	next := v.Location
	for i := range v.Type.Fields {
		f := &v.Type.Fields[i]
		if !v.Location.Given && f.Location.Given != v.Type.Fields[0].Location.Given {
			f.Fail("in a block with no location, either all members have one or none has")
		}
		if f.Location.Given {
			c.need(f.Pos, "a member's location", enhancedLayouts)
		}
		f.Location = cmp.Or(f.Location, next)
		c.checkLocation(f.Pos, f.Type, f.Qualifiers, memberLocations)
		next = f.Location
		if next.Given {
			next.Value += glsl.Locations(f.Type)
		}
	}
}

func (c *checker) checkOffsets(v *glsl.Variable) {
	layout := glsl.Layout{Packing: v.Packing}
	offsets, end := layout.FieldOffsets(v.Type), 0
	for i, f := range v.Type.Fields {
		if f.Offset.Given {
			c.need(f.Pos, "a member's offset", enhancedLayouts)
		}
		switch alignment := 4 * layout.Of(f).Alignment(f.Type); {
		case (f.Offset.Given || f.Align.Given) && v.Packing != glsl.Std140 && v.Packing != glsl.Std430:
			f.Fail("`offset` and `align` need std140 or std430")
		case f.Align.Given && (f.Align.Value == 0 || f.Align.Value&(f.Align.Value-1) != 0):
			f.Fail("`align` must be a power of two")
		case f.Offset.Value%alignment != 0:
			f.Fail("the offset of a %s must be a multiple of %d", f.Type, alignment)
		case f.Offset.Given && f.Offset.Value < 4*end:
			f.Fail("the offset %d lies before the end of the previous member, at %d", f.Offset.Value, 4*end)
		}
		end = offsets[i] + layout.Of(f).Size(f.Type)
	}
}
