package check

import "strings"

// The extensions that the checker knows are those that some feature names.
var (
	runnableExtensions = map[string]bool{} // the reference runs what they add
	checkedExtensions  = map[string]bool{} // it checks what they add, but cannot run it
)

func isKnown(extension string) bool {
	return runnableExtensions[extension] || checkedExtensions[extension]
}

// runnable is like since, and registers the extensions as ones that the reference runs.
func runnable(version int, extensions ...string) feature {
	return register(runnableExtensions, since(version, extensions...))
}

// checkOnly is like since, and registers the extensions as ones that are checked but not run.
func checkOnly(version int, extensions ...string) feature {
	return register(checkedExtensions, since(version, extensions...))
}

func register(known map[string]bool, f feature) feature {
	for _, name := range f.extensions {
		known[name] = true
	}
	return f
}

const (
	subgroupPrefix = "KHR_shader_subgroup_"
	explicitTypes  = "EXT_shader_explicit_arithmetic_types"
)

// impliedExtensions returns the extensions whose features an extension has too.
func impliedExtensions(name string) []string {
	name = strings.TrimPrefix(name, "GL_")
	switch {
	case strings.HasPrefix(name, subgroupPrefix):
		return []string{subgroupPrefix + "basic"}
	case name == "NV_gpu_shader5":
		return []string{"ARB_gpu_shader5", "ARB_gpu_shader_fp64", "ARB_gpu_shader_int64"}
	case name == explicitTypes, name == explicitTypes+"_int64":
		return []string{"ARB_gpu_shader_int64"}
	case name == "EXT_shader_image_load_store":
		return []string{"ARB_shader_image_load_store"}
	}
	return nil
}

