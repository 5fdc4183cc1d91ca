// Screen-door transparency: a surface covers a share of the samples, and so
// needs neither blending nor sorting.
#ifndef MASK_SCREEN_DOOR_GLSL
#define MASK_SCREEN_DOOR_GLSL
#include "coverage.glsl"

// A pixel's rank, 0 to 15, in the 4 by 4 ordered dither.
int ditherRank(ivec2 pixel) {
    int diagonal = pixel.x ^ pixel.y;
    return (diagonal & 1) << 3 | (pixel.y & 1) << 2 | (diagonal & 2) | (pixel.y & 2) >> 1;
}

// Dithering gives 16 steps of opacity for each sample. Surfaces with one seed
// use the same samples, so the nearer hides the farther; give each object its own,
// not negative. The complement of a mask fades another surface in as this one fades out.
uvec2 screenDoor(float opacity, ivec2 pixel, int seed) {
    int sixteenths = int(clamp(opacity, 0.0, 1.0) * float(16 * gl_NumSamples) + 0.5);
    return sampleRun(seed, (sixteenths + ditherRank(pixel)) >> 4);
}

#endif
