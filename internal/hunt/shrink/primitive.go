package shrink

import (
	"cmp"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// A primitive is the vertex ids of a point, a line or a triangle, without the base vertex.
type primitive []int

// separate gives the topology that draws each primitive by itself, by its number of vertices.
var separate = [...]scene.Topology{1: scene.Points, 2: scene.Lines, 3: scene.Triangles}

// corners returns the number of vertices in a primitive.
func corners(topology scene.Topology) int {
	switch topology {
	case scene.Points:
		return 1
	case scene.Lines, scene.LineStrip, scene.LineLoop:
		return 2
	}
	return 3
}

// vertexRuns returns the vertex ids of a direct draw, cut at each primitive restart.
func vertexRuns(s *scene.Scene, d *scene.Draw) (runs [][]int) {
	v := d.Vertices
	if d.Indirect != nil || v.Count > 3*mostItems {
		return nil
	}
	id, restart := func(i int) int { return v.First + i }, -1
	if b := s.Buffers[d.Indices]; b != nil {
		number, content := s.IndexType(d), b.Initial()
		indices := &scene.Buffer{Record: []scene.Number{number}, Length: v.First + v.Count}
		if indices.Size() > b.Size() {
			return nil
		}
		id = func(i int) int { return int(indices.Get(content, v.First+i)) }
		if d.Restart != nil {
			restart = int(d.Restart.Index)
		}
		if d.Restart != nil && d.Restart.Fixed {
			restart = int(number.Mask())
		}
	}
	runs = [][]int{nil}
	for i := range v.Count {
		if id(i) == restart {
			runs = append(runs, nil)
		} else {
			runs[len(runs)-1] = append(runs[len(runs)-1], id(i))
		}
	}
	return runs
}

// primitives assembles the primitives of a direct draw. Each keeps its winding and its last vertex.
func primitives(s *scene.Scene, d *scene.Draw) (list []primitive) {
	size := corners(d.Topology)
	for _, ids := range vertexRuns(s, d) {
		for i := size - 1; i < len(ids); i++ {
			switch {
			case d.Topology == scene.TriangleFan:
				list = append(list, primitive{ids[0], ids[i-1], ids[i]})
			case d.Topology == scene.TriangleStrip:
				list = append(list, primitive{ids[i-2+i%2], ids[i-1-i%2], ids[i]})
			case d.Topology != separate[size] || (i+1)%size == 0:
				list = append(list, ids[i+1-size:i+1])
			}
		}
		if d.Topology == scene.LineLoop && len(ids) > 1 {
			list = append(list, primitive{ids[len(ids)-1], ids[0]})
		}
	}
	return list
}

// setPrimitives makes a draw draw some primitives, through indices unless their vertices are in a row.
func setPrimitives(s *scene.Scene, step int, list []primitive) {
	d := s.Steps[step].Draw
	var ids scene.Words
	inRow := true
	for _, id := range slices.Concat(list...) {
		inRow = inRow && id == list[0][0]+len(ids)
		ids = append(ids, uint32(id))
	}
	switch {
	case len(list) == 0:
		return
	case inRow && d.Indices == "":
		d.Vertices.First = list[0][0]
	default:
		d.Indices, d.Vertices.First = replacementName(s, step, cmp.Or(d.Indices, "indices")), 0
		s.Buffers[d.Indices] = wordBuffer(ids)
	}
	d.Topology, d.Vertices.Count = separate[len(list[0])], len(ids)
	d.IndexType, d.Restart = scene.Number{}, nil
}

func (k *shrinker) dropPrimitives() {
	const fewPrimitives = 64
	for i, step := range k.best.Steps {
		if step.Draw == nil {
			continue
		}
		thin(k, primitives(k.best, step.Draw), func(s *scene.Scene, rest []primitive) { setPrimitives(s, i, rest) })
		d := k.best.Steps[i].Draw
		if list := primitives(k.best, d); len(list) > 0 && len(list) <= fewPrimitives && isScattered(d) {
			k.try(func(s *scene.Scene) { gather(s, i, list) })
			k.gatherPulled(i)
		}
	}
}

// isScattered reports whether a draw is indexed, or skips vertices at the start of its buffers.
func isScattered(d *scene.Draw) bool {
	startsLate := func(a scene.Attribute) bool { return a.Divisor == 0 && a.Offset >= a.Stride }
	return d.Indices != "" || d.Vertices.First > 0 || slices.ContainsFunc(slices.Collect(maps.Values(d.Attributes)), startsLate)
}

// gather copies the attributes of some primitives into buffers of their own, and draws those as arrays.
func gather(s *scene.Scene, step int, list []primitive) {
	d, ids := s.Steps[step].Draw, slices.Concat(list...)
	for _, name := range keys(d.Attributes) {
		a := d.Attributes[name]
		if a.Divisor != 0 {
			continue
		}
		elements := a.Components
		if a.Packing != "" {
			elements = 1
		}
		from := s.Buffers[a.Buffer].Initial().Bytes()
		to := &scene.Buffer{Record: []scene.Number{a.Type}, Length: len(ids) * elements}
		to.Data = to.Initial()
		size := to.Offset(elements)
		for i, id := range ids {
			if at := a.Offset + (id+d.Vertices.BaseVertex)*a.Stride; 0 <= at && at+size <= len(from) {
				copy(to.Data.Bytes()[i*size:], from[at:at+size])
			}
		}
		a.Buffer, a.Offset, a.Stride = replacementName(s, step, a.Buffer), 0, size
		d.Attributes[name], s.Buffers[a.Buffer] = a, to
	}
	d.Indices, d.IndexType, d.Restart, d.Topology = "", scene.Number{}, nil, separate[len(list[0])]
	d.Vertices.Count, d.Vertices.First, d.Vertices.BaseVertex = len(ids), 0, 0
}

// gatherPulled is [gather] for vertices that a shader reads from a buffer by
// gl_VertexID. It has to guess the buffer, and the words in a vertex.
func (k *shrinker) gatherPulled(step int) {
	d := k.best.Steps[step].Draw
	list := primitives(k.best, d)
	if len(list) == 0 {
		return
	}
	for _, block := range keys(d.Bind) {
		b := k.best.Buffers[d.Bind[block]]
		for words := 4; words >= 2 && b != nil && len(b.Record) == 1 && b.Record[0].Bits == 32 && (d.Indices != "" || d.Vertices.First > 0); words-- {
			gathered := k.try(func(s *scene.Scene) {
				draw := s.Steps[step].Draw
				draw.Attributes = maps.Collect(maps.All(draw.Attributes))
				draw.Attributes[block] = scene.Attribute{Buffer: d.Bind[block], Type: b.Record[0], Components: words, Stride: 4 * words}
				delete(draw.Bind, block)
				gather(s, step, list)
				draw.Bind[block] = draw.Attributes[block].Buffer
				delete(draw.Attributes, block)
			})
			if gathered {
				return
			}
		}
	}
}
