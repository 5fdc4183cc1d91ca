# fails on: llvmpipe
# llvmpipe moves the scissor box by half a pixel for a multisampled line, as Mesa 22 does for triangles too.
# The test of 14.9.2 is on the pixel, whatever its samples.
version: 1
about: The scissor cuts a multisampled line at whole pixels.
buffers:
  corners: {type: float, data: [0, 4.5, 8, 4.5]}
images:
  ids: {format: rg32i, size: [8, 8], samples: 4}
programs:
  ids: {vertex: pixels.vert, fragment: ids.frag}
steps:
  - draw: {program: ids, color: ids, topology: lines, attributes: {at: {buffer: corners, components: 2}}, vertices: {count: 2}, state: {scissor: [2, 0, 4, 8]}}
checks:
  - {image: ids, region: [2, 4, 4, 1], equals: [2, 1]}
  - {image: ids, region: [0, 0, 2, 8], equals: [0, 0]}
  - {image: ids, region: [6, 0, 2, 8], equals: [0, 0]}
