package glcall

import (
	"cmp"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// An attachment is one layer of one level of a texture. The zero value is none.
type attachment struct {
	image        string
	texture      *Variable
	level, layer int
}

// A framebufferLayout describes a framebuffer object.
type framebufferLayout struct {
	color       [scene.MaxDrawBufferCount]attachment
	drawBuffers int
	depth       attachment

	width, height, samples int // of one with no attachments
}

func (b *builder) attachment(part scene.Part) attachment {
	if part.Resource == "" {
		return attachment{}
	}
	whole := b.viewOf(scene.Part{Resource: part.Resource, View: scene.View{Format: part.View.Format}})
	return attachment{part.Resource, b.resetParameters(b.texture(whole)), part.View.Level, part.View.Layer}
}

func (b *builder) layoutOf(color []scene.Part, depth scene.Part) framebufferLayout {
	layout := framebufferLayout{drawBuffers: len(color), depth: b.attachment(depth)}
	for i, part := range color {
		layout.color[i] = b.attachment(part)
	}
	return layout
}

var colorAttachments = numbered("GL_COLOR_ATTACHMENT", scene.MaxDrawBufferCount)

func (b *builder) framebuffer(layout framebufferLayout) *Variable {
	return shared(b, layout, func() *Variable {
		name := cmp.Or(layout.color[0].image, layout.depth.image)
		f := Framebuffer{Object: b.create("Framebuffers", name, "framebuffer")}
		drawBuffers := slices.Repeat(Enums{"GL_NONE"}, max(layout.drawBuffers, 1))
		for i, a := range layout.color {
			if a.texture != nil {
				drawBuffers[i] = colorAttachments[i]
				b.attach(&f, colorAttachments[i], a)
			}
		}
		if !slices.Equal(drawBuffers, colorAttachments[:1]) {
			b.prepare.call("glNamedFramebufferDrawBuffers", f.Object, Int(len(drawBuffers)), drawBuffers)
		}
		if drawBuffers[0] == "GL_NONE" {
			b.prepare.call("glNamedFramebufferReadBuffer", f.Object, drawBuffers[0])
		}
		if m := b.scene.Images[layout.depth.image]; m != nil {
			b.attach(&f, "GL"+either(m.Format.HasDepth(), "_DEPTH", "")+either(m.Format.HasStencil(), "_STENCIL", "")+"_ATTACHMENT", layout.depth)
		}
		if f.Attachments == nil {
			b.setDefaultSize(f.Object, layout)
		}
		f.Status = b.prepare.get(&Variable{Name: name, Role: "status", Type: Unsigned}, "glCheckNamedFramebufferStatus", f.Object, Enum("GL_DRAW_FRAMEBUFFER"))
		b.list.Framebuffers = append(b.list.Framebuffers, f)
		return f.Object
	})
}

func (b *builder) attach(f *Framebuffer, point Enum, a attachment) {
	f.Attachments = append(f.Attachments, a.image)
	if isLayered(b.scene.Images[a.image].Shape) {
		b.prepare.call("glNamedFramebufferTextureLayer", f.Object, point, a.texture, ints(a.level, a.layer))
	} else {
		b.prepare.call("glNamedFramebufferTexture", f.Object, point, a.texture, Int(a.level))
	}
}

func (b *builder) setDefaultSize(framebuffer *Variable, layout framebufferLayout) {
	set := func(name Enum, value Arg) {
		b.prepare.call("glNamedFramebufferParameteri", framebuffer, "GL_FRAMEBUFFER_DEFAULT_"+name, value)
	}
	set("WIDTH", Int(max(layout.width, 1)))
	set("HEIGHT", Int(max(layout.height, 1)))
	if layout.samples > 1 {
		set("SAMPLES", Int(layout.samples))
		set("FIXED_SAMPLE_LOCATIONS", boolean(true))
	}
}

func (b *builder) bindFramebuffer(layout framebufferLayout) {
	b.bindOne("glBindFramebuffer", Enum("GL_DRAW_FRAMEBUFFER"), b.framebuffer(layout))
}

// clearFramebuffer uses glClear where one colour serves all draw buffers, and otherwise glClearBuffer.
func (b *builder) clearFramebuffer(c *scene.ClearFramebuffer) {
	color, depth := c.Framebuffer()
	b.bindFramebuffer(b.layoutOf(color, depth))
	b.setState(&c.State)
	values, numbers := make([][]float64, len(color)), make([]scene.Number, len(color))
	copy(values, c.ColorValues)
	oneColor := true
	for i, part := range color {
		numbers[i] = scene.Float
		if part.Resource != "" && values[i] != nil {
			numbers[i] = shaderNumber(part.View.Of(b.scene.Images[part.Resource]).Format.Channels()[0])
		}
		oneColor = oneColor && numbers[i] == scene.Float && slices.Equal(values[i], values[0])
	}
	if oneColor {
		b.clearTogether(c, values)
		return
	}
	b.conditionally(c.Condition, func() {
		for i, value := range values {
			if value != nil {
				b.call("glClearBuffer"+vectorSuffix(numbers[i]), Enum("GL_COLOR"), Int(i), array(numbers[i], fourChannels(value)...))
			}
		}
		switch {
		case c.DepthValue != nil && c.StencilValue != nil:
			b.call("glClearBufferfi", Enum("GL_DEPTH_STENCIL"), Int(0), Float(*c.DepthValue), Int(*c.StencilValue))
		case c.DepthValue != nil:
			b.call("glClearBufferfv", Enum("GL_DEPTH"), Int(0), array(scene.Float, *c.DepthValue))
		case c.StencilValue != nil:
			b.call("glClearBufferiv", Enum("GL_STENCIL"), Int(0), array(scene.Int, float64(*c.StencilValue)))
		}
	})
}

func (b *builder) clearTogether(c *scene.ClearFramebuffer, colors [][]float64) {
	var bits []Enum
	if len(colors) > 0 && colors[0] != nil {
		b.set("glClearColor", floats(fourChannels(colors[0])...))
		bits = append(bits, "GL_COLOR_BUFFER_BIT")
	}
	if c.DepthValue != nil {
		b.set("glClearDepth", Double(*c.DepthValue))
		bits = append(bits, "GL_DEPTH_BUFFER_BIT")
	}
	if c.StencilValue != nil {
		b.set("glClearStencil", Int(*c.StencilValue))
		bits = append(bits, "GL_STENCIL_BUFFER_BIT")
	}
	if bits != nil {
		b.conditionally(c.Condition, func() { b.call("glClear", anyOf(bits...)) })
	}
}

// fourChannels pads leading channels with zeros.
func fourChannels(values []float64) []float64 {
	var padded [4]float64
	copy(padded[:], values)
	return padded[:]
}

// shaderNumber returns the type that shaders see a channel as.
func shaderNumber(channel scene.Channel) scene.Number {
	if channel.IsInteger() {
		return scene.Number{Encoding: channel.Encoding, Bits: 32}
	}
	return scene.Float
}

// vectorSuffix ends the name of a function that takes an array of numbers.
func vectorSuffix(n scene.Number) string {
	return string(either(n == scene.Float, "fv", either(n == scene.Int, "iv", "uiv")))
}

func (b *builder) resolve(t *scene.Transfer) {
	region := b.boxOf(scene.Part{Resource: t.From, View: t.FromView}, t.Region).region
	b.blit(&scene.Blit{From: t.From, To: t.To, FromView: t.FromView, ToView: t.ToView, Source: region, Destination: region})
}

func (b *builder) blit(t *scene.Blit) {
	format := b.scene.Images[t.From].Format
	framebuffer := func(name string, view scene.View) *Variable {
		part := scene.Part{Resource: name, View: view}
		if format.IsDepth() {
			return b.framebuffer(b.layoutOf(nil, part))
		}
		return b.framebuffer(b.layoutOf([]scene.Part{part}, scene.Part{}))
	}
	corners := func(r scene.Rect) group { return ints(r.X, r.Y, r.X+r.Width, r.Y+r.Height) }
	from, to := framebuffer(t.From, t.FromView), framebuffer(t.To, t.ToView)
	aspects := anyOf(
		either(format.IsDepth(), "", "GL_COLOR_BUFFER_BIT"),
		either(format.HasDepth() && t.Aspect != scene.StencilAspect, "GL_DEPTH_BUFFER_BIT", ""),
		either(format.HasStencil() && t.Aspect != scene.DepthAspect, "GL_STENCIL_BUFFER_BIT", ""))
	b.setState(&scene.State{Scissor: t.Scissor, SRGB: t.SRGB})
	b.conditionally(t.Condition, func() {
		b.call("glBlitNamedFramebuffer", from, to, corners(t.Source), corners(t.Destination), aspects, enum(cmp.Or(t.Filter, scene.Nearest)))
	})
}
