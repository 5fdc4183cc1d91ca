package bounded

import (
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/scene"
)

// depthSteps is by how many sub-pixel steps a depth may be taken from its sample: one
// for a driver's arithmetic before snapping, and one for how it snaps.
const depthSteps = 2

// prepareDepth finds what is certain about a triangle's depths.
func (d *draw) prepareDepth(t *triangle, vertices *[3]raster.Vertex) {
	v, isExact := &d.vertices, true
	t.isWithinDepths, t.level = true, nil
	for corner, vertex := range vertices {
		z, w := v.word(t.primitive, corner, v.position[2]), v.word(t.primitive, corner, v.position[3])
		zRange, wRange := rangeOf(z), rangeOf(w)
		t.isWithinDepths = t.isWithinDepths && (max(-zRange.Low, zRange.High) <= wRange.Low || z.Same(w) && wRange.Low > 0)
		isExact = isExact && vertex.Error == [4]float64{}
		if t.IsLevel() {
			half := floatWord(0.5)
			depth := interval.Do2(arith.FAdd, interval.Do2(arith.FMul, interval.Do2(arith.FDiv, *z, *w), half), half)
			if t.level != nil {
				depth = interval.Join(t.level, &depth)
			}
			t.level = &depth
		}
	}
	source := arith.Hash(vertices[0].Key, uint32(vertices[1].Key), uint32(vertices[2].Key))
	if viewport := d.call.State.Viewport; viewport != nil {
		source = arith.Hash(source, uint32(viewport.X), uint32(viewport.Y), uint32(viewport.Width), uint32(viewport.Height))
	}
	if t.level != nil {
		source = t.level.Hash(0)
		isExact = isExact || t.level.IsExact()
	}
	if !isExact && !d.fragments.isInvariant { // only one program is sure to compute it alike (RAS-7)
		source = arith.Hash(source, d.fragments.program)
	}
	t.source, t.isInexact = uint32(source)|1, !isExact
}

// depthRange returns the window depth at a point of a pixel, before it is clamped.
func (d *draw) depthRange(t *triangle, x, y int, at scene.Point) raster.Range {
	if t.level != nil {
		return rangeOf(t.level)
	}
	var spot raster.Spot
	atX, atY := float64(x)+float64(at.X), float64(y)+float64(at.Y)
	t.Locate(&spot, atX, atY, raster.Box{Left: atX, Bottom: atY, Right: atX, Top: atY}, depthSteps)
	return spot.Depth()
}

// An incoming depth is that of a sample, with what computed it.
type incoming struct {
	depth  interval.Word
	source uint32
}

// depthAt returns the triangle's own depth at a sample.
func (f *fragmentStage) depthAt(x, y, sample int) incoming {
	at := centre
	if f.framebuffer.Multisampled() || f.framebuffer.Samples > 1 && f.profile.Readings&scene.PerSampleDepth != 0 {
		at = f.pattern.Coverage[sample]
	}
	t := &f.triangle
	depth := wordOf(clampRange(f.depthRange(t, x, y, at), 0, 1))
	depth.Inherit(&t.reason)
	if t.level == nil && at == centre { // with multisampling off, it is not the depth that multisampling gives
		return incoming{depth, t.source ^ 2}
	}
	return incoming{depth, t.source}
}

// compare returns the reference's own outcome, and all that are possible.
func compare(a, b raster.Range) (own, possible merge.Outcome) {
	for _, c := range [...]struct {
		merge.Outcome
		isOwn, isPossible bool
	}{
		{merge.Below, a.Value < b.Value, a.Low < b.High}, {merge.Level, a.Value == b.Value, a.Low <= b.High && a.High >= b.Low}, {merge.Above, a.Value > b.Value, a.High > b.Low},
	} {
		if c.isOwn {
			own = c.Outcome
		}
		if c.isPossible {
			possible |= c.Outcome
		}
	}
	return own, possible
}

// A test is one pass of the stencil and depth tests over a sample.
type test struct {
	x, y, sample int
	incoming

	onlyFailures bool // a sample that passes is left unchanged, for a later pass to write (SM-6)
	isTrial      bool // nothing is changed or chosen
}

