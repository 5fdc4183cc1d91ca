# undefined: TEX-6 above the greatest
version: 1
about: The least level of detail is above the greatest
buffers: {out: {type: float, length: 1}}
images: {map: {format: r8, size: [4, 4], levels: all}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2D t;
      layout(std430) buffer Out { float v; };
      void main() { v = float(textureLod(t, vec2(0.1), 1.0).r); }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: {image: map, sampler: {lod: [2, 1]}}}}
