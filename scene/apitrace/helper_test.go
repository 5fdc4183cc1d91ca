package apitrace_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracetest"
)

// An app writes the trace of an imaginary program.
type app struct {
	*tracetest.Writer
	names int // of shaders and programs
}

type pointer = tracetest.Pointer

const (
	display, config, drawable, firstContext pointer = 0x10, 0x20, 0x30, 0x40

	side = 4 // of the window
)

// Colours as the words of rgba8.
const (
	red, green, blue, white, black = 0xFF0000FF, 0xFF00FF00, 0xFFFF0000, 0xFFFFFFFF, 0xFF000000
)

// compatibilityApp opens a window through GLX.
func compatibilityApp() *app {
	a := &app{Writer: tracetest.New(6)}
	a.Returns(firstContext, "glXCreateNewContext", display, config, 0, nil, true)
	a.makeCurrent(firstContext)
	return a
}

// coreApp does the same for the core profile, and binds a vertex array.
func coreApp() *app {
	a := compatibilityApp()
	a.Returns("4.6 (Core Profile)", "glGetString", gl.VERSION)
	a.Call("glGenVertexArrays", 1, []int{1})
	a.Call("glBindVertexArray", 1)
	return a
}

func (a *app) makeCurrent(context pointer) {
	a.Returns(true, "glXMakeCurrent", display, drawable, context)
	a.Fake("glViewport", 0, 0, side, side)
	a.Fake("glScissor", 0, 0, side, side)
}

func (a *app) swap() { a.Call("glXSwapBuffers", display, drawable) }

func (a *app) clear(r, g, b float64) {
	a.Call("glClearColor", r, g, b, 1.0)
	a.Call("glClear", gl.COLOR_BUFFER_BIT)
}

// program links and uses shaders, which are given as a stage and a source each.
func (a *app) program(shaders ...any) int {
	a.names++
	program := a.names
	a.Returns(program, "glCreateProgram")
	for pair := range slices.Chunk(shaders, 2) {
		a.names++
		a.Returns(a.names, "glCreateShader", pair[0])
		a.Call("glShaderSource", a.names, 1, pair[1:], nil)
		a.Call("glCompileShader", a.names)
		a.Call("glAttachShader", program, a.names)
		a.Call("glDeleteShader", a.names)
	}
	a.Call("glLinkProgram", program)
	a.Call("glUseProgram", program)
	return program
}

const wholeWindow = `#version 450
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`

// painter uses a program that gives each pixel the value of an expression.
func (a *app) painter(declarations, color string) int {
	return a.program(gl.VERTEX_SHADER, wholeWindow, gl.FRAGMENT_SHADER, fmt.Sprintf("#version 450\n%s\nout vec4 color;\nvoid main() { color = %s; }", declarations, color))
}

func (a *app) paint() { a.Call("glDrawArrays", gl.TRIANGLES, 0, 3) }

func (a *app) compute(declarations, body string) {
	a.program(gl.COMPUTE_SHADER, fmt.Sprintf("#version 450\nlayout(local_size_x = 1) in;\n%s\nvoid main() { %s }", declarations, body))
}

func (a *app) dispatch() { a.Call("glDispatchCompute", 1, 1, 1) }

func (a *app) buffer(id int, content any) {
	data := blob(content)
	a.Call("glCreateBuffers", 1, []int{id})
	a.Call("glNamedBufferData", id, len(data), data, gl.STATIC_DRAW)
}

func (a *app) texture(id, target int) {
	a.Call("glGenTextures", 1, []int{id})
	a.Call("glBindTexture", target, id)
}

// level defines a square image of one colour.
func (a *app) level(target, level, size int, color uint32) {
	a.Call("glTexImage2D", target, level, gl.RGBA, size, size, 0, gl.RGBA, gl.UNSIGNED_BYTE, blob(slices.Repeat([]uint32{color}, size*size)))
}

// probe reads a pixel.
func (a *app) probe(x, y int) {
	a.Call("glReadPixels", x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pointer(0x99))
}

func (a *app) readBuffer(id, size int) int {
	return a.Call("glGetNamedBufferSubData", id, 0, size, pointer(0x99))
}

func blob(content any) []byte {
	data, err := binary.Append(nil, binary.LittleEndian, content)
	if err != nil {
		panic(err)
	}
	return data
}

func importAll(file []byte) (frames []*apitrace.Frame, err error) {
	importer, err := apitrace.NewImporter(bytes.NewReader(file), "app.trace")
	for err == nil {
		var frame *apitrace.Frame
		if frame, err = importer.Next(); err == nil {
			frames = append(frames, frame)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return frames, err
}

// An outcome is what the importer and the reference make of a trace.
type outcome struct {
	frames  []*apitrace.Frame
	scene   *scene.Scene
	content map[string]scene.Words

	// remarks has a line for each gap, warning and hazard.
	remarks []string
}

func (a *app) run(t *testing.T) *outcome {
	t.Helper()
	frames, err := importAll(a.File())
	if err != nil {
		t.Fatal(err)
	}
	o := &outcome{frames: frames, scene: apitrace.Join(frames...)}
	for _, frame := range frames {
		for _, gap := range frame.Gaps {
			o.remarks = append(o.remarks, fmt.Sprintf("gap: %s: %s %v", gap.Origin.Name, gap.Reason, gap.Writes))
		}
		for _, warning := range frame.Warnings {
			o.remarks = append(o.remarks, "warning: "+warning.Message)
		}
	}
	if len(o.scene.Steps) == 0 {
		return o
	}
	if err := o.scene.Validate(); err != nil {
		t.Fatal(err)
	}
	plan, err := reference.Compile(o.scene, nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := plan.Run(t.Context(), reference.Options{Profile: o.scene.DefaultProfile(), Hazards: true})
	if err != nil {
		t.Fatal(err)
	}
	o.content = result.Capture.Resources
	for _, hazard := range result.Hazards {
		o.remarks = append(o.remarks, fmt.Sprintf("hazard: %s: %s", hazard.Rule, hazard.Message))
	}
	return o
}

// results returns the words of all results, in order.
func (o *outcome) results() (words []uint32) {
	for _, frame := range o.frames {
		for _, name := range frame.Results {
			words = append(words, o.content[name]...)
		}
	}
	return words
}

// expect checks the remarks, each of which must contain the text that is wanted of it.
func (o *outcome) expect(t *testing.T, remarks ...string) *outcome {
	t.Helper()
	if !slices.EqualFunc(o.remarks, remarks, strings.Contains) {
		t.Errorf("got remarks\n\t%s\nwant\n\t%s", strings.Join(o.remarks, "\n\t"), strings.Join(remarks, "\n\t"))
	}
	return o
}

// An example is a program, with the words that it reads back and the remarks that it earns.
type example struct {
	name    string
	start   func() *app // nil means coreApp
	calls   func(*app)
	want    []uint32
	remarks []string
}

func (e example) app() *app {
	a := coreApp()
	if e.start != nil {
		a = e.start()
	}
	e.calls(a)
	return a
}

func runExamples(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			got := e.app().run(t).expect(t, e.remarks...).results()
			if e.want != nil && !slices.Equal(got, e.want) {
				t.Errorf("got %08x, want %08x", got, e.want)
			}
		})
	}
}