// The features that the reference runs.
var (
	glsl120, glsl130, glsl140, glsl150, glsl400, glsl460 = since(120), since(130), since(140), since(150), since(400), since(460)

	uniformBlocks      = runnable(140, "ARB_uniform_buffer_object")
	textureLod         = runnable(130, "ARB_shader_texture_lod")
	globalInOut        = runnable(130, "ARB_explicit_attrib_location", "ARB_separate_shader_objects", "ARB_fragment_coord_conventions")
	textureLodARB      = runnable(extensionOnly, "ARB_shader_texture_lod")
	textureArrayEXT    = runnable(extensionOnly, "EXT_texture_array")
	textureArrays      = runnable(130, "EXT_texture_array")
	cubeArrays         = runnable(400, "ARB_texture_cube_map_array")
	drawInstanced      = runnable(extensionOnly, "ARB_draw_instanced")
	coordConventions   = runnable(150, "ARB_fragment_coord_conventions")
	multisampleTexture = runnable(150, "ARB_texture_multisample")
	attributeLocations = runnable(330, "ARB_explicit_attrib_location", "ARB_separate_shader_objects")
	indices            = runnable(330, "ARB_explicit_attrib_location", "ARB_separate_shader_objects", "ARB_explicit_uniform_location")
	bitEncoding        = runnable(330, "ARB_shader_bit_encoding", "ARB_gpu_shader5")
	gpuShader5         = runnable(400, "ARB_gpu_shader5")
	sampleShading      = runnable(400, "ARB_sample_shading")
	textureGather      = runnable(400, "ARB_texture_gather", "ARB_gpu_shader5")
	queryLodARB        = runnable(extensionOnly, "ARB_texture_query_lod")
	packing4x8         = runnable(400, "ARB_shading_language_packing", "ARB_gpu_shader5")
	varyingLocations   = runnable(410, "ARB_separate_shader_objects")
	packing2x16        = runnable(420, "ARB_shading_language_packing")
	pack420            = runnable(420, "ARB_shading_language_420pack")
	atomicCounters     = runnable(420, "ARB_shader_atomic_counters")
	images             = runnable(420, "ARB_shader_image_load_store")
	conservativeDepth  = runnable(420, "ARB_conservative_depth", "AMD_conservative_depth")
	bindings           = runnable(420, "ARB_shading_language_420pack", "ARB_shader_atomic_counters", "ARB_shader_storage_buffer_object")
	arraysOfArrays     = runnable(430, "ARB_arrays_of_arrays")
	computeShaders     = runnable(430, "ARB_compute_shader")
	storageBuffers     = runnable(430, "ARB_shader_storage_buffer_object")
	memoryAtomics      = runnable(430, "ARB_shader_storage_buffer_object", "ARB_compute_shader")
	uniformLocations   = runnable(430, "ARB_explicit_uniform_location")
	imageSize          = runnable(430, "ARB_shader_image_size")
	queryLevels        = runnable(430, "ARB_texture_query_levels")
	enhancedLayouts    = runnable(440, "ARB_enhanced_layouts")
	memberLocations    = runnable(410, "ARB_separate_shader_objects", "ARB_enhanced_layouts")
	cullDistance       = runnable(450, "ARB_cull_distance")
	derivativeControl  = runnable(450, "ARB_derivative_control")
	querySamples       = runnable(450, "ARB_shader_texture_image_samples")
	es31               = runnable(450, "ARB_ES3_1_compatibility")
	integerMix         = runnable(450, "EXT_shader_integer_mix", "ARB_ES3_1_compatibility")
	drawParametersARB  = runnable(extensionOnly, "ARB_shader_draw_parameters")
	counterOpsARB      = runnable(extensionOnly, "ARB_shader_atomic_counter_ops")
	groupVoteARB       = runnable(extensionOnly, "ARB_shader_group_vote")
	ballotARB          = runnable(extensionOnly, "ARB_shader_ballot")
	int64s             = runnable(extensionOnly, "ARB_gpu_shader_int64")
	interlockARB       = runnable(extensionOnly, "ARB_fragment_shader_interlock")
	interlockNV        = runnable(extensionOnly, "NV_fragment_shader_interlock")
	interlockModes     = runnable(extensionOnly, "ARB_fragment_shader_interlock", "NV_fragment_shader_interlock")
	orderingINTEL      = runnable(extensionOnly, "INTEL_fragment_shader_ordering")
	postDepthCoverage  = runnable(extensionOnly, "ARB_post_depth_coverage", "EXT_post_depth_coverage")
	formattedLoads     = runnable(extensionOnly, "EXT_shader_image_load_formatted")

	subgroupBasic      = runnable(extensionOnly, subgroupPrefix+"basic")
	subgroupVote       = runnable(extensionOnly, subgroupPrefix+"vote")
	subgroupArithmetic = runnable(extensionOnly, subgroupPrefix+"arithmetic")
	subgroupBallot     = runnable(extensionOnly, subgroupPrefix+"ballot")
	subgroupShuffle    = runnable(extensionOnly, subgroupPrefix+"shuffle")
	subgroupRelative   = runnable(extensionOnly, subgroupPrefix+"shuffle_relative")
	subgroupClustered  = runnable(extensionOnly, subgroupPrefix+"clustered")
	subgroupQuad       = runnable(extensionOnly, subgroupPrefix+"quad")

	// These add nothing that a shader could notice.
	_ = runnable(extensionOnly, "ARB_shader_precision", "ARB_draw_buffers", "ARB_texture_rectangle", "ARB_blend_func_extended",
		"ARB_shading_language_100", "EXT_control_flow_attributes")
)

