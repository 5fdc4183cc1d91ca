# undefined: RAS-10 gl_PointCoord
version: 1
about: A line reads gl_PointCoord.
buffers:
  points: {type: float, data: [0, 4.5, 0, 1, 8, 4.5, 0, 1]}
images:
  color: {format: rgba32f, size: [8, 8]}
programs:
  p: {vertex: sized.vert, fragment: coord.frag}
steps:
  - draw: {program: p, color: color, topology: lines, attributes: {at: {buffer: points, components: 4}}, vertices: {count: 2}, state: {program_point_size: true}}
