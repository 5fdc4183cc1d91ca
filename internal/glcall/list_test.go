package glcall

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glcheck/glcheck/scene"
)

// text returns calls in short form, one a line.
func text(calls []Call) (lines []string) {
	for _, call := range calls {
		words := []string{call.Function}
		for _, arg := range call.Args {
			switch arg := arg.(type) {
			case *Variable:
				words = append(words, arg.Name+"."+arg.Role)
			case Address:
				words = append(words, "&"+arg.Of.Name+"."+arg.Of.Role)
			case *Memory:
				words = append(words, "<"+arg.Name+">")
			case *Data:
				words = append(words, fmt.Sprintf("%x", arg.Bytes()))
			default:
				words = append(words, fmt.Sprint(arg))
			}
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return lines
}

// translate gives steps some resources, and a program p with an interface.
func translate(t *testing.T, p Program, steps ...scene.Step) *List {
	t.Helper()
	pyramid := scene.NewImage("r32f", 8, 8)
	pyramid.Shape, pyramid.Layers, pyramid.Levels = scene.Array, 2, 4
	p.Object = &Variable{Name: "p", Role: "program"}
	list, err := Translate(&scene.Scene{
		Buffers:  map[string]*scene.Buffer{"b": {Record: []scene.Number{scene.Uint}, Length: 16}},
		Images:   map[string]*scene.Image{"color": scene.NewImage(scene.RGBA8, 4, 4), "pyramid": pyramid},
		Programs: map[string]*scene.Program{"p": {}},
		Steps:    steps,
	}, func(string, *scene.Program) *Program { return &p })
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func draw(change func(*scene.Draw)) scene.Step {
	d := &scene.Draw{Call: scene.Call{Program: "p"}, Color: []string{"color"}, Width: 4, Height: 4, Topology: scene.Triangles}
	change(d)
	return scene.Step{Draw: d}
}

func dispatch(call scene.Call) scene.Step {
	call.Program = "p"
	return scene.Step{Dispatch: &scene.Dispatch{Call: call}}
}

// expect compares the calls of a step that contain a word.
func expect(t *testing.T, calls []Call, word string, want ...string) {
	t.Helper()
	got := slices.DeleteFunc(text(calls), func(line string) bool { return !strings.Contains(line, word) })
	if diff := cmp.Diff(strings.Join(want, "\n"), strings.Join(got, "\n")); diff != "" {
		t.Errorf("calls with %q:\n%s", word, diff)
	}
}

// setAll makes a value, and all within it, other than zero.
func setAll(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		setAll(v.Elem())
	case reflect.Array:
		setAll(v.Index(0))
	case reflect.Struct:
		for _, field := range v.Fields() {
			setAll(field)
		}
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString("word")
	default:
		v.Set(reflect.ValueOf(2).Convert(v.Type()))
	}
}

// A field that State gains fails here until it has its line.
func TestEachStateKeyIsSetAndDoesNotOutlastItsStep(t *testing.T) {
	plain := draw(func(*scene.Draw) {})
	for field := range reflect.TypeFor[scene.State]().Fields() {
		changed := draw(func(d *scene.Draw) { setAll(reflect.ValueOf(&d.State).Elem().FieldByIndex(field.Index)) })
		list := translate(t, Program{}, plain, plain, changed, changed, plain, changed)
		var counts []int
		for _, calls := range list.Steps[1:5] {
			counts = append(counts, len(calls)-1) // all but the draw call
		}
		if counts[0] != 0 || counts[1] == 0 || counts[2] != 0 || counts[3] == 0 {
			t.Errorf("%s: the steps make %v calls that set state", field.Name, counts)
		}
		released := text(list.Release())
		for _, undo := range text(list.Steps[4][:counts[3]]) {
			if !slices.Contains(released, undo) && field.Name != "Viewport" { // every draw sets that
				t.Errorf("%s: the context is left without %s", field.Name, undo)
			}
		}
	}
}

func TestEveryKindOfStepMakesItsCallAndCreatesNothing(t *testing.T) {
	part, level := &scene.Part{Resource: "pyramid"}, scene.View{Level: 1, Layer: 1, Layers: 1}
	tests := []struct {
		step scene.Step
		last string
	}{
		{scene.Step{Clear: &scene.Clear{Resource: "b", Value: []float64{1, 2}, View: scene.View{Offset: 8, Size: 16}}},
			"glClearNamedBufferSubData b.buffer GL_RG32UI 8 16 GL_RG_INTEGER GL_UNSIGNED_INT 0100000002000000"},
		{scene.Step{Clear: &scene.Clear{Resource: "b", Value: []float64{1, 2}, View: scene.View{Offset: 4, Size: 12}}},
			"glNamedBufferSubData b.buffer 4 12 010000000200000001000000"},
		{scene.Step{Clear: &scene.Clear{Resource: "pyramid", Value: []float64{1}, View: level}},
			"glClearTexSubImage pyramid.texture 1 0 0 1 4 4 1 GL_RED GL_FLOAT 0000803f"},
		{scene.Step{Upload: &scene.Upload{Resource: "pyramid", View: level, Region: &scene.Rect{X: 2, Y: 3, Width: 1, Height: 1}, Data: scene.Words{7}}},
			"glTextureSubImage3D pyramid.texture 1 2 3 1 1 1 1 GL_RED GL_FLOAT 07000000"},
		{scene.Step{Copy: &scene.Transfer{From: "color", To: "b"}}, "glBindBuffer GL_PIXEL_PACK_BUFFER 0"},
		{scene.Step{Blit: &scene.Blit{From: "pyramid", To: "color", FromView: level, Source: scene.Rect{X: 4, Width: -4, Height: 4}, Destination: scene.Rect{Width: 2, Height: 2}}},
			"glBlitNamedFramebuffer pyramid.framebuffer color.framebuffer 4 0 0 4 0 0 2 2 GL_COLOR_BUFFER_BIT GL_NEAREST"},
		{scene.Step{ClearFramebuffer: &scene.ClearFramebuffer{Color: []string{"color"}, ColorValues: [][]float64{{1, 0, 0, 1}}}}, "glClear GL_COLOR_BUFFER_BIT"},
		{scene.Step{GenerateMipmaps: part}, "glGenerateTextureMipmap pyramid.texture"},
		{scene.Step{Invalidate: part}, "glInvalidateTexImage pyramid.texture 3"},
		{scene.Step{Barrier: scene.CommandBarrier | scene.UniformBarrier}, "glMemoryBarrier GL_COMMAND_BARRIER_BIT | GL_UNIFORM_BARRIER_BIT"},
		{scene.Step{TextureBarrier: true}, "glTextureBarrier"},
		{scene.Step{Fence: "f"}, "glFenceSync GL_SYNC_GPU_COMMANDS_COMPLETE 0"},
		{scene.Step{Wait: &scene.Wait{}}, "glFinish"},
		{draw(func(d *scene.Draw) { d.Query = &scene.Query{Kind: scene.SamplesPassed, Buffer: "b", Offset: 4} }),
			"glGetQueryBufferObjectuiv b.query b.buffer GL_QUERY_RESULT 4"},
		{dispatch(scene.Call{Condition: &scene.Condition{Buffer: "b", Offset: 4}}), "glEndConditionalRender"},
	}
	var steps []scene.Step
	for _, test := range tests {
		steps = append(steps, test.step)
	}
	for i, calls := range translate(t, Program{}, steps...).Steps {
		expect(t, calls[len(calls)-1:], "", tests[i].last)
		expect(t, calls, "glCreate")
		if steps[i].Barrier == 0 {
			expect(t, calls, "glMemoryBarrier")
		}
	}
}

func TestLevelsNeedAViewOnlyWhereOneStepSeesTwoRanges(t *testing.T) {
	p := Program{Bindings: []Binding{{"source", scene.Unit{Kind: scene.TextureUnit}}, {"target", scene.Unit{Kind: scene.ImageUnit}}}}
	source := scene.View{Level: 1, Levels: 1}
	list := translate(t, p,
		dispatch(scene.Call{Bind: map[string]string{"source": "pyramid"}, Views: map[string]scene.View{"source": source}}),
		dispatch(scene.Call{
			Bind:  map[string]string{"source": "pyramid", "target": "pyramid"},
			Views: map[string]scene.View{"source": source, "target": {Level: 2, Layer: 1, Shape: scene.Flat}},
		}))
	expect(t, list.Steps[0], "pyramid",
		"glTextureParameteri pyramid.texture GL_TEXTURE_BASE_LEVEL 1", "glTextureParameteri pyramid.texture GL_TEXTURE_MAX_LEVEL 1",
		"glBindTextureUnit 0 pyramid.texture")
	// An image unit is invalid outside its texture's range of levels (8.26).
	expect(t, list.Steps[1], "pyramid",
		"glTextureParameteri pyramid.texture GL_TEXTURE_BASE_LEVEL 0", "glTextureParameteri pyramid.texture GL_TEXTURE_MAX_LEVEL 1000",
		"glBindImageTexture 0 pyramid.texture 2 GL_FALSE 1 GL_READ_WRITE GL_R32F",
		"glTextureParameteri pyramid.view GL_TEXTURE_BASE_LEVEL 1", "glTextureParameteri pyramid.view GL_TEXTURE_MAX_LEVEL 1",
		"glBindTextureUnit 0 pyramid.view")
}

func TestARangeOfLevelsDoesNotOutlastItsStep(t *testing.T) {
	list := translate(t, Program{},
		scene.Step{GenerateMipmaps: &scene.Part{Resource: "pyramid", View: scene.View{Levels: 2}}},
		scene.Step{Invalidate: &scene.Part{Resource: "pyramid", View: scene.View{Level: 3}}})
	expect(t, list.Steps[1], "", "glTextureParameteri pyramid.texture GL_TEXTURE_MAX_LEVEL 1000", "glInvalidateTexImage pyramid.texture 3")
}

func TestOnlyABindingThatCollidesIsMoved(t *testing.T) {
	storage := func(name string, index int) Binding {
		return Binding{name, scene.Unit{Kind: scene.StorageUnit, Index: index}}
	}
	list := translate(t, Program{Bindings: []Binding{storage("A", 0), storage("B", 0), storage("C", 1)}},
		dispatch(scene.Call{Bind: map[string]string{"B": "b", "storage:1": "b"}, Views: map[string]scene.View{"B": {Offset: 16}}}))
	expect(t, list.Prepare, "Binding", "glShaderStorageBlockBinding p.program B.index 2")
	expect(t, list.Steps[0], "glBind", "glBindBufferRange GL_SHADER_STORAGE_BUFFER 2 b.buffer 16 48", "glBindBufferBase GL_SHADER_STORAGE_BUFFER 1 b.buffer")
}

func TestAUniformThatAStepLeavesOutGetsItsInitialValue(t *testing.T) {
	p := Program{Kept: true, Uniforms: map[string]Uniform{"list": {Number: scene.Int, Columns: 1, Rows: 1, Length: 3}}}
	with := func(key string, values ...float64) scene.Step {
		return dispatch(scene.Call{Uniforms: map[string][]float64{key: values}})
	}
	list := translate(t, p, with("list", 1, 2), with("list", 1, 2), with("list[1]", -1, 3, 4))
	expect(t, list.Steps[0], "Uniform", "glProgramUniform1iv p.program list.location 2 0100000002000000")
	expect(t, list.Steps[1], "Uniform")
	expect(t, list.Steps[2], "Uniform",
		"glProgramUniform1iv p.program list.location 1 <list initial>", "glProgramUniform1iv p.program list[1].location 2 ffffffff03000000")
	expect(t, list.Release(), "Uniform",
		"glProgramUniform1iv p.program list[1].location 1 <list[1] initial>", "glProgramUniform1iv p.program list[2].location 1 <list[2] initial>")
}

func TestWhatHasNoCallIsRefused(t *testing.T) {
	for reason, step := range map[string]scene.Step{
		"not mapped":       {Write: &scene.Write{Buffer: "b", Size: 4, Data: scene.Words{1}}},
		"no step has set":  {Wait: &scene.Wait{Fence: "f"}},
		"no query has put": {ClearFramebuffer: &scene.ClearFramebuffer{DepthValue: new(1.0), Condition: &scene.Condition{Buffer: "b"}}},
	} {
		s := &scene.Scene{Buffers: map[string]*scene.Buffer{"b": {Record: []scene.Number{scene.Uint}, Length: 1}}, Steps: []scene.Step{step}}
		if _, err := Translate(s, nil); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}
