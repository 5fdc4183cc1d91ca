version: 1
about: Three-channel and packed targets blend, and one without alpha reads it as 1.
matrix:
  format: [rgb8, rgb16, rgb565, rgb16f, rgb32f, r11f_g11f_b10f, rgba4, rgb5_a1, rgb10_a2]
images:
  color: {format: ${format}, size: [4, 4]}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - draw: {program: paint, uniforms: {paint: [0, 1, 0, 1]}, color: color, vertices: {count: 3}}
  - draw: {program: paint, uniforms: {paint: [1, 0, 0, 0]}, color: color, vertices: {count: 3}, state: {blend: [dst_alpha, one]}}
  - draw: {program: paint, uniforms: {paint: [0.3, 0.6, 0.7, 0.4]}, color: color, vertices: {count: 3}, state: {blend: [src_alpha, one_minus_src_alpha], scissor: [0, 0, 4, 1]}}
checks:
  - {image: color, region: [0, 1, 4, 3], equals: [1, 1, 0]}
