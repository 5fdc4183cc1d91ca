package gpu

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/internal/glcall"
	"github.com/glcheck/glcheck/scene"
)

func TestScenesGiveTheirStatedValues(t *testing.T) {
	d := open(t)
	files, _ := filepath.Glob("testdata/*.yaml")
	for _, name := range []string{"count-above-max", "count-zero", "cull-atomic", "offsets-and-stride", "mask-two-of-four", "mask-in-per-sample"} {
		files = append(files, "../testdata/scenes/valid/"+name+".yaml")
	}
	for _, file := range slices.Concat(files, files) { // the second time, with the programs kept
		each(t, file, "", func(id string, s *scene.Scene) { expectChecks(t, id, s, mustRun(t, d, s)) })
	}
}

// randomImage returns an image of random texels that every driver must keep as they are.
func randomImage(random *rand.Rand, format scene.Format, shape scene.Shape) *scene.Image {
	m := scene.NewImage(format, 10, 6)
	m.Shape = shape
	switch shape {
	case scene.Row:
		m.Height = 1
	case scene.RowArray:
		m.Height, m.Layers = 1, 3
	case scene.Array, scene.Volume:
		m.Layers = 3
	case scene.Cube:
		m.Height, m.Layers = m.Width, 6
	case scene.CubeArray:
		m.Height, m.Layers = m.Width, 12
	default:
	}
	if shape != scene.Rectangle {
		m.AddMipmaps()
	}
	values := make([]float64, 4)
	for range m.Texels() {
		for i, channel := range format.Channels() {
			values[i] = random.Float64()
			if channel.IsInteger() {
				values[i] = float64(random.Uint32())
			}
		}
		m.Data = append(m.Data, format.Texel(values)...)
	}
	return m
}

func TestEveryFormatAndShapeComesBackAsItWentIn(t *testing.T) {
	d, random := open(t), rand.New(rand.NewPCG(1, 0))
	for _, format := range scene.Formats() {
		shapes := []scene.Shape{scene.Flat, scene.Array, scene.Cube, scene.CubeArray}
		if !format.IsCompressed() {
			shapes = append(shapes, scene.Row, scene.RowArray, scene.Rectangle)
		}
		if !format.IsDepth() && (!format.IsCompressed() || strings.HasPrefix(string(format), "bc7")) {
			shapes = append(shapes, scene.Volume)
		}
		s := &scene.Scene{Images: map[string]*scene.Image{}}
		for _, shape := range shapes {
			s.Images[string(shape)] = randomImage(random, format, shape)
		}
		if refusal := d.driver.Lacks(s); refusal != nil {
			t.Log(refusal.Reason)
			continue
		}
		if d.SampleCount(format, 4) == 4 {
			flat := scene.NewImage(format, 3, 2)
			flat.Samples, flat.Fill = 4, []float64{0.7, 3, 0.25, 1}
			layered := *flat
			layered.Shape, layered.Layers = scene.Array, 3
			s.Images["multisample"], s.Images["multisample array"] = flat, &layered
			s.Steps = []scene.Step{{Clear: &scene.Clear{Resource: "multisample array", Value: []float64{1, 1, 1, 1}, View: scene.View{Layer: 1, Layers: 1}}}}
		}
		capture := mustRun(t, d, s)
		for name, m := range s.Images {
			want := m.Initial()
			if name == "multisample array" {
				want[len(want)/3 : 2*len(want)/3].Repeat(format.Texel([]float64{1, 1, 1, 1}))
			}
			for i, got := range capture.Resources[name] {
				if got != want[i] {
					t.Errorf("%s, %s, word %d: got %#x, want %#x", format, name, i, got, want[i])
					break
				}
			}
		}
	}
}

func TestErrorsAndMessagesBelongToTheirStep(t *testing.T) {
	d := open(t)
	each(t, "../testdata/scenes/valid/count-zero.yaml", "", func(_ string, s *scene.Scene) {
		good := s.Steps[len(s.Steps)-1]
		draw, indirect := *good.Draw, *good.Draw.Indirect
		draw.Indirect, indirect.CountOffset = &indirect, 2
		s.Steps = []scene.Step{good, {Draw: &draw}, good}
		capture := mustRun(t, d, s)
		if len(capture.Errors) != 1 || capture.Errors[1] != scene.InvalidValue {
			t.Errorf("errors by step: %v", capture.Errors)
		}
		if !slices.ContainsFunc(capture.Messages, func(m scene.Message) bool { return m.Step == 1 }) {
			t.Errorf("no message for the faulty step: %v", capture.Messages)
		}
	})
}

