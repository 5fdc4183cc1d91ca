package raster

import (
	"image"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

// covered returns the samples of one point or line, and its rasterizer.
func covered(topology scene.Topology, state scene.State, samples int, from, to [4]float32) (map[[3]int]bool, *Rasterizer) {
	profile, found := scene.DefaultProfile(), map[[3]int]bool{}
	r := New(&scene.Draw{Width: side, Height: side, Topology: topology, State: state}, profile.Pattern(samples).Coverage, scene.Number{}, &profile)
	var w Walker
	w.Reset(r, side, 256, false, func(b *Batch) {
		for sample, lanes := range b.Covered {
			for lane := range lanes.Lanes() {
				found[[3]int{int(b.X[lane]), int(b.Y[lane]), sample}] = true
			}
		}
	})
	for _, t := range r.Add(nil, 0, &Primitive{Positions: [3][4]float32{from, to, from}}) {
		w.Walk(image.Rect(0, 0, side, side), []*Triangle{&t})
	}
	return found, r
}

// exitsDiamond is the rule of 14.5.1 as it is worded, in exact arithmetic.
func exitsDiamond(a, b [2]float64, x, y int) bool {
	from := func(p [2]float64, signX, signY int64) *big.Rat { // how far outside of one side of the diamond
		dx := new(big.Rat).Sub(new(big.Rat).SetFloat64(p[0]-float64(x)-0.5), big.NewRat(1, 1e6))
		dy := new(big.Rat).Sub(new(big.Rat).SetFloat64(p[1]-float64(y)-0.5), big.NewRat(1, 1e12))
		sum := new(big.Rat).Add(dx.Mul(dx, big.NewRat(signX, 1)), dy.Mul(dy, big.NewRat(signY, 1)))
		return sum.Sub(sum, big.NewRat(1, 2))
	}
	enters, leaves, endsInside := new(big.Rat), big.NewRat(1, 1), true
	for corner := range int64(4) {
		start, end := from(a, corner&1*2-1, corner&2-1), from(b, corner&1*2-1, corner&2-1)
		endsInside = endsInside && end.Sign() < 0
		if start.Sign() == end.Sign() {
			if start.Sign() > 0 {
				return false
			}
			continue
		}
		crossing := new(big.Rat).Quo(start, new(big.Rat).Sub(start, end))
		if start.Sign() > 0 && crossing.Cmp(enters) > 0 {
			enters = crossing
		} else if start.Sign() < 0 && crossing.Cmp(leaves) < 0 {
			leaves = crossing
		}
	}
	return enters.Cmp(leaves) < 0 && !endsInside
}

// Ends on a grid of quarter pixels meet every kind of tie.
func TestLinesFollowTheDiamondExitRule(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	place := func() [2]float64 { return [2]float64{2 + float64(random.IntN(21))/4, 2 + float64(random.IntN(21))/4} }
	for range 400 {
		a, b, want := place(), place(), map[[3]int]bool{}
		for i := range 8 * 8 {
			if x, y := 1+i%8, 1+i/8; exitsDiamond(a, b, x, y) {
				want[[3]int{x, y}] = true
			}
		}
		if got, _ := covered(scene.Lines, scene.State{}, 1, window(a[0], a[1]), window(b[0], b[1])); !maps.Equal(got, want) {
			t.Fatalf("from %v to %v: got %v, want %v", a, b, got, want)
		}
	}
}

func TestAWideLineRepeatsALoweredThinOne(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 100 {
		width, y0, y1 := 2+random.IntN(4), 8+float64(random.IntN(32))/4, 8+float64(random.IntN(32))/4
		lowered, want := float64(width-1)/2, map[[3]int]bool{}
		thin, _ := covered(scene.Lines, scene.State{}, 1, window(4.25, y0-lowered), window(20.75, y1-lowered))
		for at := range thin {
			for row := range width {
				want[[3]int{at[0], at[1] + row}] = true
			}
		}
		if got, _ := covered(scene.Lines, scene.State{LineWidth: float64(width)}, 1, window(4.25, y0), window(20.75, y1)); !maps.Equal(got, want) {
			t.Fatalf("%d wide, from row %v to %v: got %v, want %v", width, y0, y1, got, want)
		}
	}
}

func TestAPointOfWholeSizeCoversItsAreaWhereverItLies(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range 100 {
		size, samples, at := 1+random.IntN(5), 1<<random.IntN(4), window(8+float64(random.IntN(64))/16, 8+float64(random.IntN(64))/16)
		if got, _ := covered(scene.Points, scene.State{PointSize: float64(size)}, samples, at, at); len(got) != size*size*samples {
			t.Fatalf("a point of size %d at %v covers %d samples, with %d in a pixel", size, at, len(got), samples)
		}
	}
}

// certainty says whether an outline has a sample.
func certainty(r *Rasterizer, o *Outline, x, y, sample int) Certainty {
	if left, right := o.Across(y, 1); !image.Pt(x, y).In(o.Bounds) || x < left || x >= right {
		return Never
	}
	if !o.isAliased {
		return min(o.Exists, o.Covers(float64(x)+r.points[sample].x.pixels(), float64(y)+r.points[sample].y.pixels()))
	}
	if o.IsSteep() == Perhaps {
		return Perhaps
	}
	if o.IsSteep() == Always {
		x, y = y, x
	}
	width, _ := o.Widths()
	c := o.Column(x, width, o.IsSteep() == Always)
	return min(c.Exists, within(float64(y), [2]float64{float64(c.High - 1), float64(c.Low + width)}, [2]float64{float64(c.Low), float64(c.High + width - 1)}))
}

func TestOutlinesHoldWhatTheRasterizerDraws(t *testing.T) {
	random, sure := rand.New(rand.NewPCG(8, 8)), 0
	place := func() (p [4]float32) {
		for axis := range p {
			p[axis] = float32(random.Float64()*2.6 - 1.3)
		}
		p[3] = p[3]/1.5 + 0.7
		return p
	}
	for round := range 600 {
		topology, size := []scene.Topology{scene.Lines, scene.Lines, scene.Points}[round%3], float64(1+random.IntN(7))
		from, to, samples := place(), place(), 1+3*random.IntN(2)
		if topology == scene.Points {
			to = from
		}
		drawn, r := covered(topology, scene.State{LineWidth: size, PointSize: size, DepthClamp: round%5 == 0}, samples, from, to)
		var o Outline
		exists := r.Outline(&o, &[3]Vertex{{Position: from}, {Position: to}, {Position: from}})
		for i := 0; i < side*side*samples && !o.IsAnywhere; i++ {
			at, c := [3]int{i % side, i / side % side, i / side / side}, Never
			if exists {
				c = certainty(r, &o, at[0], at[1], at[2])
			}
			if c == Always {
				sure++
			}
			if c != Perhaps && drawn[at] != (c == Always) {
				t.Fatalf("round %d: sample %v is drawn: %t, but its certainty is %d", round, at, drawn[at], c)
			}
		}
	}
	if sure < 10000 {
		t.Errorf("only %d samples are sure to be drawn", sure)
	}
}

func TestSizesGoToTheNearestThatIsSupported(t *testing.T) {
	sizes := scene.SizeRange{Min: 1, Max: 10, Step: 0.125}
	for asked, want := range map[float64]Range{0.5: {1, 1, 1}, 2.5: {2.5, 2.5, 2.5}, 2.3: {2.3, 2.25, 2.375}, math.Inf(1): {10, 10, 10}} {
		if got := supported(sizes, Range{asked, asked, asked}); got != want {
			t.Errorf("%v: got %v, want %v", asked, got, want)
		}
	}
}
