# By section 8.14.2, GL_NEAREST reads the base level. Mesa reads level 1, though it does not for a float format.
# fails on: Mesa
version: 1
about: With no mipmap filter, an integer texture gives its base level at any level of detail
buffers: {out: {length: 1}}
images:
  t: {format: r32ui, size: [2, 2], levels: 2, data: [1, 1, 1, 1, 2]}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform usampler2D t;
      layout(std430) buffer Out { uint v[]; };
      void main() { v[0] = textureLod(t, vec2(0.25), 1.0).r; }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: {image: t, sampler: {mip_filter: none}}}}
checks:
  - {buffer: out, equals: 1}
