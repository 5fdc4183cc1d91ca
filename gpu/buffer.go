package gpu

import (
	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

func (r *run) newBuffer(content []byte) uint32 {
	var id uint32
	gl.CreateBuffers(1, &id)
	r.later(func() { gl.DeleteBuffers(1, &id) })
	gl.NamedBufferStorage(id, len(content), gl.Ptr(content), gl.DYNAMIC_STORAGE_BIT)
	return id
}

func (r *run) readBuffer(name string) scene.Words {
	size := r.scene.Buffers[name].Size()
	content := make(scene.Words, (size+3)/4)
	gl.GetNamedBufferSubData(r.buffers[name], 0, size, gl.Ptr(content))
	return content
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
