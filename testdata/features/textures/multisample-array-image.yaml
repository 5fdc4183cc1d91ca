version: 1
about: An image variable stores one sample of one layer
images: {t: {format: r32ui, size: [2, 2], layers: 2, samples: 4}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 2) in;
      layout(r32ui) uniform uimage2DMSArray t;
      void main() { imageStore(t, ivec3(1, 0, gl_LocalInvocationIndex + 1u), 2, uvec4(9)); /* the second is outside */ }
steps:
  - dispatch: {program: main, groups: [1], bind: {t: t}}
checks:
  - {image: t, layer: 1, sample: 2, pixel: [1, 0], equals: 9}
  - {image: t, layer: 1, sample: 1, equals: 0}
  - {image: t, layer: 0, equals: 0}
