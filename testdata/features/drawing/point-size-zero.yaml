# undefined: RAS-8 not above 0
version: 1
about: A point is hidden by a size of 0.
buffers:
  points: {type: float, data: [4.5, 4.5, 0, 0]}
images:
  color: {format: rgba32f, size: [8, 8]}
programs:
  p: {vertex: sized.vert, fragment: coord.frag}
steps:
  - draw: {program: p, color: color, topology: points, attributes: {at: {buffer: points, components: 4}}, vertices: {count: 1}, state: {program_point_size: true}}
