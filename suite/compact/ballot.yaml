# Covers: the bits of a ballot, held against one made in shared memory, so that the
# case has one answer for any subgroup size. A group of 100 leaves lanes empty.
# Leaves out: what is made of a ballot (subgroups).
version: 1
about: A ballot has a bit for each lane that voted, and no other.
rules: [SG-3, SG-1]
matrix:
  form: [KHR, ARB]
  voters:
    - {name: none, test: gl_GlobalInvocationID.x > 1000u}
    - {name: all, test: "true"}
    - {name: odd, test: LANE % 2u == 1u}
    - {name: top, test: LANE == LANES - 1u}
    - {name: upper-half, test: LANE * 2u >= LANES}
    - {name: scattered, test: gl_GlobalInvocationID.x * 7u % 11u < 4u}
  group: [5, 100, 128]
buffers:
  agreeing: {length: 1}
programs:
  vote:
    defines: {"FORM_${form}": 1, GROUP: ${group}}
    compute: |
      #version 450
      #include "../glsl/lanes.glsl"
      layout(std430) buffer Agreeing { uint agreeing; };

      void main() {
          bool vote = ${voters.test};
          uvec4 votes = ballot(vote);
          if (votes == slowBallot(vote)) atomicAdd(agreeing, 1u);
      }
steps:
  - dispatch: {program: vote, groups: 2, bind: {Agreeing: agreeing}}
checks:
  - {buffer: agreeing, equals: ${2 * group}}
