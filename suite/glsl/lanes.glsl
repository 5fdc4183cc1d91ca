// One spelling for both subgroup extensions, and a ballot that does without them.
// Define FORM_KHR or FORM_ARB, and GROUP, the size of the workgroup.
#ifdef FORM_KHR
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_ballot : require
#define LANE gl_SubgroupInvocationID
#define LANES gl_SubgroupSize
#define LANES_BELOW gl_SubgroupLtMask
#define ballot subgroupBallot
#define fromFirst subgroupBroadcastFirst
#else
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require
#define LANE gl_SubGroupInvocationARB
#define LANES gl_SubGroupSizeARB
#define LANES_BELOW uvec4(unpackUint2x32(gl_SubGroupLtMaskARB), 0u, 0u)
#define ballot(vote) uvec4(unpackUint2x32(ballotARB(vote)), 0u, 0u)
#define fromFirst readFirstInvocationARB
#endif

layout(local_size_x = GROUP) in;
shared uint urns[GROUP][4];

// A ballot by way of shared memory: each lane sets its bit in the row of `urns` that belongs to its subgroup's
// first invocation. The whole workgroup calls this together.
uvec4 slowBallot(bool vote) {
    uint urn = fromFirst(gl_LocalInvocationIndex);
    for (int word = 0; word < 4; word++) urns[gl_LocalInvocationIndex][word] = 0u;
    barrier();
    if (vote) atomicOr(urns[urn][LANE / 32u], 1u << LANE % 32u);
    barrier();
    uvec4 votes = uvec4(urns[urn][0], urns[urn][1], urns[urn][2], urns[urn][3]);
    barrier();
    return votes;
}

uvec4 lanesBelow(uint lane) {
    ivec4 bits = clamp(int(lane) - ivec4(0, 32, 64, 96), 0, 32);
    return ~(uvec4(~0u) << (bits >> 1) << (bits - (bits >> 1)));
}

uint countOf(uvec4 lanes) {
    ivec4 counts = bitCount(lanes);
    return uint(counts.x + counts.y + counts.z + counts.w);
}

bool has(uvec4 lanes, uint lane) { return (lanes[lane / 32u % 4u] >> lane % 32u & 1u) != 0u; }

bool isLowest(uint lane, uvec4 lanes) { return has(lanes, lane) && countOf(lanes & lanesBelow(lane)) == 0u; }
