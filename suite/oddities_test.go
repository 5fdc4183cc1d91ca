package suite_test

import (
	"flag"
	"hash/fnv"
	"testing"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

var everyCase = flag.Bool("every-case", false, "run each legal oddity on all the cases, not on a sample")

// sample returns about one case in n of those with a prefix. Each name gets a sample of its own.
func sample(t *testing.T, prefix string, n uint32) (chosen []scene.Case) {
	for _, c := range cases(t, prefix) {
		hash := fnv.New32a()
		hash.Write([]byte(t.Name() + c.ID))
		if *everyCase || hash.Sum32()>>8%n == 0 {
			chosen = append(chosen, c)
		}
	}
	return chosen
}

func rotatedPatterns(p *scene.Profile) {
	for samples := 2; samples <= scene.MaxSampleCount; samples *= 2 {
		points := make([]scene.Point, samples)
		for i, point := range p.Pattern(samples).Shading {
			points[(i+1)%samples] = scene.Point{X: point.Y, Y: point.X}
		}
		*p = p.WithPattern(scene.SamplePattern{Shading: points, Coverage: points})
	}
}

// Each of these is a driver that the rules allow, and that few people have seen.
var oddProfiles = []struct {
	name, group string
	edit        func(*scene.Profile)
}{
	{"work runs backwards", "", func(p *scene.Profile) { p.Schedule = scene.Reversed }},
	{"work runs in any order", "", func(p *scene.Profile) { p.Schedule, p.Seed = scene.Shuffled, 77 }},
	{"subgroups of one", "com", func(p *scene.Profile) { p.SubgroupSize = 1 }},
	{"subgroups of 128", "com", func(p *scene.Profile) { p.SubgroupSize = 128 }},
	{"half-empty subgroups", "com", func(p *scene.Profile) { p.SubgroupSize, p.Lanes = 64, scene.LanesHalfFull }},
	{"shuffled lanes", "com", func(p *scene.Profile) { p.SubgroupSize, p.Lanes, p.Seed = 16, scene.LanesShuffled, 5 }},
	{"other sample positions", "", rotatedPatterns},
	{"four sub-pixel bits and other ties", "", func(p *scene.Profile) { p.SubpixelBits, p.Ties = 4, scene.Ties{Right: true, Top: true} }},
	{"an invocation for each sample", "", func(p *scene.Profile) { p.Shading.Invocations = scene.MaxSampleCount }},
	{"two invocations, at a corner", "", func(p *scene.Profile) {
		p.Shading = scene.Shading{Invocations: 2, Interleaved: true, Location: scene.TopRight}
	}},
	{"rounding down", "", func(p *scene.Profile) { p.Arithmetic = scene.PushDown }},
	{"rounding up", "", func(p *scene.Profile) { p.Arithmetic = scene.PushUp }},
	{"the other readings", "", func(p *scene.Profile) {
		p.Readings = scene.MaskWithoutMultisample | scene.EarlyTestsWriteLate | scene.CentralSampleTests | scene.PrimitiveIDRunsOn |
			scene.MissingTexelOpaque | scene.DescendingScans | scene.CoarseDerivatives | scene.VertexShaderReruns
	}},
}

func TestSuitePassesOddButLegalProfiles(t *testing.T) {
	like := workertest.Open(t).Driver()
	for _, odd := range oddProfiles {
		t.Run(odd.name, func(t *testing.T) {
			t.Parallel()
			device, passed := judge.Share(simulate(like, odd.edit)), 0
			for _, c := range sample(t, odd.group, 40) {
				switch result := judge.Case(t.Context(), c, judge.Options{Device: device, Repeat: 1}); result.Verdict {
				case judge.Pass:
					passed++
				case judge.ReferenceOnly:
				default:
					t.Errorf("%s: %s: %s", c.ID, result.Verdict, result.Reason)
				}
			}
			if passed == 0 {
				t.Error("no case reached the device")
			}
		})
	}
}

var oddChanges = []struct {
	name, group string
	apply       change
}{
	{"every sample is shaded", "mask/", state(func(s *scene.State) { s.SampleShading = 1 })},
	{"every sample is shaded under the lock", "interlock/", state(func(s *scene.State) { s.SampleShading = 1 })},
	{"coverage values are rounded the other way", "mask/invariants", state(func(s *scene.State) {
		if c := s.SampleCoverage; c != nil {
			s.SampleCoverage = &scene.SampleCoverage{Value: 1 - c.Value, Invert: !c.Invert}
		}
	})},
	{"workgroups run from the last to the first", "com", all(
		rewrite(`gl_WorkGroupID`, "(gl_NumWorkGroups - 1u - $0)"),
		rewrite(`gl_GlobalInvocationID`, "((gl_NumWorkGroups - 1u - gl_WorkGroupID) * gl_WorkGroupSize + gl_LocalInvocationID)"))},
	{"a maximum past the buffer's end draws", "indirect/limits", counted(func(call *scene.Indirect) { call.Max = min(call.Max, 2) })},
	{"a maximum of 0 is an error", "indirect/limits", counted(func(call *scene.Indirect) {
		if call.Max == 0 {
			call.Max = -1
		}
	})},
}

func TestSuitePassesOddButLegalWrappers(t *testing.T) {
	llvmpipe := serialLock{workertest.Open(t)}
	for _, odd := range oddChanges {
		t.Run(odd.name, func(t *testing.T) {
			plain, changed, passed := judge.Share(llvmpipe), judge.Share(wrapper{llvmpipe, odd.apply}), 0
			for _, c := range sample(t, odd.group, uint32(len(cases(t, odd.group))/40+1)) {
				if !touches(t, odd.apply, c) {
					continue
				}
				result := judge.Case(t.Context(), c, judge.Options{Device: changed, Repeat: 1})
				switch {
				case result.Verdict == judge.Pass:
					passed++
				case result.Verdict == judge.ReferenceOnly:
				case judge.Case(t.Context(), c, judge.Options{Device: plain, Repeat: 1}).Verdict == judge.Pass: // else it is llvmpipe's own bug
					t.Errorf("%s: %s: %s", c.ID, result.Verdict, result.Reason)
				}
			}
			if passed == 0 {
				t.Error("no case reached the driver")
			}
		})
	}
}
