package tracker

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/legacy"
)

// compatibility is the state of the compatibility profile that shaders can see, and the current value of each attribute.
type compatibility struct {
	currentValues [attributeCount][4]float64
	clientTexture int
	immediate     *immediate // between glBegin and glEnd

	matrixMode gl.Enum
	matrices   map[slot][]mgl64.Mat4 // the stacks; one that is missing holds the identity

	alphaFunction gl.Enum
	flatShading   bool
}

// An immediate is the vertices since glBegin.
type immediate struct {
	mode   gl.Enum
	count  int
	values map[int][][4]float64 // by attribute, for those that have changed since glBegin
}

const maxImmediateVertices = 1 << 20

func newCompatibility() compatibility {
	c := compatibility{matrixMode: gl.MODELVIEW, matrices: map[slot][]mgl64.Mat4{}, alphaFunction: gl.ALWAYS}
	for i := range c.currentValues {
		c.currentValues[i][3] = 1
	}
	c.currentValues[colorAttribute], c.currentValues[normalAttribute] = [4]float64{1, 1, 1, 1}, [4]float64{0, 0, 1, 1}
	return c
}

// isOldCapability reports whether only the compatibility profile has a capability.
func isOldCapability(c gl.Enum) bool {
	const lights = 8
	return gl.LIGHT0 <= c && c < gl.LIGHT0+lights || gl.TEXTURE_GEN_S <= c && c <= gl.TEXTURE_GEN_Q || gl.AUTO_NORMAL <= c && c <= gl.MAP2_VERTEX_4 ||
		gl.VERTEX_ARRAY <= c && c <= gl.EDGE_FLAG_ARRAY || oneOf(c,
		gl.ALPHA_TEST, gl.COLOR_MATERIAL, gl.COLOR_SUM, gl.FOG, gl.INDEX_LOGIC_OP, gl.LIGHTING, gl.LINE_STIPPLE, gl.NORMALIZE, gl.POINT_SMOOTH,
		gl.POINT_SPRITE, gl.POLYGON_STIPPLE, gl.RESCALE_NORMAL, gl.VERTEX_PROGRAM_TWO_SIDE,
		gl.TEXTURE_1D, gl.TEXTURE_2D, gl.TEXTURE_3D, gl.TEXTURE_CUBE_MAP, gl.TEXTURE_RECTANGLE)
}

// setCurrent sets the value of an attribute. A position between glBegin and glEnd ends a vertex.
func (t *Tracker) setCurrent(index int, value [4]float64) {
	m := t.immediate
	if m != nil && index == 0 {
		index = positionAttribute
	}
	if m != nil && m.values[index] == nil {
		m.values[index] = append(make([][4]float64, 0, 4), slices.Repeat(t.currentValues[index:index+1], m.count)...)
	}
	t.currentValues[index] = value
	if m != nil && index == positionAttribute && m.count <= maxImmediateVertices {
		m.count++
		for i := range m.values {
			m.values[i] = append(m.values[i], t.currentValues[i])
		}
	}
}

// immediateAttribute makes a buffer of an attribute's values since glBegin.
func (t *Tracker) immediateAttribute(f feed) scene.Attribute {
	index, number := f.index, scene.Float
	if index == 0 {
		index = positionAttribute
	}
	if f.base != declared.Float {
		number = scene.Int
	}
	values := t.immediate.values[index]
	if values == nil {
		values = slices.Repeat(t.currentValues[index:index+1], t.immediate.count)
	}
	var content []byte
	for _, vertex := range values {
		for _, component := range vertex {
			content = binary.LittleEndian.AppendUint32(content, number.Code(component))
		}
	}
	return scene.Attribute{Buffer: t.callBuffer("vertices", content), Type: number, Components: 4, Stride: 16}
}

func (t *Tracker) end(*args) {
	m := t.immediate
	t.require(m != nil, gl.INVALID_OPERATION, "there was no glBegin")
	defer func() { t.immediate = nil }()
	t.draw(m.mode, func(d *drawCall) {
		if m.count > maxImmediateVertices {
			t.gap("it has more than %d vertices", maxImmediateVertices)
		}
		t.direct(d, 0, run{count: m.count, instances: 1})
	})
}

