package tracker

import (
	"fmt"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracefile"
)

// A sampler is a sampler object, or the same state within a texture.
type sampler struct {
	scene.Sampler // without Compare and LODRange

	compares   bool
	comparison scene.Comparison
	lod        scene.LODRange
	skipsSRGB  bool
	oldClamp   [3]bool // GL_CLAMP, which Wrap has as clamping to the edge
	reduces    bool    // to a minimum or a maximum, in place of a weighted average
}

var defaultLOD = scene.LODRange{Min: -1000, Max: 1000}

func newSampler(int) *sampler {
	return &sampler{
		Sampler:    scene.Sampler{Min: scene.Nearest, Mip: scene.Linear, Mag: scene.Linear, Wrap: [3]scene.Wrap{scene.Repeat, scene.Repeat, scene.Repeat}},
		comparison: scene.LessEqual, lod: defaultLOD,
	}
}

var (
	magFilters = map[gl.Enum]scene.Filter{gl.NEAREST: scene.Nearest, gl.LINEAR: scene.Linear}
	minFilters = map[gl.Enum][2]scene.Filter{
		gl.NEAREST: {scene.Nearest}, gl.NEAREST_MIPMAP_NEAREST: {scene.Nearest, scene.Nearest}, gl.NEAREST_MIPMAP_LINEAR: {scene.Nearest, scene.Linear},
		gl.LINEAR: {scene.Linear}, gl.LINEAR_MIPMAP_NEAREST: {scene.Linear, scene.Nearest}, gl.LINEAR_MIPMAP_LINEAR: {scene.Linear, scene.Linear},
	}
	wraps = map[gl.Enum]scene.Wrap{
		gl.REPEAT: scene.Repeat, gl.MIRRORED_REPEAT: scene.MirroredRepeat, gl.CLAMP_TO_EDGE: scene.ClampToEdge, gl.CLAMP: scene.ClampToEdge,
		gl.CLAMP_TO_BORDER: scene.ClampToBorder, gl.MIRROR_CLAMP_TO_EDGE: scene.MirrorClampToEdge,
	}
	wrapAxes = map[gl.Enum]int{gl.TEXTURE_WRAP_S: 0, gl.TEXTURE_WRAP_T: 1, gl.TEXTURE_WRAP_R: 2}

	// swizzleSources indexes red, green, blue, alpha, zero and one.
	swizzleSources = map[gl.Enum]int{gl.RED: 0, gl.GREEN: 1, gl.BLUE: 2, gl.ALPHA: 3, gl.ZERO: 4, gl.ONE: 5}
)

// samplerParameter sets a parameter. Normalizes says that integers in a colour stand for fractions.
func (t *Tracker) samplerParameter(s *sampler, name gl.Enum, value tracefile.Value, normalizes bool) {
	enum := gl.Enum(value.Int())
	switch name {
	case gl.TEXTURE_MIN_FILTER:
		filters := translate(t, minFilters, enum)
		s.Min, s.Mip = filters[0], filters[1]
	case gl.TEXTURE_MAG_FILTER:
		s.Mag = translate(t, magFilters, enum)
	case gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R:
		t.require(enum != gl.CLAMP || !t.isCore, gl.INVALID_ENUM, "the core profile has no GL_CLAMP")
		s.Wrap[wrapAxes[name]], s.oldClamp[wrapAxes[name]] = translate(t, wraps, enum), enum == gl.CLAMP
	case gl.TEXTURE_BORDER_COLOR:
		for i := range s.Border {
			s.Border[i] = value.Item(i).Float()
			if normalizes {
				s.Border[i] = scene.Number{Encoding: scene.Snorm, Bits: 32}.Value(uint32(value.Item(i).Int()))
			}
		}
	case gl.TEXTURE_COMPARE_MODE:
		s.compares = translate(t, map[gl.Enum]bool{gl.NONE: false, gl.COMPARE_REF_TO_TEXTURE: true}, enum)
	case gl.TEXTURE_COMPARE_FUNC:
		s.comparison = translate(t, comparisons, enum)
	case gl.TEXTURE_LOD_BIAS:
		s.Bias = value.Float()
	case gl.TEXTURE_MIN_LOD:
		s.lod.Min = value.Float()
	case gl.TEXTURE_MAX_LOD:
		s.lod.Max = value.Float()
	case gl.TEXTURE_MAX_ANISOTROPY:
		t.require(value.Float() >= 1, gl.INVALID_VALUE, "the anisotropy is below 1")
		s.Anisotropy = value.Float()
	case gl.TEXTURE_SRGB_DECODE_EXT:
		s.skipsSRGB = enum == gl.SKIP_DECODE_EXT
	case gl.TEXTURE_REDUCTION_MODE_ARB:
		s.reduces = enum != gl.WEIGHTED_AVERAGE_ARB
	default:
		t.gap("the parameter %s is not understood", name)
	}
}

