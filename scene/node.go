package scene

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

type nodeKind uint8

const (
	nullNode nodeKind = iota
	scalarNode
	listNode
	mapNode
)

// A node is a YAML value. Its accessors check its kind and range, and end the
// decoding with a message at its position. Those that take a default accept a
// nil node: an absent key.
type node struct {
	place
	kind      nodeKind
	block     bool  // a scalar that was written after | or >
	hasMatrix bool  // the tree holds a ${...}
	depth     uint8 // of the tree, with aliases expanded
	size      int32 // values in the tree, with aliases expanded

	text        string
	keys, items []*node
}

func (n *node) fail(format string, args ...any) {
	panic(&Error{Position: n.position(), Message: fmt.Sprintf(format, args...), Excerpt: n.excerpt()})
}

func (n *node) setText(text string) {
	n.kind, n.text, n.hasMatrix = scalarNode, text, strings.Contains(text, "${")
	n.grow(len(text) / bytesPerNode)
}

func (n *node) add(key, item *node) {
	if key != nil {
		n.keys = append(n.keys, key)
		n.hasMatrix = n.hasMatrix || key.hasMatrix || strings.EqualFold(key.text, "repeat")
		n.grow(int(key.size) - 1)
	}
	n.items = append(n.items, item)
	n.hasMatrix = n.hasMatrix || item.hasMatrix
	n.grow(int(item.size))
	if n.depth = max(n.depth, item.depth+1); n.depth > maxNesting {
		n.failNesting()
	}
}

func (n *node) grow(values int) {
	if n.size += int32(values); n.size > maxNodes {
		n.fail("with its aliases and matrix values expanded, this is over the limit of %d values", maxNodes)
	}
}

func (n *node) describe() string {
	if n.kind == scalarNode {
		return fmt.Sprintf("%.40q", n.text)
	}
	return [...]string{nullNode: "nothing", listNode: "a list", mapNode: "a map"}[n.kind]
}

func (n *node) absent() bool { return n == nil || n.kind == nullNode }

func (n *node) get(key string) *node {
	for i, k := range n.keys {
		if strings.EqualFold(k.text, key) {
			return n.items[i]
		}
	}
	return nil
}

// entries yields the keys and values of a map.
func (n *node) entries() iter.Seq2[*node, *node] {
	return func(yield func(*node, *node) bool) {
		if n.absent() {
			return
		}
		if n.kind != mapNode {
			n.fail("expected a map, found %s", n.describe())
		}
		for i, key := range n.keys {
			if key.name(); !yield(key, n.items[i]) {
				return
			}
		}
	}
}

// fields are the values of a map with a fixed set of keys.
type fields struct {
	*node
	values map[string]*node
}

func (n *node) fields(known ...string) fields {
	f := fields{n, map[string]*node{}}
	for key, value := range n.entries() {
		name := strings.ToLower(key.text)
		if !slices.Contains(known, name) {
			key.fail("unknown key `%s`; %s", key.text, offer(name, known))
		}
		if f.values[name] != nil {
			key.fail("`%s` is given twice", name)
		}
		if !value.absent() {
			f.values[name] = value
		}
	}
	return f
}

func (f fields) optional(key string) *node { return f.values[key] }

func (f fields) required(key string) *node {
	if f.values[key] == nil {
		f.fail("`%s` is missing", key)
	}
	return f.values[key]
}

// atMostOne returns whichever of the keys is present, or "".
func (f fields) atMostOne(keys ...string) (present string) {
	for _, key := range keys {
		if f.values[key] != nil {
			if present != "" {
				f.values[key].fail("`%s` and `%s` exclude each other", present, key)
			}
			present = key
		}
	}
	return present
}

func (f fields) exactlyOne(keys ...string) string {
	key := f.atMostOne(keys...)
	if key == "" {
		f.fail("one of `%s` is needed", strings.Join(keys, "`, `"))
	}
	return key
}

// forbid rejects keys that would have no effect.
func (f fields) forbid(reason string, keys ...string) {
	for _, key := range keys {
		if f.values[key] != nil {
			f.values[key].fail("`%s` %s", key, reason)
		}
	}
}

func (n *node) list() []*node {
	if n.absent() {
		return nil
	}
	if n.kind != listNode {
		n.fail("expected a list, found %s", n.describe())
	}
	return n.items
}

// oneOrMore accepts a single value in place of a list.
func (n *node) oneOrMore() []*node {
	if n.absent() || n.kind == listNode {
		return n.list()
	}
	return []*node{n}
}

// leaves returns the values of a scalar, a list or nested lists.
func (n *node) leaves() (leaves []*node) {
	for _, item := range n.oneOrMore() {
		if item.kind == listNode {
			leaves = append(leaves, item.leaves()...)
		} else {
			leaves = append(leaves, item)
		}
	}
	return leaves
}

func (n *node) name() string {
	if n.kind != scalarNode || n.text == "" {
		n.fail("expected a name, found %s", n.describe())
	}
	return n.text
}

func (n *node) boolean(otherwise bool) bool {
	if n.absent() {
		return otherwise
	}
	switch strings.ToLower(n.text) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
		return false
	}
	n.fail("expected true or false, found %s", n.describe())
	return false
}

var yamlFloatNames = strings.NewReplacer(".inf", "inf", ".nan", "nan")

func (n *node) number() float64 {
	text := strings.ToLower(n.text)
	switch text {
	case "true":
		return 1
	case "false":
		return 0
	}
	// Only a prefix changes the base: 010 is ten.
	if strings.ContainsAny(text, "xob") {
		if value, err := strconv.ParseInt(text, 0, 64); err == nil {
			return float64(value)
		}
	}
	value, err := strconv.ParseFloat(yamlFloatNames.Replace(text), 64)
	if err != nil {
		n.fail("expected a number, found %s", n.describe())
	}
	return value
}

func (n *node) between(low, high float64) float64 {
	value := n.number()
	if !(low <= value && value <= high) {
		n.fail("%s is not between %s and %s", n.text, strconv.FormatFloat(low, 'f', -1, 64), strconv.FormatFloat(high, 'f', -1, 64))
	}
	return value
}

func (n *node) integer(low, high int) int {
	value := n.between(float64(low), float64(high))
	if value != math.Trunc(value) {
		n.fail("expected a whole number, found %s", n.text)
	}
	return int(value)
}

func (n *node) integerOr(otherwise, low, high int) int {
	if n.absent() {
		return otherwise
	}
	return n.integer(low, high)
}

func (n *node) integers(fewest, most, low, high int) []int {
	items := n.oneOrMore()
	if len(items) < fewest || len(items) > most {
		if fewest == most {
			n.fail("expected %d numbers, found %d", most, len(items))
		}
		n.fail("expected %d to %d numbers, found %d", fewest, most, len(items))
	}
	values := make([]int, len(items))
	for i, item := range items {
		values[i] = item.integer(low, high)
	}
	return values
}

// enum reads one of a set of names. The first is the default.
func enum[T ~string](n *node, known ...T) T {
	if n.absent() {
		return known[0]
	}
	value := T(enumName(n.name()))
	if !slices.Contains(known, value) {
		n.fail("unknown value `%s`; %s", n.text, offer(value, known))
	}
	return value
}

// enumName lets GL_LESS stand for less.
func enumName(text string) string { return strings.TrimPrefix(strings.ToLower(text), "gl_") }

func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }
