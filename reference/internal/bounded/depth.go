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
func (d *draw) prepareDepth(t *triangle) {
	v, state, isExact := &d.vertices, &d.Rasterizer.Depth, true
	t.isWithinDepths, t.level = true, nil
	for corner := range t.vertices {
		z, w := v.word(t.primitive, corner, v.Position[2]), v.word(t.primitive, corner, v.Position[3])
		zRange, wRange := rangeOf(z), rangeOf(w)
		isWithin := max(-zRange.Low, zRange.High) <= wRange.Low && (!state.ZeroToOne || zRange.Low >= 0) || z.Same(w) && wRange.Low > 0
		t.isWithinDepths, isExact = t.isWithinDepths && (isWithin || state.Clamps), isExact && t.vertices[corner].Error == [4]float64{}
		if t.IsLevel() {
			depth, half := interval.Do2(arith.FDiv, *z, *w), floatWord(0.5)
			if !state.ZeroToOne {
				depth = interval.Do2(arith.FAdd, interval.Do2(arith.FMul, depth, half), half)
			}
			if t.level != nil {
				depth = interval.Join(t.level, &depth)
			}
			t.level = &depth
		}
	}
	if state.HasOffset() {
		t.offset = d.Rasterizer.Offset(&t.Outline)
	}
	source := arith.Hash(t.vertices[0].Key, uint32(t.vertices[1].Key), uint32(t.vertices[2].Key), uint32(d.Rasterizer.PlacingKey(&t.vertices)))
	if t.level != nil {
		source = t.level.Hash(0)
		isExact = isExact || t.level.IsExact()
		if !isExact && !d.fragments.isInvariant { // as for the keys of the vertices
			source = arith.Hash(source, d.fragments.program)
		}
	}
	t.source, t.isInexact = uint32(arith.Hash(source, uint32(state.Key())))|1, !isExact
}

// locateSample finds the spot that a sample's depth and clip distances are taken at.
func (t *triangle) locateSample(spot *raster.Spot, x, y int, at scene.Point) {
	atX, atY := float64(x)+float64(at.X), float64(y)+float64(at.Y)
	t.Locate(spot, atX, atY, raster.Box{Left: atX, Bottom: atY, Right: atX, Top: atY}, depthSteps)
}

// depthRange returns the depth at a point of a pixel, from 0 at the near plane to 1 at the far one.
func (d *draw) depthRange(t *triangle, x, y int, at scene.Point) raster.Range {
	if t.level != nil {
		return rangeOf(t.level)
	}
	var spot raster.Spot
	t.locateSample(&spot, x, y, at)
	return spot.Depth()
}

// toWindow applies the depth range and polygon offset to a depth from [draw.depthRange].
func (d *draw) toWindow(t *triangle, depth interval.Word) interval.Word {
	state := &d.Rasterizer.Depth
	if near, far := floatWord(state.Near), floatWord(state.Far); state.Near == state.Far {
		depth = near
	} else if state.Near != 0 || state.Far != 1 {
		depth = interval.Do2(arith.FAdd, interval.Do2(arith.FMul, depth, interval.Do2(arith.FSub, far, near)), near)
		if sum := state.Near + state.Far; !depth.IsExact() || sum != float64(float32(sum)) { // a driver scales z/w, and rounds elsewhere
			depth = interval.Widen(depth, 0x1p-22*max(state.Near, state.Far))
		}
	}
	if state.HasOffset() {
		depth = interval.Do2(arith.FAdd, depth, wordOf(t.offset))
	}
	return depth
}

// limitDepth clamps a depth for the test.
func (d *draw) limitDepth(depth interval.Word) interval.Word {
	limited := wordOf(rangeOf(&depth).Clamp(d.Framebuffer.LeastDepth, d.Framebuffer.GreatestDepth))
	limited.Inherit(&depth)
	return limited
}

// An incoming depth is that of a sample, with what computed it.
type incoming struct {
	depth  interval.Word
	source uint32 // it leaves polygon offset out
	drawer uint32 // the program, or with offsetDrawer the step
}

// offsetDrawer marks a depth that polygon offset has moved.
const offsetDrawer = 1 << 30

// drawnBy returns the program that has drawn a depth, and the offset that it had.
func (r *Run) drawnBy(drawer uint32) (program uint32, offset scene.PolygonOffset) {
	if drawer < offsetDrawer {
		return drawer, offset
	}
	call := r.Scene.Steps[drawer-offsetDrawer].Draw
	return r.programNumber(&call.Call), raster.PolygonOffset(&call.State, raster.Triangles)
}

