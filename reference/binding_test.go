package reference_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// bound runs one invocation. The code is the bindings, then "|" and the shader.
func bound(t *testing.T, code string) *scene.Scene {
	t.Helper()
	bindings, shader, _ := strings.Cut(code, "|")
	return load(t, `
buffers: {six: {length: 6}, out: {length: 1}}
images: {bytes: {format: rgba8, size: [2, 1], fill: [1, 0, 0, 1]}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer Out { uint result; };
      `+indent(shader)+`
steps: [{dispatch: {program: main, groups: [1], bind: {Out: out, `+bindings+`}}}]
`)
}

func TestBindingsThatLeaveAShaderUndefined(t *testing.T) {
	blocks := func(qualifier, body string) string {
		return "A: six, B: six|layout(std430) " + qualifier + " buffer A { uint a[]; }; layout(std430) buffer B { uint b[]; }; void main() {" + body + "}"
	}
	block := func(declaration, value string) string {
		return "A: six|struct S { vec2 a; float b; }; " + declaration + "; void main() { result = uint(" + value + "); }"
	}
	const images = "a: bytes, b: bytes|layout(rgba8) restrict uniform image2D a; layout(rgba8) uniform image2D b; void main() {"
	checkTwins(t, bound, []twin{
		{name: "two names for a buffer", code: blocks("", "a[0] = 1u; result = b[0];")},
		{name: "one of them restrict", code: blocks("restrict", "a[0] = 1u; result = b[0];"), want: "MEM-11"},
		{name: "the restrict one reads", code: blocks("restrict", "b[0] = a[0] + 1u;"), want: "MEM-11"},
		{name: "both only read", code: blocks("restrict", "result = a[0] + b[0];")},
		{name: "they keep apart", code: blocks("restrict", "a[0] = 1u; result = b[1];")},
		{name: "a restrict image", code: images + "imageStore(b, ivec2(0), imageLoad(a, ivec2(0)).gbra); }", want: "MEM-11"},
		{name: "and another texel", code: images + "imageStore(b, ivec2(0), imageLoad(a, ivec2(1, 0))); }"},

		{name: "a block that fits", code: block("layout(std140) uniform A { S s; }", "s.b")},
		{name: "short by a struct's padding", code: block("layout(std140) uniform A { float f; S s; }", "f"), want: "MEM-7", says: "32 bytes"},
		{name: "short by an array's stride", code: block("layout(std140) uniform A { float f[6]; }", "f[0]"), want: "MEM-7", says: "stride"},
		{name: "short by rounding alone", code: block("layout(std140) uniform A { vec4 v; vec2 w; }", "w.y"), want: "MEM-7?"},
		{name: "a storage block that fits", code: block("layout(std430) buffer A { float f[6]; vec4 rest[]; }", "f[0]")},
		{name: "a short storage block", code: block("layout(std430) buffer A { float f[7]; }", "f[0]"), want: "MEM-7"},
		{name: "packed triples", code: block("layout(std430) buffer A { vec3 v[]; }", "v[1].z"), want: "MEM-7", says: "stride is 16"},
		{name: "an index past even those", code: block("layout(std430) buffer A { vec3 v[]; }", "v[2].z"), want: "MEM-7", omits: "stride"},

		{name: "a format of the same size", code: "a: bytes|layout(r32ui) uniform uimage2D a; void main() { imageAtomicMax(a, ivec2(0), 1u); }"},
		{name: "a format of another size", code: "a: bytes|layout(rg32ui) uniform uimage2D a; void main() { result = imageLoad(a, ivec2(0)).x; }", want: "MEM-8"},

		{name: "a late extension", code: "|#extension GL_ARB_shader_image_size : enable\nvoid main() {}", want: "LANG-1"},
		{name: "one that is skipped", code: "|#if 0\n#extension GL_ARB_shader_image_size : enable\n#endif\nvoid main() {}"},
	})
}

func TestAnImageIsSeenInTheDeclaredFormat(t *testing.T) {
	s := bound(t, `a: bytes|#define WORDS r32ui
		layout(WORDS) uniform uimage2D a;
		void main() { result = imageAtomicExchange(a, ivec2(1, 0), 0x0000FF00u); }`)
	got := run(t, compile(t, s), false).Capture.Resources
	// Red is the lowest byte of a texel, and alpha the highest.
	if got["out"][0] != 0xFF0000FF || got["bytes"][1] != 0x0000FF00 {
		t.Errorf("it reads %#x and leaves %#x", got["out"][0], got["bytes"][1])
	}
	if format := s.BoundFormat(s.Steps[0].Call(), "image:0", "bytes"); format != scene.R32UI {
		t.Errorf("a driver would get it as %s", format)
	}
}

func TestAFormatThatADriverWouldNotGetIsUnsupported(t *testing.T) {
	s := bound(t, `a: bytes|#define DECLARE(name, format) layout(format) uniform uimage2D name
		DECLARE(a, r32ui);
		void main() { result = imageLoad(a, ivec2(0)).x; }`)
	_, err := reference.Compile(s, nil)
	if fault, ok := errors.AsType[*scene.Error](err); !ok || !fault.Unsupported {
		t.Errorf("got %v", err)
	}
}

