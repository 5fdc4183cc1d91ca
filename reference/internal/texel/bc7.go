package texel

import (
	"math"
	"math/bits"
)

// This file decodes BC7 (ARB_texture_compression_bptc).

// A bc7Mode gives the sizes of a block's fields, in bits (table M).
type bc7Mode struct {
	subsets                             int
	partition, rotation, indexSelection int
	color, alpha                        int
	endpointLowBit, sharedLowBit        int // the P-bits
	primaryIndices, secondaryIndices    int
}

var bc7Modes = [...]bc7Mode{
	{3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
	{2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
	{3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
	{2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
	{1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
	{1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
	{1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
	{2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
}

// wholeWeight is the weight of an endpoint that is not mixed with the other.
const wholeWeight = 64

// A bitReader takes fields from the low end of a block.
type bitReader struct{ low, high uint64 }

func (r *bitReader) take(count int) uint64 {
	field := r.low & (1<<count - 1)
	r.low, r.high = r.low>>count|r.high<<(64-count), r.high>>count
	return field
}

func (b *Block) decodeBC7(low, high uint64) {
	number := bits.TrailingZeros8(uint8(low))
	if number == len(bc7Modes) { // reserved
		anything := math.Inf(1)
		*b = Block{Errors: [4]float64{anything, anything, anything, anything}}
		return
	}
	r, mode := bitReader{low, high}, &bc7Modes[number]
	r.take(number + 1)
	shape := r.take(mode.partition)
	p := [...]*partition{1: &wholeBlock, 2: &halves[shape], 3: &thirds[shape]}[mode.subsets]
	rotation, isSwapped := r.take(mode.rotation), r.take(mode.indexSelection) == 1
	endpoints := r.takeEndpoints(mode)
	colorWeights := r.takeWeights(mode.primaryIndices, p)
	alphaWeights := colorWeights
	if mode.secondaryIndices > 0 {
		alphaWeights = r.takeWeights(mode.secondaryIndices, p)
	}
	if isSwapped {
		colorWeights, alphaWeights = alphaWeights, colorWeights
	}
	for i := range b.Texels {
		texel, ends := &b.Texels[i], endpoints[2*(p.subsets[i]-'0'):]
		for channel, weight := range [...]uint64{colorWeights[i], colorWeights[i], colorWeights[i], alphaWeights[i]} {
			texel[channel] = float64(((wholeWeight-weight)*ends[0][channel] + weight*ends[1][channel] + wholeWeight/2) / wholeWeight)
		}
		if rotation > 0 {
			texel[3], texel[rotation-1] = texel[rotation-1], texel[3]
		}
	}
}

// takeEndpoints returns two colours of 8 bits for each subset.
func (r *bitReader) takeEndpoints(mode *bc7Mode) (endpoints [6][4]uint64) {
	sizes := [...]int{mode.color, mode.color, mode.color, mode.alpha}
	for channel, size := range sizes {
		for i := range 2 * mode.subsets {
			endpoints[i][channel] = r.take(size)
		}
	}
	var lowBit uint64
	lowBits := mode.endpointLowBit + mode.sharedLowBit
	for i := range 2 * mode.subsets {
		if mode.sharedLowBit == 0 || i%2 == 0 {
			lowBit = r.take(lowBits)
		}
		for channel, size := range sizes {
			if size == 0 {
				endpoints[i][channel] = 255
			} else {
				endpoints[i][channel] = promote(endpoints[i][channel]<<lowBits|lowBit, size+lowBits)
			}
		}
	}
	return endpoints
}

// takeWeights returns the weight of the second endpoint in each texel. The index of an anchor lacks its top bit.
func (r *bitReader) takeWeights(size int, p *partition) (weights [blockTexels]uint64) {
	last := uint64(1)<<size - 1
	for i := range weights {
		stored := size
		if i == 0 || i == p.anchors[0] || i == p.anchors[1] {
			stored--
		}
		weights[i] = (r.take(stored)*wholeWeight + last/2) / last // the extension's tables are even steps, rounded
	}
	return weights
}
