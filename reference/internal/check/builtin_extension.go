package check

import (
	"regexp"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

// This file holds the built-in functions that the reference checks but does not run.

// realSignatures are those of GLSL 4.60, sections 8.2 to 8.7, that reals of every size have.
const realSignatures = `
	$G sqrt inversesqrt abs sign floor trunc round roundEven ceil fract normalize($G)
	$G mod min max step reflect($G, $G)
	$G mod min max($G, $S)
	$G clamp mix smoothstep faceforward fma($G, $G, $G)
	$G clamp($G, $S, $S)
	$G mix refract($G, $G, $S)
	$G mix($G, $G, B)
	$G step($S, $G)
	$G smoothstep($S, $S, $G)
	$G modf($G, out $G)
	$G frexp($G, out I)
	$G ldexp($G, I)
	B isnan isinf($G)
	$S length($G)
	$S distance dot($G, $G)
	$Vvec3 cross($Vvec3, $Vvec3)
	$Vmat#x@ matrixCompMult($Vmat#x@, $Vmat#x@)
	$Vmat#x@ outerProduct($Vvec@, $Vvec#)
	$Vmat#x@ transpose($Vmat@x#)
	$Vmat# inverse($Vmat#)
	$S determinant($Vmat#)` + comparisonSignatures

// integerSignatures are those that integers of every size have, signed or not.
const integerSignatures = `
	$G min max($G, $G)
	$G min max($G, $S)
	$G clamp($G, $G, $G)
	$G clamp($G, $S, $S)
	$G mix($G, $G, B)` + comparisonSignatures

const comparisonSignatures = `
	bvec# lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual($Vvec#, $Vvec#)`

// forBases spells out signatures for each of some letters of placeholderBases.
// $G is the letter, $S its scalar and $V the prefix of its vectors.
func forBases(letters, signatures string) string {
	var all strings.Builder
	for letter := range strings.FieldsSeq(letters) {
		base := placeholderBases[letter]
		prefix := strings.TrimSuffix(glsl.Vector(base, 2).Name, "vec2")
		all.WriteString(strings.NewReplacer("$G", letter, "$S", glsl.Vector(base, 1).Name, "$V", prefix).Replace(signatures + "\n"))
	}
	return all.String()
}

// sizedFamilies returns the functions on numbers that do not have 32 bits. They need no obstacle of their own,
// since their types are obstacles.
func sizedFamilies() []family {
	return append(subgroupsOfDoubles(), []family{
		{feature: doubles, class: pure, signatures: forBases("D", realSignatures) + `
			double packDouble2x32(uvec2)
			uvec2 unpackDouble2x32(double)`},
		{feature: int64s, class: pure, signatures: forBases("L M", integerSignatures) + `
			L abs sign(L)
			L doubleBitsToInt64(D)
			M doubleBitsToUint64(D)
			D int64BitsToDouble(L)
			D uint64BitsToDouble(M)`},
		{feature: int16Arithmetic, class: pure, signatures: forBases("P Q", integerSignatures) + `P abs sign(P)`},
		{feature: int8Arithmetic, class: pure, signatures: forBases("V W", integerSignatures) + `V abs sign(V)`},
		{feature: halfArithmetic, class: pure, signatures: forBases("H", realSignatures)},
		{feature: halfArithmetic, signatures: `
			H radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp log exp2 log2(H)
			H atan pow(H, H)`},
		{feature: halfArithmetic, stage: scene.Fragment, signatures: `H dFdx dFdy fwidth(H)`},
		{feature: halves, signatures: `
			uint packFloat2x16(f16vec2)
			f16vec2 unpackFloat2x16(uint)`},
		{feature: int16Arithmetic, signatures: `
			int packInt2x16(i16vec2)
			uint packUint2x16(u16vec2)
			int64_t packInt4x16(i16vec4)
			uint64_t packUint4x16(u16vec4)
			i16vec2 unpackInt2x16(int)
			u16vec2 unpackUint2x16(uint)
			i16vec4 unpackInt4x16(int64_t)
			u16vec4 unpackUint4x16(uint64_t)
			P float16BitsToInt16(H)
			Q float16BitsToUint16(H)
			H int16BitsToFloat16(P)
			H uint16BitsToFloat16(Q)`},
		{feature: int8Arithmetic, signatures: `
			uint pack32(u8vec4)
			int pack32(i8vec4)
			u8vec4 unpack8(uint)
			i8vec4 unpack8(int)`},
	}...)
}

// subgroupsOfDoubles returns the overloads for doubles of the subgroup functions that take any number.
func subgroupsOfDoubles() (all []family) {
	anyNumber := regexp.MustCompile(`\b[TN]\b`)
	for _, f := range families {
		var signatures strings.Builder
		for line := range strings.Lines(f.signatures + "\n") {
			if strings.Contains(line, "subgroup") && anyNumber.MatchString(line) {
				signatures.WriteString(anyNumber.ReplaceAllLiteralString(line, "D"))
			}
		}
		all = append(all, family{feature: f.feature, signatures: signatures.String()})
	}
	return all
}

func extensionFamilies() []family {
	const halfOperations = "Add Min Max Exchange"
	all := []family{
		{feature: shaderClock, signatures: `
			uvec2 clock2x32ARB()
			uint64_t clockARB()`},
		{feature: trinaryMinMax, class: pure, signatures: `N min3 max3 mid3(N, N, N)`},
		{feature: gpuShader5NV, signatures: `bool anyThreadNV allThreadsNV allThreadsEqualNV(bool)`},
		{feature: threadGroups, signatures: `
			uint ballotThreadNV(bool)
			uint activeThreadsNV()
			F ` + prefixed("quadSwizzle", "0 1 2 3 X Y", "NV") + `(F)
			F ` + prefixed("quadSwizzle", "0 1 2 3 X Y", "NV") + `(F, F)`},
		{feature: threadShuffles, signatures: `
			T shuffleDownNV shuffleUpNV shuffleXorNV shuffleNV(T, uint, uint)
			T shuffleDownNV shuffleUpNV shuffleXorNV shuffleNV(T, uint, uint, out bool)`},
		{feature: floatAtomics, signatures: forShapes(imageShapes, `float imageAtomicAdd imageAtomicExchange(image$K, $A, float)`) +
			`float atomicAdd atomicExchange(inout float, float)`},
		{feature: doubleAtomics, signatures: `double atomicAdd atomicExchange(inout double, double)`},
		{feature: int64Atomics, signatures: forBases("L M", `
			$S `+prefixed("atomic", atomicOperations, "")+`(inout $S, $S)
			$S atomicCompSwap(inout $S, $S, $S)`)},
		{feature: halfAtomics, signatures: forShapes(imageShapes, `
			f16vec2 `+prefixed("imageAtomic", halfOperations, "")+`(image$K, $A, f16vec2)
			f16vec4 `+prefixed("imageAtomic", halfOperations, "")+`(image$K, $A, f16vec4)`) + `
			f16vec2 ` + prefixed("atomic", halfOperations, "") + `(inout f16vec2, f16vec2)
			f16vec4 ` + prefixed("atomic", halfOperations, "") + `(inout f16vec4, f16vec4)`},
		{feature: imagesEXT, signatures: forShapes(imageShapes, `uint imageAtomicIncWrap imageAtomicDecWrap(uimage$K, $A, uint)`)},
		{feature: samplesIdentical, signatures: forShapes(multisampled, `bool textureSamplesIdenticalEXT($T, $I)`)},
		{feature: demotion, stage: scene.Fragment, signatures: `bool helperInvocationEXT()`},
		{feature: shadowLod, signatures: forShapes("2DArrayShadow CubeShadow CubeArrayShadow", `$R textureLod($T, $Z, float)`) +
			forShapes("2DArrayShadow", `$R textureLodOffset($T, $Z, float, $O)`)},
		{feature: shadowLod, stage: scene.Fragment, signatures: forShapes("2DArrayShadow CubeArrayShadow", `$R texture($T, $Z, float)`) +
			forShapes("2DArrayShadow", `$R textureOffset($T, $Z, $O, float)`)},
	}
	all = append(all, sparseFamilies()...)
	for i := range all {
		all[i].obstacle = all[i].extensions[0]
	}
	return all
}

// sparseFamilies returns the functions of ARB_sparse_texture2 and ARB_sparse_texture_clamp.
func sparseFamilies() []family {
	const (
		flat      = "2D 3D 2DArray 2DShadow "
		biased    = flat + cubeShapes + "CubeShadow "
		offset    = flat + "2DArrayShadow "
		gathered  = "2D 2DArray 2DRect "
		compared  = "2DShadow 2DArrayShadow 2DRectShadow "
		oneAxis   = "1D 1DArray 1DShadow 1DArrayShadow "
		graded    = biased + "2DArrayShadow "
		allShapes = graded + "CubeArrayShadow "
	)
	return []family{
		{feature: sparseTextures, signatures: "bool sparseTexelsResidentARB(int)\n" +
			forShapes(allShapes+rectShapes, `int sparseTextureARB($T, $Z, out $R)`) +
			forShapes(flat+cubeShapes, `int sparseTextureLodARB($T, $Z, float, out $R)`) +
			forShapes(flat, `int sparseTextureLodOffsetARB($T, $Z, float, $O, out $R)`) +
			forShapes(graded+rectShapes, `int sparseTextureGradARB($T, $Z, $D, $D, out $R)`) +
			forShapes(offset+rectShapes, `
				int sparseTextureOffsetARB($T, $Z, $O, out $R)
				int sparseTextureGradOffsetARB($T, $Z, $D, $D, $O, out $R)`) +
			forShapes("2D 3D 2DArray", `
				int sparseTexelFetchARB($T, $I, int, out $R)
				int sparseTexelFetchOffsetARB($T, $I, int, $O, out $R)`) +
			forShapes(multisampled+"2DRect", `int sparseTexelFetchARB($T, $A, out $R)`) +
			forShapes("2DRect", `int sparseTexelFetchOffsetARB($T, $I, $O, out $R)`) +
			forShapes(gathered+cubeShapes, `
				int sparseTextureGatherARB($T, $C, out $R)
				int sparseTextureGatherARB($T, $C, out $R, const int)`) +
			forShapes(gathered, `
				int sparseTextureGatherOffsetARB($T, $C, ivec2, out $R)
				int sparseTextureGatherOffsetARB($T, $C, ivec2, out $R, const int)
				int sparseTextureGatherOffsetsARB($T, $C, const ivec2[4], out $R)
				int sparseTextureGatherOffsetsARB($T, $C, const ivec2[4], out $R, const int)`) +
			forShapes(compared+"CubeShadow CubeArrayShadow", `int sparseTextureGatherARB($T, $C, float, out vec4)`) +
			forShapes(compared, `
				int sparseTextureGatherOffsetARB($T, $C, float, ivec2, out vec4)
				int sparseTextureGatherOffsetsARB($T, $C, float, const ivec2[4], out vec4)`) +
			forShapes(gathered+cubeShapes+multisampled+"3D", `int sparseImageLoadARB(gimage$K, $A, out gvec4)`)},
		{feature: sparseTextures, stage: scene.Fragment, signatures: forShapes(biased, `int sparseTextureARB($T, $Z, out $R, float)`) +
			forShapes(flat, `int sparseTextureOffsetARB($T, $Z, $O, out $R, float)`)},
		{feature: sparseClamp, signatures: forShapes(graded, `int sparseTextureGradClampARB($T, $Z, $D, $D, float, out $R)`) +
			forShapes(graded+oneAxis, `$R textureGradClampARB($T, $Z, $D, $D, float)`) +
			forShapes(offset, `int sparseTextureGradOffsetClampARB($T, $Z, $D, $D, $O, float, out $R)`) +
			forShapes(offset+oneAxis, `$R textureGradOffsetClampARB($T, $Z, $D, $D, $O, float)`)},
		{feature: sparseClamp, stage: scene.Fragment, signatures: forShapes(allShapes, `int sparseTextureClampARB($T, $Z, float, out $R)`) +
			forShapes(biased, `int sparseTextureClampARB($T, $Z, float, out $R, float)`) +
			forShapes(allShapes+oneAxis, `$R textureClampARB($T, $Z, float)`) +
			forShapes(biased+oneAxis, `$R textureClampARB($T, $Z, float, float)`) +
			forShapes(offset, `int sparseTextureOffsetClampARB($T, $Z, $O, float, out $R)`) +
			forShapes(flat, `int sparseTextureOffsetClampARB($T, $Z, $O, float, out $R, float)`) +
			forShapes(offset+oneAxis, `$R textureOffsetClampARB($T, $Z, $O, float)`) +
			forShapes(flat+oneAxis, `$R textureOffsetClampARB($T, $Z, $O, float, float)`)},
	}
}
