package shadertest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

const maxLevels = 16

// A texture holds the parameters that a scene keeps in views, or not at all. The image has the others.
type texture struct {
	baseLevel, maxLevel int
	swizzle             [4]scene.Swizzle
	depthMode           string
	drawnLevels         int // one more than the highest that has been attached
}

// view returns how the shaders see what is bound to a unit.
func (p *player) view(unit scene.Unit) (view scene.View) {
	if unit.Kind != scene.TextureUnit {
		return scene.View{Format: p.imageFormats[unit]}
	}
	m, t := p.scene.Images[p.bound[unit]], p.textures[p.bound[unit]]
	if t.baseLevel > min(t.maxLevel, m.Levels-1) {
		p.line.unsupported("a base level past the last level")
	}
	view = scene.View{Level: t.baseLevel, Swizzle: t.swizzle}
	if t.maxLevel < m.Levels-1 {
		view.Levels = t.maxLevel + 1 - t.baseLevel
	}
	return view
}

// depthModes gives the columns of a matrix that turns (result, 1) into what an old shadow lookup returns.
var depthModes = map[string][]float64{
	"luminance": {1, 1, 1, 0, 0, 0, 0, 1},
	"intensity": {1, 1, 1, 1, 0, 0, 0, 0},
	"alpha":     {0, 0, 0, 1, 0, 0, 0, 0},
	"red":       {1, 0, 0, 0, 0, 0, 0, 1},
}

// depthMode returns the matrix for the depth mode of the bound depth textures, which must all have the same.
func (p *player) depthMode() []float64 {
	var mode string
	for unit, name := range p.bound {
		if unit.Kind != scene.TextureUnit || !p.scene.Images[name].Format.IsDepth() {
			continue
		}
		t := p.textures[name]
		mode = cmp.Or(mode, t.depthMode)
		if t.depthMode != mode || t.swizzle != [4]scene.Swizzle{} {
			p.line.unsupported("shadow2D and its kin with a swizzle, or with several depth modes at once")
		}
	}
	return depthModes[cmp.Or(mode, "luminance")]
}

func (p *player) imageTexture(l *line) {
	p.activeUnit = l.integer(0, maxUnit)
	unit, name := scene.Unit{Kind: scene.ImageUnit, Index: p.activeUnit}, p.boundTo(l, scene.TextureUnit, p.activeUnit)
	p.bound[unit], p.imageFormats[unit] = name, format(l)
	if p.imageFormats[unit] == p.scene.Images[name].Format {
		delete(p.imageFormats, unit)
	}
}

var (
	filters = map[string][2]scene.Filter{
		"nearest": {scene.Nearest}, "nearest_mipmap_nearest": {scene.Nearest, scene.Nearest}, "nearest_mipmap_linear": {scene.Nearest, scene.Linear},
		"linear": {scene.Linear}, "linear_mipmap_nearest": {scene.Linear, scene.Nearest}, "linear_mipmap_linear": {scene.Linear, scene.Linear},
	}
	wraps = map[string]scene.Wrap{
		"repeat": scene.Repeat, "mirrored_repeat": scene.MirroredRepeat, "clamp_to_edge": scene.ClampToEdge, "clamp_to_border": scene.ClampToBorder,
	}
	swizzles = map[string]scene.Swizzle{
		"red": scene.SwizzleRed, "green": scene.SwizzleGreen, "blue": scene.SwizzleBlue, "alpha": scene.SwizzleAlpha,
		"zero": scene.SwizzleZero, "one": scene.SwizzleOne,
	}
)

func (p *player) textureParameter(l *line) {
	choose(l, "texture target", shapes)
	t := p.textures[p.boundTo(l, scene.TextureUnit, p.activeUnit)]
	switch name := l.word(); name {
	case "base_level":
		t.baseLevel = l.integer(0, maxCount)
	case "max_level":
		t.maxLevel = l.integer(0, maxCount)
	case "swizzle_r", "swizzle_g", "swizzle_b", "swizzle_a":
		t.swizzle[strings.IndexByte("rgba", name[len(name)-1])] = choose(l, "swizzle", swizzles)
	case "depth_mode":
		t.depthMode = l.word()
		if depthModes[t.depthMode] == nil {
			l.unsupported("the depth mode %s", t.depthMode)
		}
	default:
		setSampler(l, name, &p.changeableTexture(l).Sampler)
	}
}

func setSampler(l *line, name string, sampler *scene.Sampler) {
	switch name {
	case "min":
		filter := choose(l, "filter", filters)
		sampler.Min, sampler.Mip = filter[0], filter[1]
	case "mag":
		sampler.Mag = choose(l, "filter", filters)[0]
	case "wrap_s", "wrap_t", "wrap_r":
		sampler.Wrap[strings.IndexByte("str", name[len(name)-1])] = choose(l, "wrap mode", wraps)
	case "border_color":
		sampler.Border = [4]float64(l.floats(4))
	case "lod_bias":
		sampler.Bias = l.float()
	case "compare_func":
		if function := comparison(l); sampler.Compare != "" {
			sampler.Compare = function
		}
	default:
		l.unsupported("the texture parameter %s", name)
	}
}

// changeableTexture returns the active texture, ready for a change to its sampler state. An image has one
// sampler state for the whole scene, so a texture that a step has already used is replaced by a copy.
func (p *player) changeableTexture(l *line) *scene.Image {
	name := p.boundTo(l, scene.TextureUnit, p.activeUnit)
	if !p.inUse[name] {
		return p.scene.Images[name]
	}
	successor := p.duplicate(name, fmt.Sprint("texture", p.activeUnit))
	p.scene.Images[successor].Data, p.textures[successor] = p.scene.Images[name].Data, new(*p.textures[name])
	for unit := range p.bound {
		if p.bound[unit] == name {
			p.bound[unit] = successor
		}
	}
	for _, f := range []framebuffer{p.drawTarget, p.readTarget} {
		if i := slices.IndexFunc(f, func(part scene.Part) bool { return part.Resource == name }); i >= 0 {
			f[i].Resource = successor
		}
	}
	return p.scene.Images[successor]
}
