package tracker

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A handler follows one function. It takes its arguments in order.
type handler func(*Tracker, *args)

// handlers is the table of functions. Each file adds those of its subject.
var handlers = map[string]handler{}

// Functions returns the names in the table, sorted.
func Functions() []string { return slices.Sorted(maps.Keys(handlers)) }

// on registers a handler for each function in a space-separated list.
func on(names string, h handler) {
	for name := range strings.FieldsSeq(names) {
		if handlers[name] != nil {
			panic("two handlers for " + name)
		}
		handlers[name] = h
	}
}

// onObject registers a handler for functions whose first arguments select an object. The function object reads
// those arguments.
func onObject[T any](names string, object func(*Tracker, *args) T, h func(*Tracker, T, *args)) {
	on(names, func(t *Tracker, a *args) { h(t, object(t, a), a) })
}

// lookUp returns the handler of a function, or nil. An extension's function shares the handler of the
// core's, unless it has its own: those of EXT_direct_state_access often take other arguments.
func lookUp(name string) handler {
	if h := handlers[name]; h != nil {
		return h
	}
	for _, suffix := range []string{"ARB", "EXT", "KHR", "OES"} {
		if core, ok := strings.CutSuffix(name, suffix); ok && handlers[core] != nil {
			return handlers[core]
		}
	}
	switch {
	case isQuery(name), noEffect.MatchString(name):
		return ignore
	case drawing.MatchString(name):
		return func(t *Tracker, _ *args) {
			t.guardWrites(t.drawWrites, func() { t.gap("this way to draw is not understood") })
		}
	case windowSystem.MatchString(name) && !windowSystemWork.MatchString(name):
		return ignore
	}
	return nil
}

func ignore(*Tracker, *args) {}

// isQuery reports whether a function only asks for something.
func isQuery(name string) bool {
	return strings.HasPrefix(name, "glGet") || strings.HasPrefix(name, "glIs") || strings.HasPrefix(name, "glCheck")
}

var (
	// noEffect matches hints, tools' markers, and state that only fixed-function drawing or a gap would read.
	noEffect = regexp.MustCompile(`^gl(Flush$|Hint|Validate|DebugMessage|ObjectPtrLabel|StringMarker|FrameTerminator|InsertEventMarker|` +
		`ReleaseShaderCompiler|MaxShaderCompilerThreads|ProgramParameteri|ProgramBinary|WaitSync|(Un)?[lL]ockArrays|` +
		`PrioritizeTextures|AreTexturesResident|PatchParameter|TransformFeedbackVaryings|` +
		`Light|Material|MultiTex(Env|Gen)|ColorMaterial|Fog[fi]|TexEnv|TexGen|ClipPlane|LineStipple|PolygonStipple|EdgeFlag|Index|ClearIndex|ClearAccum|` +
		`RasterPos|WindowPos|PixelZoom|Map[12]|MapGrid|GenLists|DeleteLists|ListBase)`)

	drawing = regexp.MustCompile(`^gl((Multi)?Draw(Mesh|TransformFeedback|Pixels|Tex)|CallList|Bitmap|CopyPixels|Accum|Eval(Mesh|Point)|DispatchCompute)`)

	windowSystem     = regexp.MustCompile(`^(glX|egl|wgl)`)
	windowSystemWork = regexp.MustCompile(`BindTexImage|Copy|Blit|DXLock`)

	// unlisted matches what runs at once while a display list is compiled (OpenGL 4.6 compatibility, section 21.4.1).
	unlisted = regexp.MustCompile(`^gl(EndList|Gen[A-Z]|Create|Delete|Finish|PixelStore|ReadPixels|BindVertexArray|BindFramebuffer)|` +
		`Buffer(Data|SubData|Storage|Range|Base)|(Bind|[mM]ap)Buffer|Pointer|ClientState|AttribArray|Shader|LinkProgram`)
)

// isListed reports whether a display list would record a function.
func isListed(name string) bool { return !isQuery(name) && !unlisted.MatchString(name) }
