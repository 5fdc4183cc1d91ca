package texel

import (
	"math/rand/v2"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func randomTexture(random *rand.Rand) *Texture {
	m := scene.NewImage(oneOf(random, scene.Formats()...), oneOf(random, 1, 5, 8, 12), oneOf(random, 1, 4, 7))
	m.Shape = oneOf(random, scene.Flat, scene.Flat, scene.Array, scene.Row, scene.RowArray, scene.Rectangle)
	if m.Shape == scene.Array || m.Shape == scene.RowArray {
		m.Layers = 3
	}
	if m.Shape == scene.Row || m.Shape == scene.RowArray {
		m.Height = 1
	}
	if random.IntN(4) > 0 && m.Shape != scene.Rectangle {
		m.AddMipmaps()
	}
	filter := oneOf(random, scene.Linear, scene.Nearest)
	m.Sampler = scene.Sampler{
		Min: filter, Mag: filter, Mip: oneOf(random, "", scene.Nearest, filter),
		Bias: oneOf(random, 0, 0.75), LODRange: oneOf(random, nil, &scene.LODRange{Min: 0.5, Max: 2}),
	}
	for axis := range m.Sampler.Wrap {
		m.Sampler.Wrap[axis] = oneOf(random, scene.Repeat, scene.MirroredRepeat, scene.ClampToEdge, scene.MirrorClampToEdge)
	}
	words := m.Initial()
	for i := range words {
		words[i] = oneOf(random, random.Uint32(), arith.Word(random.Float32()), arith.SignBit)
	}
	view := scene.View{Level: random.IntN(m.Levels), Layer: random.IntN(m.Layers), Stencil: random.IntN(2) == 0}
	view.Swizzle = oneOf(random, [4]scene.Swizzle{}, [4]scene.Swizzle{"a", "r", "1", "r"})
	return NewImage(m, words).Through(ViewOf(m, view))
}

func TestASamplerGivesTheBytesOfSingleLookups(t *testing.T) {
	const lanes = samplerLanes + 24
	random := rand.New(rand.NewPCG(1, 1))
	register := func(word func() uint32) simd.Register {
		r := make(simd.Register, lanes)
		for i := range r {
			r[i] = word()
		}
		return r
	}
	float := func() uint32 {
		return oneOf(random, random.Uint32(), arith.Word(random.Float32()*8-3), arith.Word(float32(random.IntN(64)-16)/16))
	}
	offset := func() uint32 { return uint32(random.IntN(16) - 8) }
	var sampler Sampler
	for range 1500 {
		m, mask := randomTexture(random), simd.Mask{random.Uint64(), random.Uint64(), random.Uint64() >> 40}
		l := Lookups{[2]simd.Register{register(float), register(float)}, register(float), [2]simd.Register{register(offset), register(offset)}, register(float)}
		if m.Axes() == 1 {
			simd.Fill(l.Position[1], arith.Word(0.5))
		}
		color := Color{register(float), register(float), register(float), register(float)}
		color[random.IntN(len(color))] = nil
		sampler.Sample(color, m, &l, mask, NewScratch(lanes))
		for lane := range mask.Lanes() {
			single := Lookup{Texture: m, Layer: arith.Float(l.Layer[lane]), Offset: [3]int{int(int32(l.Offset[0][lane])), int(int32(l.Offset[1][lane]))}}
			for axis, position := range l.Position {
				single.Position[axis] = arith.Float(position[lane])
			}
			for i, want := range single.Sample(arith.Float(l.Lod[lane])) {
				if color[i] != nil && color[i][lane] != want {
					t.Fatalf("channel %d of %+v at %v is %#x, want %#x", i, m.View, single.Position, color[i][lane], want)
				}
			}
		}
	}
}
