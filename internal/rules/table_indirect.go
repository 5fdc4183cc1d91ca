package rules

var indirectRules = []Rule{
	{
		"IC-1", "How many records are drawn", []Kind{Must}, "10.4",
		"`drawcount` is an offset in bytes into the parameter buffer. The number stored there or `maxdrawcount`, whichever is " +
			"less, is how many records are drawn, in order. A stride of 0 stands for 16 bytes with arrays and 20 with elements.",
	},
	{
		"IC-2", "Invalid values", []Kind{Must}, "10.4, 2.3.1",
		"`GL_INVALID_VALUE` is raised if `indirect`, `drawcount` or `stride` is not a multiple of 4, or if `stride` or " +
			"`maxdrawcount` is negative. Inferred for a negative `maxdrawcount` with arrays, whose prototype misprints `sizei` as " +
			"`intptr`.",
	},
	{
		"IC-3", "Invalid operations", []Kind{Must}, "10.4, 2.3.1",
		"`GL_INVALID_OPERATION` is raised, and nothing is drawn, if the parameter buffer, the indirect buffer, the element " +
			"buffer or the vertex array is missing, or if the count or the records lie past the end of their buffer.",
	},
	{
		"IC-4", "Room for the count but not the maximum", []Kind{Free}, "10.4",
		"Ambiguous: if the indirect buffer has room for the stored count of records but not for `maxdrawcount`, the driver may " +
			"draw or raise `GL_INVALID_OPERATION`. The Khronos conformance tests expect the error.",
	},
	{
		"IC-5", "Drawing nothing", []Kind{Must}, "10.4",
		"A record with no vertices or no instances draws nothing and raises no error. Inferred: nor does a stored count of 0. " +
			"Ambiguous: a `maxdrawcount` of 0 may raise the `GL_INVALID_VALUE` that a draw count below 1 gets elsewhere, or no " +
			"error.",
	},
	{
		"IC-6", "Negative counts and vertex numbers", []Kind{Undefined}, "10.4",
		"The stored count is signed, and no rule covers one of 2^31 or more. Nor is a vertex number defined once the base " +
			"vertex makes it negative.",
	},
	{
		"IC-7", "Draw parameters", []Kind{Must}, "10.4, 11.1.3.9",
		"`gl_DrawID` is the index of the record, and empty records count. `gl_BaseInstance` and `gl_BaseVertex` are the " +
			"record's; with arrays `gl_BaseVertex` is 0.",
	},
	{
		"IC-8", "Vertex and instance numbers", []Kind{Must}, "10.4",
		"`gl_VertexID` has `first` or `baseVertex` added, but `gl_InstanceID` does not have `baseInstance` added. An instanced " +
			"attribute is read at the instance divided by the divisor, rounded down, plus `baseInstance`.",
	},
	{
		"IC-9", "Conditional rendering", []Kind{Must, Free}, "10.9, 2.4",
		"While a condition has failed, draws, dispatches, blits and framebuffer clears are dropped. The `NO_WAIT` modes may run " +
			"them all the same, and the `BY_REGION` modes may drop parts.",
	},
	{
		"IC-10", "Where gl_PrimitiveID restarts", []Kind{Free}, "15.2.2, 10.4",
		"Ambiguous: `gl_PrimitiveID` is expected to start again with each instance and each sub-draw, as the loops of 10.4 " +
			"imply, but may count through a whole call.",
	},
	{
		"IC-11", "An indirect dispatch past the limit", []Kind{Undefined}, "19",
		"If a count that an indirect dispatch takes from its buffer is above `GL_MAX_COMPUTE_WORK_GROUP_COUNT`, no error is " +
			"raised and the results are undefined. OpenGL promises 65,535 along each axis, which is the limit when there is no driver.",
	},
}
