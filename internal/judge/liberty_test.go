package judge_test

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

func setWord(resource string, index int, change func(uint32) uint32) func(*scene.Capture) error {
	return func(c *scene.Capture) error {
		c.Resources[resource][index] = change(c.Resources[resource][index])
		return nil
	}
}

func plus(n int) func(uint32) uint32 { return func(word uint32) uint32 { return word + uint32(n) } }

func excusedBy(r *judge.Result, rule scene.RuleID) bool {
	return slices.ContainsFunc(r.Excused, func(e judge.Excuse) bool { return e.Rule == rule && e.Cells > 0 })
}

// A dropper is a driver that leaves out one triangle of the buffer `corners`.
type dropper struct {
	judge.Device
	triangle, components int
}

func (d dropper) Run(ctx context.Context, s *scene.Scene) (*scene.Capture, error) {
	dropped, corners := *s, *s.Buffers["corners"]
	dropped.Buffers, corners.Data = maps.Clone(s.Buffers), corners.Initial()
	dropped.Buffers["corners"] = &corners
	clear(corners.Data[3*d.components*d.triangle:][:3*d.components])
	capture, err := d.Device.Run(ctx, &dropped)
	if err == nil {
		capture.Resources["corners"] = s.Initial("corners") // only the picture may tell
	}
	return capture, err
}

func TestADriverThatTakesEveryLibertyPasses(t *testing.T) {
	cases := append(load(t, "testdata/triangles.yaml"), load(t, scenes+"valid/blend-over.yaml")...)
	for _, c := range cases {
		for _, liberties := range []scene.Profile{
			{Arithmetic: scene.PushDown, Doubts: scene.PushUp},
			{Arithmetic: scene.PushSeeded, Doubts: scene.PushSeeded, Seed: 0xFEED, Shading: scene.Shading{Invocations: 4}},
		} {
			device := newMimic()
			device.profile, device.profile.SubpixelBits = liberties, 8
			r := judge.Case(t.Context(), c, on(device))
			expect(t, r, "pass")
			if len(r.Excused) == 0 {
				t.Errorf("%s: nothing needed an excuse", c.ID)
			}
		}
	}
}

func TestOneDroppedTriangleFails(t *testing.T) {
	for _, c := range load(t, "testdata/triangles.yaml") {
		if strings.Contains(c.ID, "coverage") {
			continue // a fraction may keep no sample at all (SM-11)
		}
		expect(t, judge.Case(t.Context(), c, on(dropper{newMimic(), 28, 3})), "fail/driver")
	}
	expect(t, judge.Case(t.Context(), load(t, scenes+"valid/blend-over.yaml")[0], on(dropper{newMimic(), 260, 2})), "fail/driver")
}

func TestRoundingIsExcusedAndNoMore(t *testing.T) {
	const store = `{version: 1, images: {out: {format: rgba8, size: [1, 1]}}, buffers: {b: {type: float, data: [100.4, 3, 0]}},
steps: [dispatch: {program: p, groups: [1], bind: {B: b, o: out}}],
programs: {p: {compute: "#version 450\nlayout(local_size_x = 1) in; buffer B { float a, b, c; }; layout(rgba8) uniform image2D o;
  void main() { c = a * b; imageStore(o, ivec2(0), vec4(a / 255.0, 0.0, 1.0, 1.0)); }"}}}`
	for _, test := range []struct {
		resource    string
		word, error int
		want        string
	}{
		{"out", 0, 1, "pass"}, // 101 for 100.4
		{"out", 0, -1, "fail/driver"},
		{"out", 0, 2, "fail/driver"},
		{"out", 0, 1 << 8, "fail/driver"},     // 0 is exact
		{"out", 0, -(1 << 16), "fail/driver"}, // and so is 1
		{"b", 2, 1, "pass"},
		{"b", 2, 20, "fail/driver"},
	} {
		device := newMimic()
		device.after = setWord(test.resource, test.word, plus(test.error))
		expect(t, judge.Case(t.Context(), parse(t, store), on(device)), test.want)
	}
	device := newMimic()
	device.after = setWord("b", 2, func(uint32) uint32 { return math.Float32bits(float32(math.NaN())) })
	expect(t, judge.Case(t.Context(), parse(t, store), on(device)), "fail/driver")
}

