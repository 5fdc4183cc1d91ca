package repro

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/scene"
)

func (w *writer) expectations() {
	w.paragraph("the results")
	w.line("glFinish();")
	if len(w.Scene.Images) > 0 { // as the worker does, for a driver that would crash
		w.line("glBindImageTextures(0, 8, NULL); /* the least MAX_IMAGE_UNITS */")
	}
	w.line("glMemoryBarrier(GL_ALL_BARRIER_BITS);")
	if w.Patience > 0 { // reading back may be what goes wrong
		for _, name := range slices.Concat(w.Scene.BufferNames(), w.Scene.ImageNames()) {
			w.line("free(%s);", w.reading(name, 0, 0).call)
		}
	}
	for _, v := range w.Values {
		what, observed := quoted(place(w.Scene, v)), w.observe(v)
		if v.Legal == "" {
			w.line("expect(%s, %s, %s, %s);", what, observed, double(v.Low), double(v.High))
		} else {
			w.line("expect_not(%s, %s, %s, %s, %s);", what, observed, quoted(v.Legal), double((v.Low+v.High)/2), double((v.High-v.Low)/2))
		}
	}
	for _, sum := range w.Sums {
		w.checksums(sum)
	}
	for _, r := range w.Records {
		b, types := w.Scene.Buffers[r.List.Resource], ""
		for i := range r.Fields {
			name := member(b.Type(r.List.At + i))
			types += name[len(name)-1:]
		}
		what := fmt.Sprintf("%s, copies of record [%s]", r.List.Resource, strings.Join(each(r.Fields, double), ", "))
		w.line("expect(%s, occurrences(%s, %d, %d, %q, %s, %s), %d, %d);", quoted(what), w.read(r.List.Resource, w.reading(r.List.Resource, 0, 0)),
			b.Offset(r.List.At), r.Length, types, array("double", r.Fields, double), double(r.Tolerance), r.Least, r.Most)
	}
	w.line(`if (glGetError() != GL_NO_ERROR && !wrong) cannot_run("a call raised an error");`)
}

// place names a value, as in "color, pixel (3, 7), sample 2, red".
func place(s *scene.Scene, v Value) string {
	return v.Resource + ", " + compare.ResourceOf(s, v.Resource).Place(v.Cell) + channelName(s.Images[v.Resource], v.Channel)
}

func channelName(m *scene.Image, channel int) string {
	switch {
	case m == nil || len(m.Format.Channels()) == 1:
		return ""
	case m.Format.IsDepth():
		return []string{", depth", ", stencil"}[channel]
	}
	return []string{", red", ", green", ", blue", ", alpha"}[channel]
}

// A reading is a call that returns words, and where one channel lies in them.
type reading struct {
	before, call  string
	first, stride int
	member        string
}

func (w *writer) reading(name string, level, channel int) reading {
	id, m := w.objects[name], w.Scene.Images[name]
	if m == nil {
		return reading{call: fmt.Sprintf("read_buffer(%s, %d)", id, w.Scene.Buffers[name].Size()), stride: 1}
	}
	kind, number, format := "", scene.Float, "GL_RGBA"
	switch m.Format.Channels()[channel].Encoding {
	case scene.Unsigned:
		kind, number, format = "u", scene.Uint, "GL_RGBA_INTEGER"
	case scene.Signed:
		kind, number, format = "i", scene.Int, "GL_RGBA_INTEGER"
	default:
	}
	r := reading{first: channel, stride: 4, member: member(number)}
	if m.Format.IsDepth() {
		r.first, format = 0, []string{"GL_DEPTH_COMPONENT", "GL_STENCIL_INDEX"}[channel]
	}
	if m.Samples == 1 {
		data := dataType(number)
		if m.Format.IsDepth() {
			r.stride = 1
		}
		if format == "GL_STENCIL_INDEX" { // Mesa 22 returns bytes for this, whatever type is asked for
			format, data, r.member = "GL_DEPTH_STENCIL", "GL_UNSIGNED_INT_24_8", ".ub"
		}
		r.call = fmt.Sprintf("read_texels(%s, %d, %s, %s, %d)", id, level, format, data, m.Level(level).Texels())
		return r
	}
	if m.Format == scene.Depth24Stencil8 {
		r.before = fmt.Sprintf("glTextureParameteri(%s, GL_DEPTH_STENCIL_TEXTURE_MODE, %s);", id, format)
	}
	r.call = fmt.Sprintf("read_samples(%s, %q, %d, %d, %d)", id, kind, m.Width, m.Height, m.Samples)
	return r
}

// read returns the variable that holds a reading, and writes it on first use.
func (w *writer) read(name string, r reading) string {
	if w.readbacks[r.call] == "" {
		if r.before != "" {
			w.line("%s", r.before)
		}
		w.readbacks[r.call] = w.variable(name, "result")
		w.line("Word *%s = %s;", w.readbacks[r.call], r.call)
	}
	return w.readbacks[r.call]
}

// observe returns an expression for what the driver left in a value's place.
func (w *writer) observe(v Value) string {
	if b := w.Scene.Buffers[v.Resource]; b != nil {
		words, offset := w.read(v.Resource, w.reading(v.Resource, 0, 0)), b.Offset(v.Cell)
		if offset%4 != 0 {
			return fmt.Sprintf("word_at(%s, %d)%s", words, offset, member(b.Type(v.Cell)))
		}
		return fmt.Sprintf("%s[%d]%s", words, offset/4, member(b.Type(v.Cell)))
	}
	m, level := w.Scene.Images[v.Resource], 0
	for m.Level(level+1).First <= v.Cell {
		level++
	}
	r := w.reading(v.Resource, level, v.Channel)
	return fmt.Sprintf("%s[%d]%s", w.read(v.Resource, r), (v.Cell-m.Level(level).First)*r.stride+r.first, r.member)
}

func (w *writer) checksums(sum Sum) {
	cells, m := compare.ResourceOf(w.Scene, sum.Resource), w.Scene.Images[sum.Resource]
	for channel := range cells.Channels() {
		words := sum.Content
		if m != nil {
			words = make(scene.Words, m.Level(0).Texels())
			for cell := range words {
				words[cell] = uint32(int64(cells.Number(cell, channel).Value(cells.Code(sum.Content, cell, channel))))
			}
		}
		var expected uint32
		for _, word := range words {
			expected = expected*16777619 + word
		}
		r := w.reading(sum.Resource, 0, channel)
		w.line("expect(%s, checksum(&%s[%d], %d, %d), %d, %[6]d);", quoted(sum.Resource+channelName(m, channel)+", checksum"),
			w.read(sum.Resource, r), r.first, len(words), r.stride, expected)
	}
}
