package tracker

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracefile"
)

// A handler follows one function. It takes its arguments in order.
type handler func(*Tracker, *args)

// handlers is the table of functions. Each file adds those of its subject.
var handlers = map[string]handler{}

// Functions returns the names in the table, sorted.
func Functions() []string { return slices.Sorted(maps.Keys(handlers)) }

// on gives a handler to the functions in a list that spaces separate.
func on(names string, h handler) {
	for name := range strings.FieldsSeq(names) {
		if handlers[name] != nil {
			panic("two handlers for " + name)
		}
		handlers[name] = h
	}
}

// onObject is for functions that edit an object, which their first arguments select.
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
	case isQuery(name), inert.MatchString(name):
		return ignore
	case drawing.MatchString(name):
		return func(t *Tracker, _ *args) {
			t.affecting(t.drawWrites, func() { t.gap("this way to draw is not understood") })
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
	// inert matches hints, tools' markers, and state that only fixed-function drawing or a gap would read.
	inert = regexp.MustCompile(`^gl(Flush$|Hint|Validate|DebugMessage|ObjectPtrLabel|StringMarker|FrameTerminator|InsertEventMarker|` +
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

// A handle is a pointer or an id of the window system.
type handle int64

// args hands out the arguments of a call in order. Those that a damaged trace lacks are null.
type args struct{ rest []tracefile.Value }

func (a *args) value() (v tracefile.Value) {
	if len(a.rest) > 0 {
		v, a.rest = a.rest[0], a.rest[1:]
	}
	return v
}

// last returns the final argument, for functions whose variants put another before it.
func (a *args) last() tracefile.Value {
	a.skip(len(a.rest) - 1)
	return a.value()
}

func (a *args) skip(count int) *args {
	a.rest = a.rest[min(max(count, 0), len(a.rest)):]
	return a
}

func (a *args) int() int       { return toInt(a.value()) }
func (a *args) enum() gl.Enum  { return gl.Enum(a.int()) }
func (a *args) bool() bool     { return a.int() != 0 }
func (a *args) float() float64 { return a.value().Float() }
func (a *args) handle() handle { return handle(a.value().Int()) }
func (a *args) text() string   { return string(a.value().Bytes) }

func (a *args) ints() []int {
	items := a.value().Items
	ints := make([]int, len(items))
	for i, item := range items {
		ints[i] = toInt(item)
	}
	return ints
}

// floats4 returns an array's first four numbers, padded with zeros.
func (a *args) floats4() (values [4]float64) {
	copy(values[:], a.value().Floats())
	return values
}

// toInt saturates far beyond any valid size, so that sums of arguments cannot overflow.
func toInt(v tracefile.Value) int { return int(min(max(v.Int(), -1<<40), 1<<40)) }

func oneOf(value gl.Enum, choices ...gl.Enum) bool { return slices.Contains(choices, value) }

// translate looks up an enumerant, and fails if it is none of a table's.
func translate[T any](t *Tracker, table map[gl.Enum]T, enum gl.Enum) T {
	value, ok := table[enum]
	if !ok {
		t.fail(gl.INVALID_ENUM, "%s is not allowed here", enum)
	}
	return value
}

// index checks the number of a binding point or the like.
func (t *Tracker) index(index, count int) int {
	t.require(0 <= index && index < count, gl.INVALID_VALUE, "an index is out of range")
	return index
}

func init() {
	on("glGetError", (*Tracker).getError)
}
