package repro

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/glcall"
	"github.com/glcheck/glcheck/scene"
)

func (w *writer) expectations() {
	w.paragraph("the results")
	w.line("glFinish();")
	w.calls(w.list.Settle())
	if w.Patience > 0 { // reading back may be what goes wrong
		for _, name := range slices.Concat(w.Scene.BufferNames(), w.Scene.ImageNames()) {
			for _, r := range w.readingsOf(name) {
				w.read(r)
			}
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
			types += typeLetters[b.Type(r.List.At+i)]
		}
		what := fmt.Sprintf("%s, copies of record [%s]", r.List.Resource, strings.Join(each(r.Fields, double), ", "))
		w.line("expect(%s, occurrences(%s, %d, %d, %q, %s, %s), %d, %d);", quoted(what), w.read(w.readingsOf(r.List.Resource)[0]),
			b.Offset(r.List.At), r.Length, types, array("double", r.Fields, double), double(r.Tolerance), r.Least, r.Most)
	}
	w.line(`if (glGetError() != GL_NO_ERROR && !wrong) cannot_run("a call raised an error");`)
}

// typeLetters names the types of elements for the helper element_at.
var typeLetters = map[scene.Number]string{
	scene.Byte: "b", scene.Ubyte: "B", scene.Short: "s", scene.Ushort: "S", scene.Int: "i", scene.Uint: "I", scene.Half: "h", scene.Float: "f",
}

// place names a value, as in "color, pixel (3, 7), sample 2, red".
func place(s *scene.Scene, v Value) string {
	return v.Resource + ", " + compare.ResourceOf(s, v.Resource).Place(v.Cell) + channelName(s.Images[v.Resource], v.Channel)
}

func channelName(m *scene.Image, channel int) string {
	switch {
	case m == nil || len(m.Format.Channels()) == 1:
		return ""
	case m.Format.IsCompressed():
		return fmt.Sprint(", word ", channel)
	case m.Format.IsDepth():
		return []string{", depth", ", stencil"}[channel]
	}
	return []string{", red", ", green", ", blue", ", alpha"}[channel]
}

func (w *writer) readingsOf(name string) []glcall.Reading {
	if w.readings[name] == nil {
		w.readings[name] = w.list.Readings(name)
	}
	return w.readings[name]
}

// read returns the variable that holds a reading, and writes its calls on first use.
func (w *writer) read(r glcall.Reading) string {
	if w.memories[r.Into] == "" {
		calls, _ := w.list.Read(r) // it fails only if a linker rejects the reader, and ours does not
		w.calls(calls)
	}
	return w.memories[r.Into]
}

// observe returns an expression for what the driver left in a value's place.
func (w *writer) observe(v Value) string {
	readings := w.readingsOf(v.Resource)
	if b := w.Scene.Buffers[v.Resource]; b != nil {
		memory, number, offset := w.read(readings[0]), b.Type(v.Cell), b.Offset(v.Cell)
		if offset%int(number.Bits/8) != 0 {
			return fmt.Sprintf("element_at(%s, %d, '%s')", memory, offset, typeLetters[number])
		}
		return valueAt(memory, 8*offset, number)
	}
	r := readings[slices.IndexFunc(readings, func(r glcall.Reading) bool { return v.Cell < r.First+r.Count && r.Fields[v.Channel].Bits > 0 })]
	field := r.Fields[v.Channel]
	return valueAt(w.read(r), 8*(v.Cell-r.First)*r.Stride+firstBit(field), field.Number)
}

func firstBit(field scene.Channel) int { return 32*int(field.Word) + int(field.Shift) }

// valueAt returns an expression for the value of a number that starts at a bit of some memory.
func valueAt(memory string, bit int, n scene.Number) string {
	code := fmt.Sprintf("bits_at(%s, %d, %d)", memory, bit, n.Bits)
	if n.Bits == 8 || n.Bits == 16 || n.Bits == 32 {
		code = fmt.Sprintf("((%s *)%s)[%d]", cType(n), memory, bit/int(n.Bits))
	}
	switch {
	case n.Encoding == scene.Unorm:
		return fmt.Sprintf("%s / %d.0", code, n.Mask())
	case n.Encoding == scene.Snorm:
		return fmt.Sprintf("snorm(%s, %d)", code, n.Mask()>>1)
	case n.Encoding == scene.Floating && n != scene.Float:
		const exponentBits = 5
		return fmt.Sprintf("small_float(%s, %d)", code, min(n.Bits-exponentBits, 10))
	default:
		return code
	}
}

// checksums expects the bytes that each reading of an integer resource brings.
func (w *writer) checksums(sum Sum) {
	m := w.Scene.Images[sum.Resource]
	for _, r := range w.readingsOf(sum.Resource) {
		count, stride, content := 1, r.Into.Size, sum.Content.Bytes()
		if m == nil {
			content = content[:stride]
		} else {
			count, stride, content = r.Count, r.Stride, readBytes(r, m.Format, sum.Content)
		}
		var expected uint32
		for _, b := range content {
			expected = expected*checksumFactor + uint32(b)
		}
		w.line("expect(%s, checksum(%s, %d, %d, %d), %d, %[6]d);", quoted(sum.Resource+", checksum"),
			w.read(r), count, stride, len(content)/count, expected)
	}
}

// checksumFactor is that of the helper checksum.
const checksumFactor = 16777619

// readBytes returns the bytes of a reading that hold channels, for an integer image with some content.
func readBytes(r glcall.Reading, format scene.Format, content scene.Words) (read []byte) {
	last := r.Fields[len(r.Fields)-1]
	texel := make(scene.Words, last.Word+1)
	for i := range r.Count {
		for c, channel := range format.Channels() {
			value := channel.Value(channel.Get(content[(r.First+i)*format.TexelWords():]))
			r.Fields[c].Set(texel, r.Fields[c].Code(value))
		}
		read = append(read, texel.Bytes()[:(firstBit(last)+int(last.Bits))/8]...)
	}
	return read
}
