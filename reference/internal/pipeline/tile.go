package pipeline

import (
	"cmp"
	"context"
	"image"
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/scene"
)

const (
	// A row of a usual tile is one batch, and a tile of 4 samples stays in the second-level cache.
	tileHeight = 16

	// A layer of a small tile is one batch, so that neighbouring batches overlap
	// and their order can show.
	smallTileWidth = 16

	// Where the batches cannot show, small triangles on a large target get tiles that fewer of them straddle.
	squatTileWidth, squatTileHeight = 256, 64

	// parallelPixels is the least area of triangles that is worth starting goroutines for.
	parallelPixels = 1 << 15

	// maxBinned bounds the memory that large triangles on a large target take.
	maxBinned = 1 << 21
)

// shadeTiles sorts the triangles into tiles and shades each tile's in order.
func (d *draw) shadeTiles(ctx context.Context) error {
	if depth := d.Framebuffer.Depth; depth != nil && d.Profile.Doubts != scene.NoPush && depth.DepthErrors == nil {
		depth.DepthErrors = make([]float32, len(depth.Words))
	}
	g, bins, size := d.geometry, &d.bins, image.Pt(d.fragments.lanes, tileHeight)
	if d.fragments.reorders {
		size.X = smallTileWidth
	} else if d.fragments.anyOrder && d.fragments.lanes == raster.Lanes && g.hasSmallTriangles() {
		size = image.Pt(squatTileWidth, squatTileHeight)
	}
	columns, rows := (d.call.Width+size.X-1)/size.X, (d.call.Height+size.Y-1)/size.Y
	for first := 0; first < len(g.triangles); {
		var pixels int
		first, pixels = bins.fill(g.triangles, first, size, columns, rows)
		d.sweeps++
		machine.Reorder(bins.tiles, &d.Profile, d.sweeps)
		shaders := []*shader{d.shader(0)}
		isNarrated := d.inquiry != nil && d.inquiry.narration != nil // a narration ends the run at the batch after its own
		if pixels >= parallelPixels && !isNarrated && d.tilesAreIndependent() {
			for len(shaders) < min(runtime.GOMAXPROCS(0), len(bins.tiles)) {
				shaders = append(shaders, d.shader(len(shaders)))
			}
		}
		err := share(shaders, len(bins.tiles), func(s *shader, i int) error {
			tile := int(bins.tiles[i])
			corner := image.Pt(tile%columns*size.X, tile/columns*size.Y)
			return s.shadeTile(ctx, image.Rectangle{corner, corner.Add(size)}, bins.triangles[tile], uint64(d.sweeps)<<32|uint64(i))
		})
		if err != nil {
			return err
		}
		for _, s := range shaders {
			d.queries.samples, s.passed = d.queries.samples+s.passed, 0
		}
	}
	return nil
}

// hasSmallTriangles judges by a few of them. Wide ones are better off with long rows, which lie together in memory.
func (g *geometry) hasSmallTriangles() bool {
	const looks = 8
	for i := 0; i < len(g.triangles); i += len(g.triangles)/looks + 1 {
		if g.triangles[i].Bounds.Dx() > squatTileWidth {
			return false
		}
	}
	return true
}

// share hands out jobs in order to workers that run at once. A worker's panic
// reaches the caller, as it would with one worker.
func share[Worker any](workers []Worker, jobs int, do func(Worker, int) error) error {
	if len(workers) == 1 { // as for any small draw, which should not pay for goroutines
		for job := range jobs {
			if err := do(workers[0], job); err != nil {
				return err
			}
		}
		return nil
	}
	var next atomic.Int64
	errs, panics := make([]error, len(workers)), make([]any, len(workers))
	work := func(worker int) {
		for job := int(next.Add(1) - 1); job < jobs && errs[worker] == nil; job = int(next.Add(1) - 1) {
			errs[worker] = do(workers[worker], job)
		}
	}
	var wait sync.WaitGroup
	for worker := 1; worker < len(workers); worker++ {
		wait.Go(func() {
			defer func() { panics[worker] = recover() }()
			work(worker)
		})
	}
	work(0)
	wait.Wait()
	if cause := cmp.Or(panics...); cause != nil {
		panic(cause)
	}
	return cmp.Or(errs...)
}

// bins sort triangles into tiles. Their memory serves every draw of a run.
type bins struct {
	triangles [][]*raster.Triangle // by tile
	tiles     []int32              // those that have any
}

// fill lists the triangles, from the first on, whose bounds touch each tile. It
// returns where it stopped, and the area of the bounds. A tile's sides are powers of two.
func (b *bins) fill(triangles []*raster.Triangle, first int, size image.Point, columns, rows int) (end, pixels int) {
	for _, tile := range b.tiles {
		b.triangles[tile] = b.triangles[tile][:0]
	}
	b.tiles = b.tiles[:0]
	if missing := columns*rows - len(b.triangles); missing > 0 {
		b.triangles = append(b.triangles, make([][]*raster.Triangle, missing)...)
	}
	binned, columnShift, rowShift := 0, bits.TrailingZeros(uint(size.X)), bits.TrailingZeros(uint(size.Y))
	for end = first; end < len(triangles) && binned < maxBinned; end++ {
		bounds := &triangles[end].Bounds
		pixels += bounds.Dx() * bounds.Dy()
		for row := bounds.Min.Y >> rowShift; row*size.Y < bounds.Max.Y; row++ {
			for column := bounds.Min.X >> columnShift; column*size.X < bounds.Max.X; column++ {
				tile := row*columns + column
				if len(b.triangles[tile]) == 0 {
					b.tiles = append(b.tiles, int32(tile))
				}
				b.triangles[tile], binned = append(b.triangles[tile], triangles[end]), binned+1
			}
		}
	}
	slices.Sort(b.tiles)
	return end, pixels
}

// tilesAreIndependent reports whether no memory that changes during the draw,
// shadows included, is touched from two pixels.
func (d *draw) tilesAreIndependent() bool {
	if d.detector != nil && (d.detector.IsSequential() || len(d.feedback) > 0) {
		return false
	}
	if d.fragment == nil {
		return true
	}
	code := d.code(d.fragment)
	own := OwnPixel(code.Program)
	return !slices.ContainsFunc(code.Body, func(in ir.Instr) bool {
		if in.Site == nil {
			return false
		}
		isOwn := in.Site.Space == ir.ImageSpace && !d.fragment.PixelCenterInteger && own[0][in.Args[2]] && own[1][in.Args[3]]
		return slices.ContainsFunc(d.Resources(in.Site), func(name string) bool {
			shadow := d.resources[name].Shadow
			changes := d.writes[name] != 0 || shadow != nil && shadow.KeepsReads
			return changes && !isOwn || slices.Contains(d.call.Attachments(), name)
		})
	})
}

// OwnPixel returns the values that are the column and the row of the fragment's pixel.
func OwnPixel(p *ir.Program) [2]map[ir.Value]bool {
	var own [2]map[ir.Value]bool
	for axis := range own {
		own[axis] = map[ir.Value]bool{}
		floats := map[ir.Value]bool{}
		for _, input := range p.Inputs {
			floats[input.Value] = input.Variable.Name == "gl_FragCoord" && input.Index == axis
		}
		for _, in := range p.Body {
			if in.Op == ir.Compute && floats[in.Args[0]] {
				floats[in.Result], own[axis][in.Result] = in.Fn == arith.Floor, in.Fn == arith.FToS || in.Fn == arith.FToU
			}
		}
	}
	return own
}
