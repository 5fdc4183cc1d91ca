package tracker

import (
	"cmp"

	"github.com/glcheck/glcheck/scene/apitrace/internal/tracefile"
)

// This file follows GLX, EGL and WGL: configurations, contexts and what is current.

// A feature is a property of a window's buffers, or of a context.
type feature int

const (
	unknownFeature feature = iota
	alphaBits
	depthBits
	stencilBits
	sampleCount
	srgbCapable
	colorSpace
	surfaceWidth
	surfaceHeight
	majorVersion
	minorVersion
	profileMask
	noError
	featureCount
)

// A system maps the attribute names of one window system, such as GLX_DEPTH_SIZE, to features.
type system struct {
	features map[int]feature
	end      int // the value that ends a list of attributes
}

var (
	glx = &system{features: map[int]feature{
		11: alphaBits, 12: depthBits, 13: stencilBits, 100001: sampleCount, 0x20B2: srgbCapable, 0x8041: surfaceWidth, 0x8040: surfaceHeight,
		0x2091: majorVersion, 0x2092: minorVersion, 0x9126: profileMask, 0x31B3: noError,
	}}
	egl = &system{end: 0x3038, features: map[int]feature{
		0x3021: alphaBits, 0x3025: depthBits, 0x3026: stencilBits, 0x3031: sampleCount, 0x309D: colorSpace, 0x3057: surfaceWidth, 0x3056: surfaceHeight,
		0x3098: majorVersion, 0x30FB: minorVersion, 0x30FD: profileMask, 0x31B3: noError,
	}}
	wgl = &system{features: map[int]feature{
		0x201B: alphaBits, 0x2022: depthBits, 0x2023: stencilBits, 0x2042: sampleCount, 0x20A9: srgbCapable,
		0x2091: majorVersion, 0x2092: minorVersion, 0x9126: profileMask, 0x31B3: noError,
	}}
)

// attributes holds the features that a list names.
type attributes struct {
	values [featureCount]int
	given  [featureCount]bool
}

func (a *attributes) set(f feature, value int) { a.values[f], a.given[f] = max(value, 0), true }

func (s *system) parse(list []int) (a attributes) {
	for i := 0; i+1 < len(list) && list[i] != s.end; i += 2 {
		a.set(s.features[list[i]], list[i+1])
	}
	return a
}

// A config is a GLXFBConfig, a visual, an EGLConfig or a pixel format. A trace shows the
// least that the program asked for, and whatever it queried.
type config struct {
	requested *attributes // nil if it was not chosen by attributes
	reported  attributes
}

// get returns a feature as far as it is known, or else the value that most windows have.
func (c *config) get(f feature, usual int) int {
	switch {
	case c.reported.given[f]:
		return c.reported.values[f]
	case c.requested == nil:
		return usual
	case c.requested.values[f] == 0:
		return 0
	}
	return max(c.requested.values[f], usual)
}

// A configKey identifies a config. The kinds of id are separate namespaces.
type configKey struct {
	kind configKind
	id   handle
}

type configKind int

const (
	byPointer configKind = iota
	byVisual
	byPixelFormat
	byDeviceContext
)

func (t *Tracker) configOf(kind configKind, id handle) *config {
	key := configKey{kind, id}
	if t.configs[key] == nil {
		t.configs[key] = &config{}
	}
	return t.configs[key]
}

// visualID reads a pointer to an XVisualInfo.
func visualID(info tracefile.Value) handle { return handle(info.Item(0).Item(1).Int()) }

func (t *Tracker) chooseConfigs(kind configKind, requested attributes, configs tracefile.Value) {
	for _, id := range configs.Items {
		t.configOf(kind, handle(id.Int())).requested = &requested
	}
}

// chooseVisual reads a list in which some attributes have no value.
func (t *Tracker) chooseVisual(a *args) {
	const useGL, rgba, doubleBuffer, stereo = 1, 4, 5, 6
	var pairs []int
	for _, n := range a.skip(2).ints() {
		if len(pairs)%2 == 1 || n != useGL && n != rgba && n != doubleBuffer && n != stereo {
			pairs = append(pairs, n)
		}
	}
	t.configOf(byVisual, visualID(t.call.Result)).requested = new(glx.parse(pairs))
}

// describePixelFormat reads a pointer to a PIXELFORMATDESCRIPTOR.
func describePixelFormat(descriptor tracefile.Value, into *attributes) {
	const alphaMember, depthMember, stencilMember = 11, 18, 19
	if members := descriptor.Item(0); members.Items != nil {
		into.set(alphaBits, toInt(members.Item(alphaMember)))
		into.set(depthBits, toInt(members.Item(depthMember)))
		into.set(stencilBits, toInt(members.Item(stencilMember)))
	}
}

