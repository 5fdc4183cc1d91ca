package bounded

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/scene"
)

// fragmentOutputs are the outputs that count in a draw. An absent one has no value.
type fragmentOutputs struct {
	color [][4]ir.Output // by attachment
	depth ir.Output
	mask  [scene.MaxSampleCount / 32]ir.Output
}

func (f *fragmentStage) prepareOutputs() {
	fb, o := &f.framebuffer, &f.outputs
	o.color = make([][4]ir.Output, max(len(fb.Color), 1))
	appliesMask := fb.Multisampled() || fb.Samples > 1 && f.profile.Readings&scene.MaskWithoutMultisample != 0
	for _, output := range f.machine.Outputs {
		switch v := output.Variable; {
		case v.Name == "gl_FragDepth":
			if !f.isEarly {
				o.depth = output
			}
		case v.Name == "gl_SampleMask":
			if appliesMask && output.Index < len(o.mask) {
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
}

// result returns an output of a lane. One that the shader lacks is undefined.
func (f *fragmentStage) result(output ir.Output, lane int) interval.Word {
	if output.Value == 0 {
		return f.anything(Cause{Kind: Undefined, Step: f.step})
	}
	return f.machine.output(output.Value, lane)
}

// sampleWork is about how many instructions it costs to test and blend a sample.
const sampleWork = 32

// merge applies what comes after the shader to the samples of an invocation.
func (f *fragmentStage) merge(lane int) {
	g, fb, o := &f.quad[lane], &f.framebuffer, &f.outputs
	var colors [8]color
	sources := colors[:0]
	for i := range f.colors {
		sources = append(sources, f.source(i, lane))
	}
	f.Work += sampleWork * len(f.pass.Samples)
	for _, sample := range slices.Backward(f.pass.Samples) {
		kept := interval.And(g.covered[sample], f.machine.invocations[lane].alive)
		if mask := o.mask[sample/32]; mask.Value != 0 {
			bit := interval.Do2(arith.And, f.result(mask, lane), interval.Exact(1<<(sample%32)))
			kept = interval.And(kept, interval.Not(interval.Equal(&bit, &interval.False)))
		}
		if fb.AlphaToCoverage && fb.UsesAlpha() && !kept.Is(0) {
			kept = interval.And(kept, f.isKept(g, sample, f.result(o.color[0][3], lane), sources))
		}
		if f.hasTests() && (!f.isEarly || f.writesLate()) && !kept.Is(0) {
			kept = f.test(kept, &test{x: g.x, y: g.y, sample: sample, incoming: f.shadedDepth(lane, sample)})
		}
		for i, target := range f.colors {
			if !kept.Is(0) {
				f.write(target, f.cellOf(g.x, g.y, sample), &sources[i], &kept)
			}
		}
	}
}

// shadedDepth returns gl_FragDepth, or the triangle's own depth.
func (f *fragmentStage) shadedDepth(lane, sample int) incoming {
	if f.outputs.depth.Value == 0 {
		return f.depthAt(f.quad[lane].x, f.quad[lane].y, sample)
	}
	depth := saturate(f.result(f.outputs.depth, lane))
	switch {
	case depth.IsExact():
		return incoming{depth, uint32(depth.Hash(0)) | 1}
	case depth.IsWide():
		return incoming{depth, uint32(arith.Hash(uint64(f.step), f.triangle.serial)) | 1}
	}
	return incoming{depth, uint32(depth.Hash(uint64(f.program))) | 1}
}

func saturate(w interval.Word) interval.Word {
	return interval.Do2(arith.FMin, interval.Do2(arith.FMax, interval.False, w), floatWord(1))
}
