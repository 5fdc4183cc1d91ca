# Covers: each formula of the library, with results worked out from its definition
# for the source (0.25, 0.75, 0.625) at alpha 0.5 on the backdrop (0.125, 0.25, 0.75).
# Leaves out: order, for there is one layer (blend-layers).
version: 1
about: One translucent layer on an opaque backdrop gives each blend mode's colour.
rules: [NUM-5, NUM-6]
matrix:
  blend:
    - {name: OVER, gives: [0.1875, 0.5, 0.6875]}
    - {name: ADD, gives: [0.25, 0.625, 1]}
    - {name: MULTIPLY, gives: [0.078125, 0.21875, 0.609375]}
    - {name: SCREEN, gives: [0.234375, 0.53125, 0.828125]}
    - {name: OVERLAY, gives: [0.09375, 0.3125, 0.78125]}
    - {name: DARKEN, gives: [0.125, 0.25, 0.6875]}
    - {name: LIGHTEN, gives: [0.1875, 0.5, 0.75]}
    - {name: COLOR_DODGE, gives: [0.145833, 0.625, 0.875]}
    - {name: COLOR_BURN, gives: [0.0625, 0.125, 0.675]}
    - {name: HARD_LIGHT, gives: [0.09375, 0.4375, 0.78125]}
    - {name: SOFT_LIGHT, gives: [0.097656, 0.3125, 0.764503]}
    - {name: DIFFERENCE, gives: [0.125, 0.375, 0.4375]}
    - {name: EXCLUSION, gives: [0.21875, 0.4375, 0.59375]}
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
