#version 450
// Each of 5 instances is a tinted pane. They are not sorted by depth, and all cover the middle of the view.
#include "camera.glsl"
out vec2 uv;
out vec3 position;
flat out vec4 tint;

const vec3 CENTRES[5] = vec3[](vec3(-0.4, 0.6, 0.0), vec3(0.5, 0.3, 0.9), vec3(0.1, 0.7, -1.1), vec3(-0.2, 0.5, 0.5), vec3(0.4, 0.8, -0.6));
const vec4 TINTS[5] = vec4[](vec4(1, 0, 0, 0.5), vec4(0, 1, 0, 0.25), vec4(0, 0, 1, 0.75), vec4(1, 1, 0, 0.5), vec4(0, 1, 1, 0.5));

void main() {
    uv = QUAD[gl_VertexID];
    tint = TINTS[gl_InstanceID];
    position = CENTRES[gl_InstanceID] + vec3(mat2(0.96, 0.28, -0.28, 0.96) * (uv * 2.0 - 1.0), 0.1 * uv.x);
    gl_Position = projection() * view() * vec4(position, 1.0);
}
