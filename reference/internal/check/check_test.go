package check_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/reference/internal/check"
	"github.com/glcheck/glcheck/reference/internal/glsltest"
	"github.com/glcheck/glcheck/reference/internal/link"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/scene"
)

func suffixOf(stage scene.Stage) string {
	for suffix := range glsltest.Stages {
		if glsltest.Stages[suffix] == stage {
			return suffix
		}
	}
	return ""
}

func compile(source string) *scene.Error {
	_, _, err := check.Shader(glsltest.Shader("a.vert", source), check.Target{})
	failure, _ := errors.AsType[*scene.Error](err)
	return failure
}

func TestErrorsAreOnTheirLines(t *testing.T) {
	glsltest.Run(t, "testdata/*.*", func(shader scene.Shader) error {
		_, _, err := check.Shader(shader, check.Target{})
		return err
	})
}

// glslang cannot fold these, so they are not in testdata. The values are exact in doubles.
func TestFunctionsOfDoublesAreConstant(t *testing.T) {
	for _, condition := range []string{
		"inverse(dmat2(1, 2, 3, 4)) == dmat2(-2, 1, 1.5, -0.5) && determinant(dmat3(2, 0, 0, 1, 3, 0, 5, 6, 4)) == 24",
		"transpose(dmat2x3(1, 2, 3, 4, 5, 6)) == dmat3x2(1, 4, 2, 5, 3, 6) && outerProduct(dvec2(1, 2), dvec3(3, 4, 5))[2] == dvec2(5, 10)",
		"float(1.0lf + 1e-12lf) == 1.0 && 0.1lf != 0.1",
		"unpackDouble2x32(1.0lf) == uvec2(0, 0x3FF00000) && ldexp(1.5lf, 3) == 12",
		"mix(dvec2(1), dvec2(3), bvec2(false, true)) == dvec2(1, 3) && smoothstep(0.0lf, 2.0lf, 1.0lf) == 0.5",
	} {
		if err := compile("#version 450\nfloat a[(" + condition + ") ? 1 : -1];"); err != nil {
			t.Errorf("%s: %v", condition, err)
		}
	}
}

// glslangAccepts lists the errors that glslang does not give when compiling, with the section that asks for each.
var glslangAccepts = map[string]string{
	"`EmitStreamVertex` must be a constant": "GLSL 4.60, 8.13", "used with the index 5": "GLSL 4.60, 4.1.9", "only after": "GLSL 4.60, 7.1.6", "cannot write both": "GLSL 1.30, 7.2",
	"only a shader that emits points": "GLSL 4.60, 8.13", "array of buffer blocks needs a size": "GLSL 4.60, 4.3.9",
	"`,` does not apply": "GLSL 4.60, 4.1.7",
}

func glslang(t *testing.T, files map[string]string) string {
	t.Helper()
	validator, err := exec.LookPath("glslangValidator")
	if err != nil {
		workertest.Missing(t, err.Error())
	}
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), validator, slices.Collect(maps.Keys(files))...)
	command.Dir = folder
	output, _ := command.Output() // it fails if any file is invalid
	if len(output) == 0 {
		t.Fatal("glslangValidator printed nothing")
	}
	return string(output)
}

func TestGlslangAgrees(t *testing.T) {
	all := slices.DeleteFunc(glsltest.Variants(t, "testdata/*.*"), func(v glsltest.Variant) bool { return v.Unsupported })
	names, files := make([]string, len(all)), map[string]string{}
	for i, v := range all {
		names[i] = fmt.Sprintf("line%d-%s", v.Line, filepath.Base(v.File))
		files[names[i]] = v.Source
	}
	output := glslang(t, files)
	firstError := regexp.MustCompile(`ERROR: \d+:(\d+):.*`)
	for i, v := range all {
		_, log, found := strings.Cut(output, names[i]+"\n")
		log, _, _ = strings.Cut(log, "\nline")
		line, message := "0", "no error"
		if match := firstError.FindStringSubmatch(log); match != nil && !strings.HasPrefix(log, "line") {
			line, message = match[1], match[0]
		}
		if !found || line != fmt.Sprint(v.Line) && glslangAccepts[v.Want] == "" {
			t.Errorf("%s:%d (%s): glslang has %s", v.File, v.Line, v.Want, message)
		}
	}
}

