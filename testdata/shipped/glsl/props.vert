#version 450
// The first 6 vertices are a floor. Each further 324 are a ball, made by inflating a cube.
#include "camera.glsl"
#ifdef INVARIANT
invariant gl_Position;
#endif
uniform bool fromSun;
uniform vec2 jitter;
out vec3 position, normal, albedo;
out vec2 uv;

const vec4 BALLS[2] = vec4[](vec4(-0.7, 0.82, 0.1, 0.8), vec4(0.9, 0.53, 0.9, 0.5));

void main() {
    vec2 corner = QUAD[gl_VertexID % 6];
    if (gl_VertexID < 6) {
        position = vec3(corner.x * 12.0 - 6.0, 0.0, 5.0 - corner.y * 12.0);
        normal = vec3(0, 1, 0);
        albedo = vec3(0.6, 0.6, 0.5);
        uv = corner * 4.0;
    } else {
        int quad = gl_VertexID / 6 - 1, ball = quad / 54, face = quad / 9 % 6;
        uv = (vec2(quad % 3, quad / 3 % 3) + corner) / 3.0;
        vec3 p = vec3(uv * 2.0 - 1.0, 1.0);
        if (face >= 3) p = vec3(p.yx, -1.0);
        normal = normalize(face % 3 == 0 ? p : face % 3 == 1 ? p.zxy : p.yzx);
        position = BALLS[ball].xyz + BALLS[ball].w * normal;
        albedo = ball == 0 ? vec3(0.8, 0.2, 0.1) : vec3(0.1, 0.4, 0.8);
    }
    gl_Position = (fromSun ? sunViewProjection() : projection() * view()) * vec4(position, 1.0);
    gl_Position.xy += jitter * gl_Position.w;
}