// The features that the reference only checks.
var (
	fixedFunction     = checkOnly(extensionOnly, "ARB_compatibility") // the checker enables it wherever the profile applies
	geometryShaders   = checkOnly(150, "ARB_geometry_shader4")
	geometryARB       = checkOnly(extensionOnly, "ARB_geometry_shader4")
	tessellation      = checkOnly(400, "ARB_tessellation_shader")
	doubles           = checkOnly(400, "ARB_gpu_shader_fp64")
	doubleAttributes  = checkOnly(410, "ARB_vertex_attrib_64bit")
	viewportArrays    = checkOnly(410, "ARB_viewport_array")
	fragmentLayers    = checkOnly(430, "ARB_fragment_layer_viewport")
	bindless          = checkOnly(extensionOnly, "ARB_bindless_texture", "NV_bindless_texture")
	variableGroupSize = checkOnly(extensionOnly, "ARB_compute_variable_group_size")
	shaderClock       = checkOnly(extensionOnly, "ARB_shader_clock")
	sparseTextures    = checkOnly(extensionOnly, "ARB_sparse_texture2")
	sparseClamp       = checkOnly(extensionOnly, "ARB_sparse_texture_clamp")
	stencilExportARB  = checkOnly(extensionOnly, "ARB_shader_stencil_export")
	stencilExportAMD  = checkOnly(extensionOnly, "AMD_shader_stencil_export")
	boundingBoxes     = checkOnly(extensionOnly, "ARB_ES3_2_compatibility")
	earlyLayers       = checkOnly(extensionOnly, "ARB_shader_viewport_layer_array", "NV_viewport_array2")
	vertexLayers      = checkOnly(extensionOnly, "ARB_shader_viewport_layer_array", "NV_viewport_array2", "AMD_vertex_shader_layer")
	vertexViewports   = checkOnly(extensionOnly, "ARB_shader_viewport_layer_array", "NV_viewport_array2", "AMD_vertex_shader_viewport_index")
	advancedBlending  = checkOnly(extensionOnly, "KHR_blend_equation_advanced")

	gpuShader5NV   = checkOnly(extensionOnly, "NV_gpu_shader5")
	viewportMasks  = checkOnly(extensionOnly, "NV_viewport_array2")
	passthrough    = checkOnly(extensionOnly, "NV_geometry_shader_passthrough")
	commandLists   = checkOnly(extensionOnly, "NV_command_list")
	threadGroups   = checkOnly(extensionOnly, "NV_shader_thread_group")
	threadShuffles = checkOnly(extensionOnly, "NV_shader_thread_shuffle")
	floatAtomics   = checkOnly(extensionOnly, "NV_shader_atomic_float", "EXT_shader_atomic_float")
	doubleAtomics  = checkOnly(extensionOnly, "NV_shader_atomic_float64", "EXT_shader_atomic_float")
	int64Atomics   = checkOnly(extensionOnly, "NV_shader_atomic_int64", "EXT_shader_atomic_int64")
	halfAtomics    = checkOnly(extensionOnly, "NV_shader_atomic_fp16_vector")

	trinaryMinMax    = checkOnly(extensionOnly, "AMD_shader_trinary_minmax")
	imagesEXT        = checkOnly(extensionOnly, "EXT_shader_image_load_store")
	shadowLod        = checkOnly(extensionOnly, "EXT_texture_shadow_lod")
	samplesIdentical = checkOnly(extensionOnly, "EXT_shader_samples_identical")
	demotion         = checkOnly(extensionOnly, "EXT_demote_to_helper_invocation")
	nonuniform       = checkOnly(extensionOnly, "EXT_nonuniform_qualifier")

	sizedAliases = checkOnly(extensionOnly, "NV_gpu_shader5", explicitTypes, explicitTypes+"_int32", explicitTypes+"_float32", explicitTypes+"_float64")
	int8s        = checkOnly(extensionOnly, "NV_gpu_shader5", explicitTypes, explicitTypes+"_int8")
	int16s       = checkOnly(extensionOnly, "NV_gpu_shader5", explicitTypes, explicitTypes+"_int16", "AMD_gpu_shader_int16")
	halves       = checkOnly(extensionOnly, "NV_gpu_shader5", explicitTypes, explicitTypes+"_float16", "AMD_gpu_shader_half_float")

	// Unlike NV_gpu_shader5, these have literals and built-in functions for their types.
	int16Arithmetic = checkOnly(extensionOnly, explicitTypes, explicitTypes+"_int16", "AMD_gpu_shader_int16")
	int8Arithmetic  = checkOnly(extensionOnly, explicitTypes, explicitTypes+"_int8")
	halfArithmetic  = checkOnly(extensionOnly, explicitTypes, explicitTypes+"_float16", "AMD_gpu_shader_half_float")

	// The parser or the loader deals with these, or they add no more than is named above.
	_ = checkOnly(extensionOnly, "ARB_shader_subroutine", "ARB_shading_language_include", "GOOGLE_include_directive", "GOOGLE_cpp_style_line_directive",
		explicitTypes+"_int64", "NV_shader_buffer_load", "ARB_transform_feedback3", "ARB_ES2_compatibility", "ARB_ES3_compatibility")
)
