version: 1
about: A point is a square that faces front, with gl_PointCoord going from 0 to 1 across it.
matrix:
  size: [{name: state, state: 4, program: false}, {name: program, state: 1, program: true}]
  origin: [{name: upper_left, bottom: 0.875}, {name: lower_left, bottom: 0.125}]
buffers:
  points: {type: float, data: [5, 5, 2, 4, 3, 4, 0, 4]} # the first is beyond the far plane
images:
  color: {format: rgba32f, size: [8, 8]}
programs:
  p: {vertex: sized.vert, fragment: coord.frag}
steps:
  - draw:
      program: p
      color: color
      topology: points
      attributes: {at: {buffer: points, components: 4}}
      vertices: {count: 2}
      state: {point_size: ${size.state}, program_point_size: ${size.program}, point_coord_origin: ${origin.name}, cull: front_and_back}
checks:
  - {image: color, pixel: [1, 2], equals: [0.125, "${origin.bottom}", 2, 1]}
  - {image: color, pixel: [4, 2], equals: [0.875, "${origin.bottom}", 2, 1]}
  - {image: color, region: [5, 0, 3, 8], equals: [0, 0, 0, 0]}
  - {image: color, region: [0, 0, 8, 2], equals: [0, 0, 0, 0]}
  - {image: color, region: [0, 6, 8, 2], equals: [0, 0, 0, 0]}
