package bounded

import (
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/scene"
)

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
	g, fb, o := &f.quad[lane], f.Framebuffer, &f.outputs
	var colors [scene.MaxDrawBufferCount][2]color
	sources := colors[:0]
	for i := range f.colors {
		sources = append(sources, f.sources(i, lane))
	}
	f.Work += sampleWork * len(f.pass.Samples)
	for _, sample := range slices.Backward(f.pass.Samples) {
		kept := interval.And(g.covered[sample], f.machine.invocations[lane].alive)
		if mask := o.Mask[sample/32]; mask.Value != 0 {
			bit := interval.Do2(arith.And, f.result(mask, lane), interval.Exact(1<<(sample%32)))
			kept = interval.And(kept, interval.Not(interval.Equal(&bit, &interval.False)))
		}
		if fb.AlphaToCoverage && fb.UsesAlpha() && !kept.Is(0) {
			kept = interval.And(kept, f.isKept(g, sample, f.result(o.Alpha, lane), sources))
		}
		if (!f.isEarly || f.writesLate()) && !kept.Is(0) {
			if f.hasTests() {
				kept = f.test(kept, &test{x: g.x, y: g.y, sample: sample, incoming: f.shadedDepth(lane, sample)})
			}
			f.count(g, kept)
		}
		for i := 0; i < len(f.colors) && !kept.Is(0); i++ {
			f.write(i, fb.Color[i].Cell(g.x, g.y, sample), &sources[i], &kept)
		}
	}
}

// sources returns the two colours that an invocation gives a target, after alpha-to-one (SM-12).
func (f *fragmentStage) sources(target, lane int) (sources [2]color) {
	for which := range sources {
		outputs := &f.outputs.Color[target][which]
		if merge.Color(which) == merge.Second && !f.isDualSource {
			break
		}
		for channel, output := range outputs.Channels {
			sources[which][channel] = f.result(output, lane)
		}
		if outputs.ForcedAlpha != 0 {
			sources[which][3] = interval.Exact(outputs.ForcedAlpha)
		}
	}
	return sources
}

// shadedDepth returns gl_FragDepth, or the triangle's own depth.
func (f *fragmentStage) shadedDepth(lane, sample int) incoming {
	if f.outputs.Depth.Value == 0 {
		return f.depthAt(f.quad[lane].x, f.quad[lane].y, sample)
	}
	depth := clamp(f.result(f.outputs.Depth, lane), f.Framebuffer.LeastDepth, f.Framebuffer.GreatestDepth)
	switch {
	case depth.IsExact():
		return incoming{depth, uint32(depth.Hash(0)) | 1, f.program}
	case depth.IsWide():
		return incoming{depth, uint32(arith.Hash(uint64(f.step), f.triangle.serial)) | 1, f.program}
	}
	return incoming{depth, uint32(depth.Hash(uint64(f.program))) | 1, f.program}
}

func clamp(w interval.Word, low, high float64) interval.Word {
	return interval.Do2(arith.FMin, interval.Do2(arith.FMax, floatWord(low), w), floatWord(high))
}
