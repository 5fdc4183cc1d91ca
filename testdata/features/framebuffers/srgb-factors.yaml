# A factor of 0.003 lies between the 8-bit codes 0 and 1, and a driver may take either (NUM-6). In sRGB that is
# the difference between the codes 0 and 13, where the exact product gives 12.92 * 0.003 * 255 = 10.
version: 1
about: Blending in sRGB may round a factor to 8 bits.
images:
  color: {format: srgb8_alpha8, size: [4, 4], fill: [1, 1, 1, 1]}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - draw: {program: paint, uniforms: {paint: [0, 0, 0, 0.003]}, color: color, vertices: {count: 3}, state: {srgb: true, blend: [zero, src_alpha]}}
checks:
  - {image: color, equals: [0.0392, 0.0392, 0.0392, 0.004]}
