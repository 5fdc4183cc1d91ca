package raster

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/scene"
)

const side = 32

// walk calls visit for each batch of some triangles, tile by tile.
func walk(profile scene.Profile, samples int, quads bool, triangles [][3][4]float32, visit func(*Batch)) {
	r := New(&scene.Draw{Width: side, Height: side}, profile.Pattern(samples).Coverage, scene.Number{}, &profile)
	var pieces []Triangle
	for i := range triangles {
		pieces = r.Add(pieces, int32(i), &Primitive{Positions: triangles[i]})
	}
	var w Walker
	w.Reset(r, side, 256, quads, visit)
	for _, tile := range []image.Rectangle{image.Rect(0, 0, side, 16), image.Rect(0, 16, 16, side), image.Rect(16, 16, side, side)} {
		var touching []*Triangle
		for i := range pieces {
			if pieces[i].Bounds.Overlaps(tile) {
				touching = append(touching, &pieces[i])
			}
		}
		w.Walk(tile, touching)
	}
}

// hits counts how often each sample is covered.
func hits(profile scene.Profile, samples int, quads bool, triangles ...[3][4]float32) map[[3]int]int {
	counts := map[[3]int]int{}
	walk(profile, samples, quads, triangles, func(b *Batch) {
		for sample, lanes := range b.Covered {
			for lane := range lanes.Lanes() {
				counts[[3]int{int(b.X[lane]), int(b.Y[lane]), sample}]++
			}
		}
	})
	return counts
}

func window(x, y float64) [4]float32 {
	return [4]float32{float32(2*x/side - 1), float32(2*y/side - 1), 0, 1}
}

// Vertices on the grid of sample positions put many samples exactly on edges.
func TestFansCoverEverySampleOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 200 {
		profile := scene.DefaultProfile()
		profile.Ties = scene.Ties{Right: round&1 != 0, Top: round&2 != 0}
		samples, reach := 1<<random.IntN(5), []float64{40, 1e4, 1e7}[round%3] // the last is past the guard band
		hub := window(float64(random.IntN(2*side))/2, float64(random.IntN(2*side))/2)
		var rim [][4]float32
		for i := range 8 {
			angle := (float64(i) + float64(random.IntN(2))*random.Float64()) * math.Pi / 4
			rim = append(rim, window(side/2+math.Round(reach*math.Cos(angle))+0.5, side/2+math.Round(reach*math.Sin(angle))+0.5))
		}
		var fan [][3][4]float32
		for i := range rim {
			fan = append(fan, [3][4]float32{hub, rim[i], rim[(i+1)%len(rim)]})
		}
		counts := hits(profile, samples, round&4 != 0, fan...)
		for sample, count := range counts {
			if count != 1 {
				t.Fatalf("round %d: sample %v is covered %d times", round, sample, count)
			}
		}
		if len(counts) != side*side*samples {
			t.Fatalf("round %d: %d of %d samples are covered", round, len(counts), side*side*samples)
		}
	}
}

func TestTiesDecideWhichEdgesOwnTheirSamples(t *testing.T) {
	a, b, c, d := window(2.5, 2.5), window(3.5, 2.5), window(3.5, 3.5), window(2.5, 3.5)
	for ties, want := range map[scene.Ties][3]int{{}: {2, 2}, {Right: true}: {3, 2}, {Top: true}: {2, 3}, {Right: true, Top: true}: {3, 3}} {
		profile := scene.DefaultProfile()
		profile.Ties = ties
		if got := hits(profile, 1, false, [3][4]float32{a, b, c}, [3][4]float32{a, c, d}); len(got) != 1 || got[want] != 1 {
			t.Errorf("with %+v, a square between four centres covers %v, want %v", ties, got, want)
		}
	}
}

func TestMovedEdgesStayShared(t *testing.T) {
	a, b, c, d := window(-4, -4), window(36, -4), window(36, 36), window(-4, 36)
	owned := map[int]bool{}
	for _, push := range []scene.Push{scene.PushDown, scene.PushUp} {
		profile := scene.DefaultProfile()
		profile.Doubts = push
		lower, upper := hits(profile, 1, false, [3][4]float32{a, b, c}), hits(profile, 1, false, [3][4]float32{a, c, d})
		owned[len(lower)] = true
		if len(lower)+len(upper) != side*side {
			t.Errorf("pushed %d, the halves of a square cover %d and %d pixels", push, len(lower), len(upper))
		}
	}
	if !owned[side*(side-1)/2] || !owned[side*(side+1)/2] {
		t.Errorf("the diagonal should go to each half once; the lower one had %v pixels", owned)
	}
}

func TestBatchesHoldAPixelOnceAndKeepItsOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	triangles := make([][3][4]float32, 300)
	for i := range 3 * len(triangles) {
		triangles[i/3][i%3] = window(random.Float64()*side, random.Float64()*side)
	}
	latest := map[uint32]int32{}
	walk(scene.DefaultProfile(), 1, false, triangles, func(b *Batch) {
		seen := map[uint32]bool{}
		for _, run := range b.Runs {
			for _, pixel := range b.Pixel[run.First:run.End] {
				if seen[pixel] || run.Triangle.Primitive < latest[pixel] {
					t.Fatalf("triangle %d reaches pixel %d twice in a batch, or after triangle %d", run.Triangle.Primitive, pixel, latest[pixel])
				}
				seen[pixel], latest[pixel] = true, run.Triangle.Primitive
			}
		}
	})
	if len(latest) < side*side/2 {
		t.Errorf("only %d pixels were drawn", len(latest))
	}
}

// Clip coordinates are linear in the weights, so interpolating them must lead back to the pixel.
func TestInterpolationSurvivesClipping(t *testing.T) {
	triangle := [3][4]float32{{-2, -1, 0.5, 1}, {3, -2, 1, 4}, {0.2, 3, -2, -0.5}} // the last is behind the eye
	fragments := 0
	walk(scene.DefaultProfile(), 1, false, [][3][4]float32{triangle}, func(b *Batch) {
		var weights Weights
		var clip [4][Lanes]uint32
		weights.Locate(b, []scene.Point{{X: 0.5, Y: 0.5}})
		for _, run := range b.Runs {
			for axis := range clip {
				weights.Smooth(clip[axis][:], run, [3]uint32{arith.Word(triangle[0][axis]), arith.Word(triangle[1][axis]), arith.Word(triangle[2][axis])}, arith.Pusher{})
			}
		}
		for lane := range b.Covered[0].Lanes() {
			over := func(axis int) float64 { return float64(arith.Float(clip[axis][lane]) / arith.Float(clip[3][lane])) }
			x, y := (over(0)+1)*side/2, (over(1)+1)*side/2
			fragments++
			if math.Hypot(x-float64(b.X[lane])-0.5, y-float64(b.Y[lane])-0.5) > 1.0/128 || math.Abs(over(2)) > 1.001 {
				t.Fatalf("pixel (%d, %d) has the inputs of (%v, %v) at z = %v", b.X[lane], b.Y[lane], x, y, over(2))
			}
		}
	})
	if fragments < 100 {
		t.Errorf("only %d fragments were drawn", fragments)
	}
}
