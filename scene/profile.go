package scene

import (
	"maps"
	"math/bits"
	"slices"
)

// A Profile is one set of the choices that OpenGL leaves to an implementation.
//
// The first group of fields is measured on a device. The rest cannot be
// measured once and for all; glcheck varies them to learn what a scene's result
// depends on, and their zero values are the most common choice.
type Profile struct {
	SubpixelBits int
	Ties         Ties
	SubgroupSize int
	Patterns     map[int]SamplePattern // by sample count

	// The sizes of points, and the widths of lines without and with multisampling.
	PointSizes, LineWidths, SmoothLineWidths SizeRange `json:",omitzero"`

	Schedule   Schedule
	Lanes      LaneOrder
	Arithmetic Push // rounding in shaders, interpolation, filtering, blending and stores
	Doubts     Push // close calls: samples near an edge, nearly equal depths, partial coverage masks
	Shading    Shading
	Readings   Reading
	Resolve    int // 0: average colours and take sample 0 of the rest; n: take sample n-1
	Clipping   Clipping
	Seed       uint64 // for every choice that is seeded
}

// Ties says which triangle owns a sample that lies exactly on an edge. The zero
// value gives it to the triangle whose left edge, or lower horizontal edge, it is.
type Ties struct{ Right, Top bool }

// A SizeRange is the sizes in pixels that a driver supports: from Min to Max, at most Step
// apart. A field is 0 if it is not known. The reference then takes every size from 1 up.
type SizeRange struct{ Min, Max, Step float64 }

// A Layout is a kind of multisampled framebuffer. A driver may have another
// sample pattern for each.
type Layout struct {
	Samples int
	Bare    bool // it has no attachments
}

// A SamplePattern describes multisampling at one sample count.
type SamplePattern struct {
	Shading  []Point // where each sample is shaded, as GL_SAMPLE_POSITION has it
	Coverage []Point // where each sample is tested against a triangle

	// Groups holds, for a minimum number of invocations that sample shading
	// asks for, the samples of each invocation on a fully covered pixel.
	Groups map[int][]uint64
}

// A Point is a place within a pixel, from (0, 0) at its bottom left to (1, 1).
type Point struct{ X, Y float32 }

// A Schedule orders the work that OpenGL leaves unordered.
type Schedule uint8

// The schedules.
const (
	InOrder Schedule = iota
	Reversed
	Shuffled
)

// A LaneOrder maps the invocations of a workgroup to the lanes of its subgroups.
type LaneOrder uint8

// The lane orders.
const (
	LanesInOrder LaneOrder = iota
	LanesShuffled
	LanesHalfFull // only the lower half of each subgroup is used
)

// A Push decides all the choices of one kind in one direction, such as rounding every inexact result down.
type Push uint8

// The pushes.
const (
	NoPush Push = iota
	PushDown
	PushUp
	PushSeeded
	PushOpposite // the opposite of PushSeeded with the same seed, choice by choice
)

// Shading says how a fragment is split into invocations, and where their inputs
// are evaluated, as far as the shader and the state leave that open.
type Shading struct {
	// Invocations is the least number for a fully covered pixel. 0 means as
	// the sample pattern has it; [AnyInvocations] means seeded, draw by draw.
	Invocations int
	Interleaved bool // invocations take every n-th sample, not neighbouring ones
	Location    Location
}

// AnyInvocations is a value of [Shading.Invocations].
const AnyInvocations = -1

// A Location is where in a multisampled pixel plain and centroid inputs are evaluated.
type Location uint8

// The locations. Away from the centre, centroid inputs take the nearest covered sample.
const (
	UsualLocation Location = iota // the centre, or the sample of a per-sample invocation
	Centre
	FirstSample // of those that the invocation stands for
	BottomLeft
	BottomRight
	TopLeft
	TopRight
	Inside // the first of [InsideLocations] locations, which visit a grid in an order that differs by pixel
)

// InsideLocations is the number of locations from [Inside] on.
const InsideLocations = 16

// Clipping says how a triangle that leaves the view volume is cut up (RAS-3).
type Clipping struct {
	AtViewport bool // and not at a guard band far beyond it
	Fan        int  // the vertex of the clipped polygon that all its pieces share
}

