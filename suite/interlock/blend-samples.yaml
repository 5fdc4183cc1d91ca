# Covers: the library's per-sample blend. Odd layers are red and reach only the odd
# samples; even layers are green and reach all.
# Leaves out: partly covered pixels (blend-triangles).
version: 1
about: Each sample blends its own layers in order.
rules: [IL-2, SM-7]
matrix:
  mode: [pixel, sample]
  samples: [2, 4, 8, 16, 32, 64]
images:
  canvas: {format: rgba32f, size: [4, 4], samples: ${samples}, fill: [0, 0, 1, 1]}
programs:
  blend:
    vertex: ../glsl/layers.vert
    defines: {INTERLOCK_MODE: ${mode}_interlock_ordered, CANVAS_FORMAT: rgba32f, MASK_WORDS: ${(samples + 31) / 32}}
    fragment: |
      #version 450
      #include "blend/per_sample.glsl"
      #include "mask/patterns.glsl"
      flat in uint layer;

      vec4 shade() { return layer % 2u == 1u ? vec4(1.0, 0.0, 0.0, 0.5) : vec4(0.0, 1.0, 0.0, 0.5); }
      uvec2 coverage() { return layer % 2u == 1u ? ODD_SAMPLES : ALL_SAMPLES; }
steps:
  - draw: {program: blend, size: [4, 4], samples: ${samples}, vertices: {count: 24}, bind: {canvas: canvas}}
checks: # each layer halves all that lies below it
  - {image: canvas, sample: 0, equals: [0, 0.9375, 0.0625, 1]} # four green layers leave 1/16 of the blue
  - {image: canvas, sample: ${samples - 1}, equals: [0.33203125, 0.6640625, 0.00390625, 1]} # in 256ths: 64 + 16 + 4 + 1, 128 + 32 + 8 + 2, 1
control: {defines: {INTERLOCK_NONE: 1}}
