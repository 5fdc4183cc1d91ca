# Covers: what holds of a partial coverage pattern although the pattern is free. Two draws
# add 1 to the even and to the odd samples that it reaches; a third, with no samples masked,
# takes 1 from those that it reaches or adds 1 to the others.
# Leaves out: how many samples a value covers, which is only an intent (SM-11).
version: 1
about: A pattern repeats, its inverse is its complement, and the shader's mask is ANDed with it.
rules: [SM-11, SM-12, SM-2, RAS-6]
matrix:
  value: [0.25, 0.5, 0.8]
  pattern: # every sample starts at 2, and gains 1 exactly once, or gains as much as it loses
    - {name: inverse, first: ${value}, last: {value: ${value}, invert: true}, alpha: false, adds: 1, sum: 3}
    - {name: coverage, first: ${value}, last: ${value}, alpha: false, adds: -1, sum: 2}
    - {name: alpha, first: off, last: off, alpha: true, adds: -1, sum: 2}
  samples: [4, 8]
images:
  sums: {format: rgba16f, size: [8, 8], samples: ${samples}, fill: 2}
programs:
  mask: {vertex: ../glsl/layers.vert, fragment: ../glsl/mask.frag}
steps:
  - draw: &draw
      program: mask
      color: sums
      state: &state {blend: [one, one], color_mask: [1, 0, 0, 0], alpha_to_coverage: ${pattern.alpha}, sample_coverage: ${pattern.first}}
      uniforms: {mask: 0x55, tint: [1, 0, 0, ${value}]}
      vertices: {count: 3}
  - draw: {<<: *draw, uniforms: {mask: 0xAA, tint: [1, 0, 0, ${value}]}}
  - draw: {<<: *draw, uniforms: {tint: [${pattern.adds}, 0, 0, ${value}]}, state: {<<: *state, sample_coverage: ${pattern.last}}}
checks:
  - {image: sums, equals: ${pattern.sum}}
