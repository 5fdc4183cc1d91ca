package tracker

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/pixel"
)

// incompleteRule is the rule for textures that cannot be sampled.
const incompleteRule scene.RuleID = "TEX-3"

// A binder gives a draw or a dispatch what its shaders use, by the names that they know it by.
type binder struct {
	*Tracker
	call   scene.Call
	linked *linked

	// writes holds the ranges of buffers that the shaders may write. They count once the step is certain.
	writes []bufferWrite
}

type bufferWrite struct {
	bufferRange
	block *declared.Block
}

// bind returns the bindings of the current call.
func (t *Tracker) bind(p *linked) *binder {
	b := &binder{Tracker: t, linked: p, call: scene.Call{
		Program: p.name, Bind: map[string]string{}, Views: map[string]scene.View{}, Uniforms: map[string][]float64{},
	}}
	b.bindUniforms()
	b.bindTextures()
	for i := range p.Blocks {
		if block := &p.Blocks[i]; block.Used {
			e, name := p.owner(block.Name)
			target := map[scene.UnitKind]gl.Enum{scene.UniformUnit: gl.UNIFORM_BUFFER, scene.StorageUnit: gl.SHADER_STORAGE_BUFFER}[block.Kind]
			b.bindBlock(block.Name, slot{target, e.bindings[slotName{block.Kind, name}]}, block.Written, block)
		}
	}
	for _, counter := range p.Counters {
		if counter.Used {
			b.bindBlock(scene.Unit{Kind: scene.CounterUnit, Index: counter.Binding}.String(), slot{gl.ATOMIC_COUNTER_BUFFER, counter.Binding}, counter.Written, nil)
		}
	}
	return b
}

// finish returns the call for a step that is about to be emitted.
func (b *binder) finish(condition *scene.Condition) scene.Call {
	for _, w := range b.writes {
		b.writeTo(w.buffer, w.clipped(), w.block)
	}
	b.frame.Scene.Programs[b.linked.name] = b.linked.code
	b.call.Condition = condition
	return b.call
}

func (b *binder) set(key string, part scene.Part) {
	b.call.Bind[key] = part.Resource
	if part.View != (scene.View{}) {
		b.call.Views[key] = part.View
	}
}

func (b *binder) bindUniforms() {
	for _, u := range b.linked.Uniforms {
		if !u.Used {
			continue
		}
		e, name := b.linked.owner(u.Name)
		values := b.oldUniform(name)
		if v := e.variables[name]; v != nil && v.values != nil {
			values, v.isShared = v.values, true
		}
		if values != nil {
			b.call.Uniforms[u.Name] = values
		}
	}
}

// bindBlock binds what a binding point holds. If that is nothing, the shaders get a buffer too short
// for any block. Using it is then the hazard that it is (OpenGL 4.6, sections 7.6.3, 7.7.2 and 7.8).
func (b *binder) bindBlock(key string, point slot, isWritten bool, block *declared.Block) {
	if r := b.indexedBuffers[point]; r.clipped().size > 0 {
		b.bindRange(key, r, isWritten, block)
		return
	}
	empty := newBuffer(1)
	empty.Label = fmt.Sprintf("nothing is bound to %s index %d", point.target, point.index)
	b.set(key, scene.Part{Resource: b.use(&resource{name: b.callResource("unbound"), buffer: empty})})
}

func (b *binder) bindRange(key string, r bufferRange, isWritten bool, block *declared.Block) {
	b.set(key, scene.Part{Resource: b.readFrom(r.buffer), View: r.buffer.store.view(r.clipped())})
	if isWritten {
		b.writes = append(b.writes, bufferWrite{r, block})
	}
}

// targetOf returns the target that a sampler or an image variable reads.
func targetOf(x *declared.Texture) gl.Enum {
	for enum, target := range textureTargets {
		if target.shape == x.Shape && target.multisample == x.Multisample {
			return enum
		}
	}
	return 0
}

