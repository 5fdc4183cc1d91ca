package simd

import (
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
)

// This file has the arithmetic of the fixed-function stages, which is in double precision.

// A Plane is a linear function of a position.
type Plane struct{ Value, PerX, PerY float64 }

// At evaluates the plane.
func (p *Plane) At(x, y float64) float64 { return p.Value + float64(p.PerX*x) + float64(p.PerY*y) }

// A Surface is the planes of a triangle, whose positions count from an origin.
type Surface struct {
	OriginX, OriginY float64
	Depth            Plane
	Weights          [3]Plane // two weights, and the divisor of both
}

// A Patch is the lanes from First up to End, all on one surface.
type Patch struct {
	First, End int32
	*Surface
}

// A Span is the lanes from First up to End, all between the same three vertices.
type Span struct {
	First, End int32
	Corners    [3]int32 // where the words of its vertices are
}

// Spare is how many lanes past the last one some routines may read and overwrite. Most
// triangles have few fragments, so a loop for the odd ones would be most of the cost.
const Spare = 16

// The routines for planes take any positive number of lanes. All their slices need a capacity of [Spare] more.
// Patches and spans come in rising order, and there is at least one.
var (
	// Evaluate sets each lane to its surface's depth, at a point of the pixel (x, y).
	Evaluate = portableEvaluate

	// Perspective evaluates the weights likewise, and divides them.
	Perspective = portablePerspective

	// Interpolate sets each lane to a plane at the doubles x and y, as a float.
	Interpolate = portableInterpolate

	// InterpolateSpans does so for spans. Each has the plane
	// that takes the floats at its corners at (0, 0), (1, 0) and (0, 1).
	InterpolateSpans = portableInterpolateSpans
)

// These routines take whole groups of lanes.
var (
	// Narrow rounds doubles to floats.
	Narrow = portableNarrow

	// NarrowDepth does so after clamping them from 0 to 1. A NaN becomes 0.
	NarrowDepth = portableNarrowDepth

	// Split finds the whole part and the fraction of position·size − shift. A position is a float
	// and a size an integer. A product of 2^30 or more, or a NaN, counts as 0.
	Split = portableSplit

	// Share divides each total in two: the part total·fraction, and the rest, total·(1 − fraction).
	Share = portableShare

	// Accumulate adds value·weight to the sum where the weight is positive. A value is a float.
	Accumulate = portableAccumulate
)

func portableEvaluate(result []float64, x, y Register, patches []Patch, atX, atY float64) {
	for _, p := range patches {
		offsetX, offsetY := atX-p.OriginX, atY-p.OriginY
		for i := p.First; i < p.End; i++ {
			result[i] = p.Depth.At(float64(int32(x[i]))+offsetX, float64(int32(y[i]))+offsetY)
		}
	}
}

func portablePerspective(first, second, divisor []float64, x, y Register, patches []Patch, atX, atY float64) {
	for _, p := range patches {
		offsetX, offsetY := atX-p.OriginX, atY-p.OriginY
		for i := p.First; i < p.End; i++ {
			x, y := float64(int32(x[i]))+offsetX, float64(int32(y[i]))+offsetY
			divisor[i] = p.Weights[2].At(x, y)
			scale := 1 / divisor[i]
			first[i], second[i] = p.Weights[0].At(x, y)*scale, p.Weights[1].At(x, y)*scale
		}
	}
}

func portableInterpolate(result Register, x, y []float64, value, perX, perY float64) {
	p := Plane{value, perX, perY}
	for i := range result {
		result[i] = arith.Word(float32(p.At(x[i], y[i])))
	}
}

// Slope returns the change from one float to another. Equal infinities have none.
func Slope(from, to uint32) float64 {
	if from == to {
		return 0
	}
	return float64(arith.Float(to)) - float64(arith.Float(from))
}

func portableInterpolateSpans(result Register, x, y []float64, spans []Span, words []uint32) {
	for _, s := range spans {
		a, b, c := words[s.Corners[0]], words[s.Corners[1]], words[s.Corners[2]]
		portableInterpolate(result[s.First:s.End], x[s.First:], y[s.First:], float64(arith.Float(a)), Slope(a, b), Slope(a, c))
	}
}

func portableNarrow(result Register, values []float64) {
	for i := range result {
		result[i] = arith.Word(float32(values[i]))
	}
}

func portableNarrowDepth(result Register, values []float64) {
	for i := range result {
		result[i] = 0
		if values[i] > 0 {
			result[i] = arith.Word(float32(min(values[i], 1)))
		}
	}
}

func portableSplit(whole Register, fraction []float64, position, size Register, shift float64) {
	for i := range whole {
		u := float64(float64(arith.Float(position[i])) * float64(int32(size[i])))
		if !(math.Abs(u) < 1<<30) {
			u = 0
		}
		floor := math.Floor(u - shift)
		whole[i], fraction[i] = uint32(int32(floor)), u-shift-floor
	}
}

func portableShare(rest, part, total, fraction []float64) {
	for i := range rest {
		rest[i], part[i] = total[i]*(1-fraction[i]), total[i]*fraction[i]
	}
}

func portableAccumulate(sum []float64, values Register, weights []float64) {
	for i := range sum {
		var term float64
		if weights[i] > 0 {
			term = float64(float64(arith.Float(values[i])) * weights[i])
		}
		sum[i] += term
	}
}
