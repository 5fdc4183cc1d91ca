package pipeline

import (
	"context"
	"image"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/hazard"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/machine"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

// window is how many batches may change places, where the schedule is not the usual one.
const window = 64

// A fragmentStage is what a draw knows of its fragment shader.
type fragmentStage struct {
	isVisible  bool // fragments can change something
	hasResults bool // they go on to an attachment or a query
	quads      bool
	early      bool // depth and stencil are tested before the shader
	reorders   bool // overlapping fragments are shaded out of order
	anyOrder   bool // no result depends on which fragments are shaded together

	choosesBindings bool // it checks an index into samplers, images or blocks

	lanes    int // of a batch
	passes   []pass
	inputs   []fragmentInput
	varyings map[int]varyingSource // those that interpolateAt* reads
	outputs  merge.Outputs
	taints   []targetTaints // by target, if hazards are sought
}

func (d *draw) prepareFragments() {
	f := &d.fragments
	f.hasResults, f.lanes, f.passes = len(d.call.Attachments()) > 0 || d.call.Query != nil, d.batchLanes(), d.passes()
	f.isVisible = !d.Rasterizer.Discards && (f.hasResults || d.fragment != nil && d.fragment.hasEffects)
	if d.Framebuffer.Samples > 1 && d.call.State.NoMultisample && d.call.Depth != "" {
		d.Readings |= scene.CentralSampleTests | scene.PerSampleDepth
	}
	if d.Rasterizer.Shape == raster.Lines && !d.Framebuffer.Multisampled() {
		d.Readings |= scene.OtherLineInputs
	}
	if d.fragment == nil {
		f.anyOrder = true
		return
	}
	code := d.code(d.fragment)
	f.early = d.fragment.EarlyTests
	f.quads = d.fragment.Subgroups > 0 || slices.ContainsFunc(code.Body, func(in ir.Instr) bool { return in.Op == ir.Shuffle })
	f.choosesBindings = slices.ContainsFunc(code.Body, func(in ir.Instr) bool { return in.Op == ir.Agree })
	f.anyOrder = !d.batchesCanShow()
	f.reorders = d.Profile.Schedule != scene.InOrder && d.fragment.hasEffects && !d.interlock().IsOrdered()
	if f.early && (d.call.Depth != "" || d.call.Query != nil) {
		d.Readings |= scene.EarlyTestsWriteLate
	}
	d.prepareInputs(code)
	d.prepareOutputs(code)
}

// batchesCanShow reports whether a result may depend on which fragments are shaded together.
func (d *draw) batchesCanShow() bool {
	isFedBack := func(name string) bool { return d.fedBack[name] }
	return d.fragment.hasEffects || d.fragment.Subgroups > 0 || d.interlock() != "" || d.fragments.choosesBindings ||
		slices.ContainsFunc(d.call.Attachments(), isFedBack)
}

// batchLanes widens the batches of a large target, which spreads the cost of each
// instruction further, unless the shader's registers would leave the cache. It
// goes by the fast code, so that seeking hazards does not change the batches.
func (d *draw) batchLanes() int {
	const widePixels, wideRegisters = 1 << 16, 128
	if d.call.Width*d.call.Height < widePixels || d.fragment != nil && d.fragment.fast.Registers() > wideRegisters {
		return machine.Lanes
	}
	return raster.Lanes
}

// A shader takes the batches of one goroutine from the rasterizer to the framebuffer.
type shader struct {
	*draw
	machine *machine.Machine // nil without a fragment shader
	walker  raster.Walker
	merger  *merge.Merger

	ctx context.Context //nolint:containedctx // the walker calls back into the shader
	err error

	touched uint32 // keeps the loads of warm from being optimised away
	passed  uint64 // the samples that a query has yet to take
	current fragments
	tracer  *sampleTracer // nil unless the tile has a sample that is followed
	waiting []*fragments  // shaded when the window is full

	// The pass in progress.
	pass          *pass
	batch         *raster.Batch
	shown         []simd.Mask
	active, spare simd.Mask
	result        shaded
	interpolator
}

// fragments are a batch that has come through the steps before the shader.
type fragments struct {
	*raster.Batch
	covered []simd.Mask // for each sample
	shown   []simd.Mask // what gl_SampleMaskIn reports
	results []shaded    // kept for the merge, if shaded out of order
}

// shader returns a worker's shader, ready for this draw.
func (d *draw) shader(worker int) *shader {
	for len(d.shaders) <= worker {
		d.shaders = append(d.shaders, &shader{merger: merge.NewMerger(&d.Profile, d.conversions)})
	}
	s := d.shaders[worker]
	if s.draw == d {
		return s
	}
	samples, lanes := d.Framebuffer.Samples, d.fragments.lanes
	s.draw, s.machine = d, nil
	s.walker.Reset(d.Rasterizer, d.call.Width, lanes, d.fragments.quads, s.receive)
	s.walker.AnyOrder = d.fragments.anyOrder
	s.merger.Reset(d.Framebuffer, lanes)
	if len(s.current.covered) != samples || 64*len(s.active) != lanes {
		s.active, s.spare = simd.NewMask(lanes), simd.NewMask(lanes)
		for _, masks := range []*[]simd.Mask{&s.current.covered, &s.current.shown, &s.result.covered} {
			*masks = raster.NewMasks(samples, lanes)
		}
	}
	if d.fragment != nil {
		s.machine, _ = d.machine(d.fragment, worker, lanes)
		s.machine.Interpolate = s.interpolateAt
		s.machine.Prepare(d.env)
		s.bindOutputs()
	}
	return s
}

func (s *shader) shadeTile(ctx context.Context, tile image.Rectangle, triangles []*raster.Triangle, rank uint64) error {
	s.ctx = ctx
	if s.machine != nil && s.machine.Watcher != nil {
		s.machine.Watcher.Rank = rank
	}
	isNeeded := s.inquiry == nil || s.inquiry.enterTile(s, tile)
	if !isNeeded {
		return ctx.Err()
	}
	s.warm(triangles)
	s.walker.Walk(tile, triangles)
	s.drain()
	if s.err != nil {
		return s.err
	}
	return ctx.Err()
}

// warm touches what a tile will need of its triangles. The loads do not depend on
// each other, so the processor overlaps their cache misses.
func (s *shader) warm(triangles []*raster.Triangle) {
	g, stride := s.geometry, len(s.vertices.columns)
	for _, t := range triangles {
		vertices := &g.primitives[t.Primitive].vertices
		s.touched += t.Touch() + g.outputs[int(vertices[0])*stride] + g.outputs[int(vertices[2])*stride+stride-1]
	}
}

// receive takes a batch through the pipeline, in the order of SM-1.
func (s *shader) receive(b *raster.Batch) {
	if s.err != nil {
		s.walker.Stop()
		return
	}
	f := &s.current
	f.Batch = b
	for sample, lanes := range f.covered {
		copy(lanes, b.Covered[min(sample, len(b.Covered)-1)])
	}
	if s.tracer != nil {
		s.tracer.begin(f)
		defer s.tracer.end()
	}
	s.merger.ApplyMasks(b, f.covered)
	s.tracer.checkMasks(f.covered)
	if s.machine == nil {
		s.test(b, f.covered, merge.Test{}, nil)
		return
	}
	copyMasks(f.shown, f.covered)
	if s.fragments.early {
		s.test(b, f.covered, merge.Test{OnlyFailures: s.writesLate()}, nil)
	}
	if s.fragment.PostDepthCoverage {
		copyMasks(f.shown, f.covered)
	}
	if s.fragments.reorders {
		s.waiting = append(s.waiting, &fragments{Batch: b.Clone(), covered: raster.CloneMasks(f.covered), shown: raster.CloneMasks(f.shown)})
		if len(s.waiting) == window {
			s.drain()
		}
		return
	}
	for i := range s.fragments.passes {
		hasResult := s.shade(f, &s.fragments.passes[i])
		if hasResult {
			s.merge(b, &s.result, s.machine.Watcher != nil)
		}
	}
}

func (s *shader) writesLate() bool { return s.Profile.Readings&scene.EarlyTestsWriteLate != 0 }

func copyMasks(to, from []simd.Mask) {
	for i, lanes := range from {
		copy(to[i], lanes)
	}
}

// drain shades the waiting batches as the schedule has it, and merges them in order.
func (s *shader) drain() {
	if len(s.waiting) == 0 {
		return
	}
	order := slices.Clone(s.waiting)
	machine.Reorder(order, &s.Profile, order[0].Pixel[0]+uint32(order[0].Runs[0].Triangle.Primitive))
	for _, f := range order {
		for i := range s.fragments.passes {
			hasResult := s.shade(f, &s.fragments.passes[i])
			if hasResult {
				f.results = append(f.results, s.result.clone())
			}
		}
	}
	for _, f := range s.waiting {
		for i := range f.results {
			s.merge(f.Batch, &f.results[i], false)
		}
	}
	s.waiting = s.waiting[:0]
}

// shade runs one pass of a batch, and reports whether it has left a result to merge.
func (s *shader) shade(f *fragments, p *pass) bool {
	m := s.machine
	s.pass, s.batch, s.shown = p, f.Batch, f.shown
	clear(s.active)
	for _, sample := range p.samples {
		s.active.Or(f.covered[sample])
	}
	if s.active.Empty() || s.err != nil {
		return false
	}
	clear(m.Helpers)
	if s.fragments.quads {
		s.addHelpers()
	}
	s.setInputs()
	if m.Watcher != nil {
		s.identify(m.Watcher)
	}
	if s.inquiry != nil {
		s.inquiry.observeFragments(s)
	}
	var survivors simd.Mask
	survivors, s.err = m.Run(s.ctx, f.Lanes, s.active)
	if s.err != nil {
		return false
	}
	s.tracer.checkShader(survivors)
	if !s.fragments.hasResults {
		return false
	}
	for _, lanes := range s.result.covered {
		clear(lanes)
	}
	for _, sample := range p.samples {
		copy(s.result.covered[sample], f.covered[sample])
		s.result.covered[sample].And(survivors)
	}
	s.applyShaderMasks(survivors)
	s.collectTaints(survivors)
	return true
}

// addHelpers makes every quad with an active lane wholly active (MEM-10).
func (s *shader) addHelpers() {
	const firstOfEachQuad = 0x1111111111111111
	for i, lanes := range s.active {
		quads := (lanes | lanes>>1 | lanes>>2 | lanes>>3) & firstOfEachQuad * 0xF
		s.active[i], s.machine.Helpers[i] = quads, quads&^lanes
	}
}

// identify tells the hazard detector which pixel and which triangle each lane belongs to.
func (s *shader) identify(w *hazard.Watcher) {
	b, lanes := s.batch, simd.RoundUp(s.batch.Lanes)
	pixels := w.Groups[:lanes]
	simd.Fill(pixels, hazard.RowShift)
	shiftLeft(pixels, b.Y, pixels, pixels)
	bitOr(pixels, pixels, b.X, pixels)
	for _, run := range b.Runs {
		simd.Fill(w.Members[run.First:run.End], hazard.Triangle(s.primitiveOf(run).serial, run.Triangle.Piece))
		if s.fragments.choosesBindings {
			simd.Fill(w.Draws[run.First:run.End], s.geometry.vertices[s.primitiveOf(run).vertices[0]].drawID)
		}
	}
	clear(w.AtEdge)
	if s.Framebuffer.Multisampled() {
		for _, covered := range b.Covered {
			for i := range w.AtEdge {
				w.AtEdge[i] |= s.active[i] &^ covered[i]
			}
		}
	}
	s.sampleMask(w.Details[:lanes], -1)
}

func (s *shader) primitiveOf(run raster.Run) *primitive {
	return &s.geometry.primitives[run.Triangle.Primitive]
}
