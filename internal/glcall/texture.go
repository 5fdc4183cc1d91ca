package glcall

import (
	"cmp"

	"github.com/glcheck/glcheck/scene"
)

var targets = map[scene.Shape]Enum{
	scene.Flat: "GL_TEXTURE_2D", scene.Array: "GL_TEXTURE_2D_ARRAY", scene.Volume: "GL_TEXTURE_3D",
	scene.Row: "GL_TEXTURE_1D", scene.RowArray: "GL_TEXTURE_1D_ARRAY", scene.Rectangle: "GL_TEXTURE_RECTANGLE",
	scene.Cube: "GL_TEXTURE_CUBE_MAP", scene.CubeArray: "GL_TEXTURE_CUBE_MAP_ARRAY",
}

const cubeFaces = 6

func target(shape scene.Shape, samples int) Enum {
	if samples > 1 {
		return "GL_TEXTURE_2D_MULTISAMPLE" + either(shape == scene.Array, "_ARRAY", "")
	}
	return targets[shape]
}

func isLayered(shape scene.Shape) bool {
	return shape != scene.Flat && shape != scene.Row && shape != scene.Rectangle
}

// dimensions returns how many coordinates OpenGL's calls take for a shape.
func dimensions(shape scene.Shape) int {
	switch {
	case shape == scene.Row:
		return 1
	case shape == scene.RowArray || !isLayered(shape):
		return 2
	default:
		return 3
	}
}

func dimensionSuffix(dimensions int) string { return string('0'+rune(dimensions)) + "D" }

func (b *builder) createTexture(name string, m *scene.Image) {
	texture := b.create("Textures", name, "texture", target(m.Shape, m.Samples))
	b.objects[name] = texture
	n := dimensions(m.Shape)
	if m.Shape == scene.Cube {
		n = 2 // glTextureStorage2D allocates all six faces
	}
	_, size := b.boxOf(scene.Part{Resource: name}, nil).coordinates()
	if m.Samples > 1 {
		if m.Data != nil {
			b.refuse("giving each sample of %s its own content", name)
		}
		b.prepare.call("glTextureStorage"+dimensionSuffix(n)+"Multisample", texture, Int(m.Samples), InternalFormat(m.Format), size[:n], boolean(true))
		b.prepare.call("glClearTexImage", texture, Int(0), transferLayout(m.Format), texelData(name, m.Format, m.Format.Texel(m.Fill), 1, 1))
		return
	}
	b.prepare.call("glTextureStorage"+dimensionSuffix(n), texture, Int(m.Levels), InternalFormat(m.Format), size[:n])
	content, words := m.Data, m.Format.TexelWords()
	if content != nil && len(content) < m.Texels()*words {
		content = m.Initial()
	}
	for level := range m.Levels {
		l, texels := m.Level(level), scene.Words(m.Format.Texel(m.Fill))
		if content != nil {
			texels = content[l.First*words:][:l.Texels()*words]
		}
		b.boxOf(scene.Part{Resource: name, View: scene.View{Level: level}}, nil).upload(&b.prepare, texels)
	}
	b.setSampler("glTextureParameter", texture, describeSampler(m.Sampler, m.Shape, m.Format.IsInteger()))
}

// A sampling is a sampler in comparable form.
type sampling struct {
	scene.Sampler // without its LODRange
	lods          scene.LODRange
	integer       bool // the border holds integers
}

var defaultLODs = scene.LODRange{Min: -1000, Max: 1000}

func describeSampler(s scene.Sampler, shape scene.Shape, integer bool) sampling {
	described := sampling{s, *cmp.Or(s.LODRange, &defaultLODs), integer}
	described.LODRange = nil
	for axis, wrap := range s.Wrap {
		if shape == scene.Rectangle && wrap != scene.ClampToBorder { // a rectangle texture cannot repeat
			described.Wrap[axis] = scene.ClampToEdge
		}
	}
	return described
}

