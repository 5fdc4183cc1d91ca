package tracker

import (
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

func (t *Tracker) blit(read, draw *framebuffer, a *args) {
	rectangle := func() scene.Rect {
		x0, y0, x1, y1 := a.int(), a.int(), a.int(), a.int()
		return scene.Rect{X: x0, Y: y0, Width: x1 - x0, Height: y1 - y0}
	}
	common := scene.Blit{Source: rectangle(), Destination: rectangle(), SRGB: t.enabled[gl.FRAMEBUFFER_SRGB]}
	mask, area := a.int(), upright(common.Destination)
	t.require(mask&^allBuffers == 0, gl.INVALID_VALUE, "the mask has an unknown bit")
	if translate(t, magFilters, a.enum()) == scene.Linear {
		t.require(mask&^gl.COLOR_BUFFER_BIT == 0, gl.INVALID_OPERATION, "depth and stencil cannot be filtered")
		common.Filter = scene.Linear
	}
	if t.enabled[gl.SCISSOR_TEST] {
		common.Scissor = new(t.scissor)
	}
	if draw == nil && t.drawWindow != nil {
		t.fit(t.drawWindow, area)
	}
	t.renderTo(draw, func(to target) {
		from, source := t.target(read, t.readWindow), upright(common.Source)
		t.require(from.samples == 0 || source.Width == area.Width && source.Height == area.Height, gl.INVALID_OPERATION, "a resolve cannot scale")
		blits := t.blits(from, to, mask, common)
		condition, runs := t.currentCondition()
		if !runs || area.Width*area.Height == 0 || source.Width*source.Height == 0 {
			return
		}
		for _, blit := range blits {
			blit.Condition = condition
			t.emit(scene.Step{Blit: blit})
		}
		if mask&gl.COLOR_BUFFER_BIT != 0 {
			t.touch(area)
		}
	})
}

// blits returns a blit for each buffer that both framebuffers have.
func (t *Tracker) blits(from, to target, mask int, common scene.Blit) (blits []*scene.Blit) {
	add := func(source, destination surface, aspect scene.Aspect) {
		blit := common
		blit.From, blit.FromView, blit.To, blit.ToView, blit.Aspect = source.Resource, source.View, destination.Resource, destination.View, aspect
		blits = append(blits, &blit)
	}
	if mask&gl.COLOR_BUFFER_BIT != 0 {
		source := t.colorSurface(from, from.read)
		for _, s := range t.drawSurfaces(to) {
			if source.image == nil || s.image == nil {
				continue
			}
			t.require(source.Format.IsInteger() == s.Format.IsInteger() && (!s.Format.IsInteger() || common.Filter == ""),
				gl.INVALID_OPERATION, "integers can be neither converted nor filtered")
			add(source, s, "")
		}
	}
	for _, source := range t.depthAndStencil(from, mask&gl.DEPTH_BUFFER_BIT != 0, mask&gl.STENCIL_BUFFER_BIT != 0) {
		for _, s := range t.depthAndStencil(to, source.depth, source.stencil) {
			if s.Format != source.Format {
				t.gap("it copies depth or stencil from %s to %s", source.Format, s.Format)
			}
			add(source.surface, s.surface, aspectOf(s.Format, s.depth, s.stencil))
		}
	}
	return blits
}

// upright returns the same area as a rectangle with a positive width and height.
func upright(r scene.Rect) scene.Rect {
	return scene.Rect{X: min(r.X, r.X+r.Width), Y: min(r.Y, r.Y+r.Height), Width: max(r.Width, -r.Width), Height: max(r.Height, -r.Height)}
}

func init() {
	on("glBlitFramebuffer", func(t *Tracker, a *args) { t.blit(t.readFramebuffer, t.drawFramebuffer, a) })
	on("glBlitNamedFramebuffer", func(t *Tracker, a *args) { t.blit(t.namedFramebuffer(a), t.namedFramebuffer(a), a) })
}
