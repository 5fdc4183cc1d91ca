package shadertest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// wheel holds the colours of the standard textures: red, green, blue and white, and in a volume also their opposites.
var wheel = [][]float64{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1}, {1, 1, 0, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {0, 0, 0, 1}}

var rgbw = wheel[:4]

// shapes lists the texture targets as a script names them.
var shapes = map[string]scene.Shape{
	"1D": scene.Row, "2D": scene.Flat, "3D": scene.Volume, "Rect": scene.Rectangle, "Cube": scene.Cube,
	"1DArray": scene.RowArray, "2DArray": scene.Array, "CubeArray": scene.CubeArray,
}

func (p *player) texture(l *line) {
	kind := l.word()
	switch shadow, isShadow := shapes[strings.TrimPrefix(kind, "shadow")]; {
	case isShadow:
		p.shadowTexture(l, shadow)
	case kind == "storage":
		p.textureStorage(l)
	case kind == "integer":
		p.integerTexture(l)
	case kind == "rgbw" && l.accept("1D"):
		m := scene.NewImage(scene.RGBA8, len(rgbw), 1)
		m.Shape = scene.Row
		paint(p.newTexture(l.integer(0, maxUnit), m), func(x, _, _, _ int) []float64 { return rgbw[x] })
	case kind == "rgbw" && l.accept("3D"):
		m := scene.NewImage(scene.RGBA8, 2, 2)
		m.Shape, m.Layers = scene.Volume, 2
		paint(p.newTexture(l.integer(0, maxUnit), m), func(x, y, z, _ int) []float64 { return wheel[x+2*y+4*z] })
	case (kind == "rgbw" || kind == "junk") && len(l.words) > 0 && strings.HasSuffix(l.words[0], "DArray"):
		shape := choose(l, "texture target", shapes)
		paint(p.newTexture(l.integer(0, maxUnit), sized(l, scene.RGBA8, shape)), func(_, _, layer, _ int) []float64 { return rgbw[layer%len(rgbw)] })
	case kind == "rgbw" && len(l.words) > 0 && !strings.Contains(l.words[0], "D"):
		unit, m := l.integer(0, maxUnit), flatImage(l)
		if len(l.words) > 0 {
			m.Format = format(l)
		}
		paint(p.newTexture(unit, m), func(x, y, _, _ int) []float64 { return rgbw[half(x, m.Width)+2*half(y, m.Height)] })
	case kind == "checkerboard":
		m := p.newTexture(levelZeroUnit(l), flatImage(l))
		even, odd := l.floats(4), l.floats(4)
		paintTiles(m, max(m.Width/2, 1), max(m.Height/2, 1), [][]float64{even, odd, odd, even})
		m.Sampler.Wrap, m.Sampler.Border = [3]scene.Wrap{scene.ClampToBorder, scene.ClampToBorder, scene.Repeat}, [4]float64(rgbw[0])
	case kind == "quads":
		m := p.newTexture(levelZeroUnit(l), flatImage(l))
		paintTiles(m, l.integer(1, m.Width), l.integer(1, m.Height), slices.Collect(slices.Chunk(l.floats(16), 4)))
	case kind == "miptree":
		m := scene.NewImage(scene.RGBA8, 8, 8)
		m.Levels, m.Sampler.Mip = len(rgbw), scene.Nearest
		paint(p.newTexture(l.integer(0, maxUnit), m), func(_, _, _, level int) []float64 { return rgbw[level] })
	default:
		l.unsupported("this kind of texture")
	}
}

// sized reads the one to three dimensions that a shape has, and returns an image of that size.
func sized(l *line, format scene.Format, shape scene.Shape) *scene.Image {
	m := scene.NewImage(format, l.integer(1, maxImageSide), 1)
	m.Shape = shape
	if shape != scene.Row && shape != scene.RowArray {
		m.Height = l.integer(1, maxImageSide)
	}
	switch shape {
	case scene.Array, scene.RowArray, scene.CubeArray, scene.Volume:
		m.Layers = l.integer(1, maxImageSide)
	case scene.Cube:
		m.Layers = 6
	}
	return m
}

