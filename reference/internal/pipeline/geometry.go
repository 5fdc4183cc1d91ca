package pipeline

import (
	"runtime"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/raster"
)

const (
	// chunkTriangles are assembled before any is shaded: enough to fill the
	// batches of every tile, and a bound on memory.
	chunkTriangles = 1 << 14

	// sliceTriangles are set up by one goroutine at a time.
	sliceTriangles = 1 << 10
)

// geometry is a chunk of a draw. Its memory serves every draw of a run.
type geometry struct {
	vertices   []vertex
	primitives []primitive
	outputs    []uint32            // the words of each vertex in turn
	slices     [][]raster.Triangle // what is left of each slice of the primitives
	triangles  []*raster.Triangle  // those of all slices, in order
	bins       [][]*raster.Triangle
	tiles      []int32 // those whose bins are not empty
}

type primitive struct {
	vertices   [3]int32
	id, serial uint32
}

func (g *geometry) reset() {
	g.vertices, g.primitives, g.triangles = g.vertices[:0], g.primitives[:0], g.triangles[:0]
}

// workers returns how many goroutines the chunk is worth.
func (g *geometry) workers() int {
	return min(runtime.GOMAXPROCS(0), max(len(g.primitives)/sliceTriangles, 1))
}

func (d *draw) setUpTriangles() error {
	g := &d.geometry
	count := (len(g.primitives) + sliceTriangles - 1) / sliceTriangles
	if missing := count - len(g.slices); missing > 0 {
		g.slices = append(g.slices, make([][]raster.Triangle, missing)...)
	}
	err := share(make([]struct{}, g.workers()), count, func(_ struct{}, slice int) error {
		first := slice * sliceTriangles
		end := min(first+sliceTriangles, len(g.primitives))
		triangles := slices.Grow(g.slices[slice][:0], end-first)
		for i := first; i < end; i++ {
			triangles = d.setUp(triangles, i)
		}
		g.slices[slice] = triangles
		return nil
	})
	for _, triangles := range g.slices[:count] {
		for i := range triangles {
			g.triangles = append(g.triangles, &triangles[i])
		}
	}
	return err
}

// setUp appends what is left of a primitive after culling and clipping.
func (d *draw) setUp(triangles []raster.Triangle, index int) []raster.Triangle {
	g, v := &d.geometry, &d.vertices
	p := &g.primitives[index]
	for _, column := range v.culls {
		if distances := v.words(p, column); max(arith.Float(distances[0]), arith.Float(distances[1]), arith.Float(distances[2])) < 0 {
			return triangles
		}
	}
	var positions [3][4]float32
	for corner, vertex := range p.vertices {
		words := g.outputs[int(vertex)*len(v.columns):]
		for axis, column := range v.position {
			positions[corner][axis] = arith.Float(words[column])
		}
	}
	return d.rasterizer.Add(triangles, int32(index), &positions)
}
