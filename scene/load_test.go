package scene

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// files is a folder to load from. Its scene is s.yaml.
type files map[string]string

func (f files) loader() Loader {
	folder := fstest.MapFS{}
	for name, content := range f {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return Loader{FS: folder, Library: fstest.MapFS{
		"mask/a.glsl": {Data: []byte("#include \"b.glsl\"\nlibrary a\n")},
		"mask/b.glsl": {Data: []byte("#pragma once\nlibrary b\n")},
	}}
}

// load returns the first case.
func (f files) load() (*Scene, error) {
	cases, err := f.loader().Load("s.yaml")
	if err != nil {
		return nil, err
	}
	return cases[0].Load()
}

func (f files) mustLoad(t *testing.T) *Scene {
	s, err := f.load()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (f files) mustFail(t *testing.T) *Error {
	t.Helper()
	_, err := f.load()
	fault, ok := errors.AsType[*Error](err)
	if !ok {
		t.Fatalf("got %v, want an *Error, for\n%.300s", err, f["s.yaml"])
	}
	return fault
}

func everyKey(tb testing.TB) files {
	text, err := os.ReadFile("testdata/every-key.yaml")
	if err != nil {
		tb.Fatal(err)
	}
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 2))
	copy(picture.Pix, []byte{10, 20, 30, 40 /* above */, 50, 60, 70, 0})
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		tb.Fatal(err)
	}
	return files{"s.yaml": string(text), "four.bin": "\x01\x02\x03\x04", "eight.bin": "\x01\x00\x00\x00\x02\x00\x00\x00", "picture.png": encoded.String(), "plain.vert": "#version 450\n"}
}

