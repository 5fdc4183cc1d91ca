# undefined: RAS-8 never writes
version: 1
about: The program is to set the size of points, and does not.
buffers:
  points: {type: float, data: [4.5, 4.5, 0, 1]}
images:
  color: {format: rgba32f, size: [8, 8]}
programs:
  p: {vertex: pixels.vert, fragment: coord.frag}
steps:
  - draw: {program: p, color: color, topology: points, attributes: {at: {buffer: points, components: 4}}, vertices: {count: 1}, state: {program_point_size: true}}
