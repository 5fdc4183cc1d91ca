package check

import (
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// families holds the built-in functions (GLSL 4.60, chapter 8), apart from those on textures and images.
var families = []family{
	{class: pure, signatures: `
		F radians degrees sin cos tan asin acos atan exp log exp2 log2 sqrt inversesqrt(F)
		F abs sign floor ceil fract normalize(F)
		F atan pow mod min max step reflect(F, F)
		F mod min max(F, float)
		F clamp mix smoothstep faceforward(F, F, F)
		F clamp(F, float, float)
		F mix refract(F, F, float)
		F step(float, F)
		F smoothstep(float, float, F)
		float length(F)
		float distance dot(F, F)
		vec3 cross(vec3, vec3)
		mat#x@ matrixCompMult(mat#x@, mat#x@)
		bvec# lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual(gvec#, gvec#)
		bvec# equal notEqual(bvec#, bvec#)
		bool any all(bvec#)
		bvec# not(bvec#)`},
	{feature: glsl120, class: pure, signatures: `
		mat#x@ outerProduct(vec@, vec#)
		mat#x@ transpose(mat@x#)`},
	{feature: glsl130, class: pure, signatures: `
		F sinh cosh tanh asinh acosh atanh trunc round roundEven(F)
		I abs sign(I)
		F modf(F, out F)
		I min max(I, I)
		U min max(U, U)
		I min max(I, int)
		U min max(U, uint)
		I clamp(I, I, I)
		U clamp(U, U, U)
		I clamp(I, int, int)
		U clamp(U, uint, uint)
		F mix(F, F, B)
		B isnan isinf(F)`},
	{feature: glsl140, class: pure, signatures: `mat# inverse(mat#)`},
	{feature: glsl150, class: pure, signatures: `float determinant(mat#)`},
	{feature: integerMix, class: pure, signatures: `Z mix(Z, Z, B)`},
	{feature: bitEncoding, class: pure, signatures: `
		I floatBitsToInt(F)
		U floatBitsToUint(F)
		F intBitsToFloat(I)
		F uintBitsToFloat(U)`},
	{feature: gpuShader5, class: pure, signatures: `
		F fma(F, F, F)
		F frexp(F, out I)
		F ldexp(F, I)
		U uaddCarry usubBorrow(U, U, out U)
		void umulExtended(U, U, out U, out U)
		void imulExtended(I, I, out I, out I)
		I bitfieldExtract(I, int, int)
		U bitfieldExtract(U, int, int)
		I bitfieldInsert(I, I, int, int)
		U bitfieldInsert(U, U, int, int)
		I bitfieldReverse bitCount findLSB findMSB(I)
		U bitfieldReverse(U)
		I bitCount findLSB findMSB(U)`},
	{feature: packing4x8, class: pure, signatures: `
		uint packUnorm2x16(vec2)
		uint packUnorm4x8 packSnorm4x8(vec4)
		vec2 unpackUnorm2x16(uint)
		vec4 unpackUnorm4x8 unpackSnorm4x8(uint)`},
	{feature: packing2x16, class: pure, signatures: `
		uint packSnorm2x16 packHalf2x16(vec2)
		vec2 unpackSnorm2x16 unpackHalf2x16(uint)`},
	{feature: int64s, class: pure, signatures: `
		int64_t packInt2x32(ivec2)
		uint64_t packUint2x32(uvec2)
		ivec2 unpackInt2x32(int64_t)
		uvec2 unpackUint2x32(uint64_t)`},

	{signatures: `
		float noise1(F)
		vec2 noise2(F)
		vec3 noise3(F)
		vec4 noise4(F)`},

	{stage: scene.Fragment, class: derivative, signatures: `F dFdx dFdy fwidth(F)`},
	{feature: derivativeControl, stage: scene.Fragment, class: derivative, signatures: `
		F dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse(F)`},
	{feature: gpuShader5, stage: scene.Fragment, signatures: `
		F interpolateAtCentroid(F)
		F interpolateAtSample(F, int)
		F interpolateAtOffset(F, vec2)`},
	{feature: interlockARB, stage: scene.Fragment, signatures: `void beginInvocationInterlockARB endInvocationInterlockARB()`},
	{feature: interlockNV, stage: scene.Fragment, signatures: `void beginInvocationInterlockNV endInvocationInterlockNV()`},
	{feature: orderingINTEL, stage: scene.Fragment, signatures: `void beginFragmentShaderOrderingINTEL()`},

	{feature: atomicCounters, signatures: `uint atomicCounter atomicCounterIncrement atomicCounterDecrement(atomic_uint)`},
	{feature: glsl460, signatures: counterOperations("")},
	{feature: counterOpsARB, signatures: counterOperations("ARB")},
	{feature: memoryAtomics, signatures: `
		int ` + prefixed("atomic", atomicOperations, "") + `(inout int, int)
		uint ` + prefixed("atomic", atomicOperations, "") + `(inout uint, uint)
		int atomicCompSwap(inout int, int, int)
		uint atomicCompSwap(inout uint, uint, uint)`},
	{feature: images, signatures: `void memoryBarrier()`},
	{feature: computeShaders, signatures: `void memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierImage()`},
	{feature: computeShaders, stage: scene.Compute, signatures: `void barrier memoryBarrierShared groupMemoryBarrier()`},

	{feature: tessellation, stage: scene.TessControl, obstacle: "tessellation", signatures: `void barrier()`},
	{feature: geometryShaders, stage: scene.Geometry, obstacle: "geometry shaders", signatures: `void EmitVertex EndPrimitive()`},
	{feature: gpuShader5, stage: scene.Geometry, obstacle: "geometry shaders", signatures: `void EmitStreamVertex EndStreamPrimitive(const int)`},
	{feature: fixedFunction, stage: scene.Vertex, obstacle: "the compatibility profile's state", signatures: `vec4 ftransform()`},

	{feature: glsl460, signatures: `bool anyInvocation allInvocations allInvocationsEqual(bool)`},
	{feature: groupVoteARB, signatures: `bool anyInvocationARB allInvocationsARB allInvocationsEqualARB(bool)`},
	{feature: ballotARB, signatures: `
		uint64_t ballotARB(bool)
		N readInvocationARB(N, uint)
		N readFirstInvocationARB(N)`},
	{feature: subgroupBasic, signatures: `
		void subgroupBarrier subgroupMemoryBarrier subgroupMemoryBarrierBuffer subgroupMemoryBarrierImage()
		bool subgroupElect()`},
	{feature: subgroupBasic, stage: scene.Compute, signatures: `void subgroupMemoryBarrierShared()`},
	{feature: subgroupVote, signatures: `
		bool subgroupAll subgroupAny(bool)
		bool subgroupAllEqual(T)`},
	{feature: subgroupBallot, signatures: `
		T subgroupBroadcast(T, const uint)
		T subgroupBroadcastFirst(T)
		uvec4 subgroupBallot(bool)
		bool subgroupInverseBallot(uvec4)
		bool subgroupBallotBitExtract(uvec4, uint)
		uint ` + prefixed("subgroupBallot", "BitCount InclusiveBitCount ExclusiveBitCount FindLSB FindMSB", "") + `(uvec4)`},
	{feature: subgroupShuffle, signatures: `T subgroupShuffle subgroupShuffleXor(T, uint)`},
	{feature: subgroupRelative, signatures: `T subgroupShuffleUp subgroupShuffleDown(T, uint)`},
	{feature: subgroupArithmetic, signatures: reductions("subgroup", "") + reductions("subgroupInclusive", "") + reductions("subgroupExclusive", "")},
	{feature: subgroupClustered, signatures: reductions("subgroupClustered", ", const uint")},
	{feature: subgroupQuad, signatures: `
		T subgroupQuadBroadcast(T, const uint)
		T subgroupQuadSwapHorizontal subgroupQuadSwapVertical subgroupQuadSwapDiagonal(T)`},
}

const atomicOperations = "Add Min Max And Or Xor Exchange"

// prefixed puts a prefix and a suffix on each of some words.
func prefixed(prefix, words, suffix string) string {
	return prefix + strings.ReplaceAll(words, " ", suffix+" "+prefix) + suffix
}

func counterOperations(suffix string) string {
	return "uint " + prefixed("atomicCounter", "Subtract "+atomicOperations, suffix) + "(atomic_uint, uint)\n" +
		"uint atomicCounterCompSwap" + suffix + "(atomic_uint, uint, uint)"
}

func reductions(prefix, parameters string) string {
	return "N " + prefixed(prefix, "Add Mul Min Max", "") + "(N" + parameters + ")\n" +
		"Z " + prefixed(prefix, "And Or Xor", "") + "(Z" + parameters + ")\n"
}
