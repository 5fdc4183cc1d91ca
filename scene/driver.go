package scene

import (
	"slices"
	"strings"
)

// A Driver describes an OpenGL implementation by what it reports of itself.
type Driver struct {
	Vendor, Renderer, Version string

	Context  string // how it was opened, such as "egl device 0"
	Software bool
	GLSL     int // the highest #version, such as 460

	Extensions []string
	Limits     map[Limit]int

	// SubgroupStages lists the stages with KHR subgroup operations. The
	// operations themselves appear in Extensions under their GLSL names.
	SubgroupStages []Stage

	// FormatLacks lists the formats that the driver does not fully offer.
	FormatLacks map[Format]FormatLack

	// NonconformantSamples lists the sample counts that the driver offers, but declares
	// not to follow the specification (NV_internalformat_sample_query).
	NonconformantSamples []int
}

// A FormatLack is a way in which a driver may fall short of a format.
type FormatLack string

// The lacks.
const (
	AbsentFormat       FormatLack = "absent"
	ResizedFormat      FormatLack = "resized" // its channels have other numbers of bits
	UnrenderableFormat FormatLack = "unrenderable"
)

// Has reports whether the driver offers an extension.
func (d *Driver) Has(extension string) bool { return slices.Contains(d.Extensions, extension) }

// CountsIndirectly reports whether the driver has parameter buffers, and the
// draws that take their count from one.
func (d *Driver) CountsIndirectly() bool { return d.GLSL >= 460 || d.Has("GL_ARB_indirect_parameters") }

// A Refusal explains why a driver cannot be opened, or cannot be given a
// scene, through no fault of its own.
type Refusal struct{ Reason, Mend string }

func (r *Refusal) Error() string { return r.Reason + "; " + r.Mend }

// A Limit is an implementation-dependent maximum, by its OpenGL name. Those
// with several dimensions end in _X, _Y and _Z.
type Limit string

