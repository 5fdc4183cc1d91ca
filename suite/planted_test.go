package suite_test

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/glcheck/glcheck/internal/device/worker/workertest"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// A bug is planted between the scene and the driver. The cases that start with
// caughtBy must find it; others may too.
type bug struct {
	name, caughtBy string
	plant          change
}

func multisampled(s *scene.Scene, d *scene.Draw) bool { return s.SampleCount(d) > 1 }

const fragmentMain = `(?m)^(out vec4 color;|layout\(r32ui\) uniform uimage2D hits;)`

var maskBugs = []bug{
	{"the shader's mask is ignored", "mask/bits", afterMask("mask = -1;")},
	{"the mask is shifted", "mask/bits", afterMask("mask <<= 1;")},
	{"two bits of the mask are swapped", "mask/bits", afterMask("mask = mask & ~6 | mask >> 1 & 2 | mask << 1 & 4;")},
	{"an empty mask counts as full", "mask/patterns", afterMask("if (mask == 0) mask = -1;")},
	{"a negative mask counts as full", "mask/patterns", afterMask("if (mask < 0) mask = -1;")},
	{"one mask value is wrong", "mask/per-pixel", afterMask("if ((mask & 15) == 11) mask = 15;")},
	{"the mask is lost past the first tile", "mask/per-pixel", afterMask("if (gl_FragCoord.x > 64.0) mask = -1;")},
	{"the mask replaces alpha-to-coverage", "mask/alpha-to-coverage", when(writesMask, state(func(s *scene.State) { s.AlphaToCoverage = false }))},
	{"alpha-to-coverage replaces the mask", "mask/alpha-to-coverage", when(func(_ *scene.Scene, d *scene.Draw) bool { return d.State.AlphaToCoverage }, afterMask("mask = -1;"))},
	{"alpha-to-one comes before alpha-to-coverage", "mask/alpha-to-coverage", state(func(s *scene.State) { s.AlphaToCoverage = s.AlphaToCoverage && !s.AlphaToOne })},
	{"the shader's mask replaces the API's", "mask/api-mask", when(writesMask, state(func(s *scene.State) { s.SampleMask = false }))},
	{"sample coverage is never inverted", "mask/invariants", state(func(s *scene.State) {
		if s.SampleCoverage != nil {
			s.SampleCoverage = &scene.SampleCoverage{Value: s.SampleCoverage.Value}
		}
	})},
	{"the API's mask stays on for later draws", "mask/switching", func(s *scene.Scene) {
		var cleared uint64
		state(func(s *scene.State) { cleared |= s.ClearedSamples; s.SampleMask, s.ClearedSamples = true, cleared })(s)
	}},
	{"masked samples get depth", "mask/depth", rewrite(fragmentMain, "layout(early_fragment_tests) in; $1")},
	{"masked samples get stencil operations", "mask/stencil", rewrite(fragmentMain, "layout(early_fragment_tests) in; $1")},
	{"early tests run late", "mask/early-tests", rewrite(`layout\(early_fragment_tests\) in;`, "")},
	{"the mask applies to a single-sample target", "mask/skipped", afterMask("if (gl_NumSamples == 1 && (mask & 1) == 0) discard;")},
	{"multisampling cannot be switched off", "mask/skipped", state(func(s *scene.State) { s.NoMultisample = false })},
	{"the mask is ignored under sample shading", "mask/sample-shading", when(func(_ *scene.Scene, d *scene.Draw) bool { return d.State.SampleShading > 0 }, afterMask("mask = -1;"))},
	{"the mask is ignored for integer targets", "mask/formats", when(func(s *scene.Scene, d *scene.Draw) bool { return s.Images[d.Color[0]].Format.IsInteger() }, afterMask("mask = -1;"))},
	{"partial sample shading is ignored", "mask/invocations", state(func(s *scene.State) { s.SampleShading = float64(int(s.SampleShading)) })},
	{"the input mask is always full", "mask/partial-coverage", rewrite(`gl_SampleMaskIn\[0\]`, "((1 << gl_NumSamples) - 1)")},
	{"post-depth coverage is ignored", "mask/post-depth-coverage", rewrite(`layout\(post_depth_coverage\)`, "layout(early_fragment_tests)")},
	{"early tests imply post-depth coverage", "mask/post-depth-coverage", rewrite(`layout\(early_fragment_tests\) in;`, "#extension GL_ARB_post_depth_coverage : require\nlayout(post_depth_coverage) in;")},
	{"gl_SamplePosition is upside down", "mask/positions", rewrite(`gl_SamplePosition`, "vec2(gl_SamplePosition.x, 1.0 - gl_SamplePosition.y)")},
	{"centroid is ignored", "mask/centroid", rewrite(`\bcentroid\b`, "")},
}

