// Package comment finds the comments of GLSL text that is not being compiled.
package comment

import (
	"iter"
	"regexp"
	"strings"
)

var pattern = regexp.MustCompile(`//(\\\n|[^\n])*|/\*(?s:.*?)\*/`)

// All yields the offset and the text of each comment, marks included.
func All(source string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for _, span := range pattern.FindAllStringIndex(source, -1) {
			if !yield(span[0], source[span[0]:span[1]]) {
				return
			}
		}
	}
}

// Replace replaces each comment, marks included, by what with makes of it.
func Replace(source string, with func(comment string) string) string {
	return pattern.ReplaceAllStringFunc(source, with)
}

// Strip replaces each comment by a space, as a compiler does.
func Strip(source string) string { return pattern.ReplaceAllString(source, " ") }

// Blank is like [Strip], but every line keeps its number.
func Blank(source string) string {
	return Replace(source, func(comment string) string { return " " + strings.Repeat("\n", strings.Count(comment, "\n")) })
}