func TestEveryKey(t *testing.T) {
	img := func(format Format, width, height int, change func(*Image)) *Image {
		m := NewImage(format, width, height)
		change(m)
		return m
	}
	lines := func(texts ...string) (lines []Line) {
		for _, text := range texts {
			lines = append(lines, Line{Text: text})
		}
		return lines
	}
	over := BlendFunction{Add, One, OneMinusSrcAlpha}
	want := &Scene{
		About: "Every key.", Rules: []RuleID{"IL-6", "SM-3"}, SubgroupSizes: []int{32, 64}, Control: map[string]string{"NO_LOCK": "1"},
		MustCompile: true,
		Allow:       []Waiver{{Rule: "MEM-7", Why: "the value is dropped"}},
		Buffers: map[string]*Buffer{
			"records": {Record: []Number{Uint, Int, Float}, Length: 12, Data: Words{1, 0xFFFFFFFE, 0x3F000000, 11: 0}},
			"indices": {Record: []Number{Ushort}, Length: 3, Data: Words{0x00100007, 7}},
			"noise":   {Record: []Number{Uint}, Length: 2, Data: Words{5, 5}, Random: &Random{9, 5, 5}},
			"bytes":   {Record: []Number{Ubyte}, Length: 4, Data: Words{0x04030201}},
			"word":    {Record: []Number{Uint}, Length: 1, Data: Words{0x04030201}},
			"ring":    {Record: []Number{Half, Short, Byte, Ubyte, Ushort}, Length: 40, Mapping: FlushedMapping, Label: "Frame data"},
		},
		Images: map[string]*Image{
			"many":  img(RGBA8, 2, 2, func(m *Image) { m.Samples, m.RoundUp, m.Fill = 4, true, []float64{1, 0.5} }),
			"depth": img(Depth24Stencil8, 2, 2, func(m *Image) { m.Samples = 4 }),
			"picture": img(RGBA8, 1, 2, func(m *Image) {
				m.Levels, m.Data = 2, Words{0x00463C32, 0x281E140A, 0x1432281E}
				m.Sampler = Sampler{Min: Linear, Mag: Nearest, Mip: Nearest, Wrap: [3]Wrap{ClampToBorder, MirroredRepeat, MirroredRepeat}, Border: [4]float64{1, 0, 0, 1}}
			}),
			"flat":   NewImage(RGBA8, 2, 2),
			"stack":  img(R32UI, 1, 1, func(m *Image) { m.Shape, m.Layers, m.Data = Array, 2, Words{5, 6} }),
			"volume": img(R32UI, 1, 1, func(m *Image) { m.Shape, m.Data = Volume, Words{0x04030201} }),
			"sky":    img(SRGB8Alpha8, 4, 4, func(m *Image) { m.Shape, m.Layers, m.Levels, m.Sampler.Mip, m.Label = Cube, 6, 3, Nearest, "Sky" }),
			"shadow": img(Depth16, 2, 1, func(m *Image) {
				m.Levels, m.Data = 2, Words{0, 0xFFFF, 0xFFFF}
				m.Sampler.Compare, m.Sampler.Bias, m.Sampler.LODRange, m.Sampler.Anisotropy = LessEqual, 0.5, &LODRange{1, 2}, 4
			}),
			"line":    img("r8", 2, 1, func(m *Image) { m.Shape, m.Layers = RowArray, 2 }),
			"heights": img("r8ui", 1, 2, func(m *Image) { m.Shape, m.Layers, m.Data = Array, 2, Words{50, 10, 50, 10} }),
			"blocks":  img(BC4, 3, 3, func(m *Image) { m.Data = Words{1, 2} }),
			"layered": img("r8", 1, 1, func(m *Image) { m.Shape, m.Layers, m.Samples = Array, 2, 2 }),
		},
		Programs: map[string]*Program{
			"kernel": {Shaders: []Shader{{Compute, lines("#version 450", "void main() {}")}}, Defines: map[string]string{"N": "8", "FLAG": ""}},
			"shade":  {Shaders: []Shader{{Vertex, lines("#version 450")}, {Fragment, lines("#version 450", "void main() {}")}}, Outputs: map[string]OutputLocation{"second": {0, 1}, "other": {2, 0}}},
			"broken": {Shaders: []Shader{{Compute, lines("#version 450")}}, ExpectLinkError: true},
		},
		Steps: []Step{
			{Clear: &Clear{Resource: "records", Value: []float64{1, 2, 3}}},
			{Clear: &Clear{Resource: "depth", Value: []float64{1, 255}}},
			{Copy: &Transfer{From: "records", To: "noise"}},
			{Resolve: &Transfer{From: "many", To: "flat"}},
			{Barrier: 0x2040},
			{Dispatch: &Dispatch{
				Call:   Call{Program: "kernel", Bind: map[string]string{"Block": "records", "texture:1": "picture"}, Uniforms: map[string][]float64{"matrix": {1, 4, 3, 4}}},
				Groups: [3]int{2, 3, 1},
			}},
			{Dispatch: &Dispatch{Call: Call{Program: "kernel"}, Groups: [3]int{1, 1, 1}, Indirect: "records", IndirectOffset: 4}},
			{Draw: &Draw{
				Call: Call{Program: "shade"}, Width: 5, Height: 6, Samples: 2, Indices: "indices", Topology: Triangles,
				Vertices: Vertices{3, 1, 2, 4, -1}, Leftover: map[Target]string{ParameterTarget: "word"},
				State: State{Blend: &Blend{Color: over, Alpha: over}, SampleMask: true, ClearedSamples: ^uint64(0x2_00000001), SampleCoverage: &SampleCoverage{Value: 0.5}},
			}},
			{Draw: &Draw{
				Call: Call{Program: "shade"}, Color: []string{"many"}, Depth: "depth", Width: 2, Height: 2, Topology: TriangleStrip,
				Attributes: map[string]Attribute{"at": {Buffer: "records", Type: Float, Components: 1, Offset: 8, Stride: 12, Divisor: 1, Normalized: true}},
				Indirect:   &Indirect{"records", 4, 20, "noise", 4, 2},
				Unbound:    []Target{VertexArrayTarget}, ExpectErrors: []GLError{NoError, InvalidOperation},
				State: State{
					Viewport: &Rect{-1, 0, 2, 3}, Scissor: &Rect{0, 1, 2, 1}, Cull: Front, Clockwise: true, NoMultisample: true,
					SampleMask: true, ClearedSamples: ^uint64(5), SampleCoverage: &SampleCoverage{0.25, true}, SampleShading: 0.5,
					AlphaToCoverage: true, AlphaToOne: true, DepthTest: GreaterEqual, NoDepthWrite: true, MaskedChannels: [4]bool{1: true, 3: true},
					Blend:   &Blend{BlendFunction{Max, SrcAlpha, One}, BlendFunction{Min, Zero, DstColor}, [4]float64{1, 2, 3, 4}},
					Stencil: &Stencil{StencilFace{Equal, 1, 2, 3, SetZero, Increment, Invert}, StencilFace{Never, 0, 255, 255, Keep, Keep, Decrement}},
				},
			}},
			{Clear: &Clear{Resource: "sky", Value: []float64{7}, View: View{Level: 1, Layer: 2, Layers: 1, Format: R32UI}, Region: &Rect{0, 1, 2, 1}}},
			{Upload: &Upload{Resource: "ring", View: View{Offset: 2, Size: 4}, Data: Words{0x03FEFFFF}}},
			{Upload: &Upload{Resource: "sky", View: View{Level: 2, Layer: 4}, Region: &Rect{0, 0, 1, 1}, Data: Words{0xFF0000FF, 0xFF0000FF}}},
			{Write: &Write{"ring", 8, 8, Words{0x3F800000, 0x3F800000}}},
			{Flush: &Part{"ring", View{Offset: 8, Size: 4}}},
			{Fence: "f1"}, {Fence: "f2"}, {Wait: &Wait{"f2"}}, {Wait: &Wait{}}, {TextureBarrier: true},
			{Copy: &Transfer{From: "sky", To: "flat", FromView: View{Layer: 1, Layers: 1}, Region: &Rect{3, 3, 1, 1}, At: [2]int{1, 0}}},
			{Copy: &Transfer{From: "flat", To: "ring", ToView: View{Offset: 16}}},
			{GenerateMipmaps: &Part{"sky", View{Levels: 2}}},
			{Invalidate: &Part{"sky", View{Level: 2}}},
			{Draw: &Draw{
				Call: Call{Program: "shade", SeamlessCubes: true, Bind: map[string]string{"face": "sky", "marks": "depth", "table": "ring"}, Views: map[string]View{
					"face":  {Layer: 3, Shape: Flat, Swizzle: [4]Swizzle{"b", "g", "r", "1"}, Sampler: &Sampler{Min: Linear, Mag: Linear, Mip: Linear, Wrap: [3]Wrap{Repeat, Repeat, Repeat}}},
					"marks": {Stencil: true, Shape: Array},
					"table": {Offset: 16, Size: 8, Format: "rg16f"},
				}},
				Color: []string{"", "sky"}, ColorViews: []View{1: {Level: 1, Layer: 5}}, Depth: "shadow", DepthView: View{Level: 1}, Width: 1, Height: 1,
				Attributes: map[string]Attribute{"tint": {Buffer: "ring", Type: Uint, Packing: Int2101010, Components: 4, Stride: 4, Normalized: true, BGRA: true}},
				Constants:  map[string][]float64{"weight": {2, 3, 0, 1}},
				Indices:    "ring", IndexType: Ubyte, Restart: &Restart{Fixed: true}, Topology: LineLoop, Vertices: Vertices{Count: 3, Instances: 1},
				Query: &Query{AnySamplesPassed, "noise", 4, false},
				State: State{
					Outputs: &[MaxDrawBufferCount]Output{1: {&Blend{Color: over, Alpha: over}, [4]bool{true}}}, SRGB: true, RasterizerDiscard: true,
					FirstProvokes: true, ClipDistances: 0b101, UpperLeftOrigin: true, ZeroToOneDepth: true, DepthRange: &DepthRange{1, 0.5}, DepthClamp: true,
					PolygonOffset: &PolygonOffset{1, 2, 3}, PointSize: 2, ProgramPointSize: true, PointCoordLowerLeft: true, LineWidth: 3,
				},
			}},
			{Draw: &Draw{
				Call: Call{Program: "shade"}, Width: 1, Height: 1, Samples: 1, Topology: Triangles, Vertices: Vertices{Instances: 1},
				Restart: &Restart{Index: 7}, Query: &Query{AnySamplesPassed, "noise", 4, true},
			}},
			{ClearFramebuffer: &ClearFramebuffer{
				Color: []string{"layered"}, ColorViews: []View{{Layer: 1}}, ColorValues: [][]float64{{1, 0.5, 0, 0}},
				State: State{Scissor: &Rect{0, 0, 1, 1}}, Condition: &Condition{"noise", 4, true, true},
			}},
			{ClearFramebuffer: &ClearFramebuffer{
				Color: []string{"many"}, ColorValues: [][]float64{nil}, Depth: "depth", DepthView: View{Levels: 1}, DepthValue: new(0.0), StencilValue: new(uint8(3)),
			}},
			{Blit: &Blit{
				From: "sky", To: "picture", FromView: View{Layer: 1}, ToView: View{Level: 1}, Source: Rect{4, 0, -4, 4}, Destination: Rect{0, 0, 1, 1},
				Filter: Linear, Scissor: &Rect{0, 0, 1, 1}, SRGB: true,
			}},
			{Blit: &Blit{From: "depth", To: "depth", Source: Rect{0, 0, 1, 1}, Destination: Rect{1, 1, 1, 1}, Aspect: StencilAspect, Condition: &Condition{Buffer: "noise", Offset: 4}}},
			{Dispatch: &Dispatch{Call: Call{Program: "kernel", Condition: &Condition{Buffer: "noise", Offset: 4}}, Groups: [3]int{1, 1, 1}}},
		},
		Checks: []Check{
			{Resource: "layered", Plane: 2, OneOf: [][]float64{{1}}},
			{Resource: "layered", Plane: 3, OneOf: [][]float64{{1}}},
			{Resource: "sky", Plane: EveryPlane, Level: 2, OneOf: [][]float64{{0}}, Tolerance: 0.5, ChannelTolerances: [4]float64{0, 0.5}},
			{Resource: "records", Plane: EveryPlane, At: 1, OneOf: [][]float64{{-2, 0.5}}, Tolerance: 0.25},
			{Resource: "records", Plane: EveryPlane, At: 3, Unordered: &List{3, "noise", 1, 2}},
			{Resource: "many", Plane: 3, Region: &Rect{1, 0, 1, 1}, OneOf: [][]float64{{0}, {1}}, Alternatives: true},
			{Resource: "stack", Plane: 1, Region: &Rect{0, 0, 1, 1}, OneOf: [][]float64{{6}}},
			{Resource: "word", Plane: EveryPlane, Ignore: true},
		},
		Goldens: []Golden{{Image: "flat", File: "flat.png", Tolerance: 0.5}},
	}
	got := everyKey(t).mustLoad(t)
	if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(Position{}), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if origin := got.Programs["shade"].Shaders[1].Lines[1].Origin; origin != (Position{"s.yaml", 41, 7}) {
		t.Errorf("the second line of an inline shader is at %v", origin)
	}
}

