# Covers: primitive restart in counted draws, which some GPUs lack and their drivers emulate. Two records each draw
# the indices 0 1 2 3 R 4 5 6. A primitive adds the number of its last vertex; the second record has a base vertex of 3,
# which is added after an index is compared. The third record lies past the count.
# Leaves out: draws with restart off (index-types).
version: 1
about: The restart index ends a strip or a list in each record of a counted draw.
rules: [IC-1, IC-8]
matrix:
  index:
    - {name: ubyte-fixed, type: ubyte, restart: fixed, value: 0xFF}
    - {name: ushort-fixed, type: ushort, restart: fixed, value: 0xFFFF}
    - {name: uint-fixed, type: uint, restart: fixed, value: 0xFFFFFFFF}
    - {name: ushort-9, type: ushort, restart: 9, value: 9} # also vertex 6 with the base added
    - {name: uint-65535, type: uint, restart: 0xFFFF, value: 0xFFFF}
  topology:
    - {name: triangle_strip, primitives: 3, sum: "${2 + 3 + 6}"}
    - {name: triangles, primitives: 2, sum: "${2 + 6}"}
    - {name: points, primitives: 7, sum: "${0 + 1 + 2 + 3 + 4 + 5 + 6}"}
buffers:
  indices: {type: ${index.type}, data: [0, 0, 1, 2, 3, ${index.value}, 4, 5, 6, 0, 0, 0]}
  records: {data: [[8, 1, 1, 0, 0], [8, 1, 1, 3, 0], [8, 1, 1, 0, 0]]}
  count: {data: [2]}
  totals: {type: int, length: 2}
programs:
  add:
    defines: {"IS_${topology.name}": 1}
    vertex: |
      #version 450
      #include "../glsl/cover.glsl"
      flat out int value;

      void main() {
          value = gl_VertexID;
      #ifdef IS_points
          gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
      #else
          gl_Position = coverTarget(int(uint(gl_VertexID) % 3u), 0.5);
      #endif
      }
    fragment: ../glsl/total.frag
steps:
  - draw:
      program: add
      size: [1, 1]
      bind: {Totals: totals}
      topology: ${topology.name}
      indices: indices
      restart: ${index.restart}
      indirect: {commands: records, count: count, max: 3}
checks:
  - {buffer: totals, equals: ["${2 * topology.primitives}", "${2 * topology.sum + 3 * topology.primitives}"]}
