package repro

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/glcall"
	"github.com/glcheck/glcheck/scene"
)

// A writer collects the static data of a program and the body of its run function.
type writer struct {
	*Bug
	list       *glcall.List
	data, body strings.Builder

	taken       map[string]int // how often each identifier has been asked for
	names       map[*glcall.Variable]string
	labels      map[*glcall.Variable]string // a comment for the declaration
	memories    map[*glcall.Memory]string
	assignments map[string]string // the text that declares and assigns a variable, by its name
	sources     map[string]string // the variable of each shader's text

	programs map[string]*glcall.Program // by identity
	readings map[string][]glcall.Reading
}

func newWriter(bug *Bug) *writer {
	return &writer{
		Bug: bug, taken: map[string]int{}, names: map[*glcall.Variable]string{}, labels: map[*glcall.Variable]string{},
		memories: map[*glcall.Memory]string{}, assignments: map[string]string{}, sources: map[string]string{},
		programs: map[string]*glcall.Program{}, readings: map[string][]glcall.Reading{},
	}
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(&w.body, "    "+format+"\n", args...) }

func (w *writer) paragraph(comment string) {
	w.body.WriteByte('\n')
	w.line("/* %s */", commentText(comment))
}

// run writes the body of the function that runs the scene once.
func (w *writer) run() {
	if w.Patience > 0 {
		w.line("alarm(%d);", max(int(w.Patience.Seconds()), 1))
	}
	var err error
	w.list, err = glcall.Translate(w.Scene, w.link)
	if err != nil {
		w.line("cannot_run(%s);", quoted(err.Error()))
		return
	}
	w.prepare()
	w.steps()
	w.expectations()
	if w.Runs > 1 {
		w.paragraph("ready for another run")
		w.calls(w.list.Release())
		for _, memory := range slices.Sorted(maps.Values(w.memories)) {
			w.line("free(%s);", memory)
		}
	}
}

func (w *writer) prepare() {
	label := func(resource, text string) {
		if text != "" {
			w.labels[w.list.Object(resource)] = " /* " + commentText(text) + " */"
		}
	}
	for name, buffer := range w.Scene.Buffers {
		label(name, buffer.Label)
	}
	for name, m := range w.Scene.Images {
		label(name, m.Label)
	}
	w.calls(w.list.Prepare)
	w.body.WriteByte('\n')
	for _, name := range w.Scene.ImageNames() {
		if samples := w.Scene.Images[name].Samples; samples > 1 {
			w.line("require_samples(%s, %d);", w.names[w.list.Object(name)], samples)
		}
	}
	for _, f := range w.list.Framebuffers {
		w.line(`if (%s != GL_FRAMEBUFFER_COMPLETE) cannot_run("a framebuffer is incomplete");`, w.names[f.Status])
	}
	w.line(`if (glGetError() != GL_NO_ERROR && !wrong) cannot_run("the driver does not take the resources");`)
	w.line("glFinish();")
}

func (w *writer) steps() {
	for i, calls := range w.list.Steps {
		if len(calls) == 0 {
			continue
		}
		heading := w.Scene.StepName(i)
		if origin := w.Scene.Steps[i].Origin; origin != nil && origin.Group != "" {
			heading += ", in " + origin.Group
		}
		w.paragraph(heading)
		w.calls(calls)
		// With no attachments there is no texture to ask, and a driver may round the count up here too.
		if d := w.Scene.Steps[i].Draw; d != nil && d.Samples > 1 {
			w.line("{ GLint given = 0; glGetIntegerv(GL_SAMPLES, &given); if (given != %d) cannot_run(\"the driver lacks this sample count\"); }", d.Samples)
		}
		if legal := w.Errors[i]; len(legal) > 0 {
			w.line("expect_error(%s, %d, %s);", quoted(w.Scene.StepName(i)), len(legal), array("GLenum", legal, errorEnum))
		}
	}
}

func errorEnum(e scene.GLError) string {
	if e == scene.NoError {
		return "GL_NO_ERROR"
	}
	return enum(glcall.Enum("GL_" + strings.ToUpper(string(e))))
}
