#version 450
layout(local_size_x = 64) in;
uniform uint count;
shared uint sums[64];

void main() {
    uint lane = gl_LocalInvocationIndex;
    if (gl_WorkGroupID.x >= count) return;
    sums[lane] = lane;
    for (uint step = 1u; step < 64u; step *= 2u) {
        barrier();
        uint below = lane >= step ? sums[lane - step] : 0u;
        barrier();
        if (lane >= step) sums[lane] += below;
    }
    if (gl_GlobalInvocationID.x / 64u == 0u) barrier();
    if (lane > 0u) return;
}
