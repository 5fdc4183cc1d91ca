# Levels are replaced up to q, which GL_TEXTURE_MAX_LEVEL limits, and "all other mipmap levels are left unchanged" (8.14.4).
# NVIDIA replaces every level of an immutable texture.
# fails on: NVIDIA
version: 1
about: Generating mipmaps ends at the last level of the view
rules: [TR-5]
images:
  m: {format: rgba8, size: [32, 32], layers: 2, levels: 6, fill: [0, 0, 1, 1]}
steps:
  - clear: {image: m, value: [1, 0, 0, 1]}
  - generate_mipmaps: {image: m, levels: 2}
checks:
  - {image: m, level: 1, equals: [1, 0, 0, 1]}
  - {image: m, level: 2, equals: [0, 0, 1, 1]}
