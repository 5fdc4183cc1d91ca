# Covers: each formula of the library, with results worked out from its definition
# for the source (0.25, 0.75, 0.625) at alpha 0.5 on the backdrop (0.125, 0.25, 0.75).
# Leaves out: order, for there is one layer (blend-layers).
version: 1
about: One translucent layer on an opaque backdrop gives each blend mode's colour.
rules: [NUM-5, NUM-6]
matrix:
  # With the source s and the backdrop d, each channel gives (d + f) / 2. The comments have each mode's f.
  blend:
    - {name: OVER, gives: [0.1875, 0.5, 0.6875]} # s
    - {name: ADD, gives: [0.25, 0.625, 1]} # has no f, and gives min(d + s / 2, 1)
    - {name: MULTIPLY, gives: [0.078125, 0.21875, 0.609375]} # s d
    - {name: SCREEN, gives: [0.234375, 0.53125, 0.828125]} # s + d - s d
    - {name: OVERLAY, gives: [0.09375, 0.3125, 0.78125]} # HARD_LIGHT with s and d swapped
    - {name: DARKEN, gives: [0.125, 0.25, 0.6875]} # min(s, d)
    - {name: LIGHTEN, gives: [0.1875, 0.5, 0.75]} # max(s, d)
    - {name: COLOR_DODGE, gives: [0.145833, 0.625, 0.875]} # min(d / (1 - s), 1)
    - {name: COLOR_BURN, gives: [0.0625, 0.125, 0.675]} # 1 - min((1 - d) / s, 1)
    - {name: HARD_LIGHT, gives: [0.09375, 0.4375, 0.78125]} # 2 s d up to s = 1/2, then 1 - 2 (1 - s)(1 - d)
    - {name: SOFT_LIGHT, gives: [0.097656, 0.3125, 0.764503]} # d + (2s - 1) d (1 - d) up to s = 1/2, then d + (2s - 1)(sqrt(d) - d)
    - {name: DIFFERENCE, gives: [0.125, 0.375, 0.4375]} # abs(s - d)
    - {name: EXCLUSION, gives: [0.21875, 0.4375, 0.59375]} # s + d - 2 s d
  format:
    - {name: rgba8, tolerance: 0.008}
    - {name: rgba32f, tolerance: 0.00001}
images:
  canvas: {format: ${format.name}, size: [4, 4], fill: [0.125, 0.25, 0.75, 1]}
programs:
  blend:
    vertex: ../glsl/layers.vert
    defines: {BLEND_MODE: BLEND_${blend.name}, CANVAS_FORMAT: ${format.name}}
    fragment: |
      #version 450
      #include "blend/per_pixel.glsl"
      uniform vec4 tint;

      vec4 shade() { return tint; }
steps:
  - draw: {program: blend, size: [4, 4], uniforms: {tint: [0.25, 0.75, 0.625, 0.5]}, vertices: {count: 3}, bind: {canvas: canvas}}
checks:
  - {image: canvas, equals: [${blend.gives}, 1], tolerance: ${format.tolerance}}
