// The main function of a compute shader that packs the numbers of visible objects,
// and counts them into the instanceCount of one indirect command, for arrays or for
// elements. Include it before any declaration, and define visible(). method.glsl
// has the options.
//
// Reset instanceCount before it. After it put a GL_COMMAND_BARRIER_BIT, and the bit
// for the way in which the vertex shader reads the list.
#include "method.glsl"

layout(std430) writeonly restrict buffer Instances { uint instances[]; };
layout(std430) restrict buffer Command { uint vertexCount, instanceCount; };
uniform uint objectCount;

bool visible(uint object);

// No maximum guards an instance count, so whoever pushes it past the end pulls it
// back. It never again falls below the capacity, so no slot is given out twice.
uint reserveSlots(uint count) {
    uint capacity = uint(instances.length());
    uint first = atomicAdd(instanceCount, count);
    if (first + count > capacity) atomicMin(instanceCount, capacity);
    return first;
}

void main() {
    uint object = itemIndex();
    bool keep = object < objectCount && visible(object);
    uint slot = compactSlot(keep);
    if (keep && slot < uint(instances.length())) instances[slot] = object;
}
