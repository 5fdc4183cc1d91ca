package tracker

import (
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/pixel"
)

// An image is one mip level of a texture, or one face of a level of a cube map.
//
// OpenGL defines the images of a mutable texture one by one, with any sizes and formats, while
// an image of a scene has all its levels. So, as drivers do, the tracker gathers the images that
// fit together into one store when a command first needs them, and moves them if more arrive.
type image struct {
	extent
	pixel.Internal
	samples int // 0 unless it is multisampled
	origin  *scene.Origin

	store        *resource // nil until it is gathered
	level, layer int       // within the store

	data        scene.Words // until it is gathered; nil means undefined
	startsBlack bool        // without data it is black, and not undefined
}

// blocks returns an extent in the units of the format's content.
func blocks(e extent, format scene.Format) extent {
	side := format.BlockSide()
	return extent{(e.width + side - 1) / side, (e.height + side - 1) / side, e.layers}
}

// view selects some layers of an image that has been gathered.
func (m *image) view(layer, layers int) scene.View {
	v := scene.View{Level: m.level, Layer: m.layer + layer}
	if v.Layer+layers != layerCount(m.store.image, m.level) {
		v.Layers = layers
	}
	return v
}

// whole selects an image that has been gathered, for steps that may span levels.
func (m *image) whole() scene.Part {
	v := m.view(0, m.layers)
	if m.level+1 != m.store.image.Levels {
		v.Levels = 1
	}
	return scene.Part{Resource: m.store.name, View: v}
}

// viewFormat returns the format that a view must name, which is empty for the store's own.
func (m *image) viewFormat() scene.Format {
	if m.Format == m.store.image.Format {
		return ""
	}
	return m.Format
}

func layerCount(m *scene.Image, level int) int { return m.Level(level).Planes / m.Samples }

// part declares an image in the frame, and returns it as an attachment: its first layer, in its format.
func (t *Tracker) part(x *texture, key imageKey) scene.Part {
	m := x.images[key]
	if m.store == nil {
		t.gather(x, key)
	}
	return scene.Part{Resource: t.use(m.store), View: scene.View{Level: m.level, Layer: m.layer, Format: m.viewFormat()}}
}

// chain declares consistent levels of a texture, with all faces, as parts of one image. It returns their view.
func (t *Tracker) chain(x *texture, first, last int) scene.Part {
	base := x.images[imageKey{first, 0}]
	for level := first; level <= last; level++ {
		for face := range x.faces() {
			if m := x.images[imageKey{level, face}]; m.store == nil || m.store != base.store {
				t.gather(x, imageKey{first, 0})
			}
		}
	}
	v := base.view(0, base.layers*x.faces())
	v.Format = base.viewFormat()
	if levels := last - first + 1; v.Level+levels != base.store.image.Levels {
		v.Levels = levels
	}
	if x.shape() != base.store.image.Shape {
		v.Shape, v.Layers = x.shape(), base.layers*x.faces()
	}
	return scene.Part{Resource: t.use(base.store), View: v}
}

// gather makes a store for an image, and for all that belong to its mip chain.
func (t *Tracker) gather(x *texture, anchor imageKey) {
	at := func(level int) *image { return x.images[imageKey{level, anchor.face}] }
	first, last := anchor.level, anchor.level
	for x.follows(at(first), at(first-1)) {
		first--
	}
	for x.follows(at(last+1), at(last)) {
		last++
	}
	top := at(first)
	declaration := scene.NewImage(top.Format, top.width, top.height)
	declaration.Shape, declaration.Layers, declaration.Levels, declaration.Label = x.shape(), top.layers*x.faces(), last-first+1, x.label
	if x.target == gl.TEXTURE_RECTANGLE {
		declaration.Sampler.Wrap = clamped
	}
	if top.samples > 0 {
		declaration.Samples, declaration.RoundUp = t.samplesFor(top.samples), true
	}
	if 4*declaration.Texels()*top.Format.TexelWords() > maxResourceBytes {
		t.gap("%s has more than %d bytes", x.describe(x.kind), maxResourceBytes)
	}
	store := &resource{name: t.newName(x.kind, x.id), image: declaration}
	t.use(store)
	var members []*image
	var before []image
	for level := first; level <= last; level++ {
		for face := range x.faces() {
			m := x.images[imageKey{level, face}]
			if m == nil || m.extent != at(level).extent || m.Internal != top.Internal {
				m = &image{extent: at(level).extent, Internal: top.Internal, origin: top.origin} // a face that is missing
			}
			members, before = append(members, m), append(before, *m)
			m.store, m.level, m.layer, m.data = store, level-first, face, nil
		}
	}
	t.fill(store, members, before)
}

