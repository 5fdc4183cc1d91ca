package gpu

import (
	"fmt"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

// The OpenGL enumerants for the names that a scene uses.

var stageEnums = map[scene.Stage]struct {
	shader, bit uint32
	limits      [7]uint32 // in the order of scene.StageLimits
}{
	scene.Vertex: {gl.VERTEX_SHADER, gl.VERTEX_SHADER_BIT, [7]uint32{
		gl.MAX_VERTEX_SHADER_STORAGE_BLOCKS, gl.MAX_VERTEX_UNIFORM_BLOCKS, gl.MAX_VERTEX_UNIFORM_COMPONENTS, gl.MAX_VERTEX_IMAGE_UNIFORMS,
		gl.MAX_VERTEX_TEXTURE_IMAGE_UNITS, gl.MAX_VERTEX_ATOMIC_COUNTERS, gl.MAX_VERTEX_ATOMIC_COUNTER_BUFFERS,
	}},
	scene.Fragment: {gl.FRAGMENT_SHADER, gl.FRAGMENT_SHADER_BIT, [7]uint32{
		gl.MAX_FRAGMENT_SHADER_STORAGE_BLOCKS, gl.MAX_FRAGMENT_UNIFORM_BLOCKS, gl.MAX_FRAGMENT_UNIFORM_COMPONENTS, gl.MAX_FRAGMENT_IMAGE_UNIFORMS,
		gl.MAX_TEXTURE_IMAGE_UNITS, gl.MAX_FRAGMENT_ATOMIC_COUNTERS, gl.MAX_FRAGMENT_ATOMIC_COUNTER_BUFFERS,
	}},
	scene.Compute: {gl.COMPUTE_SHADER, gl.COMPUTE_SHADER_BIT, [7]uint32{
		gl.MAX_COMPUTE_SHADER_STORAGE_BLOCKS, gl.MAX_COMPUTE_UNIFORM_BLOCKS, gl.MAX_COMPUTE_UNIFORM_COMPONENTS, gl.MAX_COMPUTE_IMAGE_UNIFORMS,
		gl.MAX_COMPUTE_TEXTURE_IMAGE_UNITS, gl.MAX_COMPUTE_ATOMIC_COUNTERS, gl.MAX_COMPUTE_ATOMIC_COUNTER_BUFFERS,
	}},
}

var limitEnums = map[scene.Limit]uint32{
	scene.MaxTextureSize:           gl.MAX_TEXTURE_SIZE,
	scene.Max3DTextureSize:         gl.MAX_3D_TEXTURE_SIZE,
	scene.MaxArrayTextureLayers:    gl.MAX_ARRAY_TEXTURE_LAYERS,
	scene.MaxDrawBuffers:           gl.MAX_DRAW_BUFFERS,
	scene.MaxSamples:               gl.MAX_SAMPLES,
	scene.MaxImageSamples:          gl.MAX_IMAGE_SAMPLES,
	scene.MaxSampleMaskWords:       gl.MAX_SAMPLE_MASK_WORDS,
	scene.MaxImageUnits:            gl.MAX_IMAGE_UNITS,
	scene.MaxStorageBlockSize:      gl.MAX_SHADER_STORAGE_BLOCK_SIZE,
	scene.MaxUniformBlockSize:      gl.MAX_UNIFORM_BLOCK_SIZE,
	scene.MaxVertexAttribs:         gl.MAX_VERTEX_ATTRIBS,
	scene.MaxVertexAttribStride:    gl.MAX_VERTEX_ATTRIB_STRIDE,
	scene.MaxVaryingComponents:     gl.MAX_VARYING_COMPONENTS,
	scene.MaxVertexOutputs:         gl.MAX_VERTEX_OUTPUT_COMPONENTS,
	scene.MaxFragmentInputs:        gl.MAX_FRAGMENT_INPUT_COMPONENTS,
	scene.MaxClipDistances:         gl.MAX_CLIP_DISTANCES,
	scene.MaxSharedMemory:          gl.MAX_COMPUTE_SHARED_MEMORY_SIZE,
	scene.MaxWorkGroupInvocations:  gl.MAX_COMPUTE_WORK_GROUP_INVOCATIONS,
	scene.MaxStorageBindings:       gl.MAX_SHADER_STORAGE_BUFFER_BINDINGS,
	scene.MaxUniformBindings:       gl.MAX_UNIFORM_BUFFER_BINDINGS,
	scene.MaxCounterBindings:       gl.MAX_ATOMIC_COUNTER_BUFFER_BINDINGS,
	scene.MaxCombinedTextureUnits:  gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS,
	scene.MaxCombinedOutputs:       gl.MAX_COMBINED_SHADER_OUTPUT_RESOURCES,
	scene.MaxUniformLocations:      gl.MAX_UNIFORM_LOCATIONS,
	scene.MaxCombinedStorageBlocks: gl.MAX_COMBINED_SHADER_STORAGE_BLOCKS,

	scene.MaxCombinedUniformBlocks:  gl.MAX_COMBINED_UNIFORM_BLOCKS,
	scene.MaxCombinedImages:         gl.MAX_COMBINED_IMAGE_UNIFORMS,
	scene.MaxCombinedCounters:       gl.MAX_COMBINED_ATOMIC_COUNTERS,
	scene.MaxCombinedCounterBuffers: gl.MAX_COMBINED_ATOMIC_COUNTER_BUFFERS,
	scene.MaxCounterBufferSize:      gl.MAX_ATOMIC_COUNTER_BUFFER_SIZE,
	scene.MaxColorAttachments:       gl.MAX_COLOR_ATTACHMENTS,
	scene.MaxFramebufferWidth:       gl.MAX_FRAMEBUFFER_WIDTH,
	scene.MaxFramebufferHeight:      gl.MAX_FRAMEBUFFER_HEIGHT,
	scene.MaxFramebufferSamples:     gl.MAX_FRAMEBUFFER_SAMPLES,
	scene.MaxVertexAttribBindings:   gl.MAX_VERTEX_ATTRIB_BINDINGS,
	scene.MaxGatherOffset:           gl.MAX_PROGRAM_TEXTURE_GATHER_OFFSET,
	scene.MinGatherOffset:           gl.MIN_PROGRAM_TEXTURE_GATHER_OFFSET,

	scene.Vertex.CombinedUniformComponents():   gl.MAX_COMBINED_VERTEX_UNIFORM_COMPONENTS,
	scene.Fragment.CombinedUniformComponents(): gl.MAX_COMBINED_FRAGMENT_UNIFORM_COMPONENTS,
	scene.Compute.CombinedUniformComponents():  gl.MAX_COMBINED_COMPUTE_UNIFORM_COMPONENTS,
}

var internalFormats = map[scene.Format]uint32{
	"r8": gl.R8, "rg8": gl.RG8, "rgba8": gl.RGBA8,
	"r16": gl.R16, "rg16": gl.RG16, "rgba16": gl.RGBA16,
	"r8_snorm": gl.R8_SNORM, "rg8_snorm": gl.RG8_SNORM, "rgba8_snorm": gl.RGBA8_SNORM,
	"r16_snorm": gl.R16_SNORM, "rg16_snorm": gl.RG16_SNORM, "rgba16_snorm": gl.RGBA16_SNORM,
	"r16f": gl.R16F, "rg16f": gl.RG16F, "rgba16f": gl.RGBA16F,
	"r32f": gl.R32F, "rg32f": gl.RG32F, "rgba32f": gl.RGBA32F,
	"r8i": gl.R8I, "rg8i": gl.RG8I, "rgba8i": gl.RGBA8I,
	"r16i": gl.R16I, "rg16i": gl.RG16I, "rgba16i": gl.RGBA16I,
	"r32i": gl.R32I, "rg32i": gl.RG32I, "rgba32i": gl.RGBA32I,
	"r8ui": gl.R8UI, "rg8ui": gl.RG8UI, "rgba8ui": gl.RGBA8UI,
	"r16ui": gl.R16UI, "rg16ui": gl.RG16UI, "rgba16ui": gl.RGBA16UI,
	"r32ui": gl.R32UI, "rg32ui": gl.RG32UI, "rgba32ui": gl.RGBA32UI,
	"rgb10_a2": gl.RGB10_A2, "rgb10_a2ui": gl.RGB10_A2UI, "r11f_g11f_b10f": gl.R11F_G11F_B10F,
	scene.Depth32F: gl.DEPTH_COMPONENT32F, scene.Depth24Stencil8: gl.DEPTH24_STENCIL8,
}

func dataType(n scene.Number) uint32 {
	switch n.Encoding {
	case scene.Floating:
		return map[uint8]uint32{11: gl.UNSIGNED_INT_10F_11F_11F_REV, 16: gl.HALF_FLOAT, 32: gl.FLOAT}[n.Bits]
	case scene.Signed, scene.Snorm:
		return map[uint8]uint32{8: gl.BYTE, 16: gl.SHORT, 32: gl.INT}[n.Bits]
	default:
		return map[uint8]uint32{
			8: gl.UNSIGNED_BYTE, 10: gl.UNSIGNED_INT_2_10_10_10_REV, 16: gl.UNSIGNED_SHORT, 24: gl.UNSIGNED_INT_24_8, 32: gl.UNSIGNED_INT,
		}[n.Bits]
	}
}

var topologies = map[scene.Topology]uint32{
	scene.Triangles: gl.TRIANGLES, scene.TriangleStrip: gl.TRIANGLE_STRIP, scene.TriangleFan: gl.TRIANGLE_FAN,
}

var faces = map[scene.Face]uint32{scene.Front: gl.FRONT, scene.Back: gl.BACK, scene.FrontAndBack: gl.FRONT_AND_BACK}

var comparisons = map[scene.Comparison]uint32{
	scene.Never: gl.NEVER, scene.Less: gl.LESS, scene.Equal: gl.EQUAL, scene.LessEqual: gl.LEQUAL,
	scene.Greater: gl.GREATER, scene.NotEqual: gl.NOTEQUAL, scene.GreaterEqual: gl.GEQUAL, scene.Always: gl.ALWAYS,
}

var stencilOps = map[scene.StencilOp]uint32{
	scene.Keep: gl.KEEP, scene.SetZero: gl.ZERO, scene.Replace: gl.REPLACE, scene.Invert: gl.INVERT,
	scene.Increment: gl.INCR, scene.IncrementWrap: gl.INCR_WRAP, scene.Decrement: gl.DECR, scene.DecrementWrap: gl.DECR_WRAP,
}

var equations = map[scene.Equation]uint32{
	scene.Add: gl.FUNC_ADD, scene.Subtract: gl.FUNC_SUBTRACT, scene.ReverseSubtract: gl.FUNC_REVERSE_SUBTRACT,
	scene.Min: gl.MIN, scene.Max: gl.MAX,
}

var factors = map[scene.Factor]uint32{
	scene.Zero: gl.ZERO, scene.One: gl.ONE, scene.SrcAlphaSaturate: gl.SRC_ALPHA_SATURATE,
	scene.SrcColor: gl.SRC_COLOR, scene.OneMinusSrcColor: gl.ONE_MINUS_SRC_COLOR,
	scene.DstColor: gl.DST_COLOR, scene.OneMinusDstColor: gl.ONE_MINUS_DST_COLOR,
	scene.SrcAlpha: gl.SRC_ALPHA, scene.OneMinusSrcAlpha: gl.ONE_MINUS_SRC_ALPHA,
	scene.DstAlpha: gl.DST_ALPHA, scene.OneMinusDstAlpha: gl.ONE_MINUS_DST_ALPHA,
	scene.ConstantColor: gl.CONSTANT_COLOR, scene.OneMinusConstantColor: gl.ONE_MINUS_CONSTANT_COLOR,
	scene.ConstantAlpha: gl.CONSTANT_ALPHA, scene.OneMinusConstantAlpha: gl.ONE_MINUS_CONSTANT_ALPHA,
}

var wraps = map[scene.Wrap]int32{
	scene.Repeat: gl.REPEAT, scene.MirroredRepeat: gl.MIRRORED_REPEAT,
	scene.ClampToEdge: gl.CLAMP_TO_EDGE, scene.ClampToBorder: gl.CLAMP_TO_BORDER,
}

// filters is keyed by the filter within a level and the one between levels.
var filters = map[[2]scene.Filter]int32{
	{scene.Nearest}: gl.NEAREST, {scene.Linear}: gl.LINEAR,
	{scene.Nearest, scene.Nearest}: gl.NEAREST_MIPMAP_NEAREST, {scene.Nearest, scene.Linear}: gl.NEAREST_MIPMAP_LINEAR,
	{scene.Linear, scene.Nearest}: gl.LINEAR_MIPMAP_NEAREST, {scene.Linear, scene.Linear}: gl.LINEAR_MIPMAP_LINEAR,
}

var targets = map[scene.Target]uint32{
	scene.ParameterTarget: gl.PARAMETER_BUFFER, scene.IndirectTarget: gl.DRAW_INDIRECT_BUFFER, scene.ElementTarget: gl.ELEMENT_ARRAY_BUFFER,
}

var errorNames = map[uint32]scene.GLError{
	gl.NO_ERROR: scene.NoError, gl.INVALID_ENUM: scene.InvalidEnum, gl.INVALID_VALUE: scene.InvalidValue,
	gl.INVALID_OPERATION: scene.InvalidOperation, gl.INVALID_FRAMEBUFFER_OPERATION: "invalid_framebuffer_operation",
	gl.OUT_OF_MEMORY: outOfMemory, gl.CONTEXT_LOST: contextLost,
}

const (
	outOfMemory scene.GLError = "out_of_memory"
	contextLost scene.GLError = "context_lost"
)

// takeError returns the first pending error and clears the others.
func takeError() scene.GLError {
	code := gl.GetError()
	// A lost context may report itself for ever.
	for i := 0; code != gl.NO_ERROR && i < 8 && gl.GetError() != gl.NO_ERROR; i++ {
		continue
	}
	if name, ok := errorNames[code]; ok {
		return name
	}
	return scene.GLError(fmt.Sprintf("0x%04X", code))
}
