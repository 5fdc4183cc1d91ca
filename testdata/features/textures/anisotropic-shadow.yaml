# Every texel passes, so section 8.23.1 allows only 1. The old llvmpipe filters the depths, and does not compare.
# fails on: llvmpipe.*Mesa 22
version: 1
about: An anisotropic shadow sampler still compares
buffers: {out: {type: float, length: 1}}
images: {t: {format: depth32f, size: [2, 2], fill: 0.5, filter: linear, anisotropy: 4, compare: less}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2DShadow t;
      layout(std430) buffer Out { float v; };
      void main() { v = textureGrad(t, vec3(0.5, 0.5, 0.25), vec2(0.1, 0), vec2(0, 0.1)); }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: t}}
checks:
  - {buffer: out, equals: 1}
