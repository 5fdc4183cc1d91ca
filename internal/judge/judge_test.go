package judge_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/device/worker"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

func TestADifferenceNamesResourcePlaceValuesAndNumber(t *testing.T) {
	device := newMimic()
	device.after = setWord("color", 2*64+3*8+5, plus(1))
	c := edited(load(t, scenes+"valid/mask-in-per-sample.yaml")[0], func(s *scene.Scene) { s.Rules = []scene.RuleID{"SM-11", "SM-20"} })
	r := judge.Case(t.Context(), c, on(device))
	expect(t, r, "fail/driver/SM-20")
	for _, want := range []string{
		"`color` differs from the reference in 1 of 256 samples", "pixel (5, 3), sample 2: the driver has 5, the reference 4", "part of SM-20 is derived",
	} {
		if got := text(r); !strings.Contains(got, want) || len(r.Findings) != 1 {
			t.Errorf("want %q in one finding:\n%s", want, got)
		}
	}
}

func TestAnExpectationThatTheReferenceMissesIsTheScenesFault(t *testing.T) {
	for _, edit := range []func(*scene.Scene){
		func(s *scene.Scene) { s.Checks[0].OneOf[0][0]++ },
		func(s *scene.Scene) { s.Steps[0].Draw.ExpectErrors = []scene.GLError{scene.InvalidValue} },
		func(s *scene.Scene) {
			valid := *s.Programs["main"]
			s.Programs["other"], valid.ExpectLinkError = &valid, true
		},
	} {
		device := newMimic()
		expect(t, judge.Case(t.Context(), edited(load(t, scenes+"valid/mask-in-per-sample.yaml")[0], edit), on(device)), "fail/scene")
		if device.runs > 0 {
			t.Error("the scene reached the driver")
		}
	}
}

func TestAlternativesReplaceTheComparison(t *testing.T) {
	const pairs = `{version: 1, buffers: {b: {data: [1, 2]}}, steps: [barrier: all], checks: [{buffer: b, one_of: [[1, 2], [3, 4]]}]}`
	for content, want := range map[[2]uint32]string{{3, 4}: "pass", {1, 4}: "fail/driver", {3, 2}: "fail/driver"} {
		device := newMimic()
		device.after = func(c *scene.Capture) error {
			c.Resources["b"] = content[:]
			return nil
		}
		expect(t, judge.Case(t.Context(), parse(t, pairs), on(device)), want)
	}
}

func TestErrorsAndProgramsAreJudged(t *testing.T) {
	c := load(t, scenes+"valid/count-above-max.yaml")[0]
	indirect := func(edit func(*scene.Draw)) scene.Case {
		return edited(c, func(s *scene.Scene) { edit(s.Steps[len(s.Steps)-1].Draw) })
	}
	device := newMimic()
	misaligned := indirect(func(d *scene.Draw) { d.Indirect.CountOffset = 2 })
	expect(t, judge.Case(t.Context(), misaligned, on(device)), "fail/scene/IC-2")

	device.before = instead(t, misaligned)
	expect(t, judge.Case(t.Context(), c, on(device)), "fail/driver")

	// With no room for the maximum, a driver may draw or raise an error.
	device.before, device.errors = nil, map[int]scene.GLError{0: scene.InvalidOperation}
	roomless := edited(indirect(func(d *scene.Draw) { d.Indirect.Max = 1000 }), func(s *scene.Scene) {
		s.Buffers[s.Steps[0].Draw.Indirect.Count].Data[0], s.Checks = 1, nil
	})
	r := judge.Case(t.Context(), roomless, on(device))
	expect(t, r, "pass")
	if r.Driver == nil || r.Driver.Errors[0] != scene.InvalidOperation {
		t.Error("the driver raised no error")
	}

	device.after = func(c *scene.Capture) error {
		c.Rejected = map[string]string{"main": "internal compiler error"}
		return nil
	}
	r = judge.Case(t.Context(), load(t, scenes+"valid/mask-in-per-sample.yaml")[0], on(device))
	expect(t, r, "fail/driver")
	if !strings.Contains(text(r), "internal compiler error") {
		t.Error(text(r))
	}
}

func TestOnlyADemandedLinkErrorIsHeldAgainstADriver(t *testing.T) {
	const text = `{version: 1, programs: {wrong: {expect: link_error, vertex: "#version 450\nvoid main() {}",
		fragment: "#version 450\n#extension GL_ARB_fragment_shader_interlock : require\nvoid main() { MAIN }"}}}`
	linksAnything := newMimic()
	linksAnything.after = func(c *scene.Capture) error {
		c.Rejected = nil
		return nil
	}
	withMain := func(body string) *judge.Result {
		return judge.Case(t.Context(), parse(t, strings.Replace(text, "MAIN", body, 1)), on(linksAnything))
	}
	expect(t, withMain("beginInvocationInterlockARB();"), "fail/driver/IL-8")

	r := withMain("if (gl_FrontFacing) { beginInvocationInterlockARB(); endInvocationInterlockARB(); }")
	expect(t, r, "pass")
	if len(r.Warnings) != 1 || r.Warnings[0].Rule != "IL-14" {
		t.Errorf("want one warning of IL-14, and got %v", r.Warnings)
	}
}

