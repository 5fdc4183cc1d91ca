# Covers: what breaks a compiler that merges the atomics of a subgroup into one: lanes
# with different counters, different amounts, or different numbers of turns in a loop.
# Leaves out: more than three lists.
version: 1
about: 360 objects are sorted into three lists, each with its own counter.
rules: [MEM-4]
matrix:
  bin:
    - {name: by-lane, of: object % 3u}
    - {name: by-run, of: object / 20u % 3u}
    - {name: by-workgroup, of: gl_WorkGroupID.x}
  slots: # each list gets 120 objects, 30 for each value of object % 4, and 30 * (0 + 1 + 2 + 3) is 180
    - {name: one, turns: 1u, amount: 1u, count: 120}
    - {name: two, turns: 1u, amount: 2u, count: 240}
    - {name: varying, turns: 1u, amount: object % 4u, count: 180}
    - {name: in-loop, turns: object % 4u, amount: 1u, count: 180}
buffers:
  lists: {length: 768, fill: 77}
  counts: {length: 3, fill: 9}
programs:
  reset:
    compute: |
      #include "compact/reset.comp"
  sort:
    compute: |
      #version 450
      layout(local_size_x = 120) in;
      layout(std430) buffer Counts { uint counts[3]; };
      layout(std430) writeonly buffer Lists { uint lists[3][256]; };

      void main() {
          uint object = gl_GlobalInvocationID.x;
          uint bin = ${bin.of};
          for (uint turn = 0u; turn < ${slots.turns}; turn++) {
              uint amount = ${slots.amount};
              uint first = atomicAdd(counts[bin], amount);
              for (uint i = 0u; i < amount; i++) lists[bin][(first + i) % 256u] = object * 10u + turn + i;
          }
      }
steps:
  - dispatch: {program: reset, groups: 1, uniforms: {counters: 3}, bind: {Counters: counts}}
  - barrier: shader_storage
  - dispatch: {program: sort, groups: 3, bind: {Counts: counts, Lists: lists}}
checks:
  - {buffer: counts, equals: [${slots.count}, ${slots.count}, ${slots.count}]}
  - {buffer: lists, unordered: {count: counts}}
  - {buffer: lists, unordered: {count: counts, at: 256, count_at: 1}}
  - {buffer: lists, unordered: {count: counts, at: 512, count_at: 2}}