// fill gives the images of a new store the content that they had before.
func (t *Tracker) fill(store *resource, members []*image, before []image) {
	given, undefined := 0, 0
	for _, old := range before {
		given += len(old.data)
		if old.data == nil && old.store == nil && !old.startsBlack {
			undefined++
		}
	}
	declaration := store.image
	words := declaration.Format.TexelWords()
	switch total := declaration.Texels() * words; {
	case members[0].Foreign:
		t.addGapFor(members[0].origin, "scenes lack the texture's format", store.name)
		return
	case undefined == len(members):
		t.emitFor(members[0].origin, scene.Step{Invalidate: &scene.Part{Resource: store.name}})
		return
	case len(before[0].data) == total:
		declaration.Data = before[0].data
		return
	case 2*given >= total:
		declaration.Data = make(scene.Words, total)
	}
	for i, m := range members {
		switch old := &before[i]; {
		case old.data != nil && declaration.Data != nil:
			copy(declaration.Data[declaration.Level(m.level).Index(0, 0, m.layer)*words:], old.data)
		case old.data != nil:
			t.emitFor(m.origin, scene.Step{Upload: &scene.Upload{Resource: store.name, View: m.view(0, m.layers), Data: old.data}})
		case old.store != nil:
			t.emit(scene.Step{Copy: &scene.Transfer{From: t.use(old.store), FromView: old.view(0, m.layers), To: store.name, ToView: m.view(0, m.layers)}})
		case !old.startsBlack:
			t.emitFor(m.origin, scene.Step{Invalidate: new(m.whole())})
		}
	}
}

// define gives a texture an image with undefined content. If the image that it replaces has the same size and
// format, it keeps that one's place in the store, so the other levels need not move. Overwritten says that an
// upload follows, which spares the invalidation.
func (t *Tracker) define(x *texture, key imageKey, m image, overwritten bool) {
	old := x.images[key]
	switch {
	case m.isEmpty():
		delete(x.images, key)
	case old == nil || old.store == nil || old.extent != m.extent || old.Internal != m.Internal || old.samples != m.samples || len(x.images) == 1:
		m.origin = t.origin()
		x.images[key] = &m
	case !overwritten:
		t.use(old.store)
		t.emit(scene.Step{Invalidate: new(old.whole())})
	}
}

// extent reads the size arguments of a call that defines an image.
func (t *Tracker) extent(x *texture, dimensions int, a *args) extent {
	sides := [3]int{1, 1, 1}
	for i := range dimensions {
		sides[i] = a.int()
		t.require(sides[i] >= 0, gl.INVALID_VALUE, "a size is negative")
		if sides[i] > maxSide {
			t.gap("a side is longer than %d texels", maxSide)
		}
	}
	t.require(x.target == gl.RENDERBUFFER || textureTargets[x.target].dimensions == dimensions, gl.INVALID_ENUM, "the target has other dimensions")
	switch x.shape() {
	case scene.RowArray:
		return extent{sides[0], 1, sides[1]}
	case scene.Cube, scene.CubeArray:
		t.require(sides[0] == sides[1] && (dimensions == 2 || sides[2]%cubeFaces == 0), gl.INVALID_VALUE, "a cube has six square faces")
	}
	return extent{sides[0], sides[1], sides[2]}
}

// requireDefinable checks that a call may give a texture new images of a format.
func (t *Tracker) requireDefinable(x *texture, format scene.Format, multisample bool) {
	t.require(x.levels == 0, gl.INVALID_OPERATION, "the texture's storage is immutable")
	t.require(textureTargets[x.target].multisample == multisample, gl.INVALID_ENUM, "the target does not suit the function")
	t.require(!format.IsDepth() || x.target != gl.TEXTURE_3D, gl.INVALID_OPERATION, "a 3D texture cannot hold depth or stencil")
	t.require(!format.IsCompressed() || !multisample && !oneOf(x.target, gl.TEXTURE_1D, gl.TEXTURE_1D_ARRAY, gl.TEXTURE_RECTANGLE),
		gl.INVALID_ENUM, "the target cannot be compressed")
	t.require(!format.IsCompressed() || x.target != gl.TEXTURE_3D || format == scene.BC7 || format == scene.BC7SRGB,
		gl.INVALID_OPERATION, "a 3D texture cannot have that compression")
}