// The positions must not move either: findings are reported at them.
func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := everyKey(t).mustLoad(t)
	for name, change := range map[string]*strings.Replacer{
		"CRLF":             strings.NewReplacer("\n", "\r\n"),
		"CR":               strings.NewReplacer("\n", "\r"),
		"byte-order mark":  strings.NewReplacer("# Every", "\ufeff# Every"),
		"accents":          strings.NewReplacer("# Every", "# Schön, 日本\u2028\u0085 \f"),
		"no-break spaces":  strings.NewReplacer("version: 1", "version:\u00a01", "\n  ", "\n\u00a0\u00a0"),
		"Latin-1":          strings.NewReplacer("# Every", "# Sch\xf6n"),
		"no final break":   strings.NewReplacer("1}}\n\x00", "1}}"),
		"document markers": strings.NewReplacer("# Every", "--- #", "1}}\n\x00", "1}}\n...\n---\n"),
		"letter case":      strings.NewReplacer("format", "Format", "rgba8", "RGBA8", "true", "True", "gequal", "GL_GEQUAL", "checks", "CHECKS"),
		"OpenGL's names":   strings.NewReplacer("shader_storage", "GL_SHADER_STORAGE_BARRIER_BIT"),
	} {
		changed := everyKey(t)
		changed["s.yaml"] = strings.TrimSuffix(change.Replace(changed["s.yaml"]+"\x00"), "\x00")
		changed["plain.vert"] = "\ufeff#version 450\r\n"
		if diff := cmp.Diff(want, changed.mustLoad(t)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestJSON(t *testing.T) {
	s := files{"s.yaml": "{\n\t\"version\":1,\"about\":\"a\\/b \\u00e9 \\ud83d\\ude00\",\n\t\"programs\":{\"p\":{\"compute\":\"a\\nb\"}}}"}.mustLoad(t)
	if line := s.Programs["p"].Shaders[0].Lines[1]; s.About != "a/b é 😀" || line != (Line{"b", Position{File: "s.yaml", Line: 3}}) {
		t.Errorf("got %q and %v", s.About, line)
	}
}

func TestAnchorsAndMerges(t *testing.T) {
	s := files{"s.yaml": `%YAML 1.2
---
version: 1
buffers:
  a: &a {type: float, length: 010}
  b: {<<: *a, type: int}
steps: [&wait {barrier: all}, [*wait, *wait]]`}.mustLoad(t)
	if b := s.Buffers["b"]; b.Length != 10 || b.Record[0] != Int || len(s.Steps) != 3 {
		t.Errorf("got %+v and %d steps", b, len(s.Steps))
	}
}

func TestMatrix(t *testing.T) {
	cases, err := files{"s.yaml": `version: 1
matrix:
  mode: [{name: a, bits: 0xFFFFFFFF00000000}, {name: b, bits: 010}]
  size: [[1, 2], [3, 4]]
  twice: [{name: t, of: "${mode.bits * 2}"}]
when: ${mode != "b" || size != "1x2"}
about: ${mode} ${size} ${mode.bits >> 32} ${min(twice.of, 21) / 3}
images: {i: {format: r8, size: ${size}}}
steps: [barrier: all]`}.loader().Load("s.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range cases {
		s, err := c.Load()
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, c.ID+": "+s.About+strings.Repeat("!", s.Images["i"].Width))
	}
	want := []string{
		"s.yaml/mode=a,size=1x2,twice=t: a 1, 2 4294967295 7!",
		"s.yaml/mode=a,size=3x4,twice=t: a 3, 4 4294967295 7!!!",
		"s.yaml/mode=b,size=3x4,twice=t: b 3, 4 0 6!!!",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestIncludes(t *testing.T) {
	s := files{
		"s.yaml":         "version: 1\nprograms: {p: {compute: 'glsl\\main.comp', defines: {N: 1}}}",
		"glsl/main.comp": "/* a\n*/ #version 450\n#include \"é.glsl\" // b\n/*\n#include \"no\"\n*/\n#include <mask/a.glsl>\n#include \"shaders/mask/b.glsl\"\nend",
		"glsl/é.glsl":    "#extension GL_GOOGLE_include_directive : enable\nbeside",
	}.mustLoad(t)
	var got []string
	for _, line := range s.Programs["p"].Sources()[0].Lines {
		got = append(got, Position{File: line.Origin.File, Line: line.Origin.Line}.String()+" "+line.Text)
	}
	want := []string{
		"glsl/main.comp:1 /* a", "glsl/main.comp:2 */ #version 450", "s.yaml:2 #define N 1", "glsl/é.glsl:2 beside",
		"glsl/main.comp:4 /*", `glsl/main.comp:5 #include "no"`, "glsl/main.comp:6 */",
		"shaders/mask/b.glsl:1 #pragma once", "shaders/mask/b.glsl:2 library b", "shaders/mask/a.glsl:2 library a", "glsl/main.comp:9 end",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// Stored scenes depend on these numbers. They follow from PCG-DXSM's first
// three outputs for the state (1, 0), worked out apart from Go.
func TestRandomContentIsPinned(t *testing.T) {
	s := files{"s.yaml": `version: 1
buffers:
  whole: {type: int, length: 3, random: {seed: 1, min: -500, max: 499}}
  unit: {type: float, length: 3, random: {seed: 1}}
images: {bytes: {format: rgb8, size: [1, 1], random: {seed: 1}}}
steps: [barrier: all]`}.mustLoad(t)
	if got := s.Images["bytes"].Data[0]; got != 153|23<<8|182<<16 { // the units below, times 255
		t.Errorf("the texel is %#x", got)
	}
	var got []float64
	for i := range 3 {
		got = append(got, Int.Value(s.Buffers["whole"].Data[i]), Float.Value(s.Buffers["unit"].Data[i])*(1<<24))
	}
	if want := []float64{98, 10037153, -411, 1495047, 215, 12001689}; !slices.Equal(got, want) {
		t.Errorf("got %f, want %f", got, want)
	}
}

func FuzzLoad(f *testing.F) {
	folder := everyKey(f)
	f.Add(folder["s.yaml"], "#include <mask/a.glsl>\n#if 0\n#include \"plain.vert\"\n#endif")
	for _, test := range refusals {
		f.Add(withResources(strings.Replace(test.text, "‸", "", 1)), "")
	}
	f.Fuzz(func(t *testing.T, text, shader string) {
		folder["plain.vert"] = shader
		cases, err := folder.loader().Parse("s.yaml", []byte(text))
		if err == nil && !largeNumber.MatchString(text) {
			_, err = cases[len(cases)-1].Load()
		}
		if fault, ok := errors.AsType[*Error](err); err != nil && (!ok || fault.File == "") {
			t.Errorf("an error with no place: %v", err)
		}
	})
}

// largeNumber keeps the fuzzer from spending its time on filling memory.
var largeNumber = regexp.MustCompile(`length: *(\d{7}|\d+[eE]|0[xX]\w{6})`)