func TestEveryBuiltInFunctionCanBeLowered(t *testing.T) {
	for _, shader := range check.EveryBuiltInCall(t, true) {
		p, err := link.Program(&scene.Program{Shaders: []scene.Shader{shader}}, nil)
		if err == nil {
			_, err = lower.Lower(p)
		}
		if failure, ok := errors.AsType[*scene.Error](err); ok {
			t.Errorf("%v\n%s", err, failure.Excerpt)
		}
	}
}

// An overload that GLSL does not have would let a shader through to a driver that must refuse it.
func TestGlslangKnowsEveryBuiltInFunction(t *testing.T) {
	files := map[string]string{}
	for i, shader := range check.EveryBuiltInCall(t, false) {
		if _, _, err := check.Shader(shader, check.Target{}); err != nil {
			t.Error(err)
		}
		// glslang lacks these extensions, or has other names for their functions.
		if text := shader.Text(); !regexp.MustCompile(`GL_NV_|GL_INTEL_|EXT_texture_|EXT_shader_(image_load_store|samples)|texture_query_lod|atomic_counter_ops`).MatchString(text) {
			files[fmt.Sprint(i, suffixOf(shader.Stage))] = text
		}
	}
	if output := glslang(t, files); strings.Contains(output, "ERROR") {
		t.Error(output)
	}
}

func TestColumnsCountCharacters(t *testing.T) {
	err := compile("#version 450\n/* größe */ int i = \\\n  j;")
	if err == nil || !strings.HasPrefix(err.Error(), "a.vert:3:3:") {
		t.Errorf("after a continued line: %v", err)
	}
	err = compile("/* größe */ int i = j;")
	if err == nil || !strings.HasPrefix(err.Error(), "a.vert:1:21:") {
		t.Errorf("after accents: %v", err)
	}
}

func TestAMistakeUnderAnUnknownExtensionIsUnsupported(t *testing.T) {
	err := compile("#version 450\n#extension GL_AMD_gcn_shader : enable\nfloat f = cubeFaceIndexAMD(vec3(1));")
	if err == nil || !err.Unsupported || !strings.Contains(err.Message, "GL_AMD_gcn_shader") {
		t.Errorf("got %v", err)
	}
}

func TestInputPastALimitIsRefused(t *testing.T) {
	// doubling repeats a line whose %[1]d is one more than its %[2]d.
	doubling := func(first, next string) string {
		lines := []string{first}
		for i := range 64 {
			lines = append(lines, fmt.Sprintf(next, i+1, i))
		}
		return strings.Join(lines, "\n")
	}
	nested := func(open, middle, closing string) string {
		return strings.Repeat(open, 5000) + middle + strings.Repeat(closing, 5000)
	}
	for source, want := range map[string]string{
		"int i = " + nested("(", "1", ")") + ";":                                                     "nested deeper",
		"int i = " + nested("-", "1", "+1") + ";":                                                    "nested deeper",
		"void main() " + nested("{", "", "}"):                                                        "nested deeper",
		"#if " + nested("(", "1", ")") + "\n#endif":                                                  "nested deeper",
		"#define F(x) x\n" + "int i = " + strings.Repeat("F(", 300) + "1" + strings.Repeat(")", 300): "nested deeper",
		doubling("#define M0 1", "#define M%d M%[2]d + M%[2]d") + "\nint i = M64;":                   "tokens",
		doubling("struct S0 { int a; };", "struct S%d { S%[2]d a, b; };"):                            "members",
		strings.Repeat(";", 2<<20):                                                                   "tokens",
		"#define F(" + strings.Repeat("a, ", 300) + "a)":                                             "parameters",
		"void f(" + strings.Repeat("int, ", 300) + "int);":                                           "parameters",
		"float f[1 << 20];":                                 "outside buffers",
		"float f[]; void main() { f[1 << 30] = 1.0; }":      "outside buffers",
		"buffer B { float f[1 << 30][1 << 30][1 << 30]; };": "types of more than",
		doubling("const mat4 a[][] = {{mat4(1), mat4(1)}}; const mat4 b0[64] = mat4[]("+strings.Repeat("a[0][0], ", 63)+"a[0][1]);\n"+
			"const mat4 c0[][] = {"+strings.Repeat("b0, ", 64)+"};", "const mat4 c%d[][] = c%d;"): "constant components",
	} {
		if err := compile("#version 450\n" + source); err == nil || !err.Unsupported || !strings.Contains(err.Message, want) {
			t.Errorf("%.60q: want %q, got %.200v", source, want, err)
		}
	}
}