func (t *Tracker) level(x *texture, a *args) int {
	level := a.int()
	t.require(level == 0 || 0 < level && level < maxLevels && x.hasMipmaps(), gl.INVALID_VALUE, "the level is out of range")
	return level
}

func (t *Tracker) textureStorage(x *texture, dimensions int, a *args) {
	levels, internal := a.int(), pixel.LookUp(a.enum())
	t.requireDefinable(x, internal.Format, false)
	chain := []extent{t.extent(x, dimensions, a)}
	t.require(levels > 0 && !chain[0].isEmpty(), gl.INVALID_VALUE, "the storage is empty")
	t.require(x.id != 0, gl.INVALID_OPERATION, "no texture is bound")
	for len(chain) < levels {
		next, exists := x.smaller(chain[len(chain)-1])
		t.require(exists, gl.INVALID_OPERATION, "there are more levels than the size allows")
		chain = append(chain, next)
	}
	clear(x.images)
	x.levels = levels
	for level, e := range chain {
		for face := range x.faces() {
			t.define(x, imageKey{level, face}, image{extent: e, Internal: internal}, false)
		}
	}
}

func (t *Tracker) multisampleImage(x *texture, dimensions int, a *args) {
	m := image{samples: t.samples(a), Internal: pixel.LookUp(a.enum()), extent: t.extent(x, dimensions, a)}
	t.requireDefinable(x, m.Format, true)
	t.require(m.samples > 0, gl.INVALID_VALUE, "the number of samples is 0")
	t.define(x, imageKey{}, m, false)
}

// levelRange returns the base level and the last level that a texture's parameters allow (OpenGL 4.6, section 8.14.3).
func (x *texture) levelRange() (base, last int) {
	switch {
	case !x.hasMipmaps():
		return 0, 0
	case x.levels > 0:
		base = min(x.baseLevel, x.levels-1)
		return base, min(max(x.maxLevel, base), x.levels-1)
	}
	base, last = x.baseLevel, x.baseLevel
	if m := x.images[imageKey{base, 0}]; m != nil {
		for e, exists := x.smaller(m.extent); exists; e, exists = x.smaller(e) {
			last++
		}
	}
	return base, min(last, x.maxLevel)
}

// isCubeComplete reports whether a level exists, with all its faces alike.
func (x *texture) isCubeComplete(level int) bool {
	first := x.images[imageKey{level, 0}]
	for face := range x.faces() {
		if m := x.images[imageKey{level, face}]; m == nil || m.extent != first.extent || m.Internal != first.Internal {
			return false
		}
	}
	return true
}

func (t *Tracker) generateMipmap(x *texture) {
	base, last := x.levelRange()
	t.require(x.hasMipmaps(), gl.INVALID_ENUM, "the target has no mip levels")
	top := x.images[imageKey{base, 0}]
	if top == nil || last <= base {
		return
	}
	t.require(x.isCubeComplete(base), gl.INVALID_OPERATION, "the cube map is incomplete")
	t.require(!top.Format.IsInteger() && !top.Format.HasStencil(), gl.INVALID_OPERATION, "the format cannot be filtered")
	e := top.extent
	for level := base + 1; level <= last && x.levels == 0; level++ {
		e, _ = x.smaller(e)
		for face := range x.faces() {
			t.define(x, imageKey{level, face}, image{extent: e, Internal: top.Internal}, true)
		}
	}
	part := t.chain(x, base, last)
	if top.Format.IsCompressed() || top.Format.IsDepth() {
		t.addGap("mip levels of a compressed or a depth format are the driver's own", part.Resource)
		return
	}
	part.View.Shape = ""
	t.emit(scene.Step{GenerateMipmaps: &part})
}

func init() {
	for i, suffix := range []string{"1D", "2D", "3D"} {
		onTexture("TexStorage"+suffix, func(t *Tracker, x textureFace, a *args) { t.textureStorage(x.texture, i+1, a) })
		onTexture("TexImage"+suffix+"Multisample", func(t *Tracker, x textureFace, a *args) { t.multisampleImage(x.texture, i+1, a) })
		onTexture("TexStorage"+suffix+"Multisample", func(t *Tracker, x textureFace, a *args) {
			t.multisampleImage(x.texture, i+1, a)
			x.levels = len(x.images)
		})
	}
	onTexture("GenerateMipmap", func(t *Tracker, x textureFace, _ *args) { t.generateMipmap(x.texture) })
}
