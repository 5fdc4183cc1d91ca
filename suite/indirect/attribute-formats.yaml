# Covers: formats of attributes that many GPUs cannot fetch, so that the driver converts the buffer first. For that
# it has to learn from the records which vertices are used. Two records draw the vertices 0 to 2 and 3 to 5, and each triangle
# adds the attribute of its last one: element 2 and element 5. `scale` makes that a whole number.
# Leaves out: divisors (attributes).
version: 1
about: A counted draw fetches attributes of every type and alignment.
rules: [IC-1, IC-8]
matrix:
  format:
    - {name: signed-bytes, type: byte, data: [0, 0, -3, 0, 0, -40, 0, 0], keys: {buffer: values, components: 1}, scale: 1, sum: -43}
    - {name: normalized-bytes, type: ubyte, data: [0, 0, 200, 0, 0, 30, 0, 0], keys: {buffer: values, components: 1, normalized: true}, scale: 255, sum: 230}
    - {name: three-shorts, type: short, data: [[0, 0, 0], [0, 0, 0], [-3, 9, 9], [0, 0, 0], [0, 0, 0], [500, 9, 9]], keys: {buffer: values, components: 3}, scale: 1, sum: 497}
    - {name: halves, type: half, data: [0, 0, 1.5, 0, 0, -8], keys: {buffer: values, components: 1}, scale: 2, sum: -13}
    - {name: bgra, type: uint, data: [0, 0, 0x030201, 0, 0, 0x400201], keys: {buffer: values, components: 4, type: ubyte, bgra: true, normalized: true}, scale: 255, sum: "${0x03 + 0x40}"}
    - {name: packed, type: uint, data: [0, 0, 0x3FF, 0, 0, 0x200], keys: {buffer: values, components: 4, type: int_2_10_10_10_rev}, scale: 1, sum: "${-1 - 512}"}
buffers:
  values: {type: ${format.type}, data: ${format.data}}
  records: {data: [[3, 1, 0, 0], [3, 1, 3, 0], [3, 1, 0, 0]]}
  count: {data: [2]}
  totals: {type: int, length: 2}
programs:
  add:
    vertex: |
      #version 450
      #include "../glsl/cover.glsl"
      in vec4 fetched;
      flat out int value;

      void main() {
          value = int(round(fetched.x * ${format.scale}.0));
          gl_Position = coverTarget(gl_VertexID % 3, 0.5);
      }
    fragment: ../glsl/total.frag
steps:
  - draw: {program: add, size: [1, 1], bind: {Totals: totals}, attributes: {fetched: ${format.keys}}, indirect: {commands: records, count: count, max: 3}}
checks:
  - {buffer: totals, equals: [2, ${format.sum}]}
