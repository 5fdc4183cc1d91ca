package rules

var rasterRules = []Rule{
	{
		"RAS-1", "Sub-pixel precision", []Kind{Free}, "Table 23.53",
		"Vertices are placed with at least 4 bits below the pixel, and how they are rounded is not specified. A sample within " +
			"that distance of an edge may fall on either side.",
	},
	{
		"RAS-2", "Shared edges", []Kind{Must}, "14.6.1, 14.6.6",
		"If two triangles share both ends of an edge, a sample on it belongs to exactly one of them. OpenGL does not say which: " +
			"it has no top-left rule.",
	},
	{
		"RAS-3", "Clipping", []Kind{Must, Free}, "13.7, 14.6.1, 2.3.4.1",
		"Nothing is drawn outside the clip volume. Clipping may add vertices and cut the polygon into triangles in any way, and " +
			"its inputs need only be convex combinations of the vertices' values. A triangle that reaches (0, 0, 0, 0), or has a " +
			"position that is not finite, may be drawn anywhere.",
	},
	{
		"RAS-4", "Interpolation", []Kind{Must}, "14.6.1, 2.3.4.1",
		"Without multisampling, inputs are evaluated at the centre of the pixel with perspective correction, and depth without. " +
			"Ambiguous: each operation should be good to about 1 in 10^5, but no bound covers the whole, so the tolerance is " +
			"glcheck's own.",
	},
	{
		"RAS-5", "Flat inputs", []Kind{Must}, "13.6",
		"A `flat` input takes the value of the provoking vertex, which by default is the last.",
	},
	{
		"RAS-6", "Repeatability", []Kind{Must}, "A.1, A.3",
		"On one context, the same commands under the same state give the same bits, except for what the side effects of shaders " +
			"touch.",
	},
	{
		"RAS-7", "Variance between programs", []Kind{Free}, "SL 4.8",
		"Two programs need not compute the same position from the same expression and the same inputs, unless both declare it " +
			"`invariant`. So a pass that tests for the depth of an earlier pass may lose pixels.",
	},
}
