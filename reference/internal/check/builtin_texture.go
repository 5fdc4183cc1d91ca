package check

import (
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/scene"
)

// Lists of samplers and images, by what follows "sampler" or "image" in their names.
const (
	plainShapes  = "1D 2D 3D 1DArray 2DArray "
	cubeShapes   = "Cube CubeArray "
	lodShadows   = "1DShadow 2DShadow 1DArrayShadow "
	rectShapes   = "2DRect 2DRectShadow "
	multisampled = "2DMS 2DMSArray "
	mipmapped    = plainShapes + cubeShapes + lodShadows + "2DArrayShadow CubeShadow CubeArrayShadow "
	projected    = "1D 2D 3D 1DShadow 2DShadow "
	imageShapes  = plainShapes + cubeShapes + multisampled + "2DRect Buffer "
)

// forShapes spells out signatures for each of some samplers or images, with these placeholders:
//
//	$K  the shape, as in the list       $T  the sampler             $R  the result of a lookup
//	$C  a coordinate with its layer     $Z  the same, followed by any depth reference
//	$D  a gradient                      $O  an offset               $S  the size
//	$I  the coordinate of a texel       $A  the same, followed by any sample
//	$P  each coordinate that is divided by its last component
func forShapes(shapes, signatures string) string {
	var all strings.Builder
	for shape := range strings.FieldsSeq(shapes) {
		t := glsl.Keywords["sampler"+shape]
		placeholders := shapePlaceholders(shape, t)
		for line := range strings.Lines(signatures + "\n") {
			all.WriteString(placeholders.Replace(strings.ReplaceAll(line, "$P", "vec4")))
			if strings.Contains(line, "$P") && !t.Shadow && t.Dimensions() < 3 {
				all.WriteString(placeholders.Replace(strings.ReplaceAll(line, "$P", glsl.Vector(glsl.Float, t.Dimensions()+1).Name)))
			}
		}
	}
	return all.String()
}

func shapePlaceholders(shape string, t *glsl.Type) *strings.Replacer {
	floats := func(n int) string { return glsl.Vector(glsl.Float, n).Name }
	ints := func(n int) string { return glsl.Vector(glsl.Int, n).Name }
	layers := 0
	if t.IsLayered() {
		layers = 1
	}
	coordinates := t.Direction() + layers
	sampler, result, compared := "g"+t.Name, "gvec4", floats(coordinates)
	if t.Shadow {
		// The reference is the third component or a later one. If the vector is full, it is an argument of its own.
		sampler, result, compared = t.Name, "float", "vec4, float"
		if coordinates < 4 {
			compared = floats(max(coordinates+1, 3))
		}
	}
	texel := ints(min(coordinates, 3)) // an image counts the faces of all its cubes as layers
	address := texel
	if t.Multisample {
		address += ", int"
	}
	return strings.NewReplacer("$K", strings.TrimSuffix(shape, "Shadow"), "$T", sampler, "$R", result, "$C", floats(coordinates), "$Z", compared,
		"$D", floats(t.Direction()), "$O", "const "+ints(t.Dimensions()), "$S", ints(t.Dimensions()+layers), "$I", texel, "$A", address)
}

// textureFamilies returns the functions on samplers (GLSL 4.60, section 8.9).
// A shader that lacks a type of sampler has no way to call the functions on it.
func textureFamilies() []family {
	return []family{
		{feature: glsl130, signatures: forShapes(mipmapped, `$S textureSize($T, int)`) +
			forShapes(rectShapes+"Buffer", `$S textureSize($T)`) +
			forShapes(mipmapped+rectShapes, `$R texture($T, $Z)`) +
			forShapes(plainShapes+cubeShapes+lodShadows, `$R textureLod($T, $Z, float)`) +
			forShapes(plainShapes+lodShadows, `$R textureLodOffset($T, $Z, float, $O)`) +
			forShapes(cubeShapes+"CubeShadow", `$R textureGrad($T, $Z, $D, $D)`) +
			forShapes(plainShapes+lodShadows+rectShapes+"2DArrayShadow", `
				$R textureOffset($T, $Z, $O)
				$R textureGrad($T, $Z, $D, $D)
				$R textureGradOffset($T, $Z, $D, $D, $O)`) +
			forShapes(plainShapes, `
				$R texelFetch($T, $I, int)
				$R texelFetchOffset($T, $I, int, $O)`) +
			forShapes("2DRect Buffer", `$R texelFetch($T, $I)`) +
			forShapes("2DRect", `$R texelFetchOffset($T, $I, $O)`) +
			forShapes(projected+rectShapes, `
				$R textureProj($T, $P)
				$R textureProjOffset($T, $P, $O)
				$R textureProjGrad($T, $P, $D, $D)
				$R textureProjGradOffset($T, $P, $D, $D, $O)`) +
			forShapes(projected, `
				$R textureProjLod($T, $P, float)
				$R textureProjLodOffset($T, $P, float, $O)`)},
		{feature: glsl130, stage: scene.Fragment, signatures: forShapes(plainShapes+cubeShapes+lodShadows+"CubeShadow", `$R texture($T, $Z, float)`) +
			forShapes(plainShapes+lodShadows, `$R textureOffset($T, $Z, $O, float)`) +
			forShapes(projected, `
				$R textureProj($T, $P, float)
				$R textureProjOffset($T, $P, $O, float)`)},
		{feature: multisampleTexture, signatures: forShapes(multisampled, `
			$S textureSize($T)
			$R texelFetch($T, $A)`)},
		{feature: querySamples, signatures: forShapes(multisampled, `int textureSamples($T)`)},
		{feature: queryLevels, signatures: forShapes(mipmapped, `int textureQueryLevels($T)`)},
		{feature: glsl400, stage: scene.Fragment, signatures: forShapes(mipmapped, `vec2 textureQueryLod($T, $D)`)},
		{feature: queryLodARB, stage: scene.Fragment, signatures: forShapes(mipmapped, `vec2 textureQueryLOD($T, $D)`)},

		// The first matching family wins, so the overloads with a variable offset precede those with a
		// constant one.
		{feature: gpuShader5, signatures: forShapes("2D 2DArray 2DRect "+cubeShapes, `$R textureGather($T, $C, const int)`) +
			forShapes("2DRect", `$R textureGather($T, $C)`) +
			forShapes("2D 2DArray 2DRect", `
				$R textureGatherOffset($T, $C, ivec2)
				$R textureGatherOffset($T, $C, ivec2, const int)
				$R textureGatherOffsets($T, $C, const ivec2[4])
				$R textureGatherOffsets($T, $C, const ivec2[4], const int)`) +
			forShapes("2DShadow 2DArrayShadow 2DRectShadow CubeShadow CubeArrayShadow", `vec4 textureGather($T, $C, float)`) +
			forShapes("2DShadow 2DArrayShadow 2DRectShadow", `
				vec4 textureGatherOffset($T, $C, float, ivec2)
				vec4 textureGatherOffsets($T, $C, float, const ivec2[4])`)},
		{feature: textureGather, signatures: forShapes("2D 2DArray "+cubeShapes, `$R textureGather($T, $C)`) +
			forShapes("2D 2DArray", `$R textureGatherOffset($T, $C, $O)`)},
	}
}

