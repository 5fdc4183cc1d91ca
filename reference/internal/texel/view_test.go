package texel

import (
	"math"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/scene"
)

// counting returns a lookup in an image of floats, each of whose texels holds its own index.
func counting(m *scene.Image, given scene.View) *Lookup {
	words := m.Initial()
	for i := range words {
		words[i] = arith.Word(float32(i))
	}
	return &Lookup{Texture: NewImage(m, words).Through(ViewOf(m, given))}
}

func cube(size int) *scene.Image {
	m := scene.NewImage("r32f", size, size)
	m.Shape, m.Layers = scene.Cube, Faces
	m.Sampler.Min, m.Sampler.Mag = scene.Linear, scene.Linear
	return m
}

func TestWrapModesFollowTheirTable(t *testing.T) {
	for mode, want := range map[scene.Wrap][]int{ // of the texels -4 to 5, in a row of 3
		scene.Repeat:            {2, 0, 1, 2, 0, 1, 2, 0, 1, 2},
		scene.MirroredRepeat:    {2, 2, 1, 0, 0, 1, 2, 2, 1, 0},
		scene.ClampToEdge:       {0, 0, 0, 0, 0, 1, 2, 2, 2, 2},
		scene.MirrorClampToEdge: {2, 2, 1, 0, 0, 1, 2, 2, 2, 2},
	} {
		for i, texel := range want {
			if got := Wrap(mode, i-4, 3); got != texel {
				t.Errorf("%s takes %d to %d, want %d", mode, i-4, got, texel)
			}
		}
	}
}

func TestAViewCountsThroughTheWholeImage(t *testing.T) {
	m := scene.NewImage("r32f", 4, 4)
	m.Shape, m.Layers, m.Levels, m.Sampler.Mip = scene.Array, 3, 3, scene.Nearest
	l := counting(m, scene.View{Level: 1, Layer: 1})
	l.Position, l.Layer = [3]float32{0.75, 0.25}, 5
	// Level 1 starts at 3 × 16 and level 2 at 48 + 3 × 4. The layer is clamped to the view's last, which is layer 2.
	for lod, want := range []float32{48 + 2*4 + 1, 60 + 2, 60 + 2} {
		if got := arith.Float(l.Sample(float32(lod))[0]); got != want {
			t.Errorf("level %d reads texel %v, want %v", lod, got, want)
		}
	}
}

// centre returns the direction of a texel's centre, by table 8.19.
func centre(level scene.Level, texel int) [3]float64 {
	coordinate := func(i int) float64 { return float64(2*i+1)/float64(level.Width) - 1 }
	s, t := coordinate(texel%level.Width), coordinate(texel/level.Width%level.Width)
	return [Faces][3]float64{{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}[texel/level.Width/level.Width]
}

func TestADirectionSelectsTheTexelThatItPointsAt(t *testing.T) {
	l := counting(cube(4), scene.View{})
	for texel := range l.Levels[0].Texels() {
		for axis, component := range centre(l.Levels[0], texel) {
			l.Position[axis] = float32(2 * component)
		}
		if got := arith.Float(l.Sample(0)[0]); got != float32(texel) {
			t.Fatalf("%v reads %v, want %d", l.Position, got, texel)
		}
	}
}

func TestBeyondAnEdgeLiesTheNearestTexelOfAnotherFace(t *testing.T) {
	const size = 4
	level := cube(size).Level(0)
	for face := range Faces {
		for i := range size {
			for _, at := range [][3]int{{-1, i, face}, {size, i, face}, {i, -1, face}, {i, size, face}} {
				texels, count := acrossFaces(level, at)
				a, b := centre(level, texels[0]), centre(level, level.Index(min(max(at[0], 0), size-1), min(max(at[1], 0), size-1), face))
				between := [3]float64{a[0] - b[0], a[1] - b[1], a[2] - b[2]}
				if count != 1 || texels[0]/size/size == face || dot(between, between) != 2.0/size/size { // half a texel along each of two axes
					t.Fatalf("%v is taken for texel %d", at, texels[0])
				}
			}
		}
		texels, count := acrossFaces(level, [3]int{-1, size, face})
		faces := []int{texels[0] / size / size / 2, texels[1] / size / size / 2, texels[2] / size / size / 2}
		slices.Sort(faces)
		if count != 3 || !slices.Equal(faces, []int{0, 1, 2}) {
			t.Errorf("a corner of face %d has the texels %v", face, texels[:count])
		}
	}
}

func TestAnisotropyKeepsTheDetailAcrossAFootprint(t *testing.T) {
	m := scene.NewImage("r32f", 8, 8)
	m.Data = m.Initial()
	for i := range m.Data {
		m.Data[i] = arith.Word(float32(i / 8 % 2)) // stripes along x
	}
	m.AddMipmaps()
	for anisotropy, want := range map[float64]float32{1: 0.5, 4: 1} {
		m.Sampler = scene.Sampler{Min: scene.Linear, Mag: scene.Linear, Mip: scene.Linear, Anisotropy: anisotropy}
		l := Lookup{Texture: NewImage(m, m.Data).Through(ViewOf(m, scene.View{})), Position: [3]float32{0.5, 1.5 / 8}}
		l.Gradients = [2][3]float32{{4.0 / 8}, {1: 1.0 / 8}}
		if got := arith.Float(l.Sample(2)[0]); got != want || l.Eccentricity() != 4 {
			t.Errorf("an anisotropy of %v gives %v, want %v; the eccentricity is %v", anisotropy, got, want, l.Eccentricity())
		}
	}
}

func TestACompressedTextureFollowsItsBlocks(t *testing.T) {
	m := scene.NewImage(scene.BC4, 6, 6)
	m.Levels = 2
	image, view := NewImage(m, m.Initial()), ViewOf(m, scene.View{})
	const texel = 5*6 + 4 // (4, 5): the fifth of the last block of level 0
	if cell, within := view.Cell(texel); cell != 3 || within != 4 {
		t.Fatalf("it is texel %d of block %d", within, cell)
	}
	for _, endpoint := range []uint32{51, 204} {
		image.Words[2*3] = endpoint
		if got, want := arith.Float(image.Through(view).texel(texel)[0]), float32(endpoint)/255; got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestBlocksThatTheExtensionsLeaveOpenHaveNoBound(t *testing.T) {
	for _, c := range []struct {
		format scene.Format
		word   uint32
		isOpen bool
	}{{scene.BC7, 0x100, true}, {scene.BC7, 0x80, false}, {scene.BC4Snorm, 0x8081, true}, {scene.BC4Snorm, 0x8180, false}, {scene.BC4, 0x8081, false}} {
		var block Block
		block.Decode(c.format, []uint32{c.word, 0, 0, 0})
		if math.IsInf(block.Errors[0], 0) != c.isOpen {
			t.Errorf("%s %#x has the error %v", c.format, c.word, block.Errors[0])
		}
	}
}
