# undefined: RAS-12 clip distance 1 is enabled
version: 1
about: A clip distance is enabled for a shader that writes none.
buffers:
  corners: {type: float, data: [0, 0, 16, 0, 0, 16]}
images:
  ids: {format: rg32i, size: [8, 8]}
programs:
  ids: {vertex: pixels.vert, fragment: ids.frag}
steps:
  - draw: {program: ids, color: ids, attributes: {at: {buffer: corners, components: 2}}, vertices: {count: 3}, state: {clip_distances: [1]}}
