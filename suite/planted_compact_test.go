package suite_test

import (
	"slices"

	"github.com/glcheck/glcheck/scene"
)

var compactionBugs = []bug{
	{"atomicAdd returns the new value", "compact/kept/method=invocation,keep=first", rewrite(`atomicAdd\(drawCount, count\)`, "($0 + count)")},
	{"an atomic returns 16 bits", "compact/sizes/method=invocation", rewrite(`atomicAdd\(instanceCount, count\)`, "($0 & 0xFFFFu)")},
	{"atomicAdd is not atomic", "compact/kept/method=invocation,keep=half", rewrite(`atomicAdd\(drawCount, count\)`, "((drawCount += count) - count)")},
	{"an atomic on a vector hits its first component", "compact/counters/counter=vector,method=invocation", rewrite(`atomicAdd\(counts\.z`, "atomicAdd(counts.x")},
	{"merged atomics assume one amount", "compact/bins/bin=by-lane,slots=varying", rewrite(`atomicAdd\(counts\[bin\], amount\)`, "atomicAdd(counts[bin], max(amount, 1u))")},
	{"atomicMin acts as atomicMax", "compact/atomics/function=min,memory=buffer", rewrite(`atomicMin\(`, "atomicMax(")},
	{"a ballot loses its eighth lane", "compact/kept/method=subgroup_arb,keep=last", rewrite(`ballotARB\((\w+)\)`, "ballotARB($1 && gl_SubGroupInvocationARB % 8u != 7u)")},
	{"a ballot counts inactive lanes", "compact/subgroups/form=ARB,claim=ballot,voters=scattered,group=5", rewrite(`ballotARB\(vote\)`, "(ballotARB(vote) | ~ballotARB(true) & 0xFFul)")},
	{"the mask of lower lanes has its own", "compact/kept/method=subgroup_arb,keep=first", rewrite(`gl_SubGroupLtMaskARB`, "gl_SubGroupLeMaskARB")},
	{"barrier() does nothing", "compact/barriers/memory=shared,group=96", rewrite(`\bbarrier\(\)`, "")},
	{"a long dispatch loses its last workgroup", "compact/sizes/method=invocation", func(s *scene.Scene) {
		if groups := &s.Steps[0].Dispatch.Groups[0]; *groups > 256 {
			*groups--
		}
	}},
	{"a clear is dropped if it repeats the last", "compact/frames/method=invocation,reset=clear", func(s *scene.Scene) {
		seen := 0
		s.Steps = slices.DeleteFunc(s.Steps, func(step scene.Step) bool {
			if step.Clear != nil {
				seen++
			}
			return step.Clear != nil && seen > 1
		})
	}},
}

var atomicBugs = []bug{
	{"an unsigned minimum in a buffer is signed", "compact/atomic-signs/type=uint,values=low-high,function=min",
		rewrite(`atomicMin\(inBuffer, +operand\)`, "atomicExchange(inBuffer, uint(min(int(inBuffer), int(operand))))")},
	{"a signed maximum in shared memory is unsigned", "compact/atomic-signs/type=int,values=low-high,function=max",
		rewrite(`atomicMax\(inShared, +operand\)`, "atomicExchange(inShared, int(max(uint(inShared), uint(operand))))")},
	{"an unsigned maximum in an image is signed", "compact/atomic-signs/type=uint,values=high-low,function=max",
		rewrite(`imageAtomicMax\(texel, ivec2\(0\), +operand\)`, "imageAtomicExchange(texel, ivec2(0), uint(max(int(start), int(operand))))")},
	{"an atomic sum saturates", "compact/atomic-signs/type=uint,values=high-low,function=add", rewrite(`atomicAdd\(inBuffer, +operand`, "atomicAdd(inBuffer, min(operand, ~inBuffer)")},
	{"the operands of a swap change places", "compact/atomic-signs/type=uint,values=low-high,function=swap", rewrite(`(CompSwap\(inShared), start, operand`, "$1, operand, start")},
	{"the operands of an image swap change places", "compact/image-shapes/shape=array", rewrite(`5u, 7u`, "7u, 5u")},
	{"a swap compares 31 bits", "compact/atomic-signs/type=uint,values=low-high,function=no-swap", rewrite(`start \^ uint\(1u << 31\)`, "start")},
	{"an atomic on a cube array ignores the cube", "compact/image-shapes/shape=cube-array", rewrite(`ivec3\(2, 1, 9\)`, "ivec3(2, 1, 9 % 6)")},
	{"idle lanes join a merged minimum as 0", "compact/atomic-crowds/function=min-uint", rewrite(`if \(id < 37u\)`, "if (id == 37u) atomicMin(inBuffer, 0u); $0")},
	{"a merged xor forgets the parity", "compact/atomic-uniform/takers=6,function=xor", rewrite(`atomicXor`, "atomicOr")},
	{"a decrement returns the old value", "compact/counter-operations/start=half,function=decrement", rewrite(`atomicCounterDecrement\(counter\)`, "($0 + 1u)")},
	{"a counter stops at 0", "compact/counter-operations/start=zero,function=decrement",
		rewrite(`atomicCounterDecrement\(counter\)`, "(atomicCounter(counter) == 0u ? 0u : $0)")},
	{"a counter's subtraction adds", "compact/counter-operations/start=half,function=subtract", rewrite(`CounterSubtract`, "CounterAdd")},
	{"a counter's minimum is signed", "compact/counter-operations/start=below-half,function=min",
		rewrite(`atomicCounterMinARB\(counter, operand\)`, "atomicCounterExchangeARB(counter, uint(min(int(atomicCounter(counter)), int(operand))))")},
	{"a counter's offset is ignored", "compact/counter-operations/start=half,function=increment", rewrite(`offset = 8`, "offset = 0")},
}

