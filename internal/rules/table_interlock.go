package rules

var interlockRules = []Rule{
	{
		"IL-1", "One fragment at a time", []Kind{Must}, "FSI 8.13.3",
		"Two overlapping fragments are never inside the critical section together. In the pixel modes, fragments overlap if " +
			"they lie in one pixel. In the sample modes they must also cover a common sample.",
	},
	{
		"IL-2", "Ordered modes keep API order", []Kind{Must}, "FSI 4.4.1.3, 8.13.3",
		"In an ordered mode, overlapping fragments enter the section in the order of their commands, and within a command in " +
			"the order of their primitives. A shader that names no mode gets `pixel_interlock_ordered`.",
	},
	{
		"IL-3", "Unordered modes promise no order", []Kind{Free}, "FSI 8.13.3",
		"In an unordered mode fragments take turns in any order, and each pixel may have its own. So do the triangles of one " +
			"patch in every mode.",
	},
	{
		"IL-4", "Instances and sub-draws are ordered", []Kind{Must}, "10.4",
		"Instances, and the draws of a multi-draw, enter the section by rising index. Inferred: the extension mentions neither, " +
			"but the core defines both as loops of draws.",
	},
	{
		"IL-5", "The lock spans draws", []Kind{Must}, "FSI 8.13.3; 7.13.2, A.3",
		"What a section stores to `coherent` memory, the section of a later draw sees without a `glMemoryBarrier`. Any other " +
			"reader needs its barrier bit (MEM-1). Inferred: the extension orders sections across commands, although the core asks " +
			"for a barrier between passes.",
	},
	{
		"IL-6", "What the lock does not protect", []Kind{Undefined}, "FSI 8.13.3, issue 6",
		"Unless a barrier lies between them, a plain access races with another fragment's write to the same data if the " +
			"variable is not `coherent`, if either access is outside the section, or if the two fragments do not overlap: they lie " +
			"in different pixels, or in a sample mode share no sample.",
	},
	{
		"IL-7", "A fragment does not lock itself out", []Kind{Undefined}, "FSI 8.13.3, issue 1",
		"The invocations of one fragment may be in the section together. A driver may shade a multisampled fragment sample by " +
			"sample unasked (SM-8), so plain per-pixel data can race even in a pixel mode. Keep such data per sample.",
	},
	{
		"IL-8", "One begin, then one end", []Kind{Must}, "FSI 4.4.1.3, 8.13.3",
		"A program does not compile or link if it names two modes, or if its `main` has a begin or end call twice, without " +
			"its partner or in the wrong order. A `discard` before the calls is allowed.",
	},
	{
		"IL-9", "Discard inside the section", []Kind{Must}, "SL 6.4",
		"`discard` ends the invocation, and what it has stored stays stored. Inferred: it also releases the lock.",
	},
	{
		"IL-10", "Late tests do not undo stores", []Kind{Must}, "FSI issue 5; 7.13.1",
		"A shader's stores happen whatever `gl_SampleMask`, alpha-to-coverage and late depth and stencil tests decide. Under " +
			"`early_fragment_tests`, a fragment with no surviving sample stores nothing.",
	},
	{
		"IL-11", "Sample modes without samples", []Kind{Must}, "FSI 8.13.3",
		"With a single-sample target, or with multisampling off, a sample mode behaves as the matching pixel mode.",
	},
	{
		"IL-12", "The NV and INTEL forms", []Kind{Must}, "NV 8.13.3; INTEL 8.17",
		"The NV extension behaves as the ARB one. The INTEL call has no counterpart that ends the section, and may stand in a " +
			"branch.",
	},
	{
		"IL-13", "Outputs keep their order", []Kind{Must}, "FSI issue 4; 7.13.1",
		"In every mode, the unordered ones too, a shader's outputs are stored or blended into the framebuffer in primitive order.",
	},
	{
		"IL-14", "Where the calls may stand", []Kind{Undefined, Free}, "FSI 8.13.3; SL 1.3",
		"A begin or end call may stand only in the fragment shader's `main`, outside flow control and before any `return`. " +
			"The extension names no error for these places, so a driver may reject the program or link it.",
	},
}