func TestNoRetryTurnsAFailureIntoAPass(t *testing.T) {
	device := newMimic()
	device.after = func(c *scene.Capture) error {
		if device.runs%3 == 2 {
			c.Resources["hash"][0]++
		}
		return nil
	}
	options := on(device)
	options.Repeat = 7
	r := judge.Case(t.Context(), find(t, "testdata/control.yaml", "unordered"), options)
	expect(t, r, "fail/driver")
	if r.Failures != 2 || r.Runs != 7 || r.Control != nil {
		t.Errorf("%d failures in %d runs, control %v", r.Failures, r.Runs, r.Control)
	}
}

func TestAControlSetsWeakAndNeverTheVerdict(t *testing.T) {
	crashInControl := func(device *mimic) {
		device.after = func(*scene.Capture) error {
			if device.runs > 3 {
				return &worker.Fault{Cause: "died"}
			}
			return nil
		}
	}
	for _, test := range []struct {
		control string
		driver  func(*mimic)
		weak    bool
		runs    int
	}{
		{"unordered", func(m *mimic) { m.profile.Schedule = scene.Reversed }, false, 1},
		{"unordered", func(*mimic) {}, true, 3},
		{"incoherent", func(*mimic) {}, true, 3},
		{"incoherent", crashInControl, false, 1},
		{"out of range", func(*mimic) {}, true, 0},
	} {
		device := newMimic()
		test.driver(device)
		r := judge.Case(t.Context(), find(t, "testdata/control.yaml", "control="+test.control), on(device))
		expect(t, r, "pass")
		if r.Control == nil || r.Weak != test.weak || r.Runs != 3 || r.Control.Runs != test.runs || device.runs != 3+test.runs {
			t.Errorf("%s: weak %t, %d runs, control %+v", r.ID, r.Weak, r.Runs, r.Control)
		}
	}
}

func TestAControlThatMissesOnlyAlternativesWentWrong(t *testing.T) {
	c := find(t, "testdata/control.yaml", "control=unordered")
	s, err := c.Load()
	if err != nil {
		t.Fatal(err)
	}
	var hash uint32
	for layer := range uint32(8) {
		hash = hash*31 + layer
	}
	s.Checks = []scene.Check{{Resource: "hash", OneOf: [][]float64{{float64(hash)}, {0}}, Alternatives: true}}
	c.Load = func() (*scene.Scene, error) { return s, nil }
	device := newMimic()
	device.profile.Schedule = scene.Reversed
	r := judge.Case(t.Context(), c, on(device))
	expect(t, r, "pass")
	if r.Weak {
		t.Errorf("the pass is weak: %+v", r.Control)
	}
}

func TestWhatADriverCannotRunIsReferenceOnly(t *testing.T) {
	c := load(t, scenes+"valid/mask-two-of-four.yaml")[0]
	samples := func(count int, roundUp bool) scene.Case {
		return edited(c, func(s *scene.Scene) {
			s.Checks = nil
			for _, m := range s.Images {
				if m.Samples > 1 {
					m.Samples, m.RoundUp = count, roundUp
				}
			}
		})
	}
	for reason, c := range map[string]scene.Case{
		"rounds 2 samples up to 4":         samples(2, false),
		"does not offer 16 samples":        samples(16, true),
		"2048 for GL_MAX_TEXTURE_SIZE":     edited(c, func(s *scene.Scene) { s.Images["wide"] = scene.NewImage(scene.RGBA8, 2048, 1) }),
		"GL_MAX_SHADER_STORAGE_BLOCK_SIZE": edited(find(t, "testdata/cull.yaml", "clear"), func(s *scene.Scene) { s.Buffers["points"].Length = 1 << 19 }),
		"4 for GL_MAX_IMAGE_SAMPLES": parse(t, `{version: 1, images: {i: {format: r32f, size: [1, 1], samples: 4}},
steps: [dispatch: {program: p, groups: [1], bind: {i: i}}], programs: {p: {compute: "#version 450\nlayout(local_size_x = 1) in;
  layout(r32f) uniform image2DMS i; void main() { imageStore(i, ivec2(0), 1, vec4(1)); }"}}}`),
		"subgroups have 32 lanes": find(t, "testdata/twins/subgroups.yaml", "pinned size"),
		"GL_ARB_post_depth_coverage": edited(c, func(s *scene.Scene) {
			for _, p := range s.Programs {
				p.Shaders[1].Lines[0].Text = "#version 450"
				p.Shaders[1].Lines = append([]scene.Line{p.Shaders[1].Lines[0], {Text: "#extension GL_ARB_post_depth_coverage : require"}}, p.Shaders[1].Lines[1:]...)
			}
		}),
	} {
		device := newMimic()
		r := judge.Case(t.Context(), c, on(device))
		expect(t, r, "reference-only")
		if !strings.Contains(r.Reason, reason) || r.Mend == "" || device.runs > 0 {
			t.Errorf("want %q and a mend, got %q, %q", reason, r.Reason, r.Mend)
		}
	}
	expect(t, judge.Case(t.Context(), samples(2, true), on(newMimic())), "pass")
}

