package scene

// Input past these limits is refused before any work is done on it.
const (
	maxSceneBytes    = 16 << 20
	maxShaderBytes   = 4 << 20 // with includes expanded
	maxIncludeDepth  = 32
	maxNesting       = 64      // of YAML lists and maps
	maxNodes         = 8 << 20 // YAML values, with aliases expanded
	maxCases         = 100_000 // of one matrix
	maxResourceBytes = 2 << 30 // all buffers and images of a scene
	maxImageSide     = 16384
	maxColorTargets  = 8
	maxRecordTypes   = 256

	// MaxSampleCount is the highest sample count of an image.
	MaxSampleCount = 64
	// MaxSubgroupSize is the highest subgroup size (SG-1).
	MaxSubgroupSize = 128
)
