package scene

import (
	"github.com/glcheck/glcheck/scene/internal/record"
	"github.com/glcheck/glcheck/scene/internal/textfile"
)

// Input past these limits is refused before any work is done on it.
// docs/scene-format.md states them.
const (
	maxSceneBytes     = 16 << 20
	maxShaderBytes    = textfile.MaxShaderBytes // with includes expanded
	maxSourceBytes    = 64 << 20                // of all shaders of a scene
	maxSourceLines    = 1_000_000               // likewise
	maxIncludeDepth   = 32
	maxResourceBytes  = 2 << 30 // all buffers and images of a scene
	maxImageSide      = 16384
	maxCoordinate     = 1 << 20 // of the rectangles of a blit
	maxRecordTypes    = record.MaxWords
	maxListedElements = 1 << 22 // that records by name stand for, with their padding

	// MaxDrawBufferCount is the most colour attachments of a draw.
	MaxDrawBufferCount = 8
	// MaxSampleCount is the highest sample count of an image.
	MaxSampleCount = 64
	// MaxSubgroupSize is the highest subgroup size (SG-1).
	MaxSubgroupSize = 128
)
