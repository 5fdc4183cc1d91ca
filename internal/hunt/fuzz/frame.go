package fuzz

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

// FirstFrameSeed is the lowest seed whose scenes go through makeFrame. Bug reports
// quote lower seeds, so the scenes of those must not change.
const FirstFrameSeed = 1000

// makeFrame turns a scene into what an engine would submit: state and data that change
// from draw to draw, and targets that are parts of larger images. It leaves the shaders
// alone, so a family still shares them.
func (g *generator) makeFrame(seed uint64, index int) {
	g.Rand = rand.New(rand.NewPCG(seed, ^uint64(index)))
	steps := g.Steps
	g.Steps = nil
	for _, step := range steps {
		g.step(step)
		if step.Draw == nil || g.isCompacted(step.Draw) {
			continue
		}
		g.frameState(step.Draw)
		for range pick(g, 0, 1, 1, 2, 3) {
			g.drawAgain(step.Clone().Draw)
		}
	}
	g.queries()
	if len(g.colors) > 0 && g.samples == 1 && g.percent(30) {
		g.blit()
	}
	for _, name := range append(slices.Clip(g.colors), g.depth) {
		if name != "" && g.percent(40) {
			g.enlarge(name)
		}
	}
}

// isCompacted reports whether a draw's records come in any order, which limits the state that it can have.
func (g *generator) isCompacted(d *scene.Draw) bool {
	return d.Indirect != nil && slices.ContainsFunc(g.Checks, func(c scene.Check) bool { return c.Resource == d.Indirect.Commands })
}

// frameState sets the state that only seeds from [FirstFrameSeed] on vary.
func (g *generator) frameState(d *scene.Draw) {
	s := &d.State
	s.FirstProvokes, s.UpperLeftOrigin, s.RasterizerDiscard = g.percent(25), g.percent(15), g.percent(3)
	s.ZeroToOneDepth, s.DepthClamp = g.clipped && g.percent(15), g.percent(15)
	if g.percent(15) { // both ranges keep depths exact in binary
		s.DepthRange = pick(g, &scene.DepthRange{Near: 1, Far: 0}, &scene.DepthRange{Near: 0.5, Far: 1})
	}
	if len(d.Color) > 1 && g.percent(50) {
		s.Outputs = &[scene.MaxDrawBufferCount]scene.Output{}
		s.Outputs[g.IntN(len(d.Color))] = scene.Output{Blend: s.Blend, MaskedChannels: s.MaskedChannels}
		s.Outputs[g.IntN(len(d.Color))].MaskedChannels[g.IntN(4)] = true
		s.Blend, s.MaskedChannels = nil, [4]bool{}
	}
	if d.Indices != "" && g.percent(25) {
		d.Restart = &scene.Restart{Index: uint32(g.between(baseVertices, vertexCount-baseVertices-1))}
	}
}

// drawAgain repeats a draw with other state, perhaps after a clear or a change of its vertices.
func (g *generator) drawAgain(d *scene.Draw) {
	g.step(scene.Step{Barrier: scene.AllBarriers}) // the shaders may store
	switch g.IntN(4) {
	case 0:
		g.clearFramebuffer(d)
	case 1:
		g.moveVertex()
	}
	d.State, d.Restart = scene.State{NoMultisample: d.State.NoMultisample, AlphaToCoverage: d.State.AlphaToCoverage}, nil
	g.state(d)
	g.frameState(d)
	d.Uniforms["salt"] = []float64{float64(g.Uint32())}
	g.step(scene.Step{Draw: d})
}

func (g *generator) rect() *scene.Rect {
	x, y := g.IntN(g.width), g.IntN(g.height)
	return &scene.Rect{X: x, Y: y, Width: g.between(1, g.width-x), Height: g.between(1, g.height-y)}
}

func (g *generator) clearFramebuffer(d *scene.Draw) {
	if len(d.Attachments()) == 0 {
		return
	}
	c := &scene.ClearFramebuffer{Color: d.Color, Depth: d.Depth}
	for range d.Color {
		c.ColorValues = append(c.ColorValues, pick(g, nil, g.texel(), g.texel()))
	}
	if d.Depth != "" && g.percent(70) {
		c.DepthValue = new(float64(g.IntN(2)))
	}
	if d.Depth != "" && g.Images[d.Depth].Format.HasStencil() && g.percent(70) {
		c.StencilValue = new(uint8(g.IntN(4)))
		c.State.Stencil = pick(g, nil, &scene.Stencil{Front: g.stencilFace(), Back: g.stencilFace()})
	}
	c.State.Scissor, c.State.NoDepthWrite = pick(g, nil, g.rect()), g.percent(15)
	c.State.MaskedChannels[g.IntN(4)] = g.percent(40)
	g.step(scene.Step{ClearFramebuffer: c})
}

