package rules

var transferRules = []Rule{
	{
		"TR-1", "Mapped memory that is in use", []Kind{Undefined}, "6.3, 4.1",
		"A write through a persistent or unsynchronized mapping waits for nothing. It must not change bytes that an earlier command " +
			"reads or writes, unless the host has waited for a fence that came after that command.",
	},
	{
		"TR-2", "Storage that holds nothing", []Kind{Undefined}, "6.2, 6.5, 8.5, 8.20, 17.4.4",
		"Storage that is allocated without data, or invalidated, is undefined until it is written.",
	},
	{
		"TR-3", "Writes that are not flushed", []Kind{Undefined}, "6.2, 6.3",
		"Unless a mapping is coherent, what the host writes is undefined until a flush covers it. Ambiguous: OpenGL 4.4 named a " +
			"`client_mapped_buffer` barrier in place of the flush, so that counts too.",
	},
	{
		"TR-4", "Overlapping copies", []Kind{Undefined}, "18.3, 9.3.2",
		"A copy or a blit is undefined if its source and its destination overlap in one level and layer of one image.",
	},
	{
		"TR-5", "Generating mipmaps", []Kind{Free}, "8.14.4",
		"Each level is a reduction of the one above, by any filter, and needs no barrier. Inferred: a texel is a weighted mean of " +
			"those that it covers and two more on each side, give or take a step of the format. Layers are filtered apart.",
	},
	{
		"TR-6", "Blits", []Kind{Must, Free}, "18.3.1",
		"A blit writes the pixels whose centres lie in its destination and in the scissor, and ignores the write masks. It may sample " +
			"1/256 of a texel off, and clamp a linear filter to the source's rectangle. Ambiguous: a pixel whose source lies outside " +
			"the image is left alone or gets the edge, and an integer that the target cannot hold may become any.",
	},
	{
		"TR-7", "Copies, uploads and clears", []Kind{Must, Free}, "6.2, 6.6, 8.6, 8.21, 18.2, 18.3.2",
		"These change their range, level, layers and region, and nothing else. A copy moves bits, also between formats of one texel size. " +
			"In a pixel buffer, the bits of a depth texel that no channel fills may be anything.",
	},
}
