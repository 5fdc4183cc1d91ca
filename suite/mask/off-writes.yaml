# Covers: colour, depth and stencil with multisampling off. The rectangle holds the
# centres of the four middle pixels, and cuts through those and their neighbours.
# Leaves out: tests that pass on some samples only, where two methods are legal (SM-19).
version: 1
about: With multisampling off, a fragment writes every sample of its pixel.
rules: [SM-19, SM-4]
matrix:
  writes:
    - {name: color, test: off, stencil: off, holds: [1, 0]}
    - {name: depth, test: less, stencil: off, holds: [0.5, 0]}
    - {name: stencil, test: off, stencil: {pass: incr}, holds: [1, 1]}
  samples: [2, 4, 8]
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  depth: {format: depth24_stencil8, size: [4, 4], samples: ${samples}, fill: [1, 0]}
programs:
  paint: {vertex: ../glsl/rectangle.vert, fragment: ../glsl/plain.frag}
steps:
  - draw:
      program: paint
      color: color
      depth: depth
      state: {multisample: false, depth_test: ${writes.test}, stencil: ${writes.stencil}}
      uniforms: {rectangle: [0.75, 1.25, 2.75, 3.25], size: [4, 4]}
      vertices: {count: 6}
checks:
  - {image: color, region: [1, 1, 2, 2], equals: [1, 1, 1, 1]}
  - {image: color, region: [0, 0, 1, 4], equals: [0, 0, 0, 0]}
  - {image: color, region: [0, 3, 4, 1], equals: [0, 0, 0, 0]}
  - {image: depth, region: [1, 1, 2, 2], equals: ${writes.holds}}
