version: 1
about: A shadow gather gives four comparisons, and a fixed-point format clamps the reference
matrix:
  format:
    - {name: depth16, clamps: 1}
    - {name: depth24_stencil8, clamps: 1}
    - {name: depth32f, clamps: 0}
buffers: {out: {type: float, length: 12}}
images: {t: {format: "${format.name}", size: [2, 2], compare: lequal, filter: linear}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2DShadow t;
      layout(std430) buffer Out { vec4 v[]; };
      void main() {
        v[0] = textureGather(t, vec2(0.5), 0.5);
        v[1] = textureGatherOffset(t, vec2(0.5), 1.5, ivec2(1, 0));
        v[2] = vec4(texture(t, vec3(0.5, 0.5, 0.5)));
      }
steps:
  - clear: {image: t, region: [0, 1, 1, 1], value: 1} # the upper left texel
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: t}}
checks:
  - {buffer: out, equals: [1, 0, 0, 0, 0, "${format.clamps}", 0, 0]}
  - {buffer: out, at: 8, equals: 0.25, tolerance: 0.25} # one of four passes
