package bounded

import (
	"image"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/scene"
)

// A fragmentStage takes the quads of a draw from the rasterizer to the framebuffer, in the order of SM-1.
type fragmentStage struct {
	*draw
	machine *machine // nil without a fragment shader
	passes  []pipeline.Pass
	pattern scene.SamplePattern
	inputs  []func(lane int) interval.Word // as the machine's
	outputs fragmentOutputs

	program              uint32 // tells the draw's program from the scene's others
	isInvariant          bool
	isEarly              bool
	edge, fragCoordCause interval.Cause

	triangle triangle
	quad     [quadLanes]fragment
	pass     *pipeline.Pass
}

// A fragment is what a triangle has at one pixel.
type fragment struct {
	x, y    int
	covered []interval.Word // by sample
	shown   []interval.Word // what gl_SampleMaskIn reports
	exists  bool            // it may cover a sample
	spots   spots
}

func (d *draw) prepareFragments(settings map[lower.Setting]int) {
	f := &d.fragments
	f.draw, f.passes, f.pattern, f.edge = d, d.stepper.Passes(d.step), d.profile.Pattern(d.framebuffer.Samples), d.cause(Edge)
	f.program = uint32(slices.Index(d.Scene.ProgramNames(), d.call.Program)) + 1
	position := d.Program.Vertex.Global("gl_Position")
	f.isInvariant = position != nil && position.Invariant
	for lane := range f.quad {
		f.quad[lane].covered, f.quad[lane].shown = make([]interval.Word, d.framebuffer.Samples), make([]interval.Word, d.framebuffer.Samples)
	}
	if stage := d.Program.Fragment; stage != nil {
		f.machine, f.isEarly = d.machine(stage, quadLanes, settings), stage.EarlyTests
		f.machine.fragments = f
		f.prepareInputs()
		f.prepareOutputs()
	}
}

func (f *fragmentStage) hasTests() bool {
	return f.framebuffer.TestsDepth() || f.framebuffer.TestsStencil()
}

func (f *fragmentStage) shadeQuad(x, y, piece int) error {
	exists := false
	for lane := range f.quad {
		g := &f.quad[lane]
		g.x, g.y = x+lane&1, y+lane>>1
		f.cover(g, piece)
		exists = exists || g.exists
	}
	if err := f.spend(quadLanes); err != nil || !exists || f.machine == nil {
		return err
	}
	for i := range f.passes {
		f.pass = &f.passes[i]
		if err := f.shade(); err != nil {
			return err
		}
	}
	return nil
}

// cover takes a fragment through all that comes before the shader.
func (f *fragmentStage) cover(g *fragment, piece int) {
	isWanted := f.focus.has(g.x, g.y) || f.machine != nil && f.machine.stage.Subgroups > 0
	g.exists = false
	clear(g.covered)
	clear(g.shown)
	if !isWanted || !image.Pt(g.x, g.y).In(f.triangle.Bounds) {
		return
	}
	for sample := range g.covered {
		g.covered[sample] = g.covered[0]
		if sample < len(f.points) {
			g.covered[sample] = f.applyMasks(g, sample, f.covers(&f.triangle, g.x, g.y, sample, piece))
		}
	}
	copy(g.shown, g.covered)
	switch {
	case !f.focus.shaded.has(g.x, g.y) && !f.isEarly && (f.machine == nil || f.machine.stage.Subgroups == 0):
		if f.hasTests() {
			f.testAll(g, false)
		}
		clear(g.covered)
	case !f.hasTests():
	case f.machine == nil || f.isEarly:
		f.testAll(g, f.machine != nil && f.writesLate())
	case !f.machine.hasEffects && f.machine.stage.Subgroups == 0 && f.outputs.depth.Value == 0 && !f.framebuffer.TestsStencil():
		f.dropHidden(g)
	}
	if f.machine != nil && f.machine.stage.PostDepthCoverage {
		copy(g.shown, g.covered)
	}
	g.exists = slices.ContainsFunc(g.covered, func(covered interval.Word) bool { return !covered.Is(0) })
}

func (f *fragmentStage) writesLate() bool { return f.profile.Readings&scene.EarlyTestsWriteLate != 0 }

