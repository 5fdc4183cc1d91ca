package judge_test

// These tests use a real driver: llvmpipe, unless GLCHECK_TEST_WORKER names a worker.

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

var seeds = flag.Int("seeds", 1, "data seeds for each kind of random scene on the real driver")

func TestValidScenesOnTheDriver(t *testing.T) {
	device := workertest.Open(t)
	driver, options := device.Driver(), on(device)
	want := map[string]bool{ // whether the driver has this real bug
		"multisample-off-depth.yaml":   strings.Contains(driver.Renderer, "llvmpipe"),
		"multisample-off-mask-in.yaml": strings.Contains(driver.Vendor, "NVIDIA"),
	}
	files, err := filepath.Glob(scenes + "valid/*.yaml")
	if len(files) == 0 {
		t.Fatal("no test data:", err)
	}
	for _, file := range files {
		source, _ := os.ReadFile(file)
		verdict := "pass"
		for _, extension := range []string{"GL_ARB_fragment_shader_interlock", "GL_KHR_shader_subgroup_ballot"} {
			if strings.Contains(string(source), extension) && !driver.Has(extension) {
				verdict = "reference-only"
			}
		}
		if want[filepath.Base(file)] {
			verdict = "fail/driver"
		}
		expect(t, judge.Case(t.Context(), load(t, file)[0], options), verdict)
	}
}

// reseeded returns the cases of a file with other random data.
func reseeded(t *testing.T, file string, seed int) []scene.Case {
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	text := strings.NewReplacer("seed: [1]", fmt.Sprintf("seed: [%d]", seed),
		"seed: 1,", fmt.Sprintf("seed: %d,", 2*seed-1), "seed: 2,", fmt.Sprintf("seed: %d,", 2*seed)).Replace(string(source))
	cases, err := scene.Loader{}.Parse(file, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func TestARealDriversLibertiesAreExcused(t *testing.T) {
	options := on(workertest.Open(t))
	cases := slices.Concat(load(t, "testdata/freedoms.yaml"), load(t, "testdata/overflow.yaml"))
	for seed := 1; seed <= *seeds; seed++ {
		cases = append(cases, reseeded(t, "testdata/triangles.yaml", seed)...)
	}
	for _, c := range cases {
		t.Run(filepath.Base(c.ID), func(t *testing.T) {
			t.Parallel()
			expect(t, judge.Case(t.Context(), c, options), "pass")
		})
	}
}

func TestBlendOverPassesWithAnyDataAndFailsWithoutOneTriangle(t *testing.T) {
	device := workertest.Open(t)
	if !device.Driver().Has("GL_ARB_fragment_shader_interlock") {
		t.Skip("the driver has no interlock")
	}
	for seed := 1; seed <= *seeds; seed++ {
		c := reseeded(t, scenes+"valid/blend-over.yaml", seed)[0]
		r := judge.Case(t.Context(), c, on(device))
		expect(t, r, "pass")
		if r.Verdict != judge.Pass {
			continue
		}
		triangle := firstVisible(t, r, 15*seed%300)
		dropped := judge.Case(t.Context(), c, on(dropper{device, triangle, 2}))
		expect(t, dropped, "fail/driver")
		t.Logf("seed %d: excused %v; without triangle %d, %s", seed, r.Excused, triangle, dropped.Reason)
	}
}

// firstVisible finds a triangle that shows through the later ones by at least 8 steps
// of 255, in several pixels: a lone one may lie on an edge, where it is legal to miss (RAS-1).
func firstVisible(t *testing.T, r *judge.Result, from int) int {
	for triangle := from; triangle < 300; triangle++ {
		without, err := dropper{newMimic(), triangle, 2}.Run(t.Context(), r.Scene)
		if err != nil {
			t.Fatal(err)
		}
		with, pixels := r.Reference.Resources["canvas"].Bytes(), map[int]bool{}
		for i, code := range without.Resources["canvas"].Bytes() {
			if max(code, with[i])-min(code, with[i]) >= 8 {
				pixels[i/4] = true
			}
		}
		if len(pixels) >= 4 {
			return triangle
		}
	}
	t.Fatal("no triangle is visible")
	return 0
}

// On the sub-pixel grid nothing is rounded, so no sample may even need an excuse.
const maskedTriangles = `
version: 1
buffers:
  corners: {type: int, length: 240, random: {seed: %d, min: 0, max: %d}}
  masks: {length: 40, random: {seed: %[1]d, min: 0, max: 0xFFFFFFFF}}
images:
  color: {format: rgba8, size: [32, 32], samples: %[3]d}
  layers: {format: depth24_stencil8, size: [32, 32], samples: %[3]d}
programs:
  main:
    vertex: |
      #version 450
      in ivec2 corner;
      flat out int id;
      void main() { id = gl_VertexID / 3; gl_Position = vec4(vec2(corner * %[4]d) / 4096.0 - 1.0, 0.0, 1.0); }
    fragment: |
      #version 450
      layout(std430) readonly buffer Masks { int masks[]; };
      flat in int id;
      out vec4 color;
      void main() {
          gl_SampleMask[0] = masks[id] ^ int(gl_FragCoord.x) * 0x01010101;
          color = vec4(ivec4(id + 1) >> ivec4(0, 1, 2, 3) & 1);
      }
steps:
  - draw:
      program: main
      color: [color]
      depth: layers
      attributes: {corner: {buffer: corners, components: 2}}
      vertices: {count: 120}
      bind: {Masks: masks}
      state: {sample_mask: %[5]d, cull: %[6]s, stencil: {pass: incr}}
`

func TestRandomTrianglesAndMasksAgreeInEverySample(t *testing.T) {
	device := workertest.Open(t)
	measured, err := judge.Measure(t.Context(), device)
	if err != nil {
		t.Fatal(err)
	}
	counts := []int{1}
	for asked := 2; asked <= 32; asked *= 2 {
		if measured.SampleCounts[asked] == asked {
			counts = append(counts, asked)
		}
	}
	options, drawn := on(device), 0
	for seed := range 60 * *seeds {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		grid := []int{1, 16, 128}[random.IntN(3)] // in 256ths of a pixel; coarse grids put many samples on edges
		c := parse(t, fmt.Sprintf(maskedTriangles, seed, 8192/grid, counts[seed%len(counts)], grid,
			random.Uint32()|random.Uint32(), []string{"off", "back", "front"}[random.IntN(3)]))
		r := judge.Case(t.Context(), c, options)
		expect(t, r, "pass")
		if r.Verdict != judge.Pass {
			continue
		}
		for name, want := range r.Reference.Resources {
			if !slices.Equal(want, r.Driver.Resources[name]) {
				t.Errorf("seed %d: `%s` differs, excused as %+v", seed, name, r.Excused)
			}
		}
		if slices.Max(r.Driver.Resources["layers"]) > 1 {
			drawn++
		}
	}
	if drawn < 50**seeds {
		t.Errorf("only %d scenes had overlapping triangles", drawn)
	}
}
