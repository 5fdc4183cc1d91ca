package bounded

import (
	"image"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/merge"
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
	outputs merge.Outputs

	program               uint32 // tells the draw's program from the scene's others
	isInvariant           bool
	isEarly, isDualSource bool
	edge, fragCoordCause  interval.Cause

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

	hasPassed interval.Word // a query has counted one of its samples
}

func (d *draw) prepareFragments() {
	f := &d.fragments
	f.draw, f.passes, f.pattern, f.edge = d, d.stepper.Passes(d.step, d.Framebuffer), d.profile.Pattern(d.Framebuffer.Samples), d.cause(Edge)
	f.program = d.programNumber(&d.call.Call)
	position := d.Program.Vertex.Global("gl_Position")
	f.isInvariant = position != nil && position.Invariant
	for lane := range f.quad {
		f.quad[lane].covered, f.quad[lane].shown = make([]interval.Word, d.Framebuffer.Samples), make([]interval.Word, d.Framebuffer.Samples)
	}
	if stage := d.Program.Fragment; stage != nil {
		f.machine, f.isEarly = d.machine(stage, quadLanes, d.Settings), stage.EarlyTests
		f.machine.fragments = f
		f.isDualSource = d.Framebuffer.IsDualSource()
		f.prepareInputs()
		f.outputs = d.Framebuffer.Route(f.machine.Outputs, f.isEarly)
	}
}

// programNumber tells a command's program from the scene's others. It is never 0.
func (r *Run) programNumber(call *scene.Call) uint32 {
	return uint32(slices.Index(r.Scene.ProgramNames(), call.Program)) + 1
}

func (f *fragmentStage) hasTests() bool {
	return f.Framebuffer.TestsDepth() || f.Framebuffer.TestsStencil()
}

func (f *fragmentStage) shadeQuad(x, y, piece int) error {
	exists := false
	for lane := range f.quad {
		g := &f.quad[lane]
		g.x, g.y = x+lane&1, y+lane>>1
		f.cover(g, piece)
		exists = exists || g.exists
	}
	err := f.spend(quadLanes)
	for i := 0; i < len(f.passes) && err == nil && exists && f.machine != nil; i++ {
		f.pass = &f.passes[i]
		err = f.shade()
	}
	for lane := 0; lane < quadLanes && f.call.Query != nil; lane++ {
		f.queries.fragments.add(&f.quad[lane].hasPassed, f.Framebuffer.Samples)
	}
	return err
}

// cover takes a fragment through all that comes before the shader.
func (f *fragmentStage) cover(g *fragment, piece int) {
	isWanted := f.focus.has(g.x, g.y) || f.machine != nil && f.machine.stage.Subgroups > 0
	g.exists, g.hasPassed = false, interval.False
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
	case !f.machine.hasEffects && f.machine.stage.Subgroups == 0 && f.outputs.Depth.Value == 0 && !f.Framebuffer.TestsStencil():
		f.dropHidden(g)
	}
	if f.machine == nil || f.isEarly && !f.writesLate() {
		for _, covered := range g.covered {
			f.count(g, covered)
		}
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
		passes := f.test(covered, &test{x: g.x, y: g.y, sample: sample, incoming: f.depthAt(g.x, g.y, sample), isTrial: true})
		if passes.Is(0) {
			g.covered[sample] = interval.False
		}
	}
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
