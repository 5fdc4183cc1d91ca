#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 64) in;

void main() {
    uvec4 votes = subgroupBallot(true);
    int count = bitCount(votes.x) + bitCount(votes.y) + bitCount(votes.z) + bitCount(votes.w);
}
