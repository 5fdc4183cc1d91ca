# The coordinates of a rectangle are in texels already, so equation 8.10 does not scale them by its size (8.14.1).
# llvmpipe does, and so takes a magnified rectangle for a minified one.
# fails on: llvmpipe
version: 1
about: A wide rectangle texture whose gradient spans a quarter of a texel gets its magnification filter
buffers: {out: {type: float, length: 1}}
images: {t: {format: r32f, shape: rectangle, size: [16, 1], filter: [linear, nearest], data: [0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4]}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2DRect t;
      layout(std430) buffer Out { float magnified; };
      void main() { magnified = textureGrad(t, vec2(0.75, 0.5), vec2(0.25, 0), vec2(0, 0.25)).r; }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: t}}
checks:
  - {buffer: out, equals: 0} # the nearest texel; the linear filter gives 1
