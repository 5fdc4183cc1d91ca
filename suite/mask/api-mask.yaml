# Covers: glSampleMaski in both words, and glSampleCoverage at 0 and 1, inverted or not,
# each alone and with the shader's mask.
# Leaves out: what the shader sees of them (mask-in), and partial coverage (invariants).
version: 1
about: A sample is written only if the API's masks and the shader's all have it.
rules: [SM-1, SM-2, SM-11]
matrix:
  api:
    - {name: none, low: 0, high: 0}
    - {name: all, low: 0xFFFFFFFF, high: 0xFFFFFFFF}
    - {name: some, low: 0x9C3A56C6, high: 0x63C5A939}
  shader:
    - {name: absent, bits: 0xFFFFFFFF, code: ""}
    - {name: all, bits: 0xFFFFFFFF, code: "setSampleMask(ALL_SAMPLES);"}
    - {name: some, bits: 0xF0F0A5A3, code: "setSampleMask(uvec2(0xF0F0A5A3u));"}
  coverage:
    - {name: off, state: off, keeps: 1}
    - {name: none, state: 0, keeps: 0}
    - {name: all, state: 1, keeps: 1}
    - {name: not-none, state: {value: 0, invert: true}, keeps: 1}
    - {name: not-all, state: {value: 1, invert: true}, keeps: 0}
  samples: [2, 4, 8, 16, 32, 64]
when: ${coverage == "off" || api != "none" && shader != "all" && (samples == 4 || samples == 8)}
images:
  color: {format: rgba8, size: [4, 4], samples: ${samples}}
  depth: {format: depth32f, size: [4, 4], samples: ${samples}, fill: 1}
  written: {format: rgba32ui, size: [4, 4]}
programs:
  gather: {compute: ../glsl/gather.comp}
  mask:
    vertex: ../glsl/layers.vert
    defines: {MASK_WORDS: ${(samples + 31) / 32}}
    fragment: |
      #version 450
      #include "mask/coverage.glsl"
      out vec4 color;

      void main() {
          color = vec4(1.0);
          ${shader.code}
      }
steps:
  - draw:
      program: mask
      color: color
      depth: depth
      state: {depth_test: less, sample_mask: [${api.low}, ${api.high}], sample_coverage: ${coverage.state}}
      vertices: {count: 3}
  - dispatch: {program: gather, groups: 1, bind: {color: color, depth: depth, written: written}}
checks:
  - image: written
    equals: [&low ${coverage.keeps * api.low & shader.bits & ((1 << samples) - 1)}, *low, &high ${api.high & shader.bits * (samples / 64)}, *high]
