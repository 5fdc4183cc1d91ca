#version 450
// This is valid for Vulkan.
void main() { gl_Position = vec4(gl_VertexIndex, 0, 0, 1); }
