// Sample masks of up to 64 bits, as two words.
#ifndef MASK_COVERAGE_GLSL
#define MASK_COVERAGE_GLSL

// The mask with the lowest `count` samples, for a count from 0 to 64.
uvec2 lowestSamples(int count) {
    // A shift by 32 is undefined, so a full word cannot be (1 << 32) - 1.
    return uvec2(bitfieldInsert(0u, ~0u, 0, clamp(count, 0, 32)),
                 bitfieldInsert(0u, ~0u, 0, clamp(count - 32, 0, 32)));
}

#endif
