package glsl_test

import (
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/glsl"
)

func block(types ...*glsl.Type) *glsl.Type {
	t := &glsl.Type{Kind: glsl.Struct}
	for _, member := range types {
		t.Fields = append(t.Fields, glsl.Field{Type: member})
	}
	return t
}

// The offsets follow from OpenGL 4.6, section 7.6.2.2. They count words, and the last is the end.
func TestMembersLieWhereTheStandardLayoutsPutThem(t *testing.T) {
	k := glsl.Keywords
	std140, std430, rows := glsl.Layout{Packing: glsl.Std140}, glsl.Layout{Packing: glsl.Std430}, glsl.Layout{Packing: glsl.Std430, RowMajor: true}
	for i, c := range []struct {
		layout glsl.Layout
		block  *glsl.Type
		want   []int
	}{
		{std140, block(k["float"], k["vec3"], k["float"], glsl.ArrayOf(k["float"], 2), k["mat2"]), []int{0, 4, 7, 8, 16, 24}},
		{std430, block(k["float"], glsl.ArrayOf(k["float"], 2), k["mat2"]), []int{0, 1, 4, 8}},
		{std430, block(k["float"], k["double"], k["dvec3"], k["float"], k["u64vec2"]), []int{0, 2, 8, 14, 16, 20}},
		{std430, block(k["dmat2x3"], k["dmat3x2"]), []int{0, 16, 28}},
		{rows, block(k["dmat2x3"], k["dmat3x2"]), []int{0, 16, 32}},
		{std140, block(glsl.ArrayOf(k["double"], 3), block(k["dvec4"], k["int"])), []int{0, 16, 32}},
		{std430, block(k["int"], k["sampler2D"], glsl.ArrayOf(k["image3D"], 2), k["int"]), []int{0, 2, 4, 8, 9}},
	} {
		if got := c.layout.FieldOffsets(c.block); !slices.Equal(got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, got, c.want)
		}
	}
	if got, want := rows.Offsets(nil, k["dmat2"], 0), []int{0, 1, 4, 5, 2, 3, 6, 7}; !slices.Equal(got, want) {
		t.Errorf("the words of a dmat2 by rows: got %v, want %v", got, want)
	}
}

func TestLongVectorsOfDoublesTakeTwoLocations(t *testing.T) {
	for name, want := range map[string]int{"vec4": 1, "mat3x2": 3, "dvec2": 1, "dvec3": 2, "dmat2x4": 4, "dmat4x2": 4, "sampler2D": 1} {
		if got := glsl.Locations(glsl.Keywords[name]); got != want {
			t.Errorf("%s: got %d, want %d", name, got, want)
		}
	}
}
