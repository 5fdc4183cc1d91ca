version: 1
about: Subgroup code that is right at every size and lane order, and code that is not.
matrix:
  twin:
    - {name: sound sum, sizes: [], code: "uint sum = subgroupAdd(g); if (subgroupElect()) atomicAdd(cells[0], sum);"}
    - {name: sound count, sizes: [], code: "uint n = subgroupBallotBitCount(subgroupBallot(g % 3u == 0u)); if (subgroupElect()) atomicAdd(cells[0], n);"}
    - {name: SG-1 count of one word, sizes: [], code: "uint n = bitCount(subgroupBallot(g % 3u == 0u).x); if (subgroupElect()) atomicAdd(cells[0], n);"}
    - {name: sound count of one word where pinned, sizes: [8, 16, 32], code: "uint n = bitCount(subgroupBallot(g % 3u == 0u).x); if (subgroupElect()) atomicAdd(cells[0], n);"}
    - {name: SG-1 count of two words, sizes: [], code: "uvec4 b = subgroupBallot(true); if (subgroupElect()) atomicAdd(cells[0], uint(bitCount(b.x) + bitCount(b.y)));"}
    - {name: SG-1 stores the size, sizes: [], code: "cells[g] = gl_SubgroupSize;"}
    - {name: sound stores a pinned size, sizes: [16], code: "cells[g] = gl_SubgroupSize;"}
    - {name: SG-1 lane from the index, sizes: [], code: "cells[g] = uint(gl_SubgroupInvocationID == l % gl_SubgroupSize);"}
    - {name: SG-1 too few partial sums, sizes: [], code: "uint sum = subgroupAdd(g); if (subgroupElect()) s[gl_SubgroupID] = sum; barrier(); if (l == 0u) for (uint i = 0u; i < gl_NumSubgroups; i++) cells[g] += s[i];"}
    - {name: SG-1 room for one subgroup, sizes: [], code: "uint sum = subgroupAdd(g); if (subgroupElect()) cells[gl_WorkGroupID.x] = sum;"}
    - {name: sound own lane, sizes: [], code: "if (g % 2u == 0u) cells[g] = subgroupShuffle(g, gl_SubgroupInvocationID);"}
    - {name: sound absent lane not chosen, sizes: [], code: "uint v = subgroupShuffleUp(1u, 1u); cells[g] = gl_SubgroupInvocationID == 0u ? 1u : v;"}
    - {name: SG-4 absent lane, sizes: [], code: "cells[g] = subgroupShuffle(g, gl_SubgroupSize);"}
    - {name: SG-4 inactive lane, sizes: [32], code: "if (gl_SubgroupInvocationID > 0u) cells[g] = subgroupBroadcast(1u, 0u);"}
    - {name: sound first active lane, sizes: [], code: "if (g % 2u == 1u) cells[g] = subgroupBroadcastFirst(g % 2u);"}
buffers:
  cells: {length: 256}
subgroup_sizes: ${twin.sizes}
programs:
  main:
    compute: |
      #version 450
      #extension GL_KHR_shader_subgroup_arithmetic : require
      #extension GL_KHR_shader_subgroup_ballot : require
      #extension GL_KHR_shader_subgroup_shuffle : require
      #extension GL_KHR_shader_subgroup_shuffle_relative : require
      layout(local_size_x = 128) in;
      layout(std430) buffer Cells { uint cells[]; };
      shared uint s[8];

      void main() {
          uint l = gl_LocalInvocationIndex, g = gl_GlobalInvocationID.x;
          ${twin.code}
      }
steps:
  - dispatch: {program: main, groups: [2], bind: {Cells: cells}}