// shadowTexture makes depths that rise from 0 at the left to 1 at the right.
func (p *player) shadowTexture(l *line, shape scene.Shape) {
	m := p.newTexture(l.integer(0, maxUnit), sized(l, scene.Depth24, shape))
	m.Sampler.Compare = scene.Greater
	paint(m, func(x, _, _, _ int) []float64 { return []float64{float64(float32(x) / float32(max(m.Width-1, 1)))} })
}

func (p *player) textureStorage(l *line) {
	unit, shape, format, levels := l.integer(0, maxUnit), choose(l, "texture target", shapes), format(l), l.integer(1, maxLevels)
	m := sized(l, format, shape)
	m.Levels = levels
	p.newTexture(unit, m)
	if shape != scene.Rectangle { // it keeps OpenGL's defaults
		m.Sampler = scene.Sampler{Min: scene.Nearest, Mip: scene.Linear, Mag: scene.Linear, Wrap: [3]scene.Wrap{scene.Repeat, scene.Repeat, scene.Repeat}}
	}
}

// integerTexture makes a texture whose texels hold their own coordinates and two given numbers. A format with
// fewer than four channels gets piglit's sums of those.
func (p *player) integerTexture(l *line) {
	unit, m, given := l.integer(0, maxUnit), flatImage(l), l.numbers(scene.Int, 2)
	m.Format = format(l)
	b, a, channels := given[0], given[1], len(m.Format.Channels())
	paint(p.newTexture(unit, m), func(column, row, _, _ int) []float64 {
		x, y := float64(column), float64(row)
		return [][]float64{{x + y*b + a}, {x + b, y + a}, {x, y, b + a}, {x, y, b, a}}[channels-1]
	})
}

// absentTexture returns an image that reads as a unit with no texture does.
func (p *player) absentTexture() string {
	const name = "no_texture"
	m := scene.NewImage(scene.RGBA8, 1, 1)
	m.Fill, p.scene.Images[name] = []float64{0, 0, 0, 1}, m
	return name
}

func levelZeroUnit(l *line) int {
	unit := l.integer(0, maxUnit)
	if l.bits() != 0 {
		l.unsupported("textures that start at a level other than 0")
	}
	return unit
}

func flatImage(l *line) *scene.Image {
	return scene.NewImage(scene.RGBA8, l.integer(1, maxImageSide), l.integer(1, maxImageSide))
}

func format(l *line) scene.Format {
	word := l.word()
	f := scene.Format(strings.ToLower(strings.TrimPrefix(word, "GL_")))
	if f == "rgba" || f == "compressed_rgba" { // these leave the choice to the driver
		return scene.RGBA8
	}
	if f.Channels() == nil || f.IsDepth() || f.IsCompressed() {
		l.unsupported("the format %s", word)
	}
	return f
}

func imageBytes(m *scene.Image) int { return 4 * m.Texels() * m.Format.TexelWords() }

func (p *player) newTexture(unit int, m *scene.Image) *scene.Image {
	m.Sampler.Wrap = [3]scene.Wrap{scene.ClampToEdge, scene.ClampToEdge, scene.ClampToEdge}
	name := p.newName(fmt.Sprint("texture", unit), imageBytes(m))
	p.scene.Images[name], p.bound[scene.Unit{Kind: scene.TextureUnit, Index: unit}], p.activeUnit = m, name, unit
	p.textures[name] = &texture{maxLevel: maxLevels, depthMode: "luminance"}
	return m
}

// paint fills every level of an image. It encodes a colour again only when the function returns another slice.
func paint(m *scene.Image, color func(x, y, layer, level int) []float64) {
	m.Data = make(scene.Words, 0, imageBytes(m)/4)
	var texel []uint32
	var last *float64
	for level := range m.Levels {
		extent := m.Level(level)
		for i := range extent.Texels() {
			if c := color(i%extent.Width, i/extent.Width%extent.Height, i/extent.Width/extent.Height, level); &c[0] != last {
				texel, last = m.Format.Texel(c), &c[0]
			}
			m.Data = append(m.Data, texel...)
		}
	}
}

// half returns 0 in the lower half of a side, and 1 in the upper.
func half(at, side int) int {
	if at < side/2 {
		return 0
	}
	return 1
}

// paintTiles repeats four tiles: bottom left, bottom right, top left and top right.
func paintTiles(m *scene.Image, width, height int, colors [][]float64) {
	paint(m, func(x, y, _, _ int) []float64 { return colors[x/width%2+2*(y/height%2)] })
}
