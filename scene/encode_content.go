package scene

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/glcheck/glcheck/scene/internal/emit"
)

const (
	maxListedNumbers = 1 << 14 // longer content is written as `packed`, which also loads much faster
	maxFillPeriod    = 16
)

// encodeContent writes the length and the content of a buffer, in the shortest way that loses no bit.
func (b *Buffer) encodeContent(columns int) (m emit.Map) {
	content := b.Initial()
	used := 0 // elements, up to the last that is not zero
	if nonzero := len(bytes.TrimRight(content.Bytes()[:b.Size()], "\x00")); nonzero > 0 {
		last, _ := b.elementAt(nonzero - 1)
		used = last + 1
	}
	if b.Length-used < maxFillPeriod && used > 0 { // a few zeros read better written out
		used = b.Length
	}
	m.Put("length", emit.Whole(b.Length))
	switch r := b.Random; {
	case used == 0:
	case r != nil && slices.Equal(content, b.random(r.Seed, r.Min, r.Max)):
		m.Put("random", random(r).Write())
	default:
		elements := b.encodeElements(content, used, columns)
		if elements[0].Key == "data" && used == b.Length {
			return elements
		}
		return append(m, elements...)
	}
	return m
}

// encodeElements writes content, of which only the first elements need be listed.
func (b *Buffer) encodeElements(content Words, used, columns int) (m emit.Map) {
	if fill, exact := b.numbers(content, b.period(content)); exact {
		m.Put("fill", emit.List(fill...))
	} else if cells, exact := b.numbers(content, used); exact {
		m.Put("data", emit.Table(cells, columns))
	} else {
		m.Put("packed", emit.Literal(pack(content.Bytes()[:b.Size()])))
	}
	return m
}

// encodeRange writes new content for some bytes of a buffer.
func (b *Buffer) encodeRange(offset, size int, content Words) (m emit.Map) {
	if piece, isWhole := b.slice(offset, size); isWhole {
		return piece.encodeElements(content, piece.Length, len(b.Record))
	}
	m.Put("packed", emit.Literal(pack(content.Bytes()[:size])))
	return m
}

// period returns after how many elements content repeats, or 0 if that is too
// late for `fill` to be shorter than `data`.
func (b *Buffer) period(content Words) int {
	for period := len(b.Record); period <= maxFillPeriod && 4*period <= b.Length; period += len(b.Record) {
		all, shift := content.Bytes()[:b.Size()], b.Offset(period)
		if bytes.Equal(all[shift:], all[:len(all)-shift]) {
			return period
		}
	}
	return 0
}

// numbers writes the first elements, and reports whether a file can list them.
func (b *Buffer) numbers(content Words, count int) (cells []emit.Text, exact bool) {
	if count == 0 || count > maxListedNumbers {
		return nil, false
	}
	cells = make([]emit.Text, count)
	for i := range cells {
		cells[i], exact = b.Type(i).encode(b.Get(content, i))
		if !exact {
			return nil, false
		}
	}
	return cells, true
}

// encode writes a code, and reports whether reading that gives the code back.
func (n Number) encode(code uint32) (text emit.Text, exact bool) {
	value, _ := strconv.ParseFloat(n.Format(code), 64)
	return emit.Decimal(value), n.Code(value) == code
}

// Format returns the shortest decimal number that stands for a code.
func (n Number) Format(code uint32) string {
	value := n.Value(code)
	if n.IsInteger() {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	for digits := 1; digits <= 9; digits++ {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
		if n.Code(rounded) == code {
			value = rounded
			break
		}
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}

// encodeContent writes the levels and the content of an image.
func (m *Image) encodeContent() (keys emit.Map) {
	if m.Data == nil {
		keys.PutIf(m.Levels > 1, "levels", emit.Whole(m.Levels))
		keys.PutIf(m.Fill != nil, "fill", emit.Decimals(m.Fill))
		return keys
	}
	content, first := m.Initial(), m.Level(0).Texels()*m.Format.TexelWords()
	if cells, exact := m.Format.numbers(content[:first]); exact && m.Levels > 1 && !m.Format.IsCompressed() {
		derived := *m
		derived.filterLevels()
		if slices.Equal(derived.Data, content) {
			keys.PutIf(m.Levels < m.maxLevels(), "levels", emit.Whole(m.Levels))
			keys.Put("mipmaps", "true")
			keys.Put("data", m.Format.table(cells, m.Width))
			return keys
		}
	}
	keys.PutIf(m.Levels > 1, "levels", emit.Whole(m.Levels))
	return append(keys, encodeTexels(m.Format, content, m.Level(0).Width)...)
}

func encodeTexels(format Format, content Words, width int) (m emit.Map) {
	if cells, exact := format.numbers(content); exact {
		m.Put("data", format.table(cells, width))
	} else {
		m.Put("packed", emit.Literal(pack(content.Bytes())))
	}
	return m
}

func (f Format) table(cells []emit.Text, width int) emit.Text {
	channels := len(f.Channels())
	return emit.Table(cells, channels*min(width, 16/channels))
}

// numbers writes every channel of some texels, and reports whether a file can list them.
func (f Format) numbers(content Words) (cells []emit.Text, exact bool) {
	channels, words := f.Channels(), f.TexelWords()
	if len(content)/words*len(channels) > maxListedNumbers {
		return nil, false
	}
	for texel := range slices.Chunk(content, words) {
		for _, channel := range channels {
			cell, exact := channel.encode(channel.Get(texel))
			if !exact {
				return nil, false
			}
			cells = append(cells, cell)
		}
	}
	return cells, true
}