// valueTypes gives the type of the arguments by a function's suffix. It matters where integers stand for fractions.
var valueTypes = map[string]scene.Number{
	"b": {Encoding: scene.Snorm, Bits: 8}, "s": {Encoding: scene.Snorm, Bits: 16}, "i": {Encoding: scene.Snorm, Bits: 32},
	"ub": {Encoding: scene.Unorm, Bits: 8}, "us": {Encoding: scene.Unorm, Bits: 16}, "ui": {Encoding: scene.Unorm, Bits: 32},
	"f": scene.Float, "d": scene.Float,
}

// onCurrent is for a family of functions that set an attribute, such as glColor3f and glColor4ubv.
func onCurrent(prefix string, size int, normalizes bool, index func(*Tracker, *args) int) {
	for suffix, number := range valueTypes {
		on(prefix+suffix+" "+prefix+suffix+"v", func(t *Tracker, a *args) {
			attribute, value := index(t, a), [4]float64{0, 0, 0, 1}
			if len(a.rest) == 1 && a.rest[0].Items != nil {
				a.rest = a.rest[0].Items
			}
			for i := range size {
				if normalizes && number != scene.Float {
					value[i] = number.Value(uint32(a.int()) & number.Mask())
				} else {
					value[i] = a.float()
				}
			}
			t.setCurrent(attribute, value)
		})
	}
}

// packedCurrent serves glVertexAttribP.
func (t *Tracker) packedCurrent(size int, a *args) {
	index, typ, normalized, word := t.generic(a), a.enum(), a.bool(), []uint32{uint32(a.int())}
	format, value := scene.Format("rgb10_a2ui"), [4]float64{0, 0, 0, 1}
	if translate(t, attributePackings, typ) == scene.Float10F11F11F {
		format = "r11f_g11f_b10f"
	}
	encodings := map[gl.Enum][2]scene.Encoding{gl.INT_2_10_10_10_REV: {scene.Signed, scene.Snorm}, gl.UNSIGNED_INT_2_10_10_10_REV: {scene.Unsigned, scene.Unorm}}
	for i, channel := range format.Channels()[:min(size, len(format.Channels()))] {
		if both, ok := encodings[typ]; ok && normalized {
			channel.Encoding = both[1]
		} else if ok {
			channel.Encoding = both[0]
		}
		value[i] = channel.Value(channel.Get(word))
	}
	t.setCurrent(index, value)
}

func (t *Tracker) clientArray(a *args, enabled bool) {
	index, exists := map[gl.Enum]int{
		gl.VERTEX_ARRAY: positionAttribute, gl.NORMAL_ARRAY: normalAttribute, gl.COLOR_ARRAY: colorAttribute, gl.SECONDARY_COLOR_ARRAY: secondaryColorAttribute,
		gl.FOG_COORD_ARRAY: fogAttribute, gl.TEXTURE_COORD_ARRAY: texCoordAttribute + t.clientTexture,
	}[a.enum()]
	if exists {
		t.vertexArray.attributes[index].enabled = enabled
	}
}

// oldPointer serves glVertexPointer and its kin. The size is 0 for the functions that take it as an argument.
func (t *Tracker) oldPointer(index, size int, normalized bool, a *args) {
	if size == 0 {
		size = a.int()
	}
	f := attributeFormat{size: size, typ: a.enum(), normalized: normalized}
	t.checkFormat(f)
	t.setPointer(t.vertexArray, index, t.boundBuffers[gl.ARRAY_BUFFER], f, a)
}

func (t *Tracker) oldUnit(a *args) int { return t.index(t.unit(a), legacy.TextureUnits) }

