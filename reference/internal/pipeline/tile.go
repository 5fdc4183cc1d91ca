package pipeline

import (
	"cmp"
	"context"
	"image"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/raster"
)

var (
	// A row of a usual tile is one batch, and a tile of 4 samples stays in the second-level cache.
	usualTile = image.Pt(raster.Lanes, 16)

	// A layer of a small tile is one batch, so that neighbouring batches overlap
	// and their order can show.
	smallTile = image.Pt(16, 16)
)

// parallelPixels is the least area of triangles that is worth starting goroutines for.
const parallelPixels = 1 << 15

// shadeTiles sorts the triangles into tiles and shades each tile's in order.
func (d *draw) shadeTiles(ctx context.Context) error {
	g, size := &d.geometry, usualTile
	if d.fragments.reorders {
		size = smallTile
	}
	columns := (d.call.Width + size.X - 1) / size.X
	pixels := g.bin(size, columns, (d.call.Height+size.Y-1)/size.Y)
	machine.Reorder(g.tiles, &d.Profile, d.triangles)

	workers := 1
	if pixels >= parallelPixels && d.tilesAreIndependent() {
		workers = min(runtime.GOMAXPROCS(0), len(g.tiles))
	}
	var next atomic.Int64
	errs := make([]error, workers)
	work := func(worker int, s *shader) {
		for i := int(next.Add(1) - 1); i < len(g.tiles) && errs[worker] == nil; i = int(next.Add(1) - 1) {
			tile := int(g.tiles[i])
			corner := image.Pt(tile%columns*size.X, tile/columns*size.Y)
			errs[worker] = s.shadeTile(ctx, image.Rectangle{corner, corner.Add(size)}, g.bins[tile], uint64(d.triangles)<<32|uint64(i))
		}
	}
	var wait sync.WaitGroup
	for worker := 1; worker < workers; worker++ {
		s := d.shader(worker)
		wait.Go(func() { work(worker, s) })
	}
	work(0, d.shader(0))
	wait.Wait()
	return cmp.Or(errs...)
}

// bin lists the triangles whose bounds touch each tile, and returns the area of the bounds.
func (g *geometry) bin(size image.Point, columns, rows int) (pixels int) {
	for _, tile := range g.tiles {
		g.bins[tile] = g.bins[tile][:0]
	}
	g.tiles = g.tiles[:0]
	if missing := columns*rows - len(g.bins); missing > 0 {
		g.bins = append(g.bins, make([][]int32, missing)...)
	}
	for i := range g.triangles {
		bounds := g.triangles[i].Bounds
		pixels += bounds.Dx() * bounds.Dy()
		for row := bounds.Min.Y / size.Y; row*size.Y < bounds.Max.Y; row++ {
			for column := bounds.Min.X / size.X; column*size.X < bounds.Max.X; column++ {
				tile := row*columns + column
				if len(g.bins[tile]) == 0 {
					g.tiles = append(g.tiles, int32(tile))
				}
				g.bins[tile] = append(g.bins[tile], int32(i))
			}
		}
	}
	slices.Sort(g.tiles)
	return pixels
}

// tilesAreIndependent reports whether no memory that changes during the draw,
// shadows included, is touched from two pixels.
func (d *draw) tilesAreIndependent() bool {
	if d.fragment == nil {
		return true
	}
	code := d.code(d.fragment)
	own := ownPixel(code.Program)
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

// ownPixel returns the values that are the column and the row of the fragment's pixel.
func ownPixel(p *ir.Program) [2]map[ir.Value]bool {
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
