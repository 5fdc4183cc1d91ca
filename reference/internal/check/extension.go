package check

import "strings"

// The extensions that the checker knows are those that some feature names.
var (
	runnableExtensions = map[string]bool{} // the reference runs what they add
	checkedExtensions  = map[string]bool{} // it only checks that
)

func isKnown(extension string) bool {
	return runnableExtensions[extension] || checkedExtensions[extension]
}

// runs is like since, and declares that the reference runs the extensions.
func runs(version int, extensions ...string) feature {
	return register(runnableExtensions, since(version, extensions...))
}

// checks is like since, and declares that the checker knows the extensions.
func checks(version int, extensions ...string) feature {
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
	switch name = strings.TrimPrefix(name, "GL_"); {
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

	uniformBlocks      = runs(140, "ARB_uniform_buffer_object")
	textureLod         = runs(130, "ARB_shader_texture_lod")
	globalInOut        = runs(130, "ARB_explicit_attrib_location", "ARB_separate_shader_objects", "ARB_fragment_coord_conventions")
	textureLodARB      = runs(never, "ARB_shader_texture_lod")
	textureArrayEXT    = runs(never, "EXT_texture_array")
	textureArrays      = runs(130, "EXT_texture_array")
	cubeArrays         = runs(400, "ARB_texture_cube_map_array")
	drawInstanced      = runs(never, "ARB_draw_instanced")
	coordConventions   = runs(150, "ARB_fragment_coord_conventions")
	multisampleTexture = runs(150, "ARB_texture_multisample")
	attributeLocations = runs(330, "ARB_explicit_attrib_location", "ARB_separate_shader_objects")
	indices            = runs(330, "ARB_explicit_attrib_location", "ARB_separate_shader_objects", "ARB_explicit_uniform_location")
	bitEncoding        = runs(330, "ARB_shader_bit_encoding", "ARB_gpu_shader5")
	gpuShader5         = runs(400, "ARB_gpu_shader5")
	sampleShading      = runs(400, "ARB_sample_shading")
	textureGather      = runs(400, "ARB_texture_gather", "ARB_gpu_shader5")
	queryLodARB        = runs(never, "ARB_texture_query_lod")
	packing4x8         = runs(400, "ARB_shading_language_packing", "ARB_gpu_shader5")
	varyingLocations   = runs(410, "ARB_separate_shader_objects")
	packing2x16        = runs(420, "ARB_shading_language_packing")
	pack420            = runs(420, "ARB_shading_language_420pack")
	atomicCounters     = runs(420, "ARB_shader_atomic_counters")
	images             = runs(420, "ARB_shader_image_load_store")
	conservativeDepth  = runs(420, "ARB_conservative_depth", "AMD_conservative_depth")
	bindings           = runs(420, "ARB_shading_language_420pack", "ARB_shader_atomic_counters", "ARB_shader_storage_buffer_object")
	arraysOfArrays     = runs(430, "ARB_arrays_of_arrays")
	computeShaders     = runs(430, "ARB_compute_shader")
	storageBuffers     = runs(430, "ARB_shader_storage_buffer_object")
	memoryAtomics      = runs(430, "ARB_shader_storage_buffer_object", "ARB_compute_shader")
	uniformLocations   = runs(430, "ARB_explicit_uniform_location")
	imageSize          = runs(430, "ARB_shader_image_size")
	queryLevels        = runs(430, "ARB_texture_query_levels")
	enhancedLayouts    = runs(440, "ARB_enhanced_layouts")
	memberLocations    = runs(410, "ARB_separate_shader_objects", "ARB_enhanced_layouts")
	cullDistance       = runs(450, "ARB_cull_distance")
	derivativeControl  = runs(450, "ARB_derivative_control")
	querySamples       = runs(450, "ARB_shader_texture_image_samples")
	es31               = runs(450, "ARB_ES3_1_compatibility")
	integerMix         = runs(450, "EXT_shader_integer_mix", "ARB_ES3_1_compatibility")
	drawParametersARB  = runs(never, "ARB_shader_draw_parameters")
	counterOpsARB      = runs(never, "ARB_shader_atomic_counter_ops")
	groupVoteARB       = runs(never, "ARB_shader_group_vote")
	ballotARB          = runs(never, "ARB_shader_ballot")
	int64s             = runs(never, "ARB_gpu_shader_int64")
	interlockARB       = runs(never, "ARB_fragment_shader_interlock")
	interlockNV        = runs(never, "NV_fragment_shader_interlock")
	interlockModes     = runs(never, "ARB_fragment_shader_interlock", "NV_fragment_shader_interlock")
	orderingINTEL      = runs(never, "INTEL_fragment_shader_ordering")
	postDepthCoverage  = runs(never, "ARB_post_depth_coverage", "EXT_post_depth_coverage")
	formattedLoads     = runs(never, "EXT_shader_image_load_formatted")

	subgroupBasic      = runs(never, subgroupPrefix+"basic")
	subgroupVote       = runs(never, subgroupPrefix+"vote")
	subgroupArithmetic = runs(never, subgroupPrefix+"arithmetic")
	subgroupBallot     = runs(never, subgroupPrefix+"ballot")
	subgroupShuffle    = runs(never, subgroupPrefix+"shuffle")
	subgroupRelative   = runs(never, subgroupPrefix+"shuffle_relative")
	subgroupClustered  = runs(never, subgroupPrefix+"clustered")
	subgroupQuad       = runs(never, subgroupPrefix+"quad")

	// These add nothing that a shader could notice.
	_ = runs(never, "ARB_shader_precision", "ARB_draw_buffers", "ARB_texture_rectangle", "ARB_blend_func_extended",
		"ARB_shading_language_100", "EXT_control_flow_attributes")
)

// The features that the reference only checks.
var (
	fixedFunction     = checks(never, "ARB_compatibility") // the checker enables it wherever the profile applies
	geometryShaders   = checks(150, "ARB_geometry_shader4")
	geometryARB       = checks(never, "ARB_geometry_shader4")
	tessellation      = checks(400, "ARB_tessellation_shader")
	doubles           = checks(400, "ARB_gpu_shader_fp64")
	doubleAttributes  = checks(410, "ARB_vertex_attrib_64bit")
	viewportArrays    = checks(410, "ARB_viewport_array")
	fragmentLayers    = checks(430, "ARB_fragment_layer_viewport")
	bindless          = checks(never, "ARB_bindless_texture", "NV_bindless_texture")
	variableGroupSize = checks(never, "ARB_compute_variable_group_size")
	shaderClock       = checks(never, "ARB_shader_clock")
	sparseTextures    = checks(never, "ARB_sparse_texture2")
	sparseClamp       = checks(never, "ARB_sparse_texture_clamp")
	stencilExportARB  = checks(never, "ARB_shader_stencil_export")
	stencilExportAMD  = checks(never, "AMD_shader_stencil_export")
	boundingBoxes     = checks(never, "ARB_ES3_2_compatibility")
	earlyLayers       = checks(never, "ARB_shader_viewport_layer_array", "NV_viewport_array2")
	vertexLayers      = checks(never, "ARB_shader_viewport_layer_array", "NV_viewport_array2", "AMD_vertex_shader_layer")
	vertexViewports   = checks(never, "ARB_shader_viewport_layer_array", "NV_viewport_array2", "AMD_vertex_shader_viewport_index")
	advancedBlending  = checks(never, "KHR_blend_equation_advanced")

	gpuShader5NV   = checks(never, "NV_gpu_shader5")
	viewportMasks  = checks(never, "NV_viewport_array2")
	passthrough    = checks(never, "NV_geometry_shader_passthrough")
	commandLists   = checks(never, "NV_command_list")
	threadGroups   = checks(never, "NV_shader_thread_group")
	threadShuffles = checks(never, "NV_shader_thread_shuffle")
	floatAtomics   = checks(never, "NV_shader_atomic_float", "EXT_shader_atomic_float")
	doubleAtomics  = checks(never, "NV_shader_atomic_float64", "EXT_shader_atomic_float")
	int64Atomics   = checks(never, "NV_shader_atomic_int64", "EXT_shader_atomic_int64")
	halfAtomics    = checks(never, "NV_shader_atomic_fp16_vector")

	trinaryMinMax    = checks(never, "AMD_shader_trinary_minmax")
	imagesEXT        = checks(never, "EXT_shader_image_load_store")
	shadowLod        = checks(never, "EXT_texture_shadow_lod")
	samplesIdentical = checks(never, "EXT_shader_samples_identical")
	demotion         = checks(never, "EXT_demote_to_helper_invocation")
	nonuniform       = checks(never, "EXT_nonuniform_qualifier")

	sizedAliases = checks(never, "NV_gpu_shader5", explicitTypes, explicitTypes+"_int32", explicitTypes+"_float32", explicitTypes+"_float64")
	int8s        = checks(never, "NV_gpu_shader5", explicitTypes, explicitTypes+"_int8")
	int16s       = checks(never, "NV_gpu_shader5", explicitTypes, explicitTypes+"_int16", "AMD_gpu_shader_int16")
	halves       = checks(never, "NV_gpu_shader5", explicitTypes, explicitTypes+"_float16", "AMD_gpu_shader_half_float")

	// Unlike NV_gpu_shader5, these have literals and built-in functions for their types.
	int16Arithmetic = checks(never, explicitTypes, explicitTypes+"_int16", "AMD_gpu_shader_int16")
	int8Arithmetic  = checks(never, explicitTypes, explicitTypes+"_int8")
	halfArithmetic  = checks(never, explicitTypes, explicitTypes+"_float16", "AMD_gpu_shader_half_float")

	// The parser or the loader deals with these, or they add no more than is named above.
	_ = checks(never, "ARB_shader_subroutine", "ARB_shading_language_include", "GOOGLE_include_directive", "GOOGLE_cpp_style_line_directive",
		explicitTypes+"_int64", "NV_shader_buffer_load", "ARB_transform_feedback3", "ARB_ES2_compatibility", "ARB_ES3_compatibility")
)
