# Covers: glSampleCoverage at 0 and 1, inverted or not, with the other two masks.
# Leaves out: values in between, whose pattern is free (invariants).
version: 1
about: glSampleCoverage is one more mask in the same AND.
rules: [SM-1, SM-2, SM-11]
matrix:
  value: [0, 1]
  invert:
    - {name: false, flip: 0}
    - {name: true, flip: 1}
  others:
    - {name: none, api: off, shader: 0xFF, both: 0xFF}
    - {name: shader, api: off, shader: 0xB5, both: 0xB5}
    - {name: both, api: 0x6E, shader: 0xB5, both: 0x24}
  samples: [4, 8]
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  depth: {format: depth32f, size: [4, 4], samples: ${samples}, fill: 1}
  written: {format: rgba32ui, size: [4, 4]}
programs:
  gather: {compute: ../glsl/gather.comp}
  mask: {vertex: ../glsl/layers.vert, fragment: ../glsl/mask.frag}
steps:
  - draw:
      program: mask
      color: color
      depth: depth
      state: {depth_test: less, sample_mask: ${others.api}, sample_coverage: {value: ${value}, invert: ${invert.name}}}
      uniforms: {mask: ${others.shader}}
      vertices: {count: 3}
  - dispatch: {program: gather, groups: 1, bind: {color: color, depth: depth, written: written}}
checks:
  - {image: written, equals: [&kept ${(value ^ invert.flip) * others.both & ((1 << samples) - 1)}, *kept]}
