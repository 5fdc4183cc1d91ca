# fails on: ^llvmpipe.*Mesa 22
# Mesa 22 takes each depth half a pixel from its sample. 14.5.4 puts the sample's own location into equation 14.5,
# and allows another place only for the other inputs.
version: 1
about: A multisampled line has the depth of each sample's place along it, which here is x/8.
buffers:
  corners: {type: float, data: [0, 4.5, -1, 8, 4.5, 1]}
images:
  depth: {format: depth32f, size: [8, 8], samples: 4}
programs:
  ids: {vertex: pixels.vert, fragment: ids.frag}
steps:
  - draw: {program: ids, depth: depth, topology: lines, attributes: {at: {buffer: corners, components: 3}}, vertices: {count: 2}, state: {depth_test: always}}
checks:
  - {image: depth, pixel: [3, 4], equals: 0.4375, tolerance: 0.0625} # anywhere from x = 3 to 4
