// Package tree reads a YAML file into nodes that know their place in it, and expands its matrix and its
// repeats.
//
// A mistake in the file ends the reading with a panic of type [*Error], which the caller recovers. That keeps
// error handling out of every accessor.
package tree

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/scene/internal/suggest"
)

// Input past these limits is refused before any work is done on it.
// docs/scene-format.md states them.
const (
	maxNesting     = 64        // of lists and maps
	maxNodes       = 2_000_000 // values, with aliases, matrix values and repeats expanded
	bytesPerNode   = 16        // of a long text, which counts as several values
	maxTextBytes   = 4 << 20   // that matrix values add to one text
	maxCases       = 100_000   // of one matrix
	maxMatrixNames = 32
	maxLabelBytes  = 256 // of a matrix name and value in an id
	maxRepeats     = 100_000
)

// A Position is a place in a file.
type Position struct {
	File         string
	Line, Column int
}

// An Error is a fault in a file.
type Error struct {
	Position
	Message, Excerpt string
}

type nodeKind uint8

const (
	nullNode nodeKind = iota
	scalarNode
	listNode
	mapNode
)

// A Node is a YAML value. Its accessors check its kind and range, and end the
// decoding with a message at its position. A nil node is an absent key.
type Node struct {
	place
	kind      nodeKind
	Block     bool  // a scalar that was written after | or >
	hasMatrix bool  // the tree holds a ${...} or a repeat
	depth     uint8 // of the tree, with aliases expanded
	size      int32 // values in the tree, with aliases expanded

	Text        string
	keys, items []*Node
}

// Fail ends the reading with an error at the node.
func (n *Node) Fail(format string, args ...any) {
	panic(&Error{Position: n.Position(), Message: fmt.Sprintf(format, args...), Excerpt: n.Excerpt()})
}

func (n *Node) setText(text string) {
	n.kind, n.Text, n.hasMatrix = scalarNode, text, strings.Contains(text, "${")
	n.grow(len(text) / bytesPerNode)
}

func (n *Node) add(key, item *Node) {
	if key != nil {
		n.keys = append(n.keys, key)
		n.hasMatrix = n.hasMatrix || key.hasMatrix || strings.EqualFold(key.Text, "repeat")
		n.grow(int(key.size) - 1)
	}
	n.items = append(n.items, item)
	n.hasMatrix = n.hasMatrix || item.hasMatrix
	n.grow(int(item.size))
	n.depth = max(n.depth, item.depth+1)
	if n.depth > maxNesting {
		n.failNesting()
	}
}

// grow adds to the node's size. Aliases share nodes, so a small file can stand for a tree that nobody could
// walk.
func (n *Node) grow(values int) {
	n.size += int32(values)
	if n.size > maxNodes {
		n.Fail("with its aliases, matrix values and repeats expanded, this is over the limit of %d values", maxNodes)
	}
}

// Describe names the node for an error message.
func (n *Node) Describe() string {
	if n.kind == scalarNode {
		return fmt.Sprintf("%.40q", n.Text)
	}
	return [...]string{nullNode: "nothing", listNode: "a list", mapNode: "a map"}[n.kind]
}

// Absent reports whether a key is missing or has no value.
func (n *Node) Absent() bool { return n == nil || n.kind == nullNode }

func (n *Node) IsScalar() bool { return n != nil && n.kind == scalarNode }
func (n *Node) IsList() bool   { return n != nil && n.kind == listNode }
func (n *Node) IsMap() bool    { return n != nil && n.kind == mapNode }

// IsOff reports whether the node is absent or says off. That lets a matrix disable
// a piece of state by one of its values.
func (n *Node) IsOff() bool {
	return n.Absent() || slices.Contains([]string{"false", "off", "none"}, strings.ToLower(n.Text))
}

// lookup returns the value of a key, in any letter case. It may be null.
func (n *Node) lookup(key string) *Node {
	for i, k := range n.keys {
		if strings.EqualFold(k.Text, key) {
			return n.items[i]
		}
	}
	return nil
}

// Get returns the value of a key, in any letter case, or nil if it has none.
func (n *Node) Get(key string) *Node {
	if value := n.lookup(key); !value.Absent() {
		return value
	}
	return nil
}

// Has reports whether a key has a value.
func (n *Node) Has(key string) bool { return n.Get(key) != nil }

// HasBareKey reports whether a key is given with no value.
func (n *Node) HasBareKey(key string) bool { return n.lookup(key) != nil && !n.Has(key) }

