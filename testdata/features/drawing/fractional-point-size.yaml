# fails on: NVIDIA in state
# NVIDIA draws a point 4 wide for glPointSize(4.5), and 4.5 wide for gl_PointSize. 14.4.1 lets a driver move a size only
# to the nearest that it supports, and GL_POINT_SIZE_GRANULARITY tells those. Rounding to whole pixels is a rule of the
# compatibility profile, for points that are not sprites.
version: 1
about: A point of size 4.5 reaches 2.25 pixels from its centre, and so covers five columns and rows here.
matrix:
  size: [{name: state, program: false}, {name: program, program: true}]
buffers:
  points: {type: float, data: [4.375, 4.375, 0, 4.5]}
  count: {length: 1}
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
      vertices: {count: 1}
      query: count
      state: {point_size: 4.5, program_point_size: ${size.program}}
checks:
  - {buffer: count, equals: 25}