// oldTextureFamilies returns the functions that have the shape in their names (GLSL 4.60, section 8.9.5).
func oldTextureFamilies() []family {
	// both returns a family for colour and one for depth, from signatures in which $N stands for the start of a name.
	both := func(f family, shapes string) []family {
		color, depth := f, f
		color.signatures, depth.signatures = "", ""
		depth.obstacle = "lookups that depend on GL_DEPTH_TEXTURE_MODE"
		for shape := range strings.FieldsSeq(shapes) {
			if strings.HasSuffix(shape, "Shadow") {
				depth.signatures += forShapes(shape, strings.ReplaceAll(f.signatures, "$N", "vec4 shadow$K"))
			} else {
				color.signatures += forShapes(shape, strings.NewReplacer("$N", "vec4 texture$K", "$T", "sampler$K").Replace(f.signatures))
			}
		}
		return []family{color, depth}
	}
	var all []family
	add := func(f feature, stage scene.Stage, shapes, signatures string) {
		all = append(all, both(family{feature: f, stage: stage, isOld: true, signatures: signatures}, shapes)...)
	}
	add(feature{}, "", projected+"Cube "+rectShapes, "$N($T, $Z)")
	add(feature{}, "", projected+rectShapes, "$NProj($T, $P)")
	add(feature{}, scene.Fragment, projected+"Cube", "$N($T, $Z, float)")
	add(feature{}, scene.Fragment, projected, "$NProj($T, $P, float)")
	addLod := func(f feature, stage scene.Stage) {
		add(f, stage, projected+"Cube", "$NLod($T, $Z, float)")
		add(f, stage, projected, "$NProjLod($T, $P, float)")
	}
	addLod(textureLod, "")
	addLod(feature{}, scene.Vertex)
	add(textureLodARB, "", projected+"Cube "+rectShapes, "$NGradARB($T, $Z, $D, $D)")
	add(textureLodARB, "", projected+rectShapes, "$NProjGradARB($T, $P, $D, $D)")
	add(textureArrayEXT, "", "1DArray 2DArray 1DArrayShadow 2DArrayShadow", "$N($T, $Z)")
	add(textureArrayEXT, "", "1DArray 2DArray 1DArrayShadow", "$NLod($T, $Z, float)")
	add(textureArrayEXT, scene.Fragment, "1DArray 2DArray 1DArrayShadow", "$N($T, $Z, float)")
	return all
}

// imageFamilies returns the functions on images (GLSL 4.60, section 8.12).
func imageFamilies() []family {
	return []family{
		{feature: querySamples, signatures: forShapes(multisampled, `int imageSamples(gimage$K)`)},
		{feature: imageSize, signatures: forShapes(imageShapes, `$S imageSize(gimage$K)`)},
		{feature: images, signatures: forShapes(imageShapes, `
			gvec4 imageLoad(gimage$K, $A)
			void imageStore(gimage$K, $A, gvec4)
			int `+prefixed("imageAtomic", atomicOperations, "")+`(iimage$K, $A, int)
			uint `+prefixed("imageAtomic", atomicOperations, "")+`(uimage$K, $A, uint)
			int imageAtomicCompSwap(iimage$K, $A, int, int)
			uint imageAtomicCompSwap(uimage$K, $A, uint, uint)`)},
		{feature: es31, signatures: forShapes(imageShapes, `float imageAtomicExchange(image$K, $A, float)`)},
	}
}
