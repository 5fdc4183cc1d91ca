#version 450
uniform vec4 paint;
layout(location = 0) out vec4 color;
void main() { color = paint; }
