# Covers: every kind of image format. In those below 32 bits, neighbouring pixels
# share a word of memory and are locked separately.
# Leaves out: rounding, for the steps are many codes apart.
version: 1
about: A value climbs one step with each of 32 layers, and falls to 0 if one comes out of turn.
rules: [IL-1, IL-2]
matrix:
  format:
    - {name: r8, <<: &real {kind: "", top: 1}}
    - {name: rg8, <<: *real}
    - {name: rgba8, <<: *real}
    - {name: r16, <<: *real}
    - {name: rgba16, <<: *real}
    - {name: rgb10_a2, <<: *real}
    - {name: r8_snorm, <<: *real}
    - {name: rg16_snorm, <<: *real}
    - {name: r16f, <<: *real}
    - {name: rgba16f, <<: *real}
    - {name: r32f, <<: *real}
    - {name: rgba32f, <<: *real}
    - {name: r11f_g11f_b10f, <<: *real}
    - {name: r8ui, <<: &unsigned {kind: u, top: 32}}
    - {name: rgba8ui, <<: *unsigned}
    - {name: r16ui, <<: *unsigned}
    - {name: rg32ui, <<: *unsigned}
    - {name: rgba32ui, <<: *unsigned}
    - {name: r8i, <<: &signed {kind: i, top: 32}}
    - {name: rg16i, <<: *signed}
    - {name: r32i, <<: *signed}
  mode: [pixel, sample]
images:
  steps: {format: ${format.name}, size: [5, 3]}
programs:
  climb:
    vertex: ../glsl/layers.vert
    defines: {INTERLOCK_MODE: ${mode}_interlock_ordered}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      layout(${format.name}) coherent uniform ${format.kind}image2D steps;
      flat in uint layer;
      const float STEP = ${format.top}.0 / 32.0;

      void main() {
          ivec2 pixel = ivec2(gl_FragCoord.xy);
          beginInterlock();
          bool inTurn = uint(float(imageLoad(steps, pixel).x) * (1.0 / STEP) + 0.5) == layer - 1u;
          imageStore(steps, pixel, ${format.kind}vec4(inTurn ? float(layer) * STEP : 0.0));
          endInterlock();
      }
steps:
  - draw: {program: climb, size: [5, 3], vertices: {count: 96}, bind: {steps: steps}}
checks:
  - {image: steps, equals: ${format.top}}
control: {defines: {INTERLOCK_NONE: 1}}
