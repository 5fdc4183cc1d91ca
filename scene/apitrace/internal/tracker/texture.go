package tracker

import (
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/pixel"
)

const (
	maxSide   = 16384
	maxLevels = 15
	cubeFaces = 6
)

// A texture is a texture object. A renderbuffer, or a buffer of a window, is one with the target GL_RENDERBUFFER.
type texture struct {
	object
	kind   string  // the start of its resources' names, such as "texture" or "window"
	target gl.Enum // 0 until it is first bound
	images map[imageKey]*image
	levels int // of immutable storage, or 0

	sampler             sampler
	baseLevel, maxLevel int
	swizzle             [4]gl.Enum
	readsStencil        bool
	depthMode           gl.Enum // GL_DEPTH_TEXTURE_MODE, or 0
	generatesMipmaps    bool    // GL_GENERATE_MIPMAP

	buffer       bufferRange // of a buffer texture
	bufferFormat pixel.Internal
}

// An imageKey selects an image of a texture. Only a cube map has more than one face.
type imageKey struct{ level, face int }

// An extent is a size in texels. The rows of a 1D array count as its layers.
type extent struct{ width, height, layers int }

func (e extent) isEmpty() bool { return e.width == 0 || e.height == 0 || e.layers == 0 }

// A textureTarget is what a target means.
type textureTarget struct {
	shape       scene.Shape
	dimensions  int // of the calls that define it
	multisample bool
}

var textureTargets = map[gl.Enum]textureTarget{
	gl.TEXTURE_1D: {scene.Row, 1, false}, gl.TEXTURE_1D_ARRAY: {scene.RowArray, 2, false},
	gl.TEXTURE_2D: {scene.Flat, 2, false}, gl.TEXTURE_2D_ARRAY: {scene.Array, 3, false},
	gl.TEXTURE_2D_MULTISAMPLE: {scene.Flat, 2, true}, gl.TEXTURE_2D_MULTISAMPLE_ARRAY: {scene.Array, 3, true},
	gl.TEXTURE_CUBE_MAP: {scene.Cube, 2, false}, gl.TEXTURE_CUBE_MAP_ARRAY: {scene.CubeArray, 3, false},
	gl.TEXTURE_3D: {scene.Volume, 3, false}, gl.TEXTURE_RECTANGLE: {scene.Rectangle, 2, false},
	gl.TEXTURE_BUFFER: {},
}

var proxyTargets = []gl.Enum{
	gl.PROXY_TEXTURE_1D, gl.PROXY_TEXTURE_1D_ARRAY, gl.PROXY_TEXTURE_2D, gl.PROXY_TEXTURE_2D_ARRAY, gl.PROXY_TEXTURE_2D_MULTISAMPLE,
	gl.PROXY_TEXTURE_2D_MULTISAMPLE_ARRAY, gl.PROXY_TEXTURE_CUBE_MAP, gl.PROXY_TEXTURE_CUBE_MAP_ARRAY, gl.PROXY_TEXTURE_3D, gl.PROXY_TEXTURE_RECTANGLE,
}

func newTexture(id int) *texture {
	return &texture{
		object: object{id: id}, kind: "texture", images: map[imageKey]*image{},
		sampler: *newSampler(0), maxLevel: 1000, swizzle: [4]gl.Enum{gl.RED, gl.GREEN, gl.BLUE, gl.ALPHA},
	}
}

var clamped = [3]scene.Wrap{scene.ClampToEdge, scene.ClampToEdge, scene.ClampToEdge}

func (x *texture) setTarget(target gl.Enum) *texture {
	x.target = target
	if target == gl.TEXTURE_RECTANGLE {
		x.sampler.Mip, x.sampler.Min, x.sampler.Wrap = "", scene.Linear, clamped
	}
	return x
}

func (x *texture) shape() scene.Shape {
	if x.target == gl.RENDERBUFFER {
		return scene.Flat
	}
	return textureTargets[x.target].shape
}

