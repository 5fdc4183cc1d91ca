package repro

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

func (w *writer) resources() {
	for _, name := range w.Scene.BufferNames() {
		b := w.Scene.Buffers[name]
		w.objects[name] = w.variable(name, "buffer")
		w.line("GLuint %s = new_buffer(%d, %s);", w.objects[name], b.Size(), w.content(name, b, b.Initial(), w.Scene.Columns(name)))
	}
	for _, name := range w.Scene.ImageNames() {
		w.objects[name] = w.variable(name, "texture")
		w.texture(name, w.Scene.Images[name])
	}
}

// content returns an expression for the bytes of a buffer.
func (w *writer) content(name string, b *scene.Buffer, content scene.Words, columns int) string {
	const longestPattern = 16
	all := content.Bytes()[:b.Size()]
	if !slices.ContainsFunc(all, func(c byte) bool { return c != 0 }) {
		return fmt.Sprintf(`repeat("", 1, %d)`, len(all))
	}
	for period := len(b.Record); period <= longestPattern && 4*period <= b.Length; period += len(b.Record) {
		if size := b.Offset(period); bytes.Equal(all[size:], all[:len(all)-size]) {
			pattern := w.table(name, &scene.Buffer{Record: b.Record, Length: period}, content, columns)
			return fmt.Sprintf("repeat(%s, %d, %d)", pattern, size, len(all))
		}
	}
	return w.table(name, b, content, columns)
}

// table defines an array with the elements of a buffer, and returns its name.
func (w *writer) table(name string, b *scene.Buffer, content scene.Words, columns int) string {
	element, text := cType(b.Record[0]), literal
	if len(slices.Compact(slices.Clone(b.Record))) > 1 {
		element, text = "Word", func(n scene.Number, code uint32) string { return "{" + member(n) + " = " + literal(n, code) + "}" }
		if slices.ContainsFunc(b.Record, func(n scene.Number) bool { return n.Bits < 32 }) {
			return w.table(name, &scene.Buffer{Record: []scene.Number{scene.Ubyte}, Length: b.Size()}, content, b.Offset(len(b.Record)))
		}
	}
	length := b.Length
	for length > columns && b.Get(content, length-1) == 0 {
		length--
	}
	items := make([]string, min((length+columns-1)/columns*columns, b.Length))
	for i := range items {
		items[i] = text(b.Type(i), b.Get(content, i)) + ","
	}
	if columns == 1 || len(items) <= 12 || len(items) > 32*columns {
		columns = 0
	}
	variable, lines := w.variable(name, "data"), wrap(items, " ", columns)
	if len(lines) == 1 {
		fmt.Fprintf(&w.data, "static const %s %s[%d] = {%s};\n\n", element, variable, b.Length, strings.TrimSuffix(lines[0], ","))
	} else {
		fmt.Fprintf(&w.data, "static const %s %s[%d] = {\n    %s\n};\n\n", element, variable, b.Length, strings.Join(lines, "\n    "))
	}
	return variable
}

func (w *writer) texture(name string, m *scene.Image) {
	id, t := w.objects[name], transferOf(m.Format)
	if m.Samples > 1 {
		w.line("GLuint %s = new_multisample_texture(%s, %d, %d, %d);", id, internalFormat(m.Format), m.Width, m.Height, m.Samples)
		w.clearTexture(name, m.Fill)
		return
	}
	w.line("GLuint %s;", id)
	w.line("glCreateTextures(%s, 1, &%s);", textureTarget(m), id)
	if m.Shape == scene.Flat {
		w.line("glTextureStorage2D(%s, %d, %s, %d, %d);", id, m.Levels, internalFormat(m.Format), m.Width, m.Height)
	} else {
		w.line("glTextureStorage3D(%s, %d, %s, %d, %d, %d);", id, m.Levels, internalFormat(m.Format), m.Width, m.Height, m.Layers)
	}
	initial := m.Initial()
	for level := range m.Levels {
		l := m.Level(level)
		elements := t.elements(initial[l.First*t.words:][:l.Texels()*t.words])
		content := w.content(name, elements, elements.Data, t.count*l.Width)
		if m.Shape == scene.Flat {
			w.line("glTextureSubImage2D(%s, %d, 0, 0, %d, %d, %s, %s, %s);", id, level, l.Width, l.Height, t.format, dataType(t.first), content)
		} else {
			w.line("glTextureSubImage3D(%s, %d, 0, 0, 0, %d, %d, %d, %s, %s, %s);", id, level, l.Width, l.Height, l.Planes, t.format, dataType(t.first), content)
		}
	}
	if slices.ContainsFunc(w.Scene.Steps, func(step scene.Step) bool { return step.Binds(name) }) {
		w.sampler(id, m)
	}
}

func (w *writer) sampler(id string, m *scene.Image) {
	s := m.Sampler
	minify := enum(s.Min)
	if s.Mip != "" {
		minify += "_MIPMAP" + enum(s.Mip)[2:]
	}
	w.line("glTextureParameteri(%s, GL_TEXTURE_MIN_FILTER, %s);", id, minify)
	w.line("glTextureParameteri(%s, GL_TEXTURE_MAG_FILTER, %s);", id, enum(s.Mag))
	for axis, wrap := range s.Wrap {
		if wrap != scene.Repeat {
			w.line("glTextureParameteri(%s, GL_TEXTURE_WRAP_%c, %s);", id, "STR"[axis], enum(wrap))
		}
	}
	switch {
	case s.Border == [4]float64{}:
	case m.Format.IsInteger():
		w.line("glTextureParameterIuiv(%s, GL_TEXTURE_BORDER_COLOR, %s);", id, array("GLuint", s.Border[:], double))
	default:
		w.line("glTextureParameterfv(%s, GL_TEXTURE_BORDER_COLOR, %s);", id, array("GLfloat", s.Border[:], single))
	}
}

func (w *writer) clearTexture(name string, value []float64) {
	format := w.Scene.Images[name].Format
	t := transferOf(format)
	texel := t.elements(format.Texel(value))
	codes := make([]uint32, texel.Length)
	for i := range codes {
		codes[i] = texel.Get(texel.Data, i)
	}
	w.line("glClearTexImage(%s, 0, %s, %s, %s);", w.objects[name], t.format, dataType(t.first),
		array(cType(t.element), codes, func(code uint32) string { return literal(t.element, code) }))
}

// release keeps a program that runs many times from using up the memory.
func (w *writer) release() {
	if w.Runs <= 1 {
		return
	}
	w.paragraph("ready for another run")
	for _, call := range w.restore {
		w.line("%s", call)
	}
	for _, name := range w.Scene.BufferNames() {
		w.line("glDeleteBuffers(1, &%s);", w.objects[name])
	}
	for _, name := range w.Scene.ImageNames() {
		w.line("glDeleteTextures(1, &%s);", w.objects[name])
	}
	for _, variable := range sortedValues(w.framebuffers) {
		w.line("glDeleteFramebuffers(1, &%s);", variable)
	}
	for _, variable := range sortedValues(w.readbacks) {
		w.line("free(%s);", variable)
	}
}