var layoutBugs = []bug{
	{"row_major is ignored", "compact/layouts/member=row-major,", rewrite(`row_major`, "column_major")},
	{"row_major does not reach into a struct", "compact/layouts/member=row-major-struct", rewrite(`layout\(row_major\) Basis`, "Basis")},
	{"a row-major column is stored as a row", "compact/whole-values/store=row-major-column", rewrite(`a\[1\] = v.xy;`, "a[0][1] = v.x; a[1][1] = v.y;")},
	{"an array of vec3 is packed", "compact/layouts/member=vec3-array,block=std430", all(rewrite(`vec3 a\[3\]`, "float a[3][3]"), rewrite(`\]\.z`, "][2]"))},
	{"a vec3 takes 16 bytes", "compact/layouts/member=after-vec3", rewrite(`vec3 a;`, "vec4 a;")},
	{"std430 pads arrays", "compact/layouts/member=float-array,block=std430", rewrite(`std430\) buffer Words`, "std140) buffer Words")},
	{"std140 does not pad a struct", "compact/layouts/member=after-struct,block=std140", rewrite(`std140\) buffer Words`, "std430) buffer Words")},
	{"a member's offset is ignored", "compact/layouts/member=offset", rewrite(`layout\(offset = 40\)`, "")},
	{"a member's alignment is ignored", "compact/layouts/member=align", rewrite(`layout\(align = 32\)`, "")},
	{"an array of arrays has the stride of its outer length", "compact/layouts/member=array-of-arrays", rewrite(`a\[one\]\[one \+ 1\]`, "a[one][one]")},
	{"a store of a vec3 writes four words", "compact/whole-values/store=vec3", rewrite(`a = v.xyz;`, "$0 b = 0.0;")},
	{"a store fills the gaps of its swizzle", "compact/whole-values/store=swizzle-with-gap", rewrite(`a.wy = v.xy;`, "a.yzw = vec3(v.y, 0.0, v.x);")},
	{"a store to a component rewrites the shared vector", "compact/components/memory=inShared,store=index",
		rewrite(`VECTOR\[id % 4u\] = id \+ 1u;`, "uvec4 whole = VECTOR; whole[id % 4u] = id + 1u; barrier(); VECTOR = whole;")},
	{"a load is reused across a store through an alias", "compact/aliases/through=blocks,first=plain", rewrite(`loaded = first`, "loaded = next - 1u")},
	{"shared addresses have 14 bits", "compact/shared-memory/words=7680", rewrite(`words\[i\]`, "words[i % 4096u]")},
}

var compilerBugs = []bug{
	{"&& evaluates both sides", "compact/side-effects/code=and", rewrite(`odd && TAKE`, "all(bvec2(odd, TAKE))")},
	{"?: evaluates both sides", "compact/side-effects/code=choice", rewrite(`id == 3u \? TAKE : false`, "mix(false, TAKE, id == 3u)")},
	{"two equal atomics become one", "compact/side-effects/code=twice", rewrite(`TAKE == TAKE`, "TAKE")},
	{"an atomic is folded away with its product", "compact/side-effects/code=times-zero", rewrite(`uint\(TAKE\) \* 0u`, "0u")},
	{"an index is evaluated twice", "compact/side-effects/code=as-index", rewrite(`(v.yx\[int\(TAKE\)\]) \+= 1u`, "$1 = $1 + 1u")},
	{"an atomic is hoisted out of a loop", "compact/side-effects/code=loop-of-no-turns", rewrite(`for \(uint i = 2u; i < two; i\+\+\)`, "")},
	{"a field of 32 bits is empty", "compact/integers/operation=extract-32-bits", rewrite(`int\(b\)\)`, "int(b & 31u))")},
	{"a sign is widened before its bits are counted", "compact/integers/operation=count-bits-of-sign", rewrite(`bitCount\(sign`, "2 * $0")},
	{"findMSB counts from the top", "compact/integers/operation=highest-unsigned", rewrite(`findMSB\(a\)`, "(31 - $0)")},
	{"a product has operands of 24 bits", "compact/integers/operation=multiply", rewrite(`a \* b`, "(a & 0xFFFFFFu) * (b & 0xFFFFFFu)")},
	{"division goes through floats", "compact/integers/operation=divide", rewrite(`a / b`, "float(a) / float(b)")},
	{"a difference is assumed not to wrap", "compact/integers/operation=compare-wrapped-difference", rewrite(`int\(a\) - int\(b\) < 0`, "int(a) < int(b)")},
	{"max and clamp are merged", "compact/floats/expression=max-above-clamp", rewrite(`max\(clamp\(a, -1.0, 1.5\), 4.0\)`, "min(max(a, 4.0), 1.5)")},
	{"a ballot counts discarded lanes", "compact/fragment-subgroups/form=ARB,discards=before", all(
		rewrite(`if \(odd\) discard;`, ""), rewrite(`list\[\(fromFirst\(first\)`, "first = fromFirst(first); if (!odd) list[(first"))},
	{"gl_NumWorkGroups is stale in an indirect dispatch", "compact/indirect-dispatch/groups=2x3x4", rewrite(`gl_NumWorkGroups`, "uvec3(1u)")},
	{"an indirect dispatch has an offset of 8 bits", "compact/indirect-dispatch/groups=2x3x4,offset=260", steps(func(_ *scene.Scene, step *scene.Step) {
		if step.Dispatch != nil {
			step.Dispatch.IndirectOffset &= 0xFF
		}
	})},
}
