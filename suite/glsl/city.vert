#version 450
#extension GL_ARB_shader_draw_parameters : require
// A box of 24 vertices, four for each face. The base instance says which.
#include "city.glsl"
uniform mat4 viewProjection;
flat out uint object;
flat out vec3 paint;
flat out float opacity;

void main() {
    const float LIGHT[6] = float[](0.7, 0.58, 0.4, 1.0, 0.5, 0.8);
    int face = gl_VertexID / 4;
    float side = float(face % 2) * 2.0 - 1.0;
    vec3 corner = vec3(side, (float(gl_VertexID % 2) * 2.0 - 1.0) * side, float(gl_VertexID / 2 % 2) * 2.0 - 1.0);
    corner = face < 2 ? corner : face < 4 ? corner.zxy : corner.yzx;
    object = uint(gl_BaseInstanceARB);
    paint = paintOf(object) * LIGHT[face];
    opacity = opacityOf(object);
    gl_Position = viewProjection * vec4(centreOf(object) + corner * extentOf(object), 1.0);
}
