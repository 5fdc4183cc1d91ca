# undefined: TEX-4 outside the part
version: 1
about: A fetch names a texel that the buffer has and the range lacks
buffers: {out: {type: float, length: 1}, source: {type: float, length: 16}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform samplerBuffer t;
      layout(std430) buffer Out { float v; };
      void main() { v = texelFetch(t, 4).r; }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: {buffer: source, size: 16, format: r32f}}}
