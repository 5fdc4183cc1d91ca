package pipeline

import (
	"runtime"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/assemble"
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
	strips     []assemble.Strip // of the record being assembled
	vertices   []vertex
	primitives []primitive
	outputs    []uint32            // the words of each vertex in turn
	projected  []raster.Projected  // by vertex
	slices     [][]raster.Triangle // what is left of each slice of the primitives
	triangles  []*raster.Triangle  // those of all slices, in order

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
	g := d.geometry
	count := (len(g.primitives) + sliceTriangles - 1) / sliceTriangles
	if missing := count - len(g.slices); missing > 0 {
		g.slices = append(g.slices, make([][]raster.Triangle, missing)...)
	}
	err := share(make([]struct{}, g.workers()), count, func(_ struct{}, slice int) error {
		first := slice * sliceTriangles
		end := min(first+sliceTriangles, len(g.primitives))
		triangles := slices.Grow(g.slices[slice][:0], end-first)
		var placed raster.Primitive
		for i := first; i < end; i++ {
			triangles = d.setUp(triangles, i, &placed)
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

// setUp appends what is left of a primitive after culling and clipping. Placed is room to work in.
func (d *draw) setUp(triangles []raster.Triangle, index int, placed *raster.Primitive) []raster.Triangle {
	g := d.geometry
	p := &g.primitives[index]
	if d.vertices.isProjected {
		a, b, c := &g.projected[p.vertices[0]], &g.projected[p.vertices[1]], &g.projected[p.vertices[2]]
		if a.IsInside && b.IsInside && c.IsInside {
			return d.Rasterizer.AddInside(triangles, int32(index), a, b, c)
		}
	}
	isKept := d.vertices.locate(placed, p)
	if !isKept {
		return triangles
	}
	return d.Rasterizer.Add(triangles, int32(index), placed)
}

// locate fills in what the rasterizer takes of a primitive, unless a cull distance drops it.
func (v *vertexStage) locate(placed *raster.Primitive, p *primitive) (kept bool) {
	floats := func(column int) [3]float32 {
		words := v.words(p, column)
		return [3]float32{arith.Float(words[0]), arith.Float(words[1]), arith.Float(words[2])}
	}
	for _, column := range v.placing.Culls {
		if distances := floats(column); max(distances[0], distances[1], distances[2]) < 0 {
			return false
		}
	}
	for corner, vertex := range p.vertices {
		words := v.geometry.outputs[int(vertex)*len(v.columns):]
		for axis, column := range v.placing.Position {
			placed.Positions[corner][axis] = arith.Float(words[column])
		}
	}
	placed.Distances = placed.Distances[:0]
	for _, column := range v.placing.Clips {
		placed.Distances = append(placed.Distances, floats(column))
	}
	if v.placing.PointSize >= 0 {
		placed.Size = floats(v.placing.PointSize)[0]
	}
	return true
}
