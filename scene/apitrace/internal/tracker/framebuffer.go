package tracker

import (
	"maps"
	"slices"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/pixel"
)

const maxColorAttachments = 32

// A framebuffer is a framebuffer object, or the buffers of a window.
type framebuffer struct {
	id          int
	attachments map[gl.Enum]attachment
	selection

	defaults  map[gl.Enum]int // GL_FRAMEBUFFER_DEFAULT_WIDTH and the like
	isRefused bool            // the driver has called it incomplete
}

// A selection is the colour buffers that are drawn to and read from.
type selection struct {
	draw []gl.Enum
	read gl.Enum
}

// An attachment is a layer of a level. The faces of a cube map count as layers.
type attachment struct {
	texture      *texture
	level, layer int
	layered      bool
}

// box returns the attached layers, which is empty if they do not exist.
func (a attachment) box() box {
	b := box{texture: a.texture, level: a.level, layer: a.layer}
	if m := b.image(); m != nil && a.layer < m.layers*a.texture.faces() {
		b.extent = extent{m.width, m.height, 1}
		if a.layered && a.texture.isCubeComplete(a.level) {
			b.layers = m.layers * a.texture.faces()
		}
	}
	return b
}

func newFramebuffer(id int) *framebuffer {
	return &framebuffer{
		id: id, attachments: map[gl.Enum]attachment{}, defaults: map[gl.Enum]int{},
		selection: selection{draw: []gl.Enum{gl.COLOR_ATTACHMENT0}, read: gl.COLOR_ATTACHMENT0},
	}
}

func (f *framebuffer) detach(x *texture) {
	maps.DeleteFunc(f.attachments, func(_ gl.Enum, a attachment) bool { return a.texture == x })
}

// points returns the attachment points that are in use, in order.
func (f *framebuffer) points() []gl.Enum { return slices.Sorted(maps.Keys(f.attachments)) }

func isColorAttachment(point gl.Enum) bool {
	return gl.COLOR_ATTACHMENT0 <= point && point < gl.COLOR_ATTACHMENT0+maxColorAttachments
}

func (t *Tracker) boundFramebuffer(a *args) *framebuffer {
	target := a.enum()
	t.require(oneOf(target, gl.FRAMEBUFFER, gl.DRAW_FRAMEBUFFER, gl.READ_FRAMEBUFFER), gl.INVALID_ENUM, "the target is not one for framebuffers")
	if target == gl.READ_FRAMEBUFFER {
		return t.readFramebuffer
	}
	return t.drawFramebuffer
}

func (t *Tracker) namedFramebuffer(a *args) *framebuffer {
	return t.framebuffers.bindable(t, a.int(), newFramebuffer)
}

// onFramebuffer is for a function with a target and its form with a name. The framebuffer is nil for the window's.
func onFramebuffer(bound, named string, h func(*Tracker, *framebuffer, *args)) {
	onObject(bound, (*Tracker).boundFramebuffer, h)
	onObject(named, (*Tracker).namedFramebuffer, h)
}

func (t *Tracker) bindFramebuffer(a *args) {
	target := *a
	t.boundFramebuffer(a)
	f, binding := t.namedFramebuffer(a), target.enum()
	if binding != gl.READ_FRAMEBUFFER {
		t.drawFramebuffer = f
	}
	if binding != gl.DRAW_FRAMEBUFFER {
		t.readFramebuffer = f
	}
}

func (t *Tracker) attach(f *framebuffer, point gl.Enum, a attachment) {
	t.require(f != nil, gl.INVALID_OPERATION, "the window's framebuffer takes no attachments")
	points := []gl.Enum{point}
	if point == gl.DEPTH_STENCIL_ATTACHMENT {
		points = []gl.Enum{gl.DEPTH_ATTACHMENT, gl.STENCIL_ATTACHMENT}
	}
	t.require(isColorAttachment(point) || oneOf(points[0], gl.DEPTH_ATTACHMENT, gl.STENCIL_ATTACHMENT), gl.INVALID_ENUM, "there is no such attachment point")
	t.require(a.texture == nil || a.level >= 0 && a.layer >= 0, gl.INVALID_VALUE, "the level or the layer is negative")
	t.require(a.texture == nil || a.texture.target != gl.TEXTURE_BUFFER, gl.INVALID_OPERATION, "a buffer texture cannot be attached")
	f.isRefused = false
	for _, p := range points {
		delete(f.attachments, p)
		if a.texture != nil {
			f.attachments[p] = a
		}
	}
}

