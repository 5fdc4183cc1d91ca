// Fixed sample patterns, for interleaving several images in one target.
#ifndef MASK_PATTERNS_GLSL
#define MASK_PATTERNS_GLSL
#include "coverage.glsl"

const uvec2 EVEN_SAMPLES = uvec2(0x55555555u);
const uvec2 ODD_SAMPLES = uvec2(0xAAAAAAAAu);

// Half of the samples, and the other half in neighbouring pixels and in the next frame.
uvec2 checkerboardSamples(ivec2 pixel, int frame) {
    return ((pixel.x ^ pixel.y ^ frame) & 1) == 0 ? EVEN_SAMPLES : ODD_SAMPLES;
}

// One of `parts` shares that do not overlap and together make up the pixel.
uvec2 shareOfSamples(int part, int parts) {
    return lowestSamples((part + 1) * gl_NumSamples / parts) & ~lowestSamples(part * gl_NumSamples / parts);
}

#endif
