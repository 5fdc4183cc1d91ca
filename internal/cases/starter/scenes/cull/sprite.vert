#version 450
#extension GL_ARB_shader_draw_parameters : require
layout(std430) readonly buffer Sprites { vec4 sprites[]; };
flat out uint index;

void main() {
    index = uint(gl_BaseInstanceARB);
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    gl_Position = vec4(sprites[index].xy + corner * sprites[index].z, 0.0, 1.0);
}
