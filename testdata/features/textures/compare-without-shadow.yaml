# undefined: TEX-1 is no shadow sampler
version: 1
about: A plain sampler reads a texture with a compare mode
buffers: {out: {type: float, length: 1}}
images: {map: {format: depth24_stencil8, size: [2, 2], compare: less}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2D t;
      layout(std430) buffer Out { float v; };
      void main() { v = float(texture(t, vec2(0.25)).r); }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: map}}
