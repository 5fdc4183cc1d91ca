# Covers: attributes for each vertex and for each 1, 2 or 3 instances, in a shader that
# uses no draw parameter. Three records of four instances read powers of 8, so each
# octal digit of the sum says how often one element was fetched.
# Leaves out: the formats of attributes (attribute-formats).
version: 1
about: Attributes are fetched past the base instance and the base vertex.
rules: [IC-8]
matrix:
  call:
    - {name: arrays, indices: , words: 4, count: , max: 3}
    - {name: counted-arrays, indices: , words: 4, count: count, max: 4}
    - {name: elements, indices: indices, words: 5, count: , max: 3}
    - {name: counted-elements, indices: indices, words: 5, count: count, max: 4}
  # Instance i of record r fetches element i / divisor + r + 1, for r from 0 to 2 and i from 0 to 3. With a divisor
  # of 0 it fetches that of its last vertex, 3r + 2. The rightmost digit is element 0.
  divisor:
    - {name: 0, sum: 0o400400400}
    - {name: 1, sum: 0o1233210}
    - {name: 2, sum: 0o24420}
    - {name: 3, sum: 0o14430}
    - {name: 100, sum: 0o4440}
buffers:
  commands: {length: 20}
  count: {data: 3}
  indices: {type: ushort, data: [0, 1, 2]}
  powers: {type: int, data: [0o1, 0o10, 0o100, 0o1000, 0o10000, 0o100000, 0o1000000, 0o10000000, 0o100000000, 0, 0, -1]}
  corners: {type: float, length: 24, fill: [-1, -1, 3, -1, -1, 3]}
  totals: {type: int, length: 2}
programs:
  records: {compute: ../glsl/records.comp}
  total:
    fragment: ../glsl/total.frag
    vertex: |
      #version 450
      in vec2 corner;
      in int power;
      flat out int value;

      void main() {
          value = power;
          gl_Position = vec4(corner, 0.0, 1.0);
      }
steps:
  - dispatch: {program: records, groups: 1, uniforms: {records: 4, words: ${call.words}, instances: 4}, bind: {Commands: commands}}
  - barrier: command
  - draw:
      program: total
      size: [1, 1]
      bind: {Totals: totals}
      attributes: {corner: {buffer: corners, components: 2}, power: {buffer: powers, components: 1, divisor: ${divisor.name}}}
      indices: ${call.indices}
      indirect: {commands: commands, count: ${call.count}, max: ${call.max}}
checks:
  - {buffer: totals, equals: [12, ${divisor.sum}]} # 3 * 4 triangles
