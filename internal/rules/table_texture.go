package rules

var textureRules = []Rule{
	{
		"TEX-1", "Shadow samplers and comparison", []Kind{Undefined}, "11.1.3.5",
		"A lookup through a shadow sampler is undefined unless it reads depth with a compare mode. A lookup through any other " +
			"sampler is undefined if it does. `texelFetch` ignores the mode.",
	},
	{
		"TEX-2", "A sampler of the wrong type", []Kind{Undefined}, "SL 8.9; 11.1.3.5",
		"A `sampler` reads normalized, float and depth formats, an `isampler` signed integers, and a `usampler` unsigned " +
			"integers and stencil. Any other pairing gives undefined values.",
	},
	{
		"TEX-3", "Incomplete and missing textures", []Kind{Warning, Undefined}, "8.17, 11.1.3.2, 11.1.3.5, 8.26",
		"A texture is incomplete if its filter needs mip levels that it lacks, or if it filters integers or stencil linearly. " +
			"It then samples as (0, 0, 0, 1), or as 0 through a shadow sampler, and so does a unit with no texture. An image " +
			"unit with none loads 0 and drops stores. But a fetch, a size, and a lookup through an integer sampler are undefined.",
	},
	{
		"TEX-4", "A fetch outside the view", []Kind{Undefined}, "11.1.3.2, 8.9",
		"`texelFetch` reaches only the levels, the layers or the range that are bound, whatever else the resource holds. " +
			"Without a mipmap filter it reaches only the base level.",
	},
	{
		"TEX-5", "A range that is too short", []Kind{Undefined}, "6.4, 7.6.3, 7.8",
		"A block sees only the range that is bound to it. A range that is shorter than the block is undefined, and so is " +
			"an element past its end, even if the buffer goes on.",
	},
	{
		"TEX-6", "Level of detail", []Kind{Free, Undefined}, "8.14.1",
		"The scale factor may be anything from the largest partial derivative to a sum of them: in two dimensions, from half " +
			"a level below the ideal one to a whole level above. A range of levels of detail whose least is above its greatest is undefined.",
	},
	{
		"TEX-7", "Anisotropic filtering", []Kind{Free}, "8.14",
		"The scheme is the driver's own, and it need not use one. Inferred: the result is a mix of texels near the pixel's " +
			"footprint, from levels between those of its shorter and its longer axis.",
	},
	{
		"TEX-8", "Cube maps", []Kind{Free}, "8.13",
		"A direction on the border of two faces may select either. With seamless filtering, the texel that is missing at a " +
			"corner may have any value, unless its three neighbours agree.",
	},
	{
		"TEX-9", "Filtered comparisons", []Kind{Free}, "8.23.1",
		"With a linear filter, a shadow lookup whose texels do not all compare alike may give any value from 0 to 1. " +
			"Inferred: the reference value may first be rounded to the texture's format.",
	},
	{
		"TEX-10", "sRGB conversion", []Kind{Free}, "8.24, 17.3.7",
		"A texture may be converted to linear values before or after filtering. OpenGL states no precision, so Direct3D's " +
			"applies: half a code on the encoded side.",
	},
	{
		"TEX-11", "Compressed textures", []Kind{Free}, "EXT_texture_compression_s3tc; ARB_texture_compression_rgtc, _bptc",
		"OpenGL states no precision for decoding BC1 to BC5, so Direct3D's applies: a code of 8 bits, plus 3% of the " +
			"distance between the block's endpoints. BC7 is exact, but a block of the reserved mode may hold anything.",
	},
}
