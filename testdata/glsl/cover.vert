#version 450
out vec2 position;

// One triangle that covers a target of 4 by 4 pixels.
void main() {
    position = 8.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(position / 2.0 - 1.0, 0.0, 1.0);
}
