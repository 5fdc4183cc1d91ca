version: 1
about: An origin at the upper left flips the picture, and keeps the facing.
buffers:
  corners: {type: float, data: [0, 0, 8, 0, 0, 2, 8, 2]}
images:
  ids: {format: rg32i, size: [8, 8]}
programs:
  ids: {vertex: pixels.vert, fragment: ids.frag}
steps:
  - draw: {program: ids, color: ids, topology: triangle_strip, attributes: {at: {buffer: corners, components: 2}}, vertices: {count: 4}, state: {clip_origin: upper_left, cull: back}}
checks:
  - {image: ids, region: [0, 0, 8, 6], equals: [0, 0]}
  - {image: ids, pixel: [0, 7], equals: [3, 1]}
  - {image: ids, pixel: [7, 6], equals: [4, 2]}
