# undefined: TEX-3 has no complete texture
version: 1
about: A fetch from a unit with no texture
buffers: {out: {type: float, length: 1}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2D t;
      layout(std430) buffer Out { float v; };
      void main() { v = float(texelFetch(t, ivec2(0), 0).r); }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out}}
