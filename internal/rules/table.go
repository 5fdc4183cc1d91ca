package rules

// table is the rule book, in the order of docs/rules.md.
var table = []Rule{
	{
		"IL-1", []Kind{Must}, "FSI 8.13.3",
		"Overlapping fragments never share the section. Overlap: same pixel (pixel modes), a common covered sample (sample modes).",
	},
	{
		"IL-2", []Kind{Must}, "FSI 4.4.1.3, 8.13.3",
		"Ordered modes follow command order, then primitive order. The default is pixel_interlock_ordered.",
	},
	{
		"IL-3", []Kind{Free}, "FSI 8.13.3",
		"Unordered modes, and triangles of one patch: any serial order, chosen per pixel.",
	},
	{
		"IL-4", []Kind{Must}, "10.4",
		"Instances and sub-draws run in index order. Inferred: FSI names neither; core defines both as loops of draws.",
	},
	{
		"IL-5", []Kind{Must}, "FSI 8.13.3; 7.13.2, A.3",
		"Coherent section-to-section access needs no glMemoryBarrier between draws. Inferred: FSI orders across commands, yet core demands a barrier between passes. Other consumers need MEM-1.",
	},
	{
		"IL-6", []Kind{Undefined}, "FSI 8.13.3, issue 6",
		"Non-atomic access to data that another fragment invocation writes, with no barrier between them, is a race when the variable is not `coherent`, the access is outside the section, or the data is shared across pixels (or across disjoint samples in a sample mode).",
	},
	{
		"IL-7", []Kind{Undefined}, "FSI 8.13.3, issue 1",
		"Invocations of one fragment do not exclude each other. Given SM-8, non-atomic per-pixel data under MSAA can race even in pixel modes; keep data per sample.",
	},
	{
		"IL-8", []Kind{Must}, "FSI 4.4.1.3, 8.13.3",
		"Compile or link fails for: two modes; a call outside fragment main, in flow control, after return, repeated, unpaired or reversed. After discard is legal.",
	},
	{
		"IL-9", []Kind{Must}, "SL 6.4",
		"Discard keeps earlier stores and ends the invocation. Inferred: it also frees the lock.",
	},
	{
		"IL-10", []Kind{Must}, "FSI issue 5; 7.13.1",
		"Late depth and stencil tests, gl_SampleMask and alpha-to-coverage never block shader stores. With early_fragment_tests a wholly rejected fragment stores nothing.",
	},
	{
		"IL-11", []Kind{Must}, "FSI 8.13.3",
		"On a single-sample target or with MULTISAMPLE off, sample modes act as pixel modes.",
	},
	{
		"IL-12", []Kind{Must}, "NV 8.13.3; INTEL 8.17",
		"NV matches ARB. INTEL ordering has no end call and may sit in branches.",
	},

	{
		"SM-1", []Kind{Must}, "14.9, 15.2.3, 17.3",
		"Order: scissor, glSampleCoverage, glSampleMaski, early tests if asked, shader and its mask, alpha-to-coverage, alpha-to-one, stencil, depth, query, blend. 14.9.3 still lists the shader mask (moved: I.3).",
	},
	{
		"SM-2", []Kind{Must}, "14.9.3, 15.2.3",
		"All masks AND. Shader bits for another invocation's samples are ignored. No static assignment, no effect.",
	},
	{
		"SM-3", []Kind{Undefined}, "SL 7.1.5",
		"gl_SampleMask is statically assigned but a surviving path skips the write.",
	},
	{
		"SM-4", []Kind{Must}, "14.3.1, 14.9.3, 15.2.2, 17.3.1",
		"Single-sample target or MULTISAMPLE off: API masks and both alpha steps are skipped; gl_SampleMaskIn is 1, gl_SampleID 0, gl_SamplePosition (0.5,0.5). Off on MSAA gives full coverage.",
	},
	{
		"SM-5", []Kind{Must}, "14.9.3, 15.2.3; ARB_sample_shading 4.1.3",
		"gl_SampleMask is ignored on a single-sample target. Inferred: 15.2.3 makes no exception, but 14.9.3 and ARB_sample_shading do, and Khronos conformance tests expect it. Ambiguous on MSAA with MULTISAMPLE off: ignored (expected) or applied.",
	},
	{
		"SM-6", []Kind{Must}, "14.9.4",
		"Early tests update depth, stencil and queries before shading; gl_FragDepth is ignored. Ambiguous for samples later masked or discarded: both \"will\" (expected) and \"may\" update.",
	},
	{
		"SM-7", []Kind{Must}, "15.2.2",
		"gl_SampleMaskIn is coverage after API masks, before depth. Per-sample: own bit only. Partial shading: each covered bit in exactly one invocation, any grouping.",
	},
	{
		"SM-8", []Kind{Must, Free}, "7.13.1, 15.2.2; SL 7.1.5",
		"Invocations per fragment: exactly 1 on a single-sample target; otherwise any of 1 to N (covered samples), even with sample shading off. Exactly N given `sample` inputs or static use of gl_SampleID or gl_SamplePosition.",
	},
	{
		"SM-9", []Kind{Must}, "14.3.1.1, 7.13.1",
		"Sample shading gives at least max(ceil(fraction×SAMPLES),1). Ambiguous on partly covered pixels, where that can exceed N: accept 1 to N (N at fraction 1).",
	},
	{
		"SM-10", []Kind{Must}, "ARB_post_depth_coverage 15.1, 15.2.2; EXT 4.4.1.3",
		"post_depth_coverage drops early-test failures from gl_SampleMaskIn; centroid stays put. ARB implies early tests; EXT fails to link without them.",
	},
	{
		"SM-11", []Kind{Free}, "14.9.3, 17.3.1, A.1",
		"glSampleCoverage and alpha-to-coverage: any repeatable pattern, may vary per pixel; invert complements. Ambiguous: proportionality is only an intent; check just 0 (none) and 1 (all).",
	},
	{
		"SM-12", []Kind{Must}, "15.2.3, 17.3.1",
		"Writing gl_SampleMask does not turn alpha-to-coverage off. That reads output 0's alpha before alpha-to-one replaces it.",
	},
	{
		"SM-13", []Kind{Must}, "17.3.1, 17.3.6",
		"Integer draw buffer 0 skips both alpha steps, not the masks. Integer targets never blend.",
	},
	{
		"SM-14", []Kind{Free}, "SL 4.5, 7.1.5",
		"Under MSAA, plain inputs and gl_FragCoord: anywhere in the pixel; centroid: anywhere in both pixel and primitive. `sample` inputs: at the sample.",
	},
	{
		"SM-15", []Kind{Free}, "14.3.1, 8.8",
		"SAMPLE_POSITION (0..1, y up) gives shading locations only. Coverage points cannot be queried and may differ in place and number, even leave the pixel. Unless fixed, locations may vary per pixel. Ambiguous: 15.1 equates the two sets; origin flips are unaddressed. Measure coverage on the device.",
	},
	{
		"SM-16", []Kind{Free}, "8.8, 9.2.3.1, 9.2.4, 9.2.5, 22.3, 8.26",
		"Sample counts may round up to the next supported one: read SAMPLES back. Asking for 1 is still multisample. The maximum may be as low as 1 (integer formats, textures) or 0 (images).",
	},
	{
		"SM-17", []Kind{Free}, "18.3.1",
		"Resolve: colour by any method; integer and stencil any one sample; depth between min and max. Diff samples instead.",
	},
	{
		"SM-18", []Kind{Free}, "17.3.5",
		"SAMPLES_PASSED adds the surviving samples, or SAMPLES per surviving fragment. Conservative queries may be falsely true.",
	},
	{
		"SM-19", []Kind{Free, Must}, "17.3.10",
		"MULTISAMPLE off on MSAA: depth and stencil tested per sample or on one central sample. Either way, a fragment that passes everywhere writes every sample.",
	},
	{
		"SM-20", []Kind{Must}, "14.3.1, 15.2.2; SL 4.5, 7.1.5",
		"gl_SamplePosition and SAMPLE_POSITION agree with where `sample` inputs are evaluated. Inferred, for a framebuffer object with the default origin.",
	},

	{
		"IC-1", []Kind{Must}, "10.4",
		"drawcount is a byte offset into PARAMETER_BUFFER. min(stored, maxdrawcount) records draw, in order. Stride 0 means 16 bytes (arrays) or 20 (elements).",
	},
	{
		"IC-2", []Kind{Must}, "10.4, 2.3.1",
		"INVALID_VALUE: indirect, drawcount or stride not a multiple of 4; negative stride or maxdrawcount (arrays: Inferred, its prototype misprints sizei as intptr).",
	},
	{
		"IC-3", []Kind{Must}, "10.4, 2.3.1",
		"INVALID_OPERATION: no parameter, indirect, element buffer or VAO; count or records past the end. Nothing draws.",
	},
	{
		"IC-4", []Kind{Free}, "10.4",
		"Ambiguous: the indirect buffer holds the stored count of records but not maxdrawcount. INVALID_OPERATION (expected, as in Khronos conformance tests) or a normal draw.",
	},
	{
		"IC-5", []Kind{Must}, "10.4",
		"A stored count of 0 draws nothing, without error (Inferred); so does a record with 0 vertices or instances. Ambiguous: maxdrawcount 0 may inherit the INVALID_VALUE for a non-positive draw count; accept that or no error.",
	},
	{
		"IC-6", []Kind{Undefined}, "10.4",
		"Stored count of 2^31 or more (it is signed; no rule given); negative vertex id.",
	},
	{
		"IC-7", []Kind{Must}, "10.4, 11.1.3.9",
		"gl_DrawID is the record index, empty records included. gl_BaseInstance and gl_BaseVertex echo the record; gl_BaseVertex is 0 for arrays.",
	},
	{
		"IC-8", []Kind{Must}, "10.4",
		"gl_VertexID includes first or baseVertex; gl_InstanceID excludes baseInstance. Instanced attributes use floor(instance/divisor)+baseInstance.",
	},
	{
		"IC-9", []Kind{Must, Free}, "10.9, 2.4",
		"A failed condition drops draws, dispatches, blits and framebuffer clears. NO_WAIT may run them anyway; BY_REGION may drop regions.",
	},
	{
		"IC-10", []Kind{Free}, "15.2.2, 10.4",
		"Ambiguous: gl_PrimitiveID restarts per instance and sub-draw (expected from the loops of 10.4) or per API call.",
	},

	{
		"MEM-1", []Kind{Undefined}, "7.13.2",
		"Consuming shader stores without the glMemoryBarrier bit of the consumer. Indirect records and parameter buffer: COMMAND. SSBO: SHADER_STORAGE. Image: SHADER_IMAGE_ACCESS. Sampler: TEXTURE_FETCH. Vertices: VERTEX_ATTRIB_ARRAY. Indices: ELEMENT_ARRAY. UBO: UNIFORM. Atomic counter: ATOMIC_COUNTER.",
	},
	{
		"MEM-2", []Kind{Undefined}, "7.13.2",
		"Likewise buffer read, map, copy, clear: BUFFER_UPDATE. Texture read, upload, clear: TEXTURE_UPDATE. Attachment read, blit, draw, clear: FRAMEBUFFER. PBO: PIXEL_BUFFER. Persistent map: CLIENT_MAPPED_BUFFER.",
	},
	{
		"MEM-3", []Kind{Must, Undefined}, "7.13.2",
		"API uploads and clears reach later shaders with no barrier. A shader that overwrites data an earlier command reads races without SHADER_STORAGE or SHADER_IMAGE_ACCESS.",
	},
	{
		"MEM-4", []Kind{Must, Free}, "7.13.1, A.1; SL 8.11",
		"Atomics are indivisible and return the old value; their order is open and may change per run. Compare compacted output as a multiset; later draws follow the observed order.",
	},
	{
		"MEM-5", []Kind{Must}, "SL 8.16, 8.17",
		"barrier() alone orders shared variables; buffers and images also need `coherent` and a memory barrier.",
	},
	{
		"MEM-6", []Kind{Undefined}, "SL 4.3.8, 8.16; 19",
		"Unwritten shared reads, races, barrier() in non-uniform flow, waiting on another workgroup.",
	},
	{
		"MEM-7", []Kind{Undefined}, "6.4, 11.1.3.12",
		"Out-of-range buffer or array access. Robust contexts only confine it to the buffer object, not the bound range.",
	},
	{
		"MEM-8", []Kind{Must}, "8.26",
		"Missing texel: loads and atomics give 0, stores vanish. Ambiguous: absent alpha may read 1. Bad sample index or format is undefined.",
	},
	{
		"MEM-9", []Kind{Free}, "7.13.1, 11.1.3, 15.2",
		"Vertex shaders may rerun, or run once for a repeated index. Other skips and extras (fragments too) must leave results unchanged; Inferred: stores are results.",
	},
	{
		"MEM-10", []Kind{Free}, "SL 7.1.5",
		"Any set of helper invocations may run. They write nothing; their atomics return undefined values.",
	},

	{
		"SG-1", []Kind{Free}, "SG.2.1-2.3; ARB_shader_ballot 7.4",
		"Size: a power of two, 1 to 128 (ARB ballot: up to 64). Only basic operations in compute are assured.",
	},
	{
		"SG-2", []Kind{Free}, "SGL 3.8, 7.1",
		"Any invocation-to-lane mapping within a workgroup; full subgroups are not promised. Helpers take part.",
	},
	{
		"SG-3", []Kind{Must}, "SGL 8.18",
		"Inactive lanes ballot 0. Elect and BroadcastFirst pick the lowest active lane.",
	},
	{
		"SG-4", []Kind{Undefined}, "SGL 8.18",
		"Value read from an inactive or absent lane.",
	},
	{
		"SG-5", []Kind{Must, Free}, "SL 3.8.2; SGL 3.8",
		"Lanes must rejoin after a branch the whole workgroup entered and left. Ambiguous otherwise (as after an early return): SGL never says when; allow splits.",
	},
	{
		"SG-6", []Kind{Free}, "SGL 3.8, 8.18; SG.1.3",
		"Float reductions associate freely. Ambiguous: scan order is ascending (expected) in SGL, open in SG.",
	},

	{
		"RAS-1", []Kind{Free}, "Table 23.53",
		"SUBPIXEL_BITS is 4 or more; snapping is unspecified. Near an edge accept either outcome.",
	},
	{
		"RAS-2", []Kind{Must}, "14.6.1, 14.6.6",
		"A sample on an edge with identical endpoints goes to exactly one of the two triangles, either one. No top-left rule exists.",
	},
	{
		"RAS-3", []Kind{Must, Free}, "13.7, 14.6.1",
		"Nothing outside the clip volume is drawn. Clipping may add vertices and triangulate any way; inputs of a clipped polygon need only be convex mixes of its vertex values.",
	},
	{
		"RAS-4", []Kind{Must}, "14.6.1, 2.3.4.1",
		"Single-sample inputs: pixel centre, perspective-correct; depth linear. Ambiguous: about 1e-5 per operation, no total bound; tolerances are project policy.",
	},
	{
		"RAS-5", []Kind{Must}, "13.6",
		"Flat inputs come from the provoking vertex, by default the last.",
	},
	{
		"RAS-6", []Kind{Must}, "A.1, A.3",
		"Identical commands and state repeat bit for bit on one context, except where shader side effects reach.",
	},

	{
		"NUM-1", []Kind{Free}, "SL 4.7.1",
		"Add, subtract, multiply, convert: correctly rounded. Ambiguous: the mode is open, so accept both neighbours of an inexact result.",
	},
	{
		"NUM-2", []Kind{Free}, "SL 4.7.1",
		"ULP: divide 2.5 (divisor 2^-126..2^126), inversesqrt 2, exp 3+2·abs(x), log 3 (absolute 2^-21 on 0.5..2). sqrt, pow and formula built-ins inherit. Trigonometry is unbounded.",
	},
	{
		"NUM-3", []Kind{Free}, "SL 4.7.1, 4.9, 8.3",
		"Fusing and reordering are allowed unless `precise`, which reaches only within one function. Even then fma() need only be consistent, not fused.",
	},
	{
		"NUM-4", []Kind{Free}, "SL 4.7.1, 8.3, 8.4",
		"Denormals may flush at any step; NaN need not arise or spread; round() and packUnorm ties go either way.",
	},
	{
		"NUM-5", []Kind{Free}, "2.3.5.2, 17.3.8, 8.26",
		"Float to unorm: clamp, then either adjacent code, on every write (image stores too). Dither starts enabled. Ambiguous: 2.3.5.2 admits a neighbour even for an exact value; 17.3.8 forbids that for framebuffer colour.",
	},
	{
		"NUM-6", []Kind{Free}, "17.3.6.1; FSI issue 5",
		"Blending need only match the target's precision; error accumulates per layer. Shader blending need not match it.",
	},
	{
		"NUM-7", []Kind{Free}, "13.8.1, 15.2.3, 9.2.5",
		"Fixed-point depth rounds as NUM-5 and may have extra bits; near-equal depths compare either way.",
	},
	{
		"NUM-8", []Kind{Undefined}, "SL 5.9, 5.4.1, 4.1.3",
		"% with a negative operand or zero divisor; negative float to uint. (Integer add and multiply wrap.)",
	},

	{
		"VAL-1", []Kind{Undefined}, "SL 5.8, 7.1.5",
		"A local, output or varying read before it is written; gl_FragDepth statically assigned but skipped on a path.",
	},
	{
		"VAL-2", []Kind{Undefined}, "SL 5.9",
		"A shift by a negative amount or by 32 or more; integer division by zero.",
	},
	{
		"VAL-3", []Kind{Undefined}, "SL 8.1-8.3, 8.8",
		"A built-in outside its domain, such as sqrt or pow of a negative, or clamp with its bounds reversed.",
	},
	{
		"VAL-4", []Kind{Undefined}, "SL 8.9, 8.14.1",
		"Derivatives, explicit or implied by sampling, in non-uniform flow.",
	},
	{
		"VAL-5", []Kind{Undefined}, "9.3.1",
		"Sampling an image that the same draw renders to.",
	},
}
