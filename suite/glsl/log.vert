#version 450
#extension GL_ARB_shader_draw_parameters : require
// Any three vertices with consecutive numbers cover the target.
#include "cover.glsl"
flat out int draw;
flat out ivec4 parameters;

void main() {
    draw = gl_DrawIDARB;
    parameters = ivec4(gl_VertexID, gl_InstanceID, gl_BaseVertexARB, gl_BaseInstanceARB);
    gl_Position = coverTarget(int(uint(gl_VertexID) % 3u), 0.5);
}
