package pipeline

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// This file chooses the points where varyings are evaluated, and evaluates them.

// An interpolator holds the weights of the pass in progress at each kind of location.
type interpolator struct {
	weights [locations]raster.Weights
	located [locations]bool
	spans   []simd.Span // of the batch's runs; empty until an input needs them
	points  [raster.Lanes]scene.Point
	depths  [raster.Lanes + simd.Spare]float64
	words   [2][raster.Lanes]uint32
}

type location uint8

const (
	atPlain location = iota
	atCentroid
	atSample
	atChosen // by interpolateAt*
	locations
)

// Drivers keep at least 4 fractional bits of an offset (15.1).
const offsetStep = 1.0 / 16

// keepWithinVertices clamps an input that is evaluated inside its triangle. A sample that
// is covered only because vertices are rounded would otherwise lie just outside. A run that
// pushes its arithmetic keeps the error, since a driver may have it.
func (s *shader) keepWithinVertices(words simd.Register, source varyingSource) {
	if s.pusher().Pushed() {
		return
	}
	for _, run := range s.batch.Runs {
		values := s.vertices.words(s.primitiveOf(run), source.column)
		a, b, c := arith.Float(values[0]), arith.Float(values[1]), arith.Float(values[2])
		low, high := min(a, b, c), max(a, b, c)
		for lane := run.First; lane < run.End; lane++ {
			if x := arith.Float(words[lane]); (x < low || x > high) && !s.machine.Helpers.Has(lane) {
				words[lane] = arith.Word(min(max(x, low), high))
			}
		}
	}
}

func (s *shader) locate(where location) *raster.Weights {
	if !s.Framebuffer.Multisampled() {
		where = atPlain
	}
	if !s.located[where] {
		s.located[where] = true
		switch where {
		case atCentroid:
			s.weights[where].Locate(s.batch, s.centroids())
		case atSample:
			s.weights[where].Locate(s.batch, append(s.points[:0], s.pass.position))
		default:
			s.weights[where].Locate(s.batch, s.plainPoints())
		}
	}
	return &s.weights[where]
}

// plainPoints returns where plain inputs are evaluated: one point, or one for each lane (SM-14).
func (s *shader) plainPoints() []scene.Point {
	location, b := s.Profile.Shading.Location, s.batch
	if !s.Framebuffer.Multisampled() || location < scene.Inside {
		return append(s.points[:0], s.pass.location)
	}
	for lane := range b.Lanes { // neighbours must differ, or derivatives would not
		order := arith.Hash(0, b.X[lane], b.Y[lane])
		s.points[lane] = gridPoint(uint64(location)*(order>>32|1) + order)
	}
	return s.points[:b.Lanes]
}

// centroids returns a point of each lane's pixel that lies within its primitive (SM-14).
func (s *shader) centroids() []scene.Point {
	covered, positions := s.batch.Covered, s.Profile.Pattern(s.Framebuffer.Samples).Coverage
	aim, isMoved := offCentre(s.Profile.Shading.Location)
	if !isMoved {
		aim = s.pass.location
	}
	distance := func(p scene.Point) float32 {
		return float32((p.X-aim.X)*(p.X-aim.X)) + float32((p.Y-aim.Y)*(p.Y-aim.Y))
	}
	for lane := range s.batch.Lanes {
		nearest, all := -1, true
		for sample, position := range positions {
			if !covered[sample].Has(lane) {
				all = false
			} else if nearest < 0 || distance(position) < distance(positions[nearest]) {
				nearest = sample
			}
		}
		s.points[lane] = aim
		if nearest >= 0 && (!all || isMoved) {
			s.points[lane] = positions[nearest]
		}
	}
	return s.points[:s.batch.Lanes]
}

// findSpans returns the runs of the batch, each with the places of its vertices' outputs.
func (s *shader) findSpans() []simd.Span {
	if len(s.spans) > 0 {
		return s.spans
	}
	runs, stride := s.batch.Runs, int32(len(s.vertices.columns))
	s.spans = slices.Grow(s.spans, len(runs))[:len(runs)]
	for i, run := range runs {
		span, vertices := &s.spans[i], &s.primitiveOf(run).vertices
		span.First, span.End = int32(run.First), int32(run.End)
		span.Corners[0], span.Corners[1], span.Corners[2] = vertices[0]*stride, vertices[1]*stride, vertices[2]*stride
	}
	return s.spans
}

func (s *shader) interpolate(words simd.Register, source varyingSource, weights *raster.Weights) {
	pusher := s.pusher()
	if source.Interpolation != glsl.NoPerspective && !pusher.Pushed() {
		weights.SmoothSpans(words, s.findSpans(), s.geometry.outputs[source.column:])
		return
	}
	for _, run := range s.batch.Runs {
		p := s.primitiveOf(run)
		if values := s.vertices.words(p, source.column); source.Interpolation == glsl.NoPerspective {
			if run.Triangle.Clipped && s.Profile.Doubts != scene.NoPush { // any mix of the vertices is allowed (RAS-3)
				values = [3]uint32(slices.Repeat([]uint32{values[(uint64(s.Profile.Doubts)+s.Profile.Seed)%3]}, 3))
			}
			weights.Linear(words, run, values, s.vertices.words(p, s.vertices.placing.Position[3]), pusher)
		} else {
			weights.Smooth(words, run, values, pusher)
		}
	}
}

func (s *shader) interpolateAt(result simd.Register, varying int, at ir.Place, x, y simd.Register) {
	source := s.fragments.varyings[varying]
	if at == ir.AtCentroid {
		s.interpolate(result, source, s.locate(atCentroid))
		s.keepWithinVertices(result, source)
		return
	}
	positions := []scene.Point{centre}
	if s.Framebuffer.Multisampled() {
		positions = s.Profile.Pattern(s.Framebuffer.Samples).Shading
	}
	offset := func(word uint32) float32 {
		if steps := arith.Float(word) / offsetStep; steps != float32(int32(steps)) {
			return arith.Float(word) + float32(s.pusher().Sign(word)*offsetStep)
		}
		return arith.Float(word)
	}
	for lane := range s.batch.Lanes {
		if at == ir.AtSample {
			s.points[lane] = positions[min(x[lane], uint32(len(positions)-1))]
		} else {
			s.points[lane] = scene.Point{X: centre.X + offset(x[lane]), Y: centre.Y + offset(y[lane])}
		}
	}
	s.weights[atChosen].Locate(s.batch, s.points[:s.batch.Lanes])
	s.interpolate(result, source, &s.weights[atChosen])
}
