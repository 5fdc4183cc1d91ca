package tracker

import (
	"encoding/binary"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

func (d *drawCall) hasPolygons() bool { return oneOf(d.mode, gl.QUADS, gl.QUAD_STRIP, gl.POLYGON) }

// triangulate replaces quads and polygons by indexed triangles that have the same provoking vertex.
func (t *Tracker) triangulate(d *drawCall, runs []run) {
	const mostVertices = 1 << 22
	var indices []uint32
	size, total := int(d.IndexType.Bits/8), 0
	for i, r := range runs {
		total += r.count
		if total > mostVertices {
			t.gap("its quads or polygons have more than %d vertices", mostVertices)
		}
		var content []byte
		if size > 0 {
			content = t.indexBytes(r, size)
		}
		start := len(indices)
		var vertices []uint32
		for v := range r.count {
			var word [4]byte
			copy(word[:size], content[v*size:])
			index := binary.LittleEndian.Uint32(word[:])
			switch {
			case size == 0:
				vertices = append(vertices, uint32(r.first+v))
			case d.Restart != nil && (d.Restart.Fixed && index == d.IndexType.Mask() || !d.Restart.Fixed && index == d.Restart.Index):
				indices, vertices = appendTriangles(indices, d.mode, vertices, t.ungated.FirstProvokes), nil
			default:
				vertices = append(vertices, index)
			}
		}
		indices = appendTriangles(indices, d.mode, vertices, t.ungated.FirstProvokes)
		runs[i].first, runs[i].count = start, len(indices)-start
	}
	d.Indices, d.IndexType, d.Restart = t.callBuffer("indices", scene.Words(indices).Bytes()), scene.Uint, nil
}

func appendTriangles(indices []uint32, mode gl.Enum, v []uint32, firstProvokes bool) []uint32 {
	// fan adds a polygon whose first vertex provokes.
	fan := func(polygon ...uint32) {
		for i := 2; i < len(polygon); i++ {
			if firstProvokes {
				indices = append(indices, polygon[0], polygon[i-1], polygon[i])
			} else {
				indices = append(indices, polygon[i-1], polygon[i], polygon[0])
			}
		}
	}
	step, order := 4, [4]int{3, 0, 1, 2}
	switch {
	case mode == gl.POLYGON:
		fan(v...)
		return indices
	case mode == gl.QUAD_STRIP && firstProvokes:
		step, order = 2, [4]int{0, 1, 3, 2}
	case mode == gl.QUAD_STRIP:
		step, order = 2, [4]int{3, 2, 0, 1}
	case firstProvokes:
		order = [4]int{0, 1, 2, 3}
	}
	for ; len(v) >= 4; v = v[step:] {
		fan(v[order[0]], v[order[1]], v[order[2]], v[order[3]])
	}
	return indices
}
