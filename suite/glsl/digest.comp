#version 450
// Adds a list of numbers up, which gives the same result in any order: a row of
// `digests` gets their count, their sum and the sum of their squares.
layout(local_size_x = 64) in;
layout(std430) readonly buffer Instances { uint instances[]; };
layout(std430) readonly buffer Command { uint vertexCount, instanceCount; };
layout(std430) buffer Digests { uint digests[][3]; };
uniform uint row = 0u;

void main() {
    uvec3 sums = uvec3(0u);
    uint count = min(instanceCount, uint(instances.length()));
    for (uint slot = gl_GlobalInvocationID.x; slot < count; slot += 64u * gl_NumWorkGroups.x) {
        uint number = instances[slot];
        sums += uvec3(1u, number, number * number);
    }
    for (int column = 0; column < 3; column++) atomicAdd(digests[row][column], sums[column]);
}
