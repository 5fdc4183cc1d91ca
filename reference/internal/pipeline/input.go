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

var (
	toFloat   = simd.KernelFor(arith.SToF, arith.Pusher{})
	floatAdd  = simd.KernelFor(arith.FAdd, arith.Pusher{})
	floatSub  = simd.KernelFor(arith.FSub, arith.Pusher{})
	shiftLeft = simd.KernelFor(arith.ShiftLeft, arith.Pusher{})
	bitOr     = simd.KernelFor(arith.Or, arith.Pusher{})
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
	s.located, s.spans = [locations]bool{}, s.spans[:0]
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
		return perRun(func(s *shader, run raster.Run) uint32 {
			return s.vertices.words(s.primitiveOf(run), source.column)[s.Assembler.Provoking]
		})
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

func (d *draw) builtInInput(word glsl.Word) func(*shader, simd.Register) {
	switch word.Variable.Name {
	case "gl_FragCoord":
		return func(s *shader, words simd.Register) { s.fragCoord(words, word.Index) }
	case "gl_FrontFacing":
		return perRun(func(_ *shader, run raster.Run) uint32 { return arith.Bool(run.Triangle.Front) })
	case "gl_PointCoord":
		return func(s *shader, words simd.Register) {
			for _, run := range s.batch.Runs {
				s.locate(atPlain).PointCoord(words, run, word.Index, s.pusher())
			}
		}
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
	if !s.Framebuffer.Multisampled() {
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

func (s *shader) pusher() arith.Pusher {
	return arith.Pusher{Push: s.Profile.Arithmetic, Seed: s.Profile.Seed}
}

func (s *shader) fragCoord(words simd.Register, component int) {
	b, at, offsets := s.batch, s.pass.location, s.words[0][:len(words)]
	if s.fragment.PixelCenterInteger && component < 2 {
		at.X, at.Y = at.X-0.5, at.Y-0.5
		if s.fragment.OriginUpperLeft {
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
			s.locate(atPlain).InverseW(words, run, s.pusher())
		}
	}
}
