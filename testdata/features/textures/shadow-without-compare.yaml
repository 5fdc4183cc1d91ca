# undefined: TEX-1 no compare mode
version: 1
about: A shadow sampler reads a texture with no compare mode
buffers: {out: {type: float, length: 1}}
images: {map: {format: depth24_stencil8, size: [2, 2]}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2DShadow t;
      layout(std430) buffer Out { float v; };
      void main() { v = float(texture(t, vec3(0.25))); }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: map}}
