package bounded

import (
	"strings"
	"testing"

	"github.com/glcheck/glcheck/scene"
)

// 4,096 invocations in workgroups of 8×8. `order` holds 4095 down to 0.
const scatter = `
buffers:
  words: {length: 4096}
  order: {length: 4096}
  count: {length: 1}
  copy: {length: 4096}
images: {picture: {format: r32ui, size: [64, 64]}}
programs:
  number:
    compute: |
      #version 450
      layout(local_size_x = 64) in;
      layout(std430) buffer Order { uint order[]; };
      void main() { order[gl_GlobalInvocationID.x] = 4095u - gl_GlobalInvocationID.x; }
  p:
    compute: |
      #version 450
      layout(local_size_x = 8, local_size_y = 8) in;
      layout(std430) coherent buffer Words { uint words[]; };
      layout(std430) buffer Order { uint order[]; };
      layout(std430) buffer Count { uint count; };
      layout(r32ui) uniform uimage2D picture;
      shared uint passed[64];
      void main() {
        uvec2 at = gl_GlobalInvocationID.xy;
        uint id = at.y * 64u + at.x, value = id + 1u, local = gl_LocalInvocationIndex;
        for (uint i = 0u; i < at.x % 2u + 40u; i++) value ^= 1u << 20; // work that ends as it began, for an even column
        BODY
      }
steps:
  - dispatch: {program: number, groups: 64, bind: {Order: order}}
  - barrier: all
  - dispatch: {program: p, groups: [8, 8, 1], bind: {Words: words, Order: order, Count: count, picture: picture}}
  - barrier: all
  - copy: {from: words, to: copy}
`

func TestOnlyTheInvocationsThatMayStoreToACellAreRun(t *testing.T) {
	const x, y, cell = 10, 20, 20*64 + 10
	for _, c := range []struct {
		about, body, resource string
		want                  uint32
		isLessWork            bool
	}{
		{"its own word", "words[id] = value;", "words", cell + 1, true},
		{"a word that it updates", "words[id] += value; words[id] += 1u;", "words", cell + 2, true},
		{"a texel, transposed", "imageStore(picture, ivec2(at.yx), uvec4(value));", "picture", x*64 + y + 1, true},
		{"a word that a table names", "words[order[id] ^ 1u] = value;", "words", 4095 - (cell ^ 1) + 1, true},
		{"the second of two stores", "if (at.y < 8u) { words[id] = 0u; words[id + 1280u] = value; }", "words", x + 1, true},
		{"a place that equal ranges choose", "if (at.x == 62u && at.y == 63u) words[at.x + 1000u == at.y + 1000u ? 0u : 1290u] = value;", "words", 4095, false},
		{"a value from a neighbour, through shared memory", "passed[local] = value; barrier(); words[id] = passed[local ^ 2u];", "words", cell ^ 2 + 1, true},
		{"one through the buffer", "words[id] = value; memoryBarrier(); barrier(); imageStore(picture, ivec2(at), uvec4(words[id ^ 2u]));", "picture", cell ^ 2 + 1, true},
		{"a place that a loop finds", "for (uint i = id; i < 4096u; i += 4096u) words[i] = value;", "words", cell + 1, false},
		{"a value from an atomic", "words[id] = atomicAdd(count, 1u) / 4096u + value;", "words", cell + 1, false},
		{"a word that a later step reads", "words[id] = value;", "copy", cell + 1, false},
	} {
		p := planOfText(t, strings.Replace(scatter, "BODY", c.body, 1))
		one, err := p.Run(t.Context(), Options{Profile: scene.DefaultProfile(), Cells: map[string][]int{c.resource: {cell}}})
		if err != nil {
			t.Fatal(err)
		}
		all, err := p.Run(t.Context(), Options{Profile: scene.DefaultProfile(), Cells: map[string][]int{c.resource: upTo(4096)}})
		if err != nil {
			t.Fatal(err)
		}
		if w := one.Final(c.resource, cell, 0); !w.Is(c.want) || one.Work < all.Work/4 != c.isLessWork {
			t.Errorf("%s: got %+v for a work of %d against %d, want %d", c.about, w, one.Work, all.Work, c.want)
		}
	}
}
