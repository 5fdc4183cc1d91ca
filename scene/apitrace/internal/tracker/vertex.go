package tracker

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/legacy"
	"github.com/glcheck/glcheck/scene/apitrace/internal/pixel"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracefile"
)

// The generic attributes are followed by those of the compatibility profile, in the order of [legacy.Attributes].
const (
	genericAttributes = 32

	positionAttribute = genericAttributes + iota - 1
	normalAttribute
	colorAttribute
	secondaryColorAttribute
	fogAttribute
	texCoordAttribute

	attributeCount = texCoordAttribute + legacy.TextureUnits
)

// A vertexArray is a vertex array object.
type vertexArray struct {
	id         int
	attributes [attributeCount]attribute
	bindings   [attributeCount]vertexBinding
	elements   *buffer
}

type attribute struct {
	enabled bool
	binding int
	attributeFormat
}

type attributeFormat struct {
	size       int // or GL_BGRA
	typ        gl.Enum
	normalized bool
	offset     int
}

type vertexBinding struct {
	buffer                  *buffer
	memory                  []byte // of a client array, which apitrace records before each draw
	offset, stride, divisor int
}

func newVertexArray(id int) *vertexArray {
	v := &vertexArray{id: id}
	for i := range attributeCount {
		v.attributes[i], v.bindings[i] = attribute{binding: i, attributeFormat: attributeFormat{size: 4, typ: gl.FLOAT}}, vertexBinding{stride: 16}
	}
	return v
}

var attributePackings = map[gl.Enum]scene.Packing{
	gl.INT_2_10_10_10_REV: scene.Int2101010, gl.UNSIGNED_INT_2_10_10_10_REV: scene.Uint2101010, gl.UNSIGNED_INT_10F_11F_11F_REV: scene.Float10F11F11F,
}

func (f attributeFormat) components() int { return min(f.size, 4) }

// bytes returns the size of one vertex.
func (f attributeFormat) bytes() int {
	switch {
	case attributePackings[f.typ] != "":
		return 4
	case f.typ == gl.DOUBLE:
		return 8 * f.components()
	case f.typ == gl.FIXED:
		return 4 * f.components()
	}
	return int(pixel.Numbers[f.typ].Bits/8) * f.components()
}

// attributeFormat reads a size and a type, and then whether integers are normalized if the function has that argument.
func (t *Tracker) attributeFormat(a *args, hasNormalized bool) attributeFormat {
	f := attributeFormat{size: a.int(), typ: a.enum(), normalized: hasNormalized && a.bool()}
	t.checkFormat(f)
	return f
}

func (t *Tracker) checkFormat(f attributeFormat) {
	t.require(1 <= f.size && f.size <= 4 || f.size == gl.BGRA, gl.INVALID_VALUE, "the size is not 1, 2, 3, 4 or GL_BGRA")
	t.require(f.bytes() > 0, gl.INVALID_ENUM, "the type is not one for attributes")
	isFloats := f.typ == gl.UNSIGNED_INT_10F_11F_11F_REV
	isPacked := attributePackings[f.typ] != "" && !isFloats
	t.require((!isPacked || f.components() == 4) && (!isFloats || f.size == 3) && (f.size != gl.BGRA || f.normalized && (isPacked || f.typ == gl.UNSIGNED_BYTE)),
		gl.INVALID_OPERATION, "the size does not suit the type")
}

// setPointer serves glVertexAttribPointer and its kin, which end with a stride and a pointer.
func (t *Tracker) setPointer(v *vertexArray, index int, b *buffer, f attributeFormat, a *args) {
	stride, pointer := a.int(), a.last()
	t.require(stride >= 0, gl.INVALID_VALUE, "the stride is negative")
	binding := vertexBinding{buffer: b, offset: toInt(pointer), stride: cmp.Or(stride, f.bytes()), divisor: v.bindings[index].divisor}
	if pointer.Kind == tracefile.Blob {
		binding.buffer, binding.memory = nil, pointer.Bytes
	}
	v.attributes[index].attributeFormat, v.attributes[index].binding, v.bindings[index] = f, index, binding
}

func (t *Tracker) bindVertexBuffer(v *vertexArray, index int, b *buffer, offset, stride int) {
	t.require(offset >= 0 && stride >= 0, gl.INVALID_VALUE, "the offset or the stride is negative")
	binding := &v.bindings[t.index(index, genericAttributes)]
	*binding = vertexBinding{buffer: b, offset: offset, stride: stride, divisor: binding.divisor}
}

func (t *Tracker) generic(a *args) int { return t.index(a.int(), genericAttributes) }

func (t *Tracker) boundVertexArray(*args) *vertexArray {
	t.require(t.vertexArray.id != 0 || !t.isCore, gl.INVALID_OPERATION, "no vertex array object is bound")
	return t.vertexArray
}

