version: 1
about: A sampler reads the depth or the stencil of an image that has both
matrix: {format: [depth24_stencil8, depth32f_stencil8]}
buffers: {out: {type: float, length: 8}}
images: {t: {format: "${format}", size: [2, 2], fill: [0.25, 200]}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2D depth;
      uniform usampler2D stencil;
      layout(std430) buffer Out { vec4 v[]; };
      void main() {
        v[0] = texture(depth, vec2(0.25));
        v[1] = vec4(texelFetch(stencil, ivec2(1), 0).r, texture(stencil, vec2(0.25)).r, textureGather(stencil, vec2(0.5)).xy);
      }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, depth: t, stencil: {image: t, stencil: true}}}
checks:
  - {buffer: out, equals: [0.25, 0, 0, 1, 200, 200, 200, 200], tolerance: 0.000001}
