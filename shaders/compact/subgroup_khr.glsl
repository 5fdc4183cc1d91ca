// Compaction with one atomic for each subgroup, of any size. Include it before
// any declaration. See invocation.glsl for the two functions.
#ifndef COMPACT_SUBGROUP_KHR_GLSL
#define COMPACT_SUBGROUP_KHR_GLSL
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_ballot : require

uint reserveSlots(uint count);

// The whole workgroup calls this together: only then must the lanes rejoin after the branch.
uint compactSlot(bool keep) {
    uvec4 votes = subgroupBallot(keep);
    uint kept = subgroupBallotBitCount(votes);
    uint first = 0u;
    if (subgroupElect() && kept > 0u) first = reserveSlots(kept);
    return subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(votes);
}

#endif
