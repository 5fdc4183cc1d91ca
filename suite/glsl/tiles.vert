#version 450
#extension GL_ARB_shader_draw_parameters : require
// Object n is a square of `side` pixels at cell n of a grid of `columns` by `columns`
// cells of `pitch` pixels. Its number is the base instance, plus an attribute if LISTED.
#include "rectangle.glsl"
uniform int columns, pitch, side;
#ifdef LISTED
in uint listed;
#else
const uint listed = 0u;
#endif
flat out uint object;
flat out uint layer;

void main() {
    object = uint(gl_BaseInstanceARB) + listed;
    layer = uint(gl_DrawIDARB + gl_InstanceID + 1);
    ivec2 corner = pitch * ivec2(int(object) % columns, int(object) / columns);
    vec2 size = vec2(pitch * (columns - 1) + side);
    gl_Position = vec4(rectangleCorner(gl_VertexID, vec4(corner, corner + side), size), 0.0, 1.0);
}
