package gpu

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

// A binder collects the calls that make a program ready for one step.
//
// Every active block, sampler and image gets a binding point of its own,
// whatever the shader declares. A name that the driver has optimised away is
// skipped; whether it exists at all is for the reference to say.
type binder struct {
	*run
	*program
	call             *scene.Call
	set              []func()
	values, initials []setting
}

// A setting is a value for a uniform of the default block.
type setting struct {
	shape    uniformShape
	location int32
	words    scene.Words
}

func (r *run) prepareCall(call *scene.Call) (use func()) {
	b := &binder{run: r, program: r.programs[call.Program], call: call}
	b.bindUniforms()
	b.bindUniformBlocks()
	b.bindStorage()
	b.bindOpaques()
	return func() {
		gl.UseProgram(b.id)
		for _, s := range slices.Concat(b.changed, b.values) {
			s.shape.set(s.location, s.words)
		}
		b.changed = b.initials
		for _, set := range b.set {
			set()
		}
	}
}

func (b *binder) resource(name string, unit scene.Unit) string {
	return cmp.Or(b.call.Bind[name], b.call.Bind[unit.String()])
}

func (b *binder) uniformNames() []string { return slices.Sorted(maps.Keys(b.call.Uniforms)) }

func (b *binder) bindUniforms() {
	for _, name := range b.uniformNames() {
		u, active := b.uniforms[name]
		if !active || u.block >= 0 {
			continue
		}
		for i, words := range u.elements(b.call.Uniforms[name]) {
			if location := u.locations[i]; location >= 0 {
				if b.initial[location] == nil { // no step has set it yet
					b.initial[location] = u.shape.get(b.id, location)
				}
				b.values = append(b.values, setting{u.shape, location, words})
				b.initials = append(b.initials, setting{u.shape, location, b.initial[location]})
			}
		}
	}
}

func (b *binder) bindUniformBlocks() {
	for index, block := range b.uniformBlocks {
		buffer := b.buffers[b.resource(block.name, scene.Unit{Kind: scene.UniformUnit, Index: block.binding})]
		if buffer == 0 {
			buffer = b.newBuffer(b.blockContent(block).Bytes())
		}
		b.set = append(b.set, func() {
			gl.UniformBlockBinding(b.id, uint32(index), uint32(index))
			gl.BindBufferBase(gl.UNIFORM_BUFFER, uint32(index), buffer)
		})
	}
}

// blockContent lays out the members of a block that the step sets by name. In
// an array of blocks, a step says Block[1].member where the driver says Block.member.
func (b *binder) blockContent(block block) scene.Words {
	content := make(scene.Words, block.size/4+1)
	family, _, inArray := strings.Cut(block.name, "[")
	for _, name := range b.uniformNames() {
		member := name
		if inArray {
			rest, ours := strings.CutPrefix(name, block.name+".")
			if member = family + "." + rest; !ours {
				continue
			}
		}
		if u, active := b.uniforms[member]; active && u.block >= 0 {
			if owner, _, _ := strings.Cut(b.uniformBlocks[u.block].name, "["); owner == family {
				u.store(content, b.call.Uniforms[name])
			}
		}
	}
	return content
}

func (b *binder) bindStorage() {
	for index, block := range b.storageBlocks {
		buffer := b.buffers[b.resource(block.name, scene.Unit{Kind: scene.StorageUnit, Index: block.binding})]
		b.set = append(b.set, func() {
			gl.ShaderStorageBlockBinding(b.id, uint32(index), uint32(index))
			gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, uint32(index), buffer)
		})
	}
	for name, binding := range b.counters { // their binding points cannot be changed
		if buffer := b.buffers[b.resource(name, scene.Unit{Kind: scene.CounterUnit, Index: binding})]; buffer != 0 {
			b.set = append(b.set, func() { gl.BindBufferBase(gl.ATOMIC_COUNTER_BUFFER, uint32(binding), buffer) })
		}
	}
}

func (b *binder) bindOpaques() {
	used := map[scene.UnitKind]uint32{}
	for _, o := range b.opaques {
		if chosen, ok := b.call.Uniforms[o.name]; ok {
			o.unit.Index = int(chosen[0])
		}
		name, unit := b.resource(o.name, o.unit), used[o.unit.Kind]
		used[o.unit.Kind]++
		m := b.scene.Images[name]
		var format uint32
		if m != nil && o.unit.Kind == scene.ImageUnit {
			format = internalFormats[b.scene.BoundFormat(b.call, o.name, name)]
		}
		b.set = append(b.set, func() {
			gl.Uniform1i(o.location, int32(unit))
			switch {
			case o.unit.Kind == scene.TextureUnit:
				gl.BindTextureUnit(unit, b.textures[name])
			case m != nil:
				gl.BindImageTexture(unit, b.textures[name], 0, m.Shape != scene.Flat, 0, gl.READ_WRITE, format)
			default:
				gl.BindImageTextures(unit, 1, nil)
			}
		})
	}
}
