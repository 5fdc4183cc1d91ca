package simd

import "math/bits"

// This file finds the pixels of a block that a triangle covers. A set of a block's pixels is a
// word with a bit for each. Every four bits are a quad of 2×2 pixels, and the quads go row by row.

// BlockSide is the width and the height of a block, in pixels.
const BlockSide = 8

// BlockPixel returns the column and the row of a bit.
func BlockPixel(bit int) (x, y int) { return bit&1 | bit>>1&6, bit>>1&1 | bit>>3&6 }

// Edges are three linear functions of the column and the row.
type Edges struct{ PerX, PerY [3]int32 }

// The routines for blocks, in the fastest form that the processor has.
var (
	// Cover finds the pixels of a set where no edge is negative. It does so once for each of covered,
	// which must not be empty, from the edges' values at the block's first pixel. It returns the union.
	Cover = portableCover

	// Compress keeps the bits of a word that are in a set, and packs them towards bit 0.
	Compress = portableCompress

	// Expand gives each pixel of a set a lane, with its position and its index y·width + x. The block
	// starts at left and bottom. The registers need a capacity of [Spare] more lanes.
	Expand = portableExpand
)

func portableCover(covered []uint64, values [][3]int32, e *Edges, set uint64) (union uint64) {
	for i := range covered {
		covered[i] = 0
		for bit := range BlockSide * BlockSide {
			column, row := BlockPixel(bit)
			var signs int32
			for edge, value := range values[i] {
				signs |= value + e.PerX[edge]*int32(column) + e.PerY[edge]*int32(row)
			}
			covered[i] |= uint64(^uint32(signs)>>31) << bit
		}
		covered[i] &= set
		union |= covered[i]
	}
	return union
}

func portableCompress(word, set uint64) (packed uint64) {
	for next := 0; set != 0; next, set = next+1, set&(set-1) {
		packed |= word >> bits.TrailingZeros64(set) & 1 << next
	}
	return packed
}

func portableExpand(x, y, index Register, set uint64, left, bottom, width uint32) {
	for lane := 0; set != 0; lane, set = lane+1, set&(set-1) {
		column, row := BlockPixel(bits.TrailingZeros64(set))
		x[lane], y[lane] = left+uint32(column), bottom+uint32(row)
		index[lane] = y[lane]*width + x[lane]
	}
}
