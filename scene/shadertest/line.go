package shadertest

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// A line is read word by word. Its methods stop the importer by a panic with a [*scene.Error].
type line struct {
	scene.Line
	words []string // those not yet read
}

func newLine(source scene.Line) *line {
	text, _, _ := strings.Cut(source.Text, "#")
	return &line{source, strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t(),;", r) })}
}

// meaningful leaves out blank lines and comments.
func meaningful(source []scene.Line) (lines []*line) {
	for _, s := range source {
		if l := newLine(s); len(l.words) > 0 {
			lines = append(lines, l)
		}
	}
	return lines
}

func (l *line) fail(format string, args ...any) {
	panic(&scene.Error{Position: l.Origin, Excerpt: l.Text, Message: fmt.Sprintf(format, args...)})
}

func (l *line) unsupported(format string, args ...any) {
	panic(&scene.Error{Position: l.Origin, Excerpt: l.Text, Message: "glcheck does not support " + fmt.Sprintf(format, args...), Unsupported: true})
}

// accept reads some words if they come next.
func (l *line) accept(phrase string) bool {
	words := strings.Fields(phrase)
	found := len(words) <= len(l.words) && slices.Equal(words, l.words[:len(words)])
	if found {
		l.words = l.words[len(words):]
	}
	return found
}

func (l *line) word() string {
	if len(l.words) == 0 {
		l.fail("the line ends too early")
	}
	word := l.words[0]
	l.words = l.words[1:]
	return word
}

// Numbers are read as C reads them, which stops at a suffix or a stray fraction.
var (
	integerPrefix = regexp.MustCompile(`^[-+]?(0[xX][[:xdigit:]]+|0[0-7]*|\d+)`)
	floatPrefix   = regexp.MustCompile(`(?i)^[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|nan)`)
)

// bits reads an integer and keeps its low 32 bits.
func (l *line) bits() uint32 {
	word := l.word()
	digits, isNegative := strings.CutPrefix(strings.TrimPrefix(integerPrefix.FindString(word), "+"), "-")
	value, err := strconv.ParseUint(digits, 0, 64)
	if err != nil {
		l.fail("expected an integer, found `%s`", word)
	}
	if isNegative {
		value = -value
	}
	return uint32(value)
}

func (l *line) integer(lowest, highest int) int {
	value := int(int32(l.bits()))
	if value < lowest || value > highest {
		l.fail("%d is not in the range from %d to %d", value, lowest, highest)
	}
	return value
}

// float reads a number. One in hexadecimal gives the bits of a float.
func (l *line) float() float64 {
	if len(l.words) > 0 && strings.HasPrefix(l.words[0], "0x") {
		return float64(math.Float32frombits(l.bits()))
	}
	word := l.word()
	number := strings.ToLower(floatPrefix.FindString(word))
	switch {
	case number == "":
		l.fail("expected a number, found `%s`", word)
	case strings.HasSuffix(number, "nan"):
		return math.NaN()
	}
	value, _ := strconv.ParseFloat(number, 32) // too large a value is infinite
	return value
}

func (l *line) number(kind scene.Number) float64 {
	if kind.IsInteger() || len(l.words) > 0 && strings.HasPrefix(l.words[0], "0x") {
		return kind.Value(l.bits() & kind.Mask())
	}
	return l.float()
}

func (l *line) numbers(kind scene.Number, count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = l.number(kind)
	}
	return values
}

func (l *line) floats(count int) []float64 { return l.numbers(scene.Float, count) }

// choose reads a word and looks it up. A word that is not among the choices is unsupported.
func choose[T any](l *line, what string, choices map[string]T) T {
	word := l.word()
	value, ok := choices[word]
	if !ok {
		l.unsupported("the %s %s", what, word)
	}
	return value
}
