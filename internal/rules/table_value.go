package rules

var valueRules = []Rule{
	{
		"VAL-1", "Reading what was never written", []Kind{Undefined}, "SL 5.8, 6.1.1, 7.1.5; 10.2.1",
		"A local variable, an output or a varying is undefined until it is written. So is `gl_FragDepth` on a path that skips " +
			"it, in a shader that assigns it anywhere. So are an `out` parameter, and an integer vertex input that no attribute feeds.",
	},
	{
		"VAL-2", "Shifts and division", []Kind{Undefined}, "SL 5.9",
		"The result of a shift by a negative amount or by 32 or more is undefined, and so is that of an integer division by 0.",
	},
	{
		"VAL-3", "Arguments outside a function's domain", []Kind{Undefined}, "SL 8.1-8.3, 8.8",
		"A built-in function gives an undefined result outside its domain: `sqrt` or `pow` of a negative number, say, or " +
			"`clamp` with its bounds the wrong way round.",
	},
	{
		"VAL-4", "Derivatives in non-uniform flow", []Kind{Undefined}, "SL 8.9, 8.14.1",
		"Derivatives are undefined in non-uniform flow. That includes those that sampling takes to choose a mip level.",
	},
	{
		"VAL-5", "Feedback loops", []Kind{Undefined}, "9.3.1",
		"While an image stays attached, shaders must not read the texels that are rendered, in that draw or in another with no " +
			"texture barrier between. Other texels may be read, and a fragment may read its own if nothing else writes it.",
	},
	{
		"VAL-6", "Indices into resources", []Kind{Undefined}, "SL 3.8.2, 4.1.7, 4.3.9",
		"An index into an array of samplers, images or blocks must be dynamically uniform: the same throughout a workgroup, " +
			"or throughout a draw with all its instances. Each record of a multi-draw is a draw of its own.",
	},
}
