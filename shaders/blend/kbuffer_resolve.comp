#version 450
// Blends the layers that kbuffer.glsl kept over the canvas, farthest first.
#include "modes.glsl"

#ifndef CANVAS_FORMAT
#define CANVAS_FORMAT rgba8
#endif

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba16f) readonly restrict uniform image2DArray layerColors;
layout(CANVAS_FORMAT) restrict uniform image2D canvas;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(canvas)))) return;
    vec4 color = imageLoad(canvas, pixel);
    for (int layer = imageSize(layerColors).z - 1; layer >= 0; layer--)
        color = blend(BLEND_OVER, imageLoad(layerColors, ivec3(pixel, layer)), color);
    imageStore(canvas, pixel, color);
}