var compactionBugs = []bug{
	{"atomicAdd returns the new value", "compact/kept", rewrite(`atomicAdd\(drawCount, count\)`, "($0 + count)")},
	{"an atomic returns 16 bits", "compact/sizes/method=invocation", rewrite(`atomicAdd\(instanceCount, count\)`, "($0 & 0xFFFFu)")},
	{"atomicAdd is not atomic", "compact/kept", rewrite(`atomicAdd\(drawCount, count\)`, "((drawCount += count) - count)")},
	{"an atomic on a vector hits its first component", "compact/counters", rewrite(`atomicAdd\(counts\.z`, "atomicAdd(counts.x")},
	{"merged atomics assume one amount", "compact/bins", rewrite(`atomicAdd\(counts\[bin\], amount\)`, "atomicAdd(counts[bin], max(amount, 1u))")},
	{"atomicMin acts as atomicMax", "compact/atomics", rewrite(`atomicMin\(`, "atomicMax(")},
	{"a ballot loses its eighth lane", "compact/kept", rewrite(`ballotARB\((\w+)\)`, "ballotARB($1 && gl_SubGroupInvocationARB % 8u != 7u)")},
	{"a ballot counts inactive lanes", "compact/subgroups", rewrite(`ballotARB\(vote\)`, "(ballotARB(vote) | ~ballotARB(true) & 0xFFul)")},
	{"the mask of lower lanes has its own", "compact/kept", rewrite(`gl_SubGroupLtMaskARB`, "gl_SubGroupLeMaskARB")},
	{"barrier() does nothing", "compact/barriers", rewrite(`\bbarrier\(\)`, "")},
	{"a long dispatch loses its last workgroup", "compact/sizes/method=invocation", func(s *scene.Scene) {
		if groups := &s.Steps[0].Dispatch.Groups[0]; *groups > 256 {
			*groups--
		}
	}},
	{"a clear is dropped if it repeats the last", "compact/frames", func(s *scene.Scene) {
		seen := 0
		s.Steps = slices.DeleteFunc(s.Steps, func(step scene.Step) bool {
			if step.Clear != nil {
				seen++
			}
			return step.Clear != nil && seen > 1
		})
	}},
}

const eachRecord = "for (int i = 0; i < drawn; i++) "

