package raster

import (
	"image"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/simd"
)

// Lanes is the most fragments in a batch.
const Lanes = 1024

// Nowhere is the position of a lane without a pixel. No image reaches it.
const Nowhere = 1 << 29

// A Batch is fragments of distinct pixels, or with [Walker.AnyOrder] of distinct samples,
// so that their order cannot matter. A lane may cover no sample.
type Batch struct {
	Lanes   int
	X, Y    simd.Register
	Pixel   simd.Register // y·width + x
	Runs    []Run
	Covered []simd.Mask // for each point of the rasterizer

	patches []simd.Patch // the runs, as the kernels read them
}

// A Run is the lanes from First up to End, all of one triangle.
type Run struct {
	First, End int
	Triangle   *Triangle
}

// Clone returns a copy that outlives the walk.
func (b *Batch) Clone() *Batch {
	lanes := simd.RoundUp(b.Lanes)
	clone := func(r simd.Register) simd.Register { return append(newRegister(lanes)[:0], r[:lanes]...) }
	return &Batch{
		Lanes: b.Lanes, X: clone(b.X), Y: clone(b.Y), Pixel: clone(b.Pixel),
		Runs: slices.Clone(b.Runs), Covered: CloneMasks(b.Covered), patches: slices.Clone(b.patches),
	}
}

func newRegister(lanes int) simd.Register { return make(simd.Register, lanes, lanes+simd.Spare) }

// NewMasks returns an empty set of lanes for each sample.
func NewMasks(samples, lanes int) []simd.Mask {
	return slices.Collect(slices.Chunk(simd.NewMask(samples*lanes), lanes/64))
}

// CloneMasks copies a set of lanes for each sample.
func CloneMasks(masks []simd.Mask) []simd.Mask {
	clone := NewMasks(len(masks), 64*len(masks[0]))
	for sample, mask := range masks {
		copy(clone[sample], mask)
	}
	return clone
}

// A Walker turns the triangles of a tile into batches, keeping their order within each pixel.
type Walker struct {
	*Rasterizer

	// AnyOrder is for a shader that cannot tell which fragments share a batch. It allows faster walks.
	AnyOrder bool

	width int
	quads bool
	emit  func(*Batch)

	stopped  bool
	batch    Batch
	tile     image.Rectangle
	occupied simd.Mask // the tile's pixels that the batch has
	spans    [2][]span // of a row or two, for each point

	inBlocks bool // the batch has been filled from blocks, and not from rows
	blocks   blocks
}

// Reset prepares a walker for a draw on a framebuffer of some width, in batches
// of up to some lanes, a multiple of 64. With quads, every four lanes are a
// square of pixels, covered or not.
func (w *Walker) Reset(r *Rasterizer, width, lanes int, quads bool, emit func(*Batch)) {
	w.Rasterizer, w.width, w.quads, w.emit = r, width, quads, emit
	if samples := len(r.points); samples != len(w.batch.Covered) || lanes != len(w.batch.X) {
		w.batch = Batch{X: newRegister(lanes), Y: newRegister(lanes), Pixel: newRegister(lanes), Covered: NewMasks(samples, lanes)}
		w.spans = [2][]span{make([]span, samples), make([]span, samples)}
	}
	w.blocks.reset(len(r.points))
}

// Walk emits the fragments of some triangles within a tile, whose corner has even coordinates.
func (w *Walker) Walk(tile image.Rectangle, triangles []*Triangle) {
	w.tile = tile
	words := (tile.Dx()*tile.Dy() + 63) / 64
	w.occupied = slices.Grow(w.occupied[:0], words)[:words]
	w.blocks.taken.startTile(tile, len(w.points))
	w.stopped = false
	for _, t := range triangles {
		if w.stopped {
			break
		}
		area, inBlocks := t.Bounds.Intersect(tile), w.suitsBlocks(t)
		if inBlocks != w.inBlocks { // the two walks note apart what the batch holds
			w.flush()
			w.inBlocks = inBlocks
		}
		if inBlocks {
			w.walkBlocks(t, area)
			continue
		}
		if w.quads {
			for y := area.Min.Y &^ 1; y < area.Max.Y; y += 2 {
				w.walkQuads(t, area, y)
			}
			continue
		}
		for y := area.Min.Y; y < area.Max.Y; y++ {
			w.walkRow(t, area, y)
		}
	}
	w.flush()
}

// Stop ends the walk in progress before its next triangle.
func (w *Walker) Stop() { w.stopped = true }

