// Compaction with one global atomic for each workgroup, counted in shared
// memory. It needs no extension. See invocation.glsl for the two functions.
#ifndef COMPACT_WORKGROUP_GLSL
#define COMPACT_WORKGROUP_GLSL

uint reserveSlots(uint count);

shared uint keptInGroup;
shared uint firstOfGroup;

// The whole workgroup calls this together, so let no invocation return before it.
uint compactSlot(bool keep) {
    if (gl_LocalInvocationIndex == 0u) keptInGroup = 0u;
    barrier();
    uint rank = keep ? atomicAdd(keptInGroup, 1u) : 0u;
    barrier();
    if (gl_LocalInvocationIndex == 0u) firstOfGroup = keptInGroup > 0u ? reserveSlots(keptInGroup) : 0u;
    barrier();
    return firstOfGroup + rank;
}

#endif
