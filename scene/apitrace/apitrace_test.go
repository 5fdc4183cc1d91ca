package apitrace_test

import (
	"bytes"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/apitrace"
	"github.com/glcheck/glcheck/scene/apitrace/internal/gl"
	"github.com/glcheck/glcheck/scene/apitrace/internal/tracetest"
)

func sizeOf(m *scene.Image) [2]int { return [2]int{m.Width, m.Height} }

func TestWindowSystems(t *testing.T) {
	const eglDepthSize, eglSamples, eglNone, wglDepthBits, wglSamples = 0x3025, 0x3031, 0x3038, 0x2022, 0x2042
	for name, open := range map[string]func(*app) (swap string){
		"GLX": func(a *app) string {
			a.Returns([]pointer{config}, "glXChooseFBConfig", display, 0, []int{12, 1, 100001, 2, 0}, []int{1})
			a.Returns(0, "glXGetFBConfigAttrib", display, config, 100001, []int{4})
			a.Returns(firstContext, "glXCreateContextAttribsARB", display, config, nil, true, []int{0})
			a.Returns(true, "glXMakeContextCurrent", display, drawable, drawable, firstContext)
			return "glXSwapBuffers"
		},
		"GLX with a visual": func(a *app) string {
			visual := []any{tracetest.Struct{pointer(9), 33}}
			a.Returns(visual, "glXChooseVisual", display, 0, []int{4, 5, 12, 1, 100001, 4, 0})
			a.Returns(firstContext, "glXCreateContext", display, visual, nil, true)
			a.Returns(true, "glXMakeCurrent", display, drawable, firstContext)
			return "glXSwapBuffers"
		},
		"EGL": func(a *app) string {
			a.Returns(true, "eglChooseConfig", display, []int{eglDepthSize, 16, eglSamples, 4, eglNone}, []pointer{config}, 1, []int{1})
			a.Returns(drawable, "eglCreateWindowSurface", display, config, 5, nil)
			a.Returns(firstContext, "eglCreateContext", display, config, nil, nil)
			a.Returns(true, "eglMakeCurrent", display, drawable, drawable, firstContext)
			return "eglSwapBuffersWithDamageKHR"
		},
		"WGL": func(a *app) string {
			a.Returns(true, "wglChoosePixelFormatARB", display, []int{wglDepthBits, 24, wglSamples, 4, 0}, nil, 1, []int{7}, []int{1})
			a.Returns(true, "wglSetPixelFormat", display, 7, nil)
			a.Returns(firstContext, "wglCreateContext", display)
			a.Returns(true, "wglMakeCurrent", display, firstContext)
			return "wglSwapBuffers"
		},
	} {
		for _, version := range []int{5, 6} {
			a := &app{Writer: tracetest.New(version)}
			swap := open(a)
			a.Fake("glViewport", 0, 0, 3, 2)
			a.Call("glViewport", 0, 0, 1, 1)
			a.Call("glClear", gl.DEPTH_BUFFER_BIT|gl.STENCIL_BUFFER_BIT)
			a.clear(0, 0, 1)
			a.Call(swap, display, drawable)
			o := a.run(t).expect(t)
			window, depth := o.scene.Images["window-0"], o.scene.Images["window-depth-0"]
			if window.Samples != 4 || depth.Format != scene.Depth24 || !slices.Equal(o.results(), slices.Repeat([]uint32{0xFF0000}, 6)) {
				t.Errorf("%s, version %d: got %+v, %+v and %06x", name, version, window, depth, o.results())
			}
		}
	}
}

func TestAWindowChangesItsSize(t *testing.T) {
	a := coreApp()
	a.painter("", "vec4(1)")
	sizes := [][2]int{{4, 4}, {7, 5}, {2, 3}}
	for _, size := range sizes {
		a.Call("glViewport", 0, 0, 64, 64) // as for a shadow map, before its framebuffer is bound
		a.Call("glViewport", 0, 0, size[0], size[1])
		a.paint()
		a.swap()
	}
	a.swap()
	o := a.run(t).expect(t)
	for i, want := range [][2]int{{4, 4}, {7, 5}, {7, 5}} {
		name := o.frames[i].Results[0]
		painted := len(slices.DeleteFunc(o.content[name], func(texel uint32) bool { return texel == 0 }))
		if got := sizeOf(o.scene.Images[name]); got != want || painted != sizes[i][0]*sizes[i][1] {
			t.Errorf("%s is %v with %d pixels painted", name, got, painted)
		}
	}
	if last := o.frames[3]; last.Number != 4 || last.Results != nil {
		t.Errorf("a swap with nothing drawn gives %+v", last)
	}
}

