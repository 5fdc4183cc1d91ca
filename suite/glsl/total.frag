#version 450
// For a target of one pixel: counts the triangles and adds up their values.
layout(std430) buffer Totals { int triangles, sum; };
flat in int value;

void main() {
    atomicAdd(triangles, 1);
    atomicAdd(sum, value);
}
