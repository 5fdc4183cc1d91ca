#version 450
uniform uint mask = 0xFFFFFFFFu;
uniform vec4 tint = vec4(1.0);
out vec4 color;

void main() {
    color = tint;
    gl_SampleMask[0] = int(mask);
}
