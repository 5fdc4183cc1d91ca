package check

import (
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// shapes spell out the placeholders of the signatures below: the kind of
// texture, a coordinate, and a direction, which has no layer.
var (
	flat    = strings.NewReplacer("$K", "2D", "$C", "vec2", "$D", "vec2")
	layered = strings.NewReplacer("$K", "2DArray", "$C", "vec3", "$D", "vec2")
	volume  = strings.NewReplacer("$K", "3D", "$C", "vec3", "$D", "vec3")
)

func forShapes(signatures string, shapes ...*strings.Replacer) (all string) {
	for _, shape := range shapes {
		all += shape.Replace(signatures)
	}
	return all
}

func forAllShapes(signatures string) string { return forShapes(signatures, flat, layered, volume) }

// projective spells out signatures for each coordinate $P that is divided by its last component.
func projective(signatures string) string {
	return forShapes(strings.ReplaceAll(signatures, "$P", "vec3"), flat) + forShapes(strings.ReplaceAll(signatures, "$P", "vec4"), flat, volume)
}

// forImages spells out signatures for each kind of image, with $A for the address of a texel.
func forImages(signatures string) string {
	return forAllShapes(strings.ReplaceAll(signatures, "$A", "i$C")) + strings.NewReplacer("$K", "2DMS", "$A", "ivec2, int").Replace(signatures)
}

// textureFamilies returns the functions on textures and images (GLSL 4.60, sections 8.9 and 8.12).
func textureFamilies() []family {
	return []family{
		{feature: glsl130, signatures: forAllShapes(`
			i$C textureSize(gsampler$K, int)
			gvec4 texture(gsampler$K, $C)
			gvec4 textureOffset(gsampler$K, $C, const i$D)
			gvec4 textureLod(gsampler$K, $C, float)
			gvec4 textureLodOffset(gsampler$K, $C, float, const i$D)
			gvec4 textureGrad(gsampler$K, $C, $D, $D)
			gvec4 textureGradOffset(gsampler$K, $C, $D, $D, const i$D)
			gvec4 texelFetch(gsampler$K, i$C, int)
			gvec4 texelFetchOffset(gsampler$K, i$C, int, const i$D)`) + projective(`
			gvec4 textureProj(gsampler$K, $P)
			gvec4 textureProjOffset(gsampler$K, $P, const i$D)
			gvec4 textureProjLod(gsampler$K, $P, float)
			gvec4 textureProjLodOffset(gsampler$K, $P, float, const i$D)
			gvec4 textureProjGrad(gsampler$K, $P, $D, $D)
			gvec4 textureProjGradOffset(gsampler$K, $P, $D, $D, const i$D)`)},
		{feature: glsl130, stage: scene.Fragment, signatures: forAllShapes(`
			gvec4 texture(gsampler$K, $C, float)
			gvec4 textureOffset(gsampler$K, $C, const i$D, float)`) + projective(`
			gvec4 textureProj(gsampler$K, $P, float)
			gvec4 textureProjOffset(gsampler$K, $P, const i$D, float)`)},
		{isOld: true, signatures: forShapes(`
			vec4 texture$K(sampler$K, $C)
			vec4 texture$KLod(sampler$K, $C, float)`, flat, volume) + projective(`
			vec4 texture$KProj(sampler$K, $P)
			vec4 texture$KProjLod(sampler$K, $P, float)`)},
		{isOld: true, stage: scene.Fragment, signatures: forShapes(`
			vec4 texture$K(sampler$K, $C, float)`, flat, volume) + projective(`
			vec4 texture$KProj(sampler$K, $P, float)`)},
		{feature: multisampleTexture, signatures: `
			ivec2 textureSize(gsampler2DMS)
			gvec4 texelFetch(gsampler2DMS, ivec2, int)`},
		{feature: querySamples, signatures: `
			int textureSamples(gsampler2DMS)
			int imageSamples(gimage2DMS)`},
		{feature: queryLevels, signatures: forAllShapes(`
			int textureQueryLevels(gsampler$K)`)},
		{feature: glsl400, stage: scene.Fragment, signatures: forAllShapes(`
			vec2 textureQueryLod(gsampler$K, $D)`)},
		{feature: queryLodARB, stage: scene.Fragment, signatures: forAllShapes(`
			vec2 textureQueryLOD(gsampler$K, $D)`)},
		{feature: gpuShader5, signatures: forShapes(`
			gvec4 textureGather(gsampler$K, $C, const int)
			gvec4 textureGatherOffset(gsampler$K, $C, ivec2)
			gvec4 textureGatherOffset(gsampler$K, $C, ivec2, const int)
			gvec4 textureGatherOffsets(gsampler$K, $C, const ivec2[4])
			gvec4 textureGatherOffsets(gsampler$K, $C, const ivec2[4], const int)`, flat, layered)},
		{feature: textureGather, signatures: forShapes(`
			gvec4 textureGather(gsampler$K, $C)
			gvec4 textureGatherOffset(gsampler$K, $C, const ivec2)`, flat, layered)},

		{feature: imageSize, signatures: forAllShapes(`
			i$C imageSize(gimage$K)`) + `
			ivec2 imageSize(gimage2DMS)`},
		{feature: images, signatures: forImages(`
			gvec4 imageLoad(gimage$K, $A)
			void imageStore(gimage$K, $A, gvec4)
			int ` + prefixed("imageAtomic", atomicOperations, "") + `(iimage$K, $A, int)
			uint ` + prefixed("imageAtomic", atomicOperations, "") + `(uimage$K, $A, uint)
			int imageAtomicCompSwap(iimage$K, $A, int, int)
			uint imageAtomicCompSwap(uimage$K, $A, uint, uint)`)},
		{feature: es31, signatures: forImages(`
			float imageAtomicExchange(image$K, $A, float)`)},
	}
}