// attachedTexture reads a texture's name, which may be 0, and a level.
func (t *Tracker) attachedTexture(a *args) attachment {
	if id := a.int(); id != 0 {
		return attachment{texture: t.existingTexture(id), level: a.int()}
	}
	return attachment{}
}

func (t *Tracker) framebufferTextureND(f *framebuffer, a *args) {
	point := a.enum()
	target, face := splitFace(a.enum())
	attached := t.attachedTexture(a)
	t.require(attached.texture == nil || attached.texture.target == target, gl.INVALID_OPERATION, "the texture has another target")
	attached.layer = face + a.int()
	t.attach(f, point, attached)
}

func (t *Tracker) selectionOf(f *framebuffer) *selection {
	if f == nil {
		return &t.windowBuffers
	}
	return &f.selection
}

func (t *Tracker) requireColorBuffer(f *framebuffer, buffer gl.Enum) {
	isOfWindow := gl.FRONT_LEFT <= buffer && buffer <= gl.FRONT_AND_BACK
	t.require(buffer == gl.NONE || f == nil && isOfWindow || f != nil && isColorAttachment(buffer), gl.INVALID_OPERATION, "the framebuffer has no such colour buffer")
}

func (t *Tracker) drawBuffers(f *framebuffer, ids ...int) {
	t.require(len(ids) <= scene.MaxDrawBufferCount, gl.INVALID_VALUE, "there are too many draw buffers")
	var buffers []gl.Enum
	for _, id := range ids {
		t.requireColorBuffer(f, gl.Enum(id))
		t.require(id == gl.NONE || !slices.Contains(buffers, gl.Enum(id)), gl.INVALID_OPERATION, "a buffer is listed twice")
		buffers = append(buffers, gl.Enum(id))
	}
	t.selectionOf(f).draw = buffers
}

func (t *Tracker) readBufferOf(f *framebuffer, a *args) {
	buffer := a.enum()
	t.requireColorBuffer(f, buffer)
	t.selectionOf(f).read = buffer
}

func (t *Tracker) framebufferParameter(f *framebuffer, a *args) {
	name, value := a.enum(), a.int()
	t.require(f != nil, gl.INVALID_OPERATION, "the window's framebuffer has no parameters")
	t.require(0 <= value && value <= maxSide && (name != gl.FRAMEBUFFER_DEFAULT_SAMPLES || value <= scene.MaxSampleCount), gl.INVALID_VALUE, "the value is out of range")
	if name < gl.FRAMEBUFFER_DEFAULT_WIDTH || name > gl.FRAMEBUFFER_DEFAULT_FIXED_SAMPLE_LOCATIONS {
		t.gap("the parameter %s is not understood", name)
	}
	f.defaults[name], f.isRefused = value, false
}

func newRenderbuffer(id int) *texture {
	return &texture{object: object{id: id}, kind: "renderbuffer", target: gl.RENDERBUFFER, images: map[imageKey]*image{}}
}

func (t *Tracker) renderbufferStorage(x *texture, samples int, a *args) {
	t.require(x != nil, gl.INVALID_OPERATION, "there is no renderbuffer")
	m := image{samples: samples, Internal: pixel.LookUp(a.enum()), extent: t.extent(x, 2, a)}
	t.require(!m.Format.IsCompressed(), gl.INVALID_ENUM, "the format cannot be rendered to")
	t.define(x, imageKey{}, m, false)
}