func (t *Tracker) textureParameter(x *texture, name gl.Enum, value tracefile.Value, normalizes bool) {
	enum := gl.Enum(value.Int())
	switch name {
	case gl.TEXTURE_BASE_LEVEL:
		t.require(value.Int() >= 0, gl.INVALID_VALUE, "the level is negative")
		t.require(value.Int() == 0 || x.hasMipmaps(), gl.INVALID_OPERATION, "the target has no mip levels")
		x.baseLevel = toInt(value)
	case gl.TEXTURE_MAX_LEVEL:
		t.require(value.Int() >= 0, gl.INVALID_VALUE, "the level is negative")
		x.maxLevel = toInt(value)
	case gl.TEXTURE_SWIZZLE_R, gl.TEXTURE_SWIZZLE_G, gl.TEXTURE_SWIZZLE_B, gl.TEXTURE_SWIZZLE_A:
		translate(t, swizzleSources, enum)
		x.swizzle[name-gl.TEXTURE_SWIZZLE_R] = enum
	case gl.TEXTURE_SWIZZLE_RGBA:
		var swizzle [4]gl.Enum
		for i := range swizzle {
			swizzle[i] = gl.Enum(value.Item(i).Int())
			translate(t, swizzleSources, swizzle[i])
		}
		x.swizzle = swizzle
	case gl.DEPTH_STENCIL_TEXTURE_MODE:
		x.readsStencil = translate(t, map[gl.Enum]bool{gl.DEPTH_COMPONENT: false, gl.STENCIL_INDEX: true}, enum)
	case gl.DEPTH_TEXTURE_MODE:
		t.require(!t.isCore && oneOf(enum, gl.RED, gl.LUMINANCE, gl.INTENSITY, gl.ALPHA), gl.INVALID_ENUM, "there is no such depth texture mode")
		x.depthMode = enum
	case gl.GENERATE_MIPMAP:
		t.require(!t.isCore, gl.INVALID_ENUM, "the core profile has no GL_GENERATE_MIPMAP")
		x.generatesMipmaps = enum != 0
	case gl.TEXTURE_PRIORITY:
	default:
		t.require(!textureTargets[x.target].multisample && x.target != gl.TEXTURE_BUFFER, gl.INVALID_ENUM, "the target has no sampler state")
		changed := x.sampler
		t.samplerParameter(&changed, name, value, normalizes)
		t.require(x.target != gl.TEXTURE_RECTANGLE || changed.Mip == "" && !repeats(changed.Wrap[0]) && !repeats(changed.Wrap[1]),
			gl.INVALID_ENUM, "a rectangle texture has no mip levels and does not repeat")
		x.sampler = changed
	}
}

func repeats(wrap scene.Wrap) bool { return wrap == scene.Repeat || wrap == scene.MirroredRepeat }

// state returns the sampler for a scene.
func (s *sampler) state() *scene.Sampler {
	state := s.Sampler
	if s.compares {
		state.Compare = s.comparison
	}
	if s.lod != defaultLOD {
		state.LODRange = new(s.lod)
	}
	if state.Anisotropy == 1 {
		state.Anisotropy = 0
	}
	return &state
}

// An incompleteness is the reason why a texture cannot be sampled (OpenGL 4.6, section 8.17).
type incompleteness struct{ reason, mend string }

// incomplete says what a texture lacks, or returns nil. The reference sees for itself whether integers are filtered.
func (x *texture) incomplete(s *sampler) *incompleteness {
	base, last := x.levelRange()
	switch {
	case x.images[imageKey{base, 0}] == nil:
		return &incompleteness{fmt.Sprintf("its base level, %d, has no image", base), "define that level, or change GL_TEXTURE_BASE_LEVEL"}
	case !x.isCubeComplete(base):
		return &incompleteness{"its six faces differ in size or format", "define all six faces alike"}
	case s.Mip == "" || textureTargets[x.target].multisample:
		return nil
	case x.target == gl.TEXTURE_RECTANGLE, last < base:
		return &incompleteness{"its minification filter needs mip levels, and it can have none", "set GL_TEXTURE_MIN_FILTER to GL_LINEAR or GL_NEAREST"}
	}
	for level := base + 1; level <= last; level++ {
		if !x.isCubeComplete(level) || !x.follows(x.images[imageKey{level, 0}], x.images[imageKey{level - 1, 0}]) {
			return &incompleteness{
				fmt.Sprintf("its minification filter needs levels %d to %d, and level %d is missing or has the wrong size or format", base, last, level),
				"set GL_TEXTURE_MIN_FILTER to GL_LINEAR or GL_NEAREST, lower GL_TEXTURE_MAX_LEVEL, or call glGenerateMipmap",
			}
		}
	}
	return nil
}

func init() {
	on("glGenSamplers glCreateSamplers", func(t *Tracker, a *args) { t.samplers.generate(a, newSampler) })
	on("glDeleteSamplers", func(t *Tracker, a *args) { t.samplers.remove(a, func(s *sampler) { unbindFrom(t.boundSamplers, s) }) })
	on("glBindSampler", func(t *Tracker, a *args) {
		unit := t.index(a.int(), maxUnits)
		t.boundSamplers[unit] = t.samplers.optional(t, a.int())
	})
	on("glBindSamplers", func(t *Tracker, a *args) {
		t.bindEach(a, func(_, unit, id int) { t.boundSamplers[unit] = t.samplers.optional(t, id) })
	})
	for _, suffix := range []string{"i", "f", "iv", "fv", "Iiv", "Iuiv"} {
		on("glSamplerParameter"+suffix, func(t *Tracker, a *args) {
			t.samplerParameter(t.samplers.find(t, a.int()), a.enum(), a.value(), suffix == "iv")
		})
		onTexture("TexParameter"+suffix, func(t *Tracker, x textureFace, a *args) {
			t.textureParameter(x.texture, a.enum(), a.value(), suffix == "iv")
		})
	}
}
