package suite_test

import (
	"github.com/glcheck/glcheck/scene"
)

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
			s.Images["cached"] = s.Images["steps"]
			d.Bind["cached"] = "cached"
		}))},
	{"a discard takes back the stores before it", "interlock/discard", rewrite(`AT == 2`, "AT >= 2")},
	{"a late depth test holds back stores", "interlock/hidden-stores", rewrite(fragmentMain, "layout(early_fragment_tests) in; $1")},
	{"a misplaced lock compiles", "interlock/errors", sources(removeLock)},
	{"a ledger's layer is ignored", "interlock/views/part=layer", view("ledger", func(v *scene.View) { v.Layer = 0 })},
	{"a ledger's level is ignored", "interlock/views/part=level-and-layer", view("ledger", func(v *scene.View) { v.Level = 0 })},
	{"a ledger's range starts at 0", "interlock/ranges/ledger=block", view("ledger", func(v *scene.View) { v.Offset = 0 })},
	{"points take the lock in any order", "interlock/points", rewrite(`gl_VertexID \+ 1`, "(gl_VertexID ^ 1) + 1")},
	{"a locking shader's blends are reordered", "interlock/merge-order/stage=blend", backwards},
	{"a locking shader's depths are reordered", "interlock/merge-order/stage=depth", backwards},
}

var backwards = rewrite(`gl_VertexID`, "(599 - $0)")

// These are bugs of scheduling and of wide hardware, which llvmpipe has no way to have.
var simulatedBugs = []bug{
	{"an ordered lock is unordered", "interlock/order", rewrite(`_interlock_ordered`, "_interlock_unordered")},
	{"the lock is missing with multisampling", "interlock/order", when(multisampled, sources(removeLock))},
	{"the NV lock does nothing", "interlock/forms", rewrite(`(begin|end)InvocationInterlockNV\(\)`, "")},
	{"the mask has 16 bits", "mask/bits/samples=32", afterMask("mask &= 0xFFFF;")},
	{"the second word of the mask repeats the first", "mask/bits/samples=64", afterMask("gl_SampleMask[1] = mask;")},
	{"an exclusive count is inclusive", "compact/kept/method=subgroup_khr", rewrite(`ExclusiveBitCount`, "InclusiveBitCount")},
	{"a ballot has 32 bits", "compact/kept/method=subgroup_khr", rewrite(`subgroupBallot\(keep\)`, "($0 & uvec4(~0u, 0u, 0u, 0u))")},
	{"a value that was read from a lane is shared by all turns of a loop", "compact/waterfall/form=KHR,stage=compute", rewrite(`uvec4\(named\)`, "uvec4(fromFirst(named))")},
	{"gl_HelperInvocation is always false", "compact/fragment-subgroups/form=ARB,discards=never", rewrite(`gl_HelperInvocation`, "false")},
}
