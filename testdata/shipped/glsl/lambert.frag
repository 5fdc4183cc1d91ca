#version 450
#include "camera.glsl"
uniform float brightness = 1.0;
in vec3 normal, albedo;
out vec4 color;
void main() { color = vec4(albedo * (0.1 + brightness * max(dot(normalize(normal), TO_SUN), 0.0)), 1.0); }
