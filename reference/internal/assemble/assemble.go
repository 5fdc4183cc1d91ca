// Package assemble says which vertices a draw transfers, which primitives they make, and
// where their attributes lie (OpenGL 4.6, chapter 10). It reads no memory itself, so the
// concrete and the bounded run share it.
package assemble

import "github.com/glcheck/glcheck/scene"

// A Record is one direct draw, or one record of an indirect one.
type Record struct {
	Index                    uint32 // gl_DrawID
	Count, First, Instances  uint32
	BaseVertex, BaseInstance uint32
}

// Direct returns the record of a direct draw.
func Direct(v scene.Vertices) Record {
	return Record{0, uint32(v.Count), uint32(v.First), uint32(v.Instances), uint32(v.BaseVertex), uint32(v.BaseInstance)}
}

// Indirect reads a record of four words, or of five if the draw has indices (10.4).
func Indirect(index int, words []uint32) Record {
	r := Record{Index: uint32(index), Count: words[0], Instances: words[1], First: words[2], BaseInstance: words[len(words)-1]}
	if len(words) == 5 {
		r.BaseVertex = words[3]
	}
	return r
}

// An Assembler joins the vertices of a draw into primitives.
type Assembler struct {
	// Corners is the number of vertices in a primitive.
	Corners int

	// Provoking is the corner that flat inputs come from (13.6).
	Provoking int

	// IndexSize is the bytes in an index, or 0 if the draw has none.
	IndexSize int

	topology     scene.Topology
	indices      int // in the buffer
	restarts     bool
	restartIndex uint32
}

// New returns the assembler of a draw.
func New(s *scene.Scene, draw *scene.Draw) *Assembler {
	a := &Assembler{Corners: Corners(draw.Topology), topology: draw.Topology}
	if !draw.State.FirstProvokes {
		a.Provoking = a.Corners - 1
	}
	if draw.Indices == "" {
		return a
	}
	number := s.IndexType(draw)
	a.IndexSize = int(number.Bits / 8)
	a.indices = s.Buffers[draw.Indices].Size() / a.IndexSize
	if restart := draw.Restart; restart != nil {
		a.restarts, a.restartIndex = true, restart.Index
		if restart.Fixed {
			a.restartIndex = number.Mask()
		}
	}
	return a
}

// Corners returns the number of vertices in a primitive of a topology.
func Corners(topology scene.Topology) int {
	switch topology {
	case scene.Points:
		return 1
	case scene.Lines, scene.LineStrip, scene.LineLoop:
		return 2
	default:
		return 3
	}
}

// SharesVertices reports whether one vertex can be in several primitives.
func (a *Assembler) SharesVertices() bool {
	return a.IndexSize > 0 || a.topology != scene.Triangles && a.topology != scene.Lines && a.topology != scene.Points
}

// A Strip is consecutive elements of a record with no restart among them. It has at least one primitive.
type Strip struct {
	First      int // its first element
	Count      uint32
	Primitives uint32
}

// Strips splits a record at the restart index (10.3.6), and appends the parts to a list.
// It asks only for indices that lie within their buffer.
func (a *Assembler) Strips(list []Strip, r *Record, index func(element int) uint32) []Strip {
	first, end := int(r.First), int(r.First)+int(r.Count)
	add := func(end int) {
		if primitives := a.primitives(uint32(end - first)); primitives > 0 {
			list = append(list, Strip{first, uint32(end - first), primitives})
		}
		first = end + 1
	}
	if r.Instances == 0 {
		return list
	}
	for element := first; a.restarts && element < min(end, a.indices); element++ {
		if index(element) == a.restartIndex {
			add(element)
		}
	}
	add(end)
	return list
}

func (a *Assembler) primitives(vertices uint32) uint32 {
	corners := uint32(a.Corners)
	switch {
	case vertices < corners:
		return 0
	case a.topology == scene.LineLoop:
		return vertices
	case a.topology == scene.LineStrip || a.topology == scene.TriangleStrip || a.topology == scene.TriangleFan:
		return vertices - corners + 1
	}
	return vertices / corners
}

// Primitive returns the corners of a strip's i-th primitive, counted from the strip's first
// element (10.1). A triangle's are rotated so that the provoking vertex is where
// [Assembler.Provoking] says. A line or a point repeats its first vertex to make three.
func (a *Assembler) Primitive(s *Strip, i uint32) (first, second, third uint32) {
	switch odd := i & 1; a.topology {
	case scene.Points:
		return i, i, i
	case scene.Lines:
		return 2 * i, 2*i + 1, 2 * i
	case scene.LineStrip, scene.LineLoop:
		return i, (i + 1) % s.Count, i
	case scene.TriangleStrip:
		if a.Provoking == 0 {
			return i, i + 1 + odd, i + 2 - odd
		}
		return i + odd, i + 1 - odd, i + 2
	case scene.TriangleFan:
		if a.Provoking == 0 {
			return i + 1, i + 2, 0
		}
		return 0, i + 1, i + 2
	default:
		return 3 * i, 3*i + 1, 3*i + 2
	}
}
