package raster

import (
	"image"
	"math/bits"

	"github.com/glcheck/glcheck/reference/internal/simd"
)

// This file walks a triangle in blocks of 8×8 pixels. That tests many pixels at once, and lets
// triangles share a batch if they share a pixel but none of its samples, as neighbours in a mesh do.

const (
	// widestForBlocks is the width in pixels past which rows are faster, since their pixels lie together in memory.
	widestForBlocks = 32

	// Within a block, edge functions are 32-bit. One that changes by at most steepestForBlocks
	// a pixel neither overflows nor changes sign if its start is clamped to farFromEdge.
	steepestForBlocks = 1 << 25
	farFromEdge       = 1 << 30

	firstOfEachQuad = 0x1111111111111111
)

// columnsBelow and rowsBelow are the pixels of a block whose column or row is less than the index.
var columnsBelow, rowsBelow = func() (columns, rows [simd.BlockSide + 1]uint64) {
	for bit := range simd.BlockSide * simd.BlockSide {
		x, y := simd.BlockPixel(bit)
		for limit := range columns {
			if x < limit {
				columns[limit] |= 1 << bit
			}
			if y < limit {
				rows[limit] |= 1 << bit
			}
		}
	}
	return columns, rows
}()

// blocks is the part of a [Walker] that walks in blocks. Most of it is by sample point.
type blocks struct {
	taken   takenSamples
	edges   simd.Edges
	origins [][3]fixed // see [edge.at]
	values  [][3]int32 // at the first pixel of the block
	covered []uint64
}

func (k *blocks) reset(points int) {
	if len(k.covered) != points {
		k.origins, k.values, k.covered = make([][3]fixed, points), make([][3]int32, points), make([]uint64, points)
	}
}

func (w *Walker) suitsBlocks(t *Triangle) bool {
	if !w.AnyOrder || w.Shape != Triangles || !w.quads && t.Bounds.Dx() > widestForBlocks {
		return false
	}
	var moved fixed // so that the slopes that suit lie from 0 up to a power of two
	for i := range t.edges {
		moved |= (t.edges[i].a + steepestForBlocks) | (t.edges[i].b + steepestForBlocks)
	}
	return 0 <= moved && moved < 2*steepestForBlocks
}

func (w *Walker) walkBlocks(t *Triangle, area image.Rectangle) {
	const side = simd.BlockSide
	k, e0, e1, e2 := &w.blocks, &t.edges[0], &t.edges[1], &t.edges[2]
	k.edges.PerX[0], k.edges.PerX[1], k.edges.PerX[2] = int32(e0.a), int32(e1.a), int32(e2.a)
	k.edges.PerY[0], k.edges.PerY[1], k.edges.PerY[2] = int32(e0.b), int32(e1.b), int32(e2.b)
	for j, p := range w.points {
		origin := &k.origins[j]
		origin[0], origin[1], origin[2] = e0.at(p), e1.at(p), e2.at(p)
	}
	for y := area.Min.Y &^ 1; y < area.Max.Y; y += side {
		rows := rowsBelow[min(area.Max.Y-y, side)] &^ rowsBelow[max(area.Min.Y-y, 0)]
		for x := area.Min.X &^ 1; x < area.Max.X; x += side {
			inArea := rows & columnsBelow[min(area.Max.X-x, side)] &^ columnsBelow[max(area.Min.X-x, 0)]
			k.moveTo(t, fixed(x), fixed(y))
			pixels := simd.Cover(k.covered, k.values, &k.edges, inArea)
			if pixels != 0 {
				w.addBlock(t, x, y, pixels)
			}
		}
	}
}

// at returns the edge function at a point of pixel (0, 0), over a pixel's size. It then grows by a and b a pixel.
func (e *edge) at(p point) fixed { return (e.a*p.x + e.b*p.y + e.c) >> fractionBits }

// moveTo finds the edge functions at the block that starts at a pixel.
func (k *blocks) moveTo(t *Triangle, x, y fixed) {
	e := &t.edges
	offset0, offset1, offset2 := e[0].a*x+e[0].b*y, e[1].a*x+e[1].b*y, e[2].a*x+e[2].b*y
	for j := range k.values {
		value, origin := &k.values[j], &k.origins[j]
		value[0], value[1], value[2] = narrowEdge(origin[0]+offset0), narrowEdge(origin[1]+offset1), narrowEdge(origin[2]+offset2)
	}
}

func narrowEdge(value fixed) int32 { return int32(min(max(value, -farFromEdge), farFromEdge)) }

// addBlock puts the covered pixels of the block that starts at (x, y) into the batch.
func (w *Walker) addBlock(t *Triangle, x, y int, pixels uint64) {
	b, k, lanes := &w.batch, &w.blocks, pixels
	if w.quads {
		lanes = (pixels | pixels>>1 | pixels>>2 | pixels>>3) & firstOfEachQuad * 0xF
	}
	count, overlaps := bits.OnesCount64(lanes), k.taken.add(x, y, k.covered)
	if overlaps || b.Lanes+count > len(b.X) {
		w.flush()
		k.taken.add(x, y, k.covered)
	}
	first := b.Lanes
	w.extend(t, count)
	simd.Expand(b.X[first:], b.Y[first:], b.Pixel[first:], lanes, uint32(x), uint32(y), uint32(w.width))
	for j, covered := range k.covered {
		b.Covered[j].AddBits(first, simd.Compress(covered, lanes))
	}
	if w.quads {
		for helpers := simd.Compress(^pixels, lanes); helpers != 0; helpers &= helpers - 1 {
			b.Pixel[first+bits.TrailingZeros64(helpers)] = Nowhere
		}
	}
}
