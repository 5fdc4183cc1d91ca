package scene

// Input past these limits is refused before any work is done on it.
// docs/scene-format.md states them.
const (
	maxSceneBytes    = 16 << 20
	maxNesting       = 64        // of YAML lists and maps
	maxNodes         = 2_000_000 // YAML values, with aliases expanded
	bytesPerNode     = 16        // of a long text, which counts as several values
	maxCases         = 100_000   // of one matrix
	maxMatrixNames   = 32
	maxLabelBytes    = 256       // of a matrix name and value in an id
	maxShaderBytes   = 4 << 20   // with includes expanded
	maxSourceBytes   = 64 << 20  // of all shaders of a scene
	maxSourceLines   = 1_000_000 // likewise
	maxIncludeDepth  = 32
	maxResourceBytes = 2 << 30 // all buffers and images of a scene
	maxImageSide     = 16384
	maxColorTargets  = 8
	maxRecordTypes   = 256

	// MaxDrawBufferCount is the most colour attachments of a draw.
	MaxDrawBufferCount = maxColorTargets
	// MaxSampleCount is the highest sample count of an image.
	MaxSampleCount = 64
	// MaxSubgroupSize is the highest subgroup size (SG-1).
	MaxSubgroupSize = 128
)
