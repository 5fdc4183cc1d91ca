package compare_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/scene"
)

// holding returns a scene, and a capture in which nothing has been written.
func holding(resources, checks string) (*scene.Scene, *scene.Capture) {
	cases, err := scene.Loader{}.Parse("", []byte("{version: 1, steps: [barrier: all], "+resources+", checks: ["+checks+"]}"))
	if err != nil {
		panic(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		panic(err)
	}
	capture := &scene.Capture{Resources: map[string]scene.Words{}}
	for _, name := range slices.Concat(s.BufferNames(), s.ImageNames()) {
		capture.Resources[name] = s.Initial(name)
	}
	return s, capture
}

func ExampleCaptures() {
	const check = "{buffer: list, unordered: {record: 2, count: count}}"
	s, want := holding("buffers: {count: {data: [3]}, list: {data: [1, 10, 2, 20, 3, 30]}}", check)
	_, got := holding("buffers: {count: {data: [3]}, list: {data: [3, 30, 1, 10, 2, 25]}}", check)
	for _, d := range compare.Captures(s, want, got) {
		fmt.Printf("%s: %d of %d: %+v\n", d.Resource, len(d.Cells), d.Total, d.Examples)
	}
	// Output: list: 1 of 6: [{Place:element 5 (record 2, field 1) Got:25 Want:20}]
}

func cellsOf(differences []compare.Difference) (cells []int) {
	for _, d := range differences {
		cells = append(cells, d.Cells...)
	}
	return cells
}

func TestCaptures(t *testing.T) {
	const list = "{buffer: b, unordered: {count: b, at: 1}}"
	for _, test := range []struct {
		types, want, got, check string
		cells                   []int
	}{
		{"uint", "1, 2, 3", "1, 3, 2", "", []int{1, 2}},
		{"ubyte", "1, 2, 3", "1, 2, 4", "", []int{2}},
		{"float", "0, .nan, 1", "-0.0, .nan, 1.0000001", "", []int{2}},
		{"[float, uint]", "1, 1, 1, 1", "1.25, 2, 2, 1", "{buffer: b, tolerance: 0.5}", []int{1, 2}},
		{"uint", "1", "2", "{buffer: b, ignore: true}", nil},
		{"uint", "1, 2", "3, 4", "{buffer: b, one_of: [[1], [3]]}", []int{1}},
		{"uint", "2, 5, 6, 7, 8", "2, 6, 5, 7, 8", list, nil},
		{"uint", "2, 5, 6, 7, 8", "2, 5, 6, 8, 7", list, []int{3, 4}},
		{"uint", "3, 5, 5, 6", "3, 6, 5, 6", list, []int{3}},
		{"uint", "2, 5, 6", "4000000000, 6, 5", list, []int{0}},
		{"[uint, float]", "2, 0, 7, 1.5, 7, 9.5", "2, 0, 7, 9.49, 7, 1.51", "{buffer: b, unordered: {count: b, at: 2, record: 2}}, {buffer: b, tolerance: 0.02}", nil},
	} {
		const layout = "buffers: {b: {type: %s, data: [%s]}}"
		s, want := holding(fmt.Sprintf(layout, test.types, test.want), test.check)
		_, got := holding(fmt.Sprintf(layout, test.types, test.got), test.check)
		if cells := cellsOf(compare.Captures(s, want, got)); !slices.Equal(cells, test.cells) {
			t.Errorf("%+v: got cells %v", test, cells)
		}
	}
}

func TestChecks(t *testing.T) {
	const resources = `images: {i: {format: rg8, size: [2, 2], data: [0, 0.2, 1, 0.2, 0.502, 0.2, 0.498, 0.204]}},
		buffers: {b: {type: [float, int], data: [0.1, -1, .inf, 2]}}`
	for check, want := range map[string][]int{
		"{image: i, equals: [0.5], region: [0, 1, 2, 1]}":    nil,
		"{image: i, equals: [0.5]}":                          {0, 1},
		"{image: i, equals: [0.5, 0.2], pixel: [1, 1]}":      {3},
		"{image: i, one_of: [[0], [1]]}":                     {2, 3},
		"{image: i, equals: [0.9], tolerance: 0.2}":          {0, 2, 3},
		"{buffer: b, equals: [0.1, -1, .inf]}":               nil,
		"{buffer: b, equals: [0.1001, 0], tolerance: 0.001}": {1},
		"{buffer: b, equals: [.nan, 2], at: 2}":              {2},
		"{buffer: b, one_of: [[0.1, 5], [7, -1]]}":           {1},
	} {
		if cells := cellsOf(compare.Checks(holding(resources, check))); !slices.Equal(cells, want) {
			t.Errorf("%s: got cells %v, want %v", check, cells, want)
		}
	}
}

func TestPlaces(t *testing.T) {
	s, _ := holding(`images: {many: {format: r8, size: [4, 2], samples: 4}, stack: {format: r8, size: [4, 2], layers: 3, mipmaps: true}}`, "")
	for got, want := range map[string]string{
		compare.ResourceOf(s, "many").Place(2*8 + 4 + 3): "pixel (3, 1), sample 2",
		compare.ResourceOf(s, "stack").Place(24 + 2 + 1): "pixel (1, 0), layer 1, level 1",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAListEqualsItsPermutationsAndNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ids := rapid.SliceOfN(rapid.Uint32Range(0, 9), 1, 60).Draw(t, "ids")
		s, want := holding(fmt.Sprintf("buffers: {count: {data: [%d]}, list: {type: [uint, float], length: %d}}", len(ids), 2*len(ids)),
			"{buffer: list, unordered: {record: 2, count: count}}, {buffer: list, tolerance: 0.001}")
		got := &scene.Capture{Resources: map[string]scene.Words{"count": want.Resources["count"]}}
		var records []scene.Words
		for i, id := range ids {
			records = append(records, scene.Words{id, math.Float32bits(float32(i%7) + 0.5)})
		}
		want.Resources["list"] = slices.Concat(records...)
		list := slices.Concat(rapid.Permutation(records).Draw(t, "order")...)
		for i := 1; i < len(list); i += 2 {
			list[i] += rapid.Uint32Range(0, 3).Draw(t, "rounding")
		}
		got.Resources["list"] = list
		if compare.Captures(s, want, got) != nil {
			t.Fatal("a permutation differs")
		}
		list[2*rapid.IntRange(0, len(ids)-1).Draw(t, "spoilt")]++
		if compare.Captures(s, want, got) == nil {
			t.Fatal("a changed record goes unseen")
		}
	})
}