// test returns whether a covered sample passes the stencil and the depth test, and updates both.
func (f *fragmentStage) test(covered interval.Word, t *test) interval.Word {
	fb, s := &f.framebuffer, f.depth
	cell := f.cellOf(t.x, t.y, t.sample)
	deciding := cell
	if !fb.Multisampled() && f.profile.Readings&scene.CentralSampleTests != 0 {
		deciding = f.cellOf(t.x, t.y, 0)
	}
	stencilPasses, depthPasses := interval.True, interval.True
	if fb.TestsStencil() {
		stencilPasses = f.byFace(func(face *scene.StencilFace) interval.Word { return testStencil(face, s.get(deciding, 1)) })
	}
	depth := interval.Stored(t.depth, s.channels[0].Number)
	if fb.TestsDepth() && !stencilPasses.Is(0) {
		depthPasses = f.testDepth(&depth, deciding, t, covered.IsExact())
	}
	passes := interval.And(stencilPasses, depthPasses)
	changes := covered
	if t.onlyFailures {
		changes = interval.And(covered, interval.Not(passes))
	}
	if fb.TestsStencil() && !t.isTrial {
		old := s.get(cell, 1)
		s.update(cell, 1, new(f.byFace(func(face *scene.StencilFace) interval.Word {
			tested := interval.Select(&depthPasses, new(updateStencil(face, face.Pass, old)), new(updateStencil(face, face.DepthFail, old)))
			return interval.Select(&stencilPasses, &tested, new(updateStencil(face, face.Fail, old)))
		})), &changes)
	}
	passes = interval.And(covered, passes)
	if fb.TestsDepth() && !fb.NoDepthWrite && !t.onlyFailures && !t.isTrial {
		s.update(cell, 0, &depth, &passes)
		s.update(cell, depthSource, new(interval.Exact(t.source)), &passes)
		s.update(cell, depthProgram, new(interval.Exact(f.program)), &passes)
	}
	return passes
}

func (f *fragmentStage) testDepth(depth *interval.Word, cell int, t *test, isSurelyCovered bool) interval.Word {
	stored, source := f.depth.get(cell, 0), f.depth.get(cell, depthSource)
	own, possible := compare(rangeOf(depth), rangeOf(&stored))
	if source.Is(t.source) { // a driver repeats itself (RAS-6)
		own, possible = merge.Level, merge.Level
	}
	wanted := merge.Passing[f.framebuffer.DepthTest]
	switch {
	case possible&wanted == 0 || possible&^wanted == 0:
		return interval.Bool(possible&wanted != 0)
	case t.isTrial:
		return interval.Maybe(true)
	}
	kind, program := DepthTie, f.depth.get(cell, depthProgram)
	if !program.Is(0) && !program.Is(f.program) && wanted&merge.Level != 0 && f.triangle.isInexact {
		kind = Variance
	}
	question := choice{f.ownerAt(t.x, t.y, t.sample), arith.Hash(uint64(f.step), f.triangle.serial, uint32(t.sample))}
	passes := f.chooser.choose(question, own&wanted != 0, 0.5, f.cause(kind))
	if !passes.IsExact() {
		passes.Owner = passes.Owner.With(stored.Owner).With(depth.Owner)
		if isSurelyCovered && source.IsExact() && !depth.IsWide() {
			f.survey.note(passes.Cause, t.x, t.y, f.call)
		}
	}
	return passes
}

// byFace computes something from the stencil state of the triangle's face.
func (f *fragmentStage) byFace(compute func(*scene.StencilFace) interval.Word) interval.Word {
	stencil := f.framebuffer.Stencil
	return interval.Select(&f.triangle.isFront, new(compute(&stencil.Front)), new(compute(&stencil.Back)))
}

func testStencil(face *scene.StencilFace, stored interval.Word) interval.Word {
	stored = interval.Do2(arith.And, stored, interval.Exact(uint32(face.Mask)))
	low, high := stored.UnsignedRange()
	ref := float64(face.Ref & face.Mask)
	own, possible := compare(raster.Range{Value: ref, Low: ref, High: ref}, raster.Range{Value: float64(stored.Value), Low: float64(low), High: float64(high)})
	wanted := merge.Passing[face.Test]
	if possible&wanted == 0 || possible&^wanted == 0 {
		return interval.Bool(possible&wanted != 0)
	}
	passes := interval.Maybe(own&wanted != 0)
	passes.Inherit(&stored)
	return passes
}

func updateStencil(face *scene.StencilFace, op scene.StencilOp, old interval.Word) interval.Word {
	const largest = 0xFF
	with := func(op arith.Op, w interval.Word, constant uint32) interval.Word {
		return interval.Do2(op, w, interval.Exact(constant))
	}
	w := old
	switch op {
	case scene.SetZero:
		w = interval.False
	case scene.Replace:
		w = interval.Exact(uint32(face.Ref))
	case scene.Increment:
		w = with(arith.UMin, with(arith.IAdd, old, 1), largest)
	case scene.IncrementWrap:
		w = with(arith.UMod, with(arith.IAdd, old, 1), largest+1)
	case scene.Decrement:
		w = with(arith.ISub, with(arith.UMax, old, 1), 1)
	case scene.DecrementWrap:
		w = with(arith.UMod, with(arith.IAdd, old, largest), largest+1)
	case scene.Invert:
		w = interval.Do2(arith.ISub, interval.Exact(largest), old)
	case scene.Keep:
	}
	if face.WriteMask == largest {
		return w
	}
	return interval.Do2(arith.Or, with(arith.And, old, uint32(^face.WriteMask)), with(arith.And, w, uint32(face.WriteMask)))
}