// cover finds a row's span for each point, and returns their hull.
func (w *Walker) cover(spans []span, t *Triangle, area image.Rectangle, y int) span {
	hull := span{area.Max.X, area.Min.X}
	if y < area.Min.Y || y >= area.Max.Y {
		clear(spans)
		return hull
	}
	for i, p := range w.points {
		spans[i] = t.narrow(span{area.Min.X, area.Max.X}, y, p)
		if spans[i].left < spans[i].right {
			hull = span{min(hull.left, spans[i].left), max(hull.right, spans[i].right)}
		}
	}
	return hull
}

func (w *Walker) inTile(x, y int) int { return (y-w.tile.Min.Y)*w.tile.Dx() + x - w.tile.Min.X }

func (w *Walker) walkRow(t *Triangle, area image.Rectangle, y int) {
	b, hull := &w.batch, w.cover(w.spans[0], t, area, y)
	for x := hull.left; x < hull.right; {
		place := w.inTile(x, y)
		if b.Lanes == len(b.X) || w.occupied.CountRange(place, place+hull.right-x) > 0 {
			w.flush()
		}
		first, count := b.Lanes, min(hull.right-x, len(b.X)-b.Lanes)
		w.occupied.AddRange(place, place+count)
		w.extend(t, count)
		if count >= simd.Group {
			simd.Ramp(b.X[first:b.Lanes], uint32(x), 1)
			simd.Fill(b.Y[first:b.Lanes], uint32(y))
			simd.Ramp(b.Pixel[first:b.Lanes], uint32(y*w.width+x), 1)
		} else {
			for i := range count {
				b.X[first+i], b.Y[first+i], b.Pixel[first+i] = uint32(x+i), uint32(y), uint32(y*w.width+x+i)
			}
		}
		for i, s := range w.spans[0] {
			if left, right := max(s.left, x), min(s.right, x+count); left < right {
				b.Covered[i].AddRange(first+left-x, first+right-x)
			}
		}
		x += count
	}
}

func (w *Walker) walkQuads(t *Triangle, area image.Rectangle, y int) {
	b, lower, upper := &w.batch, w.cover(w.spans[0], t, area, y), w.cover(w.spans[1], t, area, y+1)
	for x := min(lower.left, upper.left) &^ 1; x < max(lower.right, upper.right); x += 2 {
		var coverage [4]uint64
		for corner := range coverage {
			for i, s := range w.spans[corner>>1] {
				if s.left <= x+corner&1 && x+corner&1 < s.right {
					coverage[corner] |= 1 << i
				}
			}
		}
		if coverage == [4]uint64{} {
			continue
		}
		if b.Lanes == len(b.X) || w.occupied.Has(w.inTile(x, y)) {
			w.flush()
		}
		w.occupied.Add(w.inTile(x, y))
		first := b.Lanes
		w.extend(t, len(coverage))
		for corner, samples := range coverage {
			lane, x, y := first+corner, x+corner&1, y+corner>>1
			b.X[lane], b.Y[lane], b.Pixel[lane] = uint32(x), uint32(y), uint32(y*w.width+x)
			if samples == 0 {
				b.Pixel[lane] = Nowhere
			}
			for i := range w.points {
				if samples>>i&1 != 0 {
					b.Covered[i].Add(lane)
				}
			}
		}
	}
}

func (w *Walker) extend(t *Triangle, lanes int) {
	b := &w.batch
	if last := len(b.Runs) - 1; last >= 0 && b.Runs[last].Triangle == t {
		b.Runs[last].End += lanes
	} else {
		b.Runs = append(b.Runs, Run{b.Lanes, b.Lanes + lanes, t})
	}
	b.Lanes += lanes
}

func (w *Walker) flush() {
	b := &w.batch
	if b.Lanes == 0 {
		return
	}
	for lane := b.Lanes; lane < simd.RoundUp(b.Lanes); lane++ { // or a vector store could touch another tile
		b.X[lane], b.Y[lane], b.Pixel[lane] = Nowhere, Nowhere, Nowhere
	}
	b.patches = slices.Grow(b.patches[:0], len(b.Runs))[:len(b.Runs)]
	for i, run := range b.Runs {
		patch := &b.patches[i]
		patch.First, patch.End, patch.Surface = int32(run.First), int32(run.End), &run.Triangle.surface
	}
	w.emit(b)
	b.Lanes, b.Runs = 0, b.Runs[:0]
	if w.inBlocks {
		w.blocks.taken.clear()
	} else {
		clear(w.occupied)
	}
	for _, mask := range b.Covered {
		clear(mask)
	}
}
