# Covers: no sample, all and several, with and without bits past the sample count,
# from a constant, which a compiler can fold, and from a uniform.
# Leaves out: masks that differ from pixel to pixel (per-pixel).
version: 1
about: A mask writes the samples whose bits it has, and its other bits mean nothing.
rules: [SM-2]
matrix:
  samples: [2, 4, 8, 16, 32, 64]
  mask:
    - {name: none, bits: 0}
    - {name: all, bits: 0xFFFFFFFF}
    - {name: just-all, bits: ${(1 << min(samples, 32)) - 1}}
    - {name: even, bits: 0x55555555}
    - {name: odd, bits: 0xAAAAAAAA}
    - {name: all-but-first, bits: 0xFFFFFFFE}
    - {name: all-but-last, bits: ${0xFFFFFFFF &^ (1 << (min(samples, 32) - 1))}}
    - {name: only-beyond, bits: ${0xFFFFFFFF << samples & 0xFFFFFFFF}}
  from: [constant, uniform]
when: ${samples < 32 || mask != "just-all" && mask != "only-beyond"}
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
      const uint constantMask = ${mask.bits}u;
      uniform uint uniformMask = constantMask;
      out vec4 color;

      void main() {
          color = vec4(1.0);
          setSampleMask(uvec2(${from}Mask));
      }
steps:
  - draw: {program: mask, color: color, depth: depth, state: {depth_test: less}, vertices: {count: 3}}
  - dispatch: {program: gather, groups: 1, bind: {color: color, depth: depth, written: written}}
checks:
  - image: written
    equals: [&low ${mask.bits & ((1 << samples) - 1)}, *low, &high ${mask.bits * (samples / 64)}, *high]
