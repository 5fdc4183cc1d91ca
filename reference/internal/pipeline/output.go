package pipeline

import (
	"slices"

	"github.com/glcheck/glcheck/internal/why/account"
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/texel"
)

// shaded is what a pass hands to the framebuffer.
type shaded struct {
	covered []simd.Mask
	color   [][2]texel.Color // by target
	depth   simd.Register
	taints  []colorTaints // by target; a register is never reused

	depthTaints simd.Register // never reused either
}

var (
	zeros = make(simd.Register, raster.Lanes)
	ones  = slices.Repeat(simd.Register{arith.Word(1)}, raster.Lanes)
)

func (r *shaded) clone() shaded {
	clone := shaded{raster.CloneMasks(r.covered), slices.Clone(r.color), slices.Clone(r.depth), slices.Clone(r.taints), r.depthTaints}
	for i := range clone.color {
		for which, color := range clone.color[i] {
			for channel, words := range color {
				clone.color[i][which][channel] = slices.Clone(words)
			}
		}
	}
	return clone
}

func (d *draw) prepareOutputs(code *machine.Code) {
	f := &d.fragments
	f.outputs = d.Framebuffer.Route(code.Outputs, f.early)
	d.Readings |= f.outputs.Readings
	for i := 0; i < len(f.outputs.Color) && d.detector != nil; i++ {
		f.taints = append(f.taints, d.targetTaints(&d.Framebuffer.Color[i], &f.outputs.Color[i]))
	}
}

func (s *shader) register(v ir.Value, absent simd.Register) simd.Register {
	if v == 0 {
		return absent
	}
	return s.machine.Register(v)
}

// bindOutputs points the result at the machine's registers.
func (s *shader) bindOutputs() {
	o := &s.fragments.outputs
	s.result.depth, s.result.color = s.register(o.Depth.Value, nil), s.result.color[:0]
	used := 1
	if s.Framebuffer.IsDualSource() {
		used = 2
	}
	for i := range o.Color {
		var colors [2]texel.Color
		for which, color := range o.Color[i][:used] {
			for channel, output := range color.Channels {
				colors[which][channel] = s.register(output.Value, zeros)
			}
			if color.ForcedAlpha != 0 {
				colors[which][3] = slices.Repeat(simd.Register{color.ForcedAlpha}, raster.Lanes)
			}
		}
		s.result.color = append(s.result.color, colors)
	}
}

func (s *shader) demand(output ir.Output, lanes simd.Mask) {
	s.machine.Demand(s.register(output.Taint, nil), lanes)
}

// applyShaderMasks applies gl_SampleMask and alpha-to-coverage.
func (s *shader) applyShaderMasks(survivors simd.Mask) {
	o, covered := &s.fragments.outputs, s.result.covered
	for word, mask := range o.Mask {
		if mask.Value == 0 {
			continue
		}
		s.demand(mask, survivors)
		for _, sample := range s.pass.samples {
			if sample/32 == word {
				simd.Test(s.machine.Register(mask.Value)[:simd.RoundUp(s.batch.Lanes)], uint32(sample%32), s.spare)
				covered[sample].And(s.spare)
			}
		}
	}
	s.tracer.check(covered, account.ShaderMask)
	if s.Framebuffer.AlphaToCoverage && s.Framebuffer.UsesAlpha() {
		if o.Alpha.Value == 0 && s.machine.Watcher != nil && !s.anyOf(covered).Empty() {
			s.machine.Watcher.Fault("VAL-1", "alpha-to-coverage is on, but the fragment shader has no alpha at location 0", "write a vec4 there")
		}
		s.demand(o.Alpha, s.anyOf(covered))
		s.merger.ApplyAlpha(s.batch, covered, s.register(o.Alpha.Value, ones))
		s.tracer.check(covered, account.AlphaToCoverage)
	}
}

// anyOf returns the lanes that cover a sample, until the next call.
func (s *shader) anyOf(covered []simd.Mask) simd.Mask {
	clear(s.spare)
	for _, lanes := range covered {
		s.spare.Or(lanes)
	}
	return s.spare
}

// merge tests a result and writes it. Checked is for one that the machine still holds.
func (s *shader) merge(b *raster.Batch, result *shaded, checked bool) {
	if checked && s.comparesDepth() {
		s.demand(s.fragments.outputs.Depth, s.anyOf(result.covered))
	}
	if !s.fragments.early || s.writesLate() {
		s.test(b, result.covered, merge.Test{Depths: result.depth}, result.depthTaints)
	}
	if s.anyOf(result.covered).Empty() {
		return
	}
	for i := range s.Framebuffer.Color {
		s.colorWritten(i, b, result)
		s.merger.Write(&s.Framebuffer.Color[i], &result.color[i], b, result.covered)
	}
}
