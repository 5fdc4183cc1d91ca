package rules

var proofRules = []Rule{
	{
		"CHK-1", "A draw that draws nothing", []Kind{Warning}, "glcheck's own",
		"A draw that reaches no sample and stores nothing gives the same result on any driver, so it tests none.",
	},
	{
		"CHK-2", "Nothing is compared", []Kind{Warning}, "glcheck's own",
		"If every resource that a scene writes is marked `ignore`, it passes whatever the driver computes.",
	},
	{
		"CHK-3", "A waiver that matches nothing", []Kind{Warning}, "glcheck's own",
		"A waiver that accepts no finding is stale or misplaced, and could hide a later mistake. Remove it, or correct its rule " +
			"and its place.",
	},
	{
		"CHK-4", "A call that is not run", []Kind{Warning}, "glcheck's own",
		"If the reference cannot run a call of a trace, whatever that call may write is unknown, and so is all that is computed " +
			"from it. Those frames and readbacks are not compared, and those steps are searched only for missing barriers.",
	},
	{
		"CHK-5", "A stale recording", []Kind{Warning}, "glcheck's own",
		"A recording has no answer for a scene that is new or has changed, so that case tests no driver.",
	},
	{
		"CHK-6", "A mode that is declared non-conformant", []Kind{Warning}, "NV_internalformat_sample_query",
		"A driver may offer sample counts for which it reports `GL_CONFORMANT_NV` as false. It promises nothing there, so a " +
			"difference in such a mode is no bug, and the case is `reference-only`.",
	},
	{
		"CHK-7", "Faint differences in a trace", []Kind{Free}, "glcheck's own",
		"If bounding every differing pixel of a part of a trace would take too long, all that are visibly off are judged, and of " +
			"the others the 16 farthest in each frame. The rest are excused. If more than 4,096 pixels of a frame are visibly " +
			"off, 64 of them are judged and the rest are unjudged, with a warning. If even that sample takes over 67 million " +
			"instructions, the passes that it needs whole may have written anything, and if it still does, nothing is bounded.",
	},
	{
		"CHK-8", "A picture's numbers are changed", []Kind{Warning}, "glcheck's own",
		"Without `exact`, an integer image gets a PNG file's values scaled to 0 to 255, and wrapped to its format. If those " +
			"are not the numbers in the file, the scene may not test what was meant.",
	},
}
