package pipeline

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// A fragmentInput fills a register for the pass in progress.
type fragmentInput struct {
	value ir.Value
	set   func(s *shader, words simd.Register)
}

// A varyingSource is a varying and the column of the vertex outputs that feeds it.
type varyingSource struct {
	glsl.Varying
	column int
}

// An interpolator holds the weights of the pass in progress at each kind of location.
type interpolator struct {
	weights [locations]raster.Weights
	located [locations]bool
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

var (
	toFloat   = simd.KernelFor(arith.SToF, arith.Lean{})
	floatAdd  = simd.KernelFor(arith.FAdd, arith.Lean{})
	floatSub  = simd.KernelFor(arith.FSub, arith.Lean{})
	shiftLeft = simd.KernelFor(arith.ShiftLeft, arith.Lean{})
	bitOr     = simd.KernelFor(arith.Or, arith.Lean{})
)

func (d *draw) prepareInputs(code *machine.Code) {
	f, varyings := &d.fragments, d.Linked.Varyings
	for _, input := range code.Inputs {
		i := slices.IndexFunc(varyings, func(v glsl.Varying) bool { return v.To == input.Word })
		var set func(*shader, simd.Register)
		if i >= 0 {
			set = d.varyingInput(varyings[i], input.Taint)
		} else {
			set = d.builtInInput(input.Word)
		}
		f.inputs = append(f.inputs, fragmentInput{input.Value, set})
	}
	f.varyings = map[int]varyingSource{}
	for _, in := range code.Body {
		if in.Op == ir.Interpolate {
			f.varyings[int(in.N)] = varyingSource{varyings[in.N], d.vertices.column(outputOf(varyings[in.N].From, false))}
		}
	}
}

func (s *shader) setInputs() {
	s.located = [locations]bool{}
	for _, input := range s.fragments.inputs {
		input.set(s, s.machine.Register(input.value)[:simd.RoundUp(s.batch.Lanes)])
	}
}

// perRun makes an input that is the same across a triangle.
func perRun(word func(s *shader, run raster.Run) uint32) func(*shader, simd.Register) {
	return func(s *shader, words simd.Register) {
		for _, run := range s.batch.Runs {
			simd.Fill(words[run.First:run.End], word(s, run))
		}
	}
}

func (d *draw) varyingInput(v glsl.Varying, taint bool) func(*shader, simd.Register) {
	source, where := varyingSource{v, d.vertices.column(outputOf(v.From, taint))}, atPlain
	switch {
	case source.column < 0:
		return func(_ *shader, words simd.Register) { clear(words) }
	case v.Interpolation == glsl.Flat:
		return perRun(func(s *shader, run raster.Run) uint32 { return s.vertices.words(s.primitiveOf(run), source.column)[2] })
	case taint:
		return perRun(func(s *shader, run raster.Run) uint32 {
			origins := s.vertices.words(s.primitiveOf(run), source.column)
			return slices.Max(origins[:])
		})
	case v.Sample:
		where = atSample
	case v.Centroid:
		where = atCentroid
	}
	return func(s *shader, words simd.Register) {
		s.interpolate(words, source, s.locate(where))
		if where != atPlain {
			s.keepWithinVertices(words, source)
		}
	}
}

// keepWithinVertices clamps an input that is evaluated inside its triangle. A sample that
// is covered only because vertices are rounded would otherwise lie just outside. A run that
// pushes its arithmetic keeps the error, since a driver may have it.
func (s *shader) keepWithinVertices(words simd.Register, source varyingSource) {
	if s.lean().Pushed() {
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

func (d *draw) builtInInput(word glsl.Word) func(*shader, simd.Register) {
	switch word.Variable.Name {
	case "gl_FragCoord":
		return func(s *shader, words simd.Register) { s.fragCoord(words, word.Index) }
	case "gl_FrontFacing":
		return perRun(func(_ *shader, run raster.Run) uint32 { return arith.Bool(run.Triangle.Front) })
	case "gl_PrimitiveID":
		d.Readings |= scene.PrimitiveIDRunsOn
		return perRun(func(s *shader, run raster.Run) uint32 { return s.primitiveOf(run).id })
	case "gl_SampleID":
		return func(s *shader, words simd.Register) { simd.Fill(words, uint32(s.pass.id)) }
	case "gl_SamplePosition":
		return func(s *shader, words simd.Register) {
			simd.Fill(words, arith.Word([2]float32{s.pass.position.X, s.pass.position.Y}[word.Index]))
		}
	case "gl_SampleMaskIn":
		return func(s *shader, words simd.Register) { s.sampleMask(words, word.Index) }
	case "gl_HelperInvocation":
		return func(s *shader, words simd.Register) {
			clear(words)
			for lane := range s.machine.Helpers.Lanes() {
				words[lane] = arith.True
			}
		}
	case lower.Lane:
		return func(_ *shader, words simd.Register) { simd.Ramp(words, 0, 1) }
	}
	// The clip and cull distances come from the vertex shader.
	return d.varyingInput(glsl.Varying{From: word}, false)
}

// sampleMask sets a word of gl_SampleMaskIn. For the word -1, both are folded into one.
func (s *shader) sampleMask(words simd.Register, word int) {
	if !s.framebuffer.Multisampled() {
		simd.Fill(words, arith.Bool(word <= 0)&1)
		return
	}
	clear(words)
	with := s.words[1][:len(words)]
	for _, sample := range s.pass.samples {
		if word < 0 || sample/32 == word {
			simd.Fill(with, 1<<(sample%32))
			bitOr(with, with, words, with)
			simd.Blend(words, with, s.shown[sample])
		}
	}
}

func (s *shader) lean() arith.Lean {
	return arith.Lean{Push: s.Profile.Arithmetic, Seed: s.Profile.Seed}
}

func (s *shader) fragCoord(words simd.Register, component int) {
	b, at, offsets := s.batch, s.pass.location, s.words[0][:len(words)]
	if s.fragment.PixelCenterInteger && component < 2 {
		if at.X, at.Y = at.X-0.5, at.Y-0.5; s.fragment.OriginUpperLeft {
			at.Y++
		}
	}
	switch {
	case component == 0:
		toFloat(words, b.X, words, words)
		simd.Fill(offsets, arith.Word(at.X))
		floatAdd(words, words, offsets, words)
	case component == 1 && s.fragment.OriginUpperLeft:
		toFloat(words, b.Y, words, words)
		simd.Fill(offsets, arith.Word(float32(s.call.Height)-at.Y))
		floatSub(words, offsets, words, words)
	case component == 1:
		toFloat(words, b.Y, words, words)
		simd.Fill(offsets, arith.Word(at.Y))
		floatAdd(words, words, offsets, words)
	case component == 2:
		b.Depths(s.depths[:], at)
		simd.Narrow(words, s.depths[:])
	default:
		for _, run := range b.Runs {
			s.locate(atPlain).InverseW(words, run, s.lean())
		}
	}
}

func (s *shader) locate(where location) *raster.Weights {
	if !s.framebuffer.Multisampled() {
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
	if !s.framebuffer.Multisampled() || location < scene.Inside {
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
	covered, positions := s.batch.Covered, s.Profile.Pattern(s.framebuffer.Samples).Coverage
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
		if s.points[lane] = aim; nearest >= 0 && (!all || isMoved) {
			s.points[lane] = positions[nearest]
		}
	}
	return s.points[:s.batch.Lanes]
}

func (s *shader) interpolate(words simd.Register, source varyingSource, weights *raster.Weights) {
	lean := s.lean()
	for _, run := range s.batch.Runs {
		p := s.primitiveOf(run)
		if values := s.vertices.words(p, source.column); source.Interpolation == glsl.NoPerspective {
			if run.Triangle.Clipped && s.Profile.Doubts != scene.NoPush { // any mix of the vertices is allowed (RAS-3)
				values = [3]uint32(slices.Repeat([]uint32{values[(uint64(s.Profile.Doubts)+s.Profile.Seed)%3]}, 3))
			}
			weights.Linear(words, run, values, s.vertices.words(p, s.vertices.position[3]), lean)
		} else {
			weights.Smooth(words, run, values, lean)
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
	if s.framebuffer.Multisampled() {
		positions = s.Profile.Pattern(s.framebuffer.Samples).Shading
	}
	offset := func(word uint32) float32 {
		if steps := arith.Float(word) / offsetStep; steps != float32(int32(steps)) {
			return arith.Float(word) + float32(s.lean().Sign(word)*offsetStep)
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
