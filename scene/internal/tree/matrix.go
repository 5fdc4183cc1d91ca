package tree

import (
	"slices"
	"strings"
)

// An axis is one name of a matrix.
type axis struct {
	name   string
	values []*Node
	labels []string
	stride int // cases from one value to the next; the last name changes fastest
}

// A Case gives each name of a matrix one of its values.
type Case struct {
	axes     []axis
	index    int
	resolved map[string]*Node // values with their own placeholders replaced
}

// Cases lists a scene's cases.
func Cases(root *Node) (all []Case) {
	axes, cases := readMatrix(root.lookup("matrix"))
	when := root.lookup("when")
	for index := range cases {
		if c := (Case{axes: axes, index: index}); when == nil || c.apply(when).Boolean(true) {
			all = append(all, c)
		}
	}
	if len(all) == 0 {
		when.Fail("`when` rules out every case")
	}
	return all
}

func readMatrix(matrix *Node) (axes []axis, cases int) {
	cases = 1
	for key, list := range matrix.Entries() {
		a := axis{name: key.Text, values: list.OneOrMore()}
		cases *= len(a.values)
		switch {
		case cases == 0:
			key.Fail("`%s` has no values", key.Text)
		case cases > maxCases:
			key.Fail("the matrix is over the limit of %d cases", maxCases)
		case len(axes) == maxMatrixNames:
			key.Fail("the matrix is over the limit of %d names", maxMatrixNames)
		}
		seen := map[string]bool{}
		for _, value := range a.values {
			text := label(value)
			if seen[text] {
				value.Fail("`%s` has the value %s twice", key.Text, text)
			}
			if len(a.name)+len(text) > maxLabelBytes {
				value.Fail("this is too long for a case's id; write it as a map with a short `name`")
			}
			seen[text], a.labels = true, append(a.labels, text)
		}
		axes = append(axes, a)
	}
	stride := cases
	for i := range axes {
		stride /= len(axes[i].values)
		axes[i].stride = stride
	}
	return axes, cases
}

// label is how a matrix value reads in a case's id.
func label(value *Node) string {
	if name := value.lookup("name"); name != nil {
		return name.Name()
	}
	if value.kind == scalarNode {
		return oneLine(value.Text)
	}
	var parts []string
	for _, item := range value.items {
		parts = append(parts, label(item))
	}
	return strings.Join(parts, "x")
}

func oneLine(text string) string { return strings.ReplaceAll(strings.TrimSpace(text), "\n", " ") }

func (c Case) choice(a axis) int { return c.index / a.stride % len(a.values) }

// Suffix returns what the case adds to the name of its file to make its id.
func (c Case) Suffix() string {
	if len(c.axes) == 0 {
		return ""
	}
	parts := make([]string, len(c.axes))
	for i, a := range c.axes {
		parts[i] = a.name + "=" + a.labels[c.choice(a)]
	}
	return "/" + strings.Join(parts, ",")
}

// Tree returns the tree of the case's scene, without the matrix.
func (c Case) Tree(root *Node) *Node {
	rest := &Node{kind: mapNode, place: root.place, size: 1}
	for key, value := range root.Entries() {
		if !strings.EqualFold(key.Text, "matrix") {
			rest.add(key, value)
		}
	}
	return c.apply(rest)
}

// apply returns the tree with every ${...} replaced. A value that is nothing but a placeholder becomes the
// matrix value itself, even if that is a list or a map.
func (c Case) apply(n *Node) *Node {
	if !n.hasMatrix {
		return n
	}
	if c.resolved == nil {
		c.resolved = map[string]*Node{}
	}
	result := &Node{kind: n.kind, place: n.place, Block: n.Block, size: 1}
	if n.kind == scalarNode {
		if placeholderPattern.FindString(n.Text) == n.Text {
			return c.evaluate(n, n.Text)
		}
		added := 0
		result.setText(placeholderPattern.ReplaceAllStringFunc(n.Text, func(placeholder string) string {
			text := Spliced(c.evaluate(n, placeholder))
			added += len(text)
			if added > maxTextBytes {
				n.Fail("with its matrix values this text is over the limit of %d MiB", maxTextBytes>>20)
			}
			return text
		}))
		return result
	}
	for i, item := range n.items {
		switch {
		case n.kind == listNode:
			result.add(nil, c.item(item))
		case strings.EqualFold(n.keys[i].Text, "steps"): // one step may stand for a list
			result.add(n.keys[i], c.item(item))
		default:
			result.add(c.apply(n.keys[i]), c.apply(item))
		}
	}
	return result
}

// Spliced returns a value as it reads within a longer text. Its line breaks become spaces, so that the lines
// of an inline shader keep their numbers.
func Spliced(value *Node) string {
	var parts []string
	for _, leaf := range value.Leaves() {
		parts = append(parts, label(leaf))
	}
	return strings.Join(parts, ", ")
}

// lookup returns a name's value, which may itself use the names before it.
func (c Case) lookup(name string) *Node {
	i := slices.IndexFunc(c.axes, func(a axis) bool { return a.name == name })
	if i < 0 {
		return nil
	}
	value := c.axes[i].values[c.choice(c.axes[i])]
	if !value.hasMatrix {
		return value
	}
	if c.resolved[name] == nil {
		c.resolved[name] = Case{c.axes[:i], c.index, c.resolved}.apply(value)
	}
	return c.resolved[name]
}

func (c Case) names() (names []string) {
	for _, a := range c.axes {
		names = append(names, a.name)
	}
	return names
}
