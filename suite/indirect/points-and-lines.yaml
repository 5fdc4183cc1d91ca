# Covers: points and lines in a counted draw. Two records of two instances draw the vertices 0 to 3 and 4 to 7.
# Even vertices lie on the left of the target and odd ones on the right, and points in the middle. A primitive adds 1 to
# red and the number of its last vertex to green. The third record lies past the count.
# Leaves out: thin lines, of which no pixel is certain (RAS-9).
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
images:
  totals: {format: rg16f, size: [16, 8]}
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
      flat in int value;
      out vec4 color;

      void main() { color = vec4(1.0, value, 0.0, 0.0); }
steps:
  - draw:
      program: add
      color: totals
      topology: ${topology.name}
      indices: ${call.indices}
      indirect: {commands: records, count: count, max: 3}
      state: {blend: [one, one], point_size: 5, line_width: 5}
checks: # two instances of two records; each of the second record's vertex numbers is 4 higher
  - {image: totals, pixel: [8, 4], equals: ["${2 * 2 * topology.primitives}", "${2 * (2 * topology.sum + 4 * topology.primitives)}"]}
