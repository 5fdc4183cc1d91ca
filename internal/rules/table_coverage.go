package rules

var coverageRules = []Rule{
	{
		"SM-1", "The order of the fragment operations", []Kind{Must}, "14.9, 15.2.3, 17.3",
		"A fragment meets, in turn: the scissor, `glSampleCoverage`, `glSampleMaski`, the early tests if the shader asks for " +
			"them, the shader and its mask, alpha-to-coverage, alpha-to-one, stencil, depth, the occlusion query and blending. " +
			"Section 14.9.3 still lists the shader's mask, which appendix I.3 says has moved.",
	},
	{
		"SM-2", "Masks only remove samples", []Kind{Must}, "14.9.3, 15.2.3",
		"A sample survives if every mask keeps it. An invocation's mask has no say over another invocation's samples, and a " +
			"shader that never assigns `gl_SampleMask` masks nothing.",
	},
	{
		"SM-3", "A mask left unwritten", []Kind{Undefined}, "SL 7.1.5",
		"If a shader assigns `gl_SampleMask` anywhere, every path that does not discard must assign it. Start `main` with a " +
			"default.",
	},
	{
		"SM-4", "Without multisampling", []Kind{Must}, "14.3.1, 14.9.3, 15.2.2, 17.3.1",
		"With a single-sample target, or with multisampling off, the API's masks, alpha-to-coverage and alpha-to-one do " +
			"nothing. `gl_SampleMaskIn` is 1, `gl_SampleID` 0 and `gl_SamplePosition` (0.5, 0.5). On a multisample target, such a " +
			"fragment covers every sample.",
	},
	{
		"SM-5", "The shader's mask without multisampling", []Kind{Must}, "14.9.3, 15.2.3; ARB_sample_shading 4.1.3",
		"A single-sample target ignores `gl_SampleMask`. Inferred: 15.2.3 has no such exception, but 14.9.3 and " +
			"ARB_sample_shading have, and the Khronos conformance tests expect it. Ambiguous: a multisample target with " +
			"multisampling off is expected to ignore it too, but may apply it.",
	},
	{
		"SM-6", "Early tests write before shading", []Kind{Must}, "14.9.4",
		"Early tests update depth, stencil and queries before the shader runs, and `gl_FragDepth` has no effect. Ambiguous: of " +
			"samples that the shader then masks or discards, the text says both that they will be updated, which is expected, and " +
			"that they may be.",
	},
	{
		"SM-7", "The input mask", []Kind{Must}, "15.2.2",
		"`gl_SampleMaskIn` is the coverage after the API's masks and before the depth test. A per-sample invocation sees its " +
			"own bit alone. However samples are grouped, each covered one appears in exactly one invocation.",
	},
	{
		"SM-8", "Invocations for each fragment", []Kind{Must, Free}, "7.13.1, 15.2.2; SL 7.1.5",
		"On a single-sample target a fragment is shaded exactly once. On a multisample target it is shaded once for each " +
			"covered sample if the shader has a `sample` input or mentions `gl_SampleID` or `gl_SamplePosition`. Otherwise any " +
			"number from one up to that is allowed, even with sample shading off.",
	},
	{
		"SM-9", "The least that sample shading gives", []Kind{Must}, "14.3.1.1, 7.13.1",
		"With sample shading on, a pixel gets at least the fraction times its samples in invocations, rounded up, and at least " +
			"one. Ambiguous: a partly covered pixel may have fewer samples than that, so there any number is accepted, except that " +
			"a fraction of 1 means one for each covered sample.",
	},
	{
		"SM-10", "Post-depth coverage", []Kind{Must}, "ARB_post_depth_coverage 15.1, 15.2.2; EXT 4.4.1.3",
		"Under `post_depth_coverage`, `gl_SampleMaskIn` leaves out the samples that failed the early tests, and the centroid " +
			"does not move. The ARB form turns early tests on; the EXT form does not link unless the shader does.",
	},
	{
		"SM-11", "Coverage from a fraction", []Kind{Free}, "14.9.3, 17.3.1, A.1",
		"`glSampleCoverage` and alpha-to-coverage may use any repeatable pattern, and another in each pixel. Inverting gives " +
			"the complement. Ambiguous: proportionality is only an intention, so all that is certain is that 0 keeps no sample and " +
			"1 keeps all.",
	},
	{
		"SM-12", "Alpha-to-coverage beside a mask", []Kind{Must}, "15.2.3, 17.3.1",
		"Alpha-to-coverage stays on when the shader writes `gl_SampleMask`. It uses the alpha of output 0 as it is before " +
			"alpha-to-one. Ambiguous: alpha-to-one replaces \"each alpha value\", but the section speaks of output 0 only, so the " +
			"other outputs may keep theirs. For an integer target it names no value: 1 and the bits of 1.0 are both in use.",
	},
	{
		"SM-13", "Integer targets", []Kind{Must}, "17.3.1, 17.3.6",
		"If draw buffer 0 has an integer format, alpha-to-coverage and alpha-to-one are skipped, while masks still apply. No " +
			"integer target is blended.",
	},
	{
		"SM-14", "Where inputs are evaluated", []Kind{Free}, "SL 4.5, 7.1.5",
		"With multisampling, `gl_FragCoord` and plain inputs may be evaluated anywhere in the pixel, and `centroid` inputs " +
			"anywhere in the covered part of it. `sample` inputs are evaluated at their sample.",
	},
	{
		"SM-15", "Sample positions", []Kind{Free}, "14.3.1, 8.8",
		"`GL_SAMPLE_POSITION` tells where samples are shaded, from 0 to 1 with y up. Where they are tested for coverage cannot " +
			"be queried: those points may differ in place and number, and lie outside the pixel. Unless locations are fixed, they " +
			"may vary by pixel. Ambiguous: 15.1 treats the two sets as one, and nothing covers a flipped origin. glcheck measures " +
			"coverage on the device.",
	},
	{
		"SM-16", "Sample counts round up", []Kind{Free}, "8.8, 9.2.3.1, 9.2.4, 9.2.5, 22.3, 8.26",
		"A driver may give more samples than were asked for, so read `GL_SAMPLES` back. A request for 1 still makes a " +
			"multisample image. The most on offer may be 1 for textures and integer formats, and 0 for image units.",
	},
	{
		"SM-17", "Resolving", []Kind{Free}, "18.3.1",
		"A resolve may combine colours by any method. Integers and stencil come from any one sample, and depth lies between the " +
			"least and the greatest. To be exact, compare the samples.",
	},
	{
		"SM-18", "Counting samples", []Kind{Free}, "17.3.5",
		"`GL_SAMPLES_PASSED` may count the samples that survive, or all samples of each fragment that survives. A conservative " +
			"query may report a pass where there was none.",
	},
	{
		"SM-19", "Depth with multisampling off", []Kind{Free, Must}, "17.3.10",
		"On a multisample target with multisampling off, depth and stencil may be tested at each sample or at one central " +
			"sample. By either method, a fragment that passes everywhere writes all samples.",
	},
	{
		"SM-20", "Positions agree with inputs", []Kind{Must}, "14.3.1, 15.2.2; SL 4.5, 7.1.5",
		"`sample` inputs are evaluated where `gl_SamplePosition` and `GL_SAMPLE_POSITION` say. Inferred, for a framebuffer " +
			"object with the default origin.",
	},
}
