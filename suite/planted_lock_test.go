package suite_test

import (
	"github.com/glcheck/glcheck/scene"
)

var lockBugs = []bug{
	{"triangles take the lock backwards", "interlock/order/mode=pixel,samples=1", rewrite(`gl_VertexID / 3 \+ gl_InstanceID`, "(127 - gl_VertexID / 3)")},
	{"two triangles in 100 swap places", "interlock/order/mode=pixel,samples=1", rewrite(`gl_VertexID / 3 \+ gl_InstanceID`, "(gl_VertexID / 3 ^ int(gl_VertexID / 6 % 50 == 49))")},
	{"fragments with no common sample pass each other", "interlock/disjoint-triangles/order=ordered,samples=4,shading=0", rewrite(`gl_VertexID / 6 \+ 1`, "(gl_VertexID / 6 ^ 1) + 1")},
	{"order is lost after 1,024 fragments", "interlock/long-queue/queue=1100-triangles", rewrite(`gl_VertexID / 3 \+ gl_InstanceID`, "(($0) ^ ($0) >> 10)")},
	{"instances take the lock in any order", "interlock/instances/split=instances,call=arrays,mode=pixel,samples=1", rewrite(`\+ gl_InstanceID\)`, "+ (gl_InstanceID ^ 1))")},
	{"sub-draws take the lock in any order", "interlock/instances/split=records,call=arrays,mode=pixel,samples=1", rewrite(`gl_DrawIDARB`, "($0 ^ 1)")},
	{"a draw overtakes the one before it", "interlock/draws/between=nothing,mode=pixel,order=ordered,samples=1", func(s *scene.Scene) { s.Steps[0], s.Steps[1] = s.Steps[1], s.Steps[0] }},
	{"one pixel in a large target loses updates", "interlock/sizes/size=4096x8", rewrite(`imageStore\(ledger`, "if (gl_FragCoord.x < 4095.0 || layer != 7u) $0")},
	{"loads come from a stale cache", "interlock/formats/format=r8,mode=pixel", all(
		rewrite(`layout\(\w+\) coherent uniform \w+ `, "${0}cached; $0"), rewrite(`imageLoad\(steps`, "imageLoad(cached"),
		draws(func(s *scene.Scene, d *scene.Draw) {
			s.Images["cached"] = s.Images["steps"]
			d.Bind["cached"] = "cached"
		}))},
	{"a discard takes back the stores before it", "interlock/discard/discard=after-store,mode=pixel,order=ordered,samples=1", rewrite(`AT == 2`, "AT >= 2")},
	{"a late depth test holds back stores", "interlock/hidden-stores/rejected_by=late-depth,samples=1", rewrite(fragmentMain, "layout(early_fragment_tests) in; $1")},
	{"a shader with two interlock modes links", "interlock/errors/mistake=two-modes,form=ARB", sources(removeLock)},
	{"a ledger's layer is ignored", "interlock/views/part=layer", view("ledger", func(v *scene.View) { v.Layer = 0 })},
	{"a ledger's level is ignored", "interlock/views/part=level-and-layer", view("ledger", func(v *scene.View) { v.Level = 0 })},
	{"a ledger's range starts at 0", "interlock/ranges/ledger=block", view("ledger", func(v *scene.View) { v.Offset = 0 })},
	{"points take the lock in any order", "interlock/points/mode=pixel,call=direct", rewrite(`gl_VertexID \+ 1`, "(gl_VertexID ^ 1) + 1")},
	{"a locking shader's blends are reordered", "interlock/merge-order/stage=blend", backwards},
	{"a locking shader's depths are reordered", "interlock/merge-order/stage=depth", backwards},
}

var backwards = rewrite(`gl_VertexID`, "(599 - $0)")

// These are bugs of scheduling and of wide hardware, which llvmpipe has no way to have.
var simulatedBugs = []bug{
	{"an ordered lock is unordered", "interlock/order/mode=pixel,samples=1", rewrite(`_interlock_ordered`, "_interlock_unordered")},
	{"the lock is missing with multisampling", "interlock/order/mode=pixel,samples=2", when(multisampled, sources(removeLock))},
	{"the NV lock does nothing", "interlock/forms/form=NV,mode=default,samples=1", rewrite(`(begin|end)InvocationInterlockNV\(\)`, "")},
	{"the mask has 16 bits", "mask/bits/samples=32", afterMask("mask &= 0xFFFF;")},
	{"the second word of the mask repeats the first", "mask/bits/samples=64", afterMask("gl_SampleMask[1] = mask;")},
	{"an exclusive count is inclusive", "compact/kept/method=subgroup_khr", rewrite(`ExclusiveBitCount`, "InclusiveBitCount")},
	{"a ballot has 32 bits", "compact/kept/method=subgroup_khr", rewrite(`subgroupBallot\(keep\)`, "($0 & uvec4(~0u, 0u, 0u, 0u))")},
	{"a value that was read from a lane is shared by all turns of a loop", "compact/waterfall/form=KHR,stage=compute", rewrite(`uvec4\(named\)`, "uvec4(fromFirst(named))")},
	{"gl_HelperInvocation is always false", "compact/fragment-subgroups/form=ARB,discards=never", rewrite(`gl_HelperInvocation`, "false")},
}
