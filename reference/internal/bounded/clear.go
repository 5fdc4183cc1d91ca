package bounded

import "github.com/glcheck/glcheck/scene"

func (r *Run) clearFramebuffer(*scene.ClearFramebuffer, *region) error {
	return r.unsupported("clearing a framebuffer")
}
