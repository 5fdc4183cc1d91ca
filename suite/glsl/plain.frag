#version 450
uniform vec4 tint = vec4(1.0);
out vec4 color;

void main() { color = tint; }
