// Compaction with one atomic for each subgroup, for drivers that lack the KHR
// extension. Include it before any declaration. See invocation.glsl for the two functions.
#ifndef COMPACT_SUBGROUP_ARB_GLSL
#define COMPACT_SUBGROUP_ARB_GLSL
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require

uint reserveSlots(uint count);

uint countLanes(uint64_t lanes) {
    ivec2 halves = bitCount(unpackUint2x32(lanes));
    return uint(halves.x + halves.y);
}

// The whole workgroup calls this together: only then must the lanes rejoin after the branch.
uint compactSlot(bool keep) {
    uint64_t votes = ballotARB(keep);
    uint kept = countLanes(votes);
    bool leads = gl_SubGroupInvocationARB == readFirstInvocationARB(gl_SubGroupInvocationARB);
    uint first = 0u;
    if (leads && kept > 0u) first = reserveSlots(kept);
    return readFirstInvocationARB(first) + countLanes(votes & gl_SubGroupLtMaskARB);
}

#endif
