#version 450
in vec3 surfaceNormal;
out vec4 color;

void main() { color = vec4(surfaceNormal * 0.5 + 0.5, 1.0); }
