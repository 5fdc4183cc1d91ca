// Package comment finds the comments of GLSL text that is not being compiled.
package comment

import (
	"regexp"
	"strings"
)

var pattern = regexp.MustCompile(`//(\\\n|[^\n])*|/\*(?s:.*?)\*/`)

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
