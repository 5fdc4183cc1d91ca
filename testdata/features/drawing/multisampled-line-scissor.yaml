# fails on: llvmpipe
# llvmpipe writes samples of the line in the row below the scissor box.
# The test of 14.9.2 is on the pixel, whatever its samples.
version: 1
about: The scissor cuts a multisampled line at whole pixels.
buffers:
  corners: {type: float, data: [1.5, 3.6, 6.5, 6.5]}
images:
  ids: {format: rg32i, size: [8, 8], samples: 4}
programs:
  ids: {vertex: pixels.vert, fragment: ids.frag}
steps:
  - draw: {program: ids, color: ids, topology: lines, attributes: {at: {buffer: corners, components: 2}}, vertices: {count: 2}, state: {scissor: [0, 4, 8, 4]}}
checks:
  - {image: ids, region: [0, 0, 8, 4], equals: [0, 0]}
