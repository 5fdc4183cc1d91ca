# yaml-language-server: $schema=scene.schema.json
version: 1
about: Screen-door transparency. The shader keeps a share of each pixel's samples.
matrix: # one case for each value
  kept: [1, 2, 3]
images:
  color: {format: rgba8, size: [16, 16], samples: 4}
  resolved: {format: rgba8, size: [16, 16]}
programs:
  mask: {vertex: mask.vert, fragment: mask.frag}
steps:
  - draw:
      program: mask
      color: [color]
      vertices: {count: 3}
      uniforms: {kept: "${kept}"}
  - resolve: {from: color, to: resolved}
# Every buffer and image is compared between the driver and the reference.
# A check adds what you know must be true.
checks:
  - {image: color, sample: "${kept - 1}", equals: [1, 1, 0, 1]}
  - {image: color, sample: "${kept}", equals: [0, 0, 0, 0]}
