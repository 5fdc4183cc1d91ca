version: 1
about: 43 records are meant for a list of 10, and a hash shows that later steps saw the same ten.
matrix:
  guard:
    - {name: length, code: "uint slot = atomicAdd(count, 1u); if (slot < list.length()) list[slot] = record;"}
    - {name: constant, code: "uint slot = atomicAdd(count, 1u); if (slot < 10u) list[slot] = record;"}
    - {name: clamped, code: "uint slot = atomicAdd(count, 1u); if (slot < list.length()) list[slot] = record; else atomicMin(count, list.length());"}
    - {name: opaque, code: "uint slot = atomicAdd(count, 1u); if (slot < 10u) list[slot] = record; else atomicMin(count, 10u);"}
buffers:
  list: {type: [uint, float], length: 20}
  count: {length: 1}
  hash: {length: 1}
programs:
  fill:
    compute: |
      #version 450
      layout(local_size_x = 8) in;
      struct Record { uint id; float third; };
      layout(std430) writeonly buffer List { Record list[]; };
      layout(std430) buffer Count { uint count; };

      void main() {
          Record record = Record(gl_GlobalInvocationID.x * 3u, float(gl_GlobalInvocationID.x) / 3.0);
          if (gl_GlobalInvocationID.x < 43u) { ${guard.code} }
      }
  fold:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) readonly buffer List { uvec2 list[]; };
      layout(std430) buffer Hash { uint hash; };
      void main() { for (int i = 0; i < 10; i++) hash = hash * 31u + list[i].x; }
steps:
  - dispatch: {program: fill, groups: [6], bind: {List: list, Count: count}}
  - barrier: [shader_storage]
  - dispatch: {program: fold, groups: [1], bind: {List: list, Hash: hash}}
checks:
  - {buffer: list, unordered: {record: 2, count: count, capacity: 10}}
