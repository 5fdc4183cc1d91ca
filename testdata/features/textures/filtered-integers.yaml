# undefined: TEX-3 a linear filter makes
version: 1
about: A linear filter makes an integer texture incomplete
buffers: {out: {type: float, length: 1}}
images: {map: {format: r8ui, size: [2, 2], filter: linear}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform usampler2D t;
      layout(std430) buffer Out { float v; };
      void main() { v = float(texture(t, vec2(0.25)).r); }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: map}}
