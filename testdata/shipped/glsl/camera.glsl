const vec3 EYE = vec3(0.4, 1.7, 4.1), TO_SUN = vec3(0.48, 0.8, 0.36);
const float NEAR = 0.5, FAR = 20.0, FOCAL = 1.9;
const vec2 QUAD[6] = vec2[](vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1));

mat4 lookAt(vec3 eye, vec3 target) {
    vec3 back = normalize(eye - target), right = normalize(cross(vec3(0, 1, 0), back)), up = cross(back, right);
    mat3 turn = transpose(mat3(right, up, back));
    return mat4(vec4(turn[0], 0), vec4(turn[1], 0), vec4(turn[2], 0), vec4(-(turn * eye), 1));
}
mat4 view() { return lookAt(EYE, vec3(0.0, 0.5, 0.0)); }
mat4 projection() {
    return mat4(FOCAL, 0, 0, 0, 0, FOCAL, 0, 0, 0, 0, (FAR + NEAR) / (NEAR - FAR), -1, 0, 0, 2.0 * FAR * NEAR / (NEAR - FAR), 0);
}
mat4 sunViewProjection() {
    return mat4(0.3, 0, 0, 0, 0, 0.3, 0, 0, 0, 0, -0.1, 0, 0, 0, -0.8, 1) * lookAt(TO_SUN * 8.0, vec3(0));
}
float linearDepth(float depth) { return NEAR * FAR / (FAR - depth * (FAR - NEAR)); }
vec3 viewPosition(vec2 uv, float depth) { return vec3((uv * 2.0 - 1.0) / FOCAL, -1.0) * linearDepth(depth); }
