package scene_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

func parse(t *testing.T, text string) (*scene.Scene, error) {
	cases, err := scene.Loader{}.Parse("s.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return cases[0].Load()
}

// A shape is a random GLSL type, which can spell a value both in YAML and in GLSL.
type shape struct {
	name       string
	components int
	lengths    []int
	members    []shape
}

type shapes struct {
	*rand.Rand
	structs []string
	next    int
}

func (g *shapes) shape(depth int) (s shape) {
	if depth > 0 && g.IntN(3) == 0 {
		s = g.structure(depth - 1)
	} else {
		s = []shape{
			{name: "float", components: 1}, {name: "int", components: 1}, {name: "uint", components: 1}, {name: "vec2", components: 2},
			{name: "ivec3", components: 3}, {name: "vec3", components: 3}, {name: "uvec4", components: 4}, {name: "mat2", components: 4},
			{name: "mat3", components: 9}, {name: "mat2x3", components: 6}, {name: "mat4x2", components: 8},
		}[g.IntN(11)]
	}
	for len(s.lengths) < 2 && g.IntN(4) == 0 {
		s.lengths = append(s.lengths, 1+g.IntN(2))
	}
	return s
}

func (g *shapes) structure(depth int) (s shape) {
	var body strings.Builder
	for i := range 1 + g.IntN(4) {
		member := g.shape(depth)
		s.members = append(s.members, member)
		fmt.Fprintf(&body, "%s m%d", member.name, i)
		for _, length := range member.lengths {
			fmt.Fprintf(&body, "[%d]", length)
		}
		body.WriteString("; ")
	}
	s.name = fmt.Sprint("S", len(g.structs))
	g.structs = append(g.structs, fmt.Sprintf("struct %s { %s};", s.name, &body))
	return s
}

// value returns a value whose components all differ, and the statements that store it in a variable.
func (g *shapes) value(s shape, variable string) (yaml, glsl string) {
	var items []string
	switch {
	case len(s.lengths) > 0:
		element := s
		element.lengths = s.lengths[1:]
		for i := range s.lengths[0] {
			item, statements := g.value(element, fmt.Sprintf("%s[%d]", variable, i))
			items, glsl = append(items, item), glsl+statements
		}
	case s.members != nil:
		for i, member := range s.members {
			item, statements := g.value(member, fmt.Sprintf("%s.m%d", variable, i))
			items, glsl = append(items, fmt.Sprintf("m%d: %s", i, item)), glsl+statements
		}
		return "{" + strings.Join(items, ", ") + "}", glsl
	default:
		for range s.components {
			g.next++
			items = append(items, fmt.Sprint(g.next))
		}
		glsl = fmt.Sprintf("%s = %s(%s); ", variable, s.name, strings.Join(items, ", "))
	}
	return "[" + strings.Join(items, ", ") + "]", glsl
}

// The reference lays blocks out with code of its own. It must store a value where the file puts it.
func TestRecordsLieWhereShadersStoreThem(t *testing.T) {
	for seed := range uint64(60) {
		g := &shapes{Rand: rand.New(rand.NewPCG(seed, 0))}
		top, packing := g.structure(2), []string{"std430", "std140"}[seed%2]
		first, storeFirst := g.value(top, "r[0]")
		second, storeSecond := g.value(top, "r[1]")
		layout, keys := packing, fmt.Sprintf("struct: %s, layout: %s", top.name, packing)
		data := fmt.Sprintf("[%s, %s]", first, second)
		if seed%3 == 0 {
			layout, keys, data = packing+", row_major", "struct: B", "{r: "+data+"}"
		}
		text := fmt.Sprintf(`version: 1
buffers: {written: {%s, data: %s}, stored: {length: 4096}}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      %s
      layout(%s) buffer B { %s r[2]; };
      void main() { %s }
steps: [dispatch: {program: p, groups: 1, bind: {B: stored}}]`, keys, data, strings.Join(g.structs, " "), layout, top.name, storeFirst+storeSecond)
		s, err := parse(t, text)
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		plan, err := reference.Compile(s, nil)
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		result, err := plan.Run(t.Context(), reference.Options{Profile: s.DefaultProfile()})
		if err != nil {
			t.Fatal(err)
		}
		written, stored := s.Initial("written"), result.Capture.Resources["stored"]
		if !slices.Equal(append(written, make(scene.Words, len(stored)-len(written))...), stored) {
			t.Fatalf("the file gives %x and the shader %x, for\n%s", written, stored[:len(written)], text)
		}
	}
}

func withStruct(declarations, rest string) string {
	return fmt.Sprintf("version: 1\nprograms: {p: {defines: {WIDE: 2}, compute: %q}}\n%s", "#version 450\n"+declarations+"\n", rest)
}

func TestStructsAsShadersDeclareThem(t *testing.T) {
	for declarations, want := range map[string]string{
		"struct S { float a, b[2]; highp ivec2 c; bool d; };":                                                         "FFF.II..",
		"struct S { float[2] a[WIDE]; };":                                                                             "FFFF",
		"const uint N = 1u << WIDE, M = N - (1 + 0x1); struct S { int a[M]; } s;":                                     "II",
		"#define T vec3\n#define N (WIDE - 1)\nstruct /* x */ S { // int no;\n T a[N]; };":                            "FFF.",
		"#if defined(NO) || WIDE < 2\nstruct S { int a; };\n#elif !defined NO\nstruct S { float a; };\n#else\n#endif": "F",
		"struct S {\n#ifndef WIDE\n#if 1\nint a;\n#endif\n#else\nfloat a;\n#endif\n};":                                "F",
		"void f() { struct S { int a; }; } struct S { float a; };":                                                    "F",
		"uniform S { float a[2]; };":                                                                                  "F...F...",
		"layout(std430) buffer; layout(binding = 1) readonly buffer S { float a[2]; } s;":                             "FF",
		"layout(std430) buffer S { int a; layout(offset = 12) float b; layout(align = 32) int c; };":                  "I..F....I",
	} {
		s, err := parse(t, withStruct(declarations, "buffers: {b: {struct: S, records: 2}}"))
		if err != nil {
			t.Errorf("%s: %v", declarations, err)
			continue
		}
		var got []byte
		for _, number := range s.Buffers["b"].Record {
			got = append(got, map[scene.Number]byte{scene.Float: 'F', scene.Int: 'I', scene.Uint: '.'}[number])
		}
		if string(got) != want || s.Buffers["b"].Length != 2*len(want) {
			t.Errorf("%s: got %s, want %s", declarations, got, want)
		}
	}
}

func TestMembersInStepsAndChecks(t *testing.T) {
	s, err := parse(t, withStruct("struct S { int a; ivec2 b; int c; };", `buffers: {b: {struct: S, records: 3, fill: {c: 7}}}
steps: [upload: {buffer: b, offset: 24, data: {b: [1, 2]}}]
checks: [{buffer: b, record: 1, equals: [{c: 3, a: 1, b: [4, 5]}, {c: 6}]}, {buffer: b, unordered: {count: b}}]`))
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Append(nil, s.Initial("b")[:12], s.Steps[0].Upload.Data, s.Checks[3].Unordered.Record)
	for _, check := range s.Checks[:3] {
		got = fmt.Append(got, " ", check.At, check.OneOf)
	}
	if want := "[0 0 0 0 7 0 0 0 0 0 7 0] [0 0 1 2 0 0] 6 6 [[1]] 8 [[4 5 3]] 16 [[6]]"; string(got) != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

func TestStructsThatCannotBeFilled(t *testing.T) {
	for _, test := range [][3]string{
		{"struct Light { int a; };", "struct: light, records: 1", "did you mean `Light`?"},
		{"struct S { dvec2 a; };", "struct: S, records: 1", "`dvec2` is neither"},
		{"struct S { S a; };", "struct: S, records: 1", "nest deeper"},
		{"struct S { mat4 a[65]; };", "struct: S, records: 1", "limit of 4096 bytes"},
		{"struct S { int a[f(1)]; };", "struct: S, records: 1", "cannot work out `f`"},
		{"struct S {\n#ifdef GL_ARB_shader_ballot\nint a;\n#endif\nint b; };", "struct: S, records: 1", "macros that a driver defines"},
		{"buffer S { int a[]; };", "struct: S, records: 1", "an array with no size"},
		{"struct S { int radius; };", "struct: S, data: {radios: 1}", "did you mean `radius`?"},
		{"struct S { vec3 a; };", "struct: S, data: {a: [1, 2]}", "expected 3 numbers, found 2"},
		{"struct S { int a; };", "struct: S, data: {a: 0.5}", "does not fit"},
		{"struct S { int a; };", "struct: S, records: 1, data: [{}, {}]", "1 is not between 2 and"},
		{"", "data: {a: 1}", "only in a buffer with a `struct`"},
	} {
		if _, err := parse(t, withStruct(test[0], "buffers: {b: {"+test[1]+"}}")); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("%s with %s: got %v, want %s", test[0], test[1], err, test[2])
		}
	}
}

// Finding an element by its index takes time in proportion to the record, so loading must not do that for
// each.
func TestLongRecordsLoadAndEncodeInLinearTime(t *testing.T) {
	elapsed := func(words int) time.Duration {
		text := fmt.Sprintf("version: 1\nbuffers: {b: {type: [%s], length: 1000000, random: {seed: 1}}}\nsteps: [barrier: all]\n", strings.Repeat("float,", words))
		start := time.Now()
		cases, err := scene.Loader{}.Parse("long.yaml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		s, err := cases[0].Load()
		if err == nil {
			_, err = s.Encode()
		}
		if err != nil {
			t.Fatal(err)
		}
		return time.Since(start)
	}
	// The best of three, since the machine may be busy.
	short, long := elapsed(1), elapsed(1024)
	for try := 1; try < 3 && long > 10*short; try++ {
		long = elapsed(1024)
	}
	if long > 10*short {
		t.Errorf("records of 1 word take %v, and those of 1024 take %v", short, long)
	}
}