func TestASwapLeavesTheBackBufferUndefined(t *testing.T) {
	a := coreApp()
	a.clear(0, 0, 0)
	a.swap()
	a.Call("glEnable", gl.BLEND)
	a.Call("glBlendFunc", gl.ONE, gl.ONE)
	a.painter("", "vec4(0.5)")
	a.paint()
	a.swap()
	a.run(t).expect(t, "hazard: ")
}

func TestSharedContexts(t *testing.T) {
	a := coreApp()
	a.Returns(pointer(0x41), "glXCreateNewContext", display, config, 0, firstContext, true)
	a.Returns(pointer(0x42), "glXCreateNewContext", display, config, 0, nil, true)
	a.buffer(1, uint32(1))
	a.Call("glBindBuffer", gl.ARRAY_BUFFER, 1)
	for i, context := range []pointer{0x41, 0x42} {
		a.Thread++
		a.makeCurrent(context)
		a.Call("glBindBuffer", gl.ARRAY_BUFFER, 1)
		a.Call("glBufferData", gl.ARRAY_BUFFER, 4, blob(uint32(2+i)), gl.STATIC_DRAW)
		a.Call("glDeleteBuffers", 1, []int{1})
	}
	a.Thread = 0
	a.Call("glGetBufferSubData", gl.ARRAY_BUFFER, 0, 4, pointer(0x99))
	if got := a.run(t).expect(t).results(); !slices.Equal(got, []uint32{2}) {
		t.Errorf("got %v", got)
	}
}

func TestNamesAndTheirEnds(t *testing.T) {
	a := coreApp()
	a.buffer(3, uint32(1))
	a.Call("glVertexArrayElementBuffer", 1, 3)
	a.Call("glBindVertexArray", 0)
	first := a.readBuffer(3, 4)
	a.swap()
	a.Call("glPushDebugGroup", gl.DEBUG_SOURCE_APPLICATION, 0, -1, "outer")
	a.Call("glPushGroupMarkerEXT", 0, "inner")
	a.readBuffer(3, 4)
	a.Call("glDeleteBuffers", 1, []int{3}) // the vertex array keeps it
	a.buffer(3, uint32(2))
	a.readBuffer(3, 4)
	a.swap()
	a.Call("glDeleteVertexArrays", 1, []int{1})
	a.swap()
	o := a.run(t).expect(t)
	one, two := o.frames[0].Scene, o.frames[1].Scene
	if one.Buffers["buffer-3"] != two.Buffers["buffer-3"] || two.Buffers["buffer-3.2"] == nil || !slices.Equal(o.results(), []uint32{1, 1, 2}) {
		t.Errorf("got %v, %v and %v", one.Buffers, two.Buffers, o.results())
	}
	if step := one.Steps[0]; *step.Origin != (scene.Origin{Number: first, Name: "glGetNamedBufferSubData"}) || step.Position != (scene.Position{File: "app.trace", Line: first}) {
		t.Errorf("got %+v at %v", step.Origin, step.Position)
	}
	if group := two.Steps[0].Origin.Group; group != "outer > inner" {
		t.Errorf("got the group %q", group)
	}
	for i, want := range [][]string{o.frames[0].Results, o.frames[1].Results, {"buffer-3"}} {
		if got := o.frames[i].Deleted; !slices.Equal(got, want) {
			t.Errorf("frame %d deletes %v, want %v", i+1, got, want)
		}
	}
	if !o.scene.Ignores("buffer-3") || o.scene.Ignores(o.frames[0].Results[0]) {
		t.Errorf("got the checks %+v", o.scene.Checks)
	}
}

func TestACrashEndsWithAWarning(t *testing.T) {
	a := coreApp()
	a.clear(1, 0, 0)
	a.swap()
	a.clear(0, 1, 0)
	a.probe(0, 0)
	fatal := a.Enter("glDrawArrays", []any{gl.TRIANGLES, 0, 3})
	o := a.run(t).expect(t, "cut short")
	if warning := o.frames[1].Warnings[0]; warning.Line != fatal || !strings.Contains(warning.Notes[0], "glDrawArrays") || !slices.Contains(o.results(), green) {
		t.Errorf("got %+v and %08x", warning, o.results())
	}
}

