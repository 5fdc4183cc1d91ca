#version 450
// Rectangles of whole pixels, numbered from 1, between random corners.
#include "rectangle.glsl"
layout(std430) readonly buffer Corners { uvec4 corners[]; };
uniform vec2 size;
flat out uint layer;

void main() {
    uvec4 ends = corners[gl_VertexID / 6];
    layer = uint(gl_VertexID / 6 + 1);
    vec4 rectangle = vec4(min(ends.xy, ends.zw), max(ends.xy, ends.zw) + 1u);
    gl_Position = vec4(rectangleCorner(gl_VertexID % 6, rectangle, size), 0.0, 1.0);
}
