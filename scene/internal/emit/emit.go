// Package emit writes YAML. A YAML library would choose its own layout; this lays a
// scene out as a person would: short things on one line, tables in rows, shaders as they are.
package emit

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Text is a finished value. One that starts with a line break is a block
// of its own, and the lines after the first are indented by whoever holds it.
type Text string

// lineWidth is how long a value may be on one line, before its key and indentation.
const lineWidth = 100

func (t Text) indented() Text {
	lines := strings.Split(string(t), "\n")
	for i, line := range lines[1:] {
		if line != "" {
			lines[i+1] = "  " + line
		}
	}
	return Text(strings.Join(lines, "\n"))
}

type (
	Entry struct{ Key, Value Text }
	Map   []Entry
)

func (m *Map) Put(key, value Text) { *m = append(*m, Entry{key, value}) }

func (m *Map) PutIf(needed bool, key, value Text) {
	if needed {
		m.Put(key, value)
	}
}

// Value writes the map on one line if it fits.
func (m Map) Value() Text {
	line := "{" + join(m, ", ", func(e Entry) Text { return e.Key + ": " + e.Value }) + "}"
	if len(line) > lineWidth || strings.Contains(string(line), "\n") {
		return m.Block()
	}
	return line
}

// Block writes the map with an entry on each line.
func (m Map) Block() Text {
	return join(m, "", func(e Entry) Text {
		if e.Value[0] == '\n' {
			return "\n" + e.Key + ":" + e.Value.indented()
		}
		return "\n" + e.Key + ": " + e.Value.indented()
	})
}

// File writes the map as a whole file.
func (m Map) File() []byte { return []byte(m.Block()[1:] + "\n") }

func join[T any](items []T, separator string, encode func(T) Text) Text {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = string(encode(item))
	}
	return Text(strings.Join(parts, separator))
}

// Sequence writes items on one line, in brackets.
func Sequence[T any](items []T, encode func(T) Text) Text {
	return "[" + join(items, ", ", encode) + "]"
}

func itself(t Text) Text { return t }

// List writes items on one line, unless one of them takes several.
func List(items ...Text) Text {
	if slices.ContainsFunc(items, func(item Text) bool { return strings.Contains(string(item), "\n") }) {
		return Bullets(items...)
	}
	return Sequence(items, itself)
}

// Commented puts a line of comment above a block that is to be an item of [Bullets].
func Commented(comment string, block Text) Text {
	printable := func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}
	return Text("\n# "+strings.Map(printable, withoutPlaceholders(comment))) + block
}

// Hexadecimal suits masks.
func Hexadecimal(value uint64) Text {
	return Text("0x" + strings.ToUpper(strconv.FormatUint(value, 16)))
}

// Bullets writes items as a block, with a dash before each.
func Bullets(items ...Text) Text {
	return join(items, "", func(item Text) Text {
		return "\n- " + Text(strings.TrimPrefix(string(item), "\n")).indented()
	})
}

// Table writes numbers in rows, unless they are few.
func Table(cells []Text, columns int) Text {
	const shortRow = 8
	if len(cells) <= max(columns, shortRow) {
		return List(cells...)
	}
	if columns == 1 {
		columns = shortRow
	}
	row := func(cells []Text) Text { return join(cells, ", ", itself) }
	return "[\n" + join(slices.Collect(slices.Chunk(cells, columns)), ",\n", row) + "]"
}

func Whole(value int) Text { return Text(strconv.Itoa(value)) }

func Wholes(values ...int) Text { return Sequence(values, Whole) }

func Decimal(value float64) Text {
	switch {
	case math.IsNaN(value):
		return ".nan"
	case math.IsInf(value, 1):
		return ".inf"
	case math.IsInf(value, -1):
		return "-.inf"
	case value == math.Trunc(value) && math.Abs(value) <= math.MaxUint32:
		return Text(strconv.FormatFloat(value, 'f', -1, 64))
	}
	return Text(strconv.FormatFloat(value, 'g', -1, 64))
}

func Decimals(values []float64) Text { return Sequence(values, Decimal) }

var (
	plainWord  = regexp.MustCompile(`^\w[\w.-]*$`)
	plainProse = regexp.MustCompile(`^[A-Za-z][\w.,;'()/ -]* [\w.,;'()/-]+$`)
)

// withoutPlaceholders breaks up each "${", so that the text is not read back as a matrix placeholder. That
// cannot change what a shader does: GLSL allows a dollar sign only in comments and skipped lines. U+E024 is
// replaced too, since the reader uses it to hide "$" from the YAML parser.
func withoutPlaceholders(text string) string {
	return strings.NewReplacer("${", "$ {", "\ue024", "\ufffd").Replace(strings.ToValidUTF8(text, "\ufffd"))
}

// Quote writes a string, in quotes unless it is a plain word.
func Quote[T ~string](text T) Text {
	if plainWord.MatchString(string(text)) && !strings.EqualFold(string(text), "null") {
		return Text(text)
	}
	return Text(strconv.Quote(withoutPlaceholders(string(text)))) // YAML has all of Go's escapes
}

// Prose is like [Quote], but also leaves a plain sentence unquoted. It must not stand in braces or brackets.
func Prose(text string) Text {
	if plainProse.MatchString(text) {
		return Text(text)
	}
	return Quote(text)
}

// Literal writes lines as they are, but for white space after the last.
func Literal(text string) Text {
	text = strings.TrimRight(withoutPlaceholders(text), " \t\n")
	unprintable := func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' && r != '\t' }
	// The first line of a block sets its indentation, so it cannot have any of its own.
	first := strings.TrimLeft(text, "\n")
	if first == "" || first[0] == ' ' || first[0] == '\t' || strings.ContainsFunc(text, unprintable) {
		return Quote(text + "\n")
	}
	return Text("|\n" + text)
}