// setSampler gives a new texture or sampler object its state. The prefix is that of the functions which set it.
func (b *builder) setSampler(prefix string, object *Variable, s sampling) {
	set := func(needed bool, suffix string, name Enum, value Arg) {
		if needed {
			b.prepare.call(prefix+suffix, object, "GL_TEXTURE_"+name, value)
		}
	}
	set(true, "i", "MIN_FILTER", either(s.Mip == "", enum(s.Min), enum(s.Min+"_mipmap_"+s.Mip)))
	set(s.Mag != scene.Linear, "i", "MAG_FILTER", enum(s.Mag))
	for axis, name := range (Enums{"WRAP_S", "WRAP_T", "WRAP_R"}) {
		set(s.Wrap[axis] != scene.Repeat, "i", name, enum(s.Wrap[axis]))
	}
	hasBorder := s.Border != [4]float64{}
	set(hasBorder && s.integer, "Iuiv", "BORDER_COLOR", array(scene.Uint, s.Border[:]...))
	set(hasBorder && !s.integer, "fv", "BORDER_COLOR", array(scene.Float, s.Border[:]...))
	set(s.Compare != "", "i", "COMPARE_MODE", Enum("GL_COMPARE_REF_TO_TEXTURE"))
	set(s.Compare != "", "i", "COMPARE_FUNC", enum(s.Compare))
	set(s.Bias != 0, "f", "LOD_BIAS", Float(s.Bias))
	set(s.lods != defaultLODs, "f", "MIN_LOD", Float(s.lods.Min))
	set(s.lods != defaultLODs, "f", "MAX_LOD", Float(s.lods.Max))
	set(s.Anisotropy > 1, "f", "MAX_ANISOTROPY", Float(s.Anisotropy))
}

// sampler returns the sampler object of a part, or nil if the texture's own state serves.
func (b *builder) sampler(part scene.Part) *Variable {
	m := b.scene.Images[part.Resource]
	if m == nil || m.Samples > 1 || part.View.Sampler == nil {
		return nil
	}
	v := part.View.Of(m)
	described := describeSampler(*v.Sampler, v.Shape, v.Stencil || v.Format.IsInteger())
	return shared(b, described, func() *Variable {
		object := b.create("Samplers", part.Resource, "sampler")
		b.setSampler("glSamplerParameter", object, described)
		return object
	})
}

// A textureView holds the arguments of glTextureView. It always has all the levels of its image.
type textureView struct {
	image         string
	shape         scene.Shape
	format        scene.Format
	layer, layers int
	copy          int // tells apart equal views that one step needs with different [textureParameters]
}

// viewOf returns the shape, format and layers of a part of an image.
func (b *builder) viewOf(part scene.Part) textureView {
	m := b.scene.Images[part.Resource]
	v := part.View.Of(m)
	if v.Shape == scene.Volume { // a view cannot select slices: to glTextureView a 3D texture is one layer
		v.Layer, v.Layers = 0, 1
	}
	if (v.Shape == scene.Cube || v.Shape == scene.CubeArray) && v.Layers%cubeFaces != 0 { // a cube map view needs whole cubes
		v.Shape = scene.Array
	}
	return textureView{image: part.Resource, shape: v.Shape, format: v.Format, layer: v.Layer, layers: v.Layers}
}

// texture returns the texture object of a view. For a view of the whole image, that is the image's own.
func (b *builder) texture(a textureView) *Variable {
	if a == b.viewOf(scene.Part{Resource: a.image}) {
		return b.objects[a.image]
	}
	return shared(b, a, func() *Variable {
		m, view := b.scene.Images[a.image], &Variable{Name: a.image, Role: "view", Type: Unsigned}
		b.prepare.call("glGenTextures", Int(1), Address{view})
		b.release.call("glDeleteTextures", Int(1), Address{view})
		b.prepare.call("glTextureView", view, target(a.shape, m.Samples), b.objects[a.image], InternalFormat(a.format), ints(0, m.Levels, a.layer, a.layers))
		if m.Samples == 1 {
			b.setSampler("glTextureParameter", view, describeSampler(m.Sampler, a.shape, a.format.IsInteger()))
		}
		return view
	})
}

