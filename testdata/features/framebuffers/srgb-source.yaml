# A driver may round a source to the target's codes before it blends (NUM-6). 0.96 lies between the codes 250 and
# 251, which are 0.956 and 0.965. So s * (1 - s) may be from 0.034 to 0.042, and the exact 0.0384 is the code 55.
version: 1
about: Blending in sRGB may round a bright source, which shows in a dark result.
matrix: {source: [0.96, 0.97, 0.98]}
images:
  color: {format: srgb8_alpha8, size: [4, 4]}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - draw: {program: paint, uniforms: {paint: [0.96, "${source}", 0, 0]}, color: color, vertices: {count: 3}, state: {srgb: true, blend: [one_minus_src_color, zero]}}
checks:
  - {image: color, equals: [0.2157]}
