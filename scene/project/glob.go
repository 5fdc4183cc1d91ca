package project

import (
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

// A glob matches paths from the project's root, much as a line of .gitignore does, and in
// any letter case. One with no slash matches a name in any folder. One that matches a
// folder or a file also matches the files or the sections in it.
type glob struct {
	*regexp.Regexp
	text     string
	position scene.Position
}

var globParts = regexp.MustCompile(`\*\*/|\*+|\?|\[!?[\w-]+\]|\{[^{}]*\}|[^*?\[{]+|.`)

func globExpression(text string) string {
	return globParts.ReplaceAllStringFunc(text, func(part string) string {
		switch {
		case part == "**/":
			return "(?:.*/)?"
		case part == "*":
			return "[^/]*"
		case part[0] == '*':
			return ".*"
		case part == "?":
			return "[^/]"
		case part[0] == '[' && len(part) > 1:
			return strings.Replace(part, "!", "^/", 1)
		case part[0] == '{' && len(part) > 1:
			choices := strings.Split(part[1:len(part)-1], ",")
			for i, choice := range choices {
				choices[i] = globExpression(strings.TrimSpace(choice))
			}
			return "(?:" + strings.Join(choices, "|") + ")"
		}
		return regexp.QuoteMeta(part)
	})
}

type globs []*glob

func readGlobs(list *tree.Node) (all globs) {
	for _, n := range list.Leaves() {
		text := strings.TrimSuffix(slashed(n.Name()), "/")
		start := "(?:^|/)"
		if strings.Contains(text, "/") {
			start, text = "^", strings.TrimPrefix(strings.TrimPrefix(text, "./"), "/")
		}
		expression, err := regexp.Compile("(?is)" + start + globExpression(text) + "(?:$|[/#])")
		if err != nil {
			n.Fail("%s is not a valid pattern", n.Describe())
		}
		all = append(all, &glob{expression, n.Text, scene.Position(n.Position())})
	}
	return all
}

func (all globs) match(path string) bool {
	return slices.ContainsFunc(all, func(g *glob) bool { return g.MatchString(path) })
}

// slashed lets settings travel between systems.
func slashed(path string) string { return strings.ReplaceAll(path, `\`, "/") }