func (f *fragmentStage) testAll(g *fragment, onlyFailures bool) {
	for sample, covered := range slices.Backward(g.covered) { // sample 0, which may decide for all, changes last
		if !covered.Is(0) {
			g.covered[sample] = f.test(covered, &test{x: g.x, y: g.y, sample: sample, incoming: f.depthAt(g.x, g.y, sample), onlyFailures: onlyFailures})
		}
	}
}

// dropHidden spares the shader the samples that are sure to fail the depth test after it.
func (f *fragmentStage) dropHidden(g *fragment) {
	for sample, covered := range g.covered {
		if covered.Is(0) {
			continue
		}
		if passes := f.test(covered, &test{x: g.x, y: g.y, sample: sample, incoming: f.depthAt(g.x, g.y, sample), isTrial: true}); passes.Is(0) {
			g.covered[sample] = interval.False
		}
	}
}

// applyMasks applies glSampleMaski and glSampleCoverage.
func (f *fragmentStage) applyMasks(g *fragment, sample int, covered interval.Word) interval.Word {
	fb := &f.framebuffer
	switch {
	case !fb.Multisampled() || covered.Is(0):
	case fb.SampleMask && fb.ClearedSamples>>sample&1 != 0:
		return interval.False
	case fb.SampleCoverage != nil:
		kept := f.isKept(g, sample, floatWord(fb.SampleCoverage.Value), 0)
		if fb.SampleCoverage.Invert {
			kept = interval.Not(kept)
		}
		return interval.And(covered, kept)
	}
	return covered
}

// isKept turns a fraction into a mask. Only none at 0 and all at 1 are certain, and
// that one fraction gives one pixel the same mask each time (SM-11).
func (f *fragmentStage) isKept(g *fragment, sample int, fraction interval.Word, key uint64) interval.Word {
	r := rangeOf(&fraction)
	if r.High <= 0 || r.Low >= 1 {
		return interval.Bool(r.Low >= 1)
	}
	if !fraction.IsExact() {
		key = arith.Hash(key, uint32(f.step), f.triangle.serial)
	}
	own := float64(sample)+0.5 <= r.Value*float64(f.framebuffer.Samples)
	kept := f.chooser.choose(choice{f.ownerAt(g.x, g.y, sample), arith.Hash(key, fraction.Value, uint32(sample))}, own, r.Value, f.cause(Coverage))
	if !kept.IsExact() {
		kept.Owner = kept.Owner.With(fraction.Owner)
	}
	return kept
}

// shade runs one pass of the quad.
func (f *fragmentStage) shade() error {
	m := f.machine
	var isReal [quadLanes]interval.Word
	for lane := range f.quad {
		for _, sample := range f.pass.Samples {
			isReal[lane] = interval.Or(isReal[lane], f.quad[lane].covered[sample])
		}
	}
	if isReal == [quadLanes]interval.Word{} {
		return nil
	}
	for lane := range f.quad {
		g := &f.quad[lane]
		if isReal[lane].Is(0) && !m.needsQuads {
			continue
		}
		m.start(lane, f.ownerAt(g.x, g.y, f.pass.ID), isReal[lane])
		g.spots.located = [locations]bool{}
		for i, input := range m.Inputs {
			*m.value(input.Value, lane) = f.inputs[i](lane)
		}
	}
	if err := m.run(); err != nil {
		return err
	}
	for lane := range f.quad {
		if !isReal[lane].Is(0) && !m.invocations[lane].alive.Is(0) {
			f.merge(lane)
		}
	}
	return nil
}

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
			kept = interval.And(kept, f.isKept(g, sample, f.result(o.color[0][3], lane), 1))
		}
		if f.hasTests() && (!f.isEarly || f.writesLate()) && !kept.Is(0) {
			kept = f.test(kept, &test{x: g.x, y: g.y, sample: sample, incoming: f.shadedDepth(lane, sample)})
		}
		for i, target := range f.colors {
			if !kept.Is(0) {
				f.write(target, (sample*f.call.Height+g.y)*f.call.Width+g.x, &sources[i], &kept)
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
