# The depth is 0.25 + x/16, so its slope is 1/16, and in column 3 it is 0.46875.
version: 1
about: Polygon offset adds a multiple of the slope, up to its clamp.
matrix:
  m:
    - {name: factor, offset: [2, 0], want: 0.59375}
    - {name: negative, offset: [-1, 0], want: 0.40625}
    - {name: clamp, offset: [2, 100, 0.03125], want: 0.5}
    - {name: negative_clamp, offset: [-2, 0, -0.03125], want: 0.4375}
    - {name: beyond_one, offset: [16, 0], want: 1}
  format: [depth24, depth32f]
buffers:
  corners: {type: float, data: [0, 0, -0.5, 8, 0, 0.5, 0, 8, -0.5, 8, 8, 0.5]}
images:
  depth: {format: ${format}, size: [8, 8]}
programs:
  ids: {vertex: pixels.vert, fragment: ids.frag}
steps:
  - draw:
      program: ids
      depth: depth
      topology: triangle_strip
      attributes: {at: {buffer: corners, components: 3}}
      vertices: {count: 4}
      state: {depth_test: always, polygon_offset: ${m.offset}}
checks:
  - {image: depth, region: [3, 0, 1, 8], equals: ${m.want}}
