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
			"touch. glcheck also expects a triangle's depths to repeat if only the culling, the scissor test or the state of later " +
			"stages differs, as every depth pre-pass does. It does not if the topology, the provoking vertex, the front face, the " +
			"viewport or the clipping differs.",
	},
	{
		"RAS-7", "Variance between programs", []Kind{Free}, "SL 4.8",
		"Two programs need not compute the same position from the same expression and the same inputs, unless both declare it " +
			"`invariant`. So a pass that tests for the depth of an earlier pass may lose pixels.",
	},
	{
		"RAS-8", "Points", []Kind{Free, Undefined}, "13.7, 14.4",
		"A point is a square of the nearest size that the driver supports. A driver may discard one whose centre is beyond the sides " +
			"of the view volume. If the program sets the size, a `gl_PointSize` that is unwritten or not above 0 is undefined.",
	},
	{
		"RAS-9", "Lines", []Kind{Free}, "14.5",
		"Without multisampling, a driver need not follow the diamond-exit rule. Each fragment may lie a pixel away from one of that " +
			"rule's, and a line may have one more or fewer, but never two in a column across it. With multisampling a line is a rectangle.",
	},
	{
		"RAS-10", "Point coordinates", []Kind{Undefined}, "SL 7.1.5",
		"`gl_PointCoord` is undefined in a line or a triangle.",
	},
	{
		"RAS-11", "Polygon offset", []Kind{Free}, "14.6.5",
		"The slope may be the length of the depth's gradient or its larger component. The unit of a fixed-point depth buffer is the " +
			"driver's choice, and OpenGL sets no limit: glcheck allows one to four steps. One unit keeps two equal polygons apart.",
	},
	{
		"RAS-12", "Clip distances", []Kind{Undefined}, "13.7; SL 7.1.1",
		"The vertex shader must write every `gl_ClipDistance` that is enabled.",
	},
	{
		"RAS-13", "Dual-source blending", []Kind{Undefined}, "17.3.6.4",
		"A blend factor that takes the second colour is undefined unless the fragment shader writes an output with `index = 1`.",
	},
	{
		"RAS-14", "Attachments of different sizes", []Kind{Undefined}, "9.2",
		"A draw or a clear is defined only in the area that all attachments share. It leaves the rest of a larger one undefined.",
	},
	{
		"RAS-15", "Conditional rendering", []Kind{Free}, "10.9",
		"A command that does not wait for its query may run whatever the result.",
	},
}
