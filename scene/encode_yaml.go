package scene

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A YAML library would choose its own layout. This file lays a scene out as a
// person would: short things on one line, tables in rows, shaders as they are.

// A yamlText is a finished value. One that starts with a line break is a block
// of its own, and the lines after the first are indented by whoever holds it.
type yamlText string

// lineWidth is how long a value may be on one line, before its key and indentation.
const lineWidth = 100

func (t yamlText) indented() yamlText {
	lines := strings.Split(string(t), "\n")
	for i, line := range lines[1:] {
		if line != "" {
			lines[i+1] = "  " + line
		}
	}
	return yamlText(strings.Join(lines, "\n"))
}

type (
	entry   struct{ key, value yamlText }
	mapping []entry
)

func (m *mapping) put(key, value yamlText) { *m = append(*m, entry{key, value}) }

func (m *mapping) putIf(needed bool, key, value yamlText) {
	if needed {
		m.put(key, value)
	}
}

// value writes the map on one line if it fits.
func (m mapping) value() yamlText {
	line := "{" + join(m, ", ", func(e entry) yamlText { return e.key + ": " + e.value }) + "}"
	if len(line) > lineWidth || strings.Contains(string(line), "\n") {
		return m.block()
	}
	return line
}

func (m mapping) block() yamlText {
	return join(m, "", func(e entry) yamlText {
		if e.value[0] == '\n' {
			return "\n" + e.key + ":" + e.value.indented()
		}
		return "\n" + e.key + ": " + e.value.indented()
	})
}

func named[K ~string, V any](values map[K]V, encode func(V) yamlText) yamlText {
	var m mapping
	for _, key := range sortedKeys(values) {
		m.put(quote(key), encode(values[key]))
	}
	return m.value()
}

func join[T any](items []T, separator string, encode func(T) yamlText) yamlText {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = string(encode(item))
	}
	return yamlText(strings.Join(parts, separator))
}

func sequence[T any](items []T, encode func(T) yamlText) yamlText {
	return "[" + join(items, ", ", encode) + "]"
}

func bullets[T any](items []T, encode func(T) yamlText) yamlText {
	return join(items, "", func(item T) yamlText {
		return "\n- " + yamlText(strings.TrimPrefix(string(encode(item)), "\n")).indented()
	})
}

// table writes numbers in rows, unless they are few.
func table(cells []yamlText, columns int) yamlText {
	const shortRow = 8
	same := func(cell yamlText) yamlText { return cell }
	if len(cells) <= max(columns, shortRow) {
		return sequence(cells, same)
	}
	if columns == 1 {
		columns = shortRow
	}
	row := func(cells []yamlText) yamlText { return join(cells, ", ", same) }
	return "[\n" + join(slices.Collect(slices.Chunk(cells, columns)), ",\n", row) + "]"
}

func whole(value int) yamlText { return yamlText(strconv.Itoa(value)) }

func wholes(values ...int) yamlText { return sequence(values, whole) }

func decimal(value float64) yamlText {
	switch {
	case math.IsNaN(value):
		return ".nan"
	case math.IsInf(value, 1):
		return ".inf"
	case math.IsInf(value, -1):
		return "-.inf"
	case value == math.Trunc(value) && math.Abs(value) <= math.MaxUint32:
		return yamlText(strconv.FormatFloat(value, 'f', -1, 64))
	}
	return yamlText(strconv.FormatFloat(value, 'g', -1, 64))
}

func decimals(values []float64) yamlText { return sequence(values, decimal) }

var (
	plainWord  = regexp.MustCompile(`^\w[\w.-]*$`)
	plainProse = regexp.MustCompile(`^[A-Za-z][\w.,;'()/ -]* [\w.,;'()/-]+$`)
)

// withoutPlaceholders keeps a text from being read as a use of a matrix. In
// GLSL, a dollar sign can only stand in a comment or in skipped lines.
func withoutPlaceholders(text string) string {
	return strings.NewReplacer("${", "$ {", "\ue024", "\ufffd").Replace(strings.ToValidUTF8(text, "\ufffd"))
}

func quote[T ~string](text T) yamlText {
	if plainWord.MatchString(string(text)) && !strings.EqualFold(string(text), "null") {
		return yamlText(text)
	}
	return yamlText(strconv.Quote(withoutPlaceholders(string(text)))) // YAML has all of Go's escapes
}

func prose(text string) yamlText {
	if plainProse.MatchString(text) {
		return yamlText(text)
	}
	return quote(text)
}

// literal writes lines as they are, but for white space after the last.
func literal(text string) yamlText {
	text = strings.TrimRight(withoutPlaceholders(text), " \t\n")
	unprintable := func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' && r != '\t' }
	// The first line of a block sets its indentation, so it cannot have any of its own.
	if first := strings.TrimLeft(text, "\n"); first == "" || first[0] == ' ' || first[0] == '\t' || strings.ContainsFunc(text, unprintable) {
		return quote(text + "\n")
	}
	return yamlText("|\n" + text)
}
