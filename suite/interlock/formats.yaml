# Covers: every kind of image format. In those below 32 bits, neighbouring pixels
# share a word of memory and are locked separately.
# Leaves out: rounding, for the steps are many codes apart.
version: 1
about: A value climbs one step with each of 32 layers, and falls to 0 if one comes out of turn.
rules: [IL-1, IL-2]
matrix:
  format: [r8, rg8, rgba8, r16, rgba16, rgb10_a2, r8_snorm, rgba8_snorm, rg16_snorm,
           r16f, rg16f, rgba16f, r32f, rg32f, rgba32f, r11f_g11f_b10f]
  mode: [pixel, sample]
images:
  steps: {format: ${format}, size: [5, 3]}
programs:
  climb:
    vertex: ../glsl/layers.vert
    defines: {INTERLOCK_MODE: ${mode}_interlock_ordered}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      layout(${format}) coherent uniform image2D steps;
      flat in uint layer;

      void main() {
          ivec2 pixel = ivec2(gl_FragCoord.xy);
          beginInterlock();
          bool inTurn = uint(imageLoad(steps, pixel).x * 32.0 + 0.5) == layer - 1u;
          imageStore(steps, pixel, vec4(inTurn ? float(layer) / 32.0 : 0.0));
          endInterlock();
      }
steps:
  - draw: {program: climb, size: [5, 3], vertices: {count: 96}, bind: {steps: steps}}
checks:
  - {image: steps, equals: 1}
control: {defines: {INTERLOCK_NONE: 1}}
