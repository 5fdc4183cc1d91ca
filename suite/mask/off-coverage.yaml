# Covers: coverage with multisampling off. The rectangle's sides pass an eighth of a pixel
# from the centres, on either side, where coverage by any other point would differ.
# Leaves out: depth and stencil (off-writes).
version: 1
about: With multisampling off, the pixel's centre decides for all its samples.
rules: [SM-4]
matrix:
  samples: [2, 4, 8, 16, 32]
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
programs:
  paint: {vertex: ../glsl/rectangle.vert, fragment: ../glsl/plain.frag}
steps:
  - draw:
      program: paint
      color: color
      state: {multisample: false}
      uniforms: {rectangle: [0.625, 1.375, 2.625, 3.375], size: [4, 4]}
      vertices: {count: 6}
checks:
  - {image: color, region: [1, 1, 2, 2], equals: [1, 1, 1, 1]}
  - {image: color, region: [0, 0, 1, 4], equals: [0, 0, 0, 0]}
  - {image: color, region: [3, 0, 1, 4], equals: [0, 0, 0, 0]}
  - {image: color, region: [0, 0, 4, 1], equals: [0, 0, 0, 0]}
  - {image: color, region: [0, 3, 4, 1], equals: [0, 0, 0, 0]}