// The limits that are not specific to a stage.
const (
	MaxTextureSize           Limit = "GL_MAX_TEXTURE_SIZE"
	Max3DTextureSize         Limit = "GL_MAX_3D_TEXTURE_SIZE"
	MaxArrayTextureLayers    Limit = "GL_MAX_ARRAY_TEXTURE_LAYERS"
	MaxDrawBuffers           Limit = "GL_MAX_DRAW_BUFFERS"
	MaxSamples               Limit = "GL_MAX_SAMPLES"
	MaxImageSamples          Limit = "GL_MAX_IMAGE_SAMPLES"
	MaxSampleMaskWords       Limit = "GL_MAX_SAMPLE_MASK_WORDS"
	MaxImageUnits            Limit = "GL_MAX_IMAGE_UNITS"
	MaxStorageBlockSize      Limit = "GL_MAX_SHADER_STORAGE_BLOCK_SIZE"
	MaxUniformBlockSize      Limit = "GL_MAX_UNIFORM_BLOCK_SIZE"
	MaxVertexAttribs         Limit = "GL_MAX_VERTEX_ATTRIBS"
	MaxVertexAttribStride    Limit = "GL_MAX_VERTEX_ATTRIB_STRIDE"
	MaxVaryingComponents     Limit = "GL_MAX_VARYING_COMPONENTS"
	MaxVertexOutputs         Limit = "GL_MAX_VERTEX_OUTPUT_COMPONENTS"
	MaxFragmentInputs        Limit = "GL_MAX_FRAGMENT_INPUT_COMPONENTS"
	MaxClipDistances         Limit = "GL_MAX_CLIP_DISTANCES"
	MaxSharedMemory          Limit = "GL_MAX_COMPUTE_SHARED_MEMORY_SIZE"
	MaxWorkGroupInvocations  Limit = "GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS"
	MaxWorkGroupSize         Limit = "GL_MAX_COMPUTE_WORK_GROUP_SIZE"  // see Along
	MaxWorkGroupCount        Limit = "GL_MAX_COMPUTE_WORK_GROUP_COUNT" // see Along
	MaxStorageBindings       Limit = "GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS"
	MaxUniformBindings       Limit = "GL_MAX_UNIFORM_BUFFER_BINDINGS"
	MaxCounterBindings       Limit = "GL_MAX_ATOMIC_COUNTER_BUFFER_BINDINGS"
	MaxCombinedTextureUnits  Limit = "GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS"
	MaxCombinedOutputs       Limit = "GL_MAX_COMBINED_SHADER_OUTPUT_RESOURCES"
	MaxUniformLocations      Limit = "GL_MAX_UNIFORM_LOCATIONS"
	MaxCombinedStorageBlocks Limit = "GL_MAX_COMBINED_SHADER_STORAGE_BLOCKS"

	// A recording may be older than these limits, and lack them.
	MaxCombinedUniformBlocks  Limit = "GL_MAX_COMBINED_UNIFORM_BLOCKS"
	MaxCombinedImages         Limit = "GL_MAX_COMBINED_IMAGE_UNIFORMS"
	MaxCombinedCounters       Limit = "GL_MAX_COMBINED_ATOMIC_COUNTERS"
	MaxCombinedCounterBuffers Limit = "GL_MAX_COMBINED_ATOMIC_COUNTER_BUFFERS"
	MaxCounterBufferSize      Limit = "GL_MAX_ATOMIC_COUNTER_BUFFER_SIZE"
	MaxColorAttachments       Limit = "GL_MAX_COLOR_ATTACHMENTS"
	MaxFramebufferWidth       Limit = "GL_MAX_FRAMEBUFFER_WIDTH"
	MaxFramebufferHeight      Limit = "GL_MAX_FRAMEBUFFER_HEIGHT"
	MaxFramebufferSamples     Limit = "GL_MAX_FRAMEBUFFER_SAMPLES"
	MaxVertexAttribBindings   Limit = "GL_MAX_VERTEX_ATTRIB_BINDINGS"
	MaxGatherOffset           Limit = "GL_MAX_PROGRAM_TEXTURE_GATHER_OFFSET"
	MinGatherOffset           Limit = "GL_MIN_PROGRAM_TEXTURE_GATHER_OFFSET" // a lower bound
	MaxViewportDims           Limit = "GL_MAX_VIEWPORT_DIMS"                 // see Along

	MaxCubeMapSize           Limit = "GL_MAX_CUBE_MAP_TEXTURE_SIZE"
	MaxRectangleSize         Limit = "GL_MAX_RECTANGLE_TEXTURE_SIZE"
	MaxTextureBufferSize     Limit = "GL_MAX_TEXTURE_BUFFER_SIZE" // in texels
	MaxDualSourceDrawBuffers Limit = "GL_MAX_DUAL_SOURCE_DRAW_BUFFERS"

	// The offset of a range that is bound must be a multiple of these.
	UniformOffsetAlignment Limit = "GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT"
	StorageOffsetAlignment Limit = "GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT"
	TextureOffsetAlignment Limit = "GL_TEXTURE_BUFFER_OFFSET_ALIGNMENT"

	// These are real numbers, rounded down. Of a range, the limit is the upper end.
	MaxLODBias         Limit = "GL_MAX_TEXTURE_LOD_BIAS"
	MaxAnisotropy      Limit = "GL_MAX_TEXTURE_MAX_ANISOTROPY"
	MaxPointSize       Limit = "GL_POINT_SIZE_RANGE"
	MaxLineWidth       Limit = "GL_ALIASED_LINE_WIDTH_RANGE"
	MaxSmoothLineWidth Limit = "GL_SMOOTH_LINE_WIDTH_RANGE" // it also holds for multisampled lines
	MaxViewportBound   Limit = "GL_VIEWPORT_BOUNDS_RANGE"

	// These are kept as the number of steps in a pixel, rounded to the nearest.
	PointSizeSteps       Limit = "GL_POINT_SIZE_GRANULARITY"
	SmoothLineWidthSteps Limit = "GL_SMOOTH_LINE_WIDTH_GRANULARITY"
)

// Along returns the limit for one of three dimensions, counted from 0.
func (l Limit) Along(axis int) Limit { return l + "_" + Limit("XYZ"[axis:axis+1]) }

// StageLimits are the limits that each stage has for itself.
type StageLimits struct {
	StorageBlocks, UniformBlocks, UniformComponents Limit
	Images, Textures, Counters, CounterBuffers      Limit
}

// Limits returns the names of a stage's own limits.
func (s Stage) Limits() StageLimits {
	prefix := map[Stage]Limit{Vertex: "GL_MAX_VERTEX_", Fragment: "GL_MAX_FRAGMENT_", Compute: "GL_MAX_COMPUTE_"}[s]
	limits := StageLimits{
		StorageBlocks:     prefix + "SHADER_STORAGE_BLOCKS",
		UniformBlocks:     prefix + "UNIFORM_BLOCKS",
		UniformComponents: prefix + "UNIFORM_COMPONENTS",
		Images:            prefix + "IMAGE_UNIFORMS",
		Textures:          prefix + "TEXTURE_IMAGE_UNITS",
		Counters:          prefix + "ATOMIC_COUNTERS",
		CounterBuffers:    prefix + "ATOMIC_COUNTER_BUFFERS",
	}
	if s == Fragment {
		limits.Textures = "GL_MAX_TEXTURE_IMAGE_UNITS"
	}
	return limits
}

// CombinedUniformComponents returns the name of a stage's limit on the components
// of all its uniforms, those in blocks included.
func (s Stage) CombinedUniformComponents() Limit {
	return Limit("GL_MAX_COMBINED_" + strings.ToUpper(string(s)) + "_UNIFORM_COMPONENTS")
}
