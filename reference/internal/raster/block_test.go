package raster

import (
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

// layers returns the primitives that cover each sample, in the order of their batches.
func layers(t *testing.T, r *Rasterizer, pieces []*Triangle, quads, anyOrder bool) map[[3]uint32][]int32 {
	all := map[[3]uint32][]int32{}
	w := Walker{AnyOrder: anyOrder}
	w.Reset(r, 2*side, 64, quads, func(b *Batch) {
		inBatch := map[[3]uint32]bool{}
		for _, run := range b.Runs {
			for lane := run.First; lane < run.End; lane++ {
				x, y := b.X[lane], b.Y[lane]
				if first := lane &^ 3; quads && (x != b.X[first]&^1+uint32(lane&1) || y != b.Y[first]&^1+uint32(lane>>1&1)) {
					t.Fatalf("lane %d is at (%d, %d), outside its quad", lane, x, y)
				}
				for sample, covered := range b.Covered {
					key := [3]uint32{x, y, uint32(sample)}
					if !covered.Has(lane) {
						continue
					}
					if inBatch[key] || b.Pixel[lane] != y*2*side+x {
						t.Fatalf("the sample %v is in a batch twice, or is not in pixel %d", key, b.Pixel[lane])
					}
					inBatch[key], all[key] = true, append(all[key], run.Triangle.Primitive)
				}
			}
		}
	})
	for _, tile := range []image.Rectangle{image.Rect(0, 0, 2*side, 10), image.Rect(0, 10, 22, side), image.Rect(22, 10, 2*side, side)} {
		w.Walk(tile, slices.DeleteFunc(slices.Clone(pieces), func(piece *Triangle) bool { return !piece.Bounds.Overlaps(tile) }))
	}
	return all
}

func TestBlocksCoverWhatRowsCover(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for round := range 300 {
		profile := scene.DefaultProfile()
		profile.Ties, profile.Doubts = scene.Ties{Right: round&1 != 0, Top: round&2 != 0}, []scene.Push{scene.NoPush, scene.PushSeeded}[round>>2&1]
		draw := scene.Draw{Width: 2 * side, Height: side, State: scene.State{Scissor: &scene.Rect{X: random.IntN(9), Y: random.IntN(9), Width: 53, Height: 21}}}
		r := New(&draw, profile.Pattern(1<<random.IntN(4)).Coverage, scene.Number{}, &profile)
		var triangles []Triangle
		for i := range int32(12) {
			var corners [3][4]float32
			x, y, reach := random.IntN(side), random.IntN(side), []int{8, 40, 8000, 60_000}[random.IntN(4)]
			for j := range corners { // on a coarse grid, which puts samples on edges
				corners[j] = window(float64(x)+float64(random.IntN(2*reach)-reach)/4, float64(y)+float64(random.IntN(2*reach)-reach)/2)
			}
			triangles = r.Add(triangles, i, &Primitive{Positions: corners})
		}
		var pieces []*Triangle
		for i := range triangles {
			pieces = append(pieces, &triangles[i])
		}
		want := layers(t, r, pieces, false, false)
		for _, quads := range []bool{false, true} {
			if !maps.EqualFunc(layers(t, r, pieces, quads, true), want, slices.Equal) {
				t.Fatalf("round %d, quads %t: the walks differ", round, quads)
			}
		}
	}
}

func TestProjectedVerticesGiveTheSameTriangles(t *testing.T) {
	random, profile := rand.New(rand.NewPCG(6, 6)), scene.DefaultProfile()
	for round := range 5000 {
		cull := []scene.Face{"", scene.Front, scene.Back, scene.FrontAndBack}[round%4]
		r := New(&scene.Draw{Width: side, Height: side, State: scene.State{Cull: cull}}, profile.Pattern(1).Coverage, scene.Number{}, &profile)
		var corners [3][4]float32
		var p [3]Projected
		for i := range corners {
			corners[i] = [4]float32{random.Float32()*4 - 2, random.Float32()*4 - 2, random.Float32()*2 - 1, random.Float32()*3 - 0.1}
			r.Project(&p[i], &corners[i])
		}
		if p[0].IsInside && p[1].IsInside && p[2].IsInside && !slices.Equal(r.AddInside(nil, 0, &p[0], &p[1], &p[2]), r.Add(nil, 0, &Primitive{Positions: corners})) {
			t.Fatalf("the triangle %v differs", corners)
		}
	}
}
