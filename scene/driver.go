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
}

// Has reports whether the driver offers an extension.
func (d *Driver) Has(extension string) bool { return slices.Contains(d.Extensions, extension) }

// CountsIndirectly reports whether the driver has parameter buffers, and the
// draws that take their count from one.
func (d *Driver) CountsIndirectly() bool { return d.GLSL >= 460 || d.Has("GL_ARB_indirect_parameters") }

// Lacks returns a refusal if a step needs a feature beyond OpenGL 4.5 that the
// driver does not have, and otherwise nil. It does not look at shaders or limits.
func (d *Driver) Lacks(s *Scene) *Refusal {
	for _, step := range s.Steps {
		draw := step.Draw
		if draw == nil {
			continue
		}
		counted := draw.Indirect != nil && draw.Indirect.Count != ""
		if (counted || draw.Leftover[ParameterTarget] != "") && !d.CountsIndirectly() {
			return &Refusal{Reason: "the driver lacks GL_ARB_indirect_parameters", Mend: "use a driver that has it, or OpenGL 4.6"}
		}
	}
	return nil
}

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
