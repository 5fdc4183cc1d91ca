// Sample masks of up to 64 bits, as two words.
//
//   MASK_WORDS    2 for targets of more than 32 samples; 1 by default, because
//                 gl_SampleMask[1] compiles only where such targets exist
#ifndef MASK_COVERAGE_GLSL
#define MASK_COVERAGE_GLSL

#ifndef MASK_WORDS
#define MASK_WORDS 1
#endif

const uvec2 NO_SAMPLES = uvec2(0u);
const uvec2 ALL_SAMPLES = uvec2(0xFFFFFFFFu);

// The samples that this invocation stands for.
uvec2 coveredSamples() {
#if MASK_WORDS > 1
    return uvec2(gl_SampleMaskIn[0], gl_SampleMaskIn[1]);
#else
    return uvec2(gl_SampleMaskIn[0], 0);
#endif
}

// A shader that uses this must reach it on every path that does not discard. It
// is a macro because a function would count as an assignment even if never called.
#if MASK_WORDS > 1
#define setSampleMask(mask) do { ivec2 words_ = ivec2(mask); gl_SampleMask[0] = words_.x; gl_SampleMask[1] = words_.y; } while (false)
#else
#define setSampleMask(mask) gl_SampleMask[0] = int((mask).x)
#endif

// The samples below `count`, which may be any number.
uvec2 lowestSamples(int count) {
    // Two shifts, because one shift by 32 is undefined.
    ivec2 bits = clamp(count - ivec2(0, 32), 0, 32);
    return ~(ALL_SAMPLES << (bits >> 1) << (bits - (bits >> 1)));
}

// `count` samples from `first` on, wrapping round at gl_NumSamples. Neither is negative.
uvec2 sampleRun(int first, int count) {
    int start = first % gl_NumSamples;
    int end = start + min(count, gl_NumSamples);
    return (lowestSamples(min(end, gl_NumSamples)) & ~lowestSamples(start)) | lowestSamples(end - gl_NumSamples);
}

// Removes the lowest sample from a mask that is not empty, and returns its index.
int takeSample(inout uvec2 mask) {
    int index = mask.x != 0u ? findLSB(mask.x) : 32 + findLSB(mask.y);
    mask &= mask - (mask.x != 0u ? uvec2(1u, 0u) : uvec2(0u, 1u));
    return index;
}

#endif
