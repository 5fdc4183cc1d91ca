package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

func randomDoubles(random *rand.Rand) []float64 {
	doubles := make([]float64, testLanes)
	for i, word := range randomRegister(random) {
		doubles[i] = []float64{float64(arith.Float(word)), random.NormFloat64()}[random.IntN(2)]
	}
	return doubles
}

// outputs are all that a routine may write.
type outputs struct {
	words   Register
	doubles [3][]float64
}

func (o outputs) clone() outputs {
	return outputs{slices.Clone(o.words), [3][]float64{slices.Clone(o.doubles[0]), slices.Clone(o.doubles[1]), slices.Clone(o.doubles[2])}}
}

// equal takes all NaNs among doubles for the same, since they leave as the one NaN.
func (o outputs) equal(other outputs, lanes int) bool {
	same := func(a, b float64) bool {
		return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
	}
	return slices.Equal(o.words[:lanes], other.words[:lanes]) &&
		slices.EqualFunc(o.doubles[:], other.doubles[:], func(a, b []float64) bool { return slices.EqualFunc(a[:lanes], b[:lanes], same) })
}

func pick[F any](isPortable bool, portable, fastest F) F {
	if isPortable {
		return portable
	}
	return fastest
}

func TestDoublesGiveThePortableBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 1000 {
		a, b, x, y := randomRegister(random), randomRegister(random), randomDoubles(random), randomDoubles(random)
		planes, lanes := [3]Plane{{x[0], x[1], x[2]}, {x[3], x[4], x[5]}, {x[6], x[7], x[8]}}, 1+random.IntN(testLanes-Spare)
		patches := []Patch{{0, 1, &Surface{y[2], y[3], planes[1], planes}}, {1, int32(max(lanes, 2)), &Surface{y[4], y[5], planes[0], planes}}}
		start := outputs{randomRegister(random), [3][]float64{randomDoubles(random), randomDoubles(random), randomDoubles(random)}}
		for name, run := range map[string]func(o outputs, p bool){
			"Evaluate": func(o outputs, p bool) {
				pick(p, portableEvaluate, Evaluate)(o.doubles[0], a, b, patches, y[0], y[1])
			},
			"Perspective": func(o outputs, p bool) {
				pick(p, portablePerspective, Perspective)(o.doubles[0], o.doubles[1], o.doubles[2], a, b, patches, y[0], y[1])
			},
			"Interpolate": func(o outputs, p bool) {
				pick(p, portableInterpolate, Interpolate)(o.words[:lanes], x, y, x[0], x[1], x[2])
			},
			"InterpolateSpans": func(o outputs, p bool) {
				spans := []Span{{0, 1, [3]int32{0, 1, 0}}, {1, int32(max(lanes, 2)), [3]int32{2, 3, 4}}}
				pick(p, portableInterpolateSpans, InterpolateSpans)(o.words, x, y, spans, a)
			},
			"Narrow":      func(o outputs, p bool) { pick(p, portableNarrow, Narrow)(o.words, x) },
			"NarrowDepth": func(o outputs, p bool) { pick(p, portableNarrowDepth, NarrowDepth)(o.words, x) },
			"Split": func(o outputs, p bool) {
				pick(p, portableSplit, Split)(o.words, o.doubles[0], a, b, float64(lanes%2)/2)
			},
			"Share":      func(o outputs, p bool) { pick(p, portableShare, Share)(o.doubles[0], o.doubles[1], x, y) },
			"Accumulate": func(o outputs, p bool) { pick(p, portableAccumulate, Accumulate)(o.doubles[0], a, x) },
		} {
			got, want := start.clone(), start.clone()
			run(got, false)
			run(want, true)
			if !got.equal(want, lanes) {
				t.Fatalf("%s on %d lanes gives\n%v, want\n%v", name, lanes, got, want)
			}
		}
	}
}

func TestBlocksGiveThePortableBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	three := func(limit int32) [3]int32 {
		return [3]int32{random.Int32N(2*limit) - limit, random.Int32N(2*limit) - limit, random.Int32N(2*limit) - limit}
	}
	for round := range 2000 {
		edges, values := Edges{three(50), three(50)}, [][3]int32{three(200), three(200)}
		var got, want [2]uint64
		within := random.Uint64() | random.Uint64()
		gotUnion, wantUnion := Cover(got[:], values, &edges, within), portableCover(want[:], values, &edges, within)
		if got != want || gotUnion != wantUnion {
			t.Fatalf("Cover gives %x, want %x", got, want)
		}
		word, set := random.Uint64(), []uint64{random.Uint64(), want[0], math.MaxUint64}[round%3]
		if got, want := Compress(word, set), portableCompress(word, set); got != want {
			t.Fatalf("Compress gives %x, want %x", got, want)
		}
		var fast, portable [3][64 + Spare]uint32
		Expand(fast[0][:], fast[1][:], fast[2][:], set, 8, 24, 100)
		portableExpand(portable[0][:], portable[1][:], portable[2][:], set, 8, 24, 100)
		for i, lanes := 0, (Mask{set}).CountRange(0, 64); i < len(fast); i++ {
			if !slices.Equal(fast[i][:lanes], portable[i][:lanes]) {
				t.Fatalf("Expand of %x gives\n%v, want\n%v", set, fast, portable)
			}
		}
	}
}
