#version 450
layout(local_size_x = 64) in;
uniform ivec2 size;

// A workgroup is one row, so all its invocations have the same y and z.
void main() {
    ivec2 pixel = 2 * ivec2(gl_GlobalInvocationID) + 1;
    if (gl_GlobalInvocationID.y >= uint(size.y) || gl_LocalInvocationID[2] > 0u) return;
    if (pixel.y >= size.y) return;
    barrier();
    if (ivec3(0, pixel.yx).z >= size.x) return;
    barrier();                          // MEM-6: only some invocations
}
