package rules

var subgroupRules = []Rule{
	{
		"SG-1", "Subgroup size", []Kind{Free}, "SG.2.1-2.3; ARB_shader_ballot 7.4",
		"A subgroup has any power of two of lanes from 1 to 128, or to 64 with ARB_shader_ballot. Only the basic operations, in " +
			"compute shaders, are sure to be offered.",
	},
	{
		"SG-2", "Which invocation gets which lane", []Kind{Free}, "SGL 3.8, 7.1",
		"The invocations of a workgroup may be dealt to lanes in any way, and a subgroup need not be full. Helper invocations " +
			"take part in subgroup operations.",
	},
	{
		"SG-3", "Inactive lanes", []Kind{Must}, "SGL 8.18",
		"An inactive lane's bit in a ballot is 0. `subgroupElect` and `subgroupBroadcastFirst` choose the active lane with the " +
			"lowest number.",
	},
	{
		"SG-4", "Reading an inactive lane", []Kind{Undefined}, "SGL 8.18",
		"A value that is broadcast or shuffled from a lane that is inactive, or does not exist, is undefined.",
	},
	{
		"SG-5", "Lanes rejoin after a branch", []Kind{Must, Free}, "SL 3.8.2; SGL 3.8",
		"Lanes are together again after a branch that the whole workgroup entered and left. Ambiguous: in other cases, as after " +
			"an early `return`, nothing says when they rejoin, so they may stay apart.",
	},
	{
		"SG-6", "Reductions and scans", []Kind{Free}, "SGL 3.8, 8.18; SG.1.3",
		"A reduction of floats may group its terms in any way. Ambiguous: the GLSL half has scans run from the lowest lane up, " +
			"which is expected, while the API half leaves the order open.",
	},
}
