// Package simd runs operations over many lanes at once.
//
// Each routine has a portable form, here, and may have a vector form that gives
// the same bytes. Building with the tag purego leaves the vector forms out.
//
// The first register of a call sets the number of lanes, which must be a
// positive multiple of [Group] unless the routine says otherwise. The other
// registers and masks must be at least as long.
package simd

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

// Group is the number of lanes that are always worked on together.
const Group = 8

// RoundUp returns the least number of whole groups' lanes that holds some lanes.
func RoundUp(lanes int) int { return (lanes + Group - 1) &^ (Group - 1) }

// A Register holds a word for each lane.
type Register = []uint32

// A Kernel applies an operation to each lane. The result may replace an
// operand. Operands that the operation does not have must still be registers.
type Kernel func(result, a, b, c Register)

// KernelFor returns the kernel of an operation.
func KernelFor(op arith.Op, pusher arith.Pusher) Kernel {
	if kernel := vectorKernels[op]; kernel != nil && (!pusher.Pushed() || !op.Inexact()) {
		return kernel
	}
	return portableKernel(pusher.Function(op))
}

var vectorKernels [arith.OpCount]Kernel

func portableKernel(f arith.Function) Kernel {
	return func(result, a, b, c Register) {
		a, b, c = a[:len(result)], b[:len(result)], c[:len(result)]
		for i := range result {
			result[i] = f(a[i], b[i], c[i])
		}
	}
}

// The routines, in the fastest form that the processor has.
var (
	// Ramp sets lane i to first + i·step, for any number of lanes.
	Ramp = portableRamp

	// Test sets a mask from one bit of each lane. Bits of the mask past the
	// last lane are left alone.
	Test = portableTest

	// FindNaN does the same from whether each lane is a NaN.
	FindNaN = portableFindNaN

	// ShuffleQuads gives each lane the value of one of the four in its quad: the
	// one that the lowest two bits of its source name. It reports whether all sources are below 4.
	ShuffleQuads = portableShuffleQuads

	// Blend copies the lanes in a mask.
	Blend = portableBlend

	// Gather loads memory at each lane's index. Lanes that are out of range or
	// not in the mask get 0. The result must not replace the indices.
	Gather = portableGather

	// Scatter stores the lanes in a mask, from the lowest up, skipping those
	// that are out of range. It may store again what it finds at the indices of
	// the other lanes.
	Scatter = portableScatter

	// Pack moves the lanes in a mask to the front, in their order. The others get any value.
	Pack = portablePack

	// Unpack is its inverse, and gives the others 0. The result must not replace the packed words.
	Unpack = portableUnpack

	// UnpackUnorm converts the field code>>shift&largest to a float from 0 to 1.
	UnpackUnorm = portableUnpackUnorm

	// PackUnorm converts floats to the nearest code of a field of up to 16 bits,
	// and adds it to the words that are there.
	PackUnorm = portablePackUnorm
)

// Fill sets any number of lanes to one word.
func Fill(result Register, word uint32) { Ramp(result, word, 0) }

func portableRamp(result Register, first, step uint32) {
	for i := range result {
		result[i] = first + uint32(i)*step
	}
}

func portableTest(source Register, bit uint32, result Mask) {
	for lane, word := range source {
		result[lane>>6] = result[lane>>6]&^(1<<(lane&63)) | uint64(word>>bit&1)<<(lane&63)
	}
}

func portableFindNaN(source Register, result Mask) {
	for lane, word := range source {
		result.Remove(lane)
		if math.IsNaN(float64(arith.Float(word))) {
			result.Add(lane)
		}
	}
}

func portableShuffleQuads(result, values, sources Register) (areInRange bool) {
	var all uint32
	for first := 0; first < len(result); first += 4 {
		quad := [4]uint32(values[first:])
		for lane := first; lane < first+4; lane++ {
			all |= sources[lane]
			result[lane] = quad[sources[lane]&3]
		}
	}
	return all < 4
}

func portableBlend(result, source Register, mask Mask) {
	for lane := range result {
		if mask.Has(lane) {
			result[lane] = source[lane]
		}
	}
}

func portableGather(result, index Register, memory []uint32, mask Mask) {
	for lane := range result {
		var word uint32
		if mask.Has(lane) && uint64(index[lane]) < uint64(len(memory)) {
			word = memory[index[lane]]
		}
		result[lane] = word
	}
}

func portableScatter(source, index Register, memory []uint32, mask Mask) {
	for lane, word := range source {
		if mask.Has(lane) && uint64(index[lane]) < uint64(len(memory)) {
			memory[index[lane]] = word
		}
	}
}

func portablePack(words Register, mask Mask) {
	next := 0
	for lane, word := range words {
		if mask.Has(lane) {
			words[next] = word
			next++
		}
	}
}

func portableUnpack(result, packed Register, mask Mask) {
	next := 0
	for lane := range result {
		result[lane] = 0
		if mask.Has(lane) {
			result[lane] = packed[next]
			next++
		}
	}
}

func portableUnpackUnorm(result, codes Register, shift, largest uint32) {
	for lane := range result {
		result[lane] = arith.Word(float32(codes[lane]>>shift&largest) / float32(largest))
	}
}

func portablePackUnorm(result, values Register, shift, largest uint32) {
	for lane := range result {
		if x := arith.Float(values[lane]); x > 0 {
			result[lane] |= uint32(math.RoundToEven(float64(float32(min(x, 1)*float32(largest))))) << shift
		}
	}
}
