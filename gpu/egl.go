//go:build linux || freebsd

package gpu

import (
	"fmt"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/glcheck/glcheck/scene"
)

// EGL is loaded at run time, so that a worker built for GLFW starts without it.

const (
	eglNone                = 0x3038
	eglOpenGLAPI           = 0x30A2
	eglPlatformDevice      = 0x313F
	eglContextMajorVersion = 0x3098
	eglContextMinorVersion = 0x30FB
	eglContextProfileMask  = 0x30FD
	eglContextCoreProfile  = 0x0001
	eglContextFlags        = 0x30FC // unlike EGL_CONTEXT_OPENGL_DEBUG, it needs no EGL 1.5
	eglContextDebugBit     = 0x0001
	eglResetNotification   = 0x31BD
	eglLoseContextOnReset  = 0x31BF
)

const eglMend = "install the GPU's driver, or Mesa (Debian and Ubuntu: apt install libegl1 libegl-mesa0 libgl1-mesa-dri)"

type eglLibrary struct {
	getProcAddress     func(name string) unsafe.Pointer
	getError           func() int32
	initialize         func(display uintptr, major, minor *int32) bool
	bindAPI            func(api uint32) bool
	createContext      func(display, config, share uintptr, attributes *int32) uintptr
	makeCurrent        func(display, draw, read, context uintptr) bool
	destroyContext     func(display, context uintptr) bool
	queryDevices       func(capacity int32, devices *uintptr, count *int32) bool
	getPlatformDisplay func(platform uint32, device uintptr, attributes *int32) uintptr
}

var loadEGL = sync.OnceValues(func() (*eglLibrary, error) {
	handle, err := purego.Dlopen("libEGL.so.1", purego.RTLD_NOW|purego.RTLD_GLOBAL)
	if err != nil {
		return nil, &scene.Refusal{Reason: err.Error(), Mend: eglMend}
	}
	egl := &eglLibrary{}
	purego.RegisterLibFunc(&egl.getProcAddress, handle, "eglGetProcAddress")
	purego.RegisterLibFunc(&egl.getError, handle, "eglGetError")
	purego.RegisterLibFunc(&egl.initialize, handle, "eglInitialize")
	purego.RegisterLibFunc(&egl.bindAPI, handle, "eglBindAPI")
	purego.RegisterLibFunc(&egl.createContext, handle, "eglCreateContext")
	purego.RegisterLibFunc(&egl.makeCurrent, handle, "eglMakeCurrent")
	purego.RegisterLibFunc(&egl.destroyContext, handle, "eglDestroyContext")
	queryDevices, getDisplay := egl.getProcAddress("eglQueryDevicesEXT"), egl.getProcAddress("eglGetPlatformDisplayEXT")
	if queryDevices == nil || getDisplay == nil {
		return nil, &scene.Refusal{Reason: "no installed driver offers EGL devices", Mend: eglMend}
	}
	purego.RegisterFunc(&egl.queryDevices, uintptr(queryDevices))
	purego.RegisterFunc(&egl.getPlatformDisplay, uintptr(getDisplay))
	return egl, nil
})

func eglCandidates(only int) []candidate {
	refuse := func(err error) []candidate {
		return []candidate{{"egl", func() (window, error) { return nil, err }}}
	}
	egl, err := loadEGL()
	if err != nil {
		return refuse(err)
	}
	var devices [64]uintptr
	var count int32
	if !egl.queryDevices(int32(len(devices)), &devices[0], &count) || count == 0 {
		return refuse(&scene.Refusal{Reason: "no devices found", Mend: eglMend})
	}
	if only >= int(count) {
		return refuse(&scene.Refusal{
			Reason: fmt.Sprintf("there is no device %d, only 0 to %d", only, count-1),
			Mend:   "`glcheck info` lists the devices",
		})
	}
	var all []candidate
	for i, device := range devices[:count] {
		if only == AnyDevice || only == i {
			all = append(all, candidate{fmt.Sprintf("egl device %d", i), func() (window, error) { return egl.open(device) }})
		}
	}
	return all
}

type eglWindow struct {
	*eglLibrary
	display, context uintptr
}

func (egl *eglLibrary) open(device uintptr) (window, error) {
	refuse := func(what string) error {
		return &scene.Refusal{Reason: fmt.Sprintf("%s (EGL error 0x%X)", what, egl.getError()), Mend: eglMend}
	}
	w := eglWindow{eglLibrary: egl, display: egl.getPlatformDisplay(eglPlatformDevice, device, nil)}
	if w.display == 0 || !egl.initialize(w.display, nil, nil) || !egl.bindAPI(eglOpenGLAPI) {
		return nil, refuse("cannot be initialized")
	}
	for _, kind := range contextKinds {
		attributes := []int32{
			eglContextMajorVersion, int32(kind.major), eglContextMinorVersion, int32(kind.minor),
			eglContextProfileMask, eglContextCoreProfile, eglContextFlags, eglContextDebugBit,
		}
		if kind.reportsResets {
			attributes = append(attributes, eglResetNotification, eglLoseContextOnReset)
		}
		attributes = append(attributes, eglNone)
		// With no config and no surface: scenes render to framebuffer objects only.
		w.context = egl.createContext(w.display, 0, 0, &attributes[0])
		if w.context != 0 {
			break
		}
	}
	if w.context == 0 || !egl.makeCurrent(w.display, 0, 0, w.context) {
		return nil, refuse("gives no core context")
	}
	return w, nil
}

func (w eglWindow) procAddress(name string) unsafe.Pointer { return w.getProcAddress(name) }

func (w eglWindow) close() {
	w.makeCurrent(w.display, 0, 0, 0)
	w.destroyContext(w.display, w.context)
}
