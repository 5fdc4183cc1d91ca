package apitrace_test

import (
	"testing"

	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
)

// leftHalf is a quad, counterclockwise.
var leftHalf = []float32{-1, -1, 0, -1, 0, 1, -1, 1}

func (a *app) probeHalves() {
	a.probe(0, 2)
	a.probe(3, 2)
}

// tinter uses a program that takes positions at location 0 and colours at location 1.
func (a *app) tinter() {
	a.clear(0, 0, 0)
	a.program(gl.VERTEX_SHADER, `#version 450
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 tint;
flat out vec4 shade;
void main() { gl_Position = position; shade = tint; }`,
		gl.FRAGMENT_SHADER, "#version 450\nflat in vec4 shade;\nout vec4 color;\nvoid main() { color = shade; }")
}

func (a *app) clientPositions() {
	a.Call("glEnableVertexAttribArray", 0)
	a.Fake("glVertexAttribPointer", 0, 2, gl.FLOAT, false, 0, blob(leftHalf))
}

// countSamples paints under a query, with a scissor of some width.
func (a *app) countSamples(width int) {
	a.Call("glGenQueries", 1, []int{1})
	a.painter("", "vec4(1)")
	a.Call("glEnable", gl.SCISSOR_TEST)
	a.Call("glScissor", 0, 0, width, 1)
	a.Call("glBeginQuery", gl.SAMPLES_PASSED, 1)
	a.paint()
	a.paint()
	a.Call("glEndQuery", gl.SAMPLES_PASSED)
	a.Call("glDisable", gl.SCISSOR_TEST)
}

func (a *app) clearIfVisible() {
	a.clear(1, 0, 0)
	a.Call("glBeginConditionalRender", 1, gl.QUERY_WAIT)
	a.clear(0, 1, 0)
	a.Call("glEndConditionalRender")
	a.probe(0, 0)
}

func (a *app) separable(stage int, source string) int {
	a.names++
	a.Returns(a.names, "glCreateShaderProgramv", stage, 1, []string{"#version 450\n" + source})
	return a.names
}

