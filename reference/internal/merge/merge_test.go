package merge

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/raster"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/reference/internal/texel"
	"github.com/glcheck/glcheck/scene"
)

const side = 4

// A bench has one image, twice as wide as the framebuffer, and draws all over its second layer.
type bench struct {
	*texel.Image
	draw scene.Draw
}

func newBench(format scene.Format, fill ...float64) *bench {
	m := scene.NewImage(format, 2*side, side)
	m.Shape, m.Layers, m.Fill = scene.Array, 2, fill
	b := &bench{texel.NewImage(m, m.Initial()), scene.Draw{Width: side, Height: side}}
	if format.IsDepth() {
		b.draw.Depth, b.draw.DepthView.Layer = "image", 1
	} else {
		b.draw.Color, b.draw.ColorViews = []string{"image"}, []scene.View{{Layer: 1}}
	}
	return b
}

func (b *bench) find(string) *texel.Image { return b.Image }

func (b *bench) framebuffer() *Framebuffer {
	return NewFramebuffer(&scene.Scene{Images: map[string]*scene.Image{"image": b.Image.Image}}, &b.draw, b.find, new(scene.DefaultProfile()))
}

// cover hands a merger the fragments of a triangle at a depth.
func (b *bench) cover(depth float32, use func(*Merger, *raster.Batch)) {
	f, z := b.framebuffer(), 2*depth-1
	r, m := raster.New(&b.draw, f.CoveragePoints(), f.DepthNumber(), f.Profile), NewMerger(f.Profile, arith.Pusher{Push: f.Profile.Arithmetic})
	m.Reset(f, 64)
	var w raster.Walker
	w.Reset(r, side, 64, false, func(batch *raster.Batch) { use(m, batch) })
	triangles := r.Add(nil, 0, &raster.Primitive{Positions: [3][4]float32{{-1, -1, z, 1}, {3, -1, z, 1}, {-1, 3, z, 1}}})
	w.Walk(image.Rect(0, 0, side, side), []*raster.Triangle{&triangles[0]})
}

func (b *bench) paint(source, second [4]float64) {
	var colors [2]texel.Color
	for i := range source {
		colors[Source][i] = slices.Repeat(simd.Register{arith.Word(float32(source[i]))}, 64)
		colors[Second][i] = slices.Repeat(simd.Register{arith.Word(float32(second[i]))}, 64)
	}
	b.cover(0.5, func(m *Merger, batch *raster.Batch) { m.Write(&m.Color[0], &colors, batch, batch.Covered) })
}

func (b *bench) test(depth float32) (passes bool) {
	b.cover(depth, func(m *Merger, batch *raster.Batch) {
		m.Test(batch, batch.Covered, Test{})
		passes = !batch.Covered[0].Empty()
	})
	return passes
}

// expect checks all the pixels that are drawn to, and that no others have changed.
func (b *bench) expect(t *testing.T, tolerance float64, want ...float64) {
	t.Helper()
	initial := b.Initial()
	for cell := range b.Texels() {
		for i, c := range b.Channels {
			got, wanted := c.Value(c.Get(b.Words[cell*b.TexelWords:])), c.Value(c.Get(initial[cell*b.TexelWords:]))
			if cell >= b.Texels()/2 && cell%b.Width < side {
				wanted = want[i]
			}
			if !(math.Abs(got-wanted) <= tolerance) {
				t.Fatalf("%s with %+v: channel %d of cell %d is %v, want %v", b.Format, b.draw.State, i, cell, got, wanted)
			}
		}
	}
}

func TestEveryFactorIsThatOfTheSpecification(t *testing.T) {
	s, second, d, c := [4]float64{0.5, 2, -1, 0.75}, [4]float64{3, 0.25, 0, 4}, [4]float64{8, 0.125, 1, 0.5}, [4]float64{5, 6, 7, 9}
	all := func(x float64) [4]float64 { return [4]float64{x, x, x, x} }
	factors := map[scene.Factor][4]float64{ // table 17.2
		scene.SrcColor: s, scene.SrcAlpha: all(s[3]), scene.Src1Color: second, scene.Src1Alpha: all(second[3]),
		scene.DstColor: d, scene.DstAlpha: all(d[3]), scene.ConstantColor: c, scene.ConstantAlpha: all(c[3]),
	}
	table := map[scene.Factor][4]float64{scene.Zero: {}, scene.One: all(1), scene.SrcAlphaSaturate: {0.5, 0.5, 0.5, 1}}
	for factor, f := range factors {
		table[factor], table["one_minus_"+factor] = f, [4]float64{1 - f[0], 1 - f[1], 1 - f[2], 1 - f[3]}
	}
	for factor, f := range table {
		b, function := newBench(scene.RGBA32F, d[:]...), scene.BlendFunction{Equation: scene.ReverseSubtract, Source: factor, Destination: scene.One}
		b.draw.State.Blend = &scene.Blend{Color: function, Alpha: function, Constant: c}
		b.paint(s, second)
		b.expect(t, 0, d[0]-s[0]*f[0], d[1]-s[1]*f[1], d[2]-s[2]*f[2], d[3]-s[3]*f[3])
	}
}

func TestAFixedPointTargetClampsItsOperandsAndKeepsMaskedChannels(t *testing.T) {
	b, function := newBench(scene.RGBA8, 0.4, 0.4, 0.4, 0.4), scene.BlendFunction{Equation: scene.Add, Source: scene.Src1Color, Destination: scene.One}
	b.draw.State = scene.State{Blend: &scene.Blend{Color: function, Alpha: function}, MaskedChannels: [4]bool{3: true}}
	b.paint([4]float64{5, 0.2, -1, 1}, [4]float64{0.2, 5, 1, 1})
	b.expect(t, 1e-9, 0.6, 0.6, 0.4, 0.4)
}

