# 0.2 is 1.055 * 0.2^(1/2.4) - 0.055 = 0.4845 in sRGB. A stored 0.4 is ((0.4 + 0.055) / 1.055)^2.4 = 0.1329,
# and 0.1329 + 0.2 is 0.6121 in sRGB. Alpha is never converted.
version: 1
about: An sRGB target converts draws, blends and clears only while GL_FRAMEBUFFER_SRGB is on.
matrix:
  mode:
    - {name: converted, srgb: true, plain: 0.4845, sum: 0.6121}
    - {name: raw, srgb: false, plain: 0.2, sum: 0.6}
images:
  color: {format: srgb8_alpha8, size: [4, 4], fill: [0.4, 0.4, 0.4, 0.4]}
  linear: {format: rgba8, size: [4, 4]}
programs:
  paint: {vertex: cover.vert, fragment: paint.frag}
steps:
  - draw: {program: paint, uniforms: {paint: [0.2, 0, 1, 0.2]}, color: color, vertices: {count: 3}, state: {srgb: ${mode.srgb}, scissor: [0, 0, 4, 1]}}
  - draw: {program: paint, uniforms: {paint: [0.2, 0, 1, 0.2]}, color: color, vertices: {count: 3}, state: {srgb: ${mode.srgb}, scissor: [0, 1, 4, 1], blend: [one, one]}}
  - clear_framebuffer: {color: color, color_value: [0.2, 0, 1, 0.2], state: {srgb: ${mode.srgb}, scissor: [0, 2, 4, 1]}}
  - draw: {program: paint, uniforms: {paint: [0.2, 0, 1, 0.2]}, color: linear, vertices: {count: 3}, state: {srgb: ${mode.srgb}, scissor: [0, 0, 4, 1]}}
  - draw: {program: paint, uniforms: {paint: [0.2, 0, 1, 0.2]}, color: {image: linear, format: srgb8_alpha8}, vertices: {count: 3}, state: {srgb: ${mode.srgb}, scissor: [0, 1, 4, 1]}}
checks:
  - {image: color, region: [0, 0, 4, 1], equals: [${mode.plain}, 0, 1, 0.2]}
  - {image: color, region: [0, 1, 4, 1], equals: [${mode.sum}, 0.4, 1, 0.6]}
  - {image: color, region: [0, 2, 4, 1], equals: [${mode.plain}, 0, 1, 0.2]}
  - {image: linear, region: [0, 0, 4, 1], equals: [0.2, 0, 1, 0.2]}
  - {image: linear, region: [0, 1, 4, 1], equals: [${mode.plain}, 0, 1, 0.2]}
