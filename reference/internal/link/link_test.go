package link_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/glsltest"
	"github.com/glcheck/glcheck/reference/internal/link"
	"github.com/glcheck/glcheck/reference/internal/lint"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/scene"
)

var stages = map[byte]scene.Stage{'v': scene.Vertex, 'f': scene.Fragment, 'c': scene.Compute, 'g': scene.Geometry, 't': scene.TessControl, 'e': scene.TessEvaluation}

// program reads shaders of one line each, such as "f450 out vec4 c;". An @ stands for an empty main.
func program(shaders ...string) *scene.Program {
	p := &scene.Program{}
	for i, text := range shaders {
		source := "#version " + text[1:4] + "\n" + strings.NewReplacer("@", "void main() {}", "|", "\n").Replace(text[4:])
		p.Shaders = append(p.Shaders, scene.NewShader(stages[text[0]], source, scene.Position{File: fmt.Sprint(i), Line: 1, Column: 1}))
	}
	return p
}

func mustLink(t *testing.T, driver *scene.Driver, shaders ...string) *glsl.Program {
	t.Helper()
	p, err := link.Program(program(shaders...), driver)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestLinkErrors(t *testing.T) {
	const lock = "f450 #extension GL_ARB_fragment_shader_interlock : require|"
	for want, shaders := range map[string][]string{
		"^0:.* no main function":              {"v450 int i;"},
		"^1:.* defined in two shaders":        {"v450 @", "v450 @"},
		"^0:.* never defined":                 {"v450 int f(); int i = f(); @"},
		"^0:.* another result":                {"v450 int f(); @", "v450 float f() { return 1.0; }"},
		"is recursive":                        {"v450 void g(); void f() { g(); } @", "v450 void f(); void g() { f(); }"},
		"must declare its size":               {"c450 @"},
		"^1:.* differs from the earlier":      {"c450 layout(local_size_x = 2) in; @", "c450 layout(local_size_x = 4) in;"},
		"with other stages":                   {"v450 @", "c450 layout(local_size_x = 1) in; @"},
		"^1:.* differs in type":               {"v450 uniform int u; @", "f450 uniform float u; @"},
		"differs in initializer":              {"v450 uniform int u = 1; @", "f450 uniform int u = 2; @"},
		"differs in qualifiers":               {"v450 layout(std140) uniform B { int i; }; @", "f450 uniform B { int i; }; @"},
		"`g` differs in initializer":          {"v450 float g = 1.0; @", "v450 float g = 2.0;"},
		"gl_FragDepth must redeclare":         {"f450 layout(depth_less) out float gl_FragDepth; @", "f450 layout(depth_greater) out float gl_FragDepth;"},
		"differs in storage":                  {"v450 uniform int u; @", "v450 int u;"},
		"in another way":                      {"v450 uniform B { int u; }; @", "f450 uniform int u; @"},
		"used with the index 3":               {"v450 float a[]; float f = a[3]; @", "v450 float a[2];"},
		"not the last member":                 {"v450 buffer B { int a[]; int b; }; @"},
		"`b` overlaps `a`$":                   {"v450 layout(location = 1) uniform int a[2]; @", "f450 layout(location = 2) uniform int b; @"},
		"`d` overlaps `c`$":                   {"v450 layout(binding = 0) uniform atomic_uint c[2]; layout(binding = 0, offset = 4) uniform atomic_uint d; @"},
		"overlaps `m` at location 1":          {"v450 layout(location = 0) out mat2 m; layout(location = 1) out float f; @"},
		"but not its kind":                    {"v450 layout(location = 0) out int i; layout(location = 0, component = 1) out float f; @"},
		"no vertex output matches":            {"v450 @", "f450 in float x; float y = x; @"},
		"type from the vertex output":         {"v450 out vec2 x; @", "f450 in vec3 x; @"},
		"must be interpolated like":           {"v430 flat out float x; @", "f430 in float x; @"},
		"must redeclare it":                   {"f450 layout(origin_upper_left) in vec4 gl_FragCoord; @", "f450 float f = gl_FragCoord.x;"},
		"one interlock mode.* IL-8":           {lock + "layout(pixel_interlock_ordered) in; @", lock + "layout(pixel_interlock_unordered) in;"},
		"never ends IL-8":                     {lock + "void main() { beginInvocationInterlockARB(); }"},
		"early_fragment_tests. SM-10":         {"f450 #extension GL_EXT_post_depth_coverage : require|layout(post_depth_coverage) in; @"},
		"left to the driver.* unsupported":    {"f450 out vec4 a, b; void main() { a = b = vec4(0); }"},
		"^1:.* geometry shaders +unsupported": {"v450 @", "g450 layout(points) in; layout(points, max_vertices = 1) out; @"},
		"MAX_VERTEX_ATTRIBS of 33":            {"v450 layout(location = 31) in mat2 m; float f = m[0].x; @"},
		"must declare its output":             {"v450 @", "g450 layout(points) in; @"},
		"`gl_Vertex`.* unsupported":           {"v120 void main() { gl_Position = gl_Vertex; }"},
		"file names in #line +unsupported":    {"v450 #line 1 \"a\"|@"},
		"^1:.* doubles +unsupported":          {"v450 void f(); void main() { f(); }", "v450 void g() { 1.0lf; } void f() { g(); }"},
		"SHARED_MEMORY.* unsupported":         {"c450 layout(local_size_x = 1) in; shared int s[1 << 15]; int i = s[0]; @"},
	} {
		_, err := link.Program(program(shaders...), nil)
		got := fmt.Sprint(err)
		if failure, ok := errors.AsType[*scene.Error](err); ok {
			got = strings.TrimSpace(fmt.Sprint(got, " ", failure.Rule, map[bool]string{true: " unsupported"}[failure.Unsupported]))
		}
		if !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%q: want %q, got %q", shaders, want, got)
		}
	}
}

