//go:build !egl

package gpu

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/glcheck/glcheck/scene"
)

const glfwMend = "run on a desktop or under xvfb-run, or use --context egl"

type glfwWindow struct{}

func openGLFW() (w window, err error) {
	// With no display glfw.Init reports success, and the next call panics.
	defer func() {
		if recover() != nil {
			w, err = nil, &scene.Refusal{Reason: "there is no display", Mend: glfwMend}
		}
	}()
	if err := glfw.Init(); err != nil {
		return nil, &scene.Refusal{Reason: err.Error(), Mend: glfwMend}
	}
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLDebugContext, glfw.True)
	for _, kind := range contextKinds {
		glfw.WindowHint(glfw.ContextVersionMajor, kind.major)
		glfw.WindowHint(glfw.ContextVersionMinor, kind.minor)
		glfw.WindowHint(glfw.ContextRobustness, glfw.NoRobustness)
		if kind.reportsResets {
			// GLFW has no hint for this alone: it also asks for robust access.
			glfw.WindowHint(glfw.ContextRobustness, glfw.LoseContextOnReset)
		}
		var hidden *glfw.Window
		hidden, err = glfw.CreateWindow(1, 1, "glcheck", nil, nil)
		if err == nil {
			hidden.MakeContextCurrent()
			return glfwWindow{}, nil
		}
	}
	glfw.Terminate()
	return nil, &scene.Refusal{Reason: err.Error(), Mend: newerDriverMend}
}

func (glfwWindow) procAddress(name string) unsafe.Pointer { return glfw.GetProcAddress(name) }

func (glfwWindow) close() { glfw.Terminate() }
