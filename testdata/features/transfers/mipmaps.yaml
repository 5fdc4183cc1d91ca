# Each layer has one colour, which any filter keeps. The level above the view stays as it is.
version: 1
about: Generating mipmaps keeps to its levels, and filters each layer apart
rules: [TR-5]
matrix:
  format: [rgba8, srgb8_alpha8, rgba16f, r11f_g11f_b10f]
  side: [16, 21]
images:
  m: {format: ${format}, size: [${side}, ${side}], layers: 2, levels: 5, fill: [0, 0, 1]}
steps:
  - clear: {image: m, level: 1, layer: 0, value: [1, 0, 0]}
  - clear: {image: m, level: 1, layer: 1, value: [0, 1, 0]}
  - generate_mipmaps: {image: m, level: 1}
checks:
  - {image: m, equals: [0, 0, 1]}
  - {image: m, level: 2, layer: 0, equals: [1, 0, 0]}
  - {image: m, level: 3, layer: 1, equals: [0, 1, 0]}
  - {image: m, level: 4, layer: 1, equals: [0, 1, 0]}
