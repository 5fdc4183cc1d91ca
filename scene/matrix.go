package scene

import (
	"slices"
	"strconv"
	"strings"
)

// An axis is one name of a matrix.
type axis struct {
	name   string
	values []*node
	labels []string
	stride int // cases from one value to the next; the last name changes fastest
}

// A combination gives each name of a matrix one of its values.
type combination struct {
	axes     []axis
	index    int
	resolved map[string]*node // values with their own placeholders replaced
}

// combinations lists a scene's cases.
func combinations(root *node) (all []combination) {
	axes, cases := readMatrix(root.get("matrix"))
	when := root.get("when")
	for index := range cases {
		if c := (combination{axes: axes, index: index}); when == nil || c.apply(when).boolean(true) {
			all = append(all, c)
		}
	}
	if len(all) == 0 {
		when.fail("`when` rules out every case")
	}
	return all
}

func readMatrix(matrix *node) (axes []axis, cases int) {
	cases = 1
	for key, list := range matrix.entries() {
		a := axis{name: key.text, values: list.oneOrMore()}
		switch cases *= len(a.values); {
		case cases == 0:
			key.fail("`%s` has no values", key.text)
		case cases > maxCases:
			key.fail("the matrix is over the limit of %d cases", maxCases)
		case len(axes) == maxMatrixNames:
			key.fail("the matrix is over the limit of %d names", maxMatrixNames)
		}
		seen := map[string]bool{}
		for _, value := range a.values {
			text := label(value)
			if seen[text] {
				value.fail("`%s` has the value %s twice", key.text, text)
			}
			if len(a.name)+len(text) > maxLabelBytes {
				value.fail("this is too long for a case's id; write it as a map with a short `name`")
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
func label(value *node) string {
	if name := value.get("name"); name != nil {
		return name.name()
	}
	if value.kind == scalarNode {
		return oneLine(value.text)
	}
	var parts []string
	for _, item := range value.items {
		parts = append(parts, label(item))
	}
	return strings.Join(parts, "x")
}

func oneLine(text string) string { return strings.ReplaceAll(strings.TrimSpace(text), "\n", " ") }

func (c combination) choice(a axis) int { return c.index / a.stride % len(a.values) }

func (c combination) suffix() string {
	if len(c.axes) == 0 {
		return ""
	}
	parts := make([]string, len(c.axes))
	for i, a := range c.axes {
		parts[i] = a.name + "=" + a.labels[c.choice(a)]
	}
	return "/" + strings.Join(parts, ",")
}

// scene returns the tree of the combination's scene, without the matrix.
func (c combination) scene(root *node) *node {
	rest := &node{kind: mapNode, place: root.place, size: 1}
	for key, value := range root.entries() {
		if !strings.EqualFold(key.text, "matrix") {
			rest.add(key, value)
		}
	}
	return c.apply(rest)
}

// apply returns the tree with every ${...} replaced. A value that is nothing
// but a placeholder takes the matrix value whole, list or map included.
func (c combination) apply(n *node) *node {
	if !n.hasMatrix {
		return n
	}
	if c.resolved == nil {
		c.resolved = map[string]*node{}
	}
	result := &node{kind: n.kind, place: n.place, block: n.block, size: 1}
	if n.kind == scalarNode {
		if placeholderPattern.FindString(n.text) == n.text {
			return c.evaluate(n, n.text)
		}
		added := 0
		result.setText(placeholderPattern.ReplaceAllStringFunc(n.text, func(placeholder string) string {
			text := spliced(c.evaluate(n, placeholder))
			if added += len(text); added > maxShaderBytes {
				n.fail("with its matrix values this text is over the limit of %d MiB", maxShaderBytes>>20)
			}
			return text
		}))
		return result
	}
	for i, item := range n.items {
		if body := item.get("repeat"); n.kind == listNode && len(item.keys) == 1 && body != nil && body.kind == mapNode {
			result.add(nil, c.repeat(body))
		} else if n.kind == listNode {
			result.add(nil, c.apply(item))
		} else {
			result.add(c.apply(n.keys[i]), c.apply(item))
		}
	}
	return result
}

// repeat returns the list that a repeat stands for. Its counter is one more name of the matrix.
func (c combination) repeat(n *node) *node {
	f := n.fields("times", "as", "from", "steps")
	times, first := c.apply(f.required("times")).integer(0, maxCases), 0
	if from := f.optional("from"); from != nil {
		first = c.apply(from).integer(-maxNodes, maxNodes)
	}
	result := &node{kind: listNode, place: n.place, size: 1}
	for i := range times {
		inner := c
		if name := f.optional("as"); name != nil {
			counter := &node{kind: scalarNode, place: name.place, text: strconv.Itoa(first + i), size: 1}
			if c.lookup(name.name()) != nil {
				name.fail("`%s` is already the name of a matrix value or a counter", name.text)
			}
			inner.axes = append(slices.Clip(c.axes), axis{name: name.text, values: []*node{counter}, stride: 1})
		}
		result.add(nil, inner.apply(f.required("steps")))
		if name := f.optional("as"); name != nil {
			delete(c.resolved, name.text)
		}
	}
	return result
}

// spliced is how a value reads within a longer text. It takes no line breaks
// along, so that the lines of an inline shader keep their numbers.
func spliced(value *node) string {
	var parts []string
	for _, leaf := range value.leaves() {
		parts = append(parts, label(leaf))
	}
	return strings.Join(parts, ", ")
}

// lookup returns a name's value, which may itself use the names before it.
func (c combination) lookup(name string) *node {
	i := slices.IndexFunc(c.axes, func(a axis) bool { return a.name == name })
	if i < 0 {
		return nil
	}
	if c.resolved[name] == nil {
		c.resolved[name] = combination{c.axes[:i], c.index, c.resolved}.apply(c.axes[i].values[c.choice(c.axes[i])])
	}
	return c.resolved[name]
}

func (c combination) names() (names []string) {
	for _, a := range c.axes {
		names = append(names, a.name)
	}
	return names
}
