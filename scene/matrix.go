package scene

import (
	"slices"
	"strings"
)

// A combination gives each name of a matrix one of its values.
type combination struct {
	names  []string
	values []*node
}

// combinations lists a scene's cases, with the last name changing fastest.
func combinations(root *node) []combination {
	all := []combination{{}}
	for key, list := range root.get("matrix").entries() {
		values := list.oneOrMore()
		if len(values) == 0 {
			key.fail("`%s` has no values", key.text)
		}
		if len(all)*len(values) > maxCases {
			key.fail("the matrix is over the limit of %d cases", maxCases)
		}
		labels := map[string]bool{}
		for _, value := range values {
			if labels[label(value)] {
				value.fail("`%s` has the value %s twice", key.text, label(value))
			}
			labels[label(value)] = true
		}
		names := append(slices.Clone(all[0].names), key.text)
		grown := make([]combination, 0, len(all)*len(values))
		for _, c := range all {
			for _, value := range values {
				grown = append(grown, combination{names, append(slices.Clip(c.values), value)})
			}
		}
		all = grown
	}
	if when := root.get("when"); when != nil {
		all = slices.DeleteFunc(all, func(c combination) bool { return !c.apply(when).boolean(true) })
		if len(all) == 0 {
			when.fail("`when` rules out every case")
		}
	}
	return all
}

// label is how a matrix value reads in a case's id.
func label(value *node) string {
	if name := value.get("name"); name != nil {
		return name.name()
	}
	if value.kind == scalarNode {
		return value.text
	}
	var parts []string
	for _, item := range value.items {
		parts = append(parts, label(item))
	}
	return strings.Join(parts, "x")
}

func (c combination) suffix() string {
	if len(c.names) == 0 {
		return ""
	}
	parts := make([]string, len(c.names))
	for i, name := range c.names {
		parts[i] = name + "=" + label(c.values[i])
	}
	return "/" + strings.Join(parts, ",")
}

// apply returns the tree with every ${...} replaced. A value that is nothing
// but a placeholder takes the matrix value whole, list or map included.
func (c combination) apply(n *node) *node {
	if !n.hasMatrix {
		return n
	}
	result := &node{kind: n.kind, position: n.position, line: n.line, blockStart: n.blockStart, size: 1}
	if n.kind == scalarNode {
		if placeholderPattern.FindString(n.text) == n.text {
			return c.evaluate(n, n.text)
		}
		result.text = placeholderPattern.ReplaceAllStringFunc(n.text, func(placeholder string) string {
			text := spliced(c.evaluate(n, placeholder))
			if result.size += len(text); result.size > maxShaderBytes {
				n.fail("with its matrix values this text is over the limit of %d MiB", maxShaderBytes>>20)
			}
			return text
		})
		return result
	}
	for i, item := range n.items {
		switch {
		case n.kind == listNode:
			result.add(nil, c.apply(item))
		case strings.EqualFold(n.keys[i].text, "matrix"):
			result.add(n.keys[i], item)
		default:
			result.add(c.apply(n.keys[i]), c.apply(item))
		}
	}
	return result
}

// spliced is how a value reads within a longer text. It takes no line breaks
// along, so that the lines of an inline shader keep their numbers.
func spliced(value *node) string {
	var parts []string
	for _, leaf := range value.leaves() {
		if leaf.kind == mapNode {
			parts = append(parts, label(leaf))
		} else {
			parts = append(parts, strings.ReplaceAll(strings.TrimSpace(leaf.text), "\n", " "))
		}
	}
	return strings.Join(parts, ", ")
}

// lookup returns a name's value, which may itself use the names before it.
func (c combination) lookup(name string) *node {
	i := slices.Index(c.names, name)
	if i < 0 {
		return nil
	}
	return combination{c.names[:i], c.values[:i]}.apply(c.values[i])
}
