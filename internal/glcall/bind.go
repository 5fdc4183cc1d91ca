package glcall

import (
	"github.com/glcheck/glcheck/scene"
)

// use makes a program current, with the uniforms and bindings of a step. A name that the
// program lacks is skipped: whether it exists at all is for the reference to say.
func (b *builder) use(p *program, call *scene.Call) {
	if p.units == nil {
		b.assignUnits(p)
	}
	b.set("glUseProgram", p.Object)
	b.setUniforms(p, call.Uniforms)
	b.enable("GL_TEXTURE_CUBE_MAP_SEAMLESS", call.SeamlessCubes)
	for i, binding := range p.Bindings {
		switch part, unit := boundTo(call, binding), Int(p.units[i]); binding.Unit.Kind {
		case scene.UniformUnit:
			if part.Resource == "" {
				b.bindRange("GL_UNIFORM_BUFFER", unit, b.blockBuffer(p, binding.Name, call.Uniforms), nil)
			} else {
				b.bindPart("GL_UNIFORM_BUFFER", unit, part)
			}
		case scene.StorageUnit:
			b.bindPart("GL_SHADER_STORAGE_BUFFER", unit, part)
		case scene.CounterUnit:
			if part.Resource != "" { // another counter may name the buffer of this binding point
				b.bindPart("GL_ATOMIC_COUNTER_BUFFER", unit, part)
			}
		case scene.ImageUnit:
			b.bindImage(unit, part, b.imageFormat(p, call, binding.Name, part))
		case scene.TextureUnit:
		}
	}
	// Samplers come last. An image unit needs its texture with the default range of levels (8.26), so a sampler
	// that needs another range of the same texture gets a view.
	for i, binding := range p.Bindings {
		if binding.Unit.Kind == scene.TextureUnit {
			b.bindTexture(Int(p.units[i]), boundTo(call, binding))
		}
	}
}

// assignUnits gives every block, sampler and image a binding point of its own: the one that it declares,
// unless another has taken that. An atomic counter keeps its own, since OpenGL has no call to change it.
func (b *builder) assignUnits(p *program) {
	taken := map[scene.Unit]bool{}
	var displaced []int
	p.units = make([]int, len(p.Bindings))
	for i, binding := range p.Bindings {
		if taken[binding.Unit] && binding.Unit.Kind != scene.CounterUnit {
			displaced = append(displaced, i)
		}
		p.units[i], taken[binding.Unit] = binding.Unit.Index, true
	}
	for _, i := range displaced {
		name, unit := p.Bindings[i].Name, scene.Unit{Kind: p.Bindings[i].Unit.Kind}
		for taken[unit] {
			unit.Index++
		}
		p.units[i], taken[unit] = unit.Index, true
		switch unit.Kind {
		case scene.UniformUnit:
			index := b.resourceIndex(p, "GL_UNIFORM_BLOCK", name)
			b.prepare.callIf(index, "glUniformBlockBinding", p.Object, index, Int(unit.Index))
		case scene.StorageUnit:
			index := b.resourceIndex(p, "GL_SHADER_STORAGE_BLOCK", name)
			b.prepare.callIf(index, "glShaderStorageBlockBinding", p.Object, index, Int(unit.Index))
		default:
			b.prepare.call("glProgramUniform1i", p.Object, b.location(p, name), Int(unit.Index))
		}
	}
}

// boundTo returns what a step gives to a binding: by its name, or else by its unit.
func boundTo(call *scene.Call, binding Binding) scene.Part {
	key := binding.Name
	if call.Bind[key] == "" {
		// A step may choose the unit of a sampler or an image, as glUniform1i does.
		unit := binding.Unit
		array, element := splitElement(key)
		if chosen := call.Uniforms[key]; len(chosen) > 0 {
			unit.Index = int(chosen[0])
		} else if chosen := call.Uniforms[array]; element < len(chosen) {
			unit.Index = int(chosen[element])
		}
		key = unit.String()
	}
	return scene.Part{Resource: call.Bind[key], View: call.Views[key]}
}

func (b *builder) bindPart(target Enum, unit Int, part scene.Part) {
	var extent group
	if part.View.Offset != 0 || part.View.Size != 0 {
		extent = ints(b.bytesOf(part))
	}
	b.bindRange(target, unit, b.objects[part.Resource], extent)
}

// bindRange binds a buffer at an offset and a size, or with nil the whole of it.
func (b *builder) bindRange(target Enum, unit Int, buffer *Variable, extent group) {
	function := string(either(extent == nil, "glBindBufferBase", "glBindBufferRange"))
	b.bind(piece{"glBindBufferBase", [2]Arg{target, unit}}, buffer, function, target, unit, orNone(buffer), extent)
}

func (b *builder) bindTexture(unit Int, part scene.Part) {
	var texture *Variable
	switch {
	case b.scene.Buffers[part.Resource] != nil:
		texture = b.bufferTexture(part)
	case part.Resource != "":
		texture = b.textureOfPart(part)
	}
	b.bindOne("glBindTextureUnit", unit, texture)
	b.bindOne("glBindSampler", unit, b.sampler(part))
}

// imageFormat returns the format that an image variable sees a part in.
func (b *builder) imageFormat(p *program, call *scene.Call, variable string, part scene.Part) scene.Format {
	if part.View.Format != "" || b.scene.Images[part.Resource] == nil {
		return part.View.Format
	}
	key := [2]string{variable, part.Resource}
	if p.formats[key] == "" { // finding it means reading the shaders
		p.formats[key] = b.scene.BoundFormat(call, variable, part.Resource)
	}
	return p.formats[key]
}

func (b *builder) bindImage(unit Int, part scene.Part, format scene.Format) {
	point := piece{"glBindImageTexture", [2]Arg{unit}}
	bind := func(texture *Variable, level int, layered bool, layer int) {
		b.bind(point, texture, point.function, unit, texture, Int(level), boolean(layered), Int(layer), Enum("GL_READ_WRITE"), InternalFormat(withoutSRGB(format)))
	}
	m := b.scene.Images[part.Resource]
	switch {
	case part.Resource == "":
		b.bind(point, nil, "glBindImageTextures", unit, Int(1), null)
	case m == nil:
		bind(b.bufferTexture(part), 0, false, 0)
	default:
		// The unit itself can pick a level and a layer, and reinterpret any format but an sRGB one.
		a, layer := b.viewOf(part), 0
		layered := isLayered(a.shape)
		if !layered {
			a, layer = b.viewOf(scene.Part{Resource: part.Resource}), part.View.Layer
		}
		a.format = withoutSRGB(m.Format)
		bind(b.resetParameters(b.texture(a)), part.View.Level, layered, layer)
	}
}
