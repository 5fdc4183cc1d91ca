# Equation 8.10 gives a rectangle a scale factor like any other texture, so that it can be minified (8.14.1).
# NVIDIA always uses the magnification filter.
# fails on: NVIDIA
version: 1
about: A rectangle texture whose gradient spans four texels gets its minification filter
buffers: {out: {type: float, length: 2}}
images: {t: {format: r32f, shape: rectangle, size: [2, 1], filter: [linear, nearest], data: [0, 4]}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform sampler2DRect t;
      layout(std430) buffer Out { float minified, magnified; };
      void main() {
        minified = textureGrad(t, vec2(0.75, 0.5), vec2(4, 0), vec2(0, 4)).r;
        magnified = textureGrad(t, vec2(0.75, 0.5), vec2(0.25, 0), vec2(0, 0.25)).r;
      }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: t}}
checks:
  - {buffer: out, equals: [1, 0]} # ¾ × 0 + ¼ × 4, and the nearest texel
