package reference_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// busyScene is large enough to be shaded on several goroutines, and has a race, whose finding must repeat too.
const busyScene = `
buffers:
  corners: {type: float, length: %[1]d, random: {seed: 1, min: -1.2, max: 1.2}}
images:
  color: {format: rgba8, size: &size [300, 70], samples: 4}
  depth: {format: depth24_stencil8, size: *size, samples: 4, fill: [1]}
  canvas: {format: rgba16f, size: *size}
programs:
  main:
    vertex: |
      #version 450
      in vec3 corner;
      out vec3 place;
      void main() { place = corner; gl_Position = vec4(corner, 1.0 + corner.x / 3.0); }
    fragment: |
      #version 450
      layout(rgba16f) uniform image2D canvas;
      in vec3 place;
      out vec4 color;
      void main() {
          ivec2 pixel = ivec2(gl_FragCoord.xy);
          color = vec4(mix(abs(place), sqrt(abs(place.zxy)), 0.3), fract(place.x * 7.0));
          imageStore(canvas, pixel, imageLoad(canvas, pixel) * 0.7 + color);
          gl_SampleMask[0] = pixel.x | pixel.y;
      }
steps:
  - draw:
      program: main
      color: [color]
      depth: depth
      attributes: {corner: {buffer: corners, components: 3}}
      vertices: {count: %[2]d}
      bind: {canvas: canvas}
      state: {depth_test: less, blend: {src: src_alpha, dst: one_minus_src_alpha}}
`

// crowdScene has enough triangles to be set up on several goroutines, and enough
// pixels for wide batches. Some are clipped, and their order shows in the blend.
const crowdScene = `
buffers:
  centres: {type: float, length: 15000, random: {seed: 1, min: -1.1, max: 1.1}}
images:
  color: {format: rgba8, size: [1100, 60]}
programs:
  main:
    vertex: |
      #version 450
      in vec3 centre;
      out vec3 place;
      void main() {
          place = centre + vec3(equal(ivec3(gl_VertexID), ivec3(0, 1, 2))) * vec3(0.03, 0.2, 0.3);
          gl_Position = vec4(place, 1.0);
      }
    fragment: |
      #version 450
      in vec3 place;
      out vec4 color;
      void main() { color = vec4(fract(place * 9.0), 0.5); }
steps:
  - draw:
      program: main
      color: [color]
      attributes: {centre: {buffer: centres, components: 3, divisor: 1}}
      vertices: {count: 3, instances: 5000}
      state: {blend: {src: src_alpha, dst: one_minus_src_alpha}}
`

// litScene has shared vertices, derivatives, a filtered texture, the functions that have a series, and a resolve.
const litScene = `
buffers:
  corners: {type: float, length: 90, random: {seed: 1, min: -1, max: 1}}
  indices: {length: 24, random: {seed: 2, min: 0, max: 29}}
images:
  color: {format: rgba32f, size: &size [520, 128], samples: 2}
  depth: {format: depth32f, size: *size, samples: 2, fill: [1]}
  shown: {format: rgba32f, size: *size}
  grain: {format: r8, size: [3, 2], data: [0, 0.2, 0.9, 1, 0.4, 0.7], mipmaps: true, filter: linear}
programs:
  main:
    vertex: |
      #version 450
      in vec3 corner;
      out vec3 place;
      void main() { place = corner; gl_Position = vec4(corner, 1.2 + corner.y / 7.0); }
    fragment: |
      #version 450
      uniform sampler2D grain;
      in vec3 place;
      out vec4 color;
      void main() {
          vec3 n = normalize(place) + 1.1;
          color = vec4(texture(grain, place.xy * 40.0).r, pow(n.x, 9.0 * n.y), sin(n.y * 1e6) + cos(n.z), exp(n.x) * log(n.z));
      }
steps:
  - draw:
      program: main
      color: [color]
      depth: depth
      attributes: {corner: {buffer: corners, components: 3}}
      indices: indices
      vertices: {count: 24}
      bind: {grain: grain}
      state: {depth_test: less}
  - resolve: {from: color, to: shown}
`

func busyPlan(t *testing.T, triangles int) *reference.Plan {
	return compile(t, load(t, fmt.Sprintf(busyScene, 9*triangles, 3*triangles)))
}

func digest(t *testing.T) string {
	busy, crowd, hash := busyPlan(t, 40), compile(t, load(t, crowdScene)), sha256.New()
	pushed := scene.DefaultProfile()
	pushed.Arithmetic, pushed.Doubts, pushed.Schedule, pushed.Seed = scene.PushSeeded, scene.PushSeeded, scene.Shuffled, 7
	for _, options := range []reference.Options{{Profile: scene.DefaultProfile()}, {Profile: scene.DefaultProfile(), Hazards: true}, {Profile: pushed}} {
		for _, plan := range []*reference.Plan{busy, crowd, compile(t, load(t, litScene))} {
			result, err := plan.Run(t.Context(), options)
			if err != nil || options.Hazards && plan == busy && len(result.Hazards) == 0 {
				t.Fatalf("the race went unseen, or the run failed: %v", err)
			}
			for _, name := range slices.Sorted(maps.Keys(result.Capture.Resources)) {
				hash.Write(result.Capture.Resources[name].Bytes())
			}
			fmt.Fprint(hash, result.Hazards)
		}
	}
	return fmt.Sprintf("digest %x", hash.Sum(nil))
}

func TestThreadsChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := digest(t)
	for _, threads := range []int{2, 7} {
		runtime.GOMAXPROCS(threads)
		if digest(t) != want {
			t.Errorf("%d threads give other results than one", threads)
		}
	}
}

func TestVectorKernelsChangeNothing(t *testing.T) {
	const withoutThem = "cpu.avx2=off"
	if os.Getenv("GODEBUG") == withoutThem {
		t.Log(digest(t))
		return
	}
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), "GODEBUG="+withoutThem)
	if output, err := again.CombinedOutput(); err != nil || !strings.Contains(string(output), digest(t)) {
		t.Errorf("the portable kernels give other results: %v\n%s", err, output)
	}
}

func TestMemoryGrowsNoFasterThanTheWork(t *testing.T) {
	records := func(scale int) *scene.Scene {
		return computeScene(t, 100*scale, 6400*scale, "layout(std430) buffer Words { uint words[]; };\nvoid main() { words[gl_GlobalInvocationID.x] += 1u; }")
	}
	for name, build := range map[string]func(scale int) *reference.Plan{
		"triangles":   func(scale int) *reference.Plan { return busyPlan(t, 20*scale) },
		"invocations": func(scale int) *reference.Plan { return compile(t, records(scale)) },
		"steps": func(scale int) *reference.Plan {
			s := records(1)
			s.Steps = slices.Repeat(append(s.Steps, scene.Step{Barrier: scene.AllBarriers}), 30*scale)
			return compile(t, s)
		},
	} {
		allocated := func(scale int) uint64 {
			var before, after runtime.MemStats
			plan := build(scale)
			runtime.ReadMemStats(&before)
			run(t, plan, true)
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if small, large := allocated(1), allocated(10); large > 12*small {
			t.Errorf("ten times the %s take %d bytes, from %d", name, large, small)
		}
	}
}