func init() {
	fixed := func(index int) func(*Tracker, *args) int { return func(*Tracker, *args) int { return index } }
	for size := 1; size <= 4; size++ {
		n := fmt.Sprint(size)
		onCurrent("glVertexAttrib"+n, size, false, (*Tracker).generic)
		onCurrent("glVertexAttribI"+n, size, false, (*Tracker).generic)
		onCurrent("glVertexAttribL"+n, size, false, (*Tracker).generic)
		onCurrent("glVertex"+n, size, false, fixed(positionAttribute))
		onCurrent("glColor"+n, size, true, fixed(colorAttribute))
		onCurrent("glTexCoord"+n, size, false, fixed(texCoordAttribute))
		onCurrent("glMultiTexCoord"+n, size, false, func(t *Tracker, a *args) int { return texCoordAttribute + t.oldUnit(a) })
		on("glVertexAttribP"+n+"ui glVertexAttribP"+n+"uiv", func(t *Tracker, a *args) { t.packedCurrent(size, a) })
	}
	onCurrent("glVertexAttrib4N", 4, true, (*Tracker).generic)
	onCurrent("glNormal3", 3, true, fixed(normalAttribute))
	onCurrent("glSecondaryColor3", 3, true, fixed(secondaryColorAttribute))
	onCurrent("glFogCoord", 1, false, fixed(fogAttribute))
	on("glBegin", func(t *Tracker, a *args) {
		t.require(!t.isCore && t.immediate == nil, gl.INVALID_OPERATION, "glBegin is not allowed here")
		t.immediate = &immediate{mode: a.enum(), values: map[int][][4]float64{}}
	})
	on("glEnd", (*Tracker).end)

	on("glEnableClientState", func(t *Tracker, a *args) { t.clientArray(a, true) })
	on("glDisableClientState", func(t *Tracker, a *args) { t.clientArray(a, false) })
	on("glClientActiveTexture", func(t *Tracker, a *args) { t.clientTexture = t.oldUnit(a) })
	on("glVertexPointer", func(t *Tracker, a *args) { t.oldPointer(positionAttribute, 0, false, a) })
	on("glNormalPointer", func(t *Tracker, a *args) { t.oldPointer(normalAttribute, 3, true, a) })
	on("glColorPointer", func(t *Tracker, a *args) { t.oldPointer(colorAttribute, 0, true, a) })
	on("glSecondaryColorPointer", func(t *Tracker, a *args) { t.oldPointer(secondaryColorAttribute, 0, true, a) })
	on("glFogCoordPointer", func(t *Tracker, a *args) { t.oldPointer(fogAttribute, 1, false, a) })
	on("glTexCoordPointer", func(t *Tracker, a *args) { t.oldPointer(texCoordAttribute+t.clientTexture, 0, false, a) })

	on("glAlphaFunc", func(t *Tracker, a *args) { t.alphaFunction = a.enum() })
	on("glShadeModel", func(t *Tracker, a *args) { t.flatShading = a.enum() == gl.FLAT })
	on("glClampColor", func(t *Tracker, a *args) {
		if target, clamp := a.enum(), a.enum(); target == gl.CLAMP_FRAGMENT_COLOR && clamp == gl.TRUE {
			t.gap("it clamps the outputs of fragment shaders")
		}
	})
	on("glNewList", func(t *Tracker, a *args) { t.listMode = a.skip(1).enum() })
	on("glEndList", func(t *Tracker, _ *args) { t.listMode = 0 })
	on("glRectd glRectf glRecti glRects glRectdv glRectfv glRectiv glRectsv", func(t *Tracker, a *args) {
		var c [4]float64
		copy(c[:], slices.Concat(a.value().Floats(), a.value().Floats(), a.value().Floats(), a.value().Floats()))
		t.immediate = &immediate{mode: gl.POLYGON, values: map[int][][4]float64{}}
		for _, corner := range [][4]float64{{c[0], c[1], 0, 1}, {c[2], c[1], 0, 1}, {c[2], c[3], 0, 1}, {c[0], c[3], 0, 1}} {
			t.setCurrent(positionAttribute, corner)
		}
		t.end(nil)
	})
}