func TestARejectedProgramGivesItsLog(t *testing.T) {
	d := open(t)
	const text = `{version: 1, programs: {bad: {compute: "#version 450\nvoid main() { missing(); } // é\n"}}, steps: [dispatch: {program: bad, groups: [1]}]}`
	each(t, "bad.yaml", text, func(_ string, s *scene.Scene) {
		if log := mustRun(t, d, s).Rejected["bad"]; !strings.Contains(log, "missing") {
			t.Errorf("log: %q", log)
		}
	})
}

// liveObjects counts the objects of every kind that a run makes. Drivers hand
// out names in rising order or reuse them, so none lies far beyond a new one.
func liveObjects() map[string]int {
	var newest [4]uint32
	gl.GenBuffers(1, &newest[0])
	gl.GenTextures(1, &newest[1])
	gl.GenFramebuffers(1, &newest[2])
	gl.GenVertexArrays(1, &newest[3])
	counts := map[string]int{}
	for kind, is := range map[string]func(uint32) bool{
		"buffers": gl.IsBuffer, "textures": gl.IsTexture, "framebuffers": gl.IsFramebuffer,
		"vertex arrays": gl.IsVertexArray, "programs": gl.IsProgram, "shaders": gl.IsShader,
	} {
		for name := range slices.Max(newest[:]) + 10_000 {
			if is(name) {
				counts[kind]++
			}
		}
	}
	return counts
}

