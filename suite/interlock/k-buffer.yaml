# Covers: the library's order-independent transparency. Eight layers at alpha 0.5 are
# red and green in turn, from red in front, and arrive in the order (step * n) mod 8.
# Leaves out: lists that overflow out of order, whose result is only an approximation.
version: 1
about: A k-buffer gives the sorted blend in whatever order the layers arrive.
rules: [IL-1, IL-2, IL-3]
matrix:
  list:
    - {name: roomy, k: 12, order: ordered}
    - {name: full, k: 8, order: ordered}
    - {name: full-unordered, k: 8, order: unordered}
    - {name: one-over, k: 7, order: ordered}
    - {name: short, k: 3, order: ordered}
  step: [1, 3, 5, 7]
when: ${list.k >= 7 || step == 7} # back to front, what overflows is in order
images:
  depths: {format: r32f, size: [6, 6], layers: ${list.k}, fill: 1}
  colors: {format: rgba16f, size: [6, 6], layers: ${list.k}}
  canvas: {format: rgba32f, size: [6, 6], fill: [0, 0, 1, 1]}
programs:
  insert:
    defines: {KBUFFER_LAYERS: ${list.k}, CANVAS_FORMAT: rgba32f, INTERLOCK_MODE: pixel_interlock_${list.order}}
    vertex: |
      #version 450
      #include "../glsl/cover.glsl"
      flat out vec4 tint;

      void main() {
          int rank = ${step} * (gl_VertexID / 3 + 1) % 8;
          tint = vec4(1 - rank % 2, rank % 2, 0.0, 0.5);
          gl_Position = coverTarget(gl_VertexID % 3, float(rank + 1) / 16.0);
      }
    fragment: |
      #version 450
      #include "blend/kbuffer.glsl"
      flat in vec4 tint;

      vec4 shade() { return tint; }
  resolve:
    defines: {CANVAS_FORMAT: rgba32f}
    compute: |
      #include "blend/kbuffer_resolve.comp"
steps:
  - draw: {program: insert, size: [6, 6], vertices: {count: 24}, bind: {layerDepths: depths, layerColors: colors, canvas: canvas}}
  - barrier: shader_image_access
  - dispatch: {program: resolve, groups: 1, bind: {layerColors: colors, canvas: canvas}}
checks: # each layer halves all that lies behind it
  - {image: canvas, equals: [0.6640625, 0.33203125, 0.00390625, 1]} # in 256ths: 128 + 32 + 8 + 2, 64 + 16 + 4 + 1, 1
control: {defines: {INTERLOCK_NONE: 1}}
