package check

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/glsl"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A limitConstant is a built-in constant that tells a limit.
type limitConstant struct {
	feature
	typical int // what desktop drivers have, for a limit that the target does not know
}

// limitConstants holds the constants of GLSL 4.60, section 7.3, that are one int.
var limitConstants = func() map[string]limitConstant {
	constants := map[string]limitConstant{"gl_MinProgramTexelOffset": {glsl130, minTexelOffset}}
	add := func(f feature, typical int, names string) {
		for name := range strings.FieldsSeq(names) {
			constants["gl_Max"+name] = limitConstant{f, typical}
		}
	}
	const fromTarget = 0
	add(feature{}, fromTarget, "VertexAttribs VertexUniformComponents FragmentUniformComponents VaryingFloats DrawBuffers "+
		"VertexTextureImageUnits CombinedTextureImageUnits TextureImageUnits")
	add(fixedFunction, maxTextureCoords, "Lights ClipPlanes TextureUnits TextureCoords")
	add(glsl130, fromTarget, "ClipDistances VaryingComponents")
	add(glsl130, maxTexelOffset, "ProgramTexelOffset")
	add(glsl150, fromTarget, "VertexOutputComponents FragmentInputComponents")
	add(since(410, "ARB_ES2_compatibility"), fromTarget, "VertexUniformVectors FragmentUniformVectors VaryingVectors")
	add(cullDistance, fromTarget, "CullDistances CombinedClipAndCullDistances")
	add(es31, fromTarget, "Samples")
	add(since(430, "ARB_ES3_1_compatibility"), fromTarget, "CombinedShaderOutputResources")
	add(computeShaders, fromTarget, prefixed("Compute", "UniformComponents TextureImageUnits ImageUniforms AtomicCounters AtomicCounterBuffers", ""))
	add(viewportArrays, 16, "Viewports")
	add(enhancedLayouts, maxFeedbackBuffers, "TransformFeedbackBuffers")
	add(enhancedLayouts, maxFeedbackComponents, "TransformFeedbackInterleavedComponents")

	const everyStage = "Vertex TessControl TessEvaluation Geometry Fragment Combined"
	add(images, fromTarget, "ImageUnits ImageSamples CombinedImageUnitsAndFragmentOutputs")
	add(images, 8, prefixed("", everyStage, "ImageUniforms"))
	add(atomicCounters, fromTarget, "AtomicCounterBindings")
	add(atomicCounters, 4096, prefixed("", everyStage, "AtomicCounters"))
	add(atomicCounters, 8, prefixed("", everyStage, "AtomicCounterBuffers"))
	add(atomicCounters, 16384, "AtomicCounterBufferSize")

	add(geometryShaders, 128, "GeometryInputComponents GeometryOutputComponents GeometryVaryingComponents")
	add(geometryShaders, 32, "GeometryTextureImageUnits")
	add(geometryShaders, maxGeometryVertices, "GeometryOutputVertices GeometryTotalOutputComponents")
	add(geometryShaders, 4096, "GeometryUniformComponents")
	add(tessellation, 128, "TessControlInputComponents TessControlOutputComponents TessEvaluationInputComponents TessEvaluationOutputComponents")
	add(tessellation, 32, "TessControlTextureImageUnits TessEvaluationTextureImageUnits")
	add(tessellation, 4096, "TessControlUniformComponents TessEvaluationUniformComponents TessControlTotalOutputComponents")
	add(tessellation, 120, "TessPatchComponents")
	add(tessellation, 64, "TessGenLevel")
	add(tessellation, maxPatchVertices, "PatchVertices")
	return constants
}()

// builtInConstant returns the value of a built-in constant, or nil.
func (c *checker) builtInConstant(name token.Token) glsl.Expr {
	perAxis := func(base glsl.Base, value func(axis int) int) glsl.Expr {
		c.need(name.Pos, name.String(), computeShaders)
		return constant(name.Pos, glsl.Vector(base, 3), uint32(value(0)), uint32(value(1)), uint32(value(2)))
	}
	switch name.Text {
	case "gl_WorkGroupSize":
		if c.LocalSize[0] == 0 {
			name.Fail("%s exists only after a compute shader has declared its local size", name)
		}
		return perAxis(glsl.Uint, func(axis int) int { return c.LocalSize[axis] })
	case "gl_MaxComputeWorkGroupSize":
		return perAxis(glsl.Int, func(axis int) int { return c.target.Limit(scene.MaxWorkGroupSize.Along(axis)) })
	case "gl_MaxComputeWorkGroupCount":
		return perAxis(glsl.Int, func(axis int) int { return c.target.Limit(scene.MaxWorkGroupCount.Along(axis)) })
	case "gl_VerticesIn":
		if c.Stage == scene.Geometry { // the application chooses the primitive, and triangles are the default
			c.need(name.Pos, name.String(), geometryARB)
			return constant(name.Pos, glsl.IntType, uint32(cmp.Or(c.vertexCount(glsl.In), primitiveVertices["triangles"])))
		}
	}
	described, ok := limitConstants[name.Text]
	if !ok {
		return nil
	}
	c.need(name.Pos, name.String(), described.feature)
	value, known := c.limitNamed(name.Text)
	if !known {
		value = described.typical
		c.cannotRun(name.Pos, "the constant "+name.String()) // a driver may have another value
	}
	return constant(name.Pos, glsl.IntType, uint32(value))
}

var (
	wordStart = regexp.MustCompile(`\B[A-Z]`)

	// These constants are not named after their limits.
	limitAliases = map[scene.Limit]scene.Limit{
		"GL_MAX_VARYING_FLOATS": scene.MaxVaryingComponents, "GL_MAX_ATOMIC_COUNTER_BINDINGS": scene.MaxCounterBindings,
		"GL_MAX_CULL_DISTANCES": scene.MaxClipDistances, "GL_MAX_COMBINED_CLIP_AND_CULL_DISTANCES": scene.MaxClipDistances,
		"GL_MAX_COMBINED_IMAGE_UNITS_AND_FRAGMENT_OUTPUTS": scene.MaxCombinedOutputs,
	}
)

// limitNamed returns the limit that a constant such as gl_MaxDrawBuffers stands for.
func (c *checker) limitNamed(name string) (int, bool) {
	name, inVectors := strings.CutSuffix(name, "Vectors")
	divisor := 1
	if inVectors {
		name, divisor = name+"Components", 4
	}
	limit := scene.Limit("GL_" + strings.ToUpper(wordStart.ReplaceAllString(strings.TrimPrefix(name, "gl_"), "_$0")))
	limit = cmp.Or(limitAliases[limit], limit)
	_, ok := ownLimits[limit]
	return c.target.Limit(limit) / divisor, ok
}
