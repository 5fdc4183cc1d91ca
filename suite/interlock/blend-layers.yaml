# Covers: the library's per-pixel blend of many layers onto a translucent backdrop.
# Leaves out: dodge and burn, which magnify legal rounding without bound.
version: 1
about: 24 random translucent rectangles blend in order.
rules: [IL-2, NUM-5]
matrix:
  blend: [OVER, MULTIPLY, SCREEN, OVERLAY, DARKEN, LIGHTEN, HARD_LIGHT, SOFT_LIGHT, DIFFERENCE, EXCLUSION]
  format: [rgba8, rgba16f]
buffers:
  corners: {length: 96, random: {seed: 3, min: 0, max: 7}}
  tints: {type: float, length: 96, random: {seed: 4, min: 0.2, max: 0.8}}
images:
  canvas: {format: ${format}, size: [8, 8], fill: [0.125, 0.25, 0.375, 0.5]}
programs:
  blend:
    vertex: ../glsl/scattered.vert
    defines: {BLEND_MODE: BLEND_${blend}, CANVAS_FORMAT: ${format}}
    fragment: |
      #version 450
      #include "blend/per_pixel.glsl"
      layout(std430) readonly buffer Tints { vec4 tints[]; };
      flat in uint layer;

      vec4 shade() { return tints[layer - 1u]; }
steps:
  - draw: {program: blend, size: [8, 8], uniforms: {size: [8, 8]}, vertices: {count: 144}, bind: {Corners: corners, Tints: tints, canvas: canvas}}
control: {defines: {INTERLOCK_NONE: 1}}
