#version 450
in vec2 at;
out float gl_ClipDistance[3];
out float gl_CullDistance[1];
flat out int vertex;
uniform float kept = 1.0;
void main() {
    gl_Position = vec4(at / 4.0 - 1.0, 0, 1);
    gl_ClipDistance[0] = at.x - 2.0;
    gl_ClipDistance[1] = -1.0;
    gl_ClipDistance[2] = 5.0 - at.y;
    gl_CullDistance[0] = kept - at.x;
    vertex = 0;
}
