// Package codec describes a file format once, for reading, for writing and for its JSON Schema.
//
// As with the flag package, a [Value] is bound to a variable: Int(&v.Count) reads
// into that field and writes from it. A [Table] lists the keys of a map.
package codec

import (
	"maps"
	"slices"

	"github.com/glcheck/glcheck/scene/internal/emit"
	"github.com/glcheck/glcheck/scene/internal/tree"
)

// A Value says how one variable is read, written and described in the schema. A Value with only a Schema
// stands for a key that its table handles by hand, in [Table.Finish] and [Table.Rest].
type Value struct {
	Read   func(n *tree.Node)
	Write  func() emit.Text
	Schema func() Schema

	Omit   func() bool // reports whether the key can be left out; nil: never
	Absent func()      // sets the default when the key is missing; nil: the variable keeps its value

	required bool
}

// Required makes a key that must be given.
func (v Value) Required() Value {
	v.required, v.Omit = true, nil
	return v
}

// OmitIf replaces the test for leaving a key out.
func (v Value) OmitIf(omit bool) Value {
	v.Omit = func() bool { return omit }
	return v
}

// WrittenBy replaces the way that a value is written.
func (v Value) WrittenBy(write func() emit.Text) Value {
	v.Write = write
	return v
}

// Alias returns a value that is read but never written, as suits a second name for a key.
func (v Value) Alias() Value { return Value{Read: v.Read, Schema: v.Schema} }

// Then adds something to do once the value has been read.
func (v Value) Then(next func(n *tree.Node)) Value {
	read := v.Read
	v.Read = func(n *tree.Node) {
		read(n)
		next(n)
	}
	return v
}

// OrOff lets `off` stand for a missing key.
func (v Value) OrOff() Value { return v.Or((*tree.Node).IsOff, Off) }

// Off is a word that sets nothing.
var Off = Value{Read: func(*tree.Node) {}, Schema: offSchema}

// Or adds a second way to write the value, which is read from the nodes that suit it.
func (v Value) Or(suits func(n *tree.Node) bool, other Value) Value {
	first := v
	v.Read = func(n *tree.Node) {
		if suits(n) {
			other.Read(n)
		} else {
			first.Read(n)
		}
	}
	v.Schema = func() Schema { return anyOf(first.Schema(), other.Schema()) }
	return v
}

// A Key is a key of a map. About describes it in an editor.
type Key struct {
	Name  string
	Value Value
	About string
}

// K makes a key.
func K(name string, value Value, about string) Key { return Key{name, value, about} }

// A Table is a map with a fixed set of keys. They are read and written in its order.
type Table struct {
	Keys []Key

	Finish func(n *tree.Node) // runs after the keys are read, for what depends on several
	Rest   func() emit.Map    // writes what the keys do not

	Short bool // a file may give just the first key's value in place of the map
	Block bool // it is never written on one line
}

// Names returns the keys' names.
func (t Table) Names() []string {
	names := make([]string, len(t.Keys))
	for i, key := range t.Keys {
		names[i] = key.Name
	}
	return names
}

// Read reads a map into the variables.
func (t Table) Read(n *tree.Node) {
	short := t.Short && !n.IsMap()
	if !short {
		n.Only(t.Names()...)
	}
	for i, key := range t.Keys {
		value := n.Get(key.Name)
		if short && i == 0 {
			value = n
		}
		switch {
		case value == nil && key.Value.required:
			n.Required(key.Name)
		case value == nil && key.Value.Absent != nil:
			key.Value.Absent()
		case value != nil && key.Value.Read != nil:
			key.Value.Read(value)
		}
	}
	if t.Finish != nil {
		t.Finish(n)
	}
}

// Entries writes the keys that are not at their defaults.
func (t Table) Entries() (m emit.Map) {
	for _, key := range t.Keys {
		if v := key.Value; v.Write != nil && (v.Omit == nil || !v.Omit()) {
			m.Put(emit.Text(key.Name), v.Write())
		}
	}
	if t.Rest != nil {
		m = append(m, t.Rest()...)
	}
	return m
}

// Value returns the table as the value of a key.
func (t Table) Value() Value {
	write := func() emit.Text {
		switch m := t.Entries(); {
		case t.Short && len(m) == 1 && string(m[0].Key) == t.Keys[0].Name:
			return m[0].Value
		case t.Block && len(m) > 0:
			return m.Block()
		default:
			return m.Value()
		}
	}
	return Value{Read: t.Read, Write: write, Schema: t.schema, Omit: func() bool { return len(t.Entries()) == 0 }}
}

// Object is a table that needs nothing but its keys.
func Object(keys ...Key) Value { return Table{Keys: keys}.Value() }

// Default gives a variable a default other than its zero value. The default may point at the variable of an
// earlier key.
func Default[T comparable](p, byDefault *T, of func(*T) Value) Value {
	v := of(p)
	v.Absent, v.Omit = func() { *p = *byDefault }, func() bool { return *p == *byDefault }
	return v
}

