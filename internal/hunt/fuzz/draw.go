package fuzz

import (
	"fmt"
	"math"

	"github.com/glcheck/glcheck/scene"
)

const (
	vertexCount   = 24
	indexCount    = 24
	instanceCount = 8 // above the highest base instance plus instance
	baseVertices  = 6 // indices keep this far from both ends of the vertices
)

// geometry makes the buffers that all draws share: positions in clip space, indices, and a tag for each instance.
func (g *generator) geometry() {
	reach, grid, perspective := 1.0, pick(g, 2.0, 8, 64, 1024), g.percent(20)
	if g.clipped {
		reach = pick(g, 1, 1.5, 3)
	}
	var corners, indices, tags []float64
	for range vertexCount {
		w := 1.0
		if perspective {
			w = pick(g, 0.5, 1, 2)
		}
		place := func() float64 { return math.Round((g.Float64()*2-1)*reach*grid) / grid * w }
		corners = append(corners, place(), place(), float64(g.between(-30, 30))/32*w, w)
	}
	for range indexCount {
		indices = append(indices, float64(g.between(baseVertices, vertexCount-baseVertices-1)))
	}
	for range instanceCount {
		tags = append(tags, float64(g.IntN(256)))
	}
	g.buffer("corners", scene.Float, corners...)
	g.buffer("indices", pick(g, scene.Uint, scene.Ushort, scene.Ubyte), indices...)
	g.buffer("tags", scene.Uint, tags...)
}

// pass adds a draw, with the steps that prepare for it.
func (g *generator) pass(index int) {
	if index > 0 && len(g.colors) > 0 && g.percent(10) {
		target := pick(g, g.colors...)
		g.step(scene.Step{Clear: &scene.Clear{Resource: target, Value: g.texel()[:len(g.Images[target].Format.Channels())]}})
	}
	d := &scene.Draw{
		Call:  scene.Call{Program: fmt.Sprint("draw", index), Bind: map[string]string{}, Uniforms: map[string][]float64{}},
		Color: g.colors, Depth: g.depth, Width: g.width, Height: g.height, Attributes: map[string]scene.Attribute{},
		Topology: pick(g, scene.Triangles, scene.Triangles, scene.Triangles, scene.TriangleStrip, scene.TriangleFan),
	}
	if len(d.Attachments()) == 0 && g.samples > 1 {
		d.Samples = g.samples
	}
	if g.percent(50) {
		d.Indices = "indices"
	}
	d.State.NoMultisample, d.State.AlphaToCoverage = g.percent(6), len(g.colors) > 0 && g.percent(15)
	g.vary(func() { g.state(d) })
	kind := g.IntN(10)
	switch {
	case kind < 3:
		d.Vertices = g.vertices(d)
	case kind < 6 || !g.IndirectCount:
		g.vary(func() { g.storedRecords(d, index) })
	default:
		g.compactedRecords(d, index)
	}
	if g.IndirectCount && (d.Indirect == nil || d.Indirect.Count == "") && g.own.IntN(20) == 0 {
		d.Leftover = map[scene.Target]string{scene.ParameterTarget: g.buffer(fmt.Sprint("leftover", index), scene.Uint, float64(g.own.IntN(3)))}
	}
	g.shaders(d)
	g.step(scene.Step{Draw: d})
}

func (g *generator) vertices(d *scene.Draw) scene.Vertices {
	v := scene.Vertices{Count: pick(g, 3, 3, 6, 6, 9, 12, g.IntN(9)), Instances: pick(g, 1, 1, 1, 1, 2, 3, g.IntN(2)), BaseInstance: pick(g, 0, g.IntN(5))}
	v.First = g.IntN(min(vertexCount, indexCount) - v.Count + 1)
	if d.Indices != "" {
		v.BaseVertex = pick(g, 0, g.between(-baseVertices, baseVertices))
	}
	return v
}

// record returns the words of a draw record.
func (g *generator) record(d *scene.Draw) []float64 {
	v := g.vertices(d)
	if d.Indices == "" {
		return []float64{float64(v.Count), float64(v.Instances), float64(v.First), float64(v.BaseInstance)}
	}
	return []float64{float64(v.Count), float64(v.Instances), float64(v.First), float64(v.BaseVertex), float64(v.BaseInstance)}
}

