version: 1
about: A sampler sees the bits of an image in another format
buffers: {out: {length: 4}}
images: {t: {format: r32f, size: [1, 1], fill: 1}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform usampler2D t;
      layout(std430) buffer Out { uvec4 v; };
      void main() { v = texelFetch(t, ivec2(0), 0); }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: {image: t, format: rgba8ui}}}
checks:
  - {buffer: out, equals: [0, 0, 0x80, 0x3F]} # 1.0 is 0x3F800000