func (t *Tracker) namedVertexArray(a *args) *vertexArray { return t.vertexArrays.find(t, a.int()) }

func onVertexArray(bound, named string, h func(*Tracker, *vertexArray, *args)) {
	onObject(bound, (*Tracker).boundVertexArray, h)
	onObject(named, (*Tracker).namedVertexArray, h)
}

// A feed is a location of a vertex input.
type feed struct {
	name  string // as [scene.Draw.Attributes] has it
	index int    // of its attribute
	base  declared.Base
}

// feeds lists the locations that a program reads.
func (t *Tracker) feeds(p *linked) (feeds []feed) {
	inputs := slices.DeleteFunc(slices.Clone(p.Inputs), func(input declared.Port) bool { return !input.Used })
	for _, input := range inputs {
		first, isBound := p.vertex.attributes[input.Name]
		old, isOld := strings.CutPrefix(input.Name, legacy.Prefix)
		switch index := slices.Index(legacy.Attributes, old); {
		case input.Location != declared.None:
			first = input.Location
		case isOld && index >= 0:
			first = positionAttribute + index
		case !isBound && len(inputs) == 1:
			first = 0
		case !isBound && p.vertex.listsAttributes:
			continue // the driver has found it inactive
		case !isBound:
			t.gap("the trace does not show the location of the vertex input `%s`", input.Name)
		}
		for i := range min(input.Locations, attributeCount-first) {
			name := input.Name
			if input.Locations > 1 {
				name = fmt.Sprintf("%s[%d]", name, i)
			}
			feeds = append(feeds, feed{name, first + i, input.Type.Innermost().Base})
		}
	}
	return feeds
}

// feed gives a draw its vertex inputs.
func (t *Tracker) feed(d *scene.Draw, p *linked) {
	v := t.vertexArray
	d.Attributes, d.Constants = map[string]scene.Attribute{}, map[string][]float64{}
	for _, f := range t.feeds(p) {
		a := v.attributes[f.index]
		if f.index == 0 || f.index == positionAttribute { // these two are one, and the generic array comes first
			a = v.attributes[0]
			if !a.enabled {
				a = v.attributes[positionAttribute]
			}
		}
		switch {
		case t.immediate != nil:
			d.Attributes[f.name] = t.immediateAttribute(f)
		case a.enabled:
			t.requireInstances(f, a, d.Vertices)
			d.Attributes[f.name] = t.attribute(f, a.attributeFormat, v.bindings[a.binding])
		default:
			d.Constants[f.name] = slices.Clone(t.currentValues[f.index][:])
		}
	}
}

// requireInstances ends a draw with an instanced client array that apitrace has cut to the number of vertices.
func (t *Tracker) requireInstances(f feed, a attribute, v scene.Vertices) {
	b := t.vertexArray.bindings[a.binding]
	if b.memory != nil && b.divisor > 0 && (v.BaseInstance+(v.Instances-1)/b.divisor)*b.stride+a.bytes() > len(b.memory) {
		t.gap("the trace lacks some instances of the client array for `%s`", f.name)
	}
}

func (t *Tracker) attribute(f feed, format attributeFormat, b vertexBinding) scene.Attribute {
	a := scene.Attribute{
		Type: pixel.Numbers[format.typ], Packing: attributePackings[format.typ], Components: format.components(), BGRA: format.size == gl.BGRA,
		Offset: b.offset + format.offset, Stride: b.stride, Divisor: b.divisor,
	}
	if a.Packing != "" {
		a.Type = scene.Uint
	}
	a.Normalized = format.normalized && a.Type.IsInteger() && a.Packing != scene.Float10F11F11F
	if a.Stride == 0 { // every vertex reads the first element, as it does with a divisor that no instance reaches
		a.Stride, a.Divisor = format.bytes(), math.MaxInt32
	}
	switch {
	case f.base != declared.Float && (!a.Type.IsInteger() || a.Normalized || a.Packing != ""):
		t.gap("the vertex input `%s` is of type %s, and its attribute gives floats", f.name, f.base)
	case b.memory == nil && b.buffer.size() == 0:
		t.gap("the vertex input `%s` has an enabled array with no data", f.name)
	case format.typ == gl.DOUBLE || format.typ == gl.FIXED:
		a.Buffer = t.callBuffer("vertices", t.asFloats(format, b, a.Offset, a.Stride))
		a.Type, a.Normalized, a.Offset, a.Stride = scene.Float, false, 0, 4*a.Components
	case b.memory != nil:
		a.Buffer = t.callBuffer("vertices", b.memory)
	default:
		a.Buffer = t.readFrom(b.buffer)
	}
	return a
}

