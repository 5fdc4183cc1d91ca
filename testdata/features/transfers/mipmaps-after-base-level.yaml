# An upload to one layer leaves the others as they are, whatever the base level was when mipmaps were last made.
# NVIDIA then makes the mipmaps of those other layers from garbage.
# fails on: NVIDIA
version: 1
about: Mipmaps are made of all layers after the base level has changed
rules: [TR-5, TR-7]
images:
  m: {format: rg16, size: [5, 2], layers: 3, levels: 3, fill: [0.6, 0.2]}
steps:
  - generate_mipmaps: {image: m, level: 2}
  - upload: {image: m, level: 2, layers: 1, fill: [1, 1]}
  - upload: {image: m, layers: 1, fill: [1, 0]}
  - generate_mipmaps: m
checks:
  - {image: m, level: 1, layer: 0, equals: [1, 0]}
  - {image: m, level: 1, layer: 2, equals: [0.6, 0.2]}