var indirectBugs = []bug{
	{"the count is ignored", "indirect/counts", counted(func(call *scene.Indirect) { call.Count, call.CountOffset = "", 0 })},
	{"the maximum is one too high", "indirect/counts", counted(func(call *scene.Indirect) { call.Max++ })},
	{"a count over the maximum draws nothing", "indirect/counts", patchList("if (count > MAX) count = 0;")},
	{"a count of 0 draws one record", "indirect/counts", patchList("count = max(count, 1);")},
	{"the count has 16 bits", "indirect/counts", patchList("count &= 0xFFFF;")},
	{"the last of a multiple of 256 records is lost", "indirect/counts", patchList("if (drawn > 0 && drawn % 256 == 0) count = drawn - 1;")},
	{"the count's offset is ignored", "indirect/offsets", counted(func(call *scene.Indirect) { call.CountOffset = 0 })},
	{"the count's offset is taken in words", "indirect/offsets", counted(func(call *scene.Indirect) { call.CountOffset *= 4 })},
	{"the records' offset has 16 bits", "indirect/offsets", counted(func(call *scene.Indirect) { call.Offset &= 0xFFFF })},
	{"the stride is ignored", "indirect/offsets", counted(func(call *scene.Indirect) { call.Stride = 0 })},
	{"the first count is kept for later calls", "indirect/changing-count", func(s *scene.Scene) {
		s.Buffers["stale"] = s.Buffers["count"]
		counted(func(call *scene.Indirect) { call.Count = "stale" })(s)
	}},
	{"the draw does not wait for the command barrier", "indirect/late-count", func(s *scene.Scene) { s.Steps[2], s.Steps[4] = s.Steps[4], s.Steps[2] }},
	{"an empty record ends the list", "indirect/empty-records", patchList(eachRecord + "if (word(i, 0) == 0) count = min(count, i);")},
	{"no instances count as one", "indirect/empty-records", patchList(eachRecord + "word(i, 1) = max(word(i, 1), 1);")},
	{"a negative base vertex is clamped", "indirect/parameters", patchList(eachRecord + "if (WORDS == 5) word(i, 3) = max(word(i, 3), 0);")},
	{"attributes ignore the base instance", "indirect/attributes", patchList(eachRecord + "word(i, WORDS - 1) = 0;")},
	{"the first index is rounded to an even one", "indirect/index-types", patchList(eachRecord + "word(i, 2) &= ~1;")},
	{"records are drawn backwards", "indirect/order", patchList(
		"for (int i = 0; i < drawn / 2; i++) for (int k = 0; k < WORDS; k++) { int w = word(i, k); word(i, k) = word(drawn - 1 - i, k); word(drawn - 1 - i, k) = w; }")},
	{"gl_DrawID has 10 bits", "indirect/counts", rewrite(`gl_DrawIDARB`, "($0 & 1023)")},
	{"gl_InstanceID includes the base instance", "indirect/parameters", rewrite(`gl_InstanceID`, "($0 + gl_BaseInstanceARB)")},
	{"a misaligned count is no error", "indirect/errors", counted(func(call *scene.Indirect) { call.CountOffset &^= 3 })},
	{"a leftover element buffer is used", "indirect/leftovers", draws(func(_ *scene.Scene, d *scene.Draw) {
		if indices := d.Leftover[scene.ElementTarget]; indices != "" && d.Indirect == nil {
			d.Indices = indices
		}
	})},
}

var lockBugs = []bug{
	{"triangles take the lock backwards", "interlock/order", rewrite(`gl_VertexID / 3 \+ gl_InstanceID`, "(127 - gl_VertexID / 3)")},
	{"two triangles in 100 swap places", "interlock/order", rewrite(`gl_VertexID / 3 \+ gl_InstanceID`, "(gl_VertexID / 3 ^ int(gl_VertexID / 6 % 50 == 49))")},
	{"fragments with no common sample pass each other", "interlock/disjoint-triangles", rewrite(`gl_VertexID / 6 \+ 1`, "(gl_VertexID / 6 ^ 1) + 1")},
	{"order is lost after 1,024 fragments", "interlock/long-queue", rewrite(`gl_VertexID / 3 \+ gl_InstanceID`, "(($0) ^ ($0) >> 10)")},
	{"instances take the lock in any order", "interlock/instances", rewrite(`\+ gl_InstanceID\)`, "+ (gl_InstanceID ^ 1))")},
	{"sub-draws take the lock in any order", "interlock/instances", rewrite(`gl_DrawIDARB`, "($0 ^ 1)")},
	{"a draw overtakes the one before it", "interlock/draws", func(s *scene.Scene) { s.Steps[0], s.Steps[1] = s.Steps[1], s.Steps[0] }},
	{"one pixel in a large target loses updates", "interlock/sizes/size=4096x8", rewrite(`imageStore\(ledger`, "if (gl_FragCoord.x < 4095.0 || layer != 7u) $0")},
	{"loads come from a stale cache", "interlock/formats", all(
		rewrite(`layout\(\w+\) coherent uniform \w+ `, "${0}cached; $0"), rewrite(`imageLoad\(steps`, "imageLoad(cached"),
		draws(func(s *scene.Scene, d *scene.Draw) {
			s.Images["cached"], d.Bind = s.Images["steps"], maps.Clone(d.Bind)
			d.Bind["cached"] = "cached"
		}))},
	{"a discard takes back the stores before it", "interlock/discard", rewrite(`AT == 2`, "AT >= 2")},
	{"a late depth test holds back stores", "interlock/hidden-stores", rewrite(fragmentMain, "layout(early_fragment_tests) in; $1")},
	{"a misplaced lock compiles", "interlock/errors", sources(removeLock)},
}

