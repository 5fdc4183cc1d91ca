package pipeline

import "github.com/glcheck/glcheck/scene"

func (r *run) clearFramebuffer(*scene.ClearFramebuffer) error {
	return r.unsupported("the reference does not support clearing a framebuffer")
}
