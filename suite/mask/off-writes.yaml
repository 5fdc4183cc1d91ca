# Covers: coverage, colour, depth and stencil with multisampling off. The rectangle holds the
# centres of the four middle pixels. Its sides pass an eighth of a pixel from centres, on
# either side, so that coverage by any other point would differ.
# Leaves out: tests that pass on some samples only, where two methods are legal (SM-19).
version: 1
about: With multisampling off, the pixel's centre decides, and a fragment writes every sample.
rules: [SM-19, SM-4]
matrix:
  samples: [2, 4, 8, 16, 32]
  writes:
    - {name: coverage, attached: , test: off, stencil: off, holds: [1, 0]}
    - {name: color, attached: depth, test: off, stencil: off, holds: [1, 0]}
    - {name: depth, attached: depth, test: less, stencil: off, holds: [0.5, 0]}
    - {name: stencil, attached: depth, test: off, stencil: {pass: incr}, holds: [1, 1]}
when: ${samples <= 8 || writes == "coverage"}
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  depth: {format: depth24_stencil8, size: [4, 4], samples: ${min(samples, 8)}, fill: [1, 0]}
programs:
  paint: {vertex: ../glsl/rectangle.vert, fragment: ../glsl/plain.frag}
steps:
  - draw:
      program: paint
      color: color
      depth: ${writes.attached}
      state: {multisample: false, depth_test: ${writes.test}, stencil: ${writes.stencil}}
      uniforms: {rectangle: [0.625, 1.375, 2.625, 3.375], size: [4, 4]}
      vertices: {count: 6}
checks:
  - {image: color, region: [1, 1, 2, 2], equals: [1, 1, 1, 1]}
  - {image: color, region: [0, 0, 1, 4], equals: [0, 0, 0, 0]}
  - {image: color, region: [3, 0, 1, 4], equals: [0, 0, 0, 0]}
  - {image: color, region: [0, 0, 4, 1], equals: [0, 0, 0, 0]}
  - {image: color, region: [0, 3, 4, 1], equals: [0, 0, 0, 0]}
  - {image: depth, region: [1, 1, 2, 2], equals: ${writes.holds}}
