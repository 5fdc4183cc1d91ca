package texel

import "github.com/glcheck/glcheck/scene"

// Wrap returns the texel that a coordinate stands for. One that is still out of range stands for the border.
func Wrap(mode scene.Wrap, at, size int) int { return wrap(mode, at, size) }
