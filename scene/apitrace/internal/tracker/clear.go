package tracker

import (
	"slices"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// This file has the commands that clear or invalidate a framebuffer.

// renderTo runs a command that writes a framebuffer, which stands in for the draw framebuffer meanwhile.
func (t *Tracker) renderTo(f *framebuffer, command func(target)) {
	bound := t.drawFramebuffer
	defer func() { t.drawFramebuffer = bound }()
	t.drawFramebuffer = f
	t.guardWrites(func() []string { return t.attachmentWrites(f) }, func() { command(t.drawTarget()) })
}

// A clearValues holds what a clear writes. A nil value leaves its buffers alone.
type clearValues struct {
	color      []float64
	drawBuffer int // or everyBuffer
	isInteger  bool
	depth      *float64
	stencil    *uint8
}

const everyBuffer = -1

func (t *Tracker) clear(f target, values clearValues) {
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
			t.invalidate(f.attachmentAt(f.draw[i]).box())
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
	mask, values := a.int(), clearValues{drawBuffer: everyBuffer}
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
	t.renderTo(t.drawFramebuffer, func(f target) { t.clear(f, values) })
}

// clearBufferOf serves the forms of glClearBuffer. The suffix, such as "fv", says which buffers a form may
// clear.
func (t *Tracker) clearBufferOf(f *framebuffer, suffix string, a *args) {
	buffer, values := a.enum(), clearValues{drawBuffer: t.index(a.int(), scene.MaxDrawBufferCount), isInteger: suffix != "fv"}
	t.require(buffer == gl.COLOR || values.drawBuffer == 0, gl.INVALID_VALUE, "the draw buffer is not 0")
	switch {
	case buffer == gl.COLOR && suffix != "fi":
		values.color = new(a.floats4())[:]
	case buffer == gl.DEPTH && suffix == "fv":
		values.depth = new(saturate(a.float()))
	case buffer == gl.STENCIL && suffix == "iv":
		values.stencil = new(uint8(a.int()))
	case buffer == gl.DEPTH_STENCIL && suffix == "fi":
		values.depth, values.stencil = new(saturate(a.float())), new(uint8(a.int()))
	default:
		t.fail(gl.INVALID_ENUM, "the function cannot clear %s", buffer)
	}
	t.renderTo(f, func(f target) { t.clear(f, values) })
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
	onFramebuffer("glInvalidateFramebuffer glInvalidateSubFramebuffer glDiscardFramebufferEXT",
		"glInvalidateNamedFramebufferData glInvalidateNamedFramebufferSubData", (*Tracker).invalidateFramebuffer)
}
