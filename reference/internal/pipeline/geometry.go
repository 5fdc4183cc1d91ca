package pipeline

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/raster"
)

const (
	// chunkTriangles are assembled before any is shaded: enough to fill the
	// batches of every tile, and a bound on memory.
	chunkTriangles = 1 << 14

	// recentVertices is how many ids are remembered, so that a vertex that triangles share is shaded once.
	recentVertices = 1 << 10

	// sliceTriangles are set up by one goroutine at a time.
	sliceTriangles = 1 << 10
)

// geometry is a chunk of a draw. Its memory serves every draw of a run.
type geometry struct {
	vertices   []vertex
	primitives []primitive
	outputs    []uint32            // the words of each vertex in turn
	projected  []raster.Projected  // by vertex
	slices     [][]raster.Triangle // what is left of each slice of the primitives
	triangles  []*raster.Triangle  // those of all slices, in order
	bins       [][]*raster.Triangle
	tiles      []int32 // those whose bins are not empty

	recent [recentVertices]recentVertex // by the low bits of an id
	epoch  uint64                       // rises with each instance and chunk, which makes the recent vertices stale
}

type recentVertex struct {
	id    uint32
	index int32
	epoch uint64
}

type primitive struct {
	vertices   [3]int32
	id, serial uint32
}

func (g *geometry) reset() {
	g.epoch++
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
	g := &d.geometry
	p := &g.primitives[index]
	a, b, c := &g.projected[p.vertices[0]], &g.projected[p.vertices[1]], &g.projected[p.vertices[2]]
	if a.IsInside && b.IsInside && c.IsInside && len(d.vertices.culls) == 0 {
		return d.rasterizer.AddInside(triangles, int32(index), a, b, c)
	}
	var positions [3][4]float32
	if !d.vertices.locate(&positions, p) {
		return triangles
	}
	return d.rasterizer.Add(triangles, int32(index), &positions)
}

// locate fills in the positions of a primitive, unless a cull distance drops it.
func (v *vertexStage) locate(positions *[3][4]float32, p *primitive) (kept bool) {
	for _, column := range v.culls {
		if distances := v.words(p, column); max(arith.Float(distances[0]), arith.Float(distances[1]), arith.Float(distances[2])) < 0 {
			return false
		}
	}
	for corner, vertex := range p.vertices {
		words := v.geometry.outputs[int(vertex)*len(v.columns):]
		for axis, column := range v.position {
			positions[corner][axis] = arith.Float(words[column])
		}
	}
	return true
}

// checkPlaces reports a triangle that a driver may put anywhere. One with two equal
// vertices has no area wherever they go, and is a common way to draw nothing.
func (d *draw) checkPlaces() {
	same := func(a, b [4]float32) bool {
		return slices.EqualFunc(a[:], b[:], func(x, y float32) bool { return x == y || arith.Word(x) == arith.Word(y) })
	}
	for i := range d.geometry.primitives {
		var at [3][4]float32
		p := &d.geometry.primitives[i]
		if d.vertices.locate(&at, p) && d.rasterizer.HasNoPlace(&at) && !same(at[0], at[1]) && !same(at[1], at[2]) && !same(at[2], at[0]) {
			d.watcher.Fault("RAS-3", "a triangle reaches (0, 0, 0, 0) or has a position that is not finite, so a driver may draw it anywhere",
				"to drop a triangle, give all its vertices one position, or use gl_CullDistance", fmt.Sprintf("triangle %d has the positions %v", p.serial, at))
			return
		}
	}
}
