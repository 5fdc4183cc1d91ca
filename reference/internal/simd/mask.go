package simd

import (
	"iter"
	"math/bits"
	"slices"
)

// A Mask is a set of lanes.
type Mask []uint64

// NewMask returns an empty set with room for some lanes.
func NewMask(lanes int) Mask { return make(Mask, (lanes+63)/64) }

// Has reports whether a lane is in the set.
func (m Mask) Has(lane int) bool { return m[lane>>6]>>(lane&63)&1 != 0 }

// Add puts a lane into the set.
func (m Mask) Add(lane int) { m[lane>>6] |= 1 << (lane & 63) }

// Remove takes a lane out of the set.
func (m Mask) Remove(lane int) { m[lane>>6] &^= 1 << (lane & 63) }

// AddRange puts the lanes from first up to end into the set.
func (m Mask) AddRange(first, end int) {
	for word := first >> 6; word<<6 < end; word++ {
		m[word] |= RangeBits(word, first, end)
	}
}

// AddBits puts the lanes of a word into the set, with its bit 0 at the lane first.
func (m Mask) AddBits(first int, lanes uint64) {
	word, shift := first>>6, first&63
	m[word] |= lanes << shift
	if word+1 < len(m) {
		m[word+1] |= lanes >> 1 >> (63 - shift)
	}
}

// CountRange returns how many lanes from first up to end are in the set.
func (m Mask) CountRange(first, end int) (count int) {
	for word := first >> 6; word<<6 < end; word++ {
		count += bits.OnesCount64(m[word] & RangeBits(word, first, end))
	}
	return count
}

// RangeBits returns one word of the set of the lanes from first up to end.
func RangeBits(word, first, end int) uint64 {
	return ^uint64(0) << max(first-word<<6, 0) & (^uint64(0) >> max(word<<6+64-end, 0))
}

// First returns the lowest lane in the set, or -1.
func (m Mask) First() int {
	for i, word := range m {
		if word != 0 {
			return i<<6 + bits.TrailingZeros64(word)
		}
	}
	return -1
}

// Last returns the highest lane in the set, or -1.
func (m Mask) Last() int {
	for i, word := range slices.Backward(m) {
		if word != 0 {
			return i<<6 + bits.Len64(word) - 1
		}
	}
	return -1
}

// Empty reports whether no lane is in the set.
func (m Mask) Empty() bool { return m.First() < 0 }

// And keeps the lanes that are also in another set.
func (m Mask) And(other Mask) {
	for i := range m {
		m[i] &= other[i]
	}
}

// AndNot drops the lanes of another set.
func (m Mask) AndNot(other Mask) {
	for i := range m {
		m[i] &^= other[i]
	}
}

// Or adds the lanes of another set.
func (m Mask) Or(other Mask) {
	for i := range m {
		m[i] |= other[i]
	}
}

// Lanes yields the lanes in the set, from the lowest up.
func (m Mask) Lanes() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range m {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
