package repro

import (
	"github.com/glcheck/glcheck/scene"
)

// A transfer is the layout in which texels travel unconverted.
type transfer struct {
	format  string
	first   scene.Number // the first channel, which decides the data type
	element scene.Number // a channel, or a word that packs them all
	count   int          // elements in a texel
	words   int          // that a scene keeps a texel in
}

func transferOf(f scene.Format) transfer {
	channels := f.Channels()
	t := transfer{[]string{"GL_RED", "GL_RG", "GL_RGB", "GL_RGBA"}[len(channels)-1], channels[0].Number, channels[0].Number, len(channels), f.TexelWords()}
	if t.first != channels[len(channels)-1].Number {
		t.element, t.count = scene.Uint, 1
	}
	switch {
	case f == scene.Depth32F:
		t.format = "GL_DEPTH_COMPONENT"
	case f == scene.Depth24Stencil8:
		t.format = "GL_DEPTH_STENCIL"
	case f.IsInteger():
		t.format += "_INTEGER"
	}
	return t
}

// elements returns texels as a buffer, without the padding that a scene gives to small ones.
func (t transfer) elements(texels scene.Words) *scene.Buffer {
	b := &scene.Buffer{Record: []scene.Number{t.element}, Length: len(texels) / t.words * t.count}
	b.Data = b.Initial()
	size := b.Offset(t.count)
	for i := range len(texels) / t.words {
		copy(b.Data.Bytes()[i*size:][:size], texels[i*t.words:].Bytes())
	}
	return b
}

func internalFormat(f scene.Format) string {
	if f == scene.Depth32F {
		return "GL_DEPTH_COMPONENT32F"
	}
	return enum(f)
}

func textureTarget(m *scene.Image) string {
	if m.Samples > 1 {
		return "GL_TEXTURE_2D_MULTISAMPLE"
	}
	return map[scene.Shape]string{scene.Flat: "GL_TEXTURE_2D", scene.Array: "GL_TEXTURE_2D_ARRAY", scene.Volume: "GL_TEXTURE_3D"}[m.Shape]
}

func isSigned(n scene.Number) bool { return n.Encoding == scene.Signed || n.Encoding == scene.Snorm }

func dataType(n scene.Number) string {
	switch {
	case n.Encoding == scene.Floating:
		return map[uint8]string{11: "GL_UNSIGNED_INT_10F_11F_11F_REV", 16: "GL_HALF_FLOAT", 32: "GL_FLOAT"}[n.Bits]
	case isSigned(n):
		return map[uint8]string{8: "GL_BYTE", 16: "GL_SHORT", 32: "GL_INT"}[n.Bits]
	}
	return "GL_UNSIGNED_" + map[uint8]string{8: "BYTE", 10: "INT_2_10_10_10_REV", 16: "SHORT", 24: "INT_24_8", 32: "INT"}[n.Bits]
}

func cType(n scene.Number) string {
	width := map[uint8]string{8: "byte", 16: "short", 32: "int"}[n.Bits]
	switch {
	case n == scene.Float:
		return "GLfloat"
	case isSigned(n):
		return "GL" + width
	}
	return "GLu" + width
}

// member returns the member of the C union Word that holds a buffer's element.
func member(n scene.Number) string {
	return map[scene.Number]string{scene.Uint: ".u", scene.Int: ".i", scene.Float: ".f", scene.Ushort: ".us", scene.Ubyte: ".ub"}[n]
}
