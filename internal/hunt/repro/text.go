package repro

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/glcheck/glcheck/internal/glcall"
	"github.com/glcheck/glcheck/scene"
)

var notInIdentifier = regexp.MustCompile(`[^a-z0-9]+`)

// variable makes up a new identifier, such as color_texture. Ending in the role, it is no
// keyword of C. Being in lower case, it is none of OpenGL's names.
func (w *writer) variable(name, role string) string {
	const longestStem = 40
	stem := strings.TrimLeft(notInIdentifier.ReplaceAllString(strings.ToLower(name), "_"), "_0123456789")
	stem = strings.TrimRight(stem[:min(len(stem), longestStem)], "_")
	identifier := cmp.Or(stem, "the") + "_" + strings.ToLower(role)
	w.taken[identifier]++
	if w.taken[identifier] > 1 || strings.Contains(helpers, identifier) { // no role ends in a digit, so this is new
		return identifier + strconv.Itoa(w.taken[identifier])
	}
	return identifier
}

var commentEscapes = strings.NewReplacer("*/", "* /", "/*", "/ *", "??", "? ?")

// commentText keeps a text from ending the comment that it stands in, or its line.
func commentText(text string) string {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
	return commentEscapes.Replace(commentEscapes.Replace(text)) // the first pass may leave "/*" from "*/*"
}

// quoted returns a C string literal.
func quoted(text string) string {
	var literal strings.Builder
	for i, c := range []byte(text) {
		switch {
		case c == '\n':
			literal.WriteString(`\n`)
		case c == '"' || c == '\\' || c == '?' && i > 0 && text[i-1] == '?': // ?? starts a trigraph
			literal.WriteString(`\` + string(rune(c)))
		case c < ' ' || c > '~':
			fmt.Fprintf(&literal, `\%03o`, c)
		default:
			literal.WriteByte(c)
		}
	}
	return `"` + literal.String() + `"`
}

// double returns a C expression for a number.
func double(value float64) string {
	switch {
	case math.IsNaN(value):
		return "(0.0 / 0.0)"
	case math.IsInf(value, 0):
		return fmt.Sprintf("(%.1f / 0.0)", math.Copysign(1, value))
	case value == 0 && math.Signbit(value):
		return "-0.0"
	case value == math.Trunc(value) && math.Abs(value) < 1<<53:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}

// single is like double for a value that ends up in a float.
func single(value float64) string {
	if text := strconv.FormatFloat(value, 'g', -1, 32); strings.ContainsAny(text, ".e") {
		return text + "f"
	}
	return double(float64(float32(value)))
}

func literal(number scene.Number, code uint32) string {
	switch {
	case number == scene.Float:
		return single(number.Value(code))
	case number.Encoding == scene.Signed || number.Encoding == scene.Snorm:
		return double(scene.Number{Encoding: scene.Signed, Bits: number.Bits}.Value(code))
	case code > math.MaxUint16 || number.Encoding == scene.Floating:
		return fmt.Sprintf("0x%X", code)
	}
	return double(float64(code))
}

func each[T any](items []T, text func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return texts
}

// array returns a compound literal.
func array[T any](element string, items []T, text func(T) string) string {
	return fmt.Sprintf("(%s[]){%s}", element, strings.Join(each(items, text), ", "))
}

// wrap joins items into lines: a number to a line, or as many as fit if that is 0.
func wrap(items []string, separator string, perLine int) (lines []string) {
	const width = 124
	for i, item := range items {
		if last := len(lines) - 1; i == 0 || perLine > 0 && i%perLine == 0 || len(lines[last])+len(item) > width {
			lines = append(lines, item)
		} else {
			lines[last] += separator + item
		}
	}
	return lines
}

var notInEnum = regexp.MustCompile(`[^\w| ]`)

// enum returns an enumerant. Some are made from a scene's words, which may be anything in a scene that nobody has validated.
func enum(name glcall.Enum) string { return notInEnum.ReplaceAllString(string(name), "_") }