// moveVertex gives one vertex the place of another, in one of the ways to change a buffer that is in use.
func (g *generator) moveVertex() {
	const name, size = "corners", 16
	from := g.IntN(vertexCount)
	to := scene.View{Offset: size * ((from + g.between(1, vertexCount-1)) % vertexCount), Size: size}
	data := g.Buffers[name].Data[from*size/4:][:size/4]
	switch g.IntN(3) {
	case 0:
		g.step(scene.Step{Upload: &scene.Upload{Resource: name, View: to, Data: data}})
	case 1:
		g.step(scene.Step{Copy: &scene.Transfer{From: name, To: name, FromView: scene.View{Offset: size * from, Size: size}, ToView: to}})
	default:
		g.Buffers[name].Mapping = scene.CoherentMapping
		g.step(scene.Step{Fence: "drawn"})
		g.step(scene.Step{Wait: &scene.Wait{Fence: "drawn"}})
		g.step(scene.Step{Write: &scene.Write{Buffer: name, Offset: to.Offset, Size: size, Data: data}})
	}
}

// queries counts the samples of some draws.
func (g *generator) queries() {
	for i, step := range g.Steps {
		if d := step.Draw; d != nil && !g.isCompacted(d) && g.percent(10) {
			d.Query = &scene.Query{Kind: pick(g, scene.SamplesPassed, scene.AnySamplesPassed), Buffer: g.buffer(fmt.Sprint("passed", i), scene.Uint, 77)}
		}
	}
}

// blit moves a rectangle at its own size, and may mirror it.
func (g *generator) blit() {
	from, r := g.colors[0], *g.rect()
	g.Images["blitted"] = new(*g.Images[from])
	to := scene.Rect{X: g.IntN(g.width), Y: g.IntN(g.height), Width: r.Width * pick(g, 1, -1), Height: r.Height * pick(g, 1, -1)}
	g.step(scene.Step{Blit: &scene.Blit{From: from, To: "blitted", Source: r, Destination: to, Scissor: pick(g, nil, g.rect())}})
}

// enlarge makes a target one layer, and perhaps one level, of a larger image. The rest of it must stay untouched.
func (g *generator) enlarge(name string) {
	for _, step := range g.Steps {
		if call := step.Call(); call != nil && slices.Contains(slices.Collect(maps.Values(call.Bind)), name) {
			return
		}
	}
	m := g.Images[name]
	m.Shape, m.Layers = scene.Array, g.between(2, 3)
	view := scene.View{Layer: g.IntN(m.Layers), Layers: 1}
	if m.Samples == 1 && g.percent(60) {
		m.Width, m.Height, m.Levels, view.Level = 2*m.Width+g.IntN(2), 2*m.Height+g.IntN(2), 2, 1
	}
	point := func(resource string, v *scene.View) {
		if resource == name {
			*v = view
		}
	}
	attach := func(names []string, views *[]scene.View) {
		*views = append(*views, make([]scene.View, len(names)-len(*views))...)
		for i := range names {
			point(names[i], &(*views)[i])
		}
	}
	for _, step := range g.Steps {
		switch transfer := cmp.Or(step.Copy, step.Resolve); {
		case step.Draw != nil:
			attach(step.Draw.Color, &step.Draw.ColorViews)
			point(step.Draw.Depth, &step.Draw.DepthView)
		case step.ClearFramebuffer != nil:
			attach(step.ClearFramebuffer.Color, &step.ClearFramebuffer.ColorViews)
			point(step.ClearFramebuffer.Depth, &step.ClearFramebuffer.DepthView)
		case step.Clear != nil:
			point(step.Clear.Resource, &step.Clear.View)
		case step.Blit != nil:
			point(step.Blit.From, &step.Blit.FromView)
		case transfer != nil:
			point(transfer.From, &transfer.FromView)
		}
	}
}
