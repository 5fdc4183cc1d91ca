package rules

var numericRules = []Rule{
	{
		"NUM-1", "Rounding", []Kind{Free}, "SL 4.7.1",
		"Addition, subtraction, multiplication and conversion are correctly rounded. Ambiguous: the direction is not specified, " +
			"so an inexact result may be either neighbour. An integer that is made from an inexact float may be any that legal " +
			"rounding gives.",
	},
	{
		"NUM-2", "Precision of built-in functions", []Kind{Free}, "SL 4.7.1",
		"In units in the last place: division 2.5, for a divisor from 2^-126 to 2^126; `inversesqrt` 2; `exp` 3 + 2 abs(x); " +
			"`log` 3, or 2^-21 absolute from 0.5 to 2. `sqrt`, `pow` and functions that are defined by a formula inherit their " +
			"error. Trigonometric functions have no bound.",
	},
	{
		"NUM-3", "Fusing and reordering", []Kind{Free}, "SL 4.7.1, 4.9, 8.3",
		"A compiler may fuse and reorder operations, unless the result is `precise`, which reaches no further than its " +
			"function. Even then `fma()` has to be consistent, but need not be fused.",
	},
	{
		"NUM-4", "Denormals, NaN and ties", []Kind{Free}, "SL 4.7.1, 8.3, 8.4",
		"A denormal may become 0 at any point. A NaN need not arise or be passed on. `round()` and the `packUnorm` functions " +
			"may break a tie either way.",
	},
	{
		"NUM-5", "Storing to a normalized format", []Kind{Free}, "2.3.5.2, 17.3.8, 8.26",
		"Every write to a normalized format, image stores included, clamps and then takes either neighbouring code. OpenGL " +
			"starts with dither on. Ambiguous: 2.3.5.2 allows a neighbour even for a value that a code holds exactly, while 17.3.8 " +
			"rules that out for the framebuffer's colours.",
	},
	{
		"NUM-6", "Precision of blending", []Kind{Free}, "17.3.6.1; FSI issue 5",
		"Blending need be no more precise than its target, so each layer adds error. Blending in a shader need not give the " +
			"same result as the fixed function.",
	},
	{
		"NUM-7", "Precision of depth", []Kind{Free}, "13.8.1, 15.2.3, 9.2.5",
		"A fixed-point depth is rounded as in NUM-5, and may have more bits than were asked for. Depths that are nearly equal " +
			"may compare either way.",
	},
	{
		"NUM-8", "Undefined integer operations", []Kind{Undefined}, "SL 5.9, 5.4.1, 4.1.3",
		"`%` is undefined with a negative operand or a divisor of 0, and so is converting a negative float to `uint`. Integer " +
			"addition and multiplication wrap, which is defined.",
	},
	{
		"NUM-9", "A NaN that reaches a result", []Kind{Warning}, "SL 4.7.1",
		"A driver need not make a NaN of 0/0 or of infinity minus infinity, nor pass one on (NUM-4). So whatever is computed " +
			"from it, comparisons included, may have any value.",
	},
}
