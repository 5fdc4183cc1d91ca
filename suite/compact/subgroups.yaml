# Covers: the subgroup operations that compaction uses, in and after branches. `present` and
# `votes` are ballots made in shared memory, so a claim holds for any subgroup size; every
# invocation must find it true. Groups of 5 and 100 leave lanes empty.
# Leaves out: that lanes in a branch stay together, which is not promised (SG-5).
version: 1
about: Ballots, elections, broadcasts and counts agree with the lanes that are there.
rules: [SG-1, SG-3, SG-5, SG-6]
matrix:
  form: [KHR, ARB]
  claim:
    - {name: ballot, ARB: true, arithmetic: 0, code: "holds = ballot(vote) == votes;"}
    - {name: first, ARB: true, arithmetic: 0, code: "holds = isLowest(fromFirst(LANE), present);"}
    - {name: lanes-below, ARB: true, arithmetic: 0, code: "holds = LANES_BELOW == lanesBelow(LANE) && LANE < LANES;"}
    - {name: in-branch, ARB: true, arithmetic: 0, code: "if (vote) { uvec4 here = ballot(true); holds = has(here, LANE) && (here & ~votes) == uvec4(0u); }"}
    - {name: first-in-branch, ARB: true, arithmetic: 0, code: "if (vote) { uint first = fromFirst(LANE); holds = first <= LANE && has(votes, first); }"}
    - {name: after-return, ARB: true, arithmetic: 0, code: "if (!vote) return; holds = (ballot(true) & ~votes) == uvec4(0u);"}
    - {name: after-branch, ARB: true, arithmetic: 0, code: "if (vote) atomicAdd(detours, 1u); holds = ballot(true) == present;"}
    - {name: after-loop, ARB: true, arithmetic: 0, code: "for (uint i = 0u; i < id % 5u; i++) atomicAdd(detours, 1u); holds = ballot(true) == present;"}
    - {name: elect, ARB: false, arithmetic: 0, code: "holds = subgroupElect() == isLowest(LANE, present);"}
    - {name: count, ARB: false, arithmetic: 0, code: "holds = subgroupBallotBitCount(votes) == countOf(votes);"}
    - {name: exclusive-count, ARB: false, arithmetic: 0, code: "holds = subgroupBallotExclusiveBitCount(votes) == before;"}
    - {name: inclusive-count, ARB: false, arithmetic: 0, code: "holds = subgroupBallotInclusiveBitCount(votes) == before + uint(vote);"}
    - {name: lowest-bit, ARB: false, arithmetic: 0, code: "holds = isLowest(subgroupBallotFindLSB(present), present);"}
    - {name: sum, ARB: false, arithmetic: 1, code: "holds = subgroupAdd(uint(vote)) == countOf(votes);"}
    - {name: scan, ARB: false, arithmetic: 1, code: "uint rank = subgroupExclusiveAdd(uint(vote)); holds = rank == before || rank == countOf(votes) - before - uint(vote);"}
  voters:
    - {name: scattered, test: id * 7u % 11u >= 4u}
    - {name: none, test: id > 1000u}
    - {name: all, test: "true"}
    - {name: odd, test: LANE % 2u == 1u}
    - {name: top, test: LANE == LANES - 1u}
    - {name: upper-half, test: LANE * 2u >= LANES}
  group: [5, 100, 128]
when: ${(form == "KHR" || claim.ARB) && (claim == "ballot" || voters == "scattered" && group > 5)}
buffers:
  result: {length: 3}
programs:
  claim:
    defines: {"FORM_${form}": 1, GROUP: ${group}}
    compute: |
      #version 450
      #if ${claim.arithmetic}
      #extension GL_KHR_shader_subgroup_arithmetic : require
      #endif
      #include "../glsl/lanes.glsl"
      layout(std430) buffer Result { uint started, mistaken, detours; };

      void main() {
          uint id = gl_GlobalInvocationID.x;
          bool vote = ${voters.test};
          uvec4 present = slowBallot(true);
          uvec4 votes = slowBallot(vote);
          uint before = countOf(votes & lanesBelow(LANE));
          atomicAdd(started, 1u);
          bool holds = true;
          ${claim.code}
          if (!holds) atomicAdd(mistaken, 1u);
      }
steps:
  - dispatch: {program: claim, groups: 2, bind: {Result: result}}
checks:
  - {buffer: result, equals: [${2 * group}, 0]}
