package bounded

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/assemble"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/raster"
)

// A run for a few pixels would spend its time on the vertices of triangles that lie elsewhere.
// So triangles are first taken in clusters, and the vertex shader runs once for each, on inputs
// whose bounds hold those of all its vertices. The position then has a bound that holds them all
// too. If that lies clear of the pixels in question, no driver draws any of the cluster there.

const (
	// The corners of a cluster fit into the lanes of the vertex shader.
	clusterTriangles = 32

	// fewestClustered triangles are still cheaper to bound together than apart.
	fewestClustered = 4
)

// canCluster reports whether triangles that lie far from the focus may be left out unshaded.
// Only way 0 will do: any other would make one choice for all vertices of a cluster.
func (d *draw) canCluster() bool {
	v := &d.vertices
	return d.Way == 0 && !d.knowsNear && d.focus.region != everything && d.Rasterizer.Shape == raster.Triangles &&
		v.stage.Subgroups == 0 && !slices.ContainsFunc(v.steps, func(s step) bool { return s.Site != nil && s.Op != ir.Load })
}

// isFar reports whether no driver draws any of some primitives of a strip near the focus. Instance is any vertex of theirs.
func (d *draw) isFar(strip *assemble.Strip, first, end uint32, instance vertex) (bool, error) {
	v := &d.vertices
	v.cluster = v.cluster[:0]
	for i := first; i < end; i++ {
		a, b, c := d.Assembler.Primitive(strip, i)
		for _, corner := range [...]uint32{a, b, c} {
			instance.id = d.vertexID(&instance.record, strip.First+int(corner))
			recent := v.cluster[max(len(v.cluster)-recentCorners, 0):]
			if !slices.ContainsFunc(recent, func(other vertex) bool { return other.id == instance.id }) {
				v.cluster = append(v.cluster, instance)
			}
		}
	}
	for _, input := range v.Inputs {
		joined := interval.False
		if v.placesVertex[input.Value] {
			d.setVertexInput(input, v.cluster)
			joined = interval.JoinAll(v.lanesOf(input.Value)[:len(v.cluster)])
		}
		*v.value(input.Value, 0) = joined
	}
	v.start(0, interval.Many, interval.True)
	v.isForCluster = true
	err := v.run()
	v.isForCluster = false
	var position [4]raster.Range
	for axis, column := range v.Position {
		position[axis] = rangeOf(new(v.output(v.Outputs[column].Value, 0)))
	}
	return !d.focus.touches(d.Rasterizer.Extent(&position)), err
}

// recentCorners is how far back a vertex is looked for. One that is missed only costs time.
const recentCorners = 4

// markPlacing finds the values that gl_Position may depend on.
func (c *code) markPlacing() {
	c.placesVertex = make([]bool, c.Values)
	for _, output := range c.Outputs {
		c.placesVertex[output.Value] = c.placesVertex[output.Value] || output.Variable.Name == "gl_Position"
	}
	for _, s := range slices.Backward(c.steps) {
		// An instruction with no result steers, or sets a variable.
		if s.Results == 0 || slices.Contains(c.placesVertex[s.Result:][:s.Results], true) {
			for _, arg := range s.Args {
				c.placesVertex[arg] = true
			}
		}
	}
}
