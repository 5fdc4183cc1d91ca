package judge_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

var (
	drawCount = flag.Uint64("draws", 120, "how many random draws to judge")
	firstDraw = flag.Uint64("first-draw", 0, "the seed of the first")
)

// Each vertex has a position, then a value, a clip distance, a point size and an alpha.
const randomDraw = `version: 1
buffers:
  vertices: {type: float, data: [%s]}
  count: {length: 1}
images:
  color: {format: %s, size: [24, 24], samples: %[3]d, fill: [0.2, 0.4, 0.6, 0.8]}
  depth: {format: %s, size: [24, 24], samples: %[3]d, fill: 0.75}
programs:
  p:
    vertex: |
      #version 450
      in vec4 position, data;
      out float value;
      flat out float alpha;
      void main() { gl_Position = position; value = data.x; gl_ClipDistance[0] = data.y; gl_PointSize = data.z; alpha = data.w; }
    fragment: |
      #version 450
      in float value;
      flat in float alpha;
      out vec4 color;
      void main() { color = vec4(value, %[5]s, alpha); }
steps:
  - draw:
      program: p
      color: color
      depth: depth
      query: count
      topology: %s
      attributes: {position: {buffer: vertices, components: 4, stride: 32}, data: {buffer: vertices, components: 4, stride: 32, offset: 16}}
      vertices: {count: %d}
      state: {%s}
`

// A drawer makes up draws.
type drawer struct{ *rand.Rand }

func (d drawer) pick(from ...string) string { return from[d.IntN(len(from))] }

func (d drawer) between(low, high float64) float64 { return low + d.Float64()*(high-low) }

// vertices lie on the grid of half pixels, or anywhere near the view volume, or also behind the eye.
func (d drawer) vertices(count int, leastDistance float64) string {
	var numbers []string
	kind := d.IntN(4)
	for range count {
		x, y, z, w := d.between(-1.2, 1.2), d.between(-1.2, 1.2), d.between(-1.2, 1.2), 1.0
		switch kind {
		case 0:
			x, y = math.Round(x*24)/24, math.Round(y*24)/24
		case 1:
			w = d.between(0.3, 3)
		case 2:
			w = d.between(-0.5, 2)
		}
		for _, number := range []float64{x * w, y * w, z * math.Abs(w), w, d.Float64(), d.between(leastDistance, 1), d.between(0.5, 7), d.Float64()} {
			numbers = append(numbers, fmt.Sprint(float32(number)))
		}
	}
	return strings.Join(numbers, ", ")
}

func (d drawer) state() string {
	var keys []string
	for _, key := range []string{
		"viewport: " + d.pick("[4, 2, 16, 18]", "[-5, -3, 40, 31]"), "scissor: [3, 5, 17, 14]", "cull: " + d.pick("back", "front"),
		"depth_test: " + d.pick("less", "gequal"), "depth_test: always", "provoking_vertex: first", "clip_distances: [0]",
		"clip_origin: upper_left", "clip_depth: zero_to_one", "depth_range: " + d.pick("[0.1, 0.8]", "[1, 0]"), "depth_clamp: true",
		"polygon_offset: " + d.pick("[1, 1]", "[-2, 300]", "[3, 0, 0.01]"), "srgb: true",
		"blend: " + d.pick("[one, one]", "[src_alpha, one_minus_src_alpha]", "[dst_color, src_color]"),
		"point_size: " + d.pick("2", "3", "4.5"), "program_point_size: true", "point_coord_origin: lower_left", "line_width: " + d.pick("2", "3", "4.25"),
	} {
		name, _, _ := strings.Cut(key, ":")
		if d.IntN(3) == 0 && !strings.Contains(strings.Join(keys, ""), name+":") {
			keys = append(keys, key)
		}
	}
	return strings.Join(keys, ", ")
}

func (d drawer) scene() string {
	topology := d.pick("points", "points", "lines", "line_strip", "line_loop", "triangles", "triangle_strip", "triangle_fan")
	shown, count := "gl_FragCoord.z, 0.1 * gl_PrimitiveID", 3+d.IntN(4)
	if topology == "points" && d.IntN(2) == 0 {
		shown = "gl_PointCoord"
	}
	state, leastDistance := d.state(), 0.0 // llvmpipe clips by a distance that is not enabled
	if strings.Contains(state, "clip_distances") {
		leastDistance = -0.5
	}
	return fmt.Sprintf(randomDraw, d.vertices(count, leastDistance), d.pick("rgba32f", "rgba8", "srgb8_alpha8", "rgb565"), 1+3*d.IntN(2),
		d.pick("depth16", "depth24_stencil8", "depth32f"), shown, topology, count, state)
}

