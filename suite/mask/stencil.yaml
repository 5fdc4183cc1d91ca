# Covers: all three stencil operations, on samples that each kind of mask drops.
# Leaves out: early tests (early-tests).
version: 1
about: A masked sample gets no stencil operation, not even the one for failing.
rules: [SM-1, SM-2]
matrix:
  outcome: # the stencil starts at 10, and becomes 10 - 1, 255 - 10 or 10 + 1
    - {name: fail, test: never, depth: always, stencil: 9}
    - {name: depth-fail, test: always, depth: never, stencil: 245}
    - {name: pass, test: always, depth: always, stencil: 11}
  by:
    - {name: shader, shader: 0xAA, api: off, alpha: 1, odd: 1}
    - {name: api, shader: 0xFF, api: 0xAA, alpha: 1, odd: 1}
    - {name: alpha, shader: 0xFF, api: off, alpha: 0, odd: 0}
  samples: [2, 4, 8]
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  depth: {format: depth24_stencil8, size: [4, 4], samples: ${samples}, fill: [1, 10]}
programs:
  mask: {vertex: ../glsl/layers.vert, fragment: ../glsl/mask.frag}
steps:
  - draw:
      program: mask
      color: color
      depth: depth
      state:
        sample_mask: ${by.api}
        alpha_to_coverage: ${by.alpha == 0}
        stencil: {test: ${outcome.test}, fail: decr, depth_fail: invert, pass: incr}
        depth_test: ${outcome.depth}
        depth_write: false
      uniforms: {mask: ${by.shader}, tint: [1, 1, 1, ${by.alpha}]}
      vertices: {count: 3}
checks:
  - {image: depth, sample: 0, equals: [1, 10]}
  - {image: depth, sample: ${samples - 1}, equals: [1, ${10 + by.odd * (outcome.stencil - 10)}]}
