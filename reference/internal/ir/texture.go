package ir

// The arguments of [Sample] and [GatherTexel] that follow the handle.
const (
	PositionArg  = 1 // three coordinates, or the direction for a cube
	LayerArg     = 4
	ReferenceArg = 5 // the depth that a shadow sampler compares with
	LevelArg     = 6 // the level of detail before the sampler's bias; for a gather, the component
	OffsetArg    = 7 // three, in texels

	// GradientsArg starts the position's three derivatives along x, and its three along y. Only
	// anisotropic filtering reads them, and the level of detail is undefined whenever they are.
	GradientsArg = 10

	LookupArgs = 16
)

// A Trait is a word that [Describe] gives about the binding of a sampler or an image.
type Trait uint32

// The traits.
const (
	Samples           Trait = iota // in a texel
	FetchableLevels                // those that texelFetch can reach
	LevelBias                      // the sampler's, a float
	AnisotropicLevels              // by how many levels anisotropy may lower the level of detail, a float
	NeedsLevel                     // whether sampling depends on the level of detail
	IsPartial                      // whether a fetch can reach only a part of the resource
	IsIncomplete                   // whether the texture is incomplete or absent
)
