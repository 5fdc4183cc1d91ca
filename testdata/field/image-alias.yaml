version: 1
about: "An rgba8 image is used as r32ui for atomics, which is legal by size (8.26)."
images:
  a: {format: rgba8, size: [1, 1]}
programs:
  p:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(r32ui) uniform uimage2D a;
      void main() { imageAtomicMax(a, ivec2(0), packUnorm4x8(vec4(1, 0, 0, 1))); }
steps:
  - dispatch: {program: p, groups: [1, 1, 1], bind: {a: a}}
