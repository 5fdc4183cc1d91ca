// Package pattern matches case ids.
package pattern

import (
	"path"
	"regexp"
	"strings"
)

// A Glob matches a whole text. In it * stands for any run of characters, slashes included, ? for one
// character, and [abc] for one of those listed. [*], [?] and [[] also match the character in the brackets,
// which is how [Quote] names it.
type Glob struct {
	text       string
	expression *regexp.Regexp // nil: the text has no wildcard
}

var globParts = regexp.MustCompile(`\*|\?|\[[*?\[]\]|\[\w+(-\w+)*\]|[^*?\[]+|\[`)

// New compiles a glob. Whatever is not a well-formed wildcard stands for itself.
func New(text string) Glob {
	if !strings.ContainsAny(text, "*?[") {
		return Glob{text: text}
	}
	source := globParts.ReplaceAllStringFunc(text, expressionOf)
	expression, _ := regexp.Compile("^(?s:" + source + ")$") // nil for a range such as [9-0]
	return Glob{text, expression}
}

// expressionOf turns one of [globParts] into a regular expression.
func expressionOf(part string) string {
	switch {
	case part == "*":
		return ".*"
	case part == "?":
		return "."
	case part == "[*]" || part == "[?]" || part == "[[]":
		// The second choice keeps a pattern such as a[*] matching a[0].
		return "(?:" + regexp.QuoteMeta(part[1:2]) + `|\[` + expressionOf(part[1:2]) + `\])`
	case part[0] == '[' && len(part) > 1:
		return part
	}
	return regexp.QuoteMeta(part)
}

// Quote returns a glob for one id. Without it, the id of a case such as op=* would stand for every op.
func Quote(id string) string { return wildcards.Replace(id) }

var wildcards = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]")

// Wild reports whether the glob can match more than its own text.
func (g Glob) Wild() bool { return g.expression != nil }

// Match reports whether the glob covers a text.
func (g Glob) Match(text string) bool {
	return text == g.text || g.Wild() && g.expression.MatchString(text)
}

// Normal returns the one spelling of an id that holds a path, so that ./a.yaml and a.yaml are
// the same case on every system. Matrix values are not cleaned up as a path would be:
// a value such as ../../a.frag would swallow the values before it, and two cases would become one.
func Normal(id string) string {
	id = strings.ReplaceAll(id, `\`, "/")
	equals := strings.IndexByte(id, '=')
	if equals < 0 {
		return path.Clean(id)
	}
	return path.Clean(id[:equals+1]) + id[equals+1:]
}
