// Frustum culling, for OpenGL's clip space. Both tests are conservative: near an
// edge of the frustum they may keep what is just outside.
#ifndef CULL_FRUSTUM_GLSL
#define CULL_FRUSTUM_GLSL

// Plane 0 to 5 (left, right, bottom, top, near, far), facing inwards and not normalized.
vec4 frustumPlane(mat4 viewProjection, int index) {
    mat4 rows = transpose(viewProjection);
    return (index & 1) == 0 ? rows[3] + rows[index >> 1] : rows[3] - rows[index >> 1];
}

bool sphereInFrustum(mat4 viewProjection, vec3 centre, float radius) {
    for (int index = 0; index < 6; index++) {
        vec4 plane = frustumPlane(viewProjection, index);
        if (dot(plane.xyz, centre) + plane.w < -radius * length(plane.xyz)) return false;
    }
    return true;
}

// `extent` is half the size of a box whose edges follow the axes.
bool boxInFrustum(mat4 viewProjection, vec3 centre, vec3 extent) {
    for (int index = 0; index < 6; index++) {
        vec4 plane = frustumPlane(viewProjection, index);
        if (dot(plane.xyz, centre) + plane.w < -dot(abs(plane.xyz), extent)) return false;
    }
    return true;
}

#endif
