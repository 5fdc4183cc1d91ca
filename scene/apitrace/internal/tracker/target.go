package tracker

import (
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// This file finds the images that a command draws to or reads from.

// A surface is an attachment that has been declared in the frame. Its view selects the first layer.
type surface struct {
	scene.Part
	*image
	attachedLayers int
}

// A target is a complete framebuffer as a command uses it.
type target struct {
	*framebuffer
	selection
	window                 *window // nil for a framebuffer object
	width, height, samples int
}

// target checks that a framebuffer is complete (OpenGL 4.6, section 9.4). Nil stands for that of the window.
func (t *Tracker) target(f *framebuffer, w *window) target {
	const incomplete = gl.INVALID_FRAMEBUFFER_OPERATION
	result := target{framebuffer: f, width: maxSide, height: maxSide}
	if f == nil {
		t.require(w != nil, incomplete, "the context has no window")
		t.fit(w, t.viewport)
		if w.width == 0 {
			t.gap("the trace does not show the size of the window")
		}
		result.framebuffer, result.selection, result.window = w.framebuffer, t.windowBuffers, w
	} else {
		result.selection = f.selection
	}
	t.require(!result.isRefused, incomplete, "the driver has reported the framebuffer as incomplete")
	if len(result.attachments) == 0 {
		result.width, result.height, result.samples = f.defaults[gl.FRAMEBUFFER_DEFAULT_WIDTH], f.defaults[gl.FRAMEBUFFER_DEFAULT_HEIGHT], f.defaults[gl.FRAMEBUFFER_DEFAULT_SAMPLES]
		t.require(result.width > 0 && result.height > 0, incomplete, "the framebuffer has no attachment and no default size")
	}
	for i, point := range result.points() {
		b := result.attachments[point].box()
		t.require(!b.isEmpty(), incomplete, "an attachment has no image")
		m := b.image()
		if m.Foreign {
			t.gap("scenes lack the format of an attachment")
		}
		suits := point == gl.DEPTH_ATTACHMENT && m.Format.HasDepth() || point == gl.STENCIL_ATTACHMENT && m.Format.HasStencil() ||
			isColorAttachment(point) && !m.Format.IsDepth() && !m.Format.IsCompressed()
		t.require(suits, incomplete, "an attachment's format does not suit its attachment point")
		t.require(i == 0 || (m.samples == 0) == (result.samples == 0), incomplete, "only some attachments are multisampled")
		result.width, result.height, result.samples = min(result.width, m.width), min(result.height, m.height), m.samples
	}
	return result
}

func (t *Tracker) drawTarget() target { return t.target(t.drawFramebuffer, t.drawWindow) }

// attachmentAt returns what an attachment point holds, or a colour buffer of the window such as GL_BACK.
func (f target) attachmentAt(point gl.Enum) attachment {
	switch {
	case f.window == nil || oneOf(point, gl.NONE, gl.DEPTH_ATTACHMENT, gl.STENCIL_ATTACHMENT):
		return f.attachments[point]
	case f.window.front != nil && oneOf(point, gl.FRONT, gl.FRONT_LEFT):
		return attachment{texture: f.window.front}
	}
	// This includes GL_FRONT before the first swap, since the window may have a single buffer.
	return f.attachments[gl.COLOR_ATTACHMENT0]
}

// surface declares an attachment in the frame. The result has no image if nothing is attached.
func (t *Tracker) surface(f target, point gl.Enum) surface {
	a := f.attachmentAt(point)
	if a.texture == nil {
		return surface{}
	}
	b := a.box()
	place := t.place(b)
	view := scene.View{Level: place.View.Level, Layer: place.View.Layer, Format: b.image().viewFormat()}
	return surface{scene.Part{Resource: place.Resource, View: view}, b.image(), b.layers}
}

// colorSurface is like surface, for a command that heeds GL_FRAMEBUFFER_SRGB.
func (t *Tracker) colorSurface(f target, buffer gl.Enum) surface {
	s := t.surface(f, buffer)
	if s.image != nil && f.window != nil && t.enabled[gl.FRAMEBUFFER_SRGB] && (f.window.isSRGB || !t.isES && f.window.mayEncode()) {
		s.View.Format = "s" + s.Format
		if s.Format == scene.RGBA8 {
			s.View.Format = scene.SRGB8Alpha8
		}
	}
	return s
}

// drawSurfaces returns a surface for each draw buffer, up to the last that has an image.
func (t *Tracker) drawSurfaces(f target) (surfaces []surface) {
	for i, buffer := range f.draw {
		s := t.colorSurface(f, buffer)
		switch {
		case s.image == nil:
			continue
		case s.StoresAlphaElsewhere():
			t.gap("a colour buffer has an alpha or a luminance-alpha format")
		case f.window != nil && f.window.front != nil && s.image == f.window.front.images[imageKey{}]:
			t.gap("it draws to the front buffer of a window that has a back buffer")
		}
		surfaces = append(append(surfaces, make([]surface, i-len(surfaces))...), s)
	}
	return surfaces
}

// readSurface returns what the read framebuffer has of depth or stencil, or else its read buffer.
func (t *Tracker) readSurface(depth, stencil bool) surface {
	f := t.target(t.readFramebuffer, t.readWindow)
	point := f.read
	switch {
	case depth:
		point = gl.DEPTH_ATTACHMENT
	case stencil:
		point = gl.STENCIL_ATTACHMENT
	}
	s := t.surface(f, point)
	t.require(s.image != nil, gl.INVALID_OPERATION, "the read framebuffer has no such buffer")
	if s.StoresAlphaElsewhere() {
		t.gap("the read buffer has an alpha or a luminance-alpha format")
	}
	return s
}

// aspectOf returns what selects depth, stencil or both of a format.
func aspectOf(format scene.Format, depth, stencil bool) scene.Aspect {
	switch {
	case depth == stencil || !format.HasDepth() || !format.HasStencil():
		return ""
	case depth:
		return scene.DepthAspect
	}
	return scene.StencilAspect
}

// attachmentWrites names all that is attached to a framebuffer, for a gap.
func (t *Tracker) attachmentWrites(f *framebuffer) (names []string) {
	if f == nil && t.drawWindow != nil {
		t.fit(t.drawWindow, t.viewport)
		t.touch(scene.Rect{Width: maxSide, Height: maxSide})
		f = t.drawWindow.framebuffer
	}
	if f == nil {
		return nil
	}
	for _, point := range f.points() {
		if b := f.attachments[point].box(); !b.isEmpty() {
			names = append(names, t.place(b).Resource)
		}
	}
	return names
}