func (t *Tracker) createContext(config *config, sharer handle, wanted attributes) {
	const coreProfileBit, esProfileBit = 1, 4
	if id := handle(t.call.Result.Int()); id != 0 {
		c := newContext(config, t.contexts[sharer])
		hasProfiles := 10*wanted.values[majorVersion]+wanted.values[minorVersion] >= 32
		c.isCore = hasProfiles && cmp.Or(wanted.values[profileMask], coreProfileBit) == coreProfileBit
		c.reportsNoErrors = wanted.values[noError] != 0
		if wanted.values[profileMask] == esProfileBit {
			c.becomeES()
		}
		t.contexts[id] = c
	}
}

func (t *Tracker) makeCurrent(draw, read, id handle) {
	switch {
	case t.call.Result.Int() == 0:
		return
	case id == 0:
		delete(t.current, t.call.Thread)
		return
	case t.contexts[id] == nil: // the trace has been trimmed, or an extension made it
		t.contexts[id] = newContext(&config{}, nil)
	}
	t.context = t.contexts[id]
	t.current[t.call.Thread] = t.context
	t.drawWindow, t.readWindow = t.windowOf(draw, t.config), t.windowOf(read, t.config)
	if w := t.drawWindow; w != nil && !t.hasViewport && w.width > 0 {
		t.setViewport(0, 0, w.width, w.height)
		t.scissor = t.viewport
	}
	t.sizingCall = t.call.Number + 1
}

// createSurface serves the functions that make a window or a pixel buffer from a configuration.
func (t *Tracker) createSurface(config *config, wanted attributes) {
	const eglSRGB = 0x3089
	id := handle(t.call.Result.Int())
	delete(t.windows, id)
	if w := t.windowOf(id, config); w != nil {
		w.isSRGB = wanted.values[colorSpace] == eglSRGB
		w.reportedSize = [2]int{wanted.values[surfaceWidth], wanted.values[surfaceHeight]}
	}
}

func init() {
	on("glXChooseFBConfig glXChooseFBConfigSGIX", func(t *Tracker, a *args) { t.chooseConfigs(byPointer, glx.parse(a.skip(2).ints()), t.call.Result) })
	on("glXChooseVisual", (*Tracker).chooseVisual)
	on("glXGetFBConfigAttrib glXGetFBConfigAttribSGIX", func(t *Tracker, a *args) {
		if t.call.Result.Int() == 0 {
			t.configOf(byPointer, a.skip(1).handle()).reported.set(glx.features[a.int()], a.int())
		}
	})
	on("glXGetConfig", func(t *Tracker, a *args) {
		if t.call.Result.Int() == 0 {
			t.configOf(byVisual, visualID(a.skip(1).value())).reported.set(glx.features[a.int()], a.int())
		}
	})
	on("glXGetVisualFromFBConfig glXGetVisualFromFBConfigSGIX", func(t *Tracker, a *args) {
		t.configs[configKey{byVisual, visualID(t.call.Result)}] = t.configOf(byPointer, a.skip(1).handle())
	})
	on("glXCreateContext", func(t *Tracker, a *args) {
		t.createContext(t.configOf(byVisual, visualID(a.skip(1).value())), a.handle(), attributes{})
	})
	on("glXCreateNewContext glXCreateContextWithConfigSGIX", func(t *Tracker, a *args) {
		t.createContext(t.configOf(byPointer, a.skip(1).handle()), a.skip(1).handle(), attributes{})
	})
	on("glXCreateContextAttribsARB", func(t *Tracker, a *args) {
		t.createContext(t.configOf(byPointer, a.skip(1).handle()), a.handle(), glx.parse(a.skip(1).ints()))
	})
	on("glXCreateWindow glXCreatePixmap", func(t *Tracker, a *args) { t.createSurface(t.configOf(byPointer, a.skip(1).handle()), attributes{}) })
	on("glXCreatePbuffer", func(t *Tracker, a *args) {
		t.createSurface(t.configOf(byPointer, a.skip(1).handle()), glx.parse(a.ints()))
	})
	on("glXMakeCurrent", func(t *Tracker, a *args) {
		drawable := a.skip(1).handle()
		t.makeCurrent(drawable, drawable, a.handle())
	})
	on("glXMakeContextCurrent glXMakeCurrentReadSGI eglMakeCurrent", func(t *Tracker, a *args) { t.makeCurrent(a.skip(1).handle(), a.handle(), a.handle()) })
	on("glXDestroyContext eglDestroyContext wglDeleteContext", func(t *Tracker, a *args) { delete(t.contexts, handle(a.last().Int())) })
	on("glXDestroyWindow glXDestroyPixmap glXDestroyPbuffer eglDestroySurface", func(t *Tracker, a *args) { delete(t.windows, a.skip(1).handle()) })
	on("glXSwapBuffers glXSwapBuffersMscOML eglSwapBuffers eglSwapBuffersWithDamage", func(t *Tracker, a *args) { t.swap(a.skip(1).handle()) })
	on("glXWaitGL eglWaitGL eglWaitClient", func(t *Tracker, _ *args) { t.finish() })
}