// Pointer is for a variable that is nil when its key is missing.
func Pointer[T any](p **T, of func(*T) Value) Value {
	return Value{
		Read: func(n *tree.Node) {
			*p = new(T)
			of(*p).Read(n)
		},
		Write:  func() emit.Text { return of(*p).Write() },
		Omit:   func() bool { return *p == nil },
		Schema: func() Schema { return of(new(T)).Schema() },
	}
}

// List is a list, for which one item may stand.
func List[T any](p *[]T, of func(*T) Value) Value {
	return Value{
		Read: func(n *tree.Node) {
			*p = nil
			for i, item := range n.OneOrMore() {
				*p = append(*p, *new(T))
				of(&(*p)[i]).Read(item)
			}
		},
		Write:  func() emit.Text { return emit.List(Each(*p, of)...) },
		Omit:   func() bool { return len(*p) == 0 },
		Schema: func() Schema { return oneOrMore(of(new(T)).Schema()) },
	}
}

// Leaves is a list with an item on each line. Lists within it are flattened.
// The name is that of its schema.
func Leaves[T any](name string, p *[]T, of func(*T) Value) Value {
	return Value{
		Read: func(n *tree.Node) {
			leaves := n.Leaves()
			*p = slices.Grow(*p, len(leaves))[:len(leaves)]
			for i, leaf := range leaves {
				of(&(*p)[i]).Read(leaf)
			}
		},
		Write:  func() emit.Text { return emit.Bullets(Each(*p, of)...) },
		Omit:   func() bool { return len(*p) == 0 },
		Schema: Nested(name, func() Schema { return of(new(T)).Schema() }),
	}
}

// Each writes the items of a list.
func Each[T any](items []T, of func(*T) Value) []emit.Text {
	texts := make([]emit.Text, len(items))
	for i := range items {
		texts[i] = of(&items[i]).Write()
	}
	return texts
}

// Uniform is a list of fixed length. A file may give fewer items, and the last then stands for the rest.
func Uniform[T comparable](items []T, of func(*T) Value) Value {
	var given []T
	v := List(&given, of).Then(func(n *tree.Node) {
		if len(given) > len(items) {
			n.Fail("expected at most %d values, found %d", len(items), len(given))
		}
		for i := 0; i < len(items) && len(given) > 0; i++ {
			items[i] = given[min(i, len(given)-1)]
		}
	})
	return v.WrittenBy(func() emit.Text {
		if len(slices.Compact(slices.Clone(items))) == 1 {
			return of(&items[0]).Write()
		}
		return emit.List(Each(items, of)...)
	})
}

// Tuple is a short list in which each place has its own meaning, such as [x, y]. A file must give at least the
// fewest items.
func Tuple(fewest int, items ...Value) Value {
	return Value{
		Read: func(n *tree.Node) {
			given := n.OneOrMore()
			switch {
			case len(given) != fewest && fewest == len(items):
				n.Fail("expected %d numbers, found %d", fewest, len(given))
			case len(given) < fewest || len(given) > len(items):
				n.Fail("expected %d to %d numbers, found %d", fewest, len(items), len(given))
			}
			for i, item := range items {
				if i < len(given) {
					item.Read(given[i])
				} else if item.Absent != nil {
					item.Absent()
				}
			}
		},
		Write:  func() emit.Text { return emit.Sequence(items, func(item Value) emit.Text { return item.Write() }) },
		Omit:   func() bool { return !slices.ContainsFunc(items, func(item Value) bool { return !item.Omit() }) },
		Schema: func() Schema { return tupleSchema(items[0].Schema(), fewest, len(items)) },
	}
}

// Map is a map whose keys the user chooses. Of is given each key with its variable.
func Map[K ~string, V any](p *map[K]V, of func(key K, value *V) Value) Value {
	return Value{
		Read: func(n *tree.Node) {
			for key, value := range n.Entries() {
				var read V
				of(K(key.Text), &read).Read(value)
				if *p == nil {
					*p = map[K]V{}
				}
				(*p)[K(key.Text)] = read
			}
		},
		Write:  func() emit.Text { return MapEntries(*p, of).Value() },
		Omit:   func() bool { return len(*p) == 0 },
		Schema: func() Schema { return mapSchema(of("", new(V)).Schema()) },
	}
}

// MapEntries writes the entries of a [Map], sorted.
func MapEntries[K ~string, V any](values map[K]V, of func(key K, value *V) Value) (m emit.Map) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		m.Put(emit.Quote(key), of(key, new(values[key])).Write())
	}
	return m
}

// AnyKey adapts a value for a [Map] in which the key does not affect how the value is read.
func AnyKey[V any](of func(*V) Value) func(string, *V) Value {
	return func(_ string, value *V) Value { return of(value) }
}
