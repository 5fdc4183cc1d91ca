# fails on: llvmpipe
# llvmpipe draws nothing: with no distance enabled, it clips by all that the shader writes. GLSL 4.60 7.1.1 says
# "Values written into gl_ClipDistance for half-spaces that are not enabled have no effect."
version: 1
about: A clip distance that is not enabled clips nothing.
buffers:
  corners: {type: float, data: [0, 0, 16, 0, 0, 16]}
images:
  ids: {format: rg32i, size: [8, 8]}
programs:
  p: {vertex: distances.vert, fragment: ids.frag}
steps:
  - draw: {program: p, color: ids, attributes: {at: {buffer: corners, components: 2}}, vertices: {count: 3}}
checks:
  - {image: ids, equals: [1, 1]}
