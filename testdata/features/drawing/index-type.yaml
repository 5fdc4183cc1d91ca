version: 1
about: A draw may take a buffer of words as narrower indices.
buffers:
  corners: {type: float, data: [9, 9, 0, 0, 16, 0, 0, 16]}
  indices: {data: [0x01030200]}
images:
  ids: {format: rg32i, size: [8, 8]}
programs:
  ids: {vertex: pixels.vert, fragment: ids.frag}
steps:
  - draw: {program: ids, color: ids, indices: {buffer: indices, type: ubyte}, attributes: {at: {buffer: corners, components: 2}}, vertices: {first: 1, count: 3}}
checks:
  - {image: ids, equals: [2, 1]}
