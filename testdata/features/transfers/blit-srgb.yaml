# The code 188 stands for ((188 / 255 + 0.055) / 1.055) ^ 2.4 = 0.5029. Alpha is never encoded.
version: 1
about: A blit converts sRGB only while GL_FRAMEBUFFER_SRGB is on
rules: [TR-6]
matrix:
  srgb: [{name: on, is: true, value: 0.5029}, {name: off, is: false, value: 0.7372549}]
images:
  encoded: {format: srgb8_alpha8, size: [2, 2], fill: [0.7372549, 0, 1, 0.2]}
  linear: {format: rgba16f, size: [2, 2]}
  again: {format: srgb8_alpha8, size: [2, 2]}
steps:
  - blit: {from: encoded, to: linear, srgb: ${srgb.is}}
  - blit: {from: linear, to: again, srgb: ${srgb.is}}
checks:
  - {image: linear, equals: [${srgb.value}, 0, 1, 0.2], tolerance: 0.003}
  - {image: again, equals: [0.7372549, 0, 1, 0.2], tolerance: 0.004}
