package merge

import "github.com/glcheck/glcheck/scene"

// PassesStencil reports whether a stored value passes the stencil test of a face.
func PassesStencil(face *scene.StencilFace, stored uint32) bool {
	return compare(uint32(face.Ref&face.Mask), stored&uint32(face.Mask))&Passing[face.Test] != 0
}