func TestDifferencesAndChecksNameLevelsLayersAndBlocks(t *testing.T) {
	cube, samples, blocks := scene.NewImage("r32ui", 2, 2), scene.NewImage("r32ui", 2, 2), scene.NewImage(scene.BC1, 8, 8)
	cube.Shape, cube.Layers, cube.Levels = scene.Cube, 6, 2
	samples.Shape, samples.Layers, samples.Samples = scene.Array, 2, 4
	s := &scene.Scene{Images: map[string]*scene.Image{"cube": cube, "samples": samples, "blocks": blocks}}
	for level := range 2 {
		s.Checks = append(s.Checks, scene.Check{Resource: "cube", Level: level, Plane: scene.EveryPlane, OneOf: [][]float64{{0}}})
	}
	want, got := &scene.Capture{Resources: map[string]scene.Words{}}, &scene.Capture{Resources: map[string]scene.Words{}}
	for name, word := range map[string]int{"cube": 6*4 + 3, "samples": 6*4 + 1, "blocks": 2*2 + 1} {
		want.Resources[name], got.Resources[name] = s.Initial(name), s.Initial(name)
		got.Resources[name][word] = 1
	}
	var places []string
	for _, d := range slices.Concat(compare.Captures(s, want, got), compare.Checks(s, got)) {
		places = append(places, fmt.Sprint(d.Examples[0].Place, " of ", d.Total))
	}
	if want := []string{
		"block (0, 1) of 4", "pixel (0, 0), layer 3 (face -Y), level 1 of 30", "pixel (1, 0), sample 2, layer 1 of 32", "pixel (0, 0), layer 3 (face -Y), level 1 of 6",
	}; !slices.Equal(places, want) {
		t.Errorf("got %q, want %q", places, want)
	}
}
