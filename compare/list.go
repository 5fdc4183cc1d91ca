package compare

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// A List is a run of the records that an unordered check speaks of.
type List struct {
	fields     []field
	slotFields []field // those that stay in their place when records move
	size       int     // of a record, in bytes
	data       []byte
}

type field struct {
	scene.Number
	offset int
}

// ListOf returns the first records of an unordered check within a buffer's
// content, as many as it has room for. The list shares the content's memory.
func ListOf(s *scene.Scene, check *scene.Check, content scene.Words, records int) List {
	buffer := s.Buffers[check.Resource]
	start := buffer.Offset(check.At)
	l := List{size: buffer.Offset(check.At+check.Unordered.Record) - start}
	for i := range check.Unordered.Record {
		f := field{buffer.Type(check.At + i), buffer.Offset(check.At+i) - start}
		if check.SlotFields>>i&1 != 0 {
			l.slotFields = append(l.slotFields, f)
		} else {
			l.fields = append(l.fields, f)
		}
	}
	data := content.Bytes()[:min(4*len(content), buffer.Size())]
	data = data[min(start, len(data)):]
	l.data = slices.Clip(data[:min(records, len(data)/l.size)*l.size])
	return l
}

// Arranged returns a resource of one capture, with its unordered lists put in
// the order that they have in another.
func Arranged(s *scene.Scene, resource string, capture, order *scene.Capture) scene.Words {
	content, copied := capture.Resources[resource], false
	for i := range s.Checks {
		if check := &s.Checks[i]; check.Resource == resource && check.Unordered != nil {
			if !copied {
				content, copied = slices.Clone(content), true
			}
			records, _ := s.Records(check, capture)
			ordered, _ := s.Records(check, order)
			ListOf(s, check, content, records).Arrange(ListOf(s, check, order.Resources[resource], ordered))
		}
	}
	return content
}

// Len returns the number of records.
func (l List) Len() int { return len(l.data) / l.size }

// Record returns the bytes of a record.
func (l List) Record(i int) []byte { return l.data[i*l.size:][:l.size] }

// Bytes returns all the records.
func (l List) Bytes() []byte { return l.data }

// First returns the leading records.
func (l List) First(records int) List {
	l.data = slices.Clip(l.data[:records*l.size])
	return l
}

// Clone returns a list that shares no memory with this one.
func (l List) Clone() List {
	l.data = bytes.Clone(l.data)
	return l
}

// Append returns a list with more records at its end, as the built-in append would.
func (l List) Append(more List) List {
	l.data = append(l.data, more.data...)
	return l
}

// Arrange moves each record to the place that its partner has in another list.
// Those without a partner fill the remaining places.
func (l List) Arrange(order List) {
	if bytes.HasPrefix(order.data, l.data) {
		return
	}
	partners := l.Match(order)
	partners = partners[:min(len(partners), l.Len())]
	placed := make([]bool, l.Len())
	for _, partner := range partners {
		if partner >= 0 {
			placed[partner] = true
		}
	}
	arranged, spare := make([]byte, 0, len(l.data)), 0
	for place := range l.Len() {
		if place < len(partners) && partners[place] >= 0 {
			arranged = append(arranged, l.Record(partners[place])...)
			continue
		}
		for placed[spare] {
			spare++
		}
		arranged, spare = append(arranged, l.Record(spare)...), spare+1
	}
	l.Replace(List{data: arranged})
}

// Replace overwrites the leading records with another list's, except for the fields that belong to their slots.
func (l List) Replace(records List) {
	old := l
	if len(l.slotFields) > 0 {
		old = l.Clone()
	}
	copy(l.data, records.data)
	for _, f := range l.slotFields {
		for i := range l.Len() {
			copy(l.Record(i)[f.offset:][:f.Bits/8], old.Record(i)[f.offset:])
		}
	}
}

// movable returns the list with zeros in the fields that belong to their slots.
func (l List) movable() List {
	if len(l.slotFields) > 0 {
		l = l.Clone()
	}
	for _, f := range l.slotFields {
		for i := range l.Len() {
			clear(l.Record(i)[f.offset:][:f.Bits/8])
		}
	}
	return l
}

// Match returns, for each record of another list, the index of its partner in
// this one or -1. No record has two partners. Equal records pair first; after
// them, records with the same integers pair by the nearness of their floats.
func (l List) Match(other List) []int {
	partners, taken := l.matchEqual(other)
	if l.HasFloats() {
		l.matchNear(other, partners, taken)
	}
	return partners
}