func TestTenThousandRunsLeakNothing(t *testing.T) {
	d := open(t)
	var scenes []*scene.Scene
	files, _ := filepath.Glob("testdata/*.yaml")
	for _, file := range files {
		each(t, file, "", func(_ string, s *scene.Scene) { scenes = append(scenes, s) })
	}
	batch := func(first, runs int) (objects string, heap uint64) {
		for i := first; i < first+runs; i++ {
			s := *scenes[i%len(scenes)]
			if i%50 == 0 { // a program that no run had before, and one that does not compile
				source := fmt.Sprintf("#version 450\nlayout(local_size_x = 1) in;\nvoid main() {} // %d\n", i)
				s = scene.Scene{Programs: map[string]*scene.Program{
					"new": {Shaders: []scene.Shader{scene.NewShader(scene.Compute, source, scene.Position{})}},
					"bad": {Shaders: []scene.Shader{scene.NewShader(scene.Compute, source+"?", scene.Position{})}},
				}}
			}
			mustRun(t, d, &s)
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return fmt.Sprint(liveObjects()), memory.HeapAlloc
	}
	objectsBefore, heapBefore := batch(0, 1000)
	objects, heap := batch(1000, 9000)
	if objects != objectsBefore || heap > heapBefore+256<<10 {
		t.Errorf("after 1,000 runs: %s, %d bytes; after 10,000: %s, %d bytes", objectsBefore, heapBefore, objects, heap)
	}
	t.Log(objects)
}

func TestADeviceThatRanOutOfMemoryRunsNoMore(t *testing.T) {
	d := open(t)
	var buffer uint32
	gl.CreateBuffers(1, &buffer)
	gl.NamedBufferStorage(buffer, math.MaxInt>>8, nil, 0)
	_, err := d.Run(&scene.Scene{})
	if _, refused := errors.AsType[*scene.Refusal](err); !refused || !d.Spoilt() {
		t.Fatalf("after a buffer beyond any memory: %v", err)
	}
	if _, err := d.Run(&scene.Scene{}); !errors.Is(err, ErrContextLost) {
		t.Errorf("the next scene: %v", err)
	}
}

// A trace makes a scene like this one: very many small steps, with shaders from before the core profile.
func TestALongSceneOfOldShaders(t *testing.T) {
	const side, steps = 4, 20_000
	d := open(t)
	for _, version := range []string{"", "#version 110\n", "#version 120\n"} {
		vertex := version + "attribute vec2 at; attribute float red; varying float shade;\nvoid main() { shade = red; gl_Position = vec4(at, 0.0, 1.0); }"
		fragment := version + "uniform sampler2D t; uniform float scale; varying float shade;\nvoid main() { gl_FragColor = scale * shade * texture2D(t, vec2(0.5)); }"
		s := &scene.Scene{
			Images: map[string]*scene.Image{"sum": scene.NewImage("r32f", side, side), "one": scene.NewImage("r32f", 1, 1)},
			Programs: map[string]*scene.Program{"p": {Shaders: []scene.Shader{
				scene.NewShader(scene.Vertex, vertex, scene.Position{}), scene.NewShader(scene.Fragment, fragment, scene.Position{}),
			}}},
		}
		s.Images["one"].Fill = []float64{1}
		adding := scene.BlendFunction{Equation: scene.Add, Source: scene.One, Destination: scene.One}
		want := make([]float64, side)
		for i := range steps {
			x, scale := i%side, float64(i%3)
			want[x] += 2 * scale
			s.Steps = append(s.Steps, scene.Step{Draw: &scene.Draw{
				Call:  scene.Call{Program: "p", Bind: map[string]string{"texture:0": "one"}, Uniforms: map[string][]float64{"scale": {scale}}},
				Color: []string{"sum"}, Width: side, Height: side, Topology: scene.Points, Vertices: scene.Vertices{Count: 1, Instances: 1},
				Constants: map[string][]float64{"at": {(float64(x)+0.5)*2/side - 1, 1.0/side - 1, 0, 1}, "red": {2, 0, 0, 1}},
				State:     scene.State{Blend: &scene.Blend{Color: adding, Alpha: adding}},
			}})
		}
		capture := mustRun(t, d, s)
		for x, sum := range want {
			if got := scene.Float.Value(capture.Resources["sum"][x]); got != sum {
				t.Errorf("%q, pixel %d: got %v, want %v; %v %v", version, x, got, sum, capture.Rejected, capture.Messages)
			}
		}
	}
}

func TestEveryEnumerantHasItsValue(t *testing.T) {
	for name, want := range map[glcall.Enum]uint32{
		"GL_ZERO": gl.ZERO, "GL_TRUE": gl.TRUE, "GL_ALL_BARRIER_BITS": gl.ALL_BARRIER_BITS, "GL_MAP_WRITE_BIT | GL_MAP_COHERENT_BIT": gl.MAP_WRITE_BIT | gl.MAP_COHERENT_BIT,
	} {
		if got, known := enumValue(name); !known || got != want {
			t.Errorf("%s is %#x, want %#x", name, got, want)
		}
	}
	names := slices.Concat(plainLimits, realLimits)
	for _, format := range scene.Formats() {
		names = append(names, scene.Limit(glcall.InternalFormat(format)))
	}
	for _, name := range names {
		if value, _ := enumValue(glcall.Enum(name)); value == 0 {
			t.Errorf("%s has no value", name)
		}
	}
}

func TestAWordThatIsNoEnumerantIsRefused(t *testing.T) {
	d := open(t)
	m := scene.NewImage(scene.RGBA8, 1, 1)
	m.Sampler.Min = "bilinear"
	_, err := d.Run(&scene.Scene{Images: map[string]*scene.Image{"m": m}})
	if refusal, refused := errors.AsType[*scene.Refusal](err); !refused || !strings.Contains(refusal.Reason, "GL_BILINEAR") {
		t.Errorf("got %v", err)
	}
}

func TestAVersionThatTheCoreProfileNeedNotHaveIsNoFault(t *testing.T) {
	d := open(t)
	if !strings.Contains(d.Driver().Version, "Mesa") {
		t.Skip("other drivers take every version")
	}
	for source, refused := range map[string]bool{
		"#version 150 compatibility\nvoid main() { gl_Position = vec4(0.0); }": true,
		"#version 120\nvoid main() { gl_Position = missing; }":                 false,
		"#version 150\nvoid main() { gl_Position = missing; }":                 false,
	} {
		p := &scene.Program{Shaders: []scene.Shader{scene.NewShader(scene.Vertex, source, scene.Position{})}}
		capture, err := d.Run(&scene.Scene{Programs: map[string]*scene.Program{"p": p}})
		if _, isRefusal := errors.AsType[*scene.Refusal](err); isRefusal != refused || !refused && capture.Rejected["p"] == "" {
			t.Errorf("%q: %v", source, err)
		}
	}
}