func (b *binder) bindTextures() {
	types := map[int]string{} // of the samplers that the program has pointed at each unit
	for i := range b.linked.Textures {
		x := &b.linked.Textures[i]
		e, name := b.linked.owner(x.Name)
		v := e.variables[name]
		if !x.Used || v == nil {
			continue
		}
		for element, key := range x.ElementNames() {
			unit := int(v.current()[element])
			if x.Kind == scene.ImageUnit {
				b.bindImage(key, x, b.imageUnits[unit])
				continue
			}
			if (v.values != nil || x.Binding != declared.None) && !v.isInactive && !v.isArray {
				b.require(cmp.Or(types[unit], x.TypeName) == x.TypeName, gl.INVALID_OPERATION, "samplers of two types use one texture unit")
				types[unit] = x.TypeName
			}
			texture := b.textureAt(unit, targetOf(x))
			b.bindSampler(key, texture, cmp.Or(b.boundSamplers[unit], &texture.sampler))
		}
	}
}

// checkComplete reports whether a texture is complete, and warns of what it lacks. If the variable is
// then left unbound, the reference reports what a shader does with it.
func (b *binder) checkComplete(key string, x *texture, s *sampler) bool {
	lack := x.incomplete(s)
	if lack != nil && len(x.images) > 0 {
		b.warn(fmt.Sprint("incomplete ", x.id, lack.reason), scene.Finding{
			Rule:    incompleteRule,
			Message: fmt.Sprintf("%s gives `%s` %s, which is incomplete: %s", b.callName(), key, x.describe("texture"), lack.reason),
			Mend:    lack.mend,
		})
	}
	return lack == nil
}

func (b *binder) bindBufferTexture(key string, x *texture, format pixel.Internal, isWritten bool) {
	r := x.buffer
	r.span = r.clipped()
	r.size -= r.size % x.bufferFormat.Format.TexelBytes()
	if r.size == 0 {
		return
	}
	if format.Legacy != 0 {
		b.gap("a buffer texture has an alpha, a luminance or an intensity format")
	}
	b.bindRange(key, r, isWritten, blockOf(format.Format))
	view := b.call.Views[key]
	view.Format = format.Format
	b.call.Views[key] = view
}

func (b *binder) bindSampler(key string, x *texture, s *sampler) {
	if x.target == gl.TEXTURE_BUFFER {
		if x.buffer.buffer != nil {
			b.bindBufferTexture(key, x, x.bufferFormat, false)
		}
		return
	}
	if !b.checkComplete(key, x, s) {
		return
	}
	base, last := x.levelRange()
	if s.Mip == "" && x.levels == 0 {
		last = base
	}
	part, m := b.chain(x, base, last), x.images[imageKey{base, 0}]
	format := m.Internal
	if format.Format.HasDepth() && !x.readsStencil {
		format.Legacy = cmp.Or(x.depthMode, b.defaultDepthMode())
	}
	part.View.Swizzle, part.View.Stencil = swizzleOf(format, x.swizzle), x.readsStencil && m.Format.HasDepth() && m.Format.HasStencil()
	if m.samples == 0 {
		part.View.Sampler = b.samplerFor(s, m.Internal)
	}
	if s.skipsSRGB && m.Format.IsSRGB() {
		part.View.Format = linearFormat(m.Format)
	}
	b.call.SeamlessCubes = b.call.SeamlessCubes || b.enabled[gl.TEXTURE_CUBE_MAP_SEAMLESS] && oneOf(x.target, gl.TEXTURE_CUBE_MAP, gl.TEXTURE_CUBE_MAP_ARRAY)
	b.set(key, part)
}

// defaultDepthMode returns how a depth texture's value reaches the other components.
func (t *Tracker) defaultDepthMode() gl.Enum {
	if t.isCore || t.isES {
		return 0
	}
	return gl.LUMINANCE
}

func linearFormat(format scene.Format) scene.Format {
	plain := map[scene.Format]scene.Format{"srgb8": "rgb8", scene.SRGB8Alpha8: scene.RGBA8}
	return cmp.Or(plain[format], format[:max(len(format)-len("_srgb"), 0)])
}

