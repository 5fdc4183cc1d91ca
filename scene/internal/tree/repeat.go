package tree

import (
	"math"
	"slices"
	"strconv"
)

// item returns an item of a list, expanded. A repeat becomes a list of its own,
// which is flattened when the steps are read.
func (c Case) item(n *Node) *Node {
	if body := n.Get("repeat"); len(n.keys) == 1 && body.IsMap() {
		return c.repeat(body.Only("times", "as", "from", "steps"))
	}
	return c.apply(n)
}

// repeat treats the counter as one more name of the matrix, with one value at a time.
func (c Case) repeat(n *Node) *Node {
	times, first := c.apply(n.Required("times")).Integer(0, maxRepeats), 0
	if from := n.Get("from"); from != nil {
		first = c.apply(from).Integer(math.MinInt32, math.MaxInt32)
	}
	steps, name := n.Required("steps"), n.Get("as")
	if name != nil && slices.Contains(c.names(), name.Name()) {
		name.Fail("`%s` already names a matrix value or a counter", name.Text)
	}
	result := &Node{kind: listNode, place: n.place, size: 1}
	for i := range times {
		inner := c
		if name != nil {
			counter := &Node{kind: scalarNode, place: name.place, Text: strconv.Itoa(first + i), size: 1}
			inner.axes = append(slices.Clip(c.axes), axis{name: name.Text, values: []*Node{counter}, stride: 1})
		}
		result.add(nil, inner.item(steps))
	}
	return result
}
