package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/preprocess"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A feature is a part of the language, which a version or any of some extensions brings.
type feature struct {
	version    int
	extensions []string
}

// never is the version of features that only extensions have.
const never = 1000

// knownExtensions holds every extension that some feature names.
var knownExtensions = map[string]bool{}

func since(version int, extensions ...string) feature {
	for i, name := range extensions {
		extensions[i] = "GL_" + name
	}
	return feature{version, extensions}
}

// known is like since, and declares that the reference implements the extensions.
func known(version int, extensions ...string) feature {
	f := since(version, extensions...)
	for _, name := range f.extensions {
		knownExtensions[name] = true
	}
	return f
}

const subgroupPrefix = "KHR_shader_subgroup_"

var (
	glsl120, glsl130, glsl140, glsl150, glsl400, glsl460 = since(120), since(130), since(140), since(150), since(400), since(460)

	uniformBlocks      = known(140, "ARB_uniform_buffer_object")
	textureLodARB      = known(never, "ARB_shader_texture_lod")
	textureArrayEXT    = known(never, "EXT_texture_array")
	textureArrays      = known(130, "EXT_texture_array")
	cubeArrays         = known(400, "ARB_texture_cube_map_array")
	drawInstanced      = known(never, "ARB_draw_instanced")
	coordConventions   = known(150, "ARB_fragment_coord_conventions")
	multisampleTexture = known(150, "ARB_texture_multisample")
	attributeLocations = known(330, "ARB_explicit_attrib_location", "ARB_separate_shader_objects")
	bitEncoding        = known(330, "ARB_shader_bit_encoding", "ARB_gpu_shader5")
	gpuShader5         = known(400, "ARB_gpu_shader5")
	sampleShading      = known(400, "ARB_sample_shading")
	textureGather      = known(400, "ARB_texture_gather", "ARB_gpu_shader5")
	queryLodARB        = known(never, "ARB_texture_query_lod")
	packing4x8         = known(400, "ARB_shading_language_packing", "ARB_gpu_shader5")
	varyingLocations   = known(410, "ARB_separate_shader_objects")
	packing2x16        = known(420, "ARB_shading_language_packing")
	pack420            = known(420, "ARB_shading_language_420pack")
	atomicCounters     = known(420, "ARB_shader_atomic_counters")
	images             = known(420, "ARB_shader_image_load_store")
	conservativeDepth  = known(420, "ARB_conservative_depth", "AMD_conservative_depth")
	bindings           = known(420, "ARB_shading_language_420pack", "ARB_shader_atomic_counters", "ARB_shader_storage_buffer_object")
	arraysOfArrays     = known(430, "ARB_arrays_of_arrays")
	computeShaders     = known(430, "ARB_compute_shader")
	storageBuffers     = known(430, "ARB_shader_storage_buffer_object")
	memoryAtomics      = known(430, "ARB_shader_storage_buffer_object", "ARB_compute_shader")
	uniformLocations   = known(430, "ARB_explicit_uniform_location")
	imageSize          = known(430, "ARB_shader_image_size")
	queryLevels        = known(430, "ARB_texture_query_levels")
	enhancedLayouts    = known(440, "ARB_enhanced_layouts")
	memberLocations    = known(410, "ARB_separate_shader_objects", "ARB_enhanced_layouts")
	cullDistance       = known(450, "ARB_cull_distance")
	derivativeControl  = known(450, "ARB_derivative_control")
	querySamples       = known(450, "ARB_shader_texture_image_samples")
	es31               = known(450, "ARB_ES3_1_compatibility")
	integerMix         = known(450, "EXT_shader_integer_mix", "ARB_ES3_1_compatibility")
	drawParametersARB  = known(never, "ARB_shader_draw_parameters")
	counterOpsARB      = known(never, "ARB_shader_atomic_counter_ops")
	groupVoteARB       = known(never, "ARB_shader_group_vote")
	ballotARB          = known(never, "ARB_shader_ballot")
	int64s             = known(never, "ARB_gpu_shader_int64")
	interlockARB       = known(never, "ARB_fragment_shader_interlock")
	interlockNV        = known(never, "NV_fragment_shader_interlock")
	interlockModes     = known(never, "ARB_fragment_shader_interlock", "NV_fragment_shader_interlock")
	orderingINTEL      = known(never, "INTEL_fragment_shader_ordering")
	postDepthCoverage  = known(never, "ARB_post_depth_coverage", "EXT_post_depth_coverage")
	formattedLoads     = known(never, "EXT_shader_image_load_formatted")

	subgroupBasic      = known(never, subgroupPrefix+"basic")
	subgroupVote       = known(never, subgroupPrefix+"vote")
	subgroupArithmetic = known(never, subgroupPrefix+"arithmetic")
	subgroupBallot     = known(never, subgroupPrefix+"ballot")
	subgroupShuffle    = known(never, subgroupPrefix+"shuffle")
	subgroupRelative   = known(never, subgroupPrefix+"shuffle_relative")
	subgroupClustered  = known(never, subgroupPrefix+"clustered")
	subgroupQuad       = known(never, subgroupPrefix+"quad")

	// These add nothing that a shader could notice.
	_ = known(never, "ARB_shader_precision", "ARB_draw_buffers", "ARB_texture_rectangle")
)

// enable refuses the extensions that the shader needs and the reference lacks.
func (c *checker) enable(requests []preprocess.Request) {
	for _, request := range requests {
		if request.Required && !knownExtensions[request.Name] {
			request.Unsupported("the extension %s", request.Name)
		}
		if c.extensions[request.Name] && strings.HasPrefix(request.Name, "GL_"+subgroupPrefix) {
			c.extensions[subgroupBasic.extensions[0]] = true // each implies it
		}
	}
}

func (c *checker) has(f feature) bool {
	return c.Version >= f.version || slices.ContainsFunc(f.extensions, func(name string) bool { return c.extensions[name] })
}

func (c *checker) need(pos token.Pos, what string, f feature) {
	if c.has(f) {
		return
	}
	var ways []string
	if f.version != never {
		ways = append(ways, fmt.Sprintf("`#version %d`", f.version))
	}
	if len(f.extensions) > 0 {
		ways = append(ways, fmt.Sprintf("`#extension %s : require`", f.extensions[0]))
	}
	pos.Fail("%s needs %s", what, strings.Join(ways, " or "))
}

// hasOldNames reports whether the core profile still has the names that GLSL
// 1.30 retired: attribute, varying, gl_FragColor, texture2D and their kin.
func (c *checker) hasOldNames() bool { return c.Version < 420 }

// noteSubgroups records the use of a built-in that a feature brings, if that is about subgroups.
func (c *checker) noteSubgroups(f feature) {
	const ballotBits = 64
	size := scene.MaxSubgroupSize
	switch {
	case len(f.extensions) == 0:
		return
	case strings.HasPrefix(f.extensions[0], "GL_"+subgroupPrefix):
		c.KHRSubgroups = true
	case f.extensions[0] == ballotARB.extensions[0]:
		size = ballotBits
	case f.extensions[0] != groupVoteARB.extensions[0]:
		return
	}
	if c.Subgroups == 0 || size < c.Subgroups {
		c.Subgroups = size
	}
}

func versionName(version int) string { return fmt.Sprintf("%d.%02d", version/100, version%100) }