var drawExamples = []example{
	{name: "a quad takes its last vertex's colour", start: compatibilityApp, want: []uint32{blue, blue, black}, calls: func(a *app) {
		a.tinter()
		a.clientPositions()
		a.Call("glEnable", gl.CULL_FACE)
		a.Call("glEnableVertexAttribArray", 1)
		a.Fake("glVertexAttribPointer", 1, gl.BGRA, gl.UNSIGNED_BYTE, true, 0, blob([]uint32{white, white, white, red}))
		a.Call("glDrawArrays", gl.QUADS, 0, 4)
		a.probe(1, 0)
		a.probeHalves()
	}},
	{name: "a polygon with indices in client memory", start: compatibilityApp, want: []uint32{green, black}, calls: func(a *app) {
		a.tinter()
		a.clientPositions()
		a.Call("glVertexAttrib4Nub", 1, 0, 255, 0, 255)
		a.Call("glDrawElements", gl.POLYGON, 4, gl.UNSIGNED_BYTE, []byte{3, 2, 1, 0})
		a.probeHalves()
	}},
	{name: "instances that the trace lacks", start: compatibilityApp, remarks: []string{"lacks some instances"}, calls: func(a *app) {
		a.tinter()
		a.clientPositions()
		a.Call("glVertexAttribDivisor", 0, 1)
		a.Call("glDrawArraysInstanced", gl.TRIANGLES, 0, 3, 4)
		a.Call("glDrawArraysInstanced", gl.TRIANGLES, 0, 3, 5)
	}},
	{name: "samplers of two types on one unit", remarks: []string{"(glDrawArrays) raises GL_INVALID_OPERATION"}, calls: func(a *app) {
		a.painter("layout(binding = 1) uniform sampler2D a;\nlayout(binding = 1) uniform sampler3D b;", "texture(a, vec2(0)) + texture(b, vec3(0))")
		a.paint()
	}},
	{name: "doubles, and a stride of 0", want: []uint32{green, black}, calls: func(a *app) {
		a.tinter()
		a.buffer(1, []float64{-1, -1, 0, -1, 0, 1, -1, 1})
		a.buffer(2, []uint32{green, red, red, red})
		a.Call("glBindVertexBuffers", 0, 2, []int{1, 2}, []int{0, 0}, []int{16, 0})
		a.Call("glVertexAttribFormat", 0, 2, gl.DOUBLE, false, 0)
		a.Call("glVertexArrayAttribFormat", 1, 1, 4, gl.UNSIGNED_BYTE, true, 0)
		a.Call("glEnableVertexArrayAttrib", 1, 0)
		a.Call("glEnableVertexArrayAttrib", 1, 1)
		a.Call("glDrawArrays", gl.TRIANGLE_FAN, 0, 4)
		a.probeHalves()
	}},
	{name: "built-in matrices, attributes and varyings", start: compatibilityApp, want: []uint32{black, green}, calls: func(a *app) {
		a.clear(0, 0, 0)
		a.program(gl.VERTEX_SHADER, "void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color; }",
			gl.FRAGMENT_SHADER, "#version 450 compatibility\nvoid main() { gl_FragColor = gl_Color; }")
		a.Call("glMatrixMode", gl.PROJECTION)
		a.Call("glOrtho", 0.0, 4.0, 0.0, 4.0, -1.0, 1.0)
		a.Call("glMatrixMode", gl.MODELVIEW)
		a.Call("glTranslatef", 2.0, 0.0, 0.0)
		a.Call("glPushMatrix")
		a.Call("glScalef", 0.0, 0.0, 0.0)
		a.Call("glPopMatrix")
		a.Call("glColor3ub", 0, 255, 0)
		a.Call("glBegin", gl.QUAD_STRIP)
		for _, corner := range [][]int{{0, 0}, {0, 4}, {2, 0}, {2, 4}} {
			a.Call("glVertex2iv", corner)
		}
		a.Call("glEnd")
		a.probeHalves()
	}},
	{name: "GLSL ES, and a varying that is declared again", start: compatibilityApp, want: []uint32{green, blue}, calls: func(a *app) {
		a.program(gl.VERTEX_SHADER, wholeWindow, gl.FRAGMENT_SHADER, "#version 100\nprecision mediump float;\nvoid main() { gl_FragColor = vec4(0, 1, 0, 1); }")
		a.paint()
		a.probe(0, 0)
		a.program(gl.VERTEX_SHADER, "varying vec4 gl_TexCoord[2];\nvoid main() { gl_Position = gl_Vertex; gl_TexCoord[1] = gl_MultiTexCoord3; }",
			gl.FRAGMENT_SHADER, "void main() { gl_FragColor = gl_TexCoord[1]; }")
		a.Call("glMultiTexCoord3f", gl.TEXTURE3, 0.0, 0.0, 1.0)
		a.Call("glRecti", -1, -1, 1, 1)
		a.probe(0, 0)
	}},
	{name: "each draw of several has its gl_DrawID", want: []uint32{0xFF000001}, calls: func(a *app) {
		a.program(gl.VERTEX_SHADER, `#version 460
flat out int draw;
void main() { draw = gl_DrawID; gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`,
			gl.FRAGMENT_SHADER, "#version 460\nflat in int draw;\nout vec4 color;\nvoid main() { color = vec4(draw / 255.0, 0, 0, 1); }")
		a.Call("glMultiDrawArrays", gl.TRIANGLES, []int{0, 0, 0}, []int{3, 3, 0}, 3)
		a.probe(0, 0)
	}},
	{name: "uniforms by location", want: []uint32{0xFFFF00FF, 0xFF00FF00}, calls: func(a *app) {
		p := a.painter("uniform float w[3] = float[](1, 0, 0);\nlayout(location = 9) uniform mat2x3 m;", "vec4(vec3(w[0], w[1], w[2]) + m[1], 1)")
		a.Returns(5, "glGetUniformLocation", p, "w[1]")
		a.Call("glUniform1f", 6, 1.0)
		a.paint()
		a.probe(0, 0)
		a.Call("glProgramUniformMatrix2x3fv", p, 9, 1, true, []float32{0, -1, 0, 1, 0, -1})
		a.paint()
		a.probe(0, 0)
	}},
	{name: "a uniform of the wrong type", want: []uint32{0}, remarks: []string{"(glUniform1i) raises GL_INVALID_OPERATION"}, calls: func(a *app) {
		a.painter("layout(location = 0) uniform float level;", "vec4(level)")
		a.Call("glUniform1i", 0, 1)
		a.paint()
		a.probe(0, 0)
	}},
	{name: "a location that was guessed", remarks: []string{"the program never asked which that is [window-0"}, calls: func(a *app) {
		a.painter("uniform float a, b;", "vec4(a + b)")
		a.Call("glUniform1f", 1, 1.0)
		a.paint()
	}},
	{name: "a block's binding", want: []uint32{green}, calls: func(a *app) {
		p := a.painter("uniform Unused { float u; };\nuniform Tint { vec2 c; };", "vec4(c, 0, 1)")
		a.buffer(1, []float32{0, 1, 9, 9})
		a.Returns(7, "glGetUniformBlockIndex", p, "Tint")
		a.Call("glUniformBlockBinding", p, 7, 3)
		a.Call("glBindBufferBase", gl.UNIFORM_BUFFER, 3, 1)
		a.paint()
		a.probe(0, 0)
	}},
	{name: "the programs of a pipeline have their own uniforms", want: []uint32{0xFF00FFFF}, calls: func(a *app) {
		vertex := a.separable(gl.VERTEX_SHADER, `layout(location = 0) uniform float level;
layout(location = 1) out float sent;
out gl_PerVertex { vec4 gl_Position; };
void main() { sent = level; gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`)
		fragment := a.separable(gl.FRAGMENT_SHADER, `layout(location = 0) uniform int level;
layout(location = 1) in float received;
out vec4 color;
void main() { color = vec4(received * 2, level - 2, 0, 1); }`)
		a.Call("glCreateProgramPipelines", 1, []int{1})
		a.Call("glUseProgramStages", 1, gl.VERTEX_SHADER_BIT, vertex)
		a.Call("glUseProgramStages", 1, gl.FRAGMENT_SHADER_BIT, fragment)
		a.Call("glBindProgramPipeline", 1)
		a.Call("glActiveShaderProgram", 1, fragment)
		a.Call("glUniform1i", 0, 3)
		a.Call("glProgramUniform1f", vertex, 0, 0.75)
		a.paint()
		a.probe(0, 0)
	}},
	{name: "a link that fails leaves the program in use", want: []uint32{white}, calls: func(a *app) {
		p := a.painter("", "vec4(1)")
		a.Call("glDetachShader", p, p+1)
		a.Call("glLinkProgram", p)
		a.Call("glGetProgramiv", p, gl.LINK_STATUS, []int{0})
		a.paint()
		a.probe(0, 0)
	}},
	{name: "blending, masks and stencil", want: []uint32{0xFF00FFFF, red}, calls: func(a *app) {
		a.Call("glClear", gl.STENCIL_BUFFER_BIT)
		a.clear(1, 0, 0)
		a.Call("glEnable", gl.SCISSOR_TEST)
		a.Call("glScissor", 0, 0, 2, 4)
		a.Call("glClearBufferiv", gl.STENCIL, 0, []int{3})
		a.Call("glDisable", gl.SCISSOR_TEST)
		a.Call("glEnable", gl.STENCIL_TEST)
		a.Call("glStencilFuncSeparate", gl.FRONT, gl.EQUAL, 3, -1)
		a.Call("glEnablei", gl.BLEND, 0)
		a.Call("glBlendFunc", gl.ONE, gl.ONE)
		a.Call("glColorMaski", 0, true, true, false, true)
		a.painter("", "vec4(0, 1, 1, 0)")
		a.paint()
		a.probeHalves()
	}},
	{name: "integers leave the window undefined", remarks: []string{"hazard: "}, calls: func(a *app) {
		a.clear(1, 0, 0)
		a.Call("glClearBufferiv", gl.COLOR, 0, []int{1, 2, 3, 4})
		a.probe(0, 0)
	}},
	{name: "a query counts several draws", want: []uint32{6, green}, calls: func(a *app) {
		a.countSamples(3)
		a.Call("glGetQueryObjectuiv", 1, gl.QUERY_RESULT, []int{6})
		a.clearIfVisible()
	}},
	{name: "a condition from an earlier frame", want: []uint32{red, green}, calls: func(a *app) {
		a.texture(1, gl.TEXTURE_2D)
		a.level(gl.TEXTURE_2D, 0, side, 0)
		a.renderTo(gl.TEXTURE_2D)
		for width := range 2 {
			a.countSamples(width)
			a.swap()
			a.clearIfVisible()
		}
	}},
	{name: "fixed functions", start: compatibilityApp, remarks: []string{"gap: glDrawArrays: it draws with fixed-function", "gap: glCallList", "gap: glPushAttrib: the call is not understood []"}, calls: func(a *app) {
		a.Call("glLightfv", gl.LIGHT0, gl.POSITION, []float32{0, 0, 1, 0})
		a.paint()
		a.Call("glNewList", 1, gl.COMPILE)
		a.paint()
		a.Call("glEndList")
		a.Call("glCallList", 1)
		a.Call("glPushAttrib", 1)
	}},
	{name: "state that scenes lack", remarks: []string{"polygon mode"}, calls: func(a *app) {
		a.painter("", "vec4(1)")
		a.Call("glPolygonMode", gl.FRONT_AND_BACK, gl.LINE)
		a.paint()
	}},
	{name: "transform feedback", want: []uint32{white}, remarks: []string{"gap: glDrawArrays: it captures vertices with transform feedback [buffer-1]"}, calls: func(a *app) {
		a.painter("", "vec4(1)")
		a.buffer(1, make([]uint32, 12))
		a.Call("glBindBufferBase", gl.TRANSFORM_FEEDBACK_BUFFER, 0, 1)
		a.Call("glBeginTransformFeedback", gl.TRIANGLES)
		a.paint()
		a.Call("glEndTransformFeedback")
		a.paint()
		a.probe(0, 0)
	}},
	{name: "a shader that does not compile", remarks: []string{"app.trace/shader-2:4:"}, calls: func(a *app) {
		a.compute("", "nothing();")
		a.dispatch()
	}},
}

func TestDraws(t *testing.T) { runExamples(t, drawExamples) }