func (t *Tracker) samplerFor(s *sampler, format pixel.Internal) *scene.Sampler {
	state := s.state()
	isLinear := s.Min == scene.Linear || s.Mag == scene.Linear
	switch {
	case isLinear && s.reduces:
		t.gap("a sampler takes the minimum or the maximum of its texels")
	case isLinear && (s.oldClamp[0] || s.oldClamp[1]):
		t.gap("a sampler filters linearly with GL_CLAMP")
	case format.Legacy == gl.ALPHA:
		state.Border[0] = state.Border[3]
	case format.Legacy == gl.LUMINANCE_ALPHA:
		state.Border[1] = state.Border[3]
	}
	return state
}

// swizzleOf applies a texture's swizzle after that of its format.
func swizzleOf(format pixel.Internal, chosen [4]gl.Enum) (swizzle [4]scene.Swizzle) {
	stored, inPlace := format.Swizzle(), pixel.Internal{}.Swizzle()
	sources := append(stored[:], scene.SwizzleZero, scene.SwizzleOne)
	for i, enum := range chosen {
		swizzle[i] = sources[swizzleSources[enum]]
	}
	if swizzle == inPlace {
		return [4]scene.Swizzle{}
	}
	return swizzle
}

// bindImage binds an image unit, unless using it would be an invalid access (OpenGL 4.6, section 8.26).
func (b *binder) bindImage(key string, variable *declared.Texture, u imageUnit) {
	x := u.texture
	if x == nil || x.target == 0 {
		return
	}
	if x.target == gl.TEXTURE_BUFFER {
		if x.buffer.buffer != nil && variable.Shape == "" {
			b.bindBufferTexture(key, x, pixel.Internal{Format: cmp.Or(u.format, x.bufferFormat.Format)}, variable.Written)
		}
		return
	}
	// An incomplete texture earns a warning. Drivers still let shaders reach its base level, and so programs do.
	base, last := x.levelRange()
	isComplete := b.checkComplete(key, x, &x.sampler)
	if u.level != base && (!isComplete || u.level < base || u.level > last) {
		return
	}
	shape := x.shape()
	single, hasLayers := map[scene.Shape]scene.Shape{
		scene.RowArray: scene.Row, scene.Array: scene.Flat, scene.Volume: scene.Flat, scene.Cube: scene.Flat, scene.CubeArray: scene.Flat,
	}[shape]
	attached := attachment{texture: x, level: u.level, layered: true}
	if hasLayers && !u.layered {
		shape, attached.layer, attached.layered = single, u.layer, false
	}
	box := attached.box()
	if box.isEmpty() {
		return
	}
	m := box.image()
	format := cmp.Or(u.format, m.Format)
	if !m.Format.CanBeBoundAs(format) || m.Format.IsCompressed() {
		return
	}
	if shape != variable.Shape || variable.Multisample != (m.samples > 0) {
		b.gap("the image unit of `%s` holds a texture of another shape than %s", key, variable.TypeName)
	}
	part := b.place(box)
	part.View.Format = format
	if shape != m.store.image.Shape {
		part.View.Shape, part.View.Layers = shape, box.layers
	}
	b.set(key, part)
}

// boundWrites names all that shaders could write through the current bindings, for a gap.
func (t *Tracker) boundWrites() (names []string) {
	written := func(r bufferRange) {
		if r.clipped().size > 0 {
			names = append(names, t.writeTo(r.buffer, r.clipped(), nil))
		}
	}
	bySlot := func(a, b slot) int { return cmp.Or(cmp.Compare(a.target, b.target), cmp.Compare(a.index, b.index)) }
	for _, key := range slices.SortedFunc(maps.Keys(t.indexedBuffers), bySlot) {
		if key.target != gl.UNIFORM_BUFFER {
			written(t.indexedBuffers[key])
		}
	}
	for _, index := range slices.Sorted(maps.Keys(t.imageUnits)) {
		if u := t.imageUnits[index]; u.texture != nil {
			written(u.texture.buffer)
			if b := (attachment{texture: u.texture, level: u.level, layered: true}).box(); !b.isEmpty() {
				names = append(names, t.place(b).Resource)
			}
		}
	}
	return names
}
