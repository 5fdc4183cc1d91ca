version: 1
about: The restart index splits a strip, before the base vertex is added, and gl_PrimitiveID counts on.
matrix:
  index:
    - {name: fixed8, type: ubyte, restart: fixed, value: 0xFF}
    - {name: fixed16, type: ushort, restart: fixed, value: 0xFFFF}
    - {name: own32, type: uint, restart: 77, value: 77}
buffers:
  corners: {type: float, data: [9, 9, 0, 0, 2, 0, 0, 8, 2, 8, 6, 0, 8, 0, 6, 8, 8, 8]}
  indices: {type: ${index.type}, data: [0, 1, 2, 3, "${index.value}", 4, "${index.value}", 4, 5, 6, 7, 0]}
  records: {data: [11, 1, 0, 1, 0, 12, 1, 0, 0, 0]}
  count: {data: [1]}
images:
  direct: {format: rg32i, size: [8, 8]}
  indirect: {format: rg32i, size: [8, 8]}
  counted: {format: rg32i, size: [8, 8]}
programs:
  ids: {vertex: pixels.vert, fragment: ids.frag}
steps:
  - draw:
      program: ids
      color: direct
      topology: triangle_strip
      indices: indices
      restart: ${index.restart}
      attributes: {at: {buffer: corners, components: 2}}
      vertices: {count: 11, base_vertex: 1}
  - draw: {program: ids, color: indirect, topology: triangle_strip, indices: indices, restart: ${index.restart}, attributes: {at: {buffer: corners, components: 2}}, indirect: {commands: records, max: 1}}
  - draw: {program: ids, color: counted, topology: triangle_strip, indices: indices, restart: ${index.restart}, attributes: {at: {buffer: corners, components: 2}}, indirect: {commands: records, count: count, max: 2}}
checks:
  - {image: direct, pixel: [0, 0], equals: [4, 1]}
  - {image: direct, region: [2, 0, 4, 8], equals: [0, 0]}
  - {image: direct, pixel: [7, 7], equals: [9, 4]}
  - {image: indirect, region: [2, 0, 4, 8], equals: [0, 0]}
  - {image: indirect, pixel: [7, 7], equals: [9, 4]}
  - {image: counted, region: [2, 0, 4, 8], equals: [0, 0]}
  - {image: counted, pixel: [7, 7], equals: [9, 4]}