// A liar answers probes as its fields say, where they are set.
type liar struct {
	*mimic
	bits, lanes, samples int
	pattern              func(*scene.SamplePattern)
	fault                error
}

func (l liar) Raster(context.Context) (int, scene.Ties, error) { return 8 + l.bits, scene.Ties{}, nil }
func (l liar) SubgroupSize(context.Context) (int, error)       { return 32 + l.lanes, nil }

func (l liar) SampleCount(_ context.Context, _ scene.Format, asked int) (int, error) {
	return asked + l.samples, nil
}

func (l liar) Pattern(_ context.Context, layout scene.Layout) (scene.SamplePattern, error) {
	pattern := l.profile.Pattern(layout.Samples)
	if l.pattern != nil {
		l.pattern(&pattern)
	}
	return pattern, l.fault
}

func TestAProfileIsCheckedAndCostsOnlyTheCasesThatNeedIt(t *testing.T) {
	shading, subgroups := find(t, "testdata/freedoms.yaml", "half shading"), find(t, "testdata/twins/subgroups.yaml", "sound sum")
	groups := func(masks ...uint64) func(*scene.SamplePattern) {
		return func(p *scene.SamplePattern) { p.Groups = map[int][]uint64{2: masks} }
	}
	for _, test := range []struct {
		liar
		want string
	}{
		{liar{bits: -5}, "fail/driver/RAS-1"},
		{liar{lanes: 16}, "fail/driver/SG-1"},
		{liar{samples: -2}, "fail/driver/SM-16"},
		{liar{pattern: func(p *scene.SamplePattern) { p.Shading[1].X = 1.5 }}, "fail/driver/SM-15"},
		{liar{pattern: groups(0xF)}, "fail/driver/SM-9"},
		{liar{pattern: groups(0x3, 0x6, 0x8)}, "fail/driver/SM-7"},
		{liar{fault: &worker.Fault{Cause: "died"}}, "crash/driver"},
		{liar{fault: &worker.Fault{Cause: "hung", Timeout: true}}, "timeout/driver"},
	} {
		test.mimic = newMimic()
		options, needs, spared := on(test.liar), shading, subgroups
		if test.lanes != 0 {
			needs, spared = spared, needs
		}
		expect(t, judge.Case(t.Context(), needs, options), test.want)
		expect(t, judge.Case(t.Context(), spared, options), "pass")
		if measured, err := judge.Measure(t.Context(), test.liar); err != nil || len(measured.Findings) == 0 {
			t.Errorf("%s: Measure finds nothing (%v)", test.want, err)
		}
	}
}

func TestInvalidAndUnsupportedInput(t *testing.T) {
	compute := func(body string) scene.Case {
		return parse(t, `{version: 1, programs: {p: {compute: "#version 450\nlayout(local_size_x = 1) in;\n`+body+`"}}}`)
	}
	expect(t, judge.Case(t.Context(), compute("void main() { missing(); }"), on(newMimic())), "error")
	expect(t, judge.Case(t.Context(), compute("buffer B { double d; }; void main() { d = sqrt(d); }"), on(newMimic())), "unsupported")
	expect(t, judge.Case(t.Context(), scene.Case{Load: func() (*scene.Scene, error) { panic("oh") }}, judge.Options{}), "error")
}

// A twoFaced driver has its samples the other way round where there is no attachment.
type twoFaced struct{ *mimic }

func (d twoFaced) Pattern(_ context.Context, layout scene.Layout) (scene.SamplePattern, error) {
	pattern := scene.DefaultProfile().Pattern(layout.Samples)
	if layout.Bare {
		slices.Reverse(pattern.Coverage)
	}
	return pattern, nil
}

func TestAFramebufferWithoutAttachmentsHasItsOwnPattern(t *testing.T) {
	device, c := twoFaced{newMimic()}, find(t, "testdata/twins/interlock-samples.yaml", "sound per sample")
	bare := func(step scene.Step) scene.Step {
		draw := *step.Draw
		draw.Color, draw.Samples = nil, 4
		return scene.Step{Draw: &draw}
	}
	pattern, _ := device.Pattern(t.Context(), scene.Layout{Samples: 4, Bare: true})
	device.profile = device.profile.WithPattern(pattern)
	oneTriangle := edited(c, func(s *scene.Scene) {
		s.Steps[0] = bare(s.Steps[0])
		s.Steps[0].Draw.Vertices.Count = 3
	})
	expect(t, judge.Case(t.Context(), oneTriangle, on(device)), "pass")
	both := edited(c, func(s *scene.Scene) { s.Steps = append(s.Steps, bare(s.Steps[0])) })
	expect(t, judge.Case(t.Context(), both, on(device)), "reference-only")
}