func TestErrors(t *testing.T) {
	a := coreApp()
	a.swap()
	a.Stream = append(a.Stream, 9)
	for want, file := range map[string][]byte{
		"app.trace: this is not a trace":                                 []byte("steps: []\n"),
		"app.trace: this is not a trace from apitrace":                   nil,
		"app.trace: the trace has format version 3":                      tracetest.New(3).File(),
		"app.trace: the trace is damaged after 8 calls: unknown event 9": a.File(),
	} {
		_, err := importAll(file)
		if _, isOurs := errors.AsType[*scene.Error](err); !isOurs || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMemoryFollowsTheLiveObjects(t *testing.T) {
	const frames = 1500
	a := coreApp()
	a.painter("layout(std140) uniform In { vec4 tint; };", "tint")
	for frame := range frames {
		a.buffer(frame+1, make([]uint32, 256))
		a.Call("glBindBufferBase", gl.UNIFORM_BUFFER, 0, frame+1)
		a.paint()
		a.Returns(pointer(frame+1), "glFenceSync", gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
		a.Call("glDeleteSync", pointer(frame+1))
		a.Call("glDeleteBuffers", 1, []int{frame + 1})
		a.swap()
	}
	importer, err := apitrace.NewImporter(bytes.NewReader(a.File()), "app.trace")
	heapAfter := func(count int) int64 {
		for ; count > 0 && err == nil; count-- {
			_, err = importer.Next()
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	early, late := heapAfter(100), heapAfter(frames-101)
	if growth := (late - early) / frames; err != nil || growth > 100 { // a frame's buffer has 1,024 bytes
		t.Errorf("each frame keeps %d bytes (%v)", growth, err)
	}
	runtime.KeepAlive(importer)
}

// checkFrames holds any trace to what the importer promises.
func checkFrames(t *testing.T, file []byte) {
	t.Helper()
	frames, _ := importAll(file)
	deleted, declarations := map[string]bool{}, map[string]any{}
	for _, frame := range frames {
		s := frame.Scene
		names := slices.Clone(frame.Results)
		for i := range s.Steps {
			names = slices.Concat(names, s.Steps[i].Reads(), s.Steps[i].Writes())
		}
		for _, gap := range frame.Gaps {
			names = append(names, gap.Writes...)
		}
		for _, name := range names {
			declaration := [2]any{s.Buffers[name], s.Images[name]}
			if s.Buffers[name] == nil && s.Images[name] == nil || deleted[name] || declarations[name] != nil && declarations[name] != declaration {
				t.Fatalf("frame %d names %s, which is undeclared, deleted or declared anew", frame.Number, name)
			}
			declarations[name] = declaration
		}
		for _, name := range frame.Deleted {
			deleted[name] = true
		}
	}
	joined := apitrace.Join(frames...)
	if err, isInvalid := errors.AsType[*scene.Error](joined.Validate()); isInvalid && !err.Unsupported && len(joined.Steps) > 0 {
		t.Fatal(err)
	}
}

func examples() []example { return slices.Concat(bufferExamples, textureExamples, drawExamples) }

func TestImportsAreRepeatable(t *testing.T) {
	for _, e := range examples() {
		file := e.app().File()
		first, _ := importAll(file)
		second, _ := importAll(file)
		if !reflect.DeepEqual(first, second) {
			t.Errorf("%s gives two different imports", e.name)
		}
	}
}

func FuzzImporter(f *testing.F) {
	for _, e := range examples() {
		f.Add(e.app().Stream)
	}
	f.Fuzz(func(t *testing.T, stream []byte) { checkFrames(t, tracetest.Snappy(stream, 1<<20)) })
}

// BenchmarkImport reads frames of 100 draws, each with its own uniform and texture.
func BenchmarkImport(b *testing.B) {
	a := coreApp()
	for id := range 100 {
		a.texture(id+1, gl.TEXTURE_2D)
		a.level(gl.TEXTURE_2D, 0, 1, red)
	}
	a.painter("layout(location = 0) uniform vec4 tint;\nuniform sampler2D s;", "tint * texture(s, vec2(0))")
	for range 20 {
		a.clear(0, 0, 0)
		for id := range 100 {
			a.Call("glBindTexture", gl.TEXTURE_2D, id+1)
			a.Call("glUniform4f", 0, 1.0, 1.0, 1.0, 1.0)
			a.paint()
		}
		a.swap()
	}
	file := a.File()
	for b.Loop() {
		if _, err := importAll(file); err != nil {
			b.Fatal(err)
		}
	}
}
