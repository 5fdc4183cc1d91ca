// The main function of a fragment shader for order-independent transparency on
// a single-sample target. Include it before any declaration, and define shade().
//
// Each pixel keeps its K nearest fragments, sorted, in the K layers of two array
// images. A fragment that falls off the far end is blended into `canvas` at once,
// so the result is exact for up to K + 1 fragments and degrades gently past that.
// Before a frame, clear layerDepths to 1 and layerColors to 0. After it, and a
// GL_SHADER_IMAGE_ACCESS_BARRIER_BIT, run kbuffer_resolve.comp.
//
//   KBUFFER_LAYERS    K; 4 by default
//   CANVAS_FORMAT     rgba8 by default
#include "interlock.glsl"
#include "canvas.glsl"

#ifndef KBUFFER_LAYERS
#define KBUFFER_LAYERS 4
#endif

layout(r32f) coherent restrict uniform image2DArray layerDepths;
layout(rgba16f) coherent restrict uniform image2DArray layerColors;
layout(CANVAS_FORMAT) coherent restrict uniform image2D canvas;

void main() {
    vec4 color = shade();
    if (color.a == 0.0) discard;
    float depth = gl_FragCoord.z;
    ivec2 pixel = ivec2(gl_FragCoord.xy);

    beginInterlock();
    bool placed = false; // from then on, every layer moves back by one
    for (int layer = 0; layer < KBUFFER_LAYERS && color.a > 0.0; layer++) {
        ivec3 place = ivec3(pixel, layer);
        float heldDepth = imageLoad(layerDepths, place).x;
        placed = placed || depth <= heldDepth;
        if (placed) {
            vec4 heldColor = imageLoad(layerColors, place);
            imageStore(layerDepths, place, vec4(depth));
            imageStore(layerColors, place, color);
            depth = heldDepth;
            color = heldColor;
        }
    }
    if (color.a > 0.0) imageStore(canvas, pixel, blend(BLEND_OVER, color, imageLoad(canvas, pixel)));
    endInterlock();
}
