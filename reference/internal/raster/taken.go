package raster

import (
	"image"

	"github.com/glcheck/glcheck/reference/internal/simd"
)

// takenSamples are the samples of a tile that a batch has. They lie in a grid of blocks, so a
// block that starts at any even pixel is spread over two columns and two rows of the grid.
type takenSamples struct {
	corner          image.Point
	points, rowSize int
	words           []uint64 // by row, column and sample point
	low, high       int      // the words that may not be zero
}

func (s *takenSamples) startTile(tile image.Rectangle, points int) {
	s.corner, s.points, s.rowSize = tile.Min, points, (tile.Dx()/simd.BlockSide+2)*points
	if size := s.rowSize * (tile.Dy()/simd.BlockSide + 2); size > len(s.words) {
		s.words = make([]uint64, size)
	}
	s.low, s.high = len(s.words), 0
}

func (s *takenSamples) clear() {
	if s.low < s.high {
		clear(s.words[s.low:s.high])
	}
	s.low, s.high = len(s.words), 0
}

// add takes the samples of the block that starts at a pixel, and reports whether any was taken already.
func (s *takenSamples) add(x, y int, covered []uint64) (overlaps bool) {
	const eachQuadRow = 0x0001000100010001
	column, row := uint(x-s.corner.X), uint(y-s.corner.Y)
	first := int(row/simd.BlockSide)*s.rowSize + int(column/simd.BlockSide)*s.points
	s.low, s.high = min(s.low, first), max(s.high, first+s.rowSize+2*s.points)

	// A quad is 4 bits, and a row of them 16.
	across, up := column%simd.BlockSide*2, row%simd.BlockSide*8
	spills := uint64(eachQuadRow)<<across - eachQuadRow
	var overlap uint64
	for point, set := range covered {
		left, right := set<<across&^spills, set>>(16-across)&spills
		lower, upper := s.words[first+point:], s.words[first+point+s.rowSize:]
		overlap |= take(&lower[0], left<<up) | take(&lower[s.points], right<<up) |
			take(&upper[0], left>>1>>(63-up)) | take(&upper[s.points], right>>1>>(63-up))
	}
	return overlap != 0
}

func take(word *uint64, set uint64) (overlap uint64) {
	overlap = *word & set
	*word |= set
	return overlap
}
