package rules

// table is the rule book. docs/rules.md is made from it.
var table = []Rule{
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
		"IL-8", "Where the calls may stand", []Kind{Must}, "FSI 4.4.1.3, 8.13.3",
		"A program does not compile or link if it names two modes, or if a begin or end call stands outside the fragment " +
			"shader's `main`, inside flow control, after a `return`, twice, without its partner or in the wrong order. A `discard` " +
			"before the calls is allowed.",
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

	{
		"MEM-1", "The barrier bit of the reader", []Kind{Undefined}, "7.13.2",
		"What a shader stores may be used only after a `glMemoryBarrier` with the bit of the use: `command` for indirect " +
			"records and counts, `shader_storage` for storage blocks, `shader_image_access` for images, `texture_fetch` for " +
			"samplers, `vertex_attrib_array` for vertices, `element_array` for indices, `uniform` for uniform blocks and " +
			"`atomic_counter` for atomic counters.",
	},
	{
		"MEM-2", "Barrier bits for API commands", []Kind{Undefined}, "7.13.2",
		"The same holds for commands: `buffer_update` to read, map, copy or clear a buffer, `texture_update` to read, upload or " +
			"clear a texture, `framebuffer` to draw to, blit, read or clear an attachment, `pixel_buffer` for pixel transfers and " +
			"`client_mapped_buffer` for a persistent mapping.",
	},
	{
		"MEM-3", "Uploads, and overwriting what was read", []Kind{Must, Undefined}, "7.13.2",
		"Later shaders see an upload or a clear without a barrier. But a shader that overwrites what an earlier command reads " +
			"races with it, unless `shader_storage` or `shader_image_access` lies between them.",
	},
	{
		"MEM-4", "Atomics", []Kind{Must, Free}, "7.13.1, A.1; SL 8.11",
		"An atomic operation is indivisible and returns the old value. The order of atomics is open, and may differ in each " +
			"run. So a compacted list is compared in any order, and what is drawn from it follows the order that the driver " +
			"produced.",
	},
	{
		"MEM-5", "What barrier() orders", []Kind{Must}, "SL 8.16, 8.17",
		"By itself `barrier()` orders accesses to shared variables. For buffers and images it also takes `coherent` and a " +
			"memory barrier.",
	},
	{
		"MEM-6", "Races and barriers in compute shaders", []Kind{Undefined}, "SL 4.3.8, 8.16; 19",
		"It is undefined to read a shared variable that nobody has written, to access data that another invocation writes with " +
			"nothing to order the two, to reach `barrier()` in non-uniform flow, or to wait for another workgroup.",
	},
	{
		"MEM-7", "Out of range", []Kind{Undefined}, "6.4, 7.6.3, 7.8, 11.1.3.12",
		"An access outside an array or a buffer is undefined. A robust context keeps it within the buffer object, but not " +
			"within the bound range. A buffer that is shorter than its block is undefined too, whichever members are used.",
	},
	{
		"MEM-8", "Texels that do not exist", []Kind{Must}, "8.26",
		"Outside an image, loads and atomics give 0 and stores are dropped. Ambiguous: alpha may read 1 if the format has none. " +
			"A sample that does not exist, or a format whose texels are of another size, is undefined. An image is bound with the " +
			"format that the shader declares.",
	},
	{
		"MEM-9", "Extra and missing invocations", []Kind{Free}, "7.13.1, 11.1.3, 15.2",
		"A vertex may be shaded several times, or once for an index that repeats. Any other invocation, fragments included, may " +
			"be added or left out only if no result changes. Inferred: stores count as results.",
	},
	{
		"MEM-10", "Helper invocations", []Kind{Free}, "SL 7.1.5",
		"A driver may run whichever helper invocations it likes. Their stores have no effect, and their atomics return " +
			"undefined values. So the lane that a subgroup elects may be one whose work is lost.",
	},
	{
		"MEM-11", "Aliased restrict variables", []Kind{Undefined}, "SL 4.10",
		"Memory that a stage reaches through a `restrict` variable must not be reached through another variable. glcheck " +
			"reports a word or a texel that both reach, if either changes it.",
	},
	{
		"MEM-12", "Loops that wait", []Kind{Warning}, "7.13.1; SL 7.1.5",
		"OpenGL does not promise that one invocation runs while another waits for it. Most GPUs do go on running a workgroup " +
			"that has started. But a lane that spins can stall the holder of a lock that runs in step with it, and a helper " +
			"invocation may never leave a loop that an atomic's result must end.",
	},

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

	{
		"LANG-1", "A late #extension", []Kind{Undefined}, "SL 3.3",
		"An `#extension` directive must come before any token that is not the preprocessor's. Some drivers refuse a later " +
			"one and others accept it, and neither is blamed.",
	},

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
}
