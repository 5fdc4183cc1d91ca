# undefined: TEX-4 outside the part
version: 1
about: A fetch names a level that the image has and the view lacks
buffers: {out: {type: float, length: 1}}
images: {map: {format: r8, size: [4, 4], levels: all}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2D t;
      layout(std430) buffer Out { float v; };
      void main() { v = float(texelFetch(t, ivec2(0), 1).r); }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: {image: map, level: 1, levels: 1}}}
