package shadertest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// rgbw holds the colours of the standard textures: red, green, blue and white.
var rgbw = [][]float64{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 1, 1}}

func (p *player) texture(l *line) {
	switch kind := l.word(); {
	case kind == "rgbw" && l.accept("2DArray"), kind == "junk" && l.accept("2DArray"):
		unit, m := l.integer(0, maxUnit), flatImage(l)
		m.Shape, m.Layers = scene.Array, l.integer(1, maxImageSide)
		paint(p.newTexture(unit, m), func(_, _, layer, _ int) []float64 { return rgbw[layer%len(rgbw)] })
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
	if f.Channels() == nil || f.IsDepth() {
		l.unsupported("the format %s", word)
	}
	return f
}

func imageBytes(m *scene.Image) int { return 4 * m.Texels() * m.Format.TexelWords() }

func (p *player) newTexture(unit int, m *scene.Image) *scene.Image {
	m.Sampler.Wrap = [3]scene.Wrap{scene.ClampToEdge, scene.ClampToEdge, scene.ClampToEdge}
	name := p.newName(fmt.Sprint("texture", unit), imageBytes(m))
	p.scene.Images[name], p.bound[scene.Unit{Kind: scene.TextureUnit, Index: unit}], p.activeUnit = m, name, unit
	return m
}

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

func (p *player) imageTexture(l *line) {
	p.activeUnit = l.integer(0, maxUnit)
	name := p.boundTo(l, scene.TextureUnit, p.activeUnit)
	if format(l) != p.scene.Images[name].Format {
		l.unsupported("binding a texture as an image of another format")
	}
	p.bound[scene.Unit{Kind: scene.ImageUnit, Index: p.activeUnit}] = name
}

var (
	filters = map[string][2]scene.Filter{
		"nearest": {scene.Nearest}, "nearest_mipmap_nearest": {scene.Nearest, scene.Nearest}, "nearest_mipmap_linear": {scene.Nearest, scene.Linear},
		"linear": {scene.Linear}, "linear_mipmap_nearest": {scene.Linear, scene.Nearest}, "linear_mipmap_linear": {scene.Linear, scene.Linear},
	}
	wraps = map[string]scene.Wrap{
		"repeat": scene.Repeat, "mirrored_repeat": scene.MirroredRepeat, "clamp_to_edge": scene.ClampToEdge, "clamp_to_border": scene.ClampToBorder,
	}
)

func (p *player) textureParameter(l *line) {
	if target := l.word(); target != "2D" && target != "2DArray" {
		l.unsupported("%s textures", target)
	}
	sampler := &p.changeableTexture(l).Sampler
	switch name := l.word(); name {
	case "min":
		filter := choose(l, "filter", filters)
		sampler.Min, sampler.Mip = filter[0], filter[1]
	case "mag":
		sampler.Mag = choose(l, "filter", filters)[0]
	case "wrap_s", "wrap_t", "wrap_r":
		sampler.Wrap[strings.IndexByte("str", name[len(name)-1])] = choose(l, "wrap mode", wraps)
	case "border_color":
		sampler.Border = [4]float64(l.floats(4))
	default:
		l.unsupported("the texture parameter %s", name)
	}
}

// changeableTexture returns the active texture. An image has one sampler state
// for the whole scene, so one that is in use gives way to a copy.
func (p *player) changeableTexture(l *line) *scene.Image {
	name := p.boundTo(l, scene.TextureUnit, p.activeUnit)
	if !p.inUse[name] {
		return p.scene.Images[name]
	}
	successor := p.duplicate(name, fmt.Sprint("texture", p.activeUnit))
	p.scene.Images[successor].Data = p.scene.Images[name].Data
	for unit := range p.bound {
		if p.bound[unit] == name {
			p.bound[unit] = successor
		}
	}
	for _, target := range []*string{&p.drawTarget, &p.readTarget} {
		if *target == name {
			*target = successor
		}
	}
	return p.scene.Images[successor]
}
