# Covers: what holds of a partial coverage pattern although the pattern is free. Two
# draws add to the samples that they reach, and the shader's mask keeps out sample 0.
# Leaves out: how many samples a value covers, which is only an intent (SM-11).
version: 1
about: A pattern repeats, its inverse is its complement, and the shader's mask still applies.
rules: [SM-11, SM-2, RAS-6]
matrix:
  value: [0.25, 0.5, 0.8]
  pair:
    - {name: complement, first: ${value}, second: {value: ${value}, invert: true}, alpha: false, adds: 1, sum: 3}
    - {name: coverage-twice, first: ${value}, second: ${value}, alpha: false, adds: -1, sum: 2}
    - {name: alpha-twice, first: off, second: off, alpha: true, adds: -1, sum: 2}
  samples: [4, 8]
images:
  sums: {format: rgba16f, size: [8, 8], samples: ${samples}, fill: 2}
programs:
  mask: {vertex: ../glsl/layers.vert, fragment: ../glsl/mask.frag}
steps:
  - draw: &draw
      program: mask
      color: sums
      state: &state {blend: [one, one], color_mask: [1, 0, 0, 0], alpha_to_coverage: ${pair.alpha}, sample_coverage: ${pair.first}}
      uniforms: {mask: 0xFE, tint: [1, 0, 0, ${value}]}
      vertices: {count: 3}
  - draw:
      <<: *draw
      state: {<<: *state, sample_coverage: ${pair.second}}
      uniforms: {mask: 0xFE, tint: [${pair.adds}, 0, 0, ${value}]}
checks:
  - {image: sums, sample: 0, equals: 2}
  - {image: sums, sample: 1, equals: ${pair.sum}}
  - {image: sums, sample: ${samples - 1}, equals: ${pair.sum}}
