#version 450
// Sixteen stacks of 32 small squares from corner to corner, and then one layer over everything.
#include "rectangle.glsl"
uniform ivec2 size;
flat out uint layer;

void main() {
    int stack = gl_VertexID / (6 * 32);
    ivec2 corner = (size - 5) * stack / 15;
    layer = stack < 16 ? uint(gl_VertexID / 6 % 32 + 1) : 33u;
    ivec4 rectangle = stack < 16 ? ivec4(corner, corner + 5) : ivec4(0, 0, size);
    gl_Position = vec4(rectangleCorner(gl_VertexID % 6, vec4(rectangle), vec2(size)), 0.0, 1.0);
}
