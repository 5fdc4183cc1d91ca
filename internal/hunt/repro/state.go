package repro

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// set writes a call unless its piece of state is known to be that already.
// Initial is the call that a new context amounts to, or empty if that is unknown.
func (w *writer) set(piece, initial, format string, args ...any) {
	call := fmt.Sprintf(format, args...)
	if call == cmp.Or(w.state[piece], initial) {
		return
	}
	if w.state[piece] == "" && initial != "" {
		w.restore = append(w.restore, initial)
	}
	w.state[piece] = call
	w.line("%s", call)
}

// change is like set for a function whose arguments are all of one piece of state.
func (w *writer) change(function, initial, format string, args ...any) {
	if initial != "" {
		initial = function + "(" + initial + ");"
	}
	w.set(function, initial, function+"("+format+");", args...)
}

func (w *writer) enable(capability string, on bool) bool {
	call := func(on bool) string {
		if on {
			return "glEnable(GL_" + capability + ");"
		}
		return "glDisable(GL_" + capability + ");"
	}
	w.set(capability, call(capability == "MULTISAMPLE"), "%s", call(on))
	return on
}

func (w *writer) setState(s *scene.State, width, height int) {
	r := cmp.Or(s.Viewport, &scene.Rect{Width: width, Height: height})
	w.change("glViewport", "", "%d, %d, %d, %d", r.X, r.Y, r.Width, r.Height)
	if r := s.Scissor; w.enable("SCISSOR_TEST", r != nil) {
		w.change("glScissor", "", "%d, %d, %d, %d", r.X, r.Y, r.Width, r.Height)
	}
	if w.enable("CULL_FACE", s.Cull != "") {
		w.change("glCullFace", "", "%s", enum(s.Cull))
	}
	front := "GL_CCW"
	if s.Clockwise {
		front = "GL_CW"
	}
	w.change("glFrontFace", "GL_CCW", "%s", front)
	w.setMultisampleState(s)
	w.setDepthStencilState(s)
	if b := s.Blend; w.enable("BLEND", b != nil) {
		w.change("glBlendEquationSeparate", "GL_FUNC_ADD, GL_FUNC_ADD", "%s, %s", equation(b.Color.Equation), equation(b.Alpha.Equation))
		w.change("glBlendFuncSeparate", "", "%s, %s, %s, %s", enum(b.Color.Source), enum(b.Color.Destination), enum(b.Alpha.Source), enum(b.Alpha.Destination))
		w.change("glBlendColor", "0, 0, 0, 0", "%s", strings.Join(each(b.Constant[:], single), ", "))
	}
	written := each(s.MaskedChannels[:], func(masked bool) string { return boolean(!masked) })
	w.change("glColorMask", "GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE", "%s", strings.Join(written, ", "))
}

func equation(e scene.Equation) string {
	if e == scene.Min || e == scene.Max {
		return enum(e)
	}
	return enum("func_" + e)
}

func (w *writer) setMultisampleState(s *scene.State) {
	w.enable("MULTISAMPLE", !s.NoMultisample)
	w.enable("SAMPLE_ALPHA_TO_COVERAGE", s.AlphaToCoverage)
	w.enable("SAMPLE_ALPHA_TO_ONE", s.AlphaToOne)
	w.enable("SAMPLE_MASK", s.SampleMask)
	for word := range (w.mostSamples() + 31) / 32 {
		call := fmt.Sprintf("glSampleMaski(%d, 0x%%X);", word)
		w.set(call, fmt.Sprintf(call, ^uint32(0)), call, uint32(^s.ClearedSamples>>(32*word)))
	}
	if c := s.SampleCoverage; w.enable("SAMPLE_COVERAGE", c != nil) {
		w.change("glSampleCoverage", "", "%s, %s", single(c.Value), boolean(c.Invert))
	}
	w.enable("SAMPLE_SHADING", s.SampleShading > 0)
	w.change("glMinSampleShading", "0", "%s", single(s.SampleShading))
}

func (w *writer) mostSamples() (most int) {
	for _, step := range w.Scene.Steps {
		if step.Draw != nil {
			most = max(most, w.Scene.SampleCount(step.Draw))
		}
	}
	return most
}

func (w *writer) setDepthStencilState(s *scene.State) {
	if w.enable("DEPTH_TEST", s.DepthTest != "") {
		w.change("glDepthFunc", "", "%s", enum(s.DepthTest))
	}
	w.change("glDepthMask", "GL_TRUE", "%s", boolean(!s.NoDepthWrite))
	enabled := w.enable("STENCIL_TEST", s.Stencil != nil)
	for _, side := range []scene.Face{scene.Front, scene.Back} {
		face := scene.StencilFace{WriteMask: 0xFF}
		if enabled {
			face = map[scene.Face]scene.StencilFace{scene.Front: s.Stencil.Front, scene.Back: s.Stencil.Back}[side]
			w.set("stencil test "+string(side), "", "glStencilFuncSeparate(%s, %s, %d, 0x%X);", enum(side), enum(face.Test), face.Ref, face.Mask)
			w.set("stencil op "+string(side), "", "glStencilOpSeparate(%s, %s, %s, %s);", enum(side), enum(face.Fail), enum(face.DepthFail), enum(face.Pass))
		}
		call := "glStencilMaskSeparate(" + enum(side) + ", 0x%X);"
		w.set(call, fmt.Sprintf(call, 0xFF), call, face.WriteMask)
	}
}
