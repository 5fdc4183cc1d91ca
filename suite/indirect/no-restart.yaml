# Covers: numbers that look like the restart index and are not. Each of two records draws three points, and each
# point adds the number of its vertex.
# Leaves out: indices that do restart (restart).
version: 1
about: Only an index that equals the restart index in all its bits restarts a primitive.
rules: [IC-1, IC-8]
matrix:
  number:
    - {name: wider-than-type, type: ubyte, indices: indices, restart: 0xFFFF, middle: 0xFF, record: &elements [3, 1, 0, 0, 0]}
    - {name: all-ones-unasked, type: ushort, indices: indices, restart: 7, middle: 0xFFFF, record: *elements}
    - {name: fixed-of-shorter-type, type: uint, indices: indices, restart: fixed, middle: 0xFFFF, record: *elements}
    - {name: arrays, type: uint, indices: , restart: 1, middle: 1, record: [3, 1, 0, 0]}
buffers:
  indices: {type: ${number.type}, data: [0, ${number.middle}, 2, 0]}
  records: {data: [${number.record}, ${number.record}]}
  count: {data: [2]}
  totals: {type: int, length: 2}
programs:
  add:
    vertex: |
      #version 450
      flat out int value;

      void main() {
          value = gl_VertexID;
          gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
      }
    fragment: ../glsl/total.frag
steps:
  - draw: {program: add, size: [1, 1], bind: {Totals: totals}, topology: points, indices: ${number.indices}, restart: ${number.restart}, indirect: {commands: records, count: count, max: 2}}
checks:
  - {buffer: totals, equals: ["${2 * 3}", "${2 * (0 + number.middle + 2)}"]}
