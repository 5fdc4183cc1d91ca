package shadertest

import (
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// A framebuffer is its colour attachments. Probes and blits read the first.
type framebuffer []scene.Part

func (f framebuffer) isWindow() bool { return f[0].Resource == window }

// target returns an attachment. Those of the window come into being when first needed.
func (p *player) target(name string) *scene.Image {
	if p.scene.Images[name] == nil {
		p.countBytes(4 * p.width * p.height)
		p.scene.Images[name] = scene.NewImage(map[string]scene.Format{window: scene.RGBA8, depthBuffer: scene.Depth24Stencil8}[name], p.width, p.height)
	}
	p.inUse[name] = true
	return p.scene.Images[name]
}

// size returns the size that a framebuffer's attachments share.
func (p *player) size(f framebuffer) (width, height int) {
	width, height = maxImageSide, maxImageSide
	for _, part := range f {
		w, h := p.target(part.Resource).Size(part.View.Level)
		width, height = min(width, w), min(height, h)
	}
	return width, height
}

func (p *player) bindFramebuffer(l *line) {
	reads, draws := !l.accept("draw"), !l.accept("read")
	var f framebuffer
	switch {
	case l.accept("winsys"):
		f = framebuffer{{Resource: window}}
	case l.accept("tex 2d"):
		for len(f) == 0 || len(l.words) > 0 {
			f = append(f, scene.Part{Resource: p.boundTo(l, scene.TextureUnit, l.integer(0, maxUnit))})
		}
	case l.accept("tex slice"):
		choose(l, "texture target", shapes)
		name := p.boundTo(l, scene.TextureUnit, l.integer(0, maxUnit))
		m, t := p.scene.Images[name], p.textures[name]
		view := scene.View{Level: l.integer(0, m.Levels-1), Layer: l.integer(0, m.Layers-1)}
		f, t.drawnLevels = framebuffer{{Resource: name, View: view}}, max(t.drawnLevels, view.Level+1)
	case l.accept("ms"):
		m := scene.NewImage(format(l), l.integer(1, maxImageSide), l.integer(1, maxImageSide))
		m.Samples, m.RoundUp = max(l.integer(0, scene.MaxSampleCount), 1), true
		name := p.newName("renderbuffer", imageBytes(m))
		p.scene.Images[name], f = m, framebuffer{{Resource: name}}
	default:
		l.unsupported("this kind of framebuffer")
	}
	if draws {
		p.drawTarget = f
	}
	if reads {
		p.readTarget = slices.Clone(f)
	}
}

func (p *player) clear(*line) {
	fill := func(part scene.Part, value []float64) {
		m := p.target(part.Resource)
		if m.Layers > 1 {
			part.View.Layers = 1
		}
		p.addWork(scene.Step{Clear: &scene.Clear{Resource: part.Resource, View: part.View, Value: value[:min(len(value), len(m.Format.Channels()))]}})
	}
	for _, part := range p.drawTarget {
		if p.clearColor != nil {
			fill(part, p.clearColor)
		}
	}
	if p.clearDepth != nil && p.drawTarget.isWindow() {
		fill(scene.Part{Resource: depthBuffer}, []float64{min(max(p.clearDepth[0], 0), 1)})
	}
}

// blit copies all of the read framebuffer to all of the draw framebuffer.
func (p *player) blit(l *line) {
	if !l.accept("color") {
		l.unsupported("blits of depth or stencil, which only the window has")
	}
	filter := choose(l, "filter", filters)[0]
	var source, destination scene.Rect
	source.Width, source.Height = p.size(p.readTarget)
	destination.Width, destination.Height = p.size(p.drawTarget)
	from := p.readTarget[0]
	for _, to := range p.drawTarget {
		p.addWork(scene.Step{Blit: &scene.Blit{
			From: from.Resource, FromView: from.View, To: to.Resource, ToView: to.View, Source: source, Destination: destination, Filter: filter,
		}})
	}
}
