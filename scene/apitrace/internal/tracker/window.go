package tracker

import (
	"cmp"
	"fmt"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/pixel"
)

// A window is a drawable of the window system, with its default framebuffer.
//
// No call resizes a window, so its size is inferred. apitrace records the first size as a viewport
// right after a context is made current. From then on, a viewport at the origin that does not fit
// means that the window has grown. It may also have shrunk, so what a frame
// has not touched is presented as black, and not as undefined.
type window struct {
	config      *config
	framebuffer *framebuffer
	front       *texture // the last frame; nil before the first swap

	width, height int
	reportedSize  [2]int // by the window system, or zeros
	touched       [2]int // the extent of all that has been drawn since the last swap

	isSRGB      bool
	isPreserved bool // a swap keeps the back buffer
}

// windowOf returns the window of a drawable, or nil for none.
func (t *Tracker) windowOf(id handle, config *config) *window {
	if id != 0 && t.windows[id] == nil {
		t.windows[id] = &window{config: config, framebuffer: newFramebuffer(0)}
	}
	return t.windows[id]
}

func (w *window) formats() (color, depth scene.Format) {
	color = scene.RGBA8
	if w.config.get(alphaBits, 8) == 0 && !w.isSRGB && w.config.get(srgbCapable, 0) == 0 {
		color = "rgb8"
	}
	switch bits := w.config.get(depthBits, 24); {
	case w.config.get(stencilBits, 8) > 0:
		depth = scene.Depth24Stencil8
	case bits > 24:
		depth = scene.Depth32F
	case bits > 16:
		depth = scene.Depth24
	case bits > 0:
		depth = scene.Depth16
	}
	return color, depth
}

// mayEncode reports whether GL_FRAMEBUFFER_SRGB has an effect. A program that turns it on
// without asking most likely has a window that it works for.
func (w *window) mayEncode() bool {
	reported := w.config.reported
	return !reported.given[srgbCapable] || reported.values[srgbCapable] != 0
}

// resize gives a window new buffers. What has been drawn in this frame stays.
func (t *Tracker) resize(w *window, width, height int) {
	width, height = min(width, maxSide), min(height, maxSide)
	if width <= 0 || height <= 0 || width == w.width && height == w.height {
		return
	}
	kept := scene.Rect{Width: min(w.touched[0], width), Height: min(w.touched[1], height)}
	w.width, w.height, w.touched = width, height, [2]int{kept.Width, kept.Height}
	samples := min(w.config.get(sampleCount, 0), scene.MaxSampleCount)
	attach := func(point gl.Enum, kind string, format scene.Format) attachment {
		x := &texture{kind: kind, target: gl.RENDERBUFFER, images: map[imageKey]*image{}}
		x.images[imageKey{}] = &image{extent: extent{width, height, 1}, samples: samples, Internal: pixel.Internal{Format: format}, origin: t.origin()}
		if old := w.framebuffer.attachments[point].texture; old != nil && kept.Width*kept.Height > 0 && old.images[imageKey{}].Format == format {
			x.images[imageKey{}].startsBlack = true // the viewport may just have been larger than the window
			t.emit(scene.Step{Copy: &scene.Transfer{From: t.part(old, imageKey{}).Resource, To: t.part(x, imageKey{}).Resource, Region: &kept}})
		}
		w.framebuffer.attachments[point] = attachment{texture: x}
		return attachment{texture: x}
	}
	color, depth := w.formats()
	attach(gl.COLOR_ATTACHMENT0, "window", color)
	if depth != "" {
		both := attach(gl.DEPTH_ATTACHMENT, "window-depth", depth)
		if depth.HasStencil() {
			w.framebuffer.attachments[gl.STENCIL_ATTACHMENT] = both
		}
	}
}

// fit brings a window's size up to date before a command uses it. The command would fill a rectangle.
func (t *Tracker) fit(w *window, wanted scene.Rect) {
	if size := w.reportedSize; size[0] > 0 && size[1] > 0 {
		t.resize(w, size[0], size[1])
		return
	}
	outgrows := wanted.Width > w.width || wanted.Height > w.height
	if outgrows && (wanted.X == 0 && wanted.Y == 0 || w.width == 0) {
		t.resize(w, wanted.X+wanted.Width, wanted.Y+wanted.Height)
	}
}

// touch notes that a command may have written a rectangle of the framebuffer.
func (t *Tracker) touch(r scene.Rect) {
	if w := t.drawWindow; w != nil && t.drawFramebuffer == nil {
		if t.enabled[gl.SCISSOR_TEST] {
			r = intersect(r, t.scissor)
		}
		r = intersect(r, scene.Rect{Width: w.width, Height: w.height})
		if r.Width > 0 {
			w.touched = [2]int{max(w.touched[0], r.X+r.Width), max(w.touched[1], r.Y+r.Height)}
		}
	}
}

// intersect returns the common part of two rectangles, which is the zero value if there is none.
func intersect(a, b scene.Rect) scene.Rect {
	x, y := max(a.X, b.X), max(a.Y, b.Y)
	r := scene.Rect{X: x, Y: y, Width: min(a.X+a.Width, b.X+b.Width) - x, Height: min(a.Y+a.Height, b.Y+b.Height) - y}
	if r.Width <= 0 || r.Height <= 0 {
		return scene.Rect{}
	}
	return r
}

// swap presents a window's back buffer as an image with no alpha, and ends the frame. Shaders
// cannot store to a window, so the blit needs no barrier and stands in for none.
func (t *Tracker) swap(drawable handle) {
	t.swaps++
	t.swapped = true
	w := t.windows[drawable]
	if w == nil && t.context != nil {
		w = t.drawWindow // WGL gives one window many device contexts
	}
	if w == nil || w.touched[0] == 0 {
		return
	}
	back := w.framebuffer.attachments[gl.COLOR_ATTACHMENT0].texture
	source := surface{Part: t.part(back, imageKey{}), image: back.images[imageKey{}]}
	frame := &resource{name: fmt.Sprint("frame-", t.swaps), image: scene.NewImage("rgb8", w.width, w.height)}
	t.blitTo(t.use(frame), source, scene.Rect{Width: w.touched[0], Height: w.touched[1]}, "")
	t.observe(frame.name)
	w.front = &texture{target: gl.RENDERBUFFER, images: map[imageKey]*image{
		{}: {extent: extent{w.width, w.height, 1}, Internal: pixel.Internal{Format: "rgb8"}, store: frame},
	}}
	if !w.isPreserved {
		w.touched = [2]int{}
		t.emit(scene.Step{Invalidate: &scene.Part{Resource: source.Resource}})
	}
}

// blitTo fills an image, from its origin on, with a rectangle of a surface, as reading from a framebuffer does.
func (t *Tracker) blitTo(to string, from surface, r scene.Rect, aspect scene.Aspect) {
	blit := &scene.Blit{From: from.Resource, FromView: from.View, To: to, Source: r, Destination: scene.Rect{Width: r.Width, Height: r.Height}, Aspect: aspect}
	format := cmp.Or(from.View.Format, from.Format)
	if from.samples > 0 && (r != blit.Destination || t.frame.Scene.Images[to].Format != format) {
		// A resolve can neither move nor convert.
		resolved := t.callImage("resolved", scene.NewImage(format, from.width, from.height))
		t.emit(scene.Step{Blit: &scene.Blit{From: from.Resource, FromView: from.View, To: resolved, Source: r, Destination: r, Aspect: aspect}})
		blit.From, blit.FromView = resolved, scene.View{}
	}
	t.emit(scene.Step{Blit: blit})
}
