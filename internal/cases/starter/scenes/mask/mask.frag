#version 450
uniform int kept;
out vec4 color;

void main() {
    color = vec4(1.0, 1.0, 0.0, 1.0);
    // Put your own mask here. It must be written on every path.
    gl_SampleMask[0] = (1 << kept) - 1;
}
