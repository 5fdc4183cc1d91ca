# Covers: INTEL's ordering call, which has no end and may stand in a branch, a
# function or twice over.
# Leaves out: invocations that never make the call.
version: 1
about: beginFragmentShaderOrderingINTEL orders the rest of the shader.
rules: [IL-12]
matrix:
  call:
    - {name: plain, code: "ORDER;"}
    - {name: twice, code: "ORDER; ORDER;"}
    - {name: branch, code: "if (layer % 2u == 0u) { ORDER; } else { ORDER; }"}
    - {name: function, code: "order();"}
  samples: [1, 4]
images:
  ledger: {format: r32ui, size: [4, 4], layers: ${samples}}
programs:
  sign:
    vertex: ../glsl/layers.vert
    defines: {INTERLOCK_INTEL: 1, ORDER: beginInterlock()}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      #include "../glsl/ledger.glsl"
      flat in uint layer;

      void order() { ORDER; }

      void main() {
          ${call.code}
          signLedger(layer);
      }
steps:
  - draw: {program: sign, size: [4, 4], samples: ${samples}, vertices: {count: 192}, bind: {ledger: ledger}}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: ledger, equals: ${64 * 1000 + 64}}
control: {defines: {INTERLOCK_NONE: 1}}
