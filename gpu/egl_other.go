//go:build !linux && !freebsd

package gpu

import "github.com/glcheck/glcheck/scene"

func eglCandidates(int) []candidate {
	return []candidate{{"egl", func() (window, error) {
		return nil, &scene.Refusal{Reason: "this system has no EGL devices", Mend: "use --context glfw, with a driver for OpenGL 4.5 or later"}
	}}}
}
