# Covers: every bit at every sample count, as a constant, in colour and in depth.
# Leaves out: masks of no bit or of several (patterns).
version: 1
about: A mask of one bit writes that sample alone.
rules: [SM-2]
matrix:
  samples: [2, 4, 8, 16, 32, 64]
  bit: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,
        32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63]
when: ${bit < samples}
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
          setSampleMask(uvec2(${1 << bit & 0xFFFFFFFF}u, ${1 << bit >> 32}u));
      }
steps:
  - draw: {program: mask, color: color, depth: depth, state: {depth_test: less}, vertices: {count: 3}}
  - dispatch: {program: gather, groups: 1, bind: {color: color, depth: depth, written: written}}
checks:
  - {image: written, equals: [${1 << bit & 0xFFFFFFFF}, ${1 << bit & 0xFFFFFFFF}, ${1 << bit >> 32}, ${1 << bit >> 32}]}
