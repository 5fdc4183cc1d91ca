# Covers: three records of two instances of seven vertices, as lists, strips and fans.
# Joining the records would make more triangles.
# Leaves out: a verdict on whether gl_PrimitiveID restarts within a call (IC-10).
version: 1
about: Each record and each instance assembles its own triangles.
rules: [IC-1, IC-10, RAS-5]
matrix:
  call:
    - {name: arrays, indices: , words: 4}
    - {name: elements, indices: indices, words: 5}
  topology:
    - {name: triangles, each: 2, corner: place % 3, last: 7} # the last vertices: 2 + 5
    - {name: triangle_strip, each: 5, corner: place % 3, last: 20} # 2 + 3 + 4 + 5 + 6
    - {name: triangle_fan, each: 5, corner: "place == 0 ? 0 : 1 + place % 2", last: 20}
buffers:
  commands: {length: 20}
  count: {data: 3}
  indices: {type: ubyte, data: [0, 1, 2, 3, 4, 5, 6]}
  totals: {type: int, length: 3}
programs:
  records: {compute: ../glsl/records.comp}
  total:
    vertex: |
      #version 450
      #include "../glsl/cover.glsl"
      flat out int place;

      void main() {
          place = gl_VertexID % 7;
          gl_Position = coverTarget(${topology.corner}, 0.5);
      }
    fragment: |
      #version 450
      layout(std430) buffer Totals { int triangles, lastVertices, highestID; };
      flat in int place;

      void main() {
          atomicAdd(triangles, 1);
          atomicAdd(lastVertices, place);
          atomicMax(highestID, gl_PrimitiveID);
      }
steps:
  - dispatch: {program: records, groups: 1, uniforms: {records: 4, words: ${call.words}, vertices: 7, instances: 2}, bind: {Commands: commands}}
  - barrier: command
  - draw:
      program: total
      size: [1, 1]
      bind: {Totals: totals}
      topology: ${topology.name}
      indices: ${call.indices}
      indirect: {commands: commands, count: count, max: 4}
checks:
  - {buffer: totals, equals: [${6 * topology.each}, ${6 * topology.last}]} # 3 records of 2 instances
  # The highest gl_PrimitiveID, if it restarts with each instance, with each record, or never.
  - {buffer: totals, at: 2, one_of: [${topology.each - 1}, ${2 * topology.each - 1}, ${6 * topology.each - 1}]}