// depthAt returns the triangle's own depth at a sample.
func (f *fragmentStage) depthAt(x, y, sample int) incoming {
	at := centre
	if f.Framebuffer.Multisampled() || f.Framebuffer.Samples > 1 && f.profile.Readings&scene.PerSampleDepth != 0 {
		at = f.pattern.Coverage[sample]
	}
	t := &f.triangle
	in := incoming{f.limitDepth(f.toWindow(t, wordOf(f.depthRange(t, x, y, at)))), t.source, f.program}
	in.depth.Inherit(&t.reason)
	if t.level == nil && at == centre { // with multisampling off, it is not the depth that multisampling gives
		in.source ^= 2
	}
	if f.Rasterizer.Depth.HasOffset() {
		in.drawer = offsetDrawer + uint32(f.step)
	}
	return in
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
	fb, s := f.Framebuffer, f.depth
	cell, stencil := fb.Depth.Cell(t.x, t.y, t.sample), fb.Depth.StencilChannel()
	deciding := cell
	if !fb.Multisampled() && f.profile.Readings&scene.CentralSampleTests != 0 {
		deciding = fb.Depth.Cell(t.x, t.y, 0)
	}
	stencilPasses, depthPasses := interval.True, interval.True
	if fb.TestsStencil() {
		stencilPasses = f.byFace(func(face *scene.StencilFace) interval.Word { return testStencil(face, s.get(deciding, stencil)) })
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
		old := s.get(cell, stencil)
		s.update(cell, stencil, new(f.byFace(func(face *scene.StencilFace) interval.Word {
			tested := interval.Select(&depthPasses, new(updateStencil(face, face.Pass, old)), new(updateStencil(face, face.DepthFail, old)))
			return interval.Select(&stencilPasses, &tested, new(updateStencil(face, face.Fail, old)))
		})), &changes)
	}
	passes = interval.And(covered, passes)
	if fb.WritesDepth() && !t.onlyFailures && !t.isTrial {
		s.update(cell, 0, &depth, &passes)
		s.update(cell, depthSource, new(interval.Exact(t.source)), &passes)
		s.update(cell, depthProgram, new(interval.Exact(t.drawer)), &passes)
	}
	return passes
}

func (f *fragmentStage) testDepth(depth *interval.Word, cell int, t *test, isSurelyCovered bool) interval.Word {
	stored, source := f.depth.get(cell, 0), f.depth.get(cell, depthSource)
	own, possible := compare(rangeOf(depth), rangeOf(&stored))
	drawer := f.depth.get(cell, depthProgram)
	if source.Is(t.source) {
		possible = f.compareRepeated(t, &drawer, depth, &stored, possible)
		if own&possible == 0 {
			own = possible & -possible
		}
	}
	wanted := merge.Passing[f.Framebuffer.DepthTest]
	switch {
	case possible&wanted == 0 || possible&^wanted == 0:
		return interval.Bool(possible&wanted != 0)
	case t.isTrial:
		return interval.Maybe(true)
	}
	kind := DepthTie
	if program, _ := f.drawnBy(drawer.Value); (program != 0 && program != f.program || !drawer.IsExact()) && wanted&merge.Level != 0 && f.triangle.isInexact {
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

// compareRepeated narrows the outcomes for a depth that was computed as the stored one was. A driver
// repeats itself (RAS-6), so the two differ only by their offsets, and only unless they are clamped.
func (f *fragmentStage) compareRepeated(t *test, drawer, depth, stored *interval.Word, possible merge.Outcome) merge.Outcome {
	_, now := f.drawnBy(t.drawer)
	_, earlier := f.drawnBy(drawer.Value)
	if _, highest := drawer.UnsignedRange(); !drawer.IsExact() && highest >= offsetDrawer {
		return possible
	}
	if now == earlier {
		return merge.Level
	}
	lower, higher, outcome := rangeOf(depth), rangeOf(stored), merge.Below
	switch f.Rasterizer.OrderByOffset(&f.triangle.Outline, earlier) {
	case 0:
		return possible
	case 1:
		lower, higher, outcome = higher, lower, merge.Above
	}
	if higher.Low <= f.Framebuffer.LeastDepth || lower.High >= f.Framebuffer.GreatestDepth {
		return outcome | possible&merge.Level
	}
	return outcome
}

// byFace computes something from the stencil state of the triangle's face.
func (f *fragmentStage) byFace(compute func(*scene.StencilFace) interval.Word) interval.Word {
	return interval.Select(&f.triangle.isFront, new(compute(f.Framebuffer.Face(true))), new(compute(f.Framebuffer.Face(false))))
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
	return maskStencil(old, w, face.WriteMask)
}

// maskStencil returns a stencil value with some bits of another.
func maskStencil(old, w interval.Word, mask uint8) interval.Word {
	if mask == 0xFF {
		return w
	}
	return interval.Do2(arith.Or, interval.Do2(arith.And, old, interval.Exact(uint32(^mask))), interval.Do2(arith.And, w, interval.Exact(uint32(mask))))
}
