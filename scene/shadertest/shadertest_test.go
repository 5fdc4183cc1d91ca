package shadertest_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/scene"
	"github.com/glcheck/glcheck/scene/shadertest"
)

// What the files in testdata draw is checked where scenes can be run, in the tests of the command.

func ExampleRead() {
	s, err := shadertest.Read("count.shader_test", strings.NewReader(`[require]
GLSL >= 4.30

[compute shader]
layout(local_size_x = 8) in;
layout(binding = 0) uniform atomic_uint calls;
void main() { atomicCounterIncrement(calls); }

[test]
atomic counters 1
compute 1 1 1
probe atomic counter 0 == 8
compute 2 1 1
probe atomic counter 0 == 24
`))
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, step := range s.Steps {
		fmt.Print(step.Kind(), "; ")
	}
	fmt.Println("then:")
	for _, check := range s.Checks {
		fmt.Println(check.Position, check.Resource, check.OneOf)
	}
	// Output:
	// dispatch; barrier; copy; barrier; dispatch; barrier; then:
	// count.shader_test:12:1 counter0_probed_line12 [[8]]
	// count.shader_test:14:1 counter0_line10 [[24]]
}

func samples(tb testing.TB) (texts []string) {
	tb.Helper()
	files, err := filepath.Glob("testdata/*" + shadertest.Extension)
	if len(files) == 0 {
		tb.Fatal("no test data:", err)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

func read(t *testing.T, text string) *scene.Scene {
	t.Helper()
	s, err := shadertest.Read("t", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestShaderLinesKeepTheirTextAndPlace(t *testing.T) {
	for _, text := range samples(t) {
		lines := strings.Split(text, "\n")
		asSaved := "\ufeff" + strings.TrimSpace(strings.Join(lines, "\r\n"))
		for _, shader := range read(t, asSaved).Programs["program"].Shaders {
			for _, line := range shader.Lines {
				if line.Origin.Column > 0 && lines[line.Origin.Line-1] != line.Text {
					t.Errorf("%s is %q, not %q", line.Origin, lines[line.Origin.Line-1], line.Text)
				}
			}
		}
	}
}

func TestDeclarationsFollowTheDirectives(t *testing.T) {
	s := read(t, "[vertex shader]\n#version 130\n/* a\n#b */\n#extension X : enable\n#if A\nint a;\n#endif\nvec4 v = gl_Vertex;")
	lines := strings.Split(s.Programs["program"].Shaders[0].Text(), "\n")
	if at := slices.Index(lines, "in vec4 piglit_vertex;"); at < slices.Index(lines, "#extension X : enable") || at > slices.Index(lines, "#if A") {
		t.Errorf("got %q", lines)
	}
}

func TestBadInputIsRefusedAtItsLine(t *testing.T) {
	const start = "[require]\nSIZE 4096 4096\n[vertex shader passthrough]\n[test]\n"
	for text, want := range map[string]string{
		"":                                                  "error t:1:1: there is no [vertex shader]",
		"[fragment shadr]":                                  "error t:1:1: there is no section [fragment shadr]; did you mean `fragment shader`?",
		"#\n[geometry shader]":                              "unsupported t:2:1: glcheck does not support the section [geometry shader]",
		"[require]\nGLSL ES >= 3.00":                        "unsupported t:2:1: glcheck does not support OpenGL ES",
		start + "prob all rgb 0 0 0":                        "error t:5:1: there is no command `prob`; did you mean `probe`?",
		start + "probe all rgb 0 0":                         "error t:5:1: the line ends too early",
		start + "clear color 0 0 zero 0":                    "error t:5:1: expected a number, found `zero`",
		start + "probe rgb 4096 0 0 0 0":                    "error t:5:1: the probe lies outside",
		start + "probe atomic counter 0 == 1":               "error t:5:1: nothing has been made for counter unit 0",
		start + "ssbo 0 8\nssbo 0 subdata int 8 1":          "error t:6:1: 8 is not in the range from 0 to 4",
		start + "draw arrays GL_PATCHES 0 1":                "unsupported t:5:1: glcheck does not support the primitive GL_PATCHES",
		"\xff\xfe[\x00r\x00":                                "error t: the file is UTF-16 text",
		start + "uniform dvec2 d 0 0":                       "unsupported t:5:1: glcheck does not support uniforms of type dvec2",
		start + "texture rgbw 2DArray 0 (4096, 4096, 4096)": "unsupported t:5:1: glcheck does not support tests with more than 256 MiB",
		start + strings.Repeat("draw rect 0 0 1 1\nprobe all rgb 0 0 0\n", 100): "unsupported t:12:1: glcheck does not support tests with more than 256 MiB",
		strings.Repeat("\n", 17<<20): "error t: the file is over the limit of 16 MiB",
	} {
		_, err := shadertest.Read("t", strings.NewReader(text))
		got := fmt.Sprint("error ", err)
		if failure, ok := errors.AsType[*scene.Error](err); ok && failure.Unsupported {
			got = fmt.Sprint("unsupported ", err)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%.80q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range samples(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := shadertest.Read("t", strings.NewReader(text))
		if err != nil {
			if failure, ok := errors.AsType[*scene.Error](err); !ok || failure.Line == 0 {
				t.Fatalf("an error with no place: %v", err)
			}
			return
		}
		for _, check := range s.Checks {
			if s.Buffers[check.Resource] == nil && s.Images[check.Resource] == nil {
				t.Errorf("a check of the missing resource %q", check.Resource)
			}
		}
	})
}
