package machine

import (
	"fmt"
	"slices"
	"testing"

	"github.com/glcheck/glcheck/reference/internal/bind"
	"github.com/glcheck/glcheck/reference/internal/link"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/simd"
	"github.com/glcheck/glcheck/scene"
)

const invocations = 4

// run runs one workgroup, in which i is the invocation, on a buffer that holds 0 to 9. It returns the buffer.
func run(t *testing.T, declarations, body, bindings string) []uint32 {
	t.Helper()
	source := fmt.Sprintf("#version 450\nlayout(local_size_x = %d) in;\n%s\nvoid main() { uint i = gl_LocalInvocationID.x; %s }\n", invocations, declarations, body)
	cases, err := scene.Loader{}.Parse("test.yaml", fmt.Appendf(nil, `version: 1
buffers: {b: {data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]}}
programs: {main: {compute: %q}}
steps: [{dispatch: {program: main, groups: [1], bind: {%s}}}]`, source, bindings))
	if err != nil {
		t.Fatal(err)
	}
	s, err := cases[0].Load()
	if err != nil {
		t.Fatal(err)
	}
	linked, err := link.Program(s.Programs["main"], nil)
	if err != nil {
		t.Fatal(err)
	}
	program, err := lower.Lower(linked)
	if err != nil {
		t.Fatal(err)
	}
	call, err := bind.Resolve(s, &s.Steps[0], program)
	if err != nil {
		t.Fatal(err)
	}
	buffer := &Resource{Name: "b", Words: s.Buffers["b"].Initial()}
	env := Environment{Uniforms: program.Defaults, Bindings: map[uint32]Binding{}, Profile: new(scene.DefaultProfile())}
	for handle, bound := range call.Bindings {
		env.Bindings[handle] = Bind(bound, buffer)
	}
	m, mask := New(Compile(program.Compute.Fast), invocations, env.Profile), simd.NewMask(invocations)
	m.SetWorkgroups(Workgroups{Lanes: invocations, Invocations: invocations})
	m.Prepare(env)
	mask.AddRange(0, invocations)
	for _, input := range m.Inputs {
		copy(m.Register(input.Value), []uint32{0, 1, 2, 3})
	}
	if _, err := m.Run(t.Context(), invocations, mask); err != nil {
		t.Fatal(err)
	}
	return buffer.Words
}

func TestWhatAWorkgroupLeavesInABuffer(t *testing.T) {
	const (
		block  = "layout(std430) buffer B { uint v[]; };"
		middle = "{buffer: b, offset: 16, size: 12}"
	)
	texels := func(format string) string { return "t: {buffer: b, offset: 16, size: 8, format: " + format + "}" }
	for _, c := range []struct {
		name, declarations, body, bindings string
		want                               []uint32
	}{
		{
			"lanes leave a loop in their own rounds", block, "uint n = 0u; while (true) { if (n >= i * i) break; n += 2u; } v[i] = n;", "B: b",
			[]uint32{0, 2, 4, 10, 4, 5, 6, 7, 8, 9},
		},
		{
			"shared memory crosses a barrier", block + "shared uint s[4];", "s[i] = 10u * i; barrier(); v[i] = s[3u - i];", "B: b",
			[]uint32{30, 20, 10, 0, 4, 5, 6, 7, 8, 9},
		},
		{
			"a store stays within its range", block, "v[i] += 100u * uint(v.length());", "B: " + middle,
			[]uint32{0, 1, 2, 3, 304, 305, 306, 7, 8, 9},
		},
		{
			"a negative index does not reach below a range", block, "v[int(i) - 3] = 50u; atomicAdd(v[int(i) - 2], 1u);", "B: " + middle,
			[]uint32{0, 1, 2, 3, 51, 6, 6, 7, 8, 9},
		},
		{
			"each lane takes its own binding", "layout(std430) buffer B { uint v; } b[2];", "atomicAdd(b[i / 3u].v, 10u);", `"B[0]": b, "B[1]": ` + middle,
			[]uint32{30, 1, 2, 3, 14, 5, 6, 7, 8, 9},
		},
		{
			"a counter lies past the start of its range", "layout(binding = 0, offset = 4) uniform atomic_uint c;", "atomicCounterIncrement(c);", "c: " + middle,
			[]uint32{0, 1, 2, 3, 4, 9, 6, 7, 8, 9},
		},
		{
			"atomics on a buffer image", "layout(r32ui) uniform uimageBuffer t;", "imageAtomicAdd(t, int(i) - 1, 10u);", texels("r32ui"),
			[]uint32{0, 1, 2, 3, 14, 15, 6, 7, 8, 9},
		},
		{
			"texels that share a word", "layout(r16ui) uniform uimageBuffer t;", "imageStore(t, int(i) + 1, imageLoad(t, int(i) + 1) + 1u);", texels("r16ui"),
			[]uint32{0, 1, 2, 3, 1<<16 | 4, 1<<16 | 6, 6, 7, 8, 9},
		},
	} {
		if got := run(t, c.declarations, c.body, c.bindings); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}