func (x *texture) faces() int {
	if x.target == gl.TEXTURE_CUBE_MAP {
		return cubeFaces
	}
	return 1
}

// hasMipmaps reports whether the target allows more than one level.
func (x *texture) hasMipmaps() bool {
	return !textureTargets[x.target].multisample && !oneOf(x.target, gl.TEXTURE_RECTANGLE, gl.TEXTURE_BUFFER, gl.RENDERBUFFER)
}

// smaller returns the extent of the next mip level, and reports whether there is one.
func (x *texture) smaller(e extent) (extent, bool) {
	next := extent{max(e.width/2, 1), max(e.height/2, 1), e.layers}
	if x.target == gl.TEXTURE_3D {
		next.layers = max(e.layers/2, 1)
	}
	return next, next != e && x.hasMipmaps()
}

// follows reports whether an image is the mip level after another. Either may be nil.
func (x *texture) follows(next, before *image) bool {
	if next == nil || before == nil {
		return false
	}
	smaller, exists := x.smaller(before.extent)
	return exists && next.extent == smaller && next.Internal == before.Internal
}

// A textureFace is a texture as a call selects it.
type textureFace struct {
	*texture
	face   int
	byName bool // with no target, so that the faces of a cube map count as layers
}

// splitFace returns the target that a texture must have, and the face that a target names.
func splitFace(target gl.Enum) (gl.Enum, int) {
	if gl.TEXTURE_CUBE_MAP_POSITIVE_X <= target && target <= gl.TEXTURE_CUBE_MAP_NEGATIVE_Z {
		return gl.TEXTURE_CUBE_MAP, int(target - gl.TEXTURE_CUBE_MAP_POSITIVE_X)
	}
	return target, 0
}

// textureAt returns what a unit has bound to a target.
func (t *Tracker) textureAt(unit int, target gl.Enum) *texture {
	if x := t.boundTextures[slot{target, unit}]; x != nil {
		return x
	}
	if t.defaultTextures[target] == nil {
		t.defaultTextures[target] = newTexture(0).setTarget(target)
	}
	return t.defaultTextures[target]
}

// unitTexture reads a target. For a proxy, which only serves queries, the texture is nil.
func (t *Tracker) unitTexture(unit int, a *args) textureFace {
	target, face := splitFace(a.enum())
	if slices.Contains(proxyTargets, target) {
		return textureFace{}
	}
	translate(t, textureTargets, target)
	return textureFace{texture: t.textureAt(unit, target), face: face}
}

func (t *Tracker) unit(a *args) int {
	unit := a.int() - gl.TEXTURE0
	t.require(0 <= unit && unit < maxUnits, gl.INVALID_ENUM, "there is no such texture unit")
	return unit
}

// existingTexture returns a texture that has been bound or created, and so has a target.
func (t *Tracker) existingTexture(id int) *texture {
	x := t.textures.find(t, id)
	t.require(x.target != 0, gl.INVALID_OPERATION, "the texture has never been bound")
	return x
}

// textureFor returns the texture of a name, or nil for 0, and gives it a target if it has none.
func (t *Tracker) textureFor(id int, target gl.Enum) *texture {
	translate(t, textureTargets, target)
	x := t.textures.bindable(t, id, newTexture)
	if x != nil && x.target == 0 {
		x.setTarget(target)
	}
	t.require(x == nil || x.target == target, gl.INVALID_OPERATION, "the texture has another target")
	return x
}