func init() {
	on("glGenFramebuffers glCreateFramebuffers", func(t *Tracker, a *args) { t.framebuffers.generate(a, newFramebuffer) })
	on("glDeleteFramebuffers", func(t *Tracker, a *args) {
		t.framebuffers.remove(a, func(f *framebuffer) {
			unbindOne(&t.drawFramebuffer, f)
			unbindOne(&t.readFramebuffer, f)
		})
	})
	on("glBindFramebuffer", (*Tracker).bindFramebuffer)
	onFramebuffer("glFramebufferTexture", "glNamedFramebufferTexture", func(t *Tracker, f *framebuffer, a *args) {
		point, attached := a.enum(), t.attachedTexture(a)
		attached.layered = true
		t.attach(f, point, attached)
	})
	onFramebuffer("glFramebufferTextureLayer", "glNamedFramebufferTextureLayer", func(t *Tracker, f *framebuffer, a *args) {
		point, attached := a.enum(), t.attachedTexture(a)
		attached.layer = a.int()
		t.attach(f, point, attached)
	})
	onFramebuffer("glFramebufferTexture1D glFramebufferTexture2D glFramebufferTexture3D",
		"glNamedFramebufferTexture1DEXT glNamedFramebufferTexture2DEXT glNamedFramebufferTexture3DEXT", (*Tracker).framebufferTextureND)
	onFramebuffer("glFramebufferRenderbuffer", "glNamedFramebufferRenderbuffer", func(t *Tracker, f *framebuffer, a *args) {
		t.attach(f, a.enum(), attachment{texture: t.renderbuffers.optional(t, a.skip(1).int())})
	})
	onFramebuffer("glFramebufferParameteri", "glNamedFramebufferParameteri", (*Tracker).framebufferParameter)
	onFramebuffer("glCheckFramebufferStatus", "glCheckNamedFramebufferStatus", func(t *Tracker, f *framebuffer, _ *args) {
		if status := t.call.Result.Int(); f != nil {
			f.isRefused = status == gl.FRAMEBUFFER_UNSUPPORTED || status == gl.FRAMEBUFFER_INCOMPLETE_MULTISAMPLE || status == gl.FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS
		}
	})
	on("glDrawBuffer", func(t *Tracker, a *args) { t.drawBuffers(t.drawFramebuffer, a.int()) })
	on("glDrawBuffers", func(t *Tracker, a *args) { t.drawBuffers(t.drawFramebuffer, a.skip(1).ints()...) })
	on("glReadBuffer", func(t *Tracker, a *args) { t.readBufferOf(t.readFramebuffer, a) })
	onFramebuffer("", "glNamedFramebufferDrawBuffer glFramebufferDrawBufferEXT", func(t *Tracker, f *framebuffer, a *args) { t.drawBuffers(f, a.int()) })
	onFramebuffer("", "glNamedFramebufferDrawBuffers glFramebufferDrawBuffersEXT", func(t *Tracker, f *framebuffer, a *args) { t.drawBuffers(f, a.skip(1).ints()...) })
	onFramebuffer("", "glNamedFramebufferReadBuffer glFramebufferReadBufferEXT", (*Tracker).readBufferOf)

	named := func(t *Tracker, a *args) *texture { return t.renderbuffers.bindable(t, a.int(), newRenderbuffer) }
	on("glGenRenderbuffers glCreateRenderbuffers", func(t *Tracker, a *args) { t.renderbuffers.generate(a, newRenderbuffer) })
	on("glDeleteRenderbuffers", func(t *Tracker, a *args) { t.renderbuffers.remove(a, t.unbindTexture) })
	on("glBindRenderbuffer", func(t *Tracker, a *args) { t.renderbuffer = named(t, a.skip(1)) })
	on("glRenderbufferStorage", func(t *Tracker, a *args) { t.renderbufferStorage(t.renderbuffer, 0, a.skip(1)) })
	on("glRenderbufferStorageMultisample", func(t *Tracker, a *args) { t.renderbufferStorage(t.renderbuffer, t.samples(a.skip(1)), a) })
	on("glNamedRenderbufferStorage", func(t *Tracker, a *args) { t.renderbufferStorage(named(t, a), 0, a) })
	on("glNamedRenderbufferStorageMultisample", func(t *Tracker, a *args) { t.renderbufferStorage(named(t, a), t.samples(a), a) })
}