func init() {
	on("eglChooseConfig", func(t *Tracker, a *args) { t.chooseConfigs(byPointer, egl.parse(a.skip(1).ints()), a.value()) })
	on("eglGetConfigAttrib", func(t *Tracker, a *args) {
		if t.call.Result.Int() != 0 {
			t.configOf(byPointer, a.skip(1).handle()).reported.set(egl.features[a.int()], a.int())
		}
	})
	on("eglCreateContext", func(t *Tracker, a *args) {
		t.createContext(t.configOf(byPointer, a.skip(1).handle()), a.handle(), egl.parse(a.ints()))
		if c := t.contexts[handle(t.call.Result.Int())]; c != nil {
			c.isCore = false // it may be OpenGL ES, which allows what the core profile does not; glGetString will tell
		}
	})
	on("eglCreateWindowSurface eglCreatePlatformWindowSurface eglCreatePixmapSurface eglCreatePlatformPixmapSurface eglCreatePbufferSurface",
		func(t *Tracker, a *args) {
			config := t.configOf(byPointer, a.skip(1).handle())
			config.reported.set(srgbCapable, 0) // in EGL, the surface decides
			t.createSurface(config, egl.parse(a.skip(len(a.rest)-1).ints()))
		})
	on("eglQuerySurface", func(t *Tracker, a *args) {
		w, f := t.windows[a.skip(1).handle()], egl.features[a.int()]
		if w != nil && (f == surfaceWidth || f == surfaceHeight) {
			w.reportedSize[f-surfaceWidth] = a.int()
		}
	})
	on("eglSurfaceAttrib", func(t *Tracker, a *args) {
		const swapBehavior, preserved = 0x3093, 0x3094
		if w := t.windows[a.skip(1).handle()]; w != nil && a.int() == swapBehavior {
			w.isPreserved = a.int() == preserved
		}
	})
	on("eglReleaseThread", func(t *Tracker, _ *args) { delete(t.current, t.call.Thread) })
}

func init() {
	on("wglChoosePixelFormat", func(t *Tracker, a *args) {
		config := t.configOf(byPixelFormat, handle(t.call.Result.Int()))
		config.requested = &attributes{}
		describePixelFormat(a.last(), config.requested)
	})
	on("wglChoosePixelFormatARB wglChoosePixelFormatEXT", func(t *Tracker, a *args) {
		t.chooseConfigs(byPixelFormat, wgl.parse(a.skip(1).ints()), a.skip(2).value())
	})
	on("wglDescribePixelFormat", func(t *Tracker, a *args) {
		config := t.configOf(byPixelFormat, a.skip(1).handle())
		describePixelFormat(a.last(), &config.reported)
	})
	on("wglGetPixelFormatAttribivARB wglGetPixelFormatAttribivEXT", func(t *Tracker, a *args) {
		config, names, values := t.configOf(byPixelFormat, a.skip(1).handle()), a.skip(2).ints(), a.ints()
		for i := range min(len(names), len(values)) {
			config.reported.set(wgl.features[names[i]], values[i])
		}
	})
	on("wglSetPixelFormat", func(t *Tracker, a *args) {
		device := a.handle()
		t.configs[configKey{byDeviceContext, device}] = t.configOf(byPixelFormat, a.handle())
	})
	on("wglCreateContext", func(t *Tracker, a *args) { t.createContext(t.configOf(byDeviceContext, a.handle()), 0, attributes{}) })
	on("wglCreateContextAttribsARB", func(t *Tracker, a *args) {
		t.createContext(t.configOf(byDeviceContext, a.handle()), a.handle(), wgl.parse(a.ints()))
	})
	on("wglShareLists", func(t *Tracker, a *args) {
		if first, second := t.contexts[a.handle()], t.contexts[a.handle()]; first != nil && second != nil && t.call.Result.Int() != 0 {
			second.shared = first.shared
		}
	})
	on("wglMakeCurrent", func(t *Tracker, a *args) {
		device := a.handle()
		t.makeCurrent(device, device, a.handle())
	})
	on("wglMakeContextCurrentARB wglMakeContextCurrentEXT", func(t *Tracker, a *args) { t.makeCurrent(a.handle(), a.handle(), a.handle()) })
	on("wglSwapBuffers wglSwapLayerBuffers", func(t *Tracker, a *args) { t.swap(a.handle()) })
}
