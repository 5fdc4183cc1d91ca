#version 450
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_ARB_shader_ballot : require
#include "expect.glsl"
#line 6
layout(local_size_x = 64) in;
uniform uint one = 1u;

int count(uint64_t bits) {
    ivec2 halves = bitCount(unpackUint2x32(bits));
    return halves.x + halves.y;
}

void main() {
    uint64_t big = uint64_t(one) << 40;
    EXPECT(unpackUint2x32(big - 1) == uvec2(0xFFFFFFFFu, 0xFFu) && (big + big) * 3 == 0x60000000000ul);
    EXPECT(-int64_t(big) >> 41 == -1l && -int64_t(big) < 0 && ~big > big && uint(big >> 39) == 2u);

    uint lane = gl_SubGroupInvocationARB;
    EXPECT(gl_SubGroupEqMaskARB == 1ul << lane && count(gl_SubGroupLtMaskARB) == lane);
    uint64_t odd = ballotARB(lane % 2u == 1u), present = ballotARB(true);
    EXPECT(odd == (present & 0xAAAAAAAAAAAAAAAAul));
    if (lane >= 2u) {
        uint64_t here = ballotARB(true);
        uint first = readFirstInvocationARB(lane);
        vec2 read = readInvocationARB(vec2(lane, 1), first);
        EXPECT(first >= 2u && (here & (1ul << first) - 1ul) == 0ul && read == vec2(first, 1));
    }
}
