package rules

var memoryRules = []Rule{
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
}
