package gpu

import (
	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

// The steps that move data without a shader.

func (r *run) prepareClear(c *scene.Clear) func() {
	if m := r.scene.Images[c.Resource]; m != nil {
		return func() { clearTexture(r.textures[c.Resource], m.Format, c.Value) }
	}
	return r.prepareBufferClear(c)
}

func (r *run) prepareBufferClear(c *scene.Clear) func() {
	buffer, id := r.scene.Buffers[c.Resource], r.buffers[c.Resource]
	if len(buffer.Record) > 1 || len(c.Value) > 1 { // no texel format repeats like that
		return func() { gl.NamedBufferSubData(id, 0, buffer.Size(), gl.Ptr(buffer.Filled(c.Value))) }
	}
	element := buffer.Record[0]
	code := element.Code(c.Value[0])
	format := map[uint8]uint32{8: gl.R8UI, 16: gl.R16UI, 32: gl.R32UI}[element.Bits]
	raw := dataType(scene.Number{Encoding: scene.Unsigned, Bits: element.Bits})
	return func() { gl.ClearNamedBufferData(id, format, gl.RED_INTEGER, raw, gl.Ptr(&code)) }
}

func (r *run) copy(t *scene.Transfer) {
	m := r.scene.Images[t.From]
	if m == nil {
		size := min(r.scene.Buffers[t.From].Size(), r.scene.Buffers[t.To].Size())
		gl.CopyNamedBufferSubData(r.buffers[t.From], r.buffers[t.To], 0, 0, size)
		return
	}
	target := textureTarget(m)
	gl.CopyImageSubData(r.textures[t.From], target, 0, 0, 0, 0, r.textures[t.To], target, 0, 0, 0, 0,
		int32(m.Width), int32(m.Height), int32(m.Layers))
}

func (r *run) prepareResolve(t *scene.Transfer) (func(), error) {
	m := r.scene.Images[t.From]
	var ends [2]uint32
	for i, name := range []string{t.From, t.To} {
		attachments := &scene.Draw{Color: []string{name}}
		if m.Format.IsDepth() {
			attachments = &scene.Draw{Depth: name}
		}
		var err error
		if ends[i], err = r.framebuffer(attachments); err != nil {
			return nil, err
		}
	}
	planes := uint32(gl.COLOR_BUFFER_BIT)
	if m.Format.IsDepth() {
		planes = gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT // a plane that both lack is ignored (18.3.1)
	}
	width, height := int32(m.Width), int32(m.Height)
	return func() {
		r.setState(&scene.State{}, m.Width, m.Height)
		gl.BlitNamedFramebuffer(ends[0], ends[1], 0, 0, width, height, 0, 0, width, height, planes, gl.NEAREST)
	}, nil
}
