package bind

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/scene"
)

// A target is the part of a uniform that a name has selected so far.
type target struct {
	typ    *glsl.Type
	layout glsl.Layout
	word   int // in the default block, or in the block's content

	block    *glsl.Variable
	handle   int
	inBlock  bool
	elements int // of the innermost array, from here on
	stride   int
}

var (
	namePattern     = regexp.MustCompile(`^\w+(\.\w+|\[\d{1,9}\])*$`)
	selectorPattern = regexp.MustCompile(`\[?\w+`)
)

func (b *binder) setUniforms() {
	uniforms := b.step.Call().Uniforms
	for _, name := range slices.Sorted(maps.Keys(uniforms)) {
		t, ok := b.find(name)
		if !ok {
			b.failUnknown("uniform", name, b.uniformNames())
		}
		if t.typ.Kind == glsl.Array {
			t = t.element(0)
		}
		if !t.typ.IsOpaque() {
			b.setUniform(name, t, uniforms[name])
		}
	}
}

func (b *binder) uniformNames() (names []string) {
	for _, v := range b.program.Linked.Uniforms {
		switch {
		case v.Storage != glsl.Uniform:
		case v.IsBlock && v.Name == "":
			for _, field := range v.Type.Fields {
				names = append(names, field.Name)
			}
		case !v.Type.Innermost().IsOpaque():
			names = append(names, v.APIName())
		}
	}
	return names
}

// find follows a name as OpenGL spells it, such as lights[1].color.
func (b *binder) find(name string) (t target, ok bool) {
	if !namePattern.MatchString(name) {
		return t, false
	}
	selectors := selectorPattern.FindAllString(name, -1)
	for _, v := range b.program.Linked.Uniforms {
		t = target{typ: v.Type, word: b.program.Addresses[v], elements: 1}
		if v.IsBlock {
			t = target{typ: v.Type, block: v, handle: t.word, layout: lower.BlockLayout(v)}
		}
		switch {
		case v.Storage != glsl.Uniform:
		case v.Name == "":
			if t, ok := t.follow(selectors); ok {
				return t, true
			}
		case v.APIName() == selectors[0]:
			return t.follow(selectors[1:])
		}
	}
	return t, false
}

func (t target) follow(selectors []string) (target, bool) {
	for _, selector := range selectors {
		if selector[0] == '[' {
			index, _ := strconv.Atoi(selector[1:]) // the pattern has checked it
			if t.typ.Kind != glsl.Array || index >= t.typ.Length {
				return t, false
			}
			t = t.element(index)
			continue
		}
		i := slices.IndexFunc(t.typ.Fields, func(f glsl.Field) bool { return f.Name == selector })
		if i < 0 {
			return t, false
		}
		field := t.typ.Fields[i]
		t.word += t.layout.FieldOffsets(t.typ)[i]
		t.typ, t.layout, t.inBlock, t.elements = field.Type, t.layout.Of(field), t.block != nil, 1
	}
	return t, true
}

func (t target) element(index int) target {
	if t.block != nil && !t.inBlock {
		t.handle += index * lower.HandleWords(t.typ.Element, true)
	} else {
		t.stride, t.elements = t.layout.Stride(t.typ), t.typ.Length-index
		t.word += index * t.stride
	}
	t.typ = t.typ.Element
	return t
}

func (b *binder) setUniform(name string, t target, values []float64) {
	content, size := b.Bindings[uint32(t.handle)].Content, t.typ.Words()
	switch {
	case t.typ.Kind == glsl.Numeric && (t.typ.Base == glsl.Double || t.block == nil && t.typ.Base.IsWide()):
		return // the linker refuses a program that reads it
	case t.typ.Kind != glsl.Numeric || t.typ.Base.IsWide():
		b.fail("the uniform `%s` is of type %s; set its members or elements one by one", name, t.typ)
	case t.block != nil && content == nil:
		b.fail("`%s` is a member of the block `%s`, which `bind` already gives a buffer", name, t.block.APIName())
	case len(values)%size != 0 || len(values) > size*t.elements:
		b.fail("the uniform `%s` takes up to %d of type %s, which %d numbers do not make", name, t.elements, t.typ, len(values))
	}
	offsets := t.layout.Offsets(nil, t.typ, t.word)
	for i, value := range values {
		word, address := b.uniformWord(name, t.typ.Base, value), offsets[i%size]+i/size*t.stride
		if t.block != nil {
			content[address] = word
		} else {
			b.Uniforms[address] = word
		}
	}
}

func (b *binder) uniformWord(name string, base glsl.Base, value float64) uint32 {
	switch {
	case base == glsl.Float:
		return scene.Float.Code(value)
	case base == glsl.Bool:
		return arith.Bool(value != 0)
	case value != math.Trunc(value) || value < math.MinInt32 || value > math.MaxUint32:
		b.fail("the uniform `%s` holds integers of 32 bits, and %v is none", name, value)
	}
	return uint32(int64(value))
}
