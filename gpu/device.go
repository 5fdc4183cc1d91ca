// Package gpu runs scenes on a real OpenGL driver.
//
// It is the only package that uses cgo, and it shares no logic with the
// reference: what a shader declares, it learns from the driver. The calls that a
// scene stands for come from package glcall.
//
// OpenGL contexts belong to a thread. Use a [Device] only from the goroutine
// that opened it, locked to its thread; GLFW wants that to be the main thread.
// Built with the tag egl, the package leaves GLFW out and needs no X11.
package gpu

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/internal/glcall"
	"github.com/glcheck/glcheck/scene"
)

// A Context is a way to obtain an OpenGL context.
type Context string

// The ways to obtain a context.
const (
	Auto Context = "auto" // real hardware before a software driver; then EGL before GLFW
	EGL  Context = "egl"  // a headless device
	GLFW Context = "glfw" // a hidden window
)

// AnyDevice lets [Open] choose among the EGL devices.
const AnyDevice = -1

// A Device is an open OpenGL context.
type Device struct {
	executor
	driver   scene.Driver
	linked   []keptProgram // the most recently used last
	step     int           // the step that debug messages belong to
	messages []scene.Message
	spoilt   bool
}

// A window is a current OpenGL context: of a hidden window with GLFW, or with no surface at all with EGL.
type window interface {
	procAddress(name string) unsafe.Pointer
	close()
}

// A candidate is a device that has not been opened.
type candidate struct {
	name string
	open func() (window, error)
}

// contextKinds are tried in order. OpenGL 4.5 is enough if it has the ARB extensions. 3.2 is
// there only so that the refusal of an old driver can give its name and version. Reset
// notification is preferred: without it, every case after a GPU reset would get wrong results.
var contextKinds = []struct {
	major, minor  int
	reportsResets bool
}{{4, 6, true}, {4, 6, false}, {4, 5, true}, {4, 5, false}, {3, 2, false}}

func candidates(context Context, index int) []candidate {
	all := eglCandidates(index) // even for GLFW: it loads Mesa, which separateShaderCache needs
	separateShaderCache()
	if context == GLFW {
		all = nil
	}
	if context == GLFW || context == Auto && index == AnyDevice {
		all = append(all, candidate{"glfw window", openGLFW})
	}
	return all
}

// Open opens the best device that a context offers, or the EGL device with an
// index. If there is none, the error is a [*scene.Refusal].
//
// Unless MESA_SHADER_CACHE_DIR is set, Open sets it to a folder that only this
// installation of Mesa uses.
func Open(context Context, index int) (*Device, error) {
	var software *candidate
	var reasons []string
	mend := ""
	all := candidates(context, index)
	for i, c := range all {
		device, err := c.connect()
		if refusal, ok := errors.AsType[*scene.Refusal](err); ok {
			reasons = append(reasons, c.name+": "+refusal.Reason)
			if mend == "" {
				mend = refusal.Mend
			}
			continue
		}
		if !device.driver.Software || software == nil && i == len(all)-1 {
			return device, nil
		}
		device.Close()
		if software == nil {
			software = &c
		}
	}
	if software != nil {
		return software.connect()
	}
	return nil, &scene.Refusal{Reason: strings.Join(reasons, "; "), Mend: mend}
}

// Survey tries every device and returns a line about each.
func Survey() []string {
	var lines []string
	for _, c := range candidates(Auto, AnyDevice) {
		device, err := c.connect()
		if refusal, ok := errors.AsType[*scene.Refusal](err); ok {
			lines = append(lines, c.name+": "+refusal.Reason)
			continue
		}
		lines = append(lines, fmt.Sprintf("%s: %s, OpenGL %s", c.name, device.driver.Renderer, device.driver.Version))
		device.Close()
	}
	return lines
}

// connect fails only with a refusal.
func (c candidate) connect() (*Device, error) {
	w, err := c.open()
	if err != nil {
		return nil, err
	}
	d := &Device{executor: executor{window: w, functions: map[string]*function{}}, step: -1}
	err = d.load(c.name)
	if err == nil {
		err = d.execute(glcall.Setup())
	}
	if err != nil {
		w.close()
		return nil, err
	}
	gl.Enable(gl.DEBUG_OUTPUT)
	gl.DebugMessageCallback(d.debugMessage, nil)
	return d, nil
}

// Driver returns what the driver reports of itself.
func (d *Device) Driver() scene.Driver { return d.driver }

// Close destroys the context.
func (d *Device) Close() { d.window.close() }

// maxMessages is the most debug messages that a capture keeps.
const maxMessages = 100

func (d *Device) debugMessage(_, kind, _, severity uint32, _ int32, text string, _ unsafe.Pointer) {
	if severity != gl.DEBUG_SEVERITY_NOTIFICATION && kind != gl.DEBUG_TYPE_PERFORMANCE && len(d.messages) < maxMessages {
		d.messages = append(d.messages, scene.Message{Step: d.step, Text: strings.TrimSpace(text)})
	}
}