// A Reading is a set of departures from the expected reading of rules that
// the specification leaves ambiguous or free.
type Reading uint16

// The other readings.
const (
	MaskWithoutMultisample Reading = 1 << iota // SM-5: gl_SampleMask applies with multisampling off
	EarlyTestsWriteLate                        // SM-6: masked and discarded samples keep their depth and stencil
	CentralSampleTests                         // SM-19: with multisampling off, one sample decides depth and stencil
	PerSampleDepth                             // SM-19: with multisampling off, each sample gets its own depth
	PrimitiveIDRunsOn                          // IC-10: gl_PrimitiveID counts through a whole call
	MissingTexelOpaque                         // MEM-8: a missing texel reads alpha 1 if its format has none
	DescendingScans                            // SG-6: scans run from the highest lane down
	CoarseDerivatives                          // dFdx and dFdy are coarse
	VertexShaderReruns                         // MEM-9: a vertex is shaded once for each use
	AlphaToOneFirstOnly                        // SM-12: alpha-to-one leaves all outputs but the first alone
	AlphaToIntegerOne                          // SM-12: alpha-to-one gives an integer target 1
	AlphaToFloatOne                            // SM-12: alpha-to-one gives an integer target the bits of 1.0
	OtherLineInputs                            // RAS-9: a thin line's inputs are constant in each column, and a wide one's across the line
	UnclampedComplements                       // NUM-6: a blend factor of one minus a negative value exceeds 1 in a signed normalized target
)

// DefaultProfile returns the profile that the reference uses without a device.
func DefaultProfile() Profile {
	return Profile{SubpixelBits: 8, SubgroupSize: 32}
}

// DefaultProfile returns [DefaultProfile] with a subgroup size that the scene is meant for.
func (s *Scene) DefaultProfile() Profile {
	p := DefaultProfile()
	if !s.MeantFor(p.SubgroupSize) {
		p.SubgroupSize = s.SubgroupSizes[0]
	}
	return p
}

// MeantFor reports whether the scene allows a subgroup size.
func (s *Scene) MeantFor(subgroupSize int) bool {
	return len(s.SubgroupSizes) == 0 || slices.Contains(s.SubgroupSizes, subgroupSize)
}

// WithPattern returns a copy of the profile that knows one more sample pattern.
func (p Profile) WithPattern(pattern SamplePattern) Profile {
	patterns := map[int]SamplePattern{len(pattern.Shading): pattern}
	maps.Copy(patterns, p.Patterns)
	p.Patterns = patterns
	return p
}

// Pattern returns the profile's pattern for a sample count, or else the standard one.
func (p Profile) Pattern(samples int) SamplePattern {
	if pattern, ok := p.Patterns[samples]; ok {
		return pattern
	}
	points := make([]Point, samples)
	for i := range points {
		if grid, ok := standardPatterns[samples]; ok {
			points[i] = Point{float32(grid[i][0]) / 16, float32(grid[i][1]) / 16}
		} else { // a Hammersley set, on the grid of 1/128 of a pixel
			points[i] = Point{float32(i*64/samples*2+1) / 128, float32(bits.Reverse8(uint8(i))>>1+1) / 128}
		}
	}
	return SamplePattern{Shading: points, Coverage: points}
}

// standardPatterns are the standard sample locations of Vulkan and Direct3D,
// in sixteenths of a pixel. OpenGL prescribes none.
var standardPatterns = map[int][][2]uint8{
	1: {{8, 8}},
	2: {{12, 12}, {4, 4}},
	4: {{6, 2}, {14, 6}, {2, 10}, {10, 14}},
	8: {{9, 5}, {7, 11}, {13, 9}, {5, 3}, {3, 13}, {1, 7}, {11, 15}, {15, 1}},
	16: {
		{9, 9}, {7, 5}, {5, 10}, {12, 7}, {3, 6}, {10, 13}, {13, 11}, {11, 3},
		{6, 14}, {8, 1}, {4, 2}, {2, 12}, {0, 8}, {15, 4}, {14, 15}, {1, 0},
	},
}
