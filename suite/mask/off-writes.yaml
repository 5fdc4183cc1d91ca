# Covers: coverage, colour, depth and stencil with multisampling off. The rectangle holds the
# centres of the four middle pixels, and cuts through those and their neighbours. For coverage
# alone it passes an eighth of a pixel from the centres, so that any other point would differ.
# Leaves out: tests that pass on some samples only, where two methods are legal (SM-19).
version: 1
about: With multisampling off, the pixel's centre decides, and a fragment writes every sample.
rules: [SM-19, SM-4]
matrix:
  samples: [2, 4, 8, 16, 32]
  writes:
    - name: coverage
      images: {color: &color {format: rgba8, size: [4, 4], samples: ${samples}}}
      rectangle: [0.625, 1.375, 2.625, 3.375]
      depth:
      test: off
      stencil: off
      checks: [{image: color, region: [3, 0, 1, 4], equals: [0, 0, 0, 0]}, {image: color, region: [0, 0, 4, 1], equals: [0, 0, 0, 0]}]
    - &tested
      name: color
      images: {color: *color, depth: {format: depth24_stencil8, size: [4, 4], samples: ${samples}, fill: [1, 0]}}
      rectangle: [0.75, 1.25, 2.75, 3.25]
      depth: depth
      test: off
      stencil: off
      checks: &middle {image: depth, region: [1, 1, 2, 2], equals: [1, 0]}
    - {<<: *tested, name: depth, test: less, checks: {<<: *middle, equals: [0.5, 0]}}
    - {<<: *tested, name: stencil, stencil: {pass: incr}, checks: {<<: *middle, equals: [1, 1]}}
when: ${samples <= 8 || writes == "coverage"}
images: ${writes.images}
programs:
  paint: {vertex: ../glsl/rectangle.vert, fragment: ../glsl/plain.frag}
steps:
  - draw:
      program: paint
      color: color
      depth: ${writes.depth}
      state: {multisample: false, depth_test: ${writes.test}, stencil: ${writes.stencil}}
      uniforms: {rectangle: ${writes.rectangle}, size: [4, 4]}
      vertices: {count: 6}
checks:
  - {image: color, region: [1, 1, 2, 2], equals: [1, 1, 1, 1]}
  - {image: color, region: [0, 0, 1, 4], equals: [0, 0, 0, 0]}
  - {image: color, region: [0, 3, 4, 1], equals: [0, 0, 0, 0]}
  - ${writes.checks}
