# Covers: the places where a counter can live. In each it is word 6 of its buffer,
# between decoys; `one` is a uniform, so that an index made of it is not constant.
# Leaves out: counters in images and shared memory (atomics).
version: 1
about: An atomic reaches its counter and no neighbour.
rules: [MEM-4]
matrix:
  counter:
    - {name: field, members: "uint a, b, c, d, e, f, count, h;", add: "atomicAdd(count, n)"}
    - {name: signed, members: "int a[6], count;", add: "uint(atomicAdd(count, int(n)))"}
    - {name: array, members: "uint counts[8];", add: "atomicAdd(counts[6], n)"}
    - {name: indexed-array, members: "uint a, counts[];", add: "atomicAdd(counts[5 * one], n)"}
    - {name: nested-array, members: "uint counts[2][4];", add: "atomicAdd(counts[one][2], n)"}
    - {name: vector, members: "uvec4 a, counts;", add: "atomicAdd(counts.z, n)"}
    - {name: indexed-vector, members: "uvec4 a, counts;", add: "atomicAdd(counts[2 * one], n)"}
    - {name: vector-array, members: "uvec3 counts[2];", add: "atomicAdd(counts[one].z, n)"}
    - {name: structure, members: "DrawCommand draws[];", add: "atomicAdd(draws[one].instanceCount, n)"}
    - {name: offset, members: "layout(offset = 24) uint count;", add: "atomicAdd(count, n)"}
  method: [invocation, subgroup_arb, workgroup]
buffers:
  list: {length: 101, fill: 77}
  counters: {data: [70, 71, 72, 73, 74, 75, 0, 77, 78, 79]}
programs:
  pack:
    defines: {COMPACT_METHOD: COMPACT_BY_${method}, COMPACT_LAYOUT: local_size_x = 100}
    compute: |
      #version 450
      #include "compact/method.glsl"
      #include "compact/command.glsl"
      layout(std430) buffer Counters { ${counter.members} };
      layout(std430) writeonly buffer List { uint list[]; };
      uniform int one = 1;

      uint reserveSlots(uint n) { return ${counter.add}; }

      void main() {
          bool keep = itemIndex() % 3u == 1u;
          uint slot = compactSlot(keep);
          if (keep && slot < 101u) list[slot] = itemIndex();
      }
steps:
  - dispatch: {program: pack, groups: 3, bind: {Counters: counters, List: list}}
checks:
  - {buffer: counters, equals: [70, 71, 72, 73, 74, 75, 100, 77, 78, 79]} # a third of 3 * 100 items are kept
  - {buffer: list, unordered: {count: counters, count_at: 6}}
