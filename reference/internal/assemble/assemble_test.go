package assemble

import (
	"math"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

func primitivesOf(topology scene.Topology, vertices uint32, firstProvokes bool) (a *Assembler, all [][3]uint32) {
	a = New(nil, &scene.Draw{Topology: topology, State: scene.State{FirstProvokes: firstProvokes}})
	for _, strip := range a.Strips(nil, &Record{Count: vertices, Instances: 1}, nil) {
		for i := range strip.Primitives {
			first, second, third := a.Primitive(&strip, i)
			all = append(all, [3]uint32{first, second, third})
		}
	}
	return a, all
}

// The values are those of table 13.2, counted from 0, for five vertices.
func TestProvokingVertices(t *testing.T) {
	for topology, want := range map[scene.Topology][2][]uint32{
		scene.Points:        {{0, 1, 2, 3, 4}, {0, 1, 2, 3, 4}},
		scene.Lines:         {{0, 2}, {1, 3}},
		scene.LineStrip:     {{0, 1, 2, 3}, {1, 2, 3, 4}},
		scene.LineLoop:      {{0, 1, 2, 3, 4}, {1, 2, 3, 4, 0}},
		scene.Triangles:     {{0}, {2}},
		scene.TriangleStrip: {{0, 1, 2}, {2, 3, 4}},
		scene.TriangleFan:   {{1, 2, 3}, {2, 3, 4}},
	} {
		for convention, want := range want {
			a, primitives := primitivesOf(topology, 5, convention == 0)
			var got []uint32
			for _, corners := range primitives {
				got = append(got, corners[a.Provoking])
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s, convention %d: got %v, want %v", topology, convention, got, want)
			}
		}
	}
}

func TestTheProvokingVertexKeepsTheWinding(t *testing.T) {
	for _, topology := range []scene.Topology{scene.TriangleStrip, scene.TriangleFan} {
		_, first := primitivesOf(topology, 6, true)
		_, last := primitivesOf(topology, 6, false)
		for i, c := range last {
			if !slices.Contains([][3]uint32{c, {c[1], c[2], c[0]}, {c[2], c[0], c[1]}}, first[i]) {
				t.Errorf("%s: %v is no rotation of %v", topology, first[i], c)
			}
		}
	}
}

func TestRestartSplitsARecordAndLooksNoFurtherThanTheBuffer(t *testing.T) {
	indices := []uint32{9, 0xFF, 0, 1, 2, 0xFF, 0xFF, 3, 0xFF, 4, 5, 6}
	s := &scene.Scene{Buffers: map[string]*scene.Buffer{"i": {Record: []scene.Number{scene.Ubyte}, Length: len(indices)}}}
	a := New(s, &scene.Draw{Topology: scene.LineLoop, Indices: "i", Restart: &scene.Restart{Fixed: true}})
	got := a.Strips(nil, &Record{First: 1, Count: math.MaxUint32, Instances: 1}, func(element int) uint32 { return indices[element] })
	if want := []Strip{{2, 3, 3}, {9, math.MaxUint32 - 8, math.MaxUint32 - 8}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestComponents(t *testing.T) {
	packed := scene.Attribute{Type: scene.Uint, Components: 4, Packing: scene.Int2101010, Normalized: true, BGRA: true}
	shorts := scene.Attribute{Type: scene.Ushort, Components: 3}
	for _, test := range []struct {
		attribute scene.Attribute
		component int
		want      Component
	}{
		{packed, 0, Component{scene.Number{Encoding: scene.Snorm, Bits: 10}, 0, 4, 20, 4}},
		{packed, 3, Component{scene.Number{Encoding: scene.Snorm, Bits: 2}, 0, 4, 30, 4}},
		{shorts, 2, Component{scene.Ushort, 4, 2, 0, 6}},
		{shorts, 3, Component{}},
	} {
		if got, ok := ComponentOf(&test.attribute, test.component); got != test.want || ok != (test.want != Component{}) {
			t.Errorf("component %d of %+v: got %+v, want %+v", test.component, test.attribute, got, test.want)
		}
	}
}
