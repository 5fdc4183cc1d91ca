package scene

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/glcheck/glcheck/scene/internal/codec"
	"github.com/glcheck/glcheck/scene/internal/record"
	"github.com/glcheck/glcheck/scene/internal/suggest"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

// This file reads buffers that are laid out as a GLSL struct. Such a buffer's Record gets one element for each
// word of the struct, padding included. The names of the members exist only in the scene file: the model does
// not keep them.

// structs holds the structs that the scene's shaders declare, and which buffer has which.
type structs struct {
	shaders []*record.Shader // of all programs, read when first needed
	of      map[*Buffer]*record.Type
}

// elementsSchema is for numbers, or for records by the names of their members.
var elementsSchema = codec.Nested("elements", codec.NumberOrMapSchema)

func structKeys() []codec.Key {
	return []codec.Key{
		key("struct", codec.Described(codec.NameSchema), "In place of type: a struct or a block of the scene's shaders, which each record is laid out as."),
		key("layout", codec.Enum(new(record.Packing), record.Std430, record.Std140).Alias(), "For struct. By default std430, or what a block declares."),
		key("records", codec.Described(codec.IntegerSchema), "In place of length: the number of records."),
	}
}

// readStruct gives a buffer the record that its `struct` key names.
func (c *coder) readStruct(b *Buffer, n *tree.Node) {
	var packing record.Packing
	if layout := n.Get("layout"); layout != nil {
		packing = record.Packing(layout.Word())
	}
	t := c.findStruct(n.Get("struct"), packing)
	b.Record = slices.Repeat([]Number{Uint}, t.Size)
	for _, word := range t.Words(0) {
		b.Record[word.Offset] = [...]Number{record.Uint: Uint, record.Int: Int, record.Float: Float}[word.Base]
	}
	ensure(&c.structs.of)
	c.structs.of[b] = t
}

func (c *coder) findStruct(name *tree.Node, packing record.Packing) (found *record.Type) {
	var known []string
	for _, shader := range c.declarations(name) {
		t, err := shader.Layout(name.Name(), packing)
		if err != nil {
			name.Fail("cannot lay out `%s`: %v", name.Text, err)
		}
		if found != nil && t != nil && !reflect.DeepEqual(found, t) {
			name.Fail("the scene's shaders declare `%s` in different ways", name.Text)
		}
		found, known = cmp.Or(found, t), append(known, shader.Names()...)
	}
	if found == nil {
		name.Fail("no shader of the scene declares a struct or a block named `%s`; %s", name.Text, Suggest(name.Text, known))
	}
	return found
}

// declarations parses the declarations of all shaders, once. An error is reported at the asker.
func (c *coder) declarations(asker *tree.Node) []*record.Shader {
	if c.structs.shaders != nil {
		return c.structs.shaders
	}
	for name, program := range sorted(c.scene.Programs) {
		for _, source := range program.Sources() {
			shader, err := record.Read(source.Text())
			if err != nil {
				asker.Fail("cannot read the declarations of `%s`: %v", name, err)
			}
			c.structs.shaders = append(c.structs.shaders, shader)
		}
	}
	return c.structs.shaders
}

// A setting is the value that a file gives to an element of a buffer.
type setting struct {
	element int
	value   float64
}

// holdsRecords reports whether a node lists records by the names of their members.
func holdsRecords(n *tree.Node) bool { return slices.ContainsFunc(n.Leaves(), (*tree.Node).IsMap) }

// records reads a list of records, and returns the elements that it names and how many it spans.
func (c *coder) records(n *tree.Node, b *Buffer) (settings []setting, length int) {
	t := c.structs.of[b]
	if t == nil {
		n.Fail("members can be named only in a buffer with a `struct`")
	}
	for _, item := range n.Leaves() {
		settings = c.members(settings, item, record.Part{Offset: length, Type: t}, b)
		length += t.Size
	}
	return settings, length
}

// members appends what a node says of one part of a record.
func (c *coder) members(settings []setting, n *tree.Node, part record.Part, b *Buffer) []setting {
	within := func(inner record.Part) record.Part {
		return record.Part{Offset: part.Offset + inner.Offset, Type: inner.Type}
	}
	switch {
	case part.Components != nil || part.IsArray && !holdsRecords(n):
		return c.components(settings, n, part, b)
	case part.IsArray:
		items := n.OneOrMore()
		if len(items) > len(part.Parts) {
			n.Fail("the array has %d elements, not %d", len(part.Parts), len(items))
		}
		for i, item := range items {
			settings = c.members(settings, item, within(part.Parts[i]), b)
		}
		return settings
	}
	var names []string
	for _, member := range part.Parts {
		names = append(names, member.Name)
	}
	for name, value := range n.Entries() {
		i := slices.Index(names, name.Text)
		if i < 0 {
			name.Fail("there is no member `%s`; %s", name.Text, suggest.Offer(name.Text, names))
		}
		settings = c.members(settings, value, within(part.Parts[i]), b)
	}
	return settings
}

// components reads all the numbers of a scalar, a vector or a matrix, or those of an array's first elements.
func (c *coder) components(settings []setting, n *tree.Node, part record.Part, b *Buffer) []setting {
	words, values := part.Words(part.Offset), codec.ReadNumbers(n)
	if each := len(words) / max(len(part.Parts), 1); len(values) > len(words) || len(values)%each != 0 {
		n.Fail("expected %d numbers, found %d", len(words), len(values))
	}
	c.enforce(n, func(v *validator) { v.fits(values, func(i int) Number { return b.Type(words[i].Offset) }) })
	for i, value := range values {
		settings = append(settings, setting{words[i].Offset, value})
	}
	return settings
}

// memberChecks returns a check for each run of elements that an entry's records name.
// Other members and padding may hold anything.
func (c *coder) memberChecks(e *checkEntry, n *tree.Node) (checks []Check) {
	b := c.scene.Buffers[e.Resource]
	settings, _ := c.records(n, b)
	if len(settings) == 0 || e.At%len(b.Record) != 0 {
		n.Fail("a check by names needs a member, and starts at a whole `record`")
	}
	slices.SortFunc(settings, func(a, b setting) int { return a.element - b.element })
	for i, s := range settings {
		if i == 0 || s.element != settings[i-1].element+1 {
			check := e.Check
			check.At, check.Plane, check.OneOf = e.At+s.element, EveryPlane, [][]float64{nil}
			checks = append(checks, check)
		}
		run := &checks[len(checks)-1].OneOf[0]
		*run = append(*run, s.value)
	}
	return checks
}