// storedRecords makes a draw indirect, with records that are there from the start. The words before and
// between the records are 3, so a driver that reads them as a record draws something.
func (g *generator) storedRecords(d *scene.Draw, index int) {
	in := &scene.Indirect{Max: g.between(1, 6), Offset: 4 * pick(g, 0, 0, g.IntN(6))}
	decoys, gap := []float64{3, 3, 3, 3, 3}, pick(g, 0, 0, g.IntN(4))
	words := append([]float64(nil), decoys[:in.Offset/4]...)
	for range in.Max + g.IntN(2) {
		record := g.record(d)
		words = append(append(words, record...), decoys[:gap]...)
		if gap > 0 {
			in.Stride = 4 * (len(record) + gap)
		}
	}
	in.Commands, d.Indirect = g.buffer(fmt.Sprint("commands", index), scene.Int, words...), in
	if g.IndirectCount && g.percent(70) {
		counts := []float64{float64(g.IntN(in.Max + 3)), float64(g.IntN(in.Max + 3)), float64(pick(g, in.Max, 1<<31-1))}
		in.Count, in.CountOffset = g.buffer(fmt.Sprint("count", index), scene.Uint, counts...), 4*g.IntN(len(counts))
	}
}

var (
	comparisons = []scene.Comparison{
		scene.Less, scene.Less, scene.LessEqual, scene.Greater, scene.GreaterEqual, scene.NotEqual, scene.Always, scene.Always, scene.Equal, scene.Never,
	}
	stencilOps = []scene.StencilOp{
		scene.Keep, scene.SetZero, scene.Replace, scene.Increment, scene.IncrementWrap, scene.Decrement, scene.DecrementWrap, scene.Invert,
	}
	factors = []scene.Factor{
		scene.Zero, scene.One, scene.One, scene.SrcColor, scene.OneMinusSrcColor, scene.DstColor, scene.OneMinusDstColor, scene.SrcAlpha,
		scene.OneMinusSrcAlpha, scene.DstAlpha, scene.OneMinusDstAlpha, scene.ConstantColor, scene.OneMinusConstantAlpha,
	}
)

func (g *generator) state(d *scene.Draw) {
	s := &d.State
	if g.percent(30) {
		s.Viewport = &scene.Rect{X: g.between(-4, 1), Y: g.between(-4, 1), Width: pick(g, 8, 16, 32), Height: pick(g, 8, 16, 32)}
	}
	if g.percent(15) {
		s.Scissor = &scene.Rect{X: g.IntN(g.width), Y: g.IntN(g.height), Width: g.between(1, g.width), Height: g.between(1, g.height)}
	}
	s.Clockwise = g.percent(15)
	if g.percent(15) {
		s.Cull = pick(g, scene.Front, scene.Back)
	}
	g.multisampleState(s)
	if d.Depth != "" && g.percent(80) {
		s.DepthTest, s.NoDepthWrite = pick(g, comparisons...), g.percent(20)
	}
	if d.Depth != "" && g.Images[d.Depth].Format == scene.Depth24Stencil8 && g.percent(70) {
		s.Stencil = &scene.Stencil{Front: g.stencilFace(), Back: g.stencilFace()}
	}
	if len(d.Color) > 0 && g.percent(35) {
		s.Blend = &scene.Blend{Color: g.blendFunction(), Alpha: g.blendFunction(), Constant: [4]float64{0.25, 0.5, 1, 0.75}}
	}
	if len(d.Color) > 0 && g.percent(10) {
		s.MaskedChannels[g.IntN(4)] = true
	}
}

func (g *generator) multisampleState(s *scene.State) {
	s.AlphaToOne = len(g.colors) > 0 && g.percent(10)
	s.SampleMask = g.percent(20)
	if s.SampleMask {
		s.ClearedSamples = uint64(g.Uint32() & g.Uint32())
	}
	if g.percent(8) { // only the values 0 and 1 have one legal result (SM-11)
		invert := g.percent(50)
		s.SampleCoverage = &scene.SampleCoverage{Invert: invert}
		if invert != g.percent(85) {
			s.SampleCoverage.Value = 1
		}
	}
	if g.percent(20) {
		s.SampleShading = pick(g, 0.25, 0.5, 1, 1)
	}
}

func (g *generator) stencilFace() scene.StencilFace {
	return scene.StencilFace{
		Test: pick(g, comparisons...), Ref: uint8(g.IntN(4)), Mask: pick[uint8](g, 0xFF, 0xFF, 1, 6), WriteMask: pick[uint8](g, 0xFF, 0xFF, 0x0F, 0xF1),
		Fail: pick(g, stencilOps...), DepthFail: pick(g, stencilOps...), Pass: pick(g, stencilOps...),
	}
}

func (g *generator) blendFunction() scene.BlendFunction {
	equation := pick(g, scene.Add, scene.Add, scene.Add, scene.Subtract, scene.ReverseSubtract, scene.Min, scene.Max)
	return scene.BlendFunction{Equation: equation, Source: pick(g, factors...), Destination: pick(g, factors...)}
}
