version: 1
about: Counts, base vertices and vertex ranges of a counted draw.
matrix:
  twin:
    - {name: sound large count, count: 0x7FFFFFFF, record: [3, 1, 0, 0, 0]}
    - {name: IC-6 negative count, count: 0x80000000, record: [3, 1, 0, 0, 0]}
    - {name: sound negative base, count: 1, record: [3, 1, 0, -1, 0]}
    - {name: IC-6 negative vertex, count: 1, record: [3, 1, 0, -2, 0]}
    - {name: sound bad record not counted, count: 0, record: [3, 1, 0, 9, 0]}
    - {name: MEM-7 vertex past its buffer, count: 1, record: [3, 1, 0, 1, 0]}
    - {name: MEM-7 index past its buffer, count: 1, record: [3, 1, 1, 0, 0]}
buffers:
  commands: {data: "${twin.record}"}
  count: {data: ["${twin.count}"]}
  indices: {data: [1, 2, 3]}
  corners: {type: float, data: [-1, -1,  3, -1,  -1, 3,  3, 3]}
images:
  color: {format: rgba8, size: [4, 4]}
programs:
  main:
    vertex: |
      #version 450
      in vec2 corner;
      void main() { gl_Position = vec4(corner, 0.0, 1.0); }
    fragment: |
      #version 450
      out vec4 color;
      void main() { color = vec4(1.0); }
steps:
  - draw:
      program: main
      color: [color]
      attributes: {corner: {buffer: corners, components: 2}}
      indices: indices
      indirect: {commands: commands, count: count, max: 1}