func TestBlendingGivesBackEverySRGBCode(t *testing.T) {
	keep := scene.BlendFunction{Equation: scene.Add, Source: scene.Zero, Destination: scene.One}
	for code := range 256 {
		value := float64(code) / 255
		b := newBench(scene.SRGB8Alpha8, value, 0, 1, value)
		b.draw.State = scene.State{SRGB: true, Blend: &scene.Blend{Color: keep, Alpha: keep}}
		b.paint([4]float64{}, [4]float64{})
		b.expect(t, 1e-9, value, 0, 1, value)
	}
}

func TestSRGBTakesTheCodeNearestToEquation17_1(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		b, linear := newBench(scene.SRGB8Alpha8), 0.004+0.99*random.Float64()
		b.draw.State.SRGB = true
		b.paint([4]float64{linear, 0.001, math.NaN(), linear}, [4]float64{})
		b.expect(t, 0.501/255, 1.055*math.Pow(linear, 1/2.4)-0.055, 0.01292, 0, linear)
	}
}

// With a stencil test the merger takes its general path, and without one the path for depth alone.
func TestDepthTestsInEveryFormat(t *testing.T) {
	for _, format := range []scene.Format{scene.Depth16, scene.Depth24, scene.Depth32F, scene.Depth24Stencil8, scene.Depth32FStencil8} {
		for test, want := range map[scene.Comparison][3]bool{
			scene.Never: {}, scene.Less: {true, false, false}, scene.Equal: {false, true, false}, scene.LessEqual: {true, true, false},
			scene.Greater: {false, false, true}, scene.NotEqual: {true, false, true}, scene.GreaterEqual: {false, true, true}, scene.Always: {true, true, true},
		} {
			for i := range 6 {
				b, depth, passes := newBench(format, 0.25, 7), float32(1+i%3)/8, want[i%3]
				b.draw.State.DepthTest = test
				if i >= 3 {
					b.draw.State.Stencil = &scene.Stencil{Front: scene.StencilFace{Test: scene.Always}}
				}
				if b.test(depth) != passes {
					t.Errorf("%s: %v %s 0.25 should be %t", format, depth, test, passes)
				}
				if !passes {
					depth = 0.25
				}
				b.expect(t, 0x1p-16, float64(depth), 7)
			}
		}
	}
}

func TestStencilOperationsForEachOutcome(t *testing.T) {
	for _, test := range []struct {
		op        scene.StencilOp
		mask      uint8
		old, want float64
	}{
		{scene.Keep, 0xFF, 9, 9}, {scene.SetZero, 0x0F, 0xFF, 0xF0}, {scene.Replace, 0xFF, 9, 0x42}, {scene.Invert, 0xFF, 0x0F, 0xF0},
		{scene.Increment, 0xFF, 255, 255}, {scene.IncrementWrap, 0xFF, 255, 0}, {scene.Decrement, 0xFF, 0, 0}, {scene.DecrementWrap, 0xFF, 0, 255},
	} {
		for depthTest, face := range map[scene.Comparison]scene.StencilFace{
			scene.Always: {Test: scene.Never, Fail: test.op}, scene.Never: {Test: scene.Always, DepthFail: test.op}, scene.Equal: {Test: scene.Always, Pass: test.op},
		} {
			face.Ref, face.WriteMask = 0x42, test.mask
			b := newBench(scene.Depth32FStencil8, 0.5, test.old)
			b.draw.State = scene.State{DepthTest: depthTest, Stencil: &scene.Stencil{Front: face}}
			b.test(0.5)
			b.expect(t, 0, 0.5, test.want)
		}
	}
}

func TestAClearWritesOnlyTheBitsThatAreNotMasked(t *testing.T) {
	b := newBench(scene.Depth24Stencil8, 1, 0x0F)
	c := NewClear(&scene.ClearFramebuffer{
		Depth: "image", DepthView: scene.View{Layer: 1}, DepthValue: new(0.0), StencilValue: new(uint8(0xA5)),
		State: scene.State{Scissor: &scene.Rect{X: -1, Width: side + 1, Height: 99}, Stencil: &scene.Stencil{Front: scene.StencilFace{WriteMask: 0x3C}}},
	}, b.find)
	c.Fills[0].Apply(c.Area)
	b.expect(t, 0, 0, 0x27)
}

func TestOutputsGoByLocationIndexAndComponent(t *testing.T) {
	output := func(location, index, component int, value ir.Value) ir.Output {
		v := &glsl.Variable{Name: "out", Type: glsl.FloatType}
		v.Location.Value, v.Index.Value, v.Component.Value = location, index, component
		return ir.Output{Word: glsl.Word{Variable: v}, Value: value}
	}
	b := newBench(scene.RGBA8)
	b.draw.Color = []string{"image", "", "image"}
	o := b.framebuffer().Route([]ir.Output{output(0, 0, 3, 1), output(0, 1, 0, 2), output(1, 0, 0, 3), output(2, 0, 1, 4)}, false)
	got := []ir.Value{o.Alpha.Value, o.Color[0][Second].Channels[0].Value, o.Color[1][Source].Channels[0].Value, o.Color[1][Source].Channels[1].Value}
	if want := []ir.Value{1, 2, 0, 4}; len(o.Color) != 2 || !slices.Equal(got, want) {
		t.Errorf("got %v in %d targets, want %v in 2", got, len(o.Color), want)
	}
}
