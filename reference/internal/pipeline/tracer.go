package pipeline

import (
	"fmt"
	"image"
	"slices"

	"github.com/glcheck/glcheck/internal/why/account"
	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/merge"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// A sampleTracer watches the fragments of one sample go through the pipeline. Only the
// tile of that sample has one, and the methods do nothing on nil.
type sampleTracer struct {
	*shader
	*followed
	zone.Place
	isAttached bool // or else the shader stores to the image, most likely at its own pixel

	// The fragment of the batch in progress.
	event       *account.Event
	lane        int
	inOtherPass bool
	eventsSoFar int
}

// placeIn returns where an element lies in a draw's framebuffer, if the draw renders or stores to it.
func (q *inquiry) placeIn(call *scene.Draw, f *followed) (at zone.Place, isAttached, found bool) {
	m := q.scene.Images[f.Resource]
	if m == nil {
		return at, false, false
	}
	at = zone.Locate(m, f.Cell)
	color, depth := call.Framebuffer()
	isAttached = slices.ContainsFunc(append(color, depth), func(a scene.Part) bool {
		return a.Resource == f.Resource && a.View.Level == at.Level && a.View.Layer == at.Layer
	})
	isStored := q.commands[q.step] != nil && q.commands[q.step].writes[f.Resource] != 0 && m.Samples == q.scene.SampleCount(call)
	return at, isAttached, isAttached || isStored
}

func (q *inquiry) isScissoredAway(call *scene.Draw, f *followed) bool {
	at, isAttached, _ := q.placeIn(call, f)
	box := call.State.Scissor
	return isAttached && box != nil && !image.Pt(at.X, at.Y).In(image.Rect(box.X, box.Y, box.X+box.Width, box.Y+box.Height))
}

// enterTile sets the shader's tracer, and reports whether the tile needs shading.
func (q *inquiry) enterTile(s *shader, tile image.Rectangle) bool {
	s.tracer = nil
	if n := q.narration; n != nil {
		return !n.isAlone || image.Pt(n.X, n.Y).In(tile)
	}
	for _, f := range q.followed {
		at, isAttached, found := q.placeIn(s.call, f)
		if found && image.Pt(at.X, at.Y).In(tile) {
			s.tracer = &sampleTracer{shader: s, followed: f, Place: at, isAttached: isAttached}
		}
	}
	return true
}

func (s *shader) invocationOf(b *raster.Batch, lane, sample int) account.Invocation {
	p := s.primitiveOf(runOf(b, lane))
	v := &s.geometry.vertices[p.vertices[0]]
	return account.Invocation{
		Stage: scene.Fragment, Record: int(v.drawID), Instance: int(v.instance), Primitive: int(p.id), Serial: int(p.serial),
		X: int(b.X[lane]), Y: int(b.Y[lane]), Sample: sample,
	}
}

func runOf(b *raster.Batch, lane int) raster.Run {
	return b.Runs[slices.IndexFunc(b.Runs, func(run raster.Run) bool { return lane < run.End })]
}

func (q *inquiry) observeFragments(s *shader) {
	lanes := slices.Clone(s.active)
	lanes.AndNot(s.machine.Helpers)
	q.observe(s.machine, lanes, func(lane int) account.Invocation { return s.invocationOf(s.batch, lane, s.pass.id) })
}

// begin looks for the sample among the fragments of a batch. At most one covers it.
func (t *sampleTracer) begin(f *fragments) {
	t.event, t.inOtherPass = nil, false
	for lane := range f.Lanes {
		if int(f.X[lane]) != t.X || int(f.Y[lane]) != t.Y || !slices.ContainsFunc(f.covered, func(lanes simd.Mask) bool { return lanes.Has(lane) }) {
			continue
		}
		e := &account.Event{Invocation: new(t.invocationOf(f.Batch, lane, 0))}
		if f.covered[t.Sample].Has(lane) {
			t.event, t.lane = e, lane
			continue
		}
		e.Obstacle, e.Detail, e.After = account.Coverage, "it covers only other samples of the pixel", t.last
		t.inquiry.add(t.followed, e)
	}
	t.eventsSoFar = t.inquiry.events
}

// end adds the fragment to the history. One that has no attachment counts only if it was stopped before it could store.
func (t *sampleTracer) end() {
	e := t.event
	if e == nil {
		return
	}
	hasStored := t.inquiry.events > t.eventsSoFar
	if t.isAttached || e.Obstacle != "" && !hasStored {
		e.After = slices.Clone(t.Spot.Words)
		t.inquiry.add(t.followed, e)
	}
}

func (t *sampleTracer) isLive() bool {
	return t != nil && t.event != nil && t.event.Obstacle == "" && !t.inOtherPass
}

// check blames an obstacle if the sample is no longer covered.
func (t *sampleTracer) check(covered []simd.Mask, obstacle account.Obstacle) {
	if t.isLive() && !covered[t.Sample].Has(t.lane) {
		t.event.Obstacle = obstacle
	}
}

func (t *sampleTracer) checkMasks(covered []simd.Mask) {
	if !t.isLive() {
		return
	}
	if f := t.Framebuffer; f.SampleMask && f.ClearedSamples>>t.Sample&1 != 0 {
		t.check(covered, account.SampleMask)
	}
	t.check(covered, account.SampleCoverage)
}

// checkShader is called after each pass of the shader.
func (t *sampleTracer) checkShader(survivors simd.Mask) {
	if t == nil || t.event == nil {
		return
	}
	t.inOtherPass = !slices.Contains(t.pass.samples, t.Sample)
	if t.isLive() {
		t.event.Invocation.Sample = t.pass.id
	}
	if t.isLive() && !survivors.Has(t.lane) {
		t.event.Obstacle = account.Discard
	}
}

// test stands in for [merge.Merger.Test], to see which of the two tests fails the sample.
func (t *sampleTracer) test(b *raster.Batch, covered []simd.Mask, test merge.Test) {
	f := t.Framebuffer
	var held []uint32
	if f.Depth != nil {
		held = slices.Clone(f.Depth.Words[f.Depth.Cell(t.X, t.Y, t.Sample)*f.Depth.TexelWords:][:f.Depth.TexelWords])
	}
	t.merger.Test(b, covered, test)
	if covered[t.Sample].Has(t.lane) {
		return
	}
	if f.TestsStencil() {
		face, stencil := f.Face(runOf(b, t.lane).Triangle.Front), f.Depth.Channels[f.Depth.StencilChannel()].Get(held)
		if !merge.PassesStencil(face, stencil) {
			t.event.Obstacle = account.StencilTest
			t.event.Detail = fmt.Sprintf("%d is not `%s` against %d, under the mask %#x", face.Ref, face.Test, stencil, face.Mask)
			return
		}
	}
	depth := f.Depth.Channels[0]
	t.event.Obstacle = account.DepthTest
	t.event.Detail = fmt.Sprintf("%.7g is not `%s` against %.7g", t.incomingDepth(b, test), f.DepthTest, depth.Value(depth.Get(held)))
}

func (t *sampleTracer) incomingDepth(b *raster.Batch, test merge.Test) float64 {
	if test.Depths != nil {
		return float64(arith.Float(test.Depths[t.lane]))
	}
	at, depths := centre, make([]float64, raster.Lanes+simd.Spare)
	if t.Framebuffer.Multisampled() {
		at = t.Profile.Pattern(t.Framebuffer.Samples).Coverage[t.Sample]
	}
	b.Depths(depths, at)
	return depths[t.lane]
}
