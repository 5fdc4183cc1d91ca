#version 450
layout(std430) readonly buffer Tints { vec4 tints[]; };
in vec2 corner;
flat out vec4 tint;

void main() {
    tint = tints[gl_VertexID / 3];
    gl_Position = vec4(corner, 0.0, 1.0);
}