func TestAFreedomIsExcusedUnderItsRuleAndNoMore(t *testing.T) {
	for _, test := range []struct {
		kind    string
		liberty func(*scene.Profile)
		rule    scene.RuleID
		spoil   func(*scene.Capture) error
	}{
		{"invocations", func(p *scene.Profile) { p.Shading.Invocations = 4 }, "SM-8", setWord("count", 0, plus(1))},
		{"input mask", func(p *scene.Profile) { p.Shading = scene.Shading{Invocations: 2, Interleaved: true} }, "SM-8", setWord("color", 0, plus(1))},
		{"resolve", func(p *scene.Profile) { p.Resolve = 4 }, "SM-17", setWord("resolved", 0, plus(9))},
		{"multisampling off", func(p *scene.Profile) { p.Readings = scene.MaskWithoutMultisample }, "SM-5", setWord("color", 0, plus(1))},
	} {
		device, c := newMimic(), find(t, "testdata/freedoms.yaml", test.kind)
		test.liberty(&device.profile)
		r := judge.Case(t.Context(), c, on(device))
		expect(t, r, "pass")
		if !excusedBy(r, test.rule) {
			t.Errorf("%s: excused %+v, want some under %s", c.ID, r.Excused, test.rule)
		}
		device.after = test.spoil
		r = judge.Case(t.Context(), c, on(device))
		expect(t, r, "fail/driver")
		if len(r.Differences) != 1 || len(r.Differences[0].Cells) != 1 {
			t.Errorf("%s: one cell was spoilt:\n%s", c.ID, text(r))
		}
	}
}

func TestAnIntegerThatRoundingFlipsGetsAWarningAndHidesNothing(t *testing.T) {
	borderline, device := find(t, "testdata/cull.yaml", "borderline"), newMimic()
	device.after = setWord("count", 0, plus(-1))
	r := judge.Case(t.Context(), borderline, on(device))
	expect(t, r, "pass")
	expectWarnings(t, r, "NUM-1")
	expect(t, judge.Case(t.Context(), find(t, "testdata/cull.yaml", "clear"), on(device)), "fail/driver")
	device.after = setWord("count", 0, plus(1000))
	expect(t, judge.Case(t.Context(), borderline, on(device)), "fail/driver")
}

func TestLaterStepsAreReplayedInTheDriversOrder(t *testing.T) {
	for _, c := range load(t, "testdata/twins/lists.yaml") {
		if !strings.Contains(c.ID, "twin=sound") {
			continue
		}
		device := newMimic()
		device.profile.Schedule, device.profile.Seed = scene.Shuffled, 77
		expect(t, judge.Case(t.Context(), c, on(device)), "pass")

		// The list is still a permutation, but not the one that was hashed.
		device.after = func(c *scene.Capture) error {
			slices.Reverse(c.Resources["list"][:2])
			return nil
		}
		expect(t, judge.Case(t.Context(), c, on(device)), "fail/driver")
	}
}

func TestAFullListHoldsAnyWouldBeRecordsEachOnce(t *testing.T) {
	for _, c := range load(t, "testdata/overflow.yaml") {
		device := newMimic()
		device.profile.Schedule, device.profile.Arithmetic, device.profile.Seed = scene.Shuffled, scene.PushUp, 77
		r := judge.Case(t.Context(), c, on(device))
		expect(t, r, "pass")
		trusted := slices.ContainsFunc(r.Excused, func(e judge.Excuse) bool { return e.Outright > 0 })
		if trusted != strings.Contains(c.ID, "opaque") {
			t.Errorf("%s: excused %+v", c.ID, r.Excused)
		}
		if trusted {
			continue
		}
		unhashed := edited(c, func(s *scene.Scene) { s.Steps = s.Steps[:1] })
		for _, device.after = range []func(*scene.Capture) error{
			setWord("list", 4, func(uint32) uint32 { return 43 * 3 }),
			func(c *scene.Capture) error {
				copy(c.Resources["list"][:2], c.Resources["list"][2:])
				return nil
			},
		} {
			expect(t, judge.Case(t.Context(), unhashed, on(device)), "fail/driver")
		}

		// A record that the reference's own order leaves out has no bound on its floats.
		device.after = setWord("list", 5, plus(1<<23))
		r = judge.Case(t.Context(), unhashed, on(device))
		if r.Verdict == judge.Pass {
			expectWarnings(t, r, "MEM-4")
		}
	}
}

// The wave has a period of one pixel, so its values at the corners say nothing of those between.
func TestInputsMayBeTakenAnywhereInThePixelAndNoFurther(t *testing.T) {
	const wave = `{version: 1, images: {out: {format: rg32f, size: [1, 1], samples: 4}},
  programs: {main: {
    vertex: "#version 450\nout float x; void main() { x = gl_VertexID == 1 ? 2 : 0; gl_Position = vec4(2 * x - 1, gl_VertexID == 2 ? 3 : -1, 0, 1); }",
    fragment: "#version 450\nin float x; out vec2 o; void main() { o = vec2(sin(6.2832 * x), x); }"}},
  steps: [{draw: {program: main, color: [out], vertices: {count: 3}}}]}`
	for x, want := range map[float64]string{0.25: "pass", 0.8: "pass", 1.75: "fail/driver"} {
		device := newMimic()
		device.after = func(c *scene.Capture) error {
			c.Resources["out"].Repeat(scene.Format("rg32f").Texel([]float64{math.Sin(6.2832 * x), x}))
			return nil
		}
		expect(t, judge.Case(t.Context(), parse(t, wave), on(device)), want)
	}
}
