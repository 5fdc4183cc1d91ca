# Covers: points and lines in a counted draw. Two records of two instances draw the vertices 0 to 3 and 4 to 7.
# Even vertices lie on the left of the target and odd ones on the right, and points in the middle. A primitive adds the
# number of its last vertex where it crosses the middle column. The third record lies past the count.
# Leaves out: which pixels a line covers, which is partly free (RAS-9).
version: 1
about: Each record of a counted draw makes its own points, lines, strips and loops.
rules: [IC-1, IC-8, RAS-5]
matrix:
  topology: # for one instance of the first record
    - {name: points, primitives: 4, sum: "${0 + 1 + 2 + 3}"}
    - {name: lines, primitives: 2, sum: "${1 + 3}"}
    - {name: line_strip, primitives: 3, sum: "${1 + 2 + 3}"}
    - {name: line_loop, primitives: 4, sum: "${1 + 2 + 3 + 0}"}
  call:
    - {name: arrays, indices: , records: [[4, 2, 0, 0], [4, 2, 4, 0], [4, 2, 0, 0]]}
    - {name: elements, indices: indices, records: [[4, 2, 0, 0, 0], [4, 2, 0, 4, 0], [4, 2, 0, 0, 0]]}
buffers:
  indices: {type: ushort, data: [0, 1, 2, 3]}
  records: {data: ${call.records}}
  count: {data: [2]}
  totals: {type: int, length: 2}
programs:
  add:
    defines: {"IS_${topology.name}": 1}
    vertex: |
      #version 450
      flat out int value;

      void main() {
          value = gl_VertexID;
      #ifdef IS_points
          float x = 8.5;
      #else
          float x = gl_VertexID % 2 == 0 ? 1.5 : 14.5;
      #endif
          gl_Position = vec4(x / 8.0 - 1.0, 0.125, 0.0, 1.0);
      }
    fragment: |
      #version 450
      layout(std430) buffer Totals { int primitives, sum; };
      flat in int value;

      void main() {
          if (int(gl_FragCoord.x) != 8) return;
          atomicAdd(primitives, 1);
          atomicAdd(sum, value);
      }
steps:
  - draw: {program: add, size: [16, 8], bind: {Totals: totals}, topology: ${topology.name}, indices: ${call.indices}, indirect: {commands: records, count: count, max: 3}}
checks:
  - {buffer: totals, equals: ["${2 * 2 * topology.primitives}", "${2 * (2 * topology.sum + 4 * topology.primitives)}"]}