func TestOneShaderIsLinkedAsFarAsItCanBe(t *testing.T) {
	glsltest.Run(t, "testdata/alone/*", func(shader scene.Shader) error {
		_, err := link.Shader(shader)
		return err
	})
}

func TestARunIsRefusedOnlyForWhatItReaches(t *testing.T) {
	glsltest.Run(t, "testdata/run/*", func(shader scene.Shader) error {
		if _, err := link.Shader(shader); err != nil {
			t.Errorf("checking alone: %v", err)
		}
		p, err := link.Program(&scene.Program{Shaders: []scene.Shader{shader}}, nil)
		if err == nil {
			_, err = lower.Lower(p)
		}
		return err
	})
}

func TestARunTakesTheFallbackOfWhatItCannotRun(t *testing.T) {
	source := program("v330 #extension GL_ARB_gpu_shader_fp64 : enable|#ifdef GL_ARB_gpu_shader_fp64|double x;|#else|float x;|#endif|@")
	run, err := link.Program(source, nil)
	if err != nil || run.Vertex.Global("x").Type != glsl.FloatType {
		t.Errorf("a run does not get the float: %v", err)
	}
	checked, err := link.Shader(source.Shaders[0])
	if err != nil || checked.Global("x").Type.Base != glsl.Double {
		t.Errorf("a check does not get the double: %v", err)
	}
}

