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

// A sight watches the fragments of one sample go through the pipeline. Only the
// tile of that sample has one, and the methods do nothing on nil.
type sight struct {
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

// enterTile sets the shader's sight, and reports whether the tile needs shading.
func (q *inquiry) enterTile(s *shader, tile image.Rectangle) bool {
	s.sight = nil
	if n := q.narration; n != nil {
		return !n.isAlone || image.Pt(n.X, n.Y).In(tile)
	}
	for _, f := range q.followed {
		at, isAttached, found := q.placeIn(s.call, f)
		if found && image.Pt(at.X, at.Y).In(tile) {
			s.sight = &sight{shader: s, followed: f, Place: at, isAttached: isAttached}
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
func (g *sight) begin(f *fragments) {
	g.event, g.inOtherPass = nil, false
	for lane := range f.Lanes {
		if int(f.X[lane]) != g.X || int(f.Y[lane]) != g.Y || !slices.ContainsFunc(f.covered, func(lanes simd.Mask) bool { return lanes.Has(lane) }) {
			continue
		}
		e := &account.Event{Invocation: new(g.invocationOf(f.Batch, lane, 0))}
		if f.covered[g.Sample].Has(lane) {
			g.event, g.lane = e, lane
			continue
		}
		e.Obstacle, e.Detail, e.After = account.Coverage, "it covers only other samples of the pixel", g.last
		g.inquiry.add(g.followed, e)
	}
	g.eventsSoFar = g.inquiry.events
}

// end adds the fragment to the history. One that has no attachment counts only if it was stopped before it could store.
func (g *sight) end() {
	e := g.event
	if e == nil {
		return
	}
	hasStored := g.inquiry.events > g.eventsSoFar
	if g.isAttached || e.Obstacle != "" && !hasStored {
		e.After = slices.Clone(g.Spot.Words)
		g.inquiry.add(g.followed, e)
	}
}

func (g *sight) isLive() bool {
	return g != nil && g.event != nil && g.event.Obstacle == "" && !g.inOtherPass
}

// check blames an obstacle if the sample is no longer covered.
func (g *sight) check(covered []simd.Mask, obstacle account.Obstacle) {
	if g.isLive() && !covered[g.Sample].Has(g.lane) {
		g.event.Obstacle = obstacle
	}
}

func (g *sight) checkMasks(covered []simd.Mask) {
	if !g.isLive() {
		return
	}
	if f := g.Framebuffer; f.SampleMask && f.ClearedSamples>>g.Sample&1 != 0 {
		g.check(covered, account.SampleMask)
	}
	g.check(covered, account.SampleCoverage)
}

// checkShader is called after each pass of the shader.
func (g *sight) checkShader(survivors simd.Mask) {
	if g == nil || g.event == nil {
		return
	}
	g.inOtherPass = !slices.Contains(g.pass.samples, g.Sample)
	if g.isLive() {
		g.event.Invocation.Sample = g.pass.id
	}
	if g.isLive() && !survivors.Has(g.lane) {
		g.event.Obstacle = account.Discard
	}
}

// test stands in for [merge.Merger.Test], to see which of the two tests fails the sample.
func (g *sight) test(b *raster.Batch, covered []simd.Mask, test merge.Test) {
	f := g.Framebuffer
	var held []uint32
	if f.Depth != nil {
		held = slices.Clone(f.Depth.Words[f.Depth.Cell(g.X, g.Y, g.Sample)*f.Depth.TexelWords:][:f.Depth.TexelWords])
	}
	g.merger.Test(b, covered, test)
	if covered[g.Sample].Has(g.lane) {
		return
	}
	if f.TestsStencil() {
		face, stencil := f.Face(runOf(b, g.lane).Triangle.Front), f.Depth.Channels[f.Depth.StencilChannel()].Get(held)
		if !merge.PassesStencil(face, stencil) {
			g.event.Obstacle = account.StencilTest
			g.event.Detail = fmt.Sprintf("%d is not `%s` against %d, under the mask %#x", face.Ref, face.Test, stencil, face.Mask)
			return
		}
	}
	depth := f.Depth.Channels[0]
	g.event.Obstacle = account.DepthTest
	g.event.Detail = fmt.Sprintf("%.7g is not `%s` against %.7g", g.incomingDepth(b, test), f.DepthTest, depth.Value(depth.Get(held)))
}

func (g *sight) incomingDepth(b *raster.Batch, test merge.Test) float64 {
	if test.Depths != nil {
		return float64(arith.Float(test.Depths[g.lane]))
	}
	at, depths := centre, make([]float64, raster.Lanes+simd.Spare)
	if g.Framebuffer.Multisampled() {
		at = g.Profile.Pattern(g.Framebuffer.Samples).Coverage[g.Sample]
	}
	b.Depths(depths, at)
	return depths[g.lane]
}