// Lacks counts the records of another list that have no equal partner in this one.
func (l List) Lacks(other List) (records int) {
	partners, _ := l.matchEqual(other)
	for _, partner := range partners {
		if partner < 0 {
			records++
		}
	}
	return records
}

// HasFloats reports whether a record has a field that rounding could change.
func (l List) HasFloats() bool {
	return slices.ContainsFunc(l.fields, func(f field) bool { return !f.IsInteger() })
}

// matchEqual chains the records by hash: a Go map of a million strings would
// take longer than the run that made them.
func (l List) matchEqual(other List) (partners []int, taken []bool) {
	l, other = l.movable(), other.movable()
	seed := maphash.MakeSeed()
	heads, next := make([]int32, 1<<bits.Len(uint(l.Len()))), make([]int32, l.Len()) // indices from 1
	head := func(record []byte) *int32 { return &heads[maphash.Bytes(seed, record)&uint64(len(heads)-1)] }
	following := make([]int32, l.Len()) // the next equal record, so that chains hold distinct ones
	find := func(record []byte) *int32 {
		link := head(record)
		for *link != 0 && !bytes.Equal(l.Record(int(*link-1)), record) {
			link = &next[*link-1]
		}
		return link
	}
	for i := l.Len() - 1; i >= 0; i-- {
		link := find(l.Record(i))
		following[i] = *link
		if *link != 0 {
			next[i] = next[*link-1]
		}
		*link = int32(i + 1)
	}
	partners, taken = make([]int, other.Len()), make([]bool, l.Len())
	for i := range partners {
		link := find(other.Record(i))
		partner := int(*link) - 1
		partners[i] = partner
		if partner < 0 {
			continue
		}
		taken[partner], *link = true, next[partner]
		if equal := following[partner]; equal != 0 {
			next[equal-1], *link = next[partner], equal
		}
	}
	return partners, taken
}

// A sortKey brings records that differ only by rounding close together.
type sortKey struct {
	integers string
	floats   float64
	index    int
}

func (k sortKey) compare(other sortKey) int {
	return cmp.Or(cmp.Compare(k.integers, other.integers), cmp.Compare(k.floats, other.floats))
}

func (l List) key(index int) sortKey {
	key := sortKey{index: index}
	var integers []byte
	for i, f := range l.fields {
		if f.IsInteger() {
			integers = append(integers, l.Record(index)[f.offset:][:f.Bits/8]...)
		} else { // with irrational weights, the points of a grid get distinct keys
			key.floats += float64(l.float(index, f) * math.Cbrt(float64(i)+1.1))
		}
	}
	key.integers = string(integers)
	return key
}

func (l List) float(index int, f field) float64 {
	value := f.Value(binary.LittleEndian.Uint32(l.Record(index)[f.offset:]))
	if math.IsNaN(value) {
		return 0
	}
	return min(max(value, -math.MaxFloat32), math.MaxFloat32)
}

// nearWindow is how many neighbours on each side of a record's key are tried as its partner.
const nearWindow = 32

// matchNear makes the closest pairs first, so that a wrong record cannot take
// the partner of a right one.
func (l List) matchNear(other List, partners []int, taken []bool) {
	var free []sortKey
	for i := range l.Len() {
		if !taken[i] {
			free = append(free, l.key(i))
		}
	}
	slices.SortStableFunc(free, sortKey.compare)
	nearest := func(i int) (partner int, distance float64) {
		key := other.key(i)
		at, _ := slices.BinarySearchFunc(free, key, sortKey.compare)
		partner, distance = -1, math.Inf(1)
		for _, candidate := range free[max(at-nearWindow, 0):min(at+nearWindow, len(free))] {
			if taken[candidate.index] || candidate.integers != key.integers {
				continue
			}
			if d := l.distance(candidate.index, other, i); d < distance {
				partner, distance = candidate.index, d
			}
		}
		return partner, distance
	}
	var single []sortKey
	for i, partner := range partners {
		if partner < 0 {
			_, distance := nearest(i)
			single = append(single, sortKey{floats: distance, index: i})
		}
	}
	slices.SortStableFunc(single, sortKey.compare)
	for _, record := range single {
		if partner, _ := nearest(record.index); partner >= 0 {
			partners[record.index], taken[partner] = partner, true
		}
	}
}

func (l List) distance(index int, other List, otherIndex int) (sum float64) {
	for _, f := range l.fields {
		if !f.IsInteger() {
			sum += math.Abs(l.float(index, f) - other.float(otherIndex, f))
		}
	}
	return sum
}
