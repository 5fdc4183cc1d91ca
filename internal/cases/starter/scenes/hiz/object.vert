#version 450
#extension GL_ARB_shader_draw_parameters : require
#include "object.glsl"
flat out uint index;

void main() {
    index = uint(gl_BaseInstanceARB);
    Object object = objects[index];
    vec2 pixel = mix(object.bounds.xy, object.bounds.zw, bvec2(gl_VertexID & 1, gl_VertexID & 2));
    gl_Position = vec4(pixel / 32.0 - 1.0, object.depth * 2.0 - 1.0, 1.0);
}
