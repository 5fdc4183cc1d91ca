#version 450
// Shows the provoking vertex and the primitive, from 1 so that 0 is the background.
flat in int vertex;
out ivec2 ids;
void main() { ids = ivec2(vertex, gl_PrimitiveID) + 1; }
