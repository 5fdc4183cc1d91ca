#version 450
out vec4 color;
void main() { color = vec4(gl_PointCoord, gl_PrimitiveID + 1, gl_FrontFacing); }
