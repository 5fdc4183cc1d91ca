#version 450
// Takes a position in the pixels of a viewport of 8×8, a depth, and a size. A point beyond the far plane needs none.
in vec4 at;
void main() {
    gl_Position = vec4(at.xy / 4.0 - 1.0, at.z, 1.0);
    if (at.z < 1.0 && at.w >= 0.0) gl_PointSize = at.w;
}
