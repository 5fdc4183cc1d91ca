# Covers: a plain multi-draw of three records after a counted draw, with no parameter buffer bound any more.
# Each record draws one triangle over a target of one pixel, and the fragments are counted.
# Leaves out: bindings that stay in place, and the draw parameters (leftovers).
version: 1
about: The count of one draw does not limit the next.
rules: [IC-1]
matrix:
  count: [0, 2]
  call:
    - {name: arrays, indices: , record: [3, 1, 0, 0], words: 4}
    - {name: elements, indices: indices, record: [3, 1, 0, 0, 0], words: 5}
buffers:
  commands: {length: "${3 * call.words}", fill: ${call.record}}
  count: {data: ${count}}
  indices: {type: ushort, data: [0, 1, 2]}
  first: {length: 1}
  second: {length: 1}
programs:
  tally:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      layout(std430) buffer Tally { uint fragments; };

      void main() { atomicAdd(fragments, 1u); }
steps:
  - draw: {program: tally, size: [1, 1], bind: {Tally: first}, indices: ${call.indices}, indirect: {commands: commands, count: count, max: 3}}
  - draw: {program: tally, size: [1, 1], bind: {Tally: second}, indices: ${call.indices}, indirect: {commands: commands, max: 3}}
checks:
  - {buffer: first, equals: ${count}}
  - {buffer: second, equals: 3}
