// The main function of a fragment shader that blends into the covered samples
// of the multisample image `canvas`, in primitive order. Include it before any
// declaration, and define shade() and coverage().
//
// Each invocation touches only its own samples, so this is right at any shading
// rate, and triangles that merely share a pixel do not wait for each other.
//
//   BLEND_MODE, CANVAS_FORMAT    as in per_pixel.glsl
//   MASK_WORDS                   as in mask/coverage.glsl
#ifndef INTERLOCK_MODE
#define INTERLOCK_MODE sample_interlock_ordered
#endif

// Without this extension a fragment that is partly hidden blends into all of its samples.
#ifdef GL_ARB_post_depth_coverage
#extension GL_ARB_post_depth_coverage : enable
#endif
#include "interlock.glsl"
#ifdef GL_ARB_post_depth_coverage
layout(post_depth_coverage) in;
#endif

#include "canvas.glsl"
#include "../mask/coverage.glsl"

layout(CANVAS_FORMAT) coherent restrict uniform image2DMS canvas;

// The samples to keep, or ALL_SAMPLES. gl_SampleMask cannot serve: it does not hold back stores.
uvec2 coverage();

void main() {
    vec4 source = shade();
    uvec2 samples = coveredSamples() & coverage();
    if (source.a == 0.0 || samples == NO_SAMPLES) discard;
    ivec2 pixel = ivec2(gl_FragCoord.xy);

    beginInterlock();
    while (samples != NO_SAMPLES) {
        int index = takeSample(samples);
        imageStore(canvas, pixel, index, blend(BLEND_MODE, source, imageLoad(canvas, pixel, index)));
    }
    endInterlock();
}
