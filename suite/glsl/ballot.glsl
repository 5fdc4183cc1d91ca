// One spelling for both subgroup extensions, in any stage. Define FORM_KHR or FORM_ARB.
#ifdef FORM_KHR
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_ballot : require
#define LANES_BELOW gl_SubgroupLtMask
#define ballot subgroupBallot
#define fromFirst subgroupBroadcastFirst
#else
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require
#define LANES_BELOW uvec4(unpackUint2x32(gl_SubGroupLtMaskARB), 0u, 0u)
#define ballot(vote) uvec4(unpackUint2x32(ballotARB(vote)), 0u, 0u)
#define fromFirst readFirstInvocationARB
#endif

uint countOf(uvec4 lanes) {
    ivec4 counts = bitCount(lanes);
    return uint(counts.x + counts.y + counts.z + counts.w);
}
