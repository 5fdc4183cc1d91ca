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