// These are bugs of scheduling and of wide hardware, which llvmpipe has no way to have.
var simulatedBugs = []bug{
	{"an ordered lock is unordered", "interlock/order", rewrite(`_interlock_ordered`, "_interlock_unordered")},
	{"the lock is missing with multisampling", "interlock/order", when(multisampled, sources(removeLock))},
	{"the NV lock does nothing", "interlock/forms", rewrite(`(begin|end)InvocationInterlockNV\(\)`, "")},
	{"the mask has 16 bits", "mask/bits/samples=32", afterMask("mask &= 0xFFFF;")},
	{"the second word of the mask repeats the first", "mask/bits/samples=64", afterMask("gl_SampleMask[1] = mask;")},
	{"an exclusive count is inclusive", "compact/kept/method=subgroup_khr", rewrite(`ExclusiveBitCount`, "InclusiveBitCount")},
	{"a ballot has 32 bits", "compact/kept/method=subgroup_khr", rewrite(`subgroupBallot\(keep\)`, "($0 & uvec4(~0u, 0u, 0u, 0u))")},
}

func TestSuiteCatchesPlantedBugs(t *testing.T) {
	llvmpipe := workertest.Open(t)
	wide := simulate(llvmpipe.Driver(), func(p *scene.Profile) { p.Schedule, p.SubgroupSize = scene.Reversed, 64 })
	for _, group := range []struct {
		device judge.Device
		bugs   []bug
	}{
		{llvmpipe, slices.Concat(maskBugs, compactionBugs, indirectBugs)},
		{serialLock{llvmpipe}, lockBugs},
		{wide, simulatedBugs},
	} {
		for _, b := range group.bugs {
			t.Run(b.name, func(t *testing.T) { catch(t, b, group.device) })
		}
	}
}

// catch looks for a case that passes on the device, and fails on it with the bug.
func catch(t *testing.T, b bug, device judge.Device) {
	sound, buggy := judge.Share(device), judge.Share(wrapper{device, b.plant})
	for _, c := range cases(t, b.caughtBy) {
		if !touches(t, b.plant, c) {
			continue
		}
		// A bug is planted in the whole scene, so the device cannot be given just its first steps.
		result := judge.Case(t.Context(), c, judge.Options{Device: buggy, Repeat: 1, VerdictOnly: true})
		if result.Verdict != judge.Fail || result.Blame != judge.BlameDriver {
			continue
		}
		if len(result.Differences) == 0 && !strings.Contains(c.ID, "/errors/") {
			t.Fatalf("%s fails, but for no wrong value; is the bug planted badly? %s", c.ID, result.Reason)
		}
		if judge.Case(t.Context(), c, judge.Options{Device: sound, Repeat: 1}).Verdict == judge.Pass {
			t.Logf("%s: %s", c.ID, result.Reason)
			return
		}
	}
	t.Errorf("no case of %s catches it", b.caughtBy)
}

func touches(t *testing.T, apply change, c scene.Case) bool {
	s, err := c.Load()
	if err != nil {
		t.Fatal(err)
	}
	before, after := clone(s), clone(s)
	apply(after)
	renumber := sources(func(text string) string { return text })
	renumber(before)
	renumber(after)
	return !reflect.DeepEqual(before, after)
}
