package pipeline

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

// fragmentOutputs are the outputs that count in a draw. An absent one has no value.
type fragmentOutputs struct {
	color [][4]ir.Output // by attachment
	alpha ir.Output      // for alpha-to-coverage
	depth ir.Output
	mask  [scene.MaxSampleCount / 32]ir.Output

	taints [][4]colorTaint // by attachment, if hazards are sought
}

// shaded is what a pass hands to the framebuffer.
type shaded struct {
	covered []simd.Mask
	color   []texel.Color
	depth   simd.Register
	taints  [][4]simd.Register // by attachment; a register is never reused

	depthTaints simd.Register // never reused either
}

var (
	zeros       = make(simd.Register, raster.Lanes)
	ones        = slices.Repeat(simd.Register{arith.Word(1)}, raster.Lanes)
	integerOnes = slices.Repeat(simd.Register{1}, raster.Lanes)
)

func (r *shaded) clone() shaded {
	clone := shaded{raster.CloneMasks(r.covered), slices.Clone(r.color), slices.Clone(r.depth), slices.Clone(r.taints), r.depthTaints}
	for i := range clone.color {
		for channel, words := range clone.color[i] {
			clone.color[i][channel] = slices.Clone(words)
		}
	}
	return clone
}

func (d *draw) prepareOutputs(code *machine.Code) {
	f, o := d.framebuffer, &d.fragments.outputs
	o.color = make([][4]ir.Output, max(len(f.Color), 1))
	for _, output := range code.Outputs {
		switch v := output.Variable; {
		case v.Name == "gl_FragDepth":
			if f.TestsDepth() && !d.fragments.early {
				o.depth = output
			}
		case v.Name == "gl_SampleMask":
			if output.Index*32 < f.Samples && d.appliesShaderMask() {
				o.mask[output.Index] = output
			}
		case v.Name == "gl_FragColor":
			for i := range o.color {
				o.color[i][output.Index] = output
			}
		case v.Index.Value == 0:
			width := v.Type.Innermost().Rows
			if location := v.Location.Value + output.Index/width; location < len(o.color) {
				o.color[location][v.Component.Value+output.Index%width] = output
			}
		}
	}
	o.alpha, o.color = o.color[0][3], o.color[:len(f.Color)]
	for i := 1; i < len(f.Color) && f.AlphaToOne && f.UsesAlpha(); i++ {
		if f.Color[i].Format.IsInteger() {
			d.Readings |= scene.AlphaToIntegerOne | scene.AlphaToFloatOne
		} else {
			d.Readings |= scene.AlphaToOneFirstOnly
		}
	}
	for i := 0; i < len(f.Color) && d.detector != nil; i++ {
		o.taints = append(o.taints, d.colorTaints(i))
	}
}

// appliesShaderMask decides SM-5.
func (d *draw) appliesShaderMask() bool {
	if f := d.framebuffer; f.Samples == 1 || f.Multisampled() {
		return f.Samples > 1
	}
	d.Readings |= scene.MaskWithoutMultisample
	return d.Profile.Readings&scene.MaskWithoutMultisample != 0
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
	s.result.depth, s.result.color = s.register(o.depth.Value, nil), s.result.color[:0]
	for i, outputs := range o.color {
		var color texel.Color
		for channel, output := range outputs {
			color[channel] = s.register(output.Value, zeros)
		}
		if alpha := s.forcedAlpha(i); alpha != nil {
			color[3] = alpha
		}
		s.result.color = append(s.result.color, color)
	}
}

// forcedAlpha returns what alpha-to-one gives an attachment, or nil (SM-12).
func (d *draw) forcedAlpha(attachment int) simd.Register {
	switch f, readings := d.framebuffer, d.Profile.Readings; {
	case !f.AlphaToOne || !f.UsesAlpha() || attachment > 0 && readings&scene.AlphaToOneFirstOnly != 0:
	case !f.Color[attachment].Format.IsInteger() || readings&scene.AlphaToFloatOne != 0:
		return ones
	case readings&scene.AlphaToIntegerOne != 0:
		return integerOnes
	}
	return nil
}

func (s *shader) demand(output ir.Output, lanes simd.Mask) {
	s.machine.Demand(s.register(output.Taint, nil), lanes)
}

// applyShaderMasks applies gl_SampleMask and alpha-to-coverage.
func (s *shader) applyShaderMasks(survivors simd.Mask) {
	o, covered := &s.fragments.outputs, s.result.covered
	for word, mask := range o.mask {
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
	if s.framebuffer.AlphaToCoverage && s.framebuffer.UsesAlpha() {
		if o.alpha.Value == 0 && s.machine.Watcher != nil && !s.anyOf(covered).Empty() {
			s.machine.Watcher.Fault("VAL-1", "alpha-to-coverage is on, but the fragment shader has no alpha at location 0", "write a vec4 there")
		}
		s.demand(o.alpha, s.anyOf(covered))
		s.merger.ApplyAlpha(s.batch, covered, s.register(o.alpha.Value, ones))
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
		s.demand(s.fragments.outputs.depth, s.anyOf(result.covered))
	}
	if !s.fragments.early || s.writesLate() {
		s.merger.Test(b, result.covered, merge.Test{Depths: result.depth})
		s.depthWritten(b, result.covered, result.depthTaints)
	}
	if s.anyOf(result.covered).Empty() {
		return
	}
	for i, target := range s.framebuffer.Color {
		s.colorWritten(i, b, result)
		s.merger.Write(target, result.color[i], b, result.covered)
	}
}