func TestTheApplicationPlacesOutputsThatTheShaderDoesNot(t *testing.T) {
	source := program("f450 out vec4 a, b; layout(location = 2) out vec4 c; out vec4 d[2]; void main() { a = b = c = d[0] = vec4(0); }")
	source.Outputs = map[string]scene.OutputLocation{"a": {}, "b": {Index: 1}, "c": {Location: 1}, "d[0]": {Location: 3}, "absent": {}}
	p, err := link.Program(source, nil)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, v := range p.Fragment.Globals {
		got = append(got, fmt.Sprintf("%s %s.%s", v.Name, v.Location, v.Index))
	}
	if want := []string{"a 0.0", "b 0.1", "c 2.0", "d 3.0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThePragmaMakesEveryOutputInvariant(t *testing.T) {
	mustLink(t, nil, "v120 #pragma STDGL invariant(all)|varying float x; @", "f120 invariant varying float x; @")
}

func TestShadersOfAStageShareTheirGlobals(t *testing.T) {
	p := mustLink(t, nil,
		"v450 float late; uniform float u[]; float f(); void main() { late = u[1] + f(); }",
		"v450 float early = 1.0; float late = early; float f() { return late; }",
		"f450 layout(location = 3) uniform float u[]; out float c; void main() { c = u[4]; }")
	var names []string
	for _, v := range p.Vertex.Globals {
		names = append(names, v.Name)
	}
	if want := []string{"u", "early", "late"}; !slices.Equal(names, want) {
		t.Errorf("globals %v, want %v", names, want)
	}
	if u := p.Uniforms[0]; len(p.Uniforms) != 1 || u.Type.Length != 5 || u.Location.Value != 3 || p.Fragment.Global("u") != u {
		t.Errorf("the uniform is %+v", u)
	}
	if c := p.Fragment.Global("c"); c.Location != (glsl.Optional{Given: true}) {
		t.Errorf("the only output has location %v", c.Location)
	}
}

func TestVaryingsMatchByLocationNameAndBlock(t *testing.T) {
	p := mustLink(t, nil,
		"v450 layout(location = 5) out ivec3 p; layout(location = 5, component = 3) out uint q; layout(location = 2, component = 1) out float a; out vec2 b; out B { float c; int d; } o; @",
		"f450 in B { sample float c; flat int d; } i; in vec2 b; layout(location = 2, component = 1) noperspective in float z; in float unused; @")
	var got []string
	for _, v := range p.Varyings {
		from := "none"
		if v.From.Variable != nil {
			from = fmt.Sprint(v.From.Variable.Name, v.From.Index)
		}
		got = append(got, fmt.Sprintf("%s>%s%d %s %t", from, v.To.Variable.Name, v.To.Index, v.Interpolation, v.Sample))
	}
	want := []string{"o0>i0 smooth true", "o1>i1 flat false", "b0>b0 smooth false", "b1>b1 smooth false", "a0>z0 noperspective false", "none>unused0 smooth false"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestShadersSeeTheDriver(t *testing.T) {
	driver := &scene.Driver{
		GLSL: 450, Extensions: []string{"GL_VENDOR_private", "GL_KHR_shader_subgroup_basic"}, SubgroupStages: []scene.Stage{scene.Compute},
		Limits: map[scene.Limit]int{scene.MaxDrawBuffers: 4, scene.MaxSamples: 8, scene.MaxWorkGroupInvocations: 64},
	}
	p := mustLink(t, driver, "f450 #if defined GL_VENDOR_private && !defined GL_ARB_shader_ballot|const int n = 10 * gl_MaxDrawBuffers + gl_SampleMaskIn.length();|#endif|@")
	if n := p.Fragment.Global("n"); p.Refusal != nil || n == nil || n.Value[0] != 41 {
		t.Errorf("refusal %v, n %+v", p.Refusal, n)
	}
	for want, shader := range map[string]string{
		"GLSL 4.60":                "v460 @",
		"GL_ARB_shader_ballot":     "v450 #extension GL_ARB_shader_ballot : require|@",
		"GL_ARB_shader_group_vote": "v450 #extension GL_ARB_shader_group_vote : enable|bool b = anyInvocationARB(true); @",
		"in vertex shaders":        "v450 #extension GL_KHR_shader_subgroup_basic : require|bool b = subgroupElect(); @",
		"INVOCATIONS of 128":       "c450 layout(local_size_x = 16, local_size_y = 8) in; @",
	} {
		if p := mustLink(t, driver, shader); p.Refusal == nil || !strings.Contains(p.Refusal.Reason, want) || p.Vertex == nil && p.Compute == nil {
			t.Errorf("%s: refusal %v", shader, p.Refusal)
		}
	}
}

// FuzzFrontEnd takes any text through every stage up to the lowered code. Only a [*scene.Error] may stop it.
func FuzzFrontEnd(f *testing.F) {
	for _, v := range slices.Concat(glsltest.Variants(f, "../*/testdata/*.*"), glsltest.Variants(f, "testdata/*/*.*")) {
		for letter, stage := range stages {
			if v.Line == 0 && stage == glsltest.Shader(v.File, "").Stage {
				f.Add(letter, v.Source)
			}
		}
	}
	f.Fuzz(func(t *testing.T, stage byte, source string) {
		if stages[stage] == "" {
			stage = 'f'
		}
		shader := scene.NewShader(stages[stage], source, scene.Position{File: "fuzz", Line: 1, Column: 1})
		if s, err := link.Shader(shader); err == nil {
			lint.Shader(s)
			lint.Warnings(s)
		}
		p, err := link.Program(&scene.Program{Position: scene.Position{File: "fuzz", Line: 1}, Shaders: []scene.Shader{shader}}, nil)
		if err == nil {
			_, err = lower.Lower(p)
		}
		if failure, ok := errors.AsType[*scene.Error](err); err != nil && (!ok || failure.Line == 0) {
			t.Errorf("an error with no place: %v", err)
		}
	})
}
