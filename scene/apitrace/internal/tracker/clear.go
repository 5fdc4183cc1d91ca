package tracker

import (
	"slices"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// This file has the commands that change a framebuffer without drawing: clears, blits and invalidation.

// rendering runs a command that writes a framebuffer, which is the draw framebuffer meanwhile.
func (t *Tracker) rendering(f *framebuffer, command func(target)) {
	bound := t.drawFramebuffer
	defer func() { t.drawFramebuffer = bound }()
	t.drawFramebuffer = f
	t.affecting(func() []string { return t.attachmentWrites(f) }, func() { command(t.drawTarget()) })
}

// A clearing is the values of a clear. Those that are nil leave their buffers alone.
type clearing struct {
	color      []float64
	drawBuffer int // or everyBuffer
	isInteger  bool
	depth      *float64
	stencil    *uint8
}

const everyBuffer = -1

func (t *Tracker) clear(f target, values clearing) {
	condition, runs := t.currentCondition()
	if !runs || t.enabled[gl.RASTERIZER_DISCARD] {
		return
	}
	var colors []surface
	if values.color != nil {
		colors = t.drawSurfaces(f)
		t.touch(scene.Rect{Width: f.width, Height: f.height})
	}
	// Each attachment has a step of its own, since they may differ in their numbers of layers.
	emit := func(s surface, step func(scene.View) *scene.ClearFramebuffer) {
		for layer := range s.attachedLayers {
			view := s.View
			view.Layer += layer
			c := step(view)
			c.Condition, c.State.Scissor = condition, t.scissorWithin(f, s.width, s.height)
			t.emit(scene.Step{ClearFramebuffer: c})
		}
	}
	for i, s := range colors {
		switch {
		case s.image == nil || values.drawBuffer != everyBuffer && values.drawBuffer != i:
		case s.Format.IsInteger() != values.isInteger: // the result is undefined (OpenGL 4.6, section 17.4.3)
			t.invalidate(f.attachments[f.draw[i]].box())
		default:
			emit(s, func(view scene.View) *scene.ClearFramebuffer {
				return &scene.ClearFramebuffer{
					Color: []string{s.Resource}, ColorViews: views(view), ColorValues: [][]float64{values.color},
					State: scene.State{MaskedChannels: t.outputs[i].masked, SRGB: t.enabled[gl.FRAMEBUFFER_SRGB]},
				}
			})
		}
	}
	for _, part := range t.depthAndStencil(f, values.depth != nil, values.stencil != nil) {
		emit(part.surface, func(view scene.View) *scene.ClearFramebuffer {
			c := &scene.ClearFramebuffer{Depth: part.Resource, DepthView: view}
			if part.depth {
				c.DepthValue, c.State.NoDepthWrite = values.depth, t.noDepthWrite
			}
			if part.stencil {
				c.StencilValue, c.State.Stencil = values.stencil, t.stencilState()
			}
			return c
		})
	}
}

// scissorWithin returns the scissor for attachments of a size, which may be larger than their framebuffer.
func (t *Tracker) scissorWithin(f target, width, height int) *scene.Rect {
	all := scene.Rect{Width: f.width, Height: f.height}
	switch {
	case t.enabled[gl.SCISSOR_TEST]:
		return new(intersect(t.scissor, all))
	case width > f.width || height > f.height:
		return &all
	}
	return nil
}

// views returns the views of colour attachments, or nil if all are whole.
func views(all ...scene.View) []scene.View {
	if !slices.ContainsFunc(all, func(v scene.View) bool { return v != scene.View{} }) {
		return nil
	}
	return all
}

// A depthPart is a surface, and whether a command uses its depth and its stencil.
type depthPart struct {
	surface
	depth, stencil bool
}

// depthAndStencil returns the surfaces that have the wanted aspects: none, one, or two if they are apart.
func (t *Tracker) depthAndStencil(f target, depth, stencil bool) (parts []depthPart) {
	depth = depth && f.attachments[gl.DEPTH_ATTACHMENT].texture != nil
	stencil = stencil && f.attachments[gl.STENCIL_ATTACHMENT].texture != nil
	if depth {
		together := stencil && f.attachments[gl.DEPTH_ATTACHMENT].box() == f.attachments[gl.STENCIL_ATTACHMENT].box()
		parts, stencil = append(parts, depthPart{t.surface(f, gl.DEPTH_ATTACHMENT), true, together}), stencil && !together
	}
	if stencil {
		parts = append(parts, depthPart{t.surface(f, gl.STENCIL_ATTACHMENT), false, true})
	}
	return parts
}

const allBuffers = gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT

func (t *Tracker) clearMask(a *args) {
	mask, values := a.int(), clearing{drawBuffer: everyBuffer}
	t.require(mask&^allBuffers == 0 || mask&^allBuffers == gl.ACCUM_BUFFER_BIT && !t.isCore, gl.INVALID_VALUE, "the mask has an unknown bit")
	if mask&gl.COLOR_BUFFER_BIT != 0 {
		values.color = slices.Clone(t.clearColor[:])
	}
	if mask&gl.DEPTH_BUFFER_BIT != 0 {
		values.depth = new(t.clearDepth)
	}
	if mask&gl.STENCIL_BUFFER_BIT != 0 {
		values.stencil = new(t.clearStencil)
	}
	t.rendering(t.drawFramebuffer, func(f target) { t.clear(f, values) })
}

// clearBufferOf serves glClearBuffer, whose suffix says what it may clear.
func (t *Tracker) clearBufferOf(f *framebuffer, suffix string, a *args) {
	buffer, values := a.enum(), clearing{drawBuffer: t.index(a.int(), scene.MaxDrawBufferCount), isInteger: suffix != "fv"}
	t.require(buffer == gl.COLOR || values.drawBuffer == 0, gl.INVALID_VALUE, "the draw buffer is not 0")
	switch {
	case buffer == gl.COLOR && suffix != "fi":
		values.color = new(a.floats4())[:]
	case buffer == gl.DEPTH && suffix == "fv":
		values.depth = new(unit(a.float()))
	case buffer == gl.STENCIL && suffix == "iv":
		values.stencil = new(uint8(a.int()))
	case buffer == gl.DEPTH_STENCIL && suffix == "fi":
		values.depth, values.stencil = new(unit(a.float())), new(uint8(a.int()))
	default:
		t.fail(gl.INVALID_ENUM, "the function cannot clear %s", buffer)
	}
	t.rendering(f, func(f target) { t.clear(f, values) })
}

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
	t.rendering(draw, func(to target) {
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

// upright returns a rectangle that may be flipped with a positive size.
func upright(r scene.Rect) scene.Rect {
	return scene.Rect{X: min(r.X, r.X+r.Width), Y: min(r.Y, r.Y+r.Height), Width: max(r.Width, -r.Width), Height: max(r.Height, -r.Height)}
}

// invalidateFramebuffer discards the attachments of which every texel and every aspect is named.
func (t *Tracker) invalidateFramebuffer(f *framebuffer, a *args) {
	named := map[gl.Enum]bool{}
	for _, id := range a.skip(1).ints() {
		named[gl.Enum(id)] = true
	}
	region := scene.Rect{Width: maxSide, Height: maxSide}
	if len(a.rest) > 0 {
		region = scene.Rect{X: a.int(), Y: a.int(), Width: a.int(), Height: a.int()}
	}
	if f == nil && t.drawWindow != nil {
		f, named = t.drawWindow.framebuffer, map[gl.Enum]bool{
			gl.COLOR_ATTACHMENT0: named[gl.COLOR] || named[gl.BACK_LEFT], gl.DEPTH_ATTACHMENT: named[gl.DEPTH], gl.STENCIL_ATTACHMENT: named[gl.STENCIL],
		}
	}
	t.require(f != nil, gl.INVALID_OPERATION, "the context has no window")
	depth, stencil := named[gl.DEPTH_ATTACHMENT] || named[gl.DEPTH_STENCIL_ATTACHMENT], named[gl.STENCIL_ATTACHMENT] || named[gl.DEPTH_STENCIL_ATTACHMENT]
	for _, point := range f.points() {
		b := f.attachments[point].box()
		if all := (scene.Rect{Width: b.width, Height: b.height}); b.isEmpty() || intersect(region, all) != all {
			continue
		}
		format := b.image().Format
		if named[point] && !format.IsDepth() || point == gl.DEPTH_ATTACHMENT && depth && (stencil || !format.HasStencil()) || format == scene.Stencil8 && stencil {
			t.invalidate(b)
		}
	}
}

func init() {
	on("glClear", (*Tracker).clearMask)
	for _, suffix := range []string{"fv", "iv", "uiv", "fi"} {
		on("glClearBuffer"+suffix, func(t *Tracker, a *args) { t.clearBufferOf(t.drawFramebuffer, suffix, a) })
		on("glClearNamedFramebuffer"+suffix, func(t *Tracker, a *args) { t.clearBufferOf(t.namedFramebuffer(a), suffix, a) })
	}
	on("glBlitFramebuffer", func(t *Tracker, a *args) { t.blit(t.readFramebuffer, t.drawFramebuffer, a) })
	on("glBlitNamedFramebuffer", func(t *Tracker, a *args) { t.blit(t.namedFramebuffer(a), t.namedFramebuffer(a), a) })
	onFramebuffer("glInvalidateFramebuffer glInvalidateSubFramebuffer glDiscardFramebufferEXT",
		"glInvalidateNamedFramebufferData glInvalidateNamedFramebufferSubData", (*Tracker).invalidateFramebuffer)
}
