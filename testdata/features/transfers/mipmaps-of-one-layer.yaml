# A texture view of one layer has no others, so generating its mipmaps cannot change them (8.18). Mesa makes those of all layers.
# fails on: Mesa
version: 1
about: Generating mipmaps through a view keeps to its layers
rules: [TR-5]
images:
  m: {format: rgba8, size: [4, 4], layers: 2, levels: 2, fill: [0, 0, 1, 1]}
steps:
  - clear: {image: m, value: [1, 0, 0, 1]}
  - generate_mipmaps: {image: m, layer: 1, layers: 1}
checks:
  - {image: m, level: 1, layer: 0, equals: [0, 0, 1, 1]}
  - {image: m, level: 1, layer: 1, equals: [1, 0, 0, 1]}
