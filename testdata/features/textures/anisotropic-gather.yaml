# Section 8.14.2 has a gather return four texels of the base level, whatever the filters. llvmpipe returns one filtered colour.
# fails on: llvmpipe
version: 1
about: Anisotropy has no effect on a gather
buffers: {out: {type: float, length: 4}}
images: {t: {format: rgba32f, size: [2, 2], filter: linear, anisotropy: 4, data: [1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 4, 0, 0, 0]}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2D t;
      layout(std430) buffer Out { vec4 v; };
      void main() { v = textureGather(t, vec2(0.5)); }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: t}}
checks:
  - {buffer: out, equals: [3, 4, 2, 1]}