// meetsKnownBug reports whether a draw would show a bug that a feature scene or the suite has.
func meetsKnownBug(source string, driver *scene.Driver) bool {
	has := func(text string) bool { return strings.Contains(source, text) }
	if strings.Contains(driver.Renderer, "NVIDIA") {
		return has("topology: points") && has("point_size: 4.5") && !has("program_point_size")
	}
	if strings.HasPrefix(driver.Renderer, "llvmpipe") && has("topology: points") && has("scissor") && has("clip_origin") {
		return true
	}
	if !strings.Contains(driver.Renderer, "llvmpipe") || !has("samples: 4") {
		return false
	}
	if strings.Contains(driver.Version, "Mesa 22") {
		return has("scissor") || has("topology: line") || has("gl_PointCoord")
	}
	return has("topology: line") && (has("scissor") || !has("viewport: [4")) // the framebuffer's edge is a scissor too
}

func TestRandomPointsLinesAndStateNeverBlameTheDriver(t *testing.T) {
	t.Parallel()
	options, warned := on(workertest.Open(t)), uint64(0)
	for seed := *firstDraw; seed < *firstDraw+*drawCount; seed++ {
		source := drawer{rand.New(rand.NewPCG(seed, 14))}.scene()
		if meetsKnownBug(source, options.Device.Driver()) {
			continue
		}
		r := judge.Case(t.Context(), parse(t, source), options)
		if r.Verdict != judge.Pass {
			t.Errorf("seed %d: %s: %s\n%s\n%s", seed, r.Verdict, r.Reason, text(r), source)
		}
		if len(r.Warnings) > 0 && r.Warnings[0].Rule != "CHK-1" {
			warned++
			t.Logf("seed %d: %s", seed, r.Warnings[0].Message)
		}
	}
	if warned > *drawCount/10 {
		t.Errorf("%d of %d draws have a warning", warned, *drawCount)
	}
}

// A sketch is one point or line well within a target, in pixels.
type sketch struct {
	topology     string
	from, to     [2]float64
	size         float64
	samples      int
	copies, step int // of the primitive, and the rows and columns from each to the next
}

func (s sketch) scene(t *testing.T) scene.Case {
	t.Helper()
	var numbers []string
	ends := [][2]float64{s.from, s.to}
	if s.topology == "points" {
		ends = ends[:1]
	}
	for i := range max(s.copies, 1) {
		for _, end := range ends {
			numbers = append(numbers, fmt.Sprintf("%v, %v, 0, 1, 1, 1, 1, 1", end[0]/12-1, (end[1]+float64(i*s.step))/12-1))
		}
	}
	state := fmt.Sprintf("point_size: %v, line_width: %[1]v", s.size)
	source := fmt.Sprintf(randomDraw, strings.Join(numbers, ", "), "rgba8", s.samples, "depth16", "0, 0", s.topology, len(ends)*s.copies, state)
	return parse(t, strings.Replace(source, "      query: count\n", "", 1)+"checks: [{buffer: vertices, ignore: true}]\n")
}

func (s sketch) moved(x, y float64) sketch {
	s.from, s.to = [2]float64{s.from[0] + x, s.from[1] + y}, [2]float64{s.to[0] + x, s.to[1] + y}
	return s
}

func TestALineMayMoveByAPixelButNotVanishDoubleOrMoveFurther(t *testing.T) {
	t.Parallel()
	d := drawer{rand.New(rand.NewPCG(9, 9))}
	for round := range 12 {
		line := sketch{"lines", [2]float64{d.between(3, 5), d.between(6, 12)}, [2]float64{d.between(18, 21), d.between(6, 12)}, float64(1 + round%3), 1, 1, 1}
		dropped, doubled, turned := line, line, line
		dropped.copies, doubled.copies = 0, 2
		turned.from, turned.to = line.to, line.from
		for name, test := range map[string]struct {
			drawn sketch
			want  string
		}{
			"up": {line.moved(0, 1), "pass"}, "aslant": {line.moved(-1, -1), "pass"}, "turned": {turned, "pass"},
			"dropped": {dropped, "fail/driver"}, "doubled": {doubled, "fail/driver"}, "far": {line.moved(0, 4), "fail/driver"},
		} {
			driver := newMimic()
			driver.before = instead(t, test.drawn.scene(t))
			r := judge.Case(t.Context(), line.scene(t), on(driver))
			r.ID = fmt.Sprintf("%+v, %s", line, name)
			expect(t, r, test.want)
			expectWarnings(t, r)
		}
	}
}

func TestASpoiltPointOrMultisampledLineIsCaught(t *testing.T) {
	t.Parallel()
	d := drawer{rand.New(rand.NewPCG(8, 8))}
	for round := range 12 {
		shape := sketch{"points", [2]float64{d.between(6, 9), d.between(6, 18)}, [2]float64{d.between(15, 18), d.between(6, 18)}, float64(1 + d.IntN(4)), 4, 1, 0}
		switch round % 3 {
		case 0:
			shape.topology = "lines"
		case 1:
			shape.samples = 1
		}
		dropped, larger := shape, shape
		dropped.copies, larger.size = 0, shape.size+1
		for _, drawn := range []sketch{dropped, larger, shape.moved(0, 1)} {
			driver := newMimic()
			driver.before = instead(t, drawn.scene(t))
			r := judge.Case(t.Context(), shape.scene(t), on(driver))
			r.ID = fmt.Sprintf("%+v as %+v", shape, drawn)
			expect(t, r, "fail/driver")
		}
	}
}
