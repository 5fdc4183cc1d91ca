#version 450
// One triangle that covers the viewport, at a depth from -1 to 1.
uniform float z = 0.0;
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, z, 1.0); }
