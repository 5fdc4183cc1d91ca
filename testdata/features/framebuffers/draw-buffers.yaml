version: 1
about: Each draw buffer has its own blending and mask, and one that is GL_NONE drops its output.
images:
  a: {format: rgba32f, size: [4, 4], fill: [1, 2, 3, 4]}
  b: {format: rgba16f, size: [4, 4], fill: [1, 2, 3, 4]}
  c: {format: rg32i, size: [4, 4], fill: [1, 2]}
programs:
  p:
    vertex: cover.vert
    fragment: |
      #version 450
      layout(location = 0) out vec4 dropped;
      layout(location = 1) out vec4 a;
      layout(location = 2) out vec4 b;
      layout(location = 3) out ivec2 c;
      void main() { dropped = vec4(100); a = vec4(10); b = vec4(0.5); c = ivec2(-5, -6); }
steps:
  - draw:
      program: p
      color: [none, a, b, c]
      vertices: {count: 3}
      state:
        outputs:
          - {color_mask: [false, false, false, false]}
          - {blend: [one, one]}
          - {blend: [dst_color, zero], color_mask: [true, false, true, true]}
          - {blend: [one, one], color_mask: [false, true, true, true]} # integers do not blend
checks:
  - {image: a, equals: [11, 12, 13, 14]}
  - {image: b, equals: [0.5, 2, 1.5, 2]}
  - {image: c, equals: [1, -6]}