// Find follows a path of keys and list indices as far as it leads. An index that
// starts with # counts among the [Node.Leaves].
func (n *Node) Find(path []string) *Node {
	for _, step := range path {
		items := n.OneOrMore()
		digits, amongLeaves := strings.CutPrefix(step, "#")
		if amongLeaves {
			items = n.Leaves()
		}
		index, err := strconv.Atoi(digits)
		exact := slices.IndexFunc(n.keys, func(key *Node) bool { return key.Text == step })
		switch {
		case exact >= 0:
			n = n.items[exact]
		case n.Has(step):
			n = n.Get(step)
		case err == nil && 0 <= index && index < len(items):
			n = items[index]
		default:
			return n
		}
	}
	return n
}

// Entries yields the keys and values of a map.
func (n *Node) Entries() iter.Seq2[*Node, *Node] {
	return func(yield func(*Node, *Node) bool) {
		if n.Absent() {
			return
		}
		if n.kind != mapNode {
			n.Fail("expected a map, found %s", n.Describe())
		}
		for i, key := range n.keys {
			key.Name()
			if !yield(key, n.items[i]) {
				return
			}
		}
	}
}

// Only rejects a map that has other keys than these.
func (n *Node) Only(known ...string) *Node {
	for key, value := range n.Entries() {
		name := strings.ToLower(key.Text)
		if !slices.Contains(known, name) {
			key.Fail("unknown key `%s`; %s", key.Text, suggest.Offer(name, known))
		}
		if n.lookup(name) != value {
			key.Fail("`%s` is given twice", name)
		}
	}
	return n
}

func (n *Node) Required(key string) *Node {
	if !n.Has(key) {
		n.Fail("`%s` is missing", key)
	}
	return n.Get(key)
}

// AtMostOne returns whichever of the keys is present, or "".
func (n *Node) AtMostOne(keys ...string) (present string) {
	for _, key := range keys {
		if n.Has(key) {
			if present != "" {
				n.Get(key).Fail("`%s` and `%s` exclude each other", present, key)
			}
			present = key
		}
	}
	return present
}

func (n *Node) ExactlyOne(keys ...string) string {
	key := n.AtMostOne(keys...)
	if key == "" {
		n.Fail("one of `%s` is needed", strings.Join(keys, "`, `"))
	}
	return key
}

// Forbid rejects keys that would have no effect.
func (n *Node) Forbid(reason string, keys ...string) {
	for _, key := range keys {
		if n.Has(key) {
			n.Get(key).Fail("`%s` %s", key, reason)
		}
	}
}

func (n *Node) List() []*Node {
	if n.Absent() {
		return nil
	}
	if n.kind != listNode {
		n.Fail("expected a list, found %s", n.Describe())
	}
	return n.items
}

// OneOrMore accepts a single value in place of a list.
func (n *Node) OneOrMore() []*Node {
	if n.Absent() || n.kind == listNode {
		return n.List()
	}
	return []*Node{n}
}

// Leaves returns the values of a scalar, a list or nested lists.
func (n *Node) Leaves() (leaves []*Node) {
	for _, item := range n.OneOrMore() {
		if item.kind == listNode {
			leaves = append(leaves, item.Leaves()...)
		} else {
			leaves = append(leaves, item)
		}
	}
	return leaves
}

// Name returns the text of a scalar, which must not be empty.
func (n *Node) Name() string {
	if n.kind != scalarNode || n.Text == "" {
		n.Fail("expected a name, found %s", n.Describe())
	}
	return n.Text
}

func (n *Node) Boolean(otherwise bool) bool {
	if n.Absent() {
		return otherwise
	}
	switch strings.ToLower(n.Text) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
		return false
	}
	n.Fail("expected true or false, found %s", n.Describe())
	return false
}

var yamlFloatNames = strings.NewReplacer(".inf", "inf", ".nan", "nan")

// Number reads a decimal, hexadecimal, octal or binary number. True and false are 1 and 0.
func (n *Node) Number() float64 {
	text := strings.ToLower(n.Text)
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
		n.Fail("expected a number, found %s", n.Describe())
	}
	return value
}

func (n *Node) Between(low, high float64) float64 {
	value := n.Number()
	if !(low <= value && value <= high) {
		n.Fail("%s is not between %s and %s", n.Text, strconv.FormatFloat(low, 'f', -1, 64), strconv.FormatFloat(high, 'f', -1, 64))
	}
	return value
}

func (n *Node) Integer(low, high int) int {
	value := n.Between(float64(low), float64(high))
	if value != math.Trunc(value) {
		n.Fail("expected a whole number, found %s", n.Text)
	}
	return int(value)
}

// Word returns the node's text as the name of a constant: GL_LESS may stand for less.
func (n *Node) Word() string { return strings.TrimPrefix(strings.ToLower(n.Text), "gl_") }

// Choice reads one of a set of words.
func Choice[T ~string](n *Node, known ...T) T {
	n.Name()
	if !slices.Contains(known, T(n.Word())) {
		n.Fail("unknown value `%s`; %s", n.Text, suggest.Offer(T(n.Word()), known))
	}
	return T(n.Word())
}