// onTexture is for a function such as glTexImage2D, given as "TexImage2D". It adds the forms of direct
// state access: glTextureImage2D, glTextureImage2DEXT and glMultiTexImage2DEXT.
func onTexture(name string, h func(*Tracker, textureFace, *args)) {
	unlessProxy := func(t *Tracker, x textureFace, a *args) {
		if x.texture != nil {
			h(t, x, a)
		}
	}
	named, multi := strings.Replace(name, "Tex", "Texture", 1), strings.Replace(name, "Tex", "MultiTex", 1)
	if name == "GenerateMipmap" {
		named, multi = "GenerateTextureMipmap", "GenerateMultiTexMipmap"
	}
	onObject("gl"+name, func(t *Tracker, a *args) textureFace { return t.unitTexture(t.activeTexture, a) }, unlessProxy)
	onObject("gl"+multi+"EXT", func(t *Tracker, a *args) textureFace { return t.unitTexture(t.unit(a), a) }, unlessProxy)
	onObject("gl"+named, func(t *Tracker, a *args) textureFace { return textureFace{t.existingTexture(a.int()), 0, true} }, h)
	onObject("gl"+named+"EXT", func(t *Tracker, a *args) textureFace {
		id := a.int()
		if id == 0 {
			return t.unitTexture(-1, a)
		}
		target, face := splitFace(a.enum())
		return textureFace{texture: t.textureFor(id, target), face: face}
	}, unlessProxy)
}

func (t *Tracker) bindTexture(unit int, a *args) {
	target := a.enum()
	t.boundTextures[slot{target, unit}] = t.textureFor(a.int(), target)
}

func (t *Tracker) bindTextureUnit(unit, id int) {
	t.index(unit, maxUnits)
	if id != 0 {
		x := t.existingTexture(id)
		t.boundTextures[slot{x.target, unit}] = x
		return
	}
	for target := range textureTargets {
		delete(t.boundTextures, slot{target, unit})
	}
}

// An imageUnit is what glBindImageTexture binds.
type imageUnit struct {
	texture      *texture
	level, layer int
	layered      bool
	format       scene.Format // empty: the texture's own
}

func (t *Tracker) bindImageTexture(a *args) {
	index, id := t.index(a.int(), maxUnits), a.int()
	t.require(id == 0 || t.textures[id] != nil, gl.INVALID_VALUE, "there is no such texture")
	u := imageUnit{texture: t.textures[id], level: a.int(), layered: a.bool(), layer: a.int()}
	internal := pixel.LookUp(a.skip(1).enum())
	t.require(u.level >= 0 && u.layer >= 0, gl.INVALID_VALUE, "the level or the layer is negative")
	t.require(!internal.Foreign && !internal.Format.IsDepth() && !internal.Format.IsCompressed() && !internal.Format.IsSRGB(),
		gl.INVALID_VALUE, "the format is not one for image units")
	u.format = internal.Format
	t.imageUnits[index] = u
}

func (t *Tracker) unbindTexture(x *texture) {
	unbindFrom(t.boundTextures, x)
	unbindOne(&t.renderbuffer, x)
	for index, u := range t.imageUnits {
		if u.texture == x {
			delete(t.imageUnits, index)
		}
	}
	for _, f := range []*framebuffer{t.drawFramebuffer, t.readFramebuffer} {
		if f != nil {
			f.detach(x)
		}
	}
}

func (t *Tracker) textureBuffer(x textureFace, a *args) {
	t.require(x.target == gl.TEXTURE_BUFFER, gl.INVALID_ENUM, "the texture is no buffer texture")
	format, r := t.bufferFormat(a.enum()), bufferRange{buffer: t.buffers.optional(t, a.int())}
	if r.buffer != nil && len(a.rest) > 0 {
		r.span = t.within(r.buffer, a.int(), a.int())
		t.require(r.size > 0 && r.offset%4 == 0, gl.INVALID_VALUE, "the range is empty or not aligned")
	}
	x.buffer, x.bufferFormat = r, format
}

// viewTargets lists the families of targets whose textures can be views of each other.
var viewTargets = [][]gl.Enum{
	{gl.TEXTURE_1D, gl.TEXTURE_1D_ARRAY}, {gl.TEXTURE_3D}, {gl.TEXTURE_RECTANGLE}, {gl.TEXTURE_2D_MULTISAMPLE, gl.TEXTURE_2D_MULTISAMPLE_ARRAY},
	{gl.TEXTURE_2D, gl.TEXTURE_2D_ARRAY, gl.TEXTURE_CUBE_MAP, gl.TEXTURE_CUBE_MAP_ARRAY},
}

