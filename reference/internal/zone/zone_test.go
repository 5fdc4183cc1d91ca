package zone_test

import (
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

func image(shape scene.Shape, layers, samples, levels int) *scene.Image {
	m := scene.NewImage(scene.RGBA8, 4, 2)
	m.Shape, m.Layers, m.Samples, m.Levels = shape, layers, samples, levels
	return m
}

func runs(boxes ...zone.Box) (list [][2]int) {
	for _, box := range boxes {
		for first, end := range box.Runs() {
			list = append(list, [2]int{first, end})
		}
	}
	return list
}

func TestBoxesCountCellsFromTheStartOfTheResource(t *testing.T) {
	array, volume := image(scene.Array, 3, 1, 3), image(scene.Volume, 4, 1, 3)
	for name, c := range map[string]struct{ got, want [][2]int }{
		"bytes":            {runs(zone.Bytes(5, 4)), [][2]int{{1, 3}}},
		"no bytes":         {runs(zone.Bytes(5, 0)), nil},
		"whole layers":     {runs(zone.Layers(array, scene.View{Layer: 1}, nil)), [][2]int{{8, 24}}},
		"a clipped region": {runs(zone.Surface(array, scene.View{Layer: 1}, &scene.Rect{X: 3, Y: -1, Width: 9, Height: 9})), [][2]int{{11, 12}, {15, 16}}},
		"samples":          {runs(zone.Surface(image(scene.Array, 2, 4, 1), scene.View{Layer: 1}, nil)), [][2]int{{32, 64}}},
		"levels":           {runs(zone.Levels(array, scene.View{Level: 1, Layer: 2})...), [][2]int{{28, 30}, {32, 33}}},
		"a volume shrinks": {runs(zone.Levels(volume, scene.View{})...), [][2]int{{0, 32}, {32, 36}, {36, 37}}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestLocateIsTheInverseOfCell(t *testing.T) {
	for _, m := range []*scene.Image{image(scene.Array, 3, 1, 3), image(scene.Array, 2, 4, 1), image(scene.Volume, 4, 1, 3)} {
		for cell := range m.Texels() {
			at := zone.Locate(m, cell)
			if got := zone.Surface(m, scene.View{Level: at.Level, Layer: at.Layer}, nil).Cell(at.X, at.Y, at.Sample); got != cell {
				t.Errorf("cell %d of a %s lies at %+v, which is cell %d", cell, m.Shape, at, got)
			}
		}
	}
}
