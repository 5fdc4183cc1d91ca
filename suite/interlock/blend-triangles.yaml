# Covers: the library's blends on triangles whose edges lie anywhere.
# Leaves out: samples too near an edge to have one answer (RAS-1).
version: 1
about: 60 random translucent triangles, blended by the shader into an 8-bit image.
rules: [IL-2, RAS-1, NUM-5]
matrix:
  target:
    - {name: 1, per: pixel}
    - {name: 4, per: sample}
    - {name: 8, per: sample}
  seed: [1, 2]
buffers:
  corners: {type: float, length: 360, random: {seed: ${seed}, min: -0.95, max: 0.95}}
  tints: {type: float, length: 240, random: {seed: 9, min: 0.2, max: 0.9}}
images:
  canvas: {format: rgba8, size: [32, 32], samples: ${target.name}, fill: [0, 0, 0, 1]}
programs:
  blend:
    vertex: |
      #version 450
      layout(std430) readonly buffer Tints { vec4 tints[]; };
      in vec2 corner;
      flat out vec4 tint;

      void main() {
          tint = tints[gl_VertexID / 3];
          gl_Position = vec4(corner, 0.0, 1.0);
      }
    fragment: |
      #version 450
      #include "blend/per_${target.per}.glsl"
      flat in vec4 tint;

      vec4 shade() { return tint; }
      uvec2 coverage() { return uvec2(~0u); }
steps:
  - draw:
      program: blend
      size: [32, 32]
      samples: ${target.name}
      attributes: {corner: {buffer: corners, components: 2}}
      vertices: {count: 180}
      bind: {Tints: tints, canvas: canvas}
control: {defines: {INTERLOCK_NONE: 1}}
