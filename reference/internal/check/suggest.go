package check

import (
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// suggest offers the declared or built-in name that a misspelt one is close to, if any.
func (c *checker) suggest(wrong string, names []string) string {
	for _, scope := range c.scopes {
		names = append(names, scope...)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !isTypo(wrong, name) })
	if len(names) == 0 {
		return ""
	}
	slices.Sort(names)
	return "; " + scene.Suggest(wrong, names)
}

// isTypo reports whether two names are the same apart from letter case and at most two neighbouring letters.
func isTypo(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	allowed := min(2, len(a)/3)
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) <= allowed
}
