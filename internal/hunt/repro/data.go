package repro

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/glcall"
	"github.com/glcheck/glcheck/scene"
)

// longestLiteral is the most elements that are written inside a call, as a compound literal. It is also the
// longest period that is sought in data that repeats.
const longestLiteral = 16

// content returns an expression for the bytes of some data.
func (w *writer) content(d *glcall.Data) string {
	pattern := d.Pattern[:min(len(d.Pattern), d.Size)]
	if d.Size > 4*longestLiteral && bytes.Count(pattern, []byte{0}) == len(pattern) {
		return fmt.Sprintf(`repeat("", 1, %d)`, d.Size)
	}
	layout := &scene.Buffer{Record: d.Record}
	if d.Size <= 4*longestLiteral {
		pattern = d.Bytes()
	}
	for period := len(d.Record); period <= longestLiteral && len(pattern) > 4*longestLiteral; period += len(d.Record) {
		if size := layout.Offset(period); 4*size <= len(pattern) && len(pattern)%size == 0 && bytes.Equal(pattern[size:], pattern[:len(pattern)-size]) {
			pattern = pattern[:size]
		}
	}
	columns := d.Columns
	if w.Scene.Buffers[d.Name] != nil {
		columns = w.Scene.Columns(d.Name)
	}
	elements := w.elements(d.Name, asBuffer(d.Record, pattern), max(columns, 1))
	if len(pattern) < d.Size {
		return fmt.Sprintf("repeat(%s, %d, %d)", elements, len(pattern), d.Size)
	}
	return elements
}

// asBuffer returns bytes as the elements of a record. It falls back to plain bytes if they are no whole
// elements, or if the record mixes types and has some narrower than 32 bits, which no array of Word can hold.
func asBuffer(record []scene.Number, content []byte) *scene.Buffer {
	b := &scene.Buffer{Record: record, Data: make(scene.Words, (len(content)+3)/4)}
	copy(b.Data.Bytes(), content)
	if len(slices.Compact(slices.Clone(record))) == 1 {
		b.Record = record[:1]
	}
	b.Length = len(content) / int(b.Record[0].Bits/8)
	if len(b.Record) > 1 && slices.ContainsFunc(record, func(n scene.Number) bool { return n.Bits < 32 }) || b.Size() != len(content) {
		b.Record, b.Length = []scene.Number{scene.Ubyte}, len(content)
	}
	return b
}

// elements returns an expression for the elements of a buffer: a compound literal, or an array that it defines.
func (w *writer) elements(name string, b *scene.Buffer, columns int) string {
	element, text, cast := cType(b.Record[0]), literal, ""
	hasNaN := false
	for i := range b.Length {
		hasNaN = hasNaN || b.Type(i) == scene.Float && math.IsNaN(scene.Float.Value(b.Get(b.Data, i)))
	}
	if len(b.Record) > 1 || hasNaN {
		element, text, cast = "Word", wordLiteral, "(const void *)"
	}
	length := b.Length
	for length > max(columns, longestLiteral) && b.Get(b.Data, length-1) == 0 { // C fills in the zeros
		length--
	}
	items := make([]string, min((length+columns-1)/columns*columns, b.Length))
	for i := range items {
		items[i] = text(b.Type(i), b.Get(b.Data, i))
	}
	if inline := strings.Join(items, ", "); b.Length <= longestLiteral && len(inline) <= 60 {
		return fmt.Sprintf("%s(%s[]){%s}", cast, element, inline)
	}
	if columns == 1 || len(items) <= 12 || len(items) > 32*columns {
		columns = 0
	}
	variable, lines := w.variable(cmp.Or(name, "uniform"), "data"), wrap(each(items, func(item string) string { return item + "," }), " ", columns)
	if len(lines) == 1 {
		fmt.Fprintf(&w.data, "static const %s %s[%d] = {%s};\n\n", element, variable, b.Length, strings.TrimSuffix(lines[0], ","))
	} else {
		fmt.Fprintf(&w.data, "static const %s %s[%d] = {\n    %s\n};\n\n", element, variable, b.Length, strings.Join(lines, "\n    "))
	}
	return cast + variable
}

// wordLiteral initialises the C union Word. A NaN goes as its bits, which no float literal keeps.
func wordLiteral(n scene.Number, code uint32) string {
	switch {
	case n == scene.Float && !math.IsNaN(n.Value(code)):
		return "{.f = " + literal(n, code) + "}"
	case n == scene.Int:
		return "{.i = " + literal(n, code) + "}"
	default:
		return "{.u = " + literal(scene.Uint, code) + "}"
	}
}

func isSigned(n scene.Number) bool { return n.Encoding == scene.Signed || n.Encoding == scene.Snorm }

// cType returns the type that holds a number of 8, 16 or 32 bits.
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