// textureParameters select what a sampler sees of a texture, and belong to the texture object: the range of
// levels, the swizzle and the depth-stencil mode. The zero value is OpenGL's default.
type textureParameters struct {
	level, levels int // 0 levels reach to the last
	swizzle       [4]scene.Swizzle
	stencil       bool
}

// textureOfPart returns a texture whose parameters select a part of an image. It selects levels with
// GL_TEXTURE_BASE_LEVEL and GL_TEXTURE_MAX_LEVEL, as applications do. If the step already needs that texture
// with other parameters, it takes a view of it instead.
func (b *builder) textureOfPart(part scene.Part) *Variable {
	v, m := part.View, b.scene.Images[part.Resource]
	wanted := textureParameters{v.Level, v.Levels, v.Swizzle, v.Stencil && m.Format.HasDepth()}
	if wanted.level+wanted.levels == m.Levels {
		wanted.levels = 0
	}
	for a := b.viewOf(part); ; a.copy++ {
		texture := b.texture(a)
		if current, inUse := b.parameters[texture]; !inUse || current == wanted {
			b.setParameters(texture, wanted)
			return texture
		}
	}
}

// resetParameters gives a texture the default parameters, unless the current step has set others. It returns
// the texture.
func (b *builder) resetParameters(texture *Variable) *Variable {
	if _, inUse := b.parameters[texture]; !inUse {
		b.setParameters(texture, textureParameters{})
	}
	return texture
}

var swizzles = map[scene.Swizzle]Enum{
	scene.SwizzleRed: "GL_RED", scene.SwizzleGreen: "GL_GREEN", scene.SwizzleBlue: "GL_BLUE", scene.SwizzleAlpha: "GL_ALPHA",
	scene.SwizzleZero: "GL_ZERO", scene.SwizzleOne: "GL_ONE",
}

// setParameters sets a texture's parameters for the rest of the step.
func (b *builder) setParameters(texture *Variable, wanted textureParameters) {
	const defaultMaxLevel = 1000
	b.parameters[texture] = wanted
	set := func(name Enum, value, initial Arg) {
		if p := (piece{"glTextureParameteri", [2]Arg{texture, name}}); value != initial || b.state[p].Function != "" {
			b.change(p, p.function, texture, name, value)
		}
	}
	last := Int(defaultMaxLevel)
	if wanted.levels > 0 {
		last = Int(wanted.level + wanted.levels - 1)
	}
	set("GL_TEXTURE_BASE_LEVEL", Int(wanted.level), Int(0))
	set("GL_TEXTURE_MAX_LEVEL", last, Int(defaultMaxLevel))
	for i, own := range (Enums{"GL_RED", "GL_GREEN", "GL_BLUE", "GL_ALPHA"}) {
		set("GL_TEXTURE_SWIZZLE_"+own[3:4], cmp.Or(swizzles[wanted.swizzle[i]], own), own)
	}
	set("GL_DEPTH_STENCIL_TEXTURE_MODE", either(wanted.stencil, "GL_STENCIL_INDEX", "GL_DEPTH_COMPONENT"), Enum("GL_DEPTH_COMPONENT"))
}

// bufferTexture returns a texture over a range of a buffer.
func (b *builder) bufferTexture(part scene.Part) *Variable {
	if part.View.Format == "" {
		b.refuse("a texture of the buffer %s without a format", part.Resource)
	}
	offset, size := b.bytesOf(part)
	format, buffer := part.View.Format, b.objects[part.Resource]
	return shared(b, scene.Part{Resource: part.Resource, View: scene.View{Offset: offset, Size: size, Format: format}}, func() *Variable {
		texture := b.create("Textures", part.Resource, "texture", Enum("GL_TEXTURE_BUFFER"))
		if size == b.scene.Buffers[part.Resource].Size() {
			b.prepare.call("glTextureBuffer", texture, InternalFormat(format), buffer)
		} else {
			b.prepare.call("glTextureBufferRange", texture, InternalFormat(format), buffer, ints(offset, size))
		}
		return texture
	})
}