func (t *Tracker) textureView(a *args) {
	x, target, original := t.textures.find(t, a.int()), a.enum(), t.existingTexture(a.int())
	internal, level, levels, layer, layers := pixel.LookUp(a.enum()), a.int(), a.int(), a.int(), a.int()
	t.require(x.target == 0 && original.levels > 0, gl.INVALID_OPERATION, "a view needs an unused name and an immutable texture")
	t.require(slices.ContainsFunc(viewTargets, func(f []gl.Enum) bool { return oneOf(target, f...) && oneOf(original.target, f...) }),
		gl.INVALID_OPERATION, "the targets are not compatible")
	first := original.images[imageKey{level, 0}]
	t.require(first != nil, gl.INVALID_VALUE, "the texture has no such level")
	from, to := first.Format, internal.Format
	t.require(from == to || from.TexelBytes() == to.TexelBytes() && from.IsCompressed() == to.IsCompressed() && !from.IsDepth() && !to.IsDepth(),
		gl.INVALID_OPERATION, "the formats are not compatible")
	available := first.layers * original.faces()
	if target == gl.TEXTURE_3D {
		available = 1
	}
	t.require(0 <= layer && layer < available && levels > 0 && layers > 0, gl.INVALID_VALUE, "the view has no layers or no levels")
	layers = min(layers, available-layer)
	switch textureTargets[target].shape {
	case scene.Cube, scene.CubeArray:
		t.require(layers%cubeFaces == 0 && (layers == cubeFaces || target != gl.TEXTURE_CUBE_MAP), gl.INVALID_VALUE, "a cube has six faces")
		t.require(first.width == first.height, gl.INVALID_OPERATION, "a cube's faces are square")
	case scene.Flat, scene.Row:
		t.require(layers == 1, gl.INVALID_VALUE, "the target has one layer")
	}
	t.part(original, imageKey{})
	x.setTarget(target).levels = min(levels, original.levels-level)
	for l := range x.levels {
		for face := range x.faces() {
			shared := *original.images[imageKey{level + l, 0}]
			shared.Internal, shared.layer = internal, shared.layer+layer+face
			if target != gl.TEXTURE_3D {
				shared.layers = layers / x.faces()
			}
			x.images[imageKey{l, face}] = &shared
		}
	}
}

func init() {
	on("glGenTextures", func(t *Tracker, a *args) { t.textures.generate(a, newTexture) })
	on("glCreateTextures", func(t *Tracker, a *args) {
		target := a.enum()
		translate(t, textureTargets, target)
		t.textures.generate(a, func(id int) *texture { return newTexture(id).setTarget(target) })
	})
	on("glDeleteTextures", func(t *Tracker, a *args) { t.textures.remove(a, t.unbindTexture) })
	on("glActiveTexture", func(t *Tracker, a *args) { t.activeTexture = t.unit(a) })
	on("glBindTexture", func(t *Tracker, a *args) { t.bindTexture(t.activeTexture, a) })
	on("glBindMultiTextureEXT", func(t *Tracker, a *args) { t.bindTexture(t.unit(a), a) })
	on("glBindTextureUnit", func(t *Tracker, a *args) { t.bindTextureUnit(a.int(), a.int()) })
	on("glBindTextures", func(t *Tracker, a *args) { t.bindEach(a, func(_, unit, id int) { t.bindTextureUnit(unit, id) }) })
	on("glBindImageTexture", (*Tracker).bindImageTexture)
	on("glBindImageTextures", func(t *Tracker, a *args) {
		t.bindEach(a, func(_, unit, id int) {
			t.imageUnits[unit] = imageUnit{texture: t.textures.optional(t, id), layered: true}
		})
	})
	onTexture("TexBuffer", (*Tracker).textureBuffer)
	onTexture("TexBufferRange", (*Tracker).textureBuffer)
	on("glTextureView", (*Tracker).textureView)
}
