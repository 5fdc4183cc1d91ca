version: 1
about: One unit of polygon offset puts a triangle in front of itself, or behind, in any depth format.
matrix:
  format: [depth16, depth24_stencil8, depth32f]
buffers:
  corners: {type: float, data: [0, 0, 0.1, 8, 0, 0.3, 0, 8, 0.2, 8, 8, 0.4]}
  samples: {length: 2}
images:
  depth: {format: ${format}, size: [8, 8], fill: 1}
programs:
  ids: {vertex: pixels.vert, fragment: ids.frag}
steps:
  - draw: &quad
      program: ids
      depth: depth
      topology: triangle_strip
      attributes: {at: {buffer: corners, components: 3}}
      vertices: {count: 4}
      state: {depth_test: less}
  - draw: {<<: *quad, query: samples, state: {depth_test: less, depth_write: false, polygon_offset: [0, -1]}}
  - draw: {<<: *quad, query: {buffer: samples, offset: 4}, state: {depth_test: lequal, depth_write: false, polygon_offset: [0, 1]}}
checks:
  - {buffer: samples, equals: [64, 0]}