func TestAnIndexIntoSamplersIsTheSameThroughADraw(t *testing.T) {
	build := func(t *testing.T, code string) *scene.Scene {
		t.Helper()
		vertex, fragment, _ := strings.Cut(code, "|")
		return load(t, `
buffers: {commands: {data: [6, 2, 0, 0,  6, 2, 0, 0]}}
images: {map: {format: rgba8, size: [1, 1]}, color: {format: rgba8, size: [4, 4]}}
programs:
  main:
    vertex: |
      #version 460
      uniform sampler2D maps[2];
      flat out int index;
      void main() { `+vertex+`; gl_Position = vec4(vec2(gl_VertexID % 3 & 1, gl_VertexID % 3 >> 1) * 4.0 - 1.0, 0.0, 1.0); }
    fragment: |
      #version 460
      uniform sampler2D maps[2];
      flat in int index;
      out vec4 color;
      #define FETCH(i) color += texelFetch(maps[i], ivec2(0), 0)
      void main() { color = vec4(0); `+fragment+`; }
steps: [{draw: {program: main, color: color, indirect: {commands: commands, max: 2}, bind: {"maps[0]": map, "maps[1]": map}}}]
`)
	}
	checkTwins(t, build, []twin{
		{name: "by record", code: "index = gl_DrawID|FETCH(index)"},
		{name: "by instance", code: "index = gl_InstanceID|FETCH(index)", want: "VAL-6"},
		{name: "by triangle", code: "index = gl_VertexID / 3|FETCH(index)", want: "VAL-6"},
		{name: "by quad", code: "index = 0|FETCH(int(gl_FragCoord.x) / 2)", want: "VAL-6"},
		{name: "by vertex", code: "index = int(texelFetch(maps[gl_VertexID % 2], ivec2(0), 0).x)|color.x = float(index)", want: "VAL-6"},
		{name: "by the round of a loop", code: "index = gl_InstanceID|for (int i = 0; i <= index; i++) FETCH(i)"},
		{name: "by a loop that tests it", code: "index = gl_InstanceID|for (int i = 0; i < 2; i++) if (i == index) FETCH(index)"},
		{name: "by a loop that starts with it", code: "index = gl_InstanceID|for (int i = index; i < 2; i++) FETCH(i)", want: "VAL-6"},
	})
}

func TestAnIndirectDispatchKeepsToTheDriversLimit(t *testing.T) {
	wide := &scene.Driver{GLSL: 460, Limits: map[scene.Limit]int{scene.MaxWorkGroupCount.Along(0): 1<<31 - 1}}
	for _, c := range []struct {
		groups  string
		driver  *scene.Driver
		hazards int
	}{{"65535, 1, 1", nil, 0}, {"65536, 1, 1", nil, 1}, {"65536, 1, 1", wide, 0}, {"1, 65536, 1", wide, 1}} {
		plan, err := reference.Compile(load(t, fmt.Sprintf(`
buffers: {command: {data: [%s]}}
programs: {main: {compute: "#version 450\nlayout(local_size_x = 1) in; void main() {}"}}
steps: [{dispatch: {program: main, indirect: {buffer: command}}}]`, c.groups)), c.driver)
		if err != nil {
			t.Fatal(err)
		}
		if got := run(t, plan, true).Hazards; len(got) != c.hazards {
			t.Errorf("%s workgroups on %v: %v", c.groups, c.driver, got)
		}
	}
}

func TestTheLastWriteOfACellIsNamed(t *testing.T) {
	const half = "{draw: {program: paint, color: color, depth: depth, vertices: {count: 3}, state: {scissor: [0, 0, 2, 4], depth_test: less}}}"
	stores := workgroups(t, "result[g] = 1u;\nif (g == 1u) result[g] = 2u;\nif (g > 1u) atomicMax(result[g], g % 2u * 5u);")
	draws := passes(t, "{clear: {image: color, value: 0}}, "+half+", PAD, {copy: {from: padded, to: out}}")
	for _, c := range []struct {
		scene    *scene.Scene
		resource string
		cell     int
		step     int // -1 if nothing writes it
		excerpt  string
	}{
		{stores, "out", 0, 0, "result[g] = 1u"},
		{stores, "out", 1, 0, "= 2u"},
		{stores, "out", 2, 0, "result[g] = 1u"}, // its maximum changes nothing
		{stores, "out", 3, 0, "atomicMax"},
		{stores, "plain", 0, -1, ""},
		{draws, "color", 1, 1, "color = vec4(1)"},
		{draws, "color", 2, 0, ""},
		{draws, "depth", 1, 1, ""},
		{draws, "depth", 2, -1, ""},
		{draws, "out", 3, 4, ""},
	} {
		options := reference.Options{Profile: scene.DefaultProfile(), Hazards: true, Writes: map[string]int{c.resource: c.cell}}
		result, err := compile(t, c.scene).Run(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		write, isWritten := result.LastWrites[c.resource]
		if isWritten != (c.step >= 0) || isWritten && (write.Step != c.step || write.Line == 0 || !strings.Contains(write.Excerpt, c.excerpt)) {
			t.Errorf("cell %d of %s: got %+v, want step %d and %q", c.cell, c.resource, write, c.step, c.excerpt)
		}
	}
}