// asFloats converts an array of doubles or fixed-point numbers, which scenes lack.
func (t *Tracker) asFloats(format attributeFormat, b vertexBinding, offset, stride int) (floats []byte) {
	memory := b.memory
	if memory == nil {
		memory = b.buffer.store.hostContent(span{0, b.buffer.size()})
	}
	if memory == nil {
		t.gap("commands have written an attribute of the type %s", format.typ)
	}
	for ; offset >= 0 && offset+format.bytes() <= len(memory); offset += stride {
		for i := range format.components() {
			value := float64(int32(binary.LittleEndian.Uint32(memory[offset+4*i:]))) / (1 << 16)
			if format.typ == gl.DOUBLE {
				value = math.Float64frombits(binary.LittleEndian.Uint64(memory[offset+8*i:]))
			}
			floats = binary.LittleEndian.AppendUint32(floats, scene.Float.Code(value))
		}
	}
	return floats
}

func init() {
	on("glGenVertexArrays glCreateVertexArrays", func(t *Tracker, a *args) { t.vertexArrays.generate(a, newVertexArray) })
	on("glDeleteVertexArrays", func(t *Tracker, a *args) {
		t.vertexArrays.remove(a, func(v *vertexArray) {
			if v == t.vertexArray {
				t.vertexArray = t.vertexArrays[0]
			}
		})
	})
	on("glBindVertexArray", func(t *Tracker, a *args) { t.vertexArray = t.namedVertexArray(a) })
	onVertexArray("glEnableVertexAttribArray", "glEnableVertexArrayAttrib", func(t *Tracker, v *vertexArray, a *args) { v.attributes[t.generic(a)].enabled = true })
	onVertexArray("glDisableVertexAttribArray", "glDisableVertexArrayAttrib", func(t *Tracker, v *vertexArray, a *args) { v.attributes[t.generic(a)].enabled = false })
	for _, kind := range []string{"", "I", "L"} {
		onVertexArray("glVertexAttrib"+kind+"Pointer", "", func(t *Tracker, v *vertexArray, a *args) {
			t.setPointer(v, t.generic(a), t.boundBuffers[gl.ARRAY_BUFFER], t.attributeFormat(a, kind == ""), a)
		})
		onVertexArray("", "glVertexArrayVertexAttrib"+kind+"OffsetEXT", func(t *Tracker, v *vertexArray, a *args) {
			b := t.bindableBuffer(a.int())
			t.setPointer(v, t.generic(a), b, t.attributeFormat(a, kind == ""), a)
		})
		onVertexArray("glVertexAttrib"+kind+"Format", "glVertexArrayAttrib"+kind+"Format glVertexArrayVertexAttrib"+kind+"FormatEXT", func(t *Tracker, v *vertexArray, a *args) {
			index, f := t.generic(a), t.attributeFormat(a, kind == "")
			f.offset = t.index(a.int(), 1<<16)
			v.attributes[index].attributeFormat = f
		})
	}
	onVertexArray("glVertexAttribBinding", "glVertexArrayAttribBinding glVertexArrayVertexAttribBindingEXT", func(t *Tracker, v *vertexArray, a *args) {
		index := t.generic(a)
		v.attributes[index].binding = t.generic(a)
	})
	onVertexArray("glVertexBindingDivisor", "glVertexArrayBindingDivisor glVertexArrayVertexBindingDivisorEXT", func(t *Tracker, v *vertexArray, a *args) {
		index := t.generic(a)
		v.bindings[index].divisor = min(int(uint32(a.int())), math.MaxInt32)
	})
	onVertexArray("glVertexAttribDivisor", "glVertexArrayVertexAttribDivisorEXT", func(t *Tracker, v *vertexArray, a *args) {
		index := t.generic(a)
		v.attributes[index].binding, v.bindings[index].divisor = index, min(int(uint32(a.int())), math.MaxInt32)
	})
	onVertexArray("glBindVertexBuffer", "glVertexArrayVertexBuffer glVertexArrayBindVertexBufferEXT", func(t *Tracker, v *vertexArray, a *args) {
		t.bindVertexBuffer(v, a.int(), t.bindableBuffer(a.int()), a.int(), a.int())
	})
	onVertexArray("glBindVertexBuffers", "glVertexArrayVertexBuffers", func(t *Tracker, v *vertexArray, a *args) {
		lists := *a
		offsets, strides := lists.skip(3).value(), lists.value()
		t.bindEach(a, func(i, index, id int) {
			t.bindVertexBuffer(v, index, t.buffers.optional(t, id), toInt(offsets.Item(i)), toInt(strides.Item(i)))
		})
	})
	onVertexArray("", "glVertexArrayElementBuffer", func(t *Tracker, v *vertexArray, a *args) { v.elements = t.buffers.optional(t, a.int()) })
}
