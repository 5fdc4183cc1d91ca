//go:build egl

package gpu

import "github.com/glcheck/glcheck/scene"

func openGLFW() (window, error) {
	return nil, &scene.Refusal{Reason: "this worker was built without GLFW", Mend: "build it without `-tags egl`, or use --context egl"}
}
