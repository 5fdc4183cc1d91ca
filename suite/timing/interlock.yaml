# Covers: the cost of each interlock mode against no lock, when 64 translucent layers
# blend over a target of 1920 by 1080. The last step is the one to time.
# Leaves out: the result, which without a lock is a race.
version: 1
about: Blends 64 full layers with the library's shader.
matrix:
  samples:
    - {name: 1, per: pixel}
    - {name: 4, per: sample}
  mode:
    - {name: none, define: INTERLOCK_NONE}
    - {name: pixel_interlock_ordered, define: INTERLOCK_MODE}
    - {name: pixel_interlock_unordered, define: INTERLOCK_MODE}
    - {name: sample_interlock_ordered, define: INTERLOCK_MODE}
    - {name: sample_interlock_unordered, define: INTERLOCK_MODE}
images:
  canvas: {format: rgba8, size: &size [1920, 1080], samples: ${samples.name}}
programs:
  blend:
    vertex: ../glsl/layers.vert
    defines: {"${mode.define}": ${mode.name}}
    fragment: |
      #version 450
      #include "blend/per_${samples.per}.glsl"
      flat in uint layer;

      vec4 shade() { return vec4(float(layer) / 64.0, 0.5, 0.25, 0.125); }
      uvec2 coverage() { return uvec2(~0u); }
steps:
  - draw: {program: blend, size: *size, samples: ${samples.name}, vertices: {count: 192}, bind: {canvas: canvas}}
checks:
  - {image: canvas, ignore: true}
