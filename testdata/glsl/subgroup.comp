#version 450
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#include "expect.glsl"
#line 11
layout(local_size_x = 128) in;

void main() {
    uint lane = gl_SubgroupInvocationID, size = gl_SubgroupSize;
    if (subgroupAdd(1u) != size) { // full subgroups are not promised
        EXPECT(subgroupBallotBitCount(subgroupBallot(true)) < size);
        return;
    }
    EXPECT(subgroupElect() == (lane == 0u));
    EXPECT(subgroupAny(lane == 3u) == !subgroupAll(lane != 3u));
    EXPECT(subgroupAllEqual(vec2(size, 1)) != subgroupAllEqual(ivec2(1, lane)));

    EXPECT(subgroupAdd(lane) == size * (size - 1u) / 2u);
    NEAR(subgroupInclusiveAdd(vec2(1, 0.5)), vec2(1, 0.5) * (lane + 1u));
    EXPECT(subgroupExclusiveMul(lane < 5u ? 2 : 1) == 1 << min(lane, 5u));
    EXPECT(subgroupMin(3 - int(lane)) == 4 - int(size));
    EXPECT(subgroupExclusiveMax(int(lane)) == (lane == 0u ? 1 << 31 : int(lane) - 1));
    EXPECT(subgroupExclusiveMin(lane) == (lane == 0u ? ~0u : 0u));
    EXPECT(subgroupInclusiveXor(true) == (lane % 2u == 0u));
    EXPECT(subgroupExclusiveAnd(false) == (lane == 0u));
    EXPECT(subgroupOr(lane) == size - 1u);
    EXPECT(subgroupClusteredAdd(lane, 4) == lane / 4u * 16u + 6u);

    EXPECT(subgroupBroadcast(lane * 3u, 2) == 6u);
    EXPECT(subgroupShuffle(vec2(lane, -1), size - 1u - lane) == vec2(size - 1u - lane, -1));
    EXPECT(subgroupShuffleXor(lane, 3u) == (lane ^ 3u));
    uint below = subgroupShuffleUp(lane, 1u), above = subgroupShuffleDown(lane, 2u);
    EXPECT((lane < 1u ? lane - 1u : below) == lane - 1u && (lane + 2u < size ? above : lane + 2u) == lane + 2u);
    EXPECT(subgroupQuadBroadcast(lane, 2) == (lane & ~3u) + 2u);
    EXPECT(uvec3(subgroupQuadSwapHorizontal(lane), subgroupQuadSwapVertical(lane), subgroupQuadSwapDiagonal(lane)) == (lane ^ uvec3(1, 2, 3)));

    uvec4 odd = subgroupBallot(lane % 2u == 1u);
    EXPECT(subgroupBallotExclusiveBitCount(odd) == lane / 2u && subgroupBallotInclusiveBitCount(odd) == (lane + 1u) / 2u);
    EXPECT(subgroupBallotFindLSB(odd) == 1u && subgroupBallotFindMSB(odd) == size - 1u && subgroupBallotBitExtract(odd, 3u));
    EXPECT(subgroupInverseBallot(odd) == (lane % 2u == 1u) && subgroupBallotBitCount(gl_SubgroupGtMask) == size - 1u - lane);
}
